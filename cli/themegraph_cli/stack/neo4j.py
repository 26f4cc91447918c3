"""The home's own Neo4j: its folder, its server and its admin tool."""

import fcntl
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

from themegraph.errors import ConflictError, UnavailableError
from themegraph.runtime.settings import Settings
from themegraph_cli.stack import disk, maven, transaction_logs, watchdog
from themegraph_cli.stack.home import CONFIG, lock, write_private

SERVER = "org.neo4j.server.CommunityEntryPoint"
ADMIN = "org.neo4j.cli.AdminTool"
JAVA_OPTIONS = (
    "-XX:+UseParallelGC",
    "-XX:+ExitOnOutOfMemoryError",  # A restart is better than a server that half works.
    "-Dlog4j2.disable.jmx=true",
    "-Dio.netty.tryReflectionSetAccessible=true",
    *(
        f"--add-opens=java.base/{package}=ALL-UNNAMED"
        for package in ("java.io", "java.nio", "java.util.concurrent", "sun.nio.ch")
    ),
    "--class-path=lib/*:plugins/*",
)
OFFLINE = "server.bolt.enabled=false\nserver.http.enabled=false\n"
ROOM_POLL_SECONDS = 1


def fetch() -> None:
    """Fetch Java and Neo4j, unless the cache has them."""
    maven.java_home()
    maven.jars()


def folder_of(settings: Settings) -> Path:
    """Return the folder that holds the home's store and Neo4j's configuration."""
    return settings.home.resolve() / "neo4j"


def run(settings: Settings) -> NoReturn:
    """Become the server, as soon as the disk has room and no backup or restore holds the store."""
    folder = folder_of(settings)
    _wait_for_room(settings)
    with lock("store"):
        check_stopped(folder)
        lay_out(folder, settings)
        for repair in transaction_logs.mend(folder / "data"):
            print(repair)
        if not (folder / "data" / "databases" / "system").exists():
            _set_password(folder, settings)
    command = _server(folder, settings)
    os.chdir(folder)
    _start_watchdog()
    os.execve(command[0], command, _environment(folder))


def recover(folder: Path, settings: Settings) -> None:
    """Try to bring a store that was not closed in good order up to date from its log.

    Only the server can do that. With nothing to listen on, it stops as soon as it has started.
    """
    lay_out(folder, settings, OFFLINE)
    transaction_logs.mend(folder / "data")
    _run_java(folder, _server(folder, settings))


def lay_out(folder: Path, settings: Settings, more_config: str = "") -> None:
    """Make `folder` a Neo4j home, with the cache's jars and today's settings."""
    config = (CONFIG / "neo4j.conf").read_text()
    config = config.format(
        host=settings.neo4j_host,
        public_host=urlsplit(settings.browser_url or "").hostname or "localhost",
        api=urlsplit(settings.url),  # it serves the Browser's guide
        bolt_port=settings.bolt_port,
        browser_port=settings.browser_port,
        page_cache=settings.neo4j_page_cache,
    )
    folder.mkdir(mode=0o700, exist_ok=True)
    write_private(folder / "conf" / "neo4j.conf", config + more_config)
    write_private(folder / "conf" / "log4j.xml", (CONFIG / "log4j.xml").read_text())
    for name in ("lib", "plugins"):
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(maven.jars() / name)


def check_stopped(folder: Path) -> None:
    """Raise if a server has this store open. One in a container shows only by its lock on it."""
    try:
        with (folder / "data" / "databases" / "store_lock").open("r+") as store_lock:
            fcntl.lockf(store_lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except FileNotFoundError:
        return
    except BlockingIOError:
        raise ConflictError(
            "store_in_use", "Another Neo4j has this store open. Stop it, and try again."
        ) from None


def admin(folder: Path, settings: Settings, *arguments: str) -> None:
    """Run `neo4j-admin` in a folder that is laid out."""
    done = _run_java(folder, _java(settings, ADMIN, *arguments))
    if done.returncode:
        lines = done.stdout.strip().splitlines() or [f"exit status {done.returncode}"]
        reason = next((line for line in lines if "failed" in line.lower()), ": ".join(lines[:3]))
        raise UnavailableError("neo4j_admin_failed", f"neo4j-admin says: {reason}")


def _wait_for_room(settings: Settings) -> None:
    if message := disk.shortage(settings.home):
        print(message, "It starts by itself then.", flush=True)
    while disk.shortage(settings.home):
        time.sleep(ROOM_POLL_SECONDS)


def _start_watchdog() -> None:
    """From here on, this process's output goes through the watchdog."""
    reading, writing = os.pipe()
    subprocess.Popen([sys.executable, "-IS", watchdog.__file__, str(os.getpid())], stdin=reading)
    for output in (sys.stdout, sys.stderr):
        output.flush()
        os.dup2(writing, output.fileno())


def _server(folder: Path, settings: Settings) -> list[str]:
    places = [f"--home-dir={folder}", f"--config-dir={folder / 'conf'}"]
    return _java(settings, SERVER, *places, "--console-mode")


def _set_password(folder: Path, settings: Settings) -> None:
    """The password goes in a file of arguments, because anyone can read a command line."""
    arguments = folder / "conf" / "password"
    quoted = json.dumps(settings.neo4j_password.get_secret_value(), ensure_ascii=False)
    write_private(arguments, f"-- {quoted}")
    try:
        admin(folder, settings, "dbms", "set-initial-password", "@conf/password")
    finally:
        arguments.unlink()


def _java(settings: Settings, *arguments: str) -> list[str]:
    java = maven.java_home() / "bin" / "java"
    # A heap that starts small is collected often.
    heap = [f"-Xms{settings.neo4j_heap}", f"-Xmx{settings.neo4j_heap}"]
    return [str(java), *heap, *JAVA_OPTIONS, *arguments]


def _run_java(folder: Path, command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=folder,
        env=_environment(folder),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )


def _environment(folder: Path) -> dict[str, str]:
    # In an ASCII locale, Java cannot open a path with other letters.
    own = {"NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf"), "LC_ALL": "C.UTF-8"}
    return os.environ | own
