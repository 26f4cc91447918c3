"""Packages from conda-forge, with no conda and no root."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import rattler
from rattler.exceptions import GatewayError, InstallerError, SolverError
from rattler.package_streaming import download_and_extract
from rich.console import Console

CHANNEL = "conda-forge"


def install(specs: list[str], folder: Path) -> None:
    async def solve_and_link() -> None:
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve([CHANNEL], specs, virtual_packages=system)
        await rattler.install(records, folder, cache_dir=folder.parent / "packages")

    _run(solve_and_link())


def unpack(spec: str, folder: Path) -> None:
    """One package's files, without the Python that it asks for."""

    async def find_and_extract() -> None:
        found = await rattler.Gateway().query([CHANNEL], ["noarch"], [spec], recursive=False)
        records = [record for source in found for record in source]
        if not records:
            raise RuntimeError(f"{CHANNEL} does not list {spec}")
        await download_and_extract(rattler.Client(), records[0].url, folder, records[0].sha256)

    with Console(stderr=True).status(f"Fetching {spec.split()[0]}"):
        _run(find_and_extract())


def _run(work: Coroutine[None, None, None]) -> None:
    """On a thread of its own, since a notebook's thread already runs an event loop."""
    try:
        ThreadPoolExecutor(1).submit(asyncio.run, work).result()
    except (GatewayError, InstallerError, SolverError) as error:
        raise RuntimeError(error) from error
