"""Versions of the code that makes a stored document, to tell which documents are outdated.

A version is a digest of a module's source, of the modules that it imports, and of the data files
beside them. So any changed rule or weight changes it, and nobody has a number to raise. The files
are read, not imported, which takes milliseconds.
"""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).parents[1]

_IMPORT = re.compile(
    r"from themegraph\.?([\w.]*) import (\([^)]*\)|.*)|import themegraph\.([\w.]+)"
)
_PLUMBING = ("errors", "runtime")
"""These can stop a document, but cannot change one."""
_DATA_FILE = re.compile(r"\w[\w-]*\.(?!py$|typed$)\w+")
"""Not a hidden file or an editor's backup, which a clone may have and a wheel does not."""


@cache
def analyser() -> str:
    """Return the package's version, and a digest of all that turns a text into an Analysis."""
    return f"{version('themegraph')}+{source_digest('pipeline', 'collection.indexing')}"


@cache
def source_digest(*modules: str, package: Path = PACKAGE) -> str:
    """Digest some modules, named as "reading.pdf" is, with all of the package that they use."""
    sources: set[Path] = set()
    pending = list(modules)
    while pending:
        path = _source_file(package, pending.pop())
        if path and path not in sources:
            sources.add(path)
            pending += _imports(path)
    folders = {path.parent for path in sources}
    data = {path for f in folders for path in f.iterdir() if _DATA_FILE.fullmatch(path.name)}
    digests = sorted(map(_file_digest, sources | data))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:8]


@cache
def _source_file(package: Path, module: str) -> Path | None:
    """None for plumbing, and for a name that is something in a module rather than a module."""
    parts = module.split(".")
    if parts[0] in _PLUMBING:
        return None
    place = package.joinpath(*parts)
    return next(filter(Path.is_file, (place.with_suffix(".py"), place / "__init__.py")), None)


@cache
def _imports(path: Path) -> list[str]:
    return list(_imported(path.read_text(encoding="utf-8")))


def _imported(source: str) -> Iterator[str]:
    for origin, names, whole in _IMPORT.findall(source):
        yield from filter(None, (origin, whole))
        yield from (f"{origin}.{name}".lstrip(".") for name in re.findall(r"\b[a-z]\w*", names))


@cache
def _file_digest(path: Path) -> bytes:
    """Git on Windows may check a file out with other line ends."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest()
