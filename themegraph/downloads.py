"""What pip cannot bring, fetched from conda-forge into the cache on first use."""

import asyncio
import shutil
from collections.abc import Callable
from pathlib import Path

import rattler
from filelock import FileLock
from rattler.exceptions import GatewayError, InstallerError, SolverError
from rattler.package_streaming import download_and_extract
from rich.console import Console

from themegraph.errors import UnavailableError
from themegraph.settings import Folders

CHANNEL = "conda-forge"


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, filled once however many processes ask, and never half filled."""
    folder = Folders().cache.absolute() / name
    complete = folder / ".complete"
    if complete.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not complete.exists():
            shutil.rmtree(folder, ignore_errors=True)
            try:
                fill(folder)
            except (GatewayError, InstallerError, SolverError, OSError, RuntimeError) as error:
                raise UnavailableError(
                    "download_failed",
                    f"Could not fetch {name} ({' '.join(str(error).split())}). Check the network, "
                    "or run `themegraph fetch` on a machine that has one and copy its cache.",
                ) from error
            complete.touch()
    return folder


def programs(name: str, specs: list[str]) -> Path:
    """A prefix that holds these programs and all that they need."""

    async def install(folder: Path) -> None:
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve([CHANNEL], specs, virtual_packages=system)
        await rattler.install(records, folder, cache_dir=folder.parent / "packages")

    return cached(name, lambda folder: asyncio.run(install(folder)))


def spacy_model(name: str, version: str) -> Path:
    """The folder of a spaCy pipeline, unpacked without the Python that its package asks for."""

    async def unpack(folder: Path) -> None:
        spec = f"spacy-model-{name} =={version}"
        found = await rattler.Gateway().query([CHANNEL], ["noarch"], [spec], recursive=False)
        records = [record for source in found for record in source]
        if not records:
            raise RuntimeError(f"{CHANNEL} does not list {spec}")
        await download_and_extract(rattler.Client(), records[0].url, folder, records[0].sha256)

    def fill(folder: Path) -> None:
        with Console(stderr=True).status(f"Fetching the language model {name}"):
            asyncio.run(unpack(folder))

    return cached(f"{name}-{version}", fill) / "site-packages" / name / f"{name}-{version}"
