"""What a reader of the code, and of help(), can rely on."""

import ast
from collections import Counter

import themegraph
from tests.texts import EXAMPLES

SOURCES = [
    path
    for folder in ("themegraph", "cypher", "workers", "service", "cli", "training", "benchmarks")
    for path in (EXAMPLES.parent / folder).rglob("*.py")
]


def test_no_two_classes_share_a_name():
    modules = [ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES]
    classes = [node for module in modules for node in module.body if isinstance(node, ast.ClassDef)]
    uses = Counter(node.name for node in classes)
    assert uses["Analysis"] == 1
    assert [name for name, times in uses.items() if times > 1] == []


def test_dir_shows_the_api_and_help_describes_it():
    assert {"analyze", "topics", "Client", "Options", "errors"} <= set(dir(themegraph))
    assert [name for name in dir(themegraph) if not getattr(themegraph, name).__doc__] == []
