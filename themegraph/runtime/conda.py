"""Packages from conda-forge, with no conda and no root.

Each package is compared with the SHA-256 in the channel's index. Indexes and unpacked packages
are kept beside the folder that is being filled, so nothing is written outside the cache.
"""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import rattler
from rattler.exceptions import GatewayError, InstallerError, SolverError
from rattler.package_streaming import extract

from themegraph.runtime.transfer import download

CHANNEL = "conda-forge"

Result = TypeVar("Result")


def install(specs: list[str], folder: Path) -> None:
    """Install these packages, and all that they need, in `folder`."""
    system = rattler.VirtualPackage.detect()
    records = _run(rattler.solve([CHANNEL], specs, _gateway(folder), virtual_packages=system))
    _run(rattler.install(records, folder, cache_dir=folder.parent / "packages"))


def unpack(spec: str, folder: Path) -> None:
    """Put one package's files in `folder`, without the Python that it asks for."""
    found = _run(_gateway(folder).query([CHANNEL], ["noarch"], [spec], recursive=False))
    record = next((record for source in found for record in source), None)
    if record is None or record.sha256 is None:
        raise RuntimeError(f"{CHANNEL} does not list {spec} with a checksum")
    archive = folder / Path(record.file_name).name
    download(record.url, archive, record.sha256.hex())
    extract(archive, folder)
    archive.unlink()


def _gateway(folder: Path) -> rattler.Gateway:
    return rattler.Gateway(cache_dir=folder.parent / "indexes")


def _run(work: Coroutine[None, None, Result]) -> Result:
    """Await `work` on a thread of its own, since a notebook's thread already runs an event loop."""
    try:
        return ThreadPoolExecutor(1).submit(asyncio.run, work).result()
    except (GatewayError, InstallerError, SolverError) as error:
        raise RuntimeError(error) from error
