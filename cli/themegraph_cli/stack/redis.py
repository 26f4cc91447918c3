"""The home's own Redis."""

import os
from pathlib import Path
from typing import NoReturn
from urllib.parse import unquote, urlsplit

from themegraph.runtime import downloads
from themegraph.runtime.settings import Settings
from themegraph_cli.stack.home import CONFIG, write_private


def fetch() -> Path:
    """Return the path of Redis's server, fetching it the first time."""
    return downloads.programs("redis", ["redis-server >=7,<9"]) / "bin" / "redis-server"


def run(settings: Settings) -> NoReturn:
    """Become the server. Its password goes in a file, because anyone can read arguments."""
    password = unquote(urlsplit(settings.redis_url.get_secret_value()).password or "")
    server = fetch()
    template = (CONFIG / "redis.conf").read_text()
    escaped = "".join(f"\\x{byte:02x}" for byte in password.encode())
    config = settings.home / "redis" / "redis.conf"
    write_private(
        config,
        template.format(host=settings.redis_host, port=settings.redis_port, password=escaped),
    )
    os.chdir(config.parent)
    os.execv(server, [str(server), config.name])
