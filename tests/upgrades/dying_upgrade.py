"""Upgrade the home's store, and die halfway through the next step that visits documents.

The process is killed after a batch has done its work and before that is committed. If no such step
is left, it stops short of the upgrade's last commit, and exits with 0.
"""

import os
import signal
import sys

from themegraph.runtime.settings import load_settings
from themegraph_cypher import schema, steps
from themegraph_cypher.store import Store

store = Store(load_settings())
start, advance = schema.stored_progress(store), schema._advance


def advance_or_die(store, transaction):
    progress = advance(store, transaction)
    has_died_here = start.done and (progress.version, progress.step) == (start.version, start.step)
    if progress.done > progress.total / 2 > 0 and not has_died_here:
        os.kill(os.getpid(), signal.SIGKILL)
    if progress.version == schema.FORMAT_VERSION:
        sys.exit()
    return progress


steps.BATCH_DOCUMENTS, schema._advance = 3, advance_or_die
schema.migrate(store)
