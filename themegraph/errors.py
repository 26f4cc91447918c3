"""What can go wrong. Each error has a stable code, and a message with the cause and the mend."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

from pydantic import ValidationError, ValidatorFunctionWrapHandler, WrapValidator


@dataclass(frozen=True)
class Option:
    """An option that a message names, perhaps with a value. Each interface spells it its way."""

    name: str
    value: str | None = None


Part = str | Option
"""A message is a run of words and options. Users' text is always words, so it is never respelt."""
Spelling = Callable[[Option], str]


def as_keyword(option: Option) -> str:
    """Spell an option as a Python caller writes it: `date_order="dmy"`."""
    return f'{option.name}="{option.value}"' if option.value else option.name


def spelled(parts: Iterable[Part], spelling: Spelling) -> str:
    """Join the parts of a message, with its options as one interface spells them."""
    return "".join(part if isinstance(part, str) else spelling(part) for part in parts)


class ThemegraphError(Exception):
    """The base of every error that themegraph raises on purpose.

    `code` is stable. `message` gives the cause and the mend to a Python caller, and `parts` holds
    the same for other interfaces, with each option as data.
    """

    def __init__(self, code: str, *parts: Part) -> None:
        super().__init__(code, *parts)
        self.code = code
        self.parts = parts
        self.message = spelled(parts, as_keyword)

    def __str__(self) -> str:
        return self.message

    def at(self, place: str) -> Self:
        """Return the same error, opening with where it arose, such as "notes.csv:12"."""
        return type(self)(self.code, f"{place}: ", *self.parts)


class InputError(ThemegraphError):
    """A text, file, option or setting cannot be used as it is."""


class LimitError(InputError):
    """The input is past a stated limit."""


class NotFoundError(ThemegraphError):
    """There is no such collection, document, job or term."""


class ConflictError(ThemegraphError):
    """The request is sound, but not in the state that things are in."""


class AccessError(ThemegraphError):
    """The API key is missing, unknown, or not allowed to do this."""


class UnavailableError(ThemegraphError):
    """A server or a download cannot be reached, or is too busy. Trying again may work."""


def advised(advice: str) -> WrapValidator:
    """Annotate a text that has a pattern, so that a mismatch gives advice and not the pattern."""

    def check(value: object, validate: ValidatorFunctionWrapHandler) -> object:
        try:
            return validate(value)
        except ValidationError as error:
            if error.errors()[0]["type"] == "string_pattern_mismatch":
                raise ValueError(advice) from None
            raise

    return WrapValidator(check)


def explain(error: ValidationError) -> str:
    """Return pydantic's findings as one line that names each field."""
    return spelled(findings_of(error), as_keyword)


def findings_of(error: ValidationError) -> list[Part]:
    """Return pydantic's findings as the parts of a message, with each field as an option."""
    parts: list[Part] = []
    for finding in error.errors(include_url=False, include_input=False):
        reason = finding["msg"].removeprefix("Value error, ")
        if finding["type"] == "extra_forbidden":
            reason = "not a known name; check its spelling"
        field = ".".join(map(str, finding["loc"]))
        named: list[Part] = [Option(field), ": "] if field else []
        parts += ["; ", *named, reason]
    return parts[1:]
