import pytest

from themegraph.errors import InputError
from themegraph.reading.formats import read_bytes


@pytest.fixture
def outline():
    """A document's blocks of the given kinds, as (kind or heading level, text)."""

    def of(document, kinds=("heading", "paragraph")):
        return [
            (b.level if b.kind == "heading" else b.kind, document.text[b.start : b.end])
            for b in document.structure.blocks
            if b.kind in kinds
        ]

    return of


@pytest.fixture
def refusal():
    """The code of the error that reading a file raises. Its message must name the file."""

    def of(data, name):
        with pytest.raises(InputError, match=name) as raised:
            read_bytes(data, name)
        return raised.value.code

    return of
