"""Every setting. Each is read from `THEMEGRAPH_<NAME>`, and failing that from the home's file."""

import os
import sys
from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from themegraph.errors import InputError, advised, explain

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
_Memory = Annotated[
    str, Field(pattern=r"^[0-9]+[mMgG]$"), advised("give a size such as 512m or 2g")
]


def usable_cores() -> int:
    """Those that this process may run on, which in a container are fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def bracketed(host: str) -> str:
    """Write a host as it stands before a port, which puts an IPv6 address in brackets."""
    return f"[{host}]" if ":" in host else host


def reachable(host: str) -> str:
    """Return what a URL on this machine calls a server that listens on `host`."""
    return bracketed({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host))


class Folders(BaseSettings):
    """Where things are kept. These come from the environment alone."""

    model_config = SettingsConfigDict(
        env_prefix="THEMEGRAPH_",
        env_ignore_empty=True,
        extra="ignore",
        use_attribute_docstrings=True,
    )

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("themegraph"))
    """One stack's data, secrets, ports and logs."""
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("themegraph"))
    """Downloads, shared by every home."""

    @property
    def settings_file(self) -> Path:
        """What the first `themegraph up` generated, as `THEMEGRAPH_<NAME>=value` lines."""
        return self.home / "settings.env"


class Settings(Folders):
    """The settings of the service, of its clients and of the local stack."""

    neo4j_uri: str = "bolt://127.0.0.1:7687"
    """The Neo4j server."""
    neo4j_user: str = "neo4j"
    """Its user."""
    neo4j_password: SecretStr = SecretStr("")
    """That user's password."""
    neo4j_database: str = "neo4j"
    """The database on that server."""
    browser_url: str | None = None
    """Where people reach Neo4j Browser."""
    redis_url: SecretStr = SecretStr("redis://127.0.0.1:6379/0")
    """The Redis server, with its password."""
    host: str = "127.0.0.1"
    """The address that the API listens on."""
    port: int = 8000
    """The API's port."""
    api_url: str | None = None
    """Where clients reach the API, without `/v1`, if that is not `host` and `port`."""
    api_key: SecretStr | None = None
    """The key that clients send. To the API, this is the owner's key."""
    workers: int = Field(default_factory=usable_cores, ge=1)
    """Worker processes: one a core."""
    api_processes: int = Field(default=2, ge=1)
    """Processes that serve the API."""
    encoder: str = DEFAULT_ENCODER
    """The sentence encoder: a model on Hugging Face, a folder, or `none` for words alone."""
    tokenizers: str = ""
    """What callers may give as `tokenizer` besides the encoder: names and paths, with commas."""
    max_queued_jobs: int = Field(default=20_000, ge=1)
    """Past this many unfinished jobs, submissions get 429."""
    max_queued_bytes: int = Field(default=2**30, ge=1)
    """The same, for the size of their input."""
    job_timeout: float = Field(default=600, gt=0)
    """Seconds that one attempt at a job may take."""
    job_retention: float = Field(default=7 * 24 * 3600, gt=0)
    """Seconds for which a finished job's record is kept."""
    neo4j_host: str = "127.0.0.1"
    """The address that the home's own Neo4j listens on."""
    bolt_port: int = Field(default=7687, ge=1, le=65535)
    """Its Bolt port."""
    browser_port: int = Field(default=7474, ge=1, le=65535)
    """Its port for Neo4j Browser."""
    neo4j_heap: _Memory = "2g"
    """Its Java heap."""
    neo4j_page_cache: _Memory = "1g"
    """Its cache of the store's files."""
    redis_host: str = "127.0.0.1"
    """The address that the home's own Redis listens on."""
    redis_port: int = Field(default=6379, ge=1, le=65535)
    """Its port."""

    @property
    def url(self) -> str:
        """Where clients reach the API."""
        return (self.api_url or f"http://{reachable(self.host)}:{self.port}").rstrip("/")


def load_settings() -> Settings:
    """Read the settings, or raise an error that names a bad one."""
    try:
        return Settings(_env_file=Folders().settings_file)
    except ValidationError as error:
        raise InputError("invalid_setting", f"Bad THEMEGRAPH_ setting. {explain(error)}.") from None
