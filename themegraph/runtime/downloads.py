"""The cache: what pip cannot bring is fetched into it on first use."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from themegraph.errors import UnavailableError
from themegraph.runtime.settings import Folders

HUB = "https://huggingface.co"
COMPLETE = ".complete"  # The file that marks a folder as filled.


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """Return the cache's folder `name`, which `fill` is called to make the first time.

    It is filled once however many processes ask, and a half-filled folder is never returned.
    An OSError or RuntimeError from `fill` becomes an UnavailableError that says what to do.
    """
    folder = Folders().cache.absolute() / name
    complete = folder / COMPLETE
    if complete.exists():
        return folder
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not complete.exists():
                shutil.rmtree(folder, ignore_errors=True)
                fill(folder)
                complete.touch()
    except (OSError, RuntimeError) as error:
        raise UnavailableError(
            "download_failed",
            f"Could not fetch {name} ({' '.join(str(error).split())}). Check the network and "
            "THEMEGRAPH_CACHE, or run `themegraph fetch` on another machine and copy its cache.",
        ) from error
    return folder


def programs(name: str, specs: list[str]) -> Path:
    """Return a folder in which these conda-forge packages are installed."""

    def fill(folder: Path) -> None:
        from themegraph.runtime.conda import install

        install(specs, folder)

    return cached(name, fill)


def spacy_model(name: str, version: str) -> Path:
    """Return the folder of a spaCy pipeline, fetched from conda-forge."""

    def fill(folder: Path) -> None:
        from themegraph.runtime.conda import unpack

        unpack(f"spacy-model-{name} =={version}", folder)

    return cached(f"{name}-{version}", fill) / "site-packages" / name / f"{name}-{version}"


def hub_files(repository: str, digests: Mapping[str, str | None]) -> Path:
    """Return a folder that holds some files of a Hugging Face repository, under their own paths.

    `digests` maps each path to its SHA-256, or to None if any content will do. `HF_ENDPOINT`
    names a mirror and `HF_TOKEN` opens a private repository, as they do for the hub's own tools.
    """

    def fill(folder: Path) -> None:
        from themegraph.runtime.transfer import download

        hub = (os.environ.get("HF_ENDPOINT") or HUB).rstrip("/")
        token = os.environ.get("HF_TOKEN")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        for path, sha256 in digests.items():
            download(f"{hub}/{repository}/resolve/main/{path}", folder / path, sha256, headers)

    return cached(_hub_folder(repository, digests), fill)


def has_hub_files(repository: str, digests: Mapping[str, str | None]) -> bool:
    """Return whether `hub_files` would find these files in the cache, and so fetch nothing."""
    return (Folders().cache / _hub_folder(repository, digests) / COMPLETE).exists()


def _hub_folder(repository: str, digests: Mapping[str, str | None]) -> str:
    """Other files, or other digests, get another folder."""
    request = hashlib.sha256(repr(sorted(digests.items())).encode()).hexdigest()[:12]
    return f"{re.sub(r'[^A-Za-z0-9._-]', '--', repository)}-{request}"
