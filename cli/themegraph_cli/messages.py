"""Errors as the command words them: with its own flags, and safe for a terminal."""

from typing import TYPE_CHECKING

from themegraph.errors import Option, ThemegraphError, spelled
from themegraph_cli.terminal import printable

if TYPE_CHECKING:
    from themegraph.reading.entries import Note


def as_flag(option: Option) -> str:
    """Spell an option as it is typed on the command line: `--date-order dmy`."""
    flag = f"--{option.name.replace('_', '-')}"
    return f"{flag} {option.value}" if option.value else flag


def worded(message: "ThemegraphError | Note") -> str:
    """Return an error or a note as one line."""
    return printable(spelled(message.parts, as_flag))
