from functools import cache

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from themegraph.collection.catalog import Catalog, CatalogEntry
from themegraph.collection.passage_index import PassageIndex
from themegraph.collection.passages import PASSAGE

VERSIONS = st.dictionaries(st.sampled_from("abcdef"), st.integers(1, 3))


@cache
def entry(version):
    return CatalogEntry(version[0], None, 9, {}, [60])


def bare(versions):
    """Version n of a document has one segment, and n passages whose vectors show n and its id."""
    return PassageIndex.of_segments(Catalog(map(entry, versions.items())), None)


def stored(index, versions, names):
    return {
        index.catalog.number_of[name]: (
            np.array([(at, at + 1, 0, 1, 0) for at in range(n)], PASSAGE).tobytes(),
            np.array([[ord(name), n]] * n, np.int8).tobytes(),
        )
        for name, n in reversed(versions.items())
        if name in names
    }


@given(VERSIONS, VERSIONS, st.sets(st.sampled_from("abcdef")))
def test_an_index_keeps_what_is_unchanged_and_takes_what_is_new(before, after, encoded):
    earlier = bare(before).with_stored(stored(bare(before), before, before))
    index = bare(after).with_unchanged(earlier)
    index = index.with_stored(stored(index, after, encoded))
    for number, (name, n) in enumerate(sorted(after.items())):
        own = index.document == number
        assert index.ready[number] == (name in encoded or before.get(name) == n)
        if index.ready[number]:
            assert index.records["start"][own].tolist() == list(range(n))
            assert index.vectors[own].tolist() == [[ord(name), n]] * n
        else:
            assert index.records[own][["start", "end"]].tolist() == [(0, 60)]
            assert not index.vectors[own].any()


def test_a_documents_vector_is_the_mean_of_its_passages_directions():
    two = np.ones(2, PASSAGE).tobytes(), np.array([[30, 40], [0, 127]], np.int8).tobytes()
    index = bare({"a": 1, "b": 2}).with_stored({1: two})
    assert np.allclose(index.document_vectors(np.array([1, 0])), [[0.3, 0.9], [0, 0]])
    assert np.allclose(index.products(np.array([1.0, 0.0])), [0, 0.6, 0])
