"""Topic segments, keywords and summaries from word graphs.

>>> import themegraph
>>> themegraph.analyze("Beavers build dams. Dams slow streams.").keywords[0].word
'dam'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from themegraph.model import display as _display

if TYPE_CHECKING:
    from themegraph.client.client import Client as Client
    from themegraph.errors import ThemegraphError as ThemegraphError
    from themegraph.library import analyze as analyze
    from themegraph.library import analyze_file as analyze_file
    from themegraph.library import analyze_many as analyze_many
    from themegraph.library.files import read as read
    from themegraph.library.topic_finding import topics as topics
    from themegraph.model.analysis import Analysis as Analysis
    from themegraph.model.document import Document as Document
    from themegraph.model.found_topics import FoundTopics as FoundTopics
    from themegraph.model.options import Options as Options

# Imported on first use, so that the CLI and the client start without NumPy and spaCy.
_MODULES = {
    "Analysis": "model.analysis",
    "Client": "client.client",
    "Document": "model.document",
    "FoundTopics": "model.found_topics",
    "Options": "model.options",
    "ThemegraphError": "errors",
    "analyze": "library",
    "analyze_file": "library",
    "analyze_many": "library",
    "read": "library.files",
    "topics": "library.topic_finding",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name == "errors":
        return import_module("themegraph.errors")
    if name not in _MODULES:
        raise AttributeError(f"module 'themegraph' has no attribute {name!r}")
    return getattr(import_module(f"themegraph.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*__all__, "errors"])


def _analysis_as_html(analysis: "Analysis") -> str:
    from themegraph.report.files import as_cell

    return as_cell(analysis)


def _topics_as_html(found: "FoundTopics") -> str:
    from themegraph.report.found_topics import topics_as_cell

    return topics_as_cell(found)


_display.html_views.update(Analysis=_analysis_as_html, FoundTopics=_topics_as_html)
