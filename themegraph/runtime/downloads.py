"""The cache: what pip cannot bring is fetched into it on first use."""

import shutil
from collections.abc import Callable
from pathlib import Path

from themegraph.errors import UnavailableError
from themegraph.runtime.settings import Folders


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, filled once however many processes ask, and never half filled."""
    folder = Folders().cache.absolute() / name
    complete = folder / ".complete"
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
    """A prefix that holds these programs and all that they need."""

    def fill(folder: Path) -> None:
        from themegraph.runtime.conda import install

        install(specs, folder)

    return cached(name, fill)


def spacy_model(name: str, version: str) -> Path:
    def fill(folder: Path) -> None:
        from themegraph.runtime.conda import unpack

        unpack(f"spacy-model-{name} =={version}", folder)

    return cached(f"{name}-{version}", fill) / "site-packages" / name / f"{name}-{version}"
