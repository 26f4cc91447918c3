"""For LangChain: a text splitter that cuts where the subject changes, and a retriever."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from langchain_core.callbacks import CallbackManagerForRetrieverRun
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever
from langchain_text_splitters import TextSplitter
from pydantic import ConfigDict, Field

from themegraph.client.client import Client
from themegraph.errors import InputError
from themegraph.model.options import Options
from themegraph.model.questions.citations import Citation

USUAL_CHUNK_SIZE = 4000  # what LangChain's own splitters take when given only a length function


class ThemegraphTextSplitter(TextSplitter):
    """Makes a chunk of each segment. It takes the options of `themegraph.analyze`."""

    def __init__(
        self,
        chunk_size: int | None = None,
        chunk_overlap: int = 0,
        length_function: Callable[[str], int] | None = None,
        add_start_index: bool = True,
        **options: object,
    ) -> None:
        """No chunk is longer than `chunk_size` by `length_function`, or else in characters.

        With neither, only the options limit a chunk. Chunks never overlap, and always have their
        `start_index`.
        """
        if chunk_overlap:
            raise InputError(
                "invalid_option", "Chunks end where the subject changes. Give chunk_overlap=0."
            )
        size = USUAL_CHUNK_SIZE if chunk_size is None else chunk_size
        super().__init__(size, 0, length_function or len, add_start_index=add_start_index)
        self._is_limited = bool(chunk_size or length_function)
        self._options = Options.of(options)

    def split_text(self, text: str) -> list[str]:
        """Return the text of each segment."""
        return [chunk.page_content for chunk in self.create_documents([text])]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """Each chunk is `text[start_index:end_index]`, and keeps its source's metadata."""
        return [
            chunk
            for text, metadata in zip(texts, metadatas or [{}] * len(texts), strict=True)
            if text.strip()
            for chunk in self._chunks(text, metadata)
        ]

    def _chunks(self, text: str, metadata: dict[Any, Any]) -> Iterator[Document]:
        # A program that only retrieves need not load the analysis.
        from themegraph.library.rows import document_in
        from themegraph.pipeline import analyze_document
        from themegraph.segments.sizes import Limit

        limits = [Limit(self._chunk_size, self._length_function)] if self._is_limited else []
        for segment in analyze_document(document_in(text), self._options, *limits).segments:
            whole = text[segment.start : segment.end]
            content, start = whole.strip(), segment.end - len(whole.lstrip())
            own = {
                "label": segment.label,
                "headings": segment.headings,
                "keyphrases": segment.keyphrases,
                "start_index": start,
                "end_index": start + len(content),
            }
            if content:
                yield Document(content, metadata=deepcopy(metadata) | own)


class ThemegraphRetriever(BaseRetriever):
    """Searches a collection of the service. Each document's metadata is its citation."""

    model_config = ConfigDict(extra="forbid")

    collection: str = "default"
    k: int = Field(default=4, ge=1)
    """The most documents for a query."""
    words: int = Field(default=200, ge=1)
    """About how many words of each passage to quote."""
    whole_segments: bool = False
    """Give the segment of each hit in place of a quote, with its code, tables and links."""
    since: str | None = None
    until: str | None = None
    where: list[str] = []
    client: Client = Field(default_factory=Client, exclude=True)
    """Left out, it is the service of the settings, or the local stack."""

    def _get_relevant_documents(
        self, query: str, *, run_manager: CallbackManagerForRetrieverRun, k: int | None = None
    ) -> list[Document]:
        only: Any = {"since": self.since, "until": self.until, "where": self.where}
        found: dict[str, Document] = {}
        for hit in self.client.search(self.collection, query, k or self.k, self.words, **only):
            cited: Citation = hit
            if self.whole_segments:
                place = self.collection, hit.document_id
                cited = self.client.text(*place, segment=hit.segment, markdown=True)
            metadata = cited.model_dump(exclude={"text", "matches", "next"}, exclude_none=True)
            metadata |= {"source": hit.document_id, "score": hit.score}
            name = f"{hit.document_id}#{cited.start}-{cited.end}"
            found.setdefault(name, Document(cited.text, id=name, metadata=metadata))
        return list(found.values())
