"""python -m benchmarks.webpages FOLDER: how much of each page's article is read, and how much else.

The folder holds pairs of NAME.html, a page, and NAME.expected, the HTML of its article alone, as
the test pages of Mozilla's Readability do.
"""

import re
import time
from collections import Counter
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from statistics import mean

import click
from selectolax.lexbor import LexborHTMLParser

from benchmarks.tables import print_table
from themegraph.reading.formats import read_bytes

Extractor = Callable[[bytes], str]


def words(text: str) -> Counter[str]:
    """Count a text's words, in lower case."""
    return Counter(re.findall(r"\w+", text.lower()))


def all_text(html: bytes) -> str:
    """Return every piece of text in a page's body."""
    tree = LexborHTMLParser(html, encoding=True)
    tree.strip_tags(["head", "script", "style"])
    return tree.text(separator=" ")


def scores(found: str, expected: str) -> tuple[float, float, float]:
    """Return the precision, recall and F1 of one text's words against another's."""
    ours, theirs = words(found), words(expected)
    shared = (ours & theirs).total()
    if not shared:
        return 0, 0, 0
    precision, recall = shared / ours.total(), shared / theirs.total()
    return precision, recall, 2 * precision * recall / (precision + recall)


def extractors() -> dict[str, Extractor]:
    """Return our reader, the whole page as a floor, and trafilatura if it is installed."""
    found: dict[str, Extractor] = {
        "themegraph": lambda html: read_bytes(html, "page.html").text,
        "All of the page's text": all_text,
    }
    if find_spec("trafilatura"):
        from trafilatura import extract

        found["trafilatura"] = lambda html: extract(html, include_comments=False) or ""
    return found


def row(name: str, extract: Extractor, pairs: list[tuple[bytes, str]]) -> list[str]:
    """Score one extractor, as the mean over the pages."""
    extract(pairs[0][0])
    started = time.process_time()
    texts = [extract(html) for html, _ in pairs]
    seconds = (time.process_time() - started) / len(pairs)
    each = [scores(text, expected) for text, (_, expected) in zip(texts, pairs, strict=True)]
    means = (f"{mean(column):.3f}" for column in zip(*each, strict=True))
    return [name, *means, f"{1000 * seconds:.0f} ms"]


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Score each extractor on the pages in FOLDER."""
    pairs = [
        (page.read_bytes(), all_text(page.with_suffix(".expected").read_bytes()))
        for page in sorted(folder.glob("*.html"))
    ]
    header = [f"{len(pairs)} pages", "Precision", "Recall", "F1", "CPU time a page"]
    print_table(header, (row(name, extract, pairs) for name, extract in extractors().items()))


if __name__ == "__main__":
    main()
