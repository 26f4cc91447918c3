"""A LangChain text splitter that cuts where the subject changes."""

from copy import deepcopy
from typing import Any

from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter

from themegraph.library import analyze
from themegraph.model.options import Options


class ThemegraphTextSplitter(TextSplitter):
    """Takes the options of `themegraph.analyze`. `max_segment_words` bounds a chunk's size."""

    def __init__(self, **options: object) -> None:
        super().__init__(chunk_overlap=0, add_start_index=True)
        Options.of(options)
        self._options = options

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

    def _chunks(self, text: str, metadata: dict[Any, Any]) -> list[Document]:
        chunks = []
        for segment in analyze(text, **self._options).segments:
            whole = text[segment.start : segment.end]
            content, start = whole.strip(), segment.end - len(whole.lstrip())
            own = {
                "label": segment.label,
                "keyphrases": segment.keyphrases,
                "start_index": start,
                "end_index": start + len(content),
            }
            chunks.append(Document(content, metadata=deepcopy(metadata) | own))
        return chunks
