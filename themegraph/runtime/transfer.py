"""Fetching one file over HTTP, and comparing it with its digest."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import httpx
from rich.console import Console

from themegraph.runtime.trust import tls_context

# The longest silence to bear. A mirror may fetch a large file itself before it sends a byte.
TIMEOUT = httpx.Timeout(300, connect=15)


def download(
    url: str, target: Path, sha256: str | None, headers: Mapping[str, str] | None = None
) -> None:
    """Save `url` as `target`, or raise RuntimeError if that fails or the file has another digest.

    `sha256` is in hexadecimal. With None, any content is accepted.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256()
    try:
        with (
            Console(stderr=True).status(f"Fetching {target.name}"),
            httpx.Client(verify=tls_context(), timeout=TIMEOUT, follow_redirects=True) as client,
            client.stream("GET", url, headers=headers) as response,
            target.open("wb") as file,
        ):
            if not response.is_success:
                raise RuntimeError(f"{response.url.host} answered {response.status_code}")
            for chunk in response.iter_bytes():
                digest.update(chunk)
                file.write(chunk)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise RuntimeError(str(error) or type(error).__name__) from error
    if sha256 not in (None, digest.hexdigest()):
        raise RuntimeError(f"{target.name} has the SHA-256 {digest.hexdigest()}, not {sha256}")
