"""python -m benchmarks.faults: submit documents while parts die or freeze, and the disk fills."""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import click
import httpx
import psutil

from benchmarks.texts import data_option, many_documents
from tests.disks import SmallDisk
from tests.snapshots import graph_of, projections
from tests.stacks import Stack, wait_for
from themegraph_cli.stack import processes
from themegraph_cypher.invariants import breaches
from themegraph_cypher.store import Store

# Redis keeps nothing on disk, so killing it wipes it.
VICTIMS = ["worker process", "api", "redis", "worker", "neo4j"]
FAULTS = [*((harm, victim) for harm in ("kill", "freeze") for victim in VICTIMS), ("fill", "disk")]
# A worker stays frozen until its jobs count as abandoned, and Neo4j until waits for it time out.
FREEZE_SECONDS = {"worker process": 3, "api": 3, "redis": 6, "worker": 15, "neo4j": 15}
SWEEP_SECONDS = 20
DISK_MEGABYTES = 500  # and one more for each document


@dataclass(frozen=True)
class FaultReport:
    """What was done to the stack, and what came of the jobs that it had accepted."""

    faults: Counter[str]
    faults_with_jobs_unfinished: int
    answers_on_a_full_disk: Counter[int]
    statuses: Counter[str]
    same_graph: bool
    projections: list[str]
    breaches: list[str]

    def is_sound(self, documents: int) -> bool:
        """Return whether nothing was lost, changed or left behind, and no answer was wrong."""
        return (
            self.statuses == {"succeeded": documents}
            and self.answers_on_a_full_disk.keys() <= {503, 507}
            and self.same_graph
            and not self.projections
            and not self.breaches
        )


def fault_run(
    folder: Path, documents: Sequence[Mapping[str, object]], rounds: int, seed: int
) -> FaultReport:
    """Cause each of FAULTS once a round, in random order, just after submitting some documents."""
    chance = random.Random(seed)
    faults = chance.sample(FAULTS * rounds, len(FAULTS) * rounds)
    with (
        SmallDisk(folder, DISK_MEGABYTES + len(documents)) as disk,
        Stack(folder / "home", disk=disk) as stack,
        stack.up().client() as client,
        closing(Store(stack.settings())) as store,
    ):
        client.patience = 600
        client.wait_all(client.submit_many("calm", documents))
        jobs, busy, answers = [], 0, Counter[int]()
        for turn, (harm, victim) in enumerate(faults):
            jobs += client.submit_many("stormy", documents[turn :: len(faults)])
            time.sleep(chance.uniform(0, 0.3))
            busy += any(client.jobs("stormy", ["queued", "running"]))
            if harm == "kill":
                _process_of(stack.home, victim, chance).kill()
            elif harm == "freeze":
                _freeze(_process_of(stack.home, victim, chance), FREEZE_SECONDS[victim])
            else:
                answers += _fill(disk, stack)
            if chance.random() < 0.7:  # otherwise the next fault comes during the recovery
                stack.wait_until_ready()
        statuses = Counter(job.status for job in client.wait_all(jobs))
        stack.wait_until_ready()
        with suppress(AssertionError):
            wait_for(lambda: not projections(store), SWEEP_SECONDS)
        left = projections(store)
        same = graph_of(store, "stormy") == graph_of(store, "calm")
        caused = Counter(map(" ".join, faults))
        return FaultReport(caused, busy, answers, statuses, same, left, list(breaches(store)))


def _process_of(home: Path, victim: str, chance: random.Random) -> psutil.Process:
    def find() -> psutil.Process | None:
        if not (pid := processes.main_pids(home).get(victim.removesuffix(" process"))):
            return None
        if victim != "worker process":
            return psutil.Process(pid)
        pool = sorted(psutil.Process(pid).children(), key=lambda child: child.pid)
        return chance.choice(pool) if pool else None

    found: psutil.Process = wait_for(find)
    return found


def _freeze(process: psutil.Process, seconds: float) -> None:
    frozen = [process, *process.children()]
    for each in frozen:
        with suppress(psutil.NoSuchProcess):
            each.suspend()
    time.sleep(seconds)
    processes.resume(frozen)


def _fill(disk: SmallDisk, stack: Stack) -> Counter[int]:
    """Keep the disk full until Neo4j has halted, and count how submissions were answered."""
    server, answers = processes.main_pids(stack.home)["neo4j"], Counter[int]()
    disk.fill()
    with stack.http() as http:

        def has_halted() -> bool:
            disk.fill()  # A checkpoint may have freed some.
            has_gone = not psutil.pid_exists(server)
            try:
                refused = http.post("/v1/collections/stormy/documents", json={"text": "One more."})
                answers[refused.status_code] += 1
            except httpx.TransportError:
                answers[0] += 1
            return has_gone

        wait_for(has_halted)
    disk.free()
    return answers


@click.command()
@data_option
@click.option("--documents", default=1000, show_default=True)
@click.option("--rounds", default=1, show_default=True, help="How often to cause each fault.")
@click.option("--seed", default=1, show_default=True)
def main(data: Path | None, documents: int, rounds: int, seed: int) -> None:
    """Print what came of a run, and fail unless it is sound."""
    with tempfile.TemporaryDirectory() as folder:
        report = fault_run(Path(folder), many_documents(data, documents), rounds, seed)
    for name, value in vars(report).items():
        print(f"{name}: {value}")
    raise SystemExit(0 if report.is_sound(documents) else 1)


if __name__ == "__main__":
    main()
