"""Where a table's rows go among stored documents, so that none is lost or counted twice.

A row is known by its text. Sent again, it keeps the id that it was stored under, wherever it has
moved in the table. A row with an id of its own replaces only what the same table gave that id.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

from themegraph.errors import InputError, Option
from themegraph.model.document import Document
from themegraph.model.submissions import canonical_form, text_digest
from themegraph.model.tables import OnConflict
from themegraph.reading.rows import PART

MIN_KNOWN_SHARE = 0.2
"""A table that shares less of its texts with the stored one of its name is another file."""


class StoredRow(NamedTuple):
    """What is stored under an id, or is queued to be."""

    table: str | None
    """None if it came from no table, or if a store of format 1 did not record which."""
    text_digest: str | None
    digest: str | None


class SentRow(NamedTuple):
    """All that is needed of a row to place it."""

    id: str
    key: str | None
    text_digest: str
    digest: str

    @classmethod
    def of(cls, document: Document, key: str | None) -> "SentRow":
        """Describe a row, which must already have its options. `key` is its table's id for it."""
        digests = text_digest(document.text), canonical_form(document)[1]
        return cls(document.id or "", key, *digests)


@dataclass(frozen=True)
class RowPlacement:
    """What is to become of a table's rows."""

    ids: list[str | InputError]
    """For each row, the id to store it under, or why it is refused."""
    gone: list[str]
    """The stored rows of this table that it no longer has."""


def place_rows(
    table: str,
    rows: Sequence[SentRow],
    stored: Mapping[str, StoredRow],
    own: Set[str],
    on_conflict: OnConflict,
) -> RowPlacement:
    """Give each row its id. `own` has the ids of the stored rows that came from this table."""
    placing = _Placing(table, rows, stored, own)
    placing.recognise()
    ids = [placing.id_of(place, on_conflict) for place in range(len(rows))]
    if placing.is_another_file and on_conflict != "replace" and any(row.key for row in rows):
        return RowPlacement(ids, [])
    return RowPlacement(ids, sorted(own - placing.taken, key=_in_number_order))


def id_conflict(document_id: str, table: str | None) -> InputError:
    """Make the error for a row whose id another document has. `table` is where that came from."""
    return InputError(
        "id_conflict",
        f"The id {document_id!r} is taken by another text, from {table or 'an earlier source'}. "
        "Give ",
        Option("on_conflict", "keep-both"),
        " to keep both, or ",
        Option("on_conflict", "replace"),
        " to replace it.",
    )


class _Placing:
    def __init__(
        self, table: str, rows: Sequence[SentRow], stored: Mapping[str, StoredRow], own: Set[str]
    ) -> None:
        self.table, self.rows, self.stored = table, rows, stored
        self.own = {id: stored[id] for id in own}
        self.found: dict[int, str] = {}  # by a row's place, the id that it is already stored under
        self.taken: set[str] = set()
        self._wanted = {row.id for row in rows}
        self._spare_numbers = count(len(rows) + 1)

        own_texts = {row.text_digest for row in self.own.values()}
        known = sum(row.text_digest in own_texts for row in rows)
        fewest = min(len(rows), len(self.own))
        overlaps = any(row.id in self.own for row in rows)
        self.is_another_file = overlaps and fewest > 1 and known < MIN_KNOWN_SHARE * fewest

        # By table: how many more of the ids that it shares with this one agree in text than not.
        self._agreement: Counter[str | None] = Counter()
        for row in rows:
            if holder := stored.get(row.id):
                self._agreement[holder.table] += 1 if holder.text_digest == row.text_digest else -1

    def recognise(self) -> None:
        """Find the rows that are stored already, by the surest signs first."""
        for place, row in enumerate(self.rows):
            for id in (self._kept_id(row), row.id) if row.key else ():
                if place not in self.found and self._is_stored_as(row, id):
                    self._take(place, id)
        self._pair(lambda row: row.digest)
        if not self.is_another_file:  # or two people's "No comment" would be taken for one
            self._pair(lambda row: row.text_digest)

    def id_of(self, place: int, on_conflict: OnConflict) -> str | InputError:
        """Settle a row that was not recognised: it is new, edited, or in conflict."""
        if place in self.found:
            return self.found[place]
        row = self.rows[place]
        if not row.key:
            return self._take(place, self._free_number(row))
        kept, holder = self._kept_id(row), self.stored.get(row.id)
        # If this table has both ids, two files have gone by its name, and either may be meant.
        earlier = [id for id in (row.id, kept) if id in self.own and id not in self.taken]
        if len(earlier) == 1 and not self.is_another_file:
            return self._take(place, earlier[0])
        if on_conflict == "replace" or not (holder or self.is_another_file):
            return self._take(place, row.id)
        if on_conflict == "keep-both":
            ids = chain([kept], (f"{kept}{PART}{number}" for number in count(2)))
            return self._take(place, next(id for id in ids if self._is_free(id)))
        if self.is_another_file:
            return _same_name(self.table)
        return id_conflict(row.id, holder.table if holder else None)

    def _is_stored_as(self, row: SentRow, id: str) -> bool:
        """The same short text under the same id is chance, if the tables otherwise disagree."""
        holder = self.stored.get(id)
        if not holder or holder.text_digest != row.text_digest:
            return False
        if id in self.own:
            return holder.digest == row.digest or not self.is_another_file
        return holder.digest == row.digest or self._agreement[holder.table] >= 0

    def _pair(self, sign: Callable[[SentRow | StoredRow], str | None]) -> None:
        """Pair the rows that are left with stored rows of the same sign, in order.

        A stored row with an id of its own is open only to a row with that id, or with none.
        """
        waiting: dict[Hashable, list[str]] = defaultdict(list)
        for id in sorted(self.own.keys() - self.taken, key=_in_number_order, reverse=True):
            stem = id.removeprefix(f"{self.table}/").partition(PART)[0]
            for owner in (None, "" if self._is_numbered(id) else stem):
                waiting[sign(self.own[id]), owner].append(id)
        for place, row in enumerate(self.rows):
            owners = (row.key.partition(PART)[0], "") if row.key else (None,)
            for ids in (waiting.get((sign(row), owner), []) for owner in owners):
                while ids and place not in self.found:
                    id = ids.pop()
                    if id not in self.taken and not (row.key and id in self._wanted):
                        self._take(place, id)

    def _free_number(self, row: SentRow) -> str:
        """A new row has its own number, or one past the table's end if a stored row has that."""
        _, separator, question = row.id.removeprefix(self.table + PART).partition(PART)
        spares = (f"{self.table}{PART}{n}{separator}{question}" for n in self._spare_numbers)
        if self._is_free(row.id):
            return row.id
        return next(id for id in spares if self._is_free(id) and id not in self._wanted)

    def _is_free(self, id: str) -> bool:
        return id not in self.stored and id not in self.taken

    def _is_numbered(self, id: str) -> bool:
        return id.startswith(self.table + PART)

    def _kept_id(self, row: SentRow) -> str:
        return f"{self.table}/{row.id}"

    def _take(self, place: int, id: str) -> str:
        self.found[place] = id
        self.taken.add(id)
        return id


def _in_number_order(id: str) -> tuple[int, str]:
    return len(id), id


def _same_name(table: str) -> InputError:
    return InputError(
        "id_conflict",
        f"The stored rows of {table} have the same ids and other texts, so they seem to come from "
        "another file of that name. Give ",
        Option("on_conflict", "keep-both"),
        " to keep both, or ",
        Option("on_conflict", "replace"),
        " to replace them.",
    )
