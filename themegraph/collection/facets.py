"""Documents' metadata as facets, and the conditions that `where` puts on them."""

import json
import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from themegraph.errors import InputError
from themegraph.model.document import Metadata

KEYS_IN_AN_ERROR = 30
BLANKS = ("", "null")  # the values that say that there is none

_NUMBER = re.compile(r"[-+]?(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:e[-+]?\d{1,2})?", re.ASCII)
_CODE = re.compile(r"[0+]\d")  # "007" is not 7, nor "+44" 44
_DATE = re.compile(r"\d{4}(?:-\d\d|$)")
_OPERATOR = re.compile("<=|>=|!=|[<>=]")
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass
class FacetGroup:
    """The documents that have one value of a key, however they write it."""

    number: Decimal | None
    documents: list[int] = field(default_factory=list)
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def value(self) -> str:
        """As most documents write it."""
        return _commonest(self.spellings)


@dataclass
class FacetIndex:
    """One key of a collection's metadata."""

    groups: dict[str | Decimal, FacetGroup] = field(default_factory=dict)
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def key(self) -> str:
        """As most documents write it."""
        return _commonest(self.spellings)

    def matching(self, sign: str, value: str) -> set[int]:
        """Return the documents for which "key sign value" holds."""
        if sign in _ORDERS:
            return _documents(self._ordered(_ORDERS[sign], _folded(value)))
        group = self.groups.get(_identity(value))
        equal = set(group.documents if group else ())
        return equal if sign == "=" else _documents(self.groups.values()) - equal

    def _ordered(self, holds: Callable[[Any, Any], bool], bound: str) -> Iterator[FacetGroup]:
        """Against a number only numbers and dates count, so that "n/a" is neither low nor high."""
        number, is_date = _number(bound), _DATE.match(bound)
        for identity, group in self.groups.items():
            if number is not None and group.number is not None:
                kept = holds(group.number, number)
            else:
                own = identity if isinstance(identity, str) else _folded(group.value)
                if is_date and _DATE.match(own):  # 2021-05-01 <= 2021
                    kept = holds(own[: len(bound)], bound)
                else:
                    kept = number is None and bool(own) and holds(own, bound)
            if kept:
                yield group


class Condition(NamedTuple):
    """One `where`, taken apart."""

    key: str
    sign: str
    value: str


def index_facets(documents: Iterable[Metadata]) -> dict[str, FacetIndex]:
    """Group documents by each value of each key. Case and outer spaces make no difference.

    A list counts as each of its members, and any other value that is no text as its JSON.
    """
    by_item: dict[tuple[str, str], list[int]] = {}
    for number, metadata in enumerate(documents):
        for key, given in metadata.items():
            for item in given if isinstance(given, list) else [given]:
                plain = type(item) in (str, int)
                text = str(item) if plain else json.dumps(item, ensure_ascii=False)
                by_item.setdefault((key, text), []).append(number)
    facets: dict[str, FacetIndex] = {}
    for (key, value), holders in by_item.items():
        facet = facets.get(_folded(key)) or facets.setdefault(_folded(key), FacetIndex())
        facet.spellings[key] += len(holders)
        group = facet.groups.setdefault(_identity(value), FacetGroup(_number(_folded(value))))
        group.documents = sorted({*group.documents, *holders})
        group.spellings[value.strip()] += len(holders)
    return facets


def find_facet(facets: Mapping[str, FacetIndex], key: str) -> FacetIndex:
    """Return the facet of a key, or raise an error that lists the keys."""
    if facet := facets.get(_folded(key)):
        return facet
    keys = sorted(facet.key for facet in facets.values())
    listed = ", ".join(repr(known[:60]) for known in keys[:KEYS_IN_AN_ERROR])
    more = f" and {len(keys) - KEYS_IN_AN_ERROR:,} more" if len(keys) > KEYS_IN_AN_ERROR else ""
    known = f"The keys are {listed}{more}." if keys else "The documents have no metadata."
    raise InputError("unknown_key", f"No document here has the metadata key {key!r}. {known}")


def matching_documents(facets: Mapping[str, FacetIndex], where: Iterable[str]) -> list[set[int]]:
    """Return sets of documents. One passes if it is in them all.

    The `=` conditions on one key are alternatives, and so share a set.
    """
    alternatives: dict[str, set[int]] = {}
    others = []
    for key, sign, value in (_condition(text, facets) for text in where):
        found = find_facet(facets, key).matching(sign, value)
        if sign == "=":
            alternatives.setdefault(_folded(key), set()).update(found)
        else:
            others.append(found)
    return [*alternatives.values(), *others]


def _condition(text: str, facets: Mapping[str, FacetIndex]) -> Condition:
    """A key may hold a sign itself, as a survey's questions do, so a known key goes first."""
    readings = [
        Condition(text[: sign.start()].strip(), sign[0], text[sign.end() :])
        for sign in _OPERATOR.finditer(text)
    ]
    known = [reading for reading in readings if _folded(reading.key) in facets]
    return known[-1] if known else readings[0]


def _folded(text: str) -> str:
    return text.strip().casefold()


def _number(folded: str) -> Decimal | None:
    return Decimal(folded) if _NUMBER.fullmatch(folded) else None


def _identity(value: str) -> str | Decimal:
    """What equal values share: 1, "1" and 1.0 are one value."""
    folded = _folded(value)
    number = _number(folded)
    return folded if number is None or _CODE.match(folded) else number


def _documents(groups: Iterable[FacetGroup]) -> set[int]:
    return {document for group in groups for document in group.documents}


def _commonest(spellings: Counter[str]) -> str:
    return min(spellings, key=lambda spelling: (-spellings[spelling], spelling))
