import pytest
from langchain_core.documents import Document

import themegraph
from tests.report.samples import MARKUP_TEXT
from themegraph.errors import InputError
from themegraph.integrations.langchain import ThemegraphRetriever, ThemegraphTextSplitter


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


def test_chunk_size_counts_characters_or_goes_by_a_length_function():
    text = f"# Notes\n\n{MARKUP_TEXT}\n\n" + "x" * 300
    chunks = ThemegraphTextSplitter(chunk_size=120, chunk_overlap=0).create_documents([text])
    assert max(len(chunk.page_content) for chunk in chunks) <= 120
    assert "".join("".join(chunk.page_content.split()) for chunk in chunks) == "".join(text.split())
    assert chunks[-1].metadata["headings"] == ["Notes"]

    splitter = ThemegraphTextSplitter(chunk_size=2, length_function=lambda text: text.count("e"))
    assert splitter.split_text("Eels see the weir.") == ["Eels", "see", "the weir."]


@pytest.mark.parametrize("option", [{"chunk_overlap": 50}, {"separators": ["\n"]}])
def test_an_option_of_other_splitters_is_refused_and_not_ignored(option):
    with pytest.raises(InputError, match=next(iter(option))):
        ThemegraphTextSplitter(**option)


def test_the_retriever_gives_cited_quotes_or_their_whole_segments(client, library):
    retriever = ThemegraphRetriever(client=client, collection=library, k=2, words=20)
    hits = client.search(library, "beaver dams", limit=2, words=20)
    found = [(one.page_content, one.metadata["source"]) for one in retriever.invoke("beaver dams")]
    assert found == [(hit.text, hit.document_id) for hit in hits]
    assert retriever.model_copy(update={"until": "1900"}).invoke("beaver dams") == []

    (whole,) = retriever.model_copy(update={"whole_segments": True}).invoke("beaver dams", k=1)
    segment = client.document(library, hits[0].document_id).segments[hits[0].segment]
    assert (whole.metadata["start"], whole.metadata["end"]) == (segment.start, segment.end)
