import shutil

import pytest

from themegraph.runtime.version import PACKAGE, source_digest

PARTS = {"analyser": "pipeline", "pdf": "reading.pdf", "markdown": "reading.markdown"}


@pytest.fixture
def copy(tmp_path):
    """The package as a wheel would install it, somewhere else."""
    return shutil.copytree(PACKAGE, tmp_path / "site", ignore=shutil.ignore_patterns("__pycache__"))


def changed(copy):
    return {
        part
        for part, module in PARTS.items()
        if source_digest(module, package=copy) != source_digest(module)
    }


@pytest.mark.parametrize(
    ("file", "parts"),
    [
        ("segments/cuts.py", {"analyser"}),
        ("segments/weights.json", {"analyser"}),
        ("reading/pdf/margins.py", {"pdf"}),
        ("reading/markdown.py", {"markdown"}),
        ("layout/headings.py", {"analyser", "pdf", "markdown"}),
        ("client/client.py", set()),
        ("runtime/settings.py", set()),
    ],
)
def test_a_changed_file_changes_the_version_of_whatever_uses_it(copy, file, parts):
    with (copy / file).open("a") as source:
        source.write(" ")
    assert changed(copy) == parts


def test_line_ends_and_an_editors_leavings_change_no_version(copy):
    source = copy / "segments/cuts.py"
    source.write_bytes(source.read_bytes().replace(b"\n", b"\r\n"))
    for name in ("cuts.py~", "cuts.py.orig", ".DS_Store"):
        (copy / "segments" / name).write_text("left behind")
    assert changed(copy) == set()
