"""Counting a text's tokens as a model does, with the tokenizer that an option names."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from themegraph.errors import InputError, Option, UnavailableError
from themegraph.runtime.downloads import has_hub_files, hub_files
from themegraph.runtime.encoder_files import TOKENIZER, digests_of
from themegraph.runtime.settings import DEFAULT_ENCODER, Settings, load_settings

_HUB_NAME = re.compile(r"\w[\w.-]{0,95}(?:/\w[\w.-]{0,95})?(?<!\.json)", re.ASCII)


@cache
def token_counter(name: str | None) -> Callable[[str], int]:
    """Return a function that counts all that a model is given for a text, special tokens too.

    `name` is a `tokenizer.json`, a folder that holds one, or a model on Hugging Face. None stands
    for the encoder's. A service must first put its caller's choice to `check_allowed`.
    """
    from tokenizers import Tokenizer

    name = name or _default_name(load_settings())
    try:
        tokenizer = Tokenizer.from_file(_file_of(name))
        tokenizer.padding = tokenizer.truncation = None
        compiled = tokenizer.compile()
    except (OSError, ValueError) as error:
        raise _unusable(name, f"cannot be read ({error})") from error
    return lambda text: len(compiled.encode(text))


def check_allowed(name: object, settings: Settings) -> None:
    """Refuse a tokenizer that the operator has not listed, without looking for it anywhere."""
    allowed = [_default_name(settings), *listed_tokenizers(settings)]
    if name is not None and name not in allowed:
        raise InputError(
            "tokenizer_not_allowed",
            "This service takes as ",
            Option("tokenizer"),
            f" only {', '.join(dict.fromkeys(allowed))}. Its operator can list more in "
            "THEMEGRAPH_TOKENIZERS.",
        )


def listed_tokenizers(settings: Settings) -> list[str]:
    """Return the tokenizers that the operator allows besides the encoder's."""
    return [name.strip() for name in settings.tokenizers.split(",") if name.strip()]


def _default_name(settings: Settings) -> str:
    return DEFAULT_ENCODER if settings.encoder.lower() == "none" else settings.encoder


def _file_of(name: str) -> Path:
    """Only the tokenizer is fetched, unless the cache has the whole model already."""
    place = Path(name).expanduser() if name.startswith("~/") else Path(name)
    if place.is_file():
        return place
    if place.is_dir():
        return place / TOKENIZER
    if not _HUB_NAME.fullmatch(name):
        raise _unusable(name, "is no file")
    digests = digests_of(name)
    wanted = digests if has_hub_files(name, digests) else {TOKENIZER: digests[TOKENIZER]}
    try:
        return hub_files(name, wanted) / TOKENIZER
    except UnavailableError as error:
        raise error.at(f"Check that {name!r} is a model that has a {TOKENIZER}") from error


def _unusable(name: str, reason: str) -> InputError:
    return InputError(
        "invalid_option",
        f"The tokenizer {name!r} {reason}. Give ",
        Option("tokenizer"),
        f" as a {TOKENIZER} file, or as a model on Hugging Face such as {DEFAULT_ENCODER}.",
    )
