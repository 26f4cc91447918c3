"""The templates and style sheets, and the frame of a file that needs nothing else."""

import json
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pydantic import JsonValue

from themegraph.model.locations import place_name
from themegraph.report.colours import colour, hue, hue_rules
from themegraph.report.marks import with_matches

STYLE_SHEETS = ("base", "figures", "document", "report")
CLOSING = "</main></body></html>\n"


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, as "1 topic" or "1,200 topics"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def as_text(value: JsonValue) -> str:
    """Return a value of a document's metadata as a person would write it."""
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(
    as_text=as_text,
    colour=colour,
    counted=counted,
    hue=hue,
    place=place_name,
    with_matches=with_matches,
)


@cache
def style_sheet() -> str:
    """Return all the styles as one text."""
    folder = files(__package__) / "styles"
    sheets = [(folder / f"{name}.css").read_text(encoding="utf-8") for name in STYLE_SHEETS]
    return "".join([*sheets, hue_rules()])


def opening(title: str, framed: bool = False) -> str:
    """A file up to its content, which `CLOSING` follows. It runs no script, and loads nothing."""
    template = templates.get_template("opening.html")
    return template.render(title=title, style=Markup(style_sheet()), framed=framed)
