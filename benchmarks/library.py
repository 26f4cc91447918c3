"""python -m benchmarks.library: the library against YAKE, in other languages, and as a command."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import click

from benchmarks.tables import print_table
from benchmarks.texts import (
    HELD_OUT,
    data_option,
    first_words,
    many_documents,
    read,
    texts,
    word_count,
)

COMMAND = [sys.executable, "-m", "themegraph_cli"]
ROUNDS = 8
LANGUAGES = {"de": ["topics/gnad_de"], "fr": ["keywords/wikinews_fr"]}
"""The corpora have news in these languages. Others can be given as files."""
ENGLISH_NEWS = ["topics/bbc"]
LONG_TEXT = 25_000  # words

Method = Callable[[Sequence[str]], object]


def cpu_seconds(method: Method, documents: Sequence[str]) -> float:
    started = time.process_time()
    method(documents)
    return time.process_time() - started


def in_turns(*trials: tuple[Method, Sequence[str]]) -> list[float]:
    """Words a CPU second for each method on its documents, each of which it is given once.

    The first document only warms up. The methods take turns, so that a change in the machine's
    speed touches them all.
    """
    for method, documents in trials:
        method(documents[:1])
    rounds = [
        [cpu_seconds(method, documents[1 + turn :: ROUNDS]) for method, documents in trials]
        for turn in range(ROUNDS)
    ]
    return [
        word_count(documents[1:]) / sum(seconds)
        for (_, documents), seconds in zip(trials, zip(*rounds, strict=True), strict=True)
    ]


def each(work: Callable[[str], object]) -> Method:
    return lambda documents: list(map(work, documents))


def afresh(measure: Callable[..., list[str]], *arguments: object) -> list[str]:
    """Measure in a new process, which has met no word before."""
    with ProcessPoolExecutor(1) as fresh:
        return fresh.submit(measure, *arguments).result()


def against_yake(documents: list[str], together: bool) -> list[str]:
    import yake

    import themegraph

    method = themegraph.analyze_many if together else each(themegraph.analyze)
    peer = each(yake.KeywordExtractor(top=10).extract_keywords)
    ours, theirs = in_turns((method, documents), (peer, documents))
    return [f"{ours:,.0f}", f"{ours / theirs:.1f}"]


def against_english(language: str, documents: list[str], news: list[str]) -> list[str]:
    """Each document is paired with an English one, and the longer is cut to the other's length."""
    import themegraph

    pairs = [
        [first_words(text, min(word_count([own]) for own in pair)) for text in pair]
        for pair in zip(documents, news, strict=False)
    ]
    foreign, english = zip(*pairs, strict=True)
    ours, usual = in_turns(
        (each(partial(themegraph.analyze, language=language)), foreign),
        (each(partial(themegraph.analyze, language="en")), english),
    )
    return [language, f"{len(english):,}", f"{ours:,.0f}", f"{usual / ours:.1f}"]


def pb_against_default(documents: list[str]) -> list[str]:
    """Long texts made of articles. The two segmenters get alternate ones, so none comes twice."""
    import themegraph

    words = " ".join(document + "\n\n" for document in documents).split(" ")
    starts = range(0, len(words) - LONG_TEXT, LONG_TEXT)[: 2 * (1 + ROUNDS)]
    long_texts = [" ".join(words[start : start + LONG_TEXT]) for start in starts]
    pb, default = in_turns(
        (each(partial(themegraph.analyze, segmenter="pb", segments=3)), long_texts[::2]),
        (each(themegraph.analyze), long_texts[1::2]),
    )
    return ["`pb` with `segments=3`", f"{pb:,.0f}", f"{default / pb:.1f}"]


def wall_seconds(*arguments: object, cores: set[int] | None = None) -> float:
    started = time.perf_counter()
    subprocess.run(
        [*COMMAND, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        check=True,
        preexec_fn=(lambda: os.sched_setaffinity(0, cores)) if cores else None,
    )
    return time.perf_counter() - started


def _commands(data: Path | None, folder: Path, files: int) -> Iterator[list[str]]:
    page = folder / "page.txt"
    page.write_text(first_words(texts(data, "articles")[0], 500), encoding="utf-8")
    yield ["`themegraph --help`", f"{median(wall_seconds('--help') for _ in range(5)):.2f} s"]
    yield [
        "`analyze` of one page, cold",
        f"{median(wall_seconds('analyze', page) for _ in range(5)):.2f} s",
    ]
    for document in many_documents(data, files, words=2800):
        (folder / f"{document['id']}.txt").write_text(str(document["text"]), encoding="utf-8")
    cores = sorted(os.sched_getaffinity(0))
    arguments = ("analyze", folder, "--format", "jsonl", "--language", "en")
    one, two = (wall_seconds(*arguments, cores={*cores[:count]}) for count in (1, 2))
    yield [
        f"`analyze` of {files:,} files, two cores against one",
        f"{one / two:.2f} times ({one:.1f} s, {two:.1f} s)",
    ]


@click.command()
@data_option
@click.option("--files", default=2000, show_default=True)
@click.option(
    "--language",
    "languages",
    type=(str, click.Path(exists=True, dir_okay=False, path_type=Path)),
    multiple=True,
    help="A language's code, and a JSON Lines file of texts in it, to time against English.",
)
def main(data: Path | None, files: int, languages: Sequence[tuple[str, Path]]) -> None:
    def row(kind: str) -> list[str]:
        documents = read(data, HELD_OUT[kind]) if data else texts(None, kind)
        alone, together = (afresh(against_yake, documents, many) for many in (False, True))
        return [kind, f"{len(documents):,}", *alone, *together]

    header = ["Words a CPU second", "Documents", "`analyze`", "Times YAKE"]
    print_table([*header, "`analyze_many`", "Times YAKE"], map(row, HELD_OUT))

    foreign = {code: read(data, names) for code, names in LANGUAGES.items()} if data else {}
    foreign |= {code: read(path.parent, [path.stem]) for code, path in languages}
    news = read(data, ENGLISH_NEWS) if data else texts(None, "articles")
    print_table(
        ["Language", "Documents", "Words a CPU second", "Time against English"],
        (afresh(against_english, *language, news) for language in foreign.items()),
    )
    articles = read(data, HELD_OUT["articles"]) if data else texts(None, "articles")
    print_table(
        [f"{LONG_TEXT:,} words", "Words a CPU second", "Time against the default"],
        [afresh(pb_against_default, articles)],
    )
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Command", "Time"], _commands(data, Path(folder), files))


if __name__ == "__main__":
    main()
