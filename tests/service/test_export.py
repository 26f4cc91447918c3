import csv
import io
import json
import re

import networkx
import numpy as np
import pytest

import themegraph
from tests.texts import BEAVERS, PARAGRAPHS, PEAT, SALMON
from themegraph.errors import ConflictError, InputError
from themegraph.meaning.encoder import chosen_encoder
from themegraph.runtime.settings import DEFAULT_ENCODER, Settings
from themegraph.runtime.token_counts import check_allowed, token_counter

SECTIONS = "\n\n".join(f"{n}. Part {n}\n\n{PARAGRAPHS[6 * n - 6]}" for n in (1, 2, 3))
AWKWARD = '=SUM(A1) <b>&"\x0b'


def exported(client, collection, form, **query):
    return b"".join(client.export(collection, form, **query))


def lines(client, collection, form, **query):
    return [json.loads(line) for line in exported(client, collection, form, **query).splitlines()]


def test_ingest_reads_an_export_back_to_the_same_analyses(
    stack, client, library, collection, tmp_path
):
    client.wait(
        client.submit(collection, PEAT + "\u2028", id="p", top=3, metadata={"a": [1]}, date="2020")
    )
    (tmp_path / "all.jsonl").write_bytes(
        exported(client, library, "jsonl") + exported(client, collection, "jsonl")
    )
    stack.cli("ingest", tmp_path / "all.jsonl", "-c", f"{collection}-copy")
    originals = lines(client, library, "jsonl") + lines(client, collection, "jsonl")
    for record in originals:
        record["options"]["language"] = "en"  # what was detected is now stated
    assert lines(client, f"{collection}-copy", "jsonl") == originals
    assert any(record["structure"].get("cues") for record in originals)


def test_segments_keep_their_ids_and_a_cursor_gives_only_changes(client, collection):
    texts = {"a": SECTIONS, "b": PEAT, "c": SALMON}
    client.wait_all([client.submit(collection, text, id=name) for name, text in texts.items()])
    *segments, end = lines(client, collection, "segments")
    assert "".join(s["text"] for s in segments if s["document_id"] == "a") == SECTIONS
    assert lines(client, collection, "segments", cursor=end["cursor"]) == [end]

    client.delete(collection, "b")
    client.wait(client.submit(collection, f"{SECTIONS} That is the end.", id="a"))
    *changes, _ = lines(client, collection, "segments", cursor=end["cursor"])
    kinds = [(change["type"], change["document_id"]) for change in changes]
    assert kinds == [("delete", "a"), *[("segment", "a")] * 3, ("delete", "b")]
    assert [new["id"] == old["id"] for new, old in zip(changes[1:4], segments, strict=False)] == [
        True,
        True,
        False,
    ]

    client.delete_collection(collection)
    client.create_collection(collection)
    with pytest.raises(ConflictError, match="without a cursor"):
        exported(client, collection, "segments", cursor=end["cursor"])


def test_markdown_segments_have_headings_markup_and_vectors_within_the_limit(
    client, collection, tmp_path
):
    code = "".join(f"weigh(catch, pond={n})\n" for n in range(12))
    (page := tmp_path / "ponds.md").write_text(
        f"# Ponds\n\n{PEAT} See [the map](/map).\n\n## Weighing\n\n```py\n{code}```\n"
    )
    client.wait(client.submit_file(collection, page, max_segment_tokens=48))
    *segments, _ = lines(client, collection, "segments", vectors=True)

    analysis = client.document(collection, "ponds.md")
    assert analysis.segments == themegraph.analyze_file(page, max_segment_tokens=48).segments
    texts = [segment["text"] for segment in segments]
    assert max(map(token_counter(None), texts)) <= 48
    assert "See [the map](/map)." in "".join(texts)
    assert "".join(re.findall("(?s)```py\n(.*?)```", "".join(texts))) == code
    assert (segments[0]["headings"], segments[-1]["headings"]) == (["Ponds"], ["Ponds", "Weighing"])
    vectors, direct = np.array([s["vector"] for s in segments]), chosen_encoder().encode(texts)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=0.01)
    assert ((vectors * direct).sum(axis=1) / np.linalg.norm(direct, axis=1))[[1, -1]].min() > 0.85


def test_only_the_operator_s_tokenizers_are_taken(client, http, collection):
    own_file = str(chosen_encoder().fetch() / "tokenizer.json")
    for name in (own_file, "example/absent"):
        options = {"max_segment_tokens": 50, "tokenizer": name}
        with pytest.raises(InputError, match="THEMEGRAPH_TOKENIZERS"):
            client.submit(collection, PEAT, **options)
        line = json.dumps({"text": PEAT, "options": options})
        batch = http.post(f"/v1/collections/{collection}/batches", content=line)
        assert "tokenizer_not_allowed" in batch.text
    check_allowed(own_file, Settings(tokenizers=f"a/b, {own_file}"))
    client.wait(client.submit(collection, PEAT, max_segment_tokens=50, tokenizer=DEFAULT_ENCODER))


@pytest.mark.parametrize(
    ("form", "read"), [("graphml", networkx.read_graphml), ("gexf", networkx.read_gexf)]
)
def test_graphs_open_in_networkx_with_summed_weights(client, collection, form, read):
    client.wait_all([client.submit(collection, BEAVERS, id=name, title=AWKWARD) for name in "ab"])
    graph = read(io.BytesIO(exported(client, collection, form)))
    label = dict(graph.nodes(data="label"))
    assert list(label.values()).count(AWKWARD.replace("\x0b", " ")) == 2
    weights = {(label[a], label[b], weight) for a, b, weight in graph.edges(data="weight")}
    flow = client.graph(collection, "a").edges[0]
    assert (flow.source, flow.target, round(2 * flow.weight, 6)) in weights


def test_csv_is_safe_in_a_spreadsheet_and_cites_its_quotes(client, collection):
    texts = {
        "=1+1": "-Rye flour feeds the starter.",
        "@b": "The starter needs rye flour.",
        "c": "A vole.",
    }
    client.wait_all(
        [client.submit(collection, text, id=name, title=AWKWARD) for name, text in texts.items()]
    )
    client.topics(collection, wait=60)
    quotes, documents = (
        list(
            csv.DictReader(
                io.StringIO(exported(client, collection, form).decode("utf-8-sig"), newline="")
            )
        )
        for form in ("quotes-csv", "documents-csv")
    )
    assert {row["document_id"]: row["text"].lstrip("'-") for row in quotes} == {
        "'=1+1": "Rye flour feeds the starter.",
        "'@b": "The starter needs rye flour.",
    }
    assert [(row["document_id"], row["main"]) for row in documents] == [
        ("'=1+1", "True"),
        ("'@b", "True"),
        ("c", ""),
    ]
    assert not any(
        cell.startswith(tuple("=+-@")) for row in quotes + documents for cell in row.values()
    )


def test_a_graph_converts_for_notebooks(client, library):
    graph = client.graph(library, "examples/beavers.txt", words=1000)
    keyword = client.document(library, "examples/beavers.txt").keywords[0]
    inflows = graph.to_networkx().in_edges(keyword.word, keys=True, data="weight")
    assert sum(w for _, _, kind, w in inflows if kind == "THEME_FLOWS") == pytest.approx(
        keyword.themerank
    )
    subgraph = graph.to_py2neo()
    assert (len(subgraph.nodes), len(subgraph.relationships)) == (
        len(graph.nodes),
        len(graph.edges),
    )
    assert subgraph.types() == {"THEME_FLOWS", "CO_OCCURS"}
