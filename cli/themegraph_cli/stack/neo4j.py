"""The home's own Neo4j: its folder, its server and its admin tool."""

import json
import os
import subprocess
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

from themegraph.errors import UnavailableError
from themegraph.runtime.settings import Settings
from themegraph_cli.stack import maven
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


def fetch() -> None:
    maven.java_home()
    maven.jars()


def folder_of(settings: Settings) -> Path:
    return settings.home.resolve() / "neo4j"


def run(settings: Settings) -> NoReturn:
    """Become the server, as soon as no backup or restore holds the store."""
    folder = folder_of(settings)
    with lock("store"):
        lay_out(folder, settings)
        if not (folder / "data" / "databases" / "system").exists():
            _set_password(folder, settings)
    places = [f"--home-dir={folder}", f"--config-dir={folder / 'conf'}"]
    command = _java(settings, SERVER, *places, "--console-mode")
    os.chdir(folder)
    os.execve(command[0], command, _environment(folder))


def lay_out(folder: Path, settings: Settings) -> None:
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
    write_private(folder / "conf" / "neo4j.conf", config)
    write_private(folder / "conf" / "log4j.xml", (CONFIG / "log4j.xml").read_text())
    for name in ("lib", "plugins"):
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(maven.jars() / name)


def admin(folder: Path, settings: Settings, *arguments: str) -> None:
    """Run `neo4j-admin` in a folder that is laid out."""
    done = subprocess.run(
        _java(settings, ADMIN, *arguments),
        cwd=folder,
        env=_environment(folder),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode:
        lines = done.stdout.strip().splitlines() or [f"exit status {done.returncode}"]
        reason = next((line for line in lines if "failed" in line.lower()), ": ".join(lines[:3]))
        raise UnavailableError("neo4j_admin_failed", f"neo4j-admin says: {reason}")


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
    heap = [
        f"-Xms{settings.neo4j_heap}",
        f"-Xmx{settings.neo4j_heap}",
    ]  # a small start collects often
    return [str(java), *heap, *JAVA_OPTIONS, *arguments]


def _environment(folder: Path) -> dict[str, str]:
    # In an ASCII locale, Java cannot open a path with other letters.
    own = {"NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf"), "LC_ALL": "C.UTF-8"}
    return os.environ | own
