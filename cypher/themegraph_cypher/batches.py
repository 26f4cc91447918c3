"""Cutting work into batches of a bounded size."""

from collections.abc import Sequence
from itertools import accumulate

from themegraph_cypher.store import Row


def leading(rows: Sequence[Row], size: str, limit: int) -> Sequence[Row]:
    """Return the first rows whose `size` columns sum to at most `limit`, and at least one."""
    totals = accumulate(row[size] for row in rows)
    return rows[: max(1, sum(total <= limit for total in totals))]
