from itertools import pairwise

import pytest

from tests.collection.memory import collection_of, select
from themegraph.collection.questions.paths import path
from themegraph.errors import NotFoundError
from themegraph.model.questions.paths import Connection


def between(contents, source, target, **narrowing):
    return path(select(contents, **narrowing), Connection(**{"from": source, "to": target}))


@pytest.fixture(scope="module")
def ports():
    return collection_of(
        *[f"{who} said that Port Talbot ships the steel." for who in ("He", "She")],
        *[f"{who} said that the steel reaches New Haven." for who in ("We", "They")],
        *[f"{who} saw Port Talbot from the ferry." for who in ("I", "You")],
        *[f"The ferry {verb} New Haven." for verb in ("serves", "left")],
        "Port Talbot has a lighthouse.",
        "A lighthouse guards New Haven.",
        "The new port is no haven for a smuggler.",
        "Owls hoot.",
    )


def test_chains_join_whole_phrases_through_different_terms(ports):
    found = between(ports, "port talbot", "New Haven")
    chains = [found, *found.alternatives]
    assert sorted(chain.terms for chain in chains) == [
        ["Port Talbot", "ferry", "New Haven"],
        ["Port Talbot", "steel", "New Haven"],
    ]
    for chain in chains:
        for step, pair in zip(chain.steps, pairwise(chain.terms), strict=True):
            cited = step.evidence
            marked = {cited.text[a - cited.start : b - cited.start] for a, b in cited.matches}
            assert (step.source, step.target) == pair
            assert marked == set(pair)
            assert (step.shared_documents, step.shared_sentences) == (2, 2)


def test_one_document_will_do_where_nothing_else_does(ports):
    assert between(ports, "lighthouse", "steel").terms[0::2] == ["lighthouse", "steel"]


def test_a_chain_goes_round_a_word_that_most_documents_have():
    texts = ["The kiln fires the clay.", "The clay lines the pond.", "The pond hides the newt."]
    texts += [f"The {n} is in the report." for n in "kiln newt rope gate lamp sock drum".split()]
    assert between(collection_of(*texts), "kiln", "newt").terms == ["kiln", "clay", "pond", "newt"]


def test_terms_that_do_not_connect_have_no_chain_and_an_unknown_one_is_refused(ports):
    assert between(ports, "owl", "steel").terms == []
    assert between(ports, "ferry", "steel", since="2020").terms == []
    with pytest.raises(NotFoundError, match="zeppelin"):
        between(ports, "zeppelin", "steel")
