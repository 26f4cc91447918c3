"""The corpora in a data folder, and their documents as the models see them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic

from themegraph.arrays import Floats
from themegraph.evaluation.task import G
from themegraph.graphs.engine import MemoryEngine
from themegraph.graphs.networks import word_networks
from themegraph.graphs.theme_graph import theme_graphs
from themegraph.language.parsing import parse
from themegraph.language.tokens import Tokens
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.pipeline import DIGITS

FOLDERS = {"segments": "segments", "keyphrases": "keywords", "summaries": "summaries"}


@dataclass(frozen=True, eq=False)
class CorpusText(Generic[G]):
    """A gold document and its corpus. It is parsed once, however many models are fitted on it."""

    corpus: str
    gold: G
    variant: str = ""
    """How the text was made from a document of the corpus, if it is not that document itself."""

    @property
    def group(self) -> str:
        """The name under which its scores are reported."""
        return f"{self.corpus}, {self.variant}" if self.variant else self.corpus

    @cached_property
    def tokens(self) -> Tokens:
        """The parsed text."""
        return parse(Document(text=self.gold.text, language=self.gold.language), Options())

    @cached_property
    def themerank(self) -> Floats:
        """Each word's ThemeRank."""
        engine = MemoryEngine(
            theme_graphs(self.tokens)[0], word_networks(self.tokens, Options())[0]
        )
        return engine.themerank().round(DIGITS)


def corpora(folder: Path, gold: type[G]) -> dict[str, list[G]]:
    """Read every JSON Lines corpus in a folder, and return the documents by the corpus's name."""
    paths = sorted(folder.glob("*.jsonl"))
    if not paths:
        raise SystemExit(f"{folder} holds no .jsonl corpus. See docs/accuracy.md.")
    return {
        path.stem: [gold.model_validate_json(line) for line in path.read_bytes().splitlines()]
        for path in paths
    }


def corpus_texts(data: Path, job: str, gold: type[G]) -> list[CorpusText[G]]:
    """Read the documents of all the corpora that a data folder has for a job."""
    found = corpora(data / FOLDERS[job], gold)
    return [CorpusText(name, document) for name in found for document in found[name]]
