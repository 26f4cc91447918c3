"""Mends the end of a Neo4j transaction log that a failed write has torn.

When the disk fills in the middle of a write, Neo4j halts. If it is then stopped in good order, it
writes the same bytes again after the half that it had written, and can never read its log again.
Its own remedy, `fail_on_corrupted_log_files=false`, drops all that follows any error in recovery,
even a full disk. Here nothing is cut that could hold a committed transaction.

This reads log format 9, that of Neo4j 5.26, and leaves any other alone. Numbers are little-endian.

    header       128 bytes: the format; at byte 8, big-endian, the last id of the file before
    transaction  start, commands, commit
    start        version, 1, time (8), an earlier id (8), the last commit's checksum (4), ...
    commit       version, 5, id (8), time (8), the CRC-32C of the transaction so far (4)
    checkpoint   232 bytes, in a file of their own, of which the last 4 are a CRC-32C
"""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import google_crc32c

FORMAT = 9
HEADER_BYTES = 128
START_BYTES = 22  # as far as the checksum, which makes it unique
START_TYPE, COMMIT_TYPE = b"\x01", b"\x05"
ANY_COMMIT = re.compile(rb"[\x05-\x1f](?=\x05.{14}\0\0)", re.DOTALL)  # a time's top bytes are 0
COMMIT_BYTES = 22
CHECKPOINT_BYTES = 232
CHECKSUM_BYTES = 4


def mend(data: Path) -> list[str]:
    """Cut the torn ends off the logs in a stopped Neo4j's `data` folder, and say what was cut."""
    kinds = {"neostore.transaction.db": transactions_end, "checkpoint": checkpoints_end}
    return [
        report
        for database in sorted(data.glob("transactions/*"))
        for name, find_end in kinds.items()
        for report in _mend_newest(database, name, find_end)
    ]


def transactions_end(log: bytes) -> int:
    """Return how much of a transaction log to keep: all of it, unless its end is surely torn."""
    end, last_id = HEADER_BYTES, int.from_bytes(log[8:16], "big")
    while (commit := _commit_of(log, end)) is not None:
        commit_id = _id_at(log, commit)
        if commit_id <= last_id:
            break
        end, last_id = commit + COMMIT_BYTES, commit_id

    tail = log[end:]
    start = tail[:START_BYTES]
    is_next_start = start[1:2] == START_TYPE and start.endswith(log[end - CHECKSUM_BYTES : end])
    # Only a failed write is repeated, and Neo4j acknowledges nothing after one.
    if is_next_start and tail.find(start, START_BYTES) > 0:
        return end
    # A later commit means that the damage is of another kind, and that cutting would lose data.
    later_ids = range(last_id + 1, last_id + 2 + len(tail) // COMMIT_BYTES)
    commits = ANY_COMMIT.finditer(tail)
    return len(log) if any(_id_at(tail, each.start()) in later_ids for each in commits) else end


def checkpoints_end(log: bytes) -> int:
    """Return how much of a checkpoint log to keep. Recovery can start from an older checkpoint."""
    end = HEADER_BYTES
    while len(record := log[end : end + CHECKPOINT_BYTES]) == CHECKPOINT_BYTES:
        checksum = int.from_bytes(record[-CHECKSUM_BYTES:], "little")
        if google_crc32c.value(record[:-CHECKSUM_BYTES]) != checksum:
            break
        end += CHECKPOINT_BYTES
    is_one_write = len(log) - end < 2 * CHECKPOINT_BYTES
    return end if is_one_write else len(log)


def _mend_newest(database: Path, name: str, find_end: Callable[[bytes], int]) -> Iterator[str]:
    numbers = (file.name.removeprefix(f"{name}.") for file in database.glob(f"{name}.*"))
    versions = sorted(filter(str.isdecimal, numbers), key=int)
    files = [database / f"{name}.{version}" for version in versions]
    if len(files) > 1 and files[-1].stat().st_size < HEADER_BYTES:
        files[-1].unlink()
        yield f"Removed {files.pop()}, which had been left without its header."
    log = files[-1].read_bytes() if files else b""
    if len(log) > HEADER_BYTES and log[0] == FORMAT and (end := find_end(log)) < len(log):
        os.truncate(files[-1], end)
        yield f"Cut {len(log) - end} bytes of an unfinished write off the end of {files[-1]}."


def _commit_of(log: bytes, start: int) -> int | None:
    """Where the transaction at `start` has its commit, if it has one whose checksum is right."""
    mark = log[start : start + 1] + COMMIT_TYPE
    checksum, summed_to, commit = 0, start, start
    while 0 < (commit := log.find(mark, commit + 1)) <= len(log) - COMMIT_BYTES:
        checksum_at = commit + COMMIT_BYTES - CHECKSUM_BYTES
        checksum = google_crc32c.extend(checksum, log[summed_to:checksum_at])
        summed_to = checksum_at
        if log[checksum_at : commit + COMMIT_BYTES] == checksum.to_bytes(CHECKSUM_BYTES, "little"):
            return commit
    return None


def _id_at(log: bytes, commit: int) -> int:
    return int.from_bytes(log[commit + 2 : commit + 10], "little")
