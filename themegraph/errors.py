"""What can go wrong. Each error has a stable code, and a message with the cause and the mend."""

from pydantic import ValidationError


class ThemegraphError(Exception):
    """The base of every error that themegraph raises on purpose."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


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


def explain(error: ValidationError) -> str:
    """pydantic's findings as one line that names each field."""
    findings = []
    for finding in error.errors(include_url=False, include_input=False):
        field = ".".join(map(str, finding["loc"]))
        reason = finding["msg"].removeprefix("Value error, ")
        if finding["type"] == "extra_forbidden":
            reason = "not a known name; check its spelling"
        findings.append(f"{field}: {reason}" if field else reason)
    return "; ".join(findings)
