"""A spaCy pipeline component: `nlp.add_pipe("themegraph")`.

spaCy imports this module whenever it makes a pipeline, so all else is imported on first use.
"""

from bisect import bisect_left
from typing import TYPE_CHECKING, Any, cast

from spacy.language import Language
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from themegraph.model.analysis import Analysis

_KEPT_AS = "themegraph"  # in `user_data`, as JSON, so that a Doc can still be serialised


@Language.factory("themegraph", default_config={"options": {}})
class Component:
    """Sets `doc._.themegraph`, and the span groups segments, keyphrases and summary."""

    def __init__(self, nlp: Language, name: str, options: dict[str, Any]) -> None:
        from themegraph.language.pipelines import PIPELINES
        from themegraph.model.options import Options

        self.options = ({"language": nlp.lang} if nlp.lang in PIPELINES else {}) | options
        Options.of(self.options)
        Doc.set_extension("themegraph", getter=analysis_of, force=True)

    def __call__(self, doc: Doc) -> Doc:
        """Analyse a Doc's text, and attach the results to it."""
        from themegraph.library import analyze

        doc.spans.update(segments=[], keyphrases=[], summary=[])
        if not doc.text.strip():
            return doc
        analysis = analyze(doc.text, **self.options)
        doc.user_data[_KEPT_AS] = analysis.model_dump_json()
        starts = [token.idx for token in doc]
        doc.spans["segments"] = [
            Span(doc, bisect_left(starts, part.start), bisect_left(starts, part.end), part.label)
            for part in analysis.segments
        ]
        doc.spans["keyphrases"] = [
            _covering(doc, start, end, keyphrase.text)
            for keyphrase in analysis.keyphrases
            for start, end in keyphrase.mentions
        ]
        doc.spans["summary"] = [_covering(doc, part.start, part.end) for part in analysis.summary]
        return doc


def analysis_of(doc: Doc) -> "Analysis | None":
    """Return the Analysis that the component gave a Doc, if it has run."""
    from themegraph.model.analysis import Analysis

    kept = doc.user_data.get(_KEPT_AS)
    return Analysis.model_validate_json(kept) if kept else None


def _covering(doc: Doc, start: int, end: int, label: str = "") -> Span:
    """Whole tokens, since the pipeline's may differ from ours. Expanding always finds some."""
    return cast(Span, doc.char_span(start, end, label, alignment_mode="expand"))
