"""Backups. Each is a plain Neo4j dump, which Neo4j makes and loads only while it is stopped."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from themegraph.errors import ConflictError, InputError, NotFoundError, UnavailableError
from themegraph.runtime.settings import Settings, load_settings
from themegraph_cli.stack import disk, health, home, neo4j, processes, supervisor

DATABASE = "neo4j"
DUMP = f"{DATABASE}.dump"
DUMP_MARKS = (b"DZV1", b"DGV1")  # A dump starts with one of these: for zstd, and for gzip.


def backup(target: Path) -> None:
    """Save the home's whole store as `target`, whether or not its stack is running, or can."""
    settings = load_settings()
    home.check_own("neo4j", settings)
    folder = neo4j.folder_of(settings)
    if not _has_data(folder):
        raise NotFoundError("no_stack", f"There is nothing to back up in {settings.home}.")
    if target.exists() and target.stat().st_size and not _is_dump(target):
        raise ConflictError(
            "not_a_backup", f"{target} exists and is not an older backup. Choose another name."
        )
    with _scratch(target.parent) as scratch, _paused(settings, ["neo4j"]):
        _dump_whatever_its_state(folder, scratch, settings)
        with (scratch / DUMP).open("rb") as dump:
            os.fchmod(dump.fileno(), 0o600)
            os.fsync(dump)
        (scratch / DUMP).replace(target)


def restore(source: Path, replace: bool) -> None:
    """Load a backup beside the store, and swap the two only once that has worked."""
    if not _is_dump(source):
        raise InputError("bad_backup", f"{source} was not written by `themegraph backup`.")
    home.check_own("neo4j", load_settings())
    settings = home.prepare()
    folder = neo4j.folder_of(settings)
    _check_vacant(folder, replace)
    folder.mkdir(mode=0o700, exist_ok=True)
    with _scratch(folder) as staged:
        _load(source, staged, settings)
        # The API and the workers restart too, to check and migrate the store that they now have.
        with _paused(settings, ["neo4j", "worker", "api"]):
            _check_vacant(folder, replace)
            (folder / "data").mkdir(exist_ok=True)
            (folder / "data").rename(staged / "replaced")
            (staged / "data").rename(folder / "data")


def _dump_whatever_its_state(folder: Path, scratch: Path, settings: Settings) -> None:
    """A store that a crash or a full disk left open is recovered first, in a copy."""
    if not disk.shortage(settings.home):
        with suppress(UnavailableError):
            neo4j.lay_out(folder, settings)
            return _dump(folder, scratch, settings)
    copy = scratch / "neo4j"
    shutil.copytree(folder / "data", copy / "data")
    neo4j.recover(copy, settings)
    try:
        _dump(copy, scratch, settings)
    except UnavailableError as error:
        raise ConflictError(
            "store_not_recovered",
            f"The store could not be saved. If {scratch.parent} has room for it twice over, the "
            f"store is damaged: keep a copy of {folder}, and restore an older backup. {error}",
        ) from error


def _dump(folder: Path, scratch: Path, settings: Settings) -> None:
    (scratch / DUMP).unlink(missing_ok=True)
    neo4j.admin(folder, settings, "database", "dump", DATABASE, f"--to-path={scratch}")


def _load(source: Path, staged: Path, settings: Settings) -> None:
    neo4j.lay_out(staged, settings)
    (staged / DUMP).symlink_to(source.resolve())
    try:
        neo4j.admin(staged, settings, "database", "load", DATABASE, f"--from-path={staged}")
    except UnavailableError as error:
        raise InputError(
            "bad_backup",
            f"{source} could not be loaded, and nothing was changed. If there is room on the "
            f"disk, it is damaged: use another copy. {error}",
        ) from error


@contextmanager
def _paused(settings: Settings, parts: Sequence[str]) -> Iterator[None]:
    """Stop these parts, and keep Neo4j from starting.

    The supervisor restarts them at once, but Neo4j then waits for the store's lock. So it
    resumes however this process ends.
    """
    was_ready = processes.supervisor(settings.home) and not health.obstacle(settings)
    past_failures = len(supervisor.failures(settings.home)) if was_ready else 0
    with home.lock("store"):
        for part in parts:
            supervisor.stop_part(settings.home, part)
        neo4j.check_stopped(neo4j.folder_of(settings))
        yield
    if was_ready:
        health.wait_until_ready(settings, past_failures)


@contextmanager
def _scratch(parent: Path) -> Iterator[Path]:
    """A private folder on the same disk as `parent`, so that a rename out of it is atomic."""
    try:
        with tempfile.TemporaryDirectory(prefix=".themegraph-", dir=parent) as name:
            yield Path(name).resolve()
    except OSError as error:
        reason = error.strerror or "the store does not fit"  # copytree gathers several errors
        raise InputError("unwritable", f"Cannot write to {parent}: {reason}.") from error


def _check_vacant(folder: Path, replace: bool) -> None:
    if _has_data(folder) and not replace:
        raise ConflictError(
            "store_exists",
            f"{folder.parent} already has a store. Restore into a new THEMEGRAPH_HOME, "
            "or add --replace to erase this one's documents.",
        )


def _has_data(folder: Path) -> bool:
    return (folder / "data" / "databases" / DATABASE).exists()


def _is_dump(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(DUMP_MARKS[0])) in DUMP_MARKS
