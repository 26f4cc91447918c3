"""The supervisor, which runs `themegraph run PART` for each part and again whenever one dies."""

import configparser
import io
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from themegraph.runtime.settings import Settings
from themegraph_cli.stack import disk, processes, watchdog
from themegraph_cli.stack.home import write_private

CONFIG_FILE = "supervisord.conf"
# Each part's seconds to stop before it is killed. Neo4j has a checkpoint to write.
PATIENCE = {"neo4j": 120, "redis": 5, "worker": 15, "api": 10}
LOG_SIZE = "10MB"
# Status 143 is Java's answer to SIGTERM.
FAILURE = re.compile(
    rf"exited: (\w+) \((?:exit status (?!0;|143;)|terminated by {watchdog.FAILURE_SIGNAL.name})"
)


def start(settings: Settings, parts: Sequence[str]) -> None:
    """Start the parts in a session of their own, out of the terminal's reach."""
    home = settings.home.resolve()
    log_of(home, "supervisor").parent.mkdir(mode=0o700, exist_ok=True)
    config = io.StringIO()
    _config(parts).write(config)
    write_private(home / CONFIG_FILE, config.getvalue())
    with log_of(home, "supervisor").open("w") as log:
        subprocess.Popen(
            [sys.executable, "-P", "-m", "supervisor.supervisord", "-c", CONFIG_FILE],
            cwd=home,
            env=_environment(settings),
            stdin=subprocess.DEVNULL,
            stdout=log,
            # It reports here that a log could not be written, and dies if it cannot do that.
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            umask=0o077,
        )


def stop(home: Path) -> None:
    """Leave no process of this home, even if its supervisor was killed."""
    processes.resume(processes.marked(home))
    if running := processes.supervisor(home):
        if disk.shortage(home):
            stop_part(home, "neo4j")
        processes.end([running], patience=sum(PATIENCE.values()))
    else:
        for part in reversed(PATIENCE):
            stop_part(home, part)
    processes.kill(processes.marked(home))


def stop_part(home: Path, part: str) -> None:
    """Stop one part. On a full disk Neo4j is killed, since it could only fail to write."""
    if part == "neo4j" and disk.shortage(home):
        processes.kill(processes.marked(home, part))
    else:
        processes.end(processes.marked(home, part), PATIENCE[part])


def failures(home: Path) -> list[str]:
    """Return the part that gave up, for each time that one did since the start."""
    return FAILURE.findall(log_of(home, "supervisor").read_text(errors="replace"))


def log_of(home: Path, part: str) -> Path:
    """Return the path of a part's log, or of the supervisor's."""
    return home / "logs" / f"{part}.log"


def _config(parts: Sequence[str]) -> configparser.ConfigParser:
    """Paths are relative or in the environment, so no character in them has to be escaped."""
    config = configparser.ConfigParser(interpolation=None)
    config["supervisord"] = {
        "nodaemon": "true",
        "nocleanup": "true",
        "logfile": os.devnull,  # It writes to its standard output as well.
        "logfile_maxbytes": "0",
    }
    for priority, part in enumerate(parts):
        config[f"program:{part}"] = {
            "command": f"%(ENV_THEMEGRAPH_COMMAND)s run {part}",
            "priority": str(priority),
            "autorestart": "true",
            "startsecs": "0",  # No start counts as failed, so the supervisor never gives up.
            "stopwaitsecs": str(PATIENCE[part]),
            "killasgroup": "true",
            "redirect_stderr": "true",
            "stdout_logfile": str(log_of(Path(), part)),
            "stdout_logfile_maxbytes": LOG_SIZE,
            "stdout_logfile_backups": "2",
        }
    return config


def _environment(settings: Settings) -> dict[str, str]:
    home = str(settings.home.resolve())
    inherited = {name: value for name, value in os.environ.items() if name != processes.PART_MARK}
    return inherited | {
        processes.HOME_MARK: home,
        "SPT_NOENV": "1",  # Keeps setproctitle, where it is installed, from overwriting the mark.
        "PYTHONUNBUFFERED": "1",
        "THEMEGRAPH_COMMAND": shlex.join([sys.executable, "-P", "-m", "themegraph_cli"]),
        "THEMEGRAPH_HOME": home,
        "THEMEGRAPH_CACHE": str(settings.cache.absolute()),
        "THEMEGRAPH_WORKERS": str(settings.workers),
    }
