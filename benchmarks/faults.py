"""python -m benchmarks.faults: submit documents while every part of the stack is being killed."""

import os
import random
import signal
import tempfile
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import click
import psutil

from benchmarks.texts import data_option, many_documents
from tests.snapshots import graph_of, projections
from tests.stacks import Stack, wait_for
from themegraph_cli.stack.processes import main_pids
from themegraph_cypher.invariants import breaches
from themegraph_cypher.store import Store

# Redis keeps nothing on disk, so killing it wipes it.
VICTIMS = ["worker process", "api", "redis", "worker", "neo4j"]
SWEEP_SECONDS = 20


@dataclass(frozen=True)
class FaultReport:
    kills: Counter[str]
    statuses: Counter[str]
    kills_with_jobs_unfinished: int
    same_graph: bool
    projections: list[str]
    breaches: list[str]


def fault_run(
    home: Path, documents: Sequence[Mapping[str, object]], kills: int, seed: int
) -> FaultReport:
    """A share of the documents goes in before each kill, so that every kill meets work."""
    chance = random.Random(seed)
    victims = (VICTIMS * kills)[:kills]
    chance.shuffle(victims)
    with (
        Stack(home).up() as stack,
        stack.client() as client,
        closing(Store(stack.settings())) as store,
    ):
        client.patience = 600
        client.wait_all(client.submit_many("calm", documents))
        jobs, busy = [], 0
        for turn, victim in enumerate(victims):
            jobs += client.submit_many("stormy", documents[turn::kills])
            time.sleep(chance.uniform(0, 0.3))
            busy += any(client.jobs("stormy", ["queued", "running"]))
            _kill(home, victim, chance)
            if chance.random() < 0.7:  # otherwise the next kill comes during the recovery
                stack.wait_until_ready()
        statuses = Counter(job.status for job in client.wait_all(jobs))
        stack.wait_until_ready()
        with suppress(AssertionError):
            wait_for(lambda: not projections(store), SWEEP_SECONDS)
        left = projections(store)
        same = graph_of(store, "stormy") == graph_of(store, "calm")
        return FaultReport(Counter(victims), statuses, busy, same, left, list(breaches(store)))


def _kill(home: Path, victim: str, chance: random.Random) -> None:
    def target() -> int | None:
        pid = main_pids(home).get(victim.removesuffix(" process"))
        if pid and victim == "worker process":
            pool = sorted(child.pid for child in psutil.Process(pid).children())
            return chance.choice(pool) if pool else None
        return pid

    os.kill(wait_for(target), signal.SIGKILL)


@click.command()
@data_option
@click.option("--documents", default=1000, show_default=True)
@click.option("--kills", default=50, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(data: Path | None, documents: int, kills: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        outcome = fault_run(Path(home), many_documents(data, documents), kills, seed)
    for name, value in vars(outcome).items():
        print(f"{name}: {value}")
    sound = outcome.same_graph and not outcome.projections and not outcome.breaches
    raise SystemExit(0 if sound and outcome.statuses == {"succeeded": documents} else 1)


if __name__ == "__main__":
    main()
