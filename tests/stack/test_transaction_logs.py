"""Logs that a real Neo4j wrote, torn and damaged at every kind of place."""

import re
from bisect import bisect_right

import pytest
from hypothesis import given
from hypothesis import strategies as st

from themegraph_cli.stack.transaction_logs import checkpoints_end, mend, transactions_end

# Where one transaction ends, the next repeats its checksum. The code under test does not use this.
JOINT = re.compile(rb"\x05.{16}((?!\0{4}).{4})(?=.\x01.{16}\1)", re.DOTALL)


@pytest.fixture(scope="module")
def logs(expendable):
    return expendable.home / "neo4j/data/transactions/neo4j"


@pytest.fixture(scope="module")
def real(logs):
    """A whole log, and the offsets at which its header and its transactions end."""
    log = (logs / "neostore.transaction.db.0").read_bytes()[:300_000]
    ends = [128, *(joint.end() for joint in JOINT.finditer(log))]
    assert len(ends) > 20
    return log[: ends[-1]], ends


def test_a_sound_log_is_kept_whole(real):
    log, ends = real
    assert [transactions_end(log[:end]) for end in ends[:40]] == ends[:40]
    assert transactions_end(log) == len(log)


@given(st.data())
def test_a_torn_log_keeps_every_transaction_that_was_written_whole(real, data):
    log, ends = real
    stop = data.draw(st.integers(129, len(log) - 1))
    whole = bisect_right(ends, stop) - 1
    # The failed write began with one of the last transactions, or within a long one.
    began = data.draw(st.sampled_from(ends[max(whole - 2, 0) : whole + 1]) | st.just(stop - 1))
    after = data.draw(st.sampled_from([b"", log[began:stop], log[began:stop] * 2, bytes(5000)]))
    torn = log[:stop] + after
    is_in_commit = ends[whole + 1] - stop < 22  # What follows may then pass for a later commit.
    allowed = {ends[whole], ends[whole + 1], len(torn)} if is_in_commit else {ends[whole]}
    assert transactions_end(torn) in allowed


def test_work_that_followed_a_failed_write_was_never_acknowledged(real):
    log, ends = real
    half = log[ends[10] : ends[10] + 50]
    assert transactions_end(log[: ends[10]] + half + half + log[ends[11] : ends[12]]) == ends[10]


@given(st.data())
def test_damage_before_a_commit_never_cuts_it(real, data):
    log, ends = real
    start = data.draw(st.integers(128, ends[-2]) | st.sampled_from(ends[:-1]))
    length = data.draw(st.integers(1, min(8192, len(log) - 22 - start)))
    filler = data.draw(st.sampled_from([b"\0", b"\xff", b"\x01"]))
    damaged = log[:start] + filler * length + log[start + length :]
    assert transactions_end(damaged) == len(log)


def test_a_torn_checkpoint_is_cut_and_other_files_are_left(logs, tmp_path):
    sound = (logs.with_name("system") / "checkpoint.0").read_bytes()
    sound = sound[: 128 + 232]
    assert checkpoints_end(sound) == len(sound) == 128 + 232
    copy = tmp_path / "transactions" / "neo4j"
    copy.mkdir(parents=True)
    torn = sound + sound[128:300] * 2
    for name in ("checkpoint.9", "checkpoint.10", "checkpoint.10.bak"):
        (copy / name).write_bytes(torn)
    assert len(mend(tmp_path)) == 1
    changed = [file.name for file in copy.iterdir() if file.read_bytes() != torn]
    assert changed == ["checkpoint.10"] and (copy / "checkpoint.10").read_bytes() == sound
