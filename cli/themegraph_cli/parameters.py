"""Command-line options made from pydantic models, so each has one name and one description."""

import pkgutil
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

_TYPES = {"integer": click.INT, "number": click.FLOAT, "string": click.STRING}
_COMMA_SEPARATED = ("stop_words",)


class ModelCommand(click.Command):
    """A command with an option for each field of a model. Only those given reach its function.

    The model is named, not imported, until this command is used: `themegraph --help` stays quick.
    """

    def __init__(self, *args: Any, model: str, without: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._model, self._without = model, without

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        """Return the command's own parameters, and one for each field of the model."""
        own = super().get_params(ctx)
        return [*own[:-1], *self._fields, own[-1]]  # --help stays last

    def invoke(self, ctx: click.Context) -> Any:
        """Pass on only the fields that were given."""
        for option in self._fields:
            value = ctx.params.pop(name := str(option.name))
            if name in _COMMA_SEPARATED:
                value = tuple(part.strip() for item in value for part in item.split(","))
            if value is not None and value is not False and value != ():
                ctx.params[name] = list(value) if isinstance(value, tuple) else value
        return super().invoke(ctx)

    @cached_property
    def _fields(self) -> list[click.Option]:
        schema = pkgutil.resolve_name(self._model).model_json_schema(by_alias=False)
        taken = {*self._without, *(parameter.name for parameter in self.params)}
        return [
            _option(name, field)
            for name, field in schema["properties"].items()
            if name not in taken
        ]


def _option(name: str, field: dict[str, Any]) -> click.Option:
    kind = field.get("anyOf", [field])[0]
    flag, description = f"--{name.replace('_', '-')}", " ".join(field["description"].split())
    if kind["type"] == "boolean":
        return click.Option([flag], is_flag=True, help=description)
    if several := kind["type"] == "array":
        kind, description = kind["items"], f"{description} Repeat for more."
    elif field.get("default") is not None:
        description += f"  [default: {field['default']}]"
    values = click.Choice(kind["enum"]) if "enum" in kind else _TYPES[kind["type"]]
    return click.Option([flag], type=values, multiple=several, help=description)


def format_option(*choices: str) -> Callable[[F], F]:
    """Add --format with these choices. The first is the default."""
    choice = click.Choice(choices)
    return click.option("--format", "form", type=choice, default=choices[0], show_default=True)


collection_option = click.option(
    "-c", "--collection", default="default", show_default=True, help="The collection's name."
)


def source_options(function: F, required: bool = True) -> F:
    """The paths to read, and how to read tables. `Sources.taken_from` takes them."""
    roles = ("id", "date", "title")
    for decorate in reversed(
        [
            click.argument(
                "paths",
                nargs=-1,
                required=required,
                type=click.Path(allow_dash=True, readable=False, path_type=Path),
            ),
            click.option(
                "--text-column", multiple=True, help="A table's column of texts. Repeat for more."
            ),
            click.option(
                "--all-text-columns",
                is_flag=True,
                help="Make a document of each cell in every column of prose.",
            ),
            *(
                click.option(f"--{role}-column", help=f"A table's column of {role}s.")
                for role in roles
            ),
            click.option(
                "--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 01/02/2024."
            ),
            click.option("--sheet", help="The only sheet of a workbook to read."),
            click.option(
                "--manifest",
                type=click.Path(exists=True, dir_okay=False, path_type=Path),
                help="A CSV that gives files their titles, dates and metadata.",
            ),
        ]
    ):
        function = decorate(function)
    return function
