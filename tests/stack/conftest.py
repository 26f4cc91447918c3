import pytest

from tests.stacks import Stack

# Longer than a Unix socket's path may be, with characters that configuration files treat specially.
AWKWARD_NAME = "my home; #1 100%(x)s é " + "long" * 30
TEXT = (
    "The river carries silt from the mountains to the delta. Farmers in the delta plant rice in "
    "the silt. When the river floods, the farmers lose their rice but gain new silt."
)


@pytest.fixture(scope="session")
def expendable(tmp_path_factory):
    """A stack with one document, which tests may kill and pause if they leave it ready."""
    with Stack(tmp_path_factory.mktemp("stack") / AWKWARD_NAME) as stack:
        stack.up(workers=1).submit("first", TEXT)
        yield stack


@pytest.fixture
def text():
    return TEXT
