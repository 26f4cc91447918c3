"""The rows that a collection holds, kept up to date while one or more tables are sent to it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from themegraph.errors import InputError
from themegraph.model.tables import OnConflict
from themegraph.reading.entries import TableFile
from themegraph.reading.placement import SentRow, StoredRow, place_rows
from themegraph.reading.rows import PART
from themegraph.reading.sources import STANDARD_INPUT


class Ledger:
    """Places the rows of each table in turn, and then says which stored rows none of them has."""

    def __init__(self, on_conflict: OnConflict | None) -> None:
        self.stored: dict[str, StoredRow] = {}
        self.placed: dict[str, str] = {}
        """The table of each row that has been given an id, by that id."""
        self._on_conflict = on_conflict
        self._ids_by_table: dict[str, set[str]] = defaultdict(set)
        self._unclaimed: dict[str, str] = {}

    def learn(self, rows: Mapping[str, StoredRow]) -> None:
        """Take in what is stored or queued. It must include a table's rows, and all its ids."""
        for id, row in rows.items():
            if id not in self.stored:
                self.stored[id] = row
                # Format 1 recorded no table, but an id that themegraph made still names it.
                table, _, number = id.rpartition(PART)
                self._ids_by_table[row.table or table * number.isdecimal()].add(id)

    def on_conflict(self, table: TableFile) -> OnConflict:
        """Return what was asked for, or else the default for this kind of table."""
        return self._on_conflict or ("replace" if table.ids_replace else "refuse")

    def place(self, table: TableFile, rows: Sequence[SentRow]) -> list[str | InputError]:
        """Return for each row the id to store it under, or why it is refused."""
        own = self._ids_by_table[table.name] - self.placed.keys()
        placement = place_rows(table.name, rows, self.stored, own, self.on_conflict(table))
        # Whatever is piped in goes by one name, so it says nothing of what was piped before.
        if rows and table.name.partition(".")[0] != STANDARD_INPUT:
            self._unclaimed |= dict.fromkeys(placement.gone, table.name)
        return [
            self._record(table.name, row, id) if isinstance(id, str) else id
            for row, id in zip(rows, placement.ids, strict=True)
        ]

    def gone(self) -> dict[str, str]:
        """Return the table of each stored row that its table no longer has, by the row's id."""
        return {id: table for id, table in self._unclaimed.items() if id not in self.placed}

    def _record(self, table: str, row: SentRow, id: str) -> str | InputError:
        """JSON replaces what is stored, but not what another file of the same sending gives."""
        is_taken = id in self.placed and self.stored[id].text_digest != row.text_digest
        if is_taken and self._on_conflict != "replace":
            message = f"{self.placed[id]} gives the id {id!r} too, with another text. Change one."
            return InputError("duplicate_id", message)
        self.placed[id] = table
        self.stored[id] = StoredRow(table, row.text_digest, row.digest)
        return id
