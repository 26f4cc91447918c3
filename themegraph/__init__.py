"""Topic segments, keywords and summaries from word graphs.

>>> import themegraph
>>> themegraph.analyze("Beavers build dams. Dams slow streams.").keywords[0].word
'dam'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from themegraph.analysis import Analysis as Analysis
    from themegraph.client.client import Client as Client
    from themegraph.document import Document as Document
    from themegraph.errors import ThemegraphError as ThemegraphError
    from themegraph.library import analyze as analyze
    from themegraph.library import analyze_file as analyze_file
    from themegraph.library import analyze_many as analyze_many
    from themegraph.options import Options as Options

# Imported on first use, so that the CLI and the client start without NumPy and spaCy.
_MODULES = {
    "Analysis": "analysis",
    "Client": "client.client",
    "Document": "document",
    "Options": "options",
    "ThemegraphError": "errors",
    "analyze": "library",
    "analyze_file": "library",
    "analyze_many": "library",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'themegraph' has no attribute {name!r}")
    return getattr(import_module(f"themegraph.{_MODULES[name]}"), name)
