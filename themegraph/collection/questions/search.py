"""Search: the passages about a query, by its words and its meaning, each with a quote."""

from themegraph.collection.ranking.hits import ranked_passages
from themegraph.collection.ranking.query import read_query
from themegraph.collection.ranking.quoting import quote_hit
from themegraph.collection.ranking.spelling import suggestion_for
from themegraph.collection.selection import Selection
from themegraph.model.paging import ranked_page
from themegraph.model.questions.search import Search, SearchHit, SearchResults


def search(selection: Selection, question: Search) -> SearchResults:
    """Find a page of hits. One whose document has just been replaced or deleted is left out."""
    index = selection.contents.stems
    query = read_query(selection.contents, index, question.q)
    ranked = ranked_passages(index, query, selection.chosen)
    places, cursor = ranked_page(range(len(ranked.passage)), question)
    document_of = {at: index.passages.document.item(ranked.passage[at]) for at in places}
    documents = selection.read(document_of.values())
    items = [
        SearchHit(
            **vars(quote_hit(document, index, query, ranked.passage.item(at), question.words)),
            score=ranked.score.item(at),
            by_meaning=ranked.by_meaning.item(at),
        )
        for at, number in document_of.items()
        if (document := documents.get(number))
    ]
    suggestion = suggestion_for(selection.corpus, question.q)
    return SearchResults(items=items, next=cursor, total=ranked.total, suggestion=suggestion)
