"""Errors as the command words them: with its own flags, and safe for a terminal."""

from themegraph.errors import Option, ThemegraphError, spelled
from themegraph_cli.terminal import printable


def as_flag(option: Option) -> str:
    """Spell an option as it is typed on the command line: `--date-order dmy`."""
    flag = f"--{option.name.replace('_', '-')}"
    return f"{flag} {option.value}" if option.value else flag


def worded(error: ThemegraphError) -> str:
    """Return an error's message as one line."""
    return printable(spelled(error.parts, as_flag))
