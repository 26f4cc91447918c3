"""Which spaCy pipeline serves a language, and where it is."""

import re
from collections.abc import Mapping
from functools import lru_cache
from importlib.metadata import entry_points
from pathlib import Path

from themegraph.errors import InputError, Option
from themegraph.language.languages import LANGUAGES, STANDARD_CODES

PIPELINES = {code: rules.pipeline for code, rules in sorted(LANGUAGES.items()) if rules.pipeline}
PIPELINE_VERSION = "3.8.0"
PLAIN = "_plain"
"""After a language's code, it names the tagger that needs no model: `it_plain`."""

_REGION_OR_SCRIPT = re.compile(r"[^_]*|[a-z]{4}_(?:[a-z]{2}|\d{3})(?<!_sm|_md|_lg)")  # zh-Hans-CN
_NO_MODEL = "There is no model for the language"


@lru_cache
def pipeline_name(language: str) -> str:
    """Return the pipeline for a code such as `pt` or `pt-BR`, or for a pipeline's own name.

    Only installed pipelines can be named, never a path or any other package: a job's options
    must not choose what a worker imports.
    """
    installed = sorted(entry_points(group="spacy_models").names)
    if language in installed or language in PIPELINES.values():
        return language
    tag, _, variant = language.lower().replace("-", "_").partition("_")
    code = _standard_code(tag)
    if code and f"_{variant}" == PLAIN:
        return code + PLAIN
    if _REGION_OR_SCRIPT.fullmatch(variant):
        own = (name for name in installed if name.startswith(f"{code or tag}_"))
        if name := PIPELINES.get(code or tag) or next(own, code and code + PLAIN):
            return name
    raise InputError(
        "unsupported_language",
        f"{language!r} is neither a language's code, such as en or ja, nor the name of an "
        "installed spaCy pipeline. Correct ",
        Option("language"),
        ", or leave it out to have the language detected.",
    )


def locate(language: str) -> Path | str:
    """Return what to give `spacy.load`: a package's name, or a folder, fetched if need be."""
    name = pipeline_name(language)
    if name.endswith(PLAIN):
        return f"blank:{name.removesuffix(PLAIN)}"
    if name in entry_points(group="spacy_models").names:
        return name
    from themegraph.runtime.downloads import spacy_model

    return spacy_model(name, PIPELINE_VERSION)


def release_of(meta: Mapping[str, object]) -> str:
    """Return a pipeline's name and version, given its `meta`."""
    return "{lang}_{name}-{version}".format_map(meta)


def with_warning_of(pipeline: str, warnings: list[str]) -> list[str]:
    """Return a document's warnings, with one if this pipeline has no model, and else none."""
    others = [warning for warning in warnings if not warning.startswith(_NO_MODEL)]
    if not pipeline.endswith(PLAIN):
        return others
    return [
        *others,
        f"{_NO_MODEL} {pipeline.removesuffix(PLAIN)!r}, so parts of speech are guessed, and "
        "keywords and keyphrases are rougher. Install a spaCy pipeline for it to do better.",
    ]


def _standard_code(tag: str) -> str | None:
    """The code that the records use ("ger" gives "de"), or None if no language has this one."""
    if tag in LANGUAGES:
        return tag
    import langcodes

    code = langcodes.Language.get(tag).language if langcodes.tag_is_valid(tag) else None
    return STANDARD_CODES.get(code, code) if code else None
