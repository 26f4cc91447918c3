"""The documents nearest to one. The store finds candidates, and profiles rank them."""

import re
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from themegraph.collection.citations import quote
from themegraph.collection.profiles import Background, similarities, stem_code
from themegraph.collection.selection import AnalysedDocument
from themegraph.language.terms import stems_of
from themegraph.model.http import Page, Paging
from themegraph.model.paging import ranked_page
from themegraph.model.questions.search import SimilarDocument

QUERY_STEMS = 80
SHARED_TERMS = 8


class Likeness:
    """One document, as others are held against it."""

    def __init__(self, document: AnalysedDocument, profile: bytes, background: Background) -> None:
        self._profile, self._background = profile, background
        self._weight = background.weights(profile)
        self._spelling = _spellings(document)

    def telling_stems(self) -> dict[str, float]:
        """Return the stems by which to look for candidates, each with its weight."""
        weight = {stem: self._weight.get(stem_code(stem), 0) for stem in self._spelling}
        plain = [stem for stem in weight if re.fullmatch(r"\w+", stem)]
        plain.sort(key=lambda stem: (-weight[stem], stem))
        # A stem that the sample shows in no other document is likely to find none: those go last.
        spread = self._background.spread(np.array(list(map(stem_code, plain)), dtype=np.int64))
        shared = [plain[place] for place in np.argsort(spread < 2, kind="stable")[:QUERY_STEMS]]
        return {stem: weight[stem] for stem in [*shared, *plain[: QUERY_STEMS // 2]]}

    def nearest(
        self,
        profiles: Mapping[str, bytes],
        paging: Paging,
        read: Callable[[Iterable[str]], dict[str, AnalysedDocument]],
    ) -> Page[SimilarDocument]:
        """Rank the candidates, whose profiles are given by id, and say what each shares."""
        scores = similarities(self._profile, list(profiles.values()), self._background).tolist()
        ranking = sorted(zip(profiles, scores, strict=True), key=lambda item: (-item[1], item[0]))
        page, cursor = ranked_page([item for item in ranking if item[1] > 0], paging)
        documents, items = read(other for other, _ in page), []
        for other, score in page:
            if other in documents:
                shared = self._shared_stems(profiles[other])
                items.append(
                    SimilarDocument(
                        document_id=other,
                        title=documents[other].analysis.title,
                        score=score,
                        shared_terms=list(dict.fromkeys(map(self._spelling.__getitem__, shared))),
                        passage=quote(documents[other], shared, words=1),
                    )
                )
        return Page(items=items, next=cursor)

    def _shared_stems(self, profile: bytes) -> list[str]:
        ours, theirs = self._weight, self._background.weights(profile)
        stem_of = {stem_code(stem): stem for stem in self._spelling}
        common = theirs.keys() & ours.keys() & stem_of.keys()
        best = sorted(common, key=lambda code: (-theirs[code] * ours[code], code))
        return [stem_of[code] for code in best[:SHARED_TERMS]]


def _spellings(document: AnalysedDocument) -> dict[str, str]:
    """The document's stems, each with the first of its plainest terms that has it."""
    spelling: dict[str, str] = {}
    language = document.analysis.language
    stems = {term: stems_of(term, language) for term in document.concordance.terms}
    for term in sorted(stems, key=lambda term: len(stems[term])):
        for stem in stems[term]:
            spelling.setdefault(stem, term)
    return spelling
