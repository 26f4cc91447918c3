"""Which spaCy pipeline serves a language, and where it is."""

from functools import lru_cache
from importlib.metadata import entry_points
from pathlib import Path

from themegraph.errors import InputError
from themegraph.language.languages import LANGUAGES

PIPELINES = {code: rules.pipeline for code, rules in sorted(LANGUAGES.items()) if rules.pipeline}
PIPELINE_VERSION = "3.8.0"


@lru_cache
def pipeline_name(language: str) -> str:
    """The pipeline for a code such as `pt` or `pt-BR`, or for a pipeline's own name.

    Only installed pipelines can be named, never a path or any other package: a job's options
    must not choose what a worker imports.
    """
    installed = sorted(entry_points(group="spacy_models").names)
    if language in installed or language in PIPELINES.values():
        return language
    code, _, variant = language.lower().replace("-", "_").partition("_")
    choices = [PIPELINES.get(code), *(name for name in installed if name.startswith(f"{code}_"))]
    names_a_pipeline = "_" in variant
    if not names_a_pipeline and (name := next(filter(None, choices), None)):
        return name
    raise InputError(
        "unsupported_language",
        f"There is no model for the language {language!r}. Install a spaCy pipeline for it, or "
        f"set `language` to one of {', '.join(PIPELINES)} if the text is in one of those.",
    )


def locate(language: str) -> Path | str:
    """What to give `spacy.load`: an installed package's name, or a folder, fetched if need be."""
    name = pipeline_name(language)
    if name in entry_points(group="spacy_models").names:
        return name
    from themegraph.runtime.downloads import spacy_model

    return spacy_model(name, PIPELINE_VERSION)
