"""A term's profile, with its flows in the word graphs."""

from concurrent.futures import ThreadPoolExecutor

from themegraph.collection.questions.terms import term_profile
from themegraph.collection.subjects import counted_term
from themegraph.model.questions.terms import Flow, TermProfile
from themegraph_cypher.questions.selection import StoredSelection

FLOWS = 20


def profile_with_flows(selection: StoredSelection, text: str) -> TermProfile:
    """Profile a term. A phrase has no flows, since only single words are in the graphs."""
    indexed = selection.indexed
    counted = counted_term(indexed, indexed.find_anywhere(text))
    names = {counted.term, counted.term.lower()}
    if "." in counted.text or "-" in counted.text:  # U.S. and long-term are one Word each
        names.add(counted.text.lower())
    with ThreadPoolExecutor(1) as beside:  # for a common word the query reads thousands of Words
        rows = beside.submit(selection.rows, "terms/flows", names=sorted(names), limit=FLOWS)
        profile = term_profile(indexed, text)
    flows = {
        "flows_in" if row["inward"] else "flows_out": [Flow(**flow) for flow in row["flows"]]
        for row in rows.result()
    }
    return profile.model_copy(update=flows)
