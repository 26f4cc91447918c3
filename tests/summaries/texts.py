"""Sample texts, and the steps from a text to its summary."""

from functools import cache

from themegraph.collection.selection import AnalysedDocument
from themegraph.graphs.engine import MemoryEngine
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.pipeline import ask, finish, prepare
from themegraph.summaries.selection import summarize

PAPER = """Leak detection in water mains

1. Introduction

Water mains lose a fifth of their water through leaks. However, few utilities can locate the leaks \
without digging. Listening sticks are slow, and crews cover only a few streets each night. In this \
paper we propose an acoustic method that locates leaks in water mains from two sensors.

2. Method

Each sensor is clamped to a hydrant and records the pipe for one minute. It is then moved on. The \
delay between the two recordings gives the distance to the leak. For example, a delay of zero puts \
the leak halfway.

Figure 1: The acoustic method locates leaks in water mains from two sensors on hydrants.

3. Conclusion

We show that the acoustic method finds nine leaks in ten within a metre. Plastic pipes damp the \
sound and need closer spacing.

Acknowledgements

The acoustic sensors for the water mains were lent by the leak crews of the county.
"""


@cache
def source_of(text):
    prepared = prepare(Document(text=text), Options(language="en"))
    answers = ask(prepared, MemoryEngine(prepared.flows, prepared.network))
    finished = finish(prepared, answers)
    return AnalysedDocument(finished.analysis, prepared.tokens.structure, finished.concordance)


def summary_of(text, **options):
    source = source_of(text)
    segments = source.analysis.segments
    return summarize(text, source.structure, source.concordance, segments, Options(**options))


def quoted(text, **options):
    return [sentence.text for sentence in summary_of(text, **options)]
