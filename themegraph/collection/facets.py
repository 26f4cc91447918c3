"""Documents' metadata as facets, and the conditions that `where` puts on them."""

import json
import operator
import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints
from themegraph.errors import InputError
from themegraph.model.document import Metadata, iso_date

KEYS_IN_AN_ERROR = 30
BLANKS = ("", "null")  # the values that say that there is none

_NUMBER = re.compile(r"[-+]?(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:e[-+]?\d{1,2})?", re.ASCII)
_CODE = re.compile(r"[0+]\d")  # "007" is not 7, nor "+44" 44
_DATE = re.compile(r"\d{4}(?:-\d\d|$)")
_OPERATOR = re.compile("<=|>=|!=|[<>=]")
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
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
    """One key of a collection's metadata. Its arrays are by group, in the order of `groups`."""

    size: int
    """How many documents the collection has."""
    groups: dict[str | Decimal, FacetGroup] = field(default_factory=dict)
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def key(self) -> str:
        """As most documents write it."""
        return _commonest(self.spellings)

    @cached_property
    def members(self) -> sparse.csr_array:
        """By group and document: 1 where the document has the value."""
        holders = [group.documents for group in self.groups.values()]
        document = np.fromiter(chain.from_iterable(holders), np.intp)
        bounds = np.cumsum([0, *map(len, holders)])
        return sparse.csr_array(
            (np.ones_like(document), document, bounds), (len(holders), self.size)
        )

    @cached_property
    def values(self) -> list[str]:
        """Each group's value."""
        return [group.value for group in self.groups.values()]

    @cached_property
    def rank(self) -> Ints:
        """Each value's place in alphabetical order."""
        return np.argsort(sorted(range(len(self.values)), key=self.values.__getitem__))

    @cached_property
    def filled(self) -> Bools:
        """Whether each value is more than a blank."""
        return np.array([value not in BLANKS for value in self.values], bool)

    @cached_property
    def numbers(self) -> Floats:
        """Each value as a number, or NaN."""
        return np.array([group.number for group in self.groups.values()], float)

    @cached_property
    def dates(self) -> Bools:
        """Whether each value is a date."""
        return np.array([_is_date(value) for value in self.values], bool)

    def commonest(self, sizes: Ints, most: int) -> Ints:
        """Return the largest groups, given the size of each. Empty ones are left out."""
        present = np.flatnonzero(sizes)
        return present[np.lexsort((self.rank[present], -sizes[present]))[:most]]

    def matching(self, sign: str, value: str) -> Bools:
        """Tell for which documents "key sign value" holds."""
        if sign in _ORDERS:
            return self._holders(self._ordered(_ORDERS[sign], folded(value)))
        group = self.groups.get(_identity(value))
        equal = self._holders([group] if group else [])
        return equal if sign == "=" else (self.members.sum(axis=0) > 0) & ~equal

    def _holders(self, groups: Iterable[FacetGroup]) -> Bools:
        documents = np.fromiter(chain.from_iterable(own.documents for own in groups), np.intp)
        return np.bincount(documents, minlength=self.size) > 0

    def _ordered(self, holds: Callable[[Any, Any], bool], bound: str) -> Iterator[FacetGroup]:
        """Against a number only numbers and dates count, so that "n/a" is neither low nor high."""
        number, is_date = as_number(bound), _DATE.match(bound)
        for identity, group in self.groups.items():
            if number is not None and group.number is not None:
                kept = holds(group.number, number)
            else:
                own = identity if isinstance(identity, str) else folded(group.value)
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

    @classmethod
    def of(cls, text: str, keys: Container[str]) -> Self:
        """Read a condition, given the collection's keys as `folded` spells them.

        A key may hold a sign itself, as a survey's questions do, so a known key goes first.
        """
        readings = [
            cls(text[: sign.start()].strip(), sign[0], text[sign.end() :])
            for sign in _OPERATOR.finditer(text)
        ]
        known = [reading for reading in readings if folded(reading.key) in keys]
        return known[-1] if known else readings[0]

    @property
    def opposite(self) -> "Condition":
        """The condition that holds for the key's other values."""
        return self._replace(sign=_OPPOSITES[self.sign])

    def __str__(self) -> str:
        gap = " " * self.key.endswith(("!", "<", ">"))  # or its end would be read as the sign
        return f"{self.key}{gap}{self.sign}{self.value}"


def index_facets(documents: Sequence[Metadata]) -> dict[str, FacetIndex]:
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
        facet = facets.setdefault(folded(key), FacetIndex(len(documents)))
        facet.spellings[key] += len(holders)
        group = facet.groups.setdefault(_identity(value), FacetGroup(as_number(folded(value))))
        group.documents = sorted({*group.documents, *holders})
        group.spellings[value.strip()] += len(holders)
    return facets


def find_facet(facets: Mapping[str, FacetIndex], key: str) -> FacetIndex:
    """Return the facet of a key, or raise an error that lists the keys."""
    if facet := facets.get(folded(key)):
        return facet
    keys = sorted(facet.key for facet in facets.values())
    listed = ", ".join(repr(known[:60]) for known in keys[:KEYS_IN_AN_ERROR])
    more = f" and {len(keys) - KEYS_IN_AN_ERROR:,} more" if len(keys) > KEYS_IN_AN_ERROR else ""
    known = f"The keys are {listed}{more}." if keys else "The documents have no metadata."
    raise InputError("unknown_key", f"No document here has the metadata key {key!r}. {known}")


def matching_documents(facets: Mapping[str, FacetIndex], where: Iterable[str]) -> list[Bools]:
    """Return tests by document, all of which a document must pass.

    The `=` conditions on one key are alternatives, and so make one test.
    """
    alternatives: dict[str, Bools] = {}
    others = []
    for key, sign, value in (Condition.of(text, facets) for text in where):
        found = find_facet(facets, key).matching(sign, value)
        if sign == "=":
            alternatives[folded(key)] = found | alternatives.get(folded(key), found)
        else:
            others.append(found)
    return [*alternatives.values(), *others]


def folded(text: str) -> str:
    """Return a key or a value as it is compared: in one case, and without outer spaces."""
    return text.strip().casefold()


def as_number(text: str) -> Decimal | None:
    """Return the number that a folded value is, if it is one."""
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def _identity(value: str) -> str | Decimal:
    """What equal values share: 1, "1" and 1.0 are one value."""
    text = folded(value)
    number = as_number(text)
    return text if number is None or _CODE.match(text) else number


def _is_date(value: str) -> bool:
    try:
        return bool(_DATE.match(value) and iso_date(value))
    except ValueError:
        return False


def _commonest(spellings: Counter[str]) -> str:
    return min(spellings, key=lambda spelling: (-spellings[spelling], spelling))
