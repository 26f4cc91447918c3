import pytest
from langchain_core.documents import Document

import themegraph
from tests.report.samples import MARKUP_TEXT
from themegraph.errors import InputError
from themegraph.integrations.langchain import ThemegraphTextSplitter


def test_chunks_are_segments_with_labels_keyphrases_and_offsets():
    text = f"\n  {MARKUP_TEXT}"
    sources = [Document(text, metadata={"source": "notes"}), Document(" ")]

    chunks = ThemegraphTextSplitter(segments=2).transform_documents(sources)

    assert [chunk.page_content for chunk in chunks] == MARKUP_TEXT.strip().split("\n\n")
    for chunk, segment in zip(chunks, themegraph.analyze(text, segments=2).segments, strict=True):
        own = chunk.metadata
        assert text[own["start_index"] : own["end_index"]] == chunk.page_content
        assert (own["label"], own["keyphrases"]) == (segment.label, segment.keyphrases)
        assert own["source"] == "notes"


def test_a_bound_on_chunks_loses_no_word():
    chunks = ThemegraphTextSplitter(max_segment_words=30).split_text(MARKUP_TEXT)

    assert max(len(chunk.split()) for chunk in chunks) <= 30
    assert " ".join(chunks).split() == MARKUP_TEXT.split()


def test_an_option_of_other_splitters_is_refused_and_not_ignored():
    with pytest.raises(InputError, match="chunk_size"):
        ThemegraphTextSplitter(chunk_size=500)
