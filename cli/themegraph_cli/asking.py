"""What the commands that ask the service a question share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import click

from themegraph_cli.parameters import ModelCommand, collection_option, format_option
from themegraph_cli.terminal import echo_json
from themegraph_cli.views import Lines


class Shown(NamedTuple):
    """An answer, and its lines for a person, which are made only if they are printed."""

    answer: object
    lines: Lines


def show(form: str, shown: Shown) -> None:
    """Print an answer as "json", or else its lines."""
    if form == "json":
        echo_json(shown.answer)
    else:
        click.echo("\n".join(shown.lines) or "Nothing found.")


def question(model: str | None = None) -> Callable[[Callable[..., Shown]], click.Command]:
    """Make a command with --collection, --format and an option for each field of a question.

    `model` names the question within `themegraph.model.questions`, as "search:Search" does.
    """

    def command(ask: Callable[..., Shown]) -> click.Command:
        @collection_option
        @format_option("text", "json")
        @wraps(ask)
        def answer(form: str, **arguments: Any) -> None:
            show(form, ask(**arguments))

        if model is None:
            return click.command()(answer)
        fields = f"themegraph.model.questions.{model}"
        return click.command(cls=ModelCommand, model=fields, without=["cursor"])(answer)

    return command
