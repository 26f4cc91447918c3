"""How `analyze` lays out one Analysis, and a run of them, in each format."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from themegraph.errors import ThemegraphError
from themegraph.model.analysis import Analysis
from themegraph.model.document import Document
from themegraph.model.locations import place_name
from themegraph.pipeline import analyze_all
from themegraph.runtime.batches import attempt, past_errors
from themegraph_cli.terminal import heading, inert_json, paragraph, printable


class OutputFormat(NamedTuple):
    """How one format writes each document, and what goes around and between them."""

    render: Callable[[Any], str]
    opening: str = ""
    between: str = ""
    closing: str = ""
    analyze: Callable[[list[Document], Mapping[str, object]], Sequence[object]] = analyze_all
    """Makes what `render` takes of each document, or else an error."""

    def write(
        self, documents: list[Document], options: Mapping[str, object]
    ) -> list[str | ThemegraphError]:
        """Analyse some documents, and return each one's part of the output, or else its error."""
        analysed = self.analyze(documents, options)
        return past_errors(lambda good: list(map(self.render, good)), analysed)


def layout_of(form: str, several: bool) -> OutputFormat:
    """Return the format of a name, for one document or for several."""
    match form:
        case "json" if several:
            return OutputFormat(_json, "[\n", ",\n", "\n]\n")
        case "json":
            return OutputFormat(_json, closing="\n")
        case "jsonl":
            return OutputFormat(_json_line)
        case "markdown":
            return OutputFormat(_markdown, between="\n")
        case "html":
            return _html(several)
    return OutputFormat(_text, between="\n")


def _html(several: bool) -> OutputFormat:
    from themegraph.report.files import as_entry, as_file
    from themegraph.report.templating import CLOSING, opening

    if several:
        return OutputFormat(as_entry, opening("Documents"), closing=CLOSING, analyze=_views)
    return OutputFormat(as_file, analyze=_views)


def _views(documents: list[Document], options: Mapping[str, object]) -> list[object]:
    from themegraph.report.files import view_of

    return [attempt(lambda one: view_of(one, **options), document) for document in documents]


def _json(analysis: Analysis) -> str:
    return inert_json(analysis.model_dump_json(indent=2))


def _json_line(analysis: Analysis) -> str:
    return inert_json(analysis.model_dump_json()) + "\n"


def _sections(analysis: Analysis) -> dict[str, list[str]]:
    segments = [
        f"{segment.label} ({place_name(segment) or f'from character {segment.start:,}'})"
        + (f": {segment.key_sentence}" if segment.key_sentence else "")
        for segment in analysis.segments
    ]
    summary = [
        f"{sentence.speaker}: {sentence.text}" if sentence.speaker else sentence.text
        for sentence in analysis.summary
    ]
    sections = {
        "Warnings": analysis.warnings,
        "Summary": summary,
        "Keyphrases": [", ".join(keyphrase.text for keyphrase in analysis.keyphrases)],
        "Keywords": [", ".join(keyword.word for keyword in analysis.keywords)],
        "Segments": segments,
        "Themes": [theme.label for theme in analysis.themes],
    }
    return {name: items for name, items in sections.items() if any(items)}


def _text(analysis: Analysis) -> str:
    name = " — ".join(dict.fromkeys(filter(None, [analysis.title, analysis.id])))
    lines = [heading(name, underline=True)] if name else []
    for section, items in _sections(analysis).items():
        lines += ["", heading(section)]
        lines += [paragraph(item, "  - " if len(items) > 1 else "  ") for item in items]
    return "\n".join(lines).lstrip("\n") + "\n"


def _markdown(analysis: Analysis) -> str:
    lines = [f"# {_escaped(analysis.title or analysis.id or 'Analysis')}"]
    for section, items in _sections(analysis).items():
        lines += ["", f"## {section}", "", *(f"- {_escaped(item)}" for item in items)]
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return re.sub(
        r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", r"\\\g<0>", printable(text)
    )
