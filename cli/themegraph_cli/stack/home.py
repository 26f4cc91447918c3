"""A home's settings file: secrets generated once, and ports that it keeps from start to start."""

import os
import secrets
import socket
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import dotenv
from filelock import FileLock

from themegraph.errors import ConflictError, InputError
from themegraph.runtime.settings import Folders, Settings, load_settings, reachable

PARTS = ("neo4j", "redis", "worker", "api")
CONFIG = files(__package__) / "config"

# The servers that a user may bring, and the setting that names each.
SERVERS = {"neo4j": "neo4j_uri", "redis": "redis_url"}

# Below the ports that systems lend to outgoing connections, so none is taken during a restart.
PORT_RANGE = range(20_000, 32_000)

# For each port's setting: the part that listens on it, and the setting of the address.
LISTENERS = {
    "port": ("api", "host"),
    "bolt_port": ("neo4j", "neo4j_host"),
    "browser_port": ("neo4j", "neo4j_host"),
    "redis_port": ("redis", "redis_host"),
}


def prepare(movable: Collection[str] = ()) -> Settings:
    """Return the settings, once the home's file holds all that a stack needs.

    The parts in `movable` are about to start, and get another port if theirs has been taken.
    """
    with lock("settings"):
        settings = load_settings()
        stored = _stored(settings)
        ports = _ports(settings, stored, movable)
        moved = settings.model_copy(update=ports)
        values = _secrets(settings) | stored | _addresses(moved, stored)
        values |= {name: str(port) for name, port in ports.items()}
        values |= {name: getattr(settings, name) for name in ("neo4j_host", "redis_host")}
        if changed := {name: value for name, value in values.items() if stored.get(name) != value}:
            _store(settings, changed)
    return load_settings()


def own_parts(settings: Settings) -> list[str]:
    """Return the parts that this home runs: all but the servers that the user brought."""
    stored = _stored(settings)
    return [part for part in PARTS if part not in SERVERS or _is_own(SERVERS[part], stored)]


def check_own(part: str, settings: Settings) -> None:
    """Raise if the user brought a server of their own for this part."""
    if part not in own_parts(settings):
        raise ConflictError(
            "not_our_server",
            f"{variable(SERVERS[part])} names a server of yours, which themegraph neither runs "
            "nor backs up. Use that server's own tools, or unset it.",
        )


@contextmanager
def lock(name: str) -> Iterator[None]:
    """Wait for one of the home's locks, making the home if there is none."""
    home = Folders().home
    with _writing(home):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / "locks").mkdir(mode=0o700, exist_ok=True)
        Folders().settings_file.touch(mode=0o600)
    with FileLock(home / "locks" / name):
        yield


def write_private(path: Path, text: str) -> None:
    """Write a file that only its owner can read. If it is right already, that needs no room."""
    with _writing(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        if path.read_bytes() != text.encode():
            path.write_bytes(text.encode())


def variable(name: str) -> str:
    """Return the name of the environment variable that holds a setting."""
    return f"THEMEGRAPH_{name.upper()}"


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            "unwritable",
            f"Cannot write to {path}: {error.strerror}. "
            "THEMEGRAPH_HOME must be a folder of yours, on a disk with room.",
        ) from error


def _stored(settings: Settings) -> dict[str, str]:
    lines = dotenv.dotenv_values(settings.settings_file)
    return {key.removeprefix(variable("")).lower(): value for key, value in lines.items() if value}


def _store(settings: Settings, values: dict[str, str]) -> None:
    """Set these lines of the file all at once, and leave the user's other lines as they are."""
    draft = settings.settings_file.with_suffix(".draft")
    write_private(draft, settings.settings_file.read_text(encoding="utf-8"))
    for name, value in values.items():
        dotenv.set_key(draft, variable(name), value, quote_mode="auto")
    draft.replace(settings.settings_file)


def _secrets(settings: Settings) -> dict[str, str]:
    # Neo4j keeps the password of its first start, so one chosen for that start is remembered.
    chosen = settings.neo4j_password.get_secret_value() if "neo4j" in own_parts(settings) else ""
    return {
        "api_key": f"tg_{secrets.token_hex(24)}",
        "neo4j_password": chosen or secrets.token_hex(16),
    }


def _urls(values: dict[str, str]) -> dict[str, str]:
    """The URLs of the servers that a home with these values runs."""
    neo4j, redis = (reachable(values.get(name, "")) for name in ("neo4j_host", "redis_host"))
    password = urlsplit(values.get("redis_url", "")).password or secrets.token_hex(16)
    return {
        "neo4j_uri": f"bolt://{neo4j}:{values.get('bolt_port')}",
        "browser_url": f"http://{neo4j}:{values.get('browser_port')}",
        "redis_url": f"redis://:{password}@{redis}:{values.get('redis_port')}/0",
    }


def _addresses(settings: Settings, stored: dict[str, str]) -> dict[str, str]:
    """The generated URLs, brought up to date. One that the user wrote stays as it is."""
    old = _urls(stored)
    new = _urls(stored | settings.model_dump(include={*LISTENERS, "neo4j_host", "redis_host"}))
    return {name: new[name] for name in new if stored.get(name) in (None, old[name])}


def _is_own(name: str, stored: dict[str, str]) -> bool:
    url = os.environ.get(variable(name)) or stored.get(name)
    return url in (None, _urls(stored)[name])


def _ports(settings: Settings, stored: dict[str, str], movable: Collection[str]) -> dict[str, int]:
    ports: dict[str, int] = {}
    for name, (part, host_setting) in LISTENERS.items():
        host, port = getattr(settings, host_setting), getattr(settings, name)
        chosen = bool(os.environ.get(variable(name)))
        taken = part in movable and not is_free(host, port)
        if chosen and taken:
            raise ConflictError(
                "port_taken",
                f"Cannot listen on port {port} of {host}. If another program does, stop it, "
                f"or set {variable(name)} to a free port.",
            )
        if taken or not (chosen or name in stored):
            port = _free_port(host if part in movable else "127.0.0.1", ports.values())
        ports[name] = port
    return ports


def _free_port(host: str, reserved: Collection[int]) -> int:
    for port in secrets.SystemRandom().sample(PORT_RANGE, 200):
        if port not in reserved and is_free(host, port):
            return port
    raise InputError("unusable_host", f"Cannot listen on {host}. Use an address of this machine.")


def is_free(host: str, port: int) -> bool:
    """Return whether a server could listen on this port now."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError:
        return False
    return True
