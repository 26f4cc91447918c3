"""Passes Neo4j's output on, and ends a server that can no longer serve, so that it starts afresh.

A database that has halted, as on a full disk, or that did not open, leaves its server running for
ever. Stopping that server in good order would tear its transaction log, so it gets no chance to.

This runs beside the server as `python watchdog.py PID`, and imports little so as to stay small.
"""

import os
import re
import signal
import sys
from contextlib import suppress

HALTED = re.compile(rb"\S+ ERROR \[\S+\] Database panic")
DID_NOT_OPEN = re.compile(rb"\S+ ERROR Failed to start DatabaseId")
# Java does not catch this signal, and the supervisor's log tells it from someone else's SIGKILL.
FAILURE_SIGNAL = signal.SIGUSR1
ADVICE = (
    b"Neo4j cannot open its store. If the disk is nearly full, free some space. Otherwise the "
    b"store is damaged: keep a copy of the home, and run `themegraph restore FILE --replace`.\n"
)


def watch(server: int) -> None:
    """Copy standard input to standard output until the server, which is our parent, has gone."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    has_failed = False
    for line in sys.stdin.buffer:
        if HALTED.match(line) and os.getppid() == server:
            os.kill(server, signal.SIGKILL)
        elif DID_NOT_OPEN.match(line) and os.getppid() == server:
            _write(ADVICE)
            os.kill(server, FAILURE_SIGNAL)
            has_failed = True
        if not has_failed:  # The lines before this one gave the cause.
            _write(line)


def _write(line: bytes) -> None:
    with suppress(OSError):
        os.write(sys.stdout.fileno(), line)


if __name__ == "__main__":
    watch(int(sys.argv[1]))
