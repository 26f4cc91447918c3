"""The library's front door: texts in, analyses and topics out, with no server."""

from themegraph.library.analyses import analyze, analyze_file, analyze_many, warm_up

__all__ = ["analyze", "analyze_file", "analyze_many", "warm_up"]
