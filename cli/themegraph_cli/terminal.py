"""Users' text, made safe for a terminal."""

import re
import shutil
import textwrap

import click

WIDEST = 100

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ACTIVE = re.compile(r"[\x80-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line, without the control characters that could move the cursor or reorder it."""
    return _CONTROLS.sub("\ufffd", " ".join(text.split()))


def inert_json(text: str) -> str:
    """JSON that means the same, with escapes for what a terminal or a line reader would act on."""
    return text if text.isascii() else _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def echo_json(value: object) -> None:
    """Print a value as indented JSON."""
    from pydantic_core import to_json

    click.echo(inert_json(to_json(value, indent=2).decode()).encode())


def heading(text: str, underline: bool = False) -> str:
    """Return a text in bold."""
    return click.style(printable(text), bold=True, underline=underline)


def paragraph(text: str, indent: str = "  ") -> str:
    """Wrap a text to the terminal's width."""
    width = min(shutil.get_terminal_size().columns, WIDEST) - 1
    hanging = " " * len(indent)
    return textwrap.fill(
        printable(text),
        width,
        initial_indent=indent,
        subsequent_indent=hanging,
        break_on_hyphens=False,
    )
