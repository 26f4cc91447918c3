"""A home's processes, known by a mark that they all inherit in their environment.

Unlike a pid file, the mark never names a stranger after a reboot, and it finds orphans too.
"""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path

import psutil

HOME_MARK = "THEMEGRAPH_SUPERVISED_HOME"
PART_MARK = "SUPERVISOR_PROCESS_NAME"  # The supervisor sets it for each program.
POLL_SECONDS = 0.1


def marked(home: Path, part: str | None = None) -> list[psutil.Process]:
    """Return the other processes of a home, or of one of its parts, oldest first."""
    mark = str(home.resolve())
    found = [
        process
        for process in psutil.process_iter(["environ"])
        if (environment := process.info["environ"] or {}).get(HOME_MARK) == mark
        and part in (None, environment.get(PART_MARK))
        and process.pid != os.getpid()
    ]
    return sorted(found, key=lambda process: (process.create_time(), process.pid))


def supervisor(home: Path) -> psutil.Process | None:
    """Return the home's supervisor, if it is running."""
    return next((each for each in marked(home) if PART_MARK not in each.info["environ"]), None)


def main_pids(home: Path) -> dict[str, int]:
    """Return the main process of each running part, even if the supervisor was killed."""
    parent = supervisor(home)
    pids: dict[str, int] = {}
    for process in marked(home):
        part = process.info["environ"].get(PART_MARK)
        with suppress(psutil.NoSuchProcess):
            if part and (not parent or process.ppid() == parent.pid):
                pids.setdefault(part, process.pid)
    return pids


def resume(processes: list[psutil.Process]) -> None:
    """Let these processes run again if they are frozen, so that they can stop in good order."""
    _signal(processes, signal.SIGCONT, patience=0)


def end(processes: list[psutil.Process], patience: float) -> None:
    """Ask these processes to stop, and kill those that take longer than `patience` seconds."""
    resume(processes)
    _signal(processes, signal.SIGTERM, patience)
    kill(processes)


def kill(processes: list[psutil.Process]) -> None:
    """Kill these processes, and wait until they have let go of their ports and files."""
    _signal(processes, signal.SIGKILL, patience=10)


def _signal(processes: list[psutil.Process], number: int, patience: float) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
    deadline = time.monotonic() + patience
    while any(map(_is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)


def _is_alive(process: psutil.Process) -> bool:
    """A zombie counts as gone once its last thread has let go of its ports and files."""
    try:
        is_zombie = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
        return process.is_running() and not is_zombie
    except psutil.NoSuchProcess:
        return False
