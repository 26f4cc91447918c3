"""python -m benchmarks.features: each format, language and segmenter, and the largest documents."""

import html
import io
import random
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import get_args

import click
import docx
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

import themegraph
from benchmarks.tables import print_table
from benchmarks.texts import data_option, first_words, many_documents, texts
from tests.language.test_languages import TEXTS
from tests.stacks import Stack
from themegraph.graphs.networks import MAX_PAPER_WORDS
from themegraph.model.document import MAX_FILE_BYTES, MAX_WORDS
from themegraph.model.questions.export import ExportFormat
from themegraph.model.submissions import Upload
from themegraph.reading.formats import read_bytes

SIZES = (1000, 25_000)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def book(data: Path | None, words: int) -> str:
    documents = many_documents(data, words // 1000 + 1)
    return " ".join("\n\n".join(str(document["text"]) for document in documents).split(" ")[:words])


def as_pdf(paragraphs: list[str]) -> bytes:
    file, style = io.BytesIO(), getSampleStyleSheet()["BodyText"]
    SimpleDocTemplate(file).build([Paragraph(html.escape(part), style) for part in paragraphs])
    return file.getvalue()


def as_docx(paragraphs: list[str]) -> bytes:
    file, document = io.BytesIO(), docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(file)
    return file.getvalue()


def as_vtt(paragraphs: list[str]) -> bytes:
    def clock(second: int) -> str:
        return time.strftime("%H:%M:%S.000", time.gmtime(second))

    lines = enumerate(textwrap.wrap(html.escape(" ".join(paragraphs)), 70))
    cues = (f"{clock(3 * n)} --> {clock(3 * n + 3)}\n{line}" for n, line in lines)
    return "\n\n".join(["WEBVTT", *cues]).encode()


WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "txt": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "md": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "html": lambda paragraphs: "".join(f"<p>{html.escape(p)}</p>" for p in paragraphs).encode(),
    "docx": as_docx,
    "pdf": as_pdf,
    "vtt": as_vtt,
}
VARIANTS = [{"segmenter": name} for name in ("ec", "pb", "apb")]
VARIANTS += [
    {"segmenter": "pb", "segments": 3},
    {"max_segment_words": 100},
    {"stop_words": ["time"]},
]
VARIANTS += [{"normalized_modularity": True}, {"summary_words": 2000}, {"top": 200}]


def against_plain_text(data: Path | None) -> Iterator[list[str]]:
    """Each feature's best of three, as a multiple of an English string of as many words."""
    samples = [first_words("\n\n".join(texts(data, "articles")), words) for words in SIZES]

    def best(work: Callable[[], object]) -> float:
        return min(seconds(work) for _ in range(3))

    plain = [best(partial(themegraph.analyze, text)) for text in samples]
    yield ["A string", *(f"{1000 * time:.0f} ms" for time in plain)]

    def row(name: str, works: list[Callable[[], object]]) -> list[str]:
        return [
            name,
            *(f"{best(work) / unit:.1f}" for work, unit in zip(works, plain, strict=True)),
        ]

    def from_file(content: bytes, suffix: str) -> object:
        return themegraph.analyze(read_bytes(content, f"sample.{suffix}"))

    for suffix, write in WRITERS.items():
        yield row(
            f".{suffix}",
            [partial(from_file, write(text.split("\n\n")), suffix) for text in samples],
        )
    for options in VARIANTS:
        name = ", ".join(f"`{key}={value}`" for key, value in options.items())
        yield row(name, [partial(themegraph.analyze, text, **options) for text in samples])
    for language, (text, _) in TEXTS.items():
        repeats = ["\n\n".join([text] * (words // 22)) for words in SIZES]
        yield row(language, [partial(themegraph.analyze, repeated) for repeated in repeats])


def time_and_memory(text: str) -> tuple[float, float]:
    themegraph.analyze("The tide comes in.")
    taken = seconds(partial(themegraph.analyze, text))
    # getrusage would report the parent's peak, which a new process inherits.
    kilobytes = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return taken, int(kilobytes) / 1024


def growth(data: Path | None) -> Iterator[list[str]]:
    shapes = {
        "A book": {},
        "One paragraph": {"\n": " "},
        "No full stops": dict.fromkeys("\n.!?", " "),
    }
    for name, changes in shapes.items():
        runs = []
        for words in (100_000, 1_000_000):
            with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as fresh:
                runs.append(
                    fresh.submit(
                        time_and_memory, book(data, words).translate(str.maketrans(changes))
                    ).result()
                )
        (small, _), (large, memory) = runs
        yield [name, f"{small:.1f} s", f"{large:.1f} s", f"{large / small:.1f}", f"{memory:.0f} MB"]


def at_the_limits(client: themegraph.Client, data: Path | None) -> Iterator[list[str]]:
    def ingest(document: object, **options: object) -> None:
        job = client.wait(client.submit("limits", document, id="large", **options))
        assert job.status == "succeeded", job

    def padded(text: str) -> Upload:
        page = WRITERS["html"](text.split("\n\n")) + b"<!--"
        noise = random.Random(0).randbytes((MAX_FILE_BYTES - len(page) - 3) // 2).hex().encode()
        return Upload(filename="large.html", content=page + noise + b"-->")

    cases = {
        f"{MAX_WORDS:,} words": (
            " ".join(book(data, MAX_WORDS).split(" ")[: int(0.985 * MAX_WORDS)]),
            {},
        ),
        f"{MAX_PAPER_WORDS:,} words with `ec`": (
            book(data, int(0.985 * MAX_PAPER_WORDS)),
            {"segmenter": "ec"},
        ),
        f"A file of {MAX_FILE_BYTES // 2**20} MB": (padded(book(data, 10_000)), {}),
    }
    for name, (document, options) in cases.items():
        steps = [partial(ingest, document, **options), partial(ingest, document, top=9, **options)]
        yield [
            name,
            *(
                f"{seconds(step):.1f} s"
                for step in [*steps, partial(client.delete, "limits", "large")]
            ),
        ]


def whole_collection(client: themegraph.Client, data: Path | None) -> Iterator[list[str]]:
    documents = many_documents(data, 1000)
    steps = {
        "Ingest": lambda: client.wait_all(client.submit_many("whole", documents)),
        "Topics": lambda: client.topics("whole", wait=600),
        **{
            f"Export {form}": partial(lambda form: list(client.export("whole", form)), form)
            for form in get_args(ExportFormat)
        },
        "Delete": lambda: client.delete_collection("whole"),
    }
    for name, step in steps.items():
        yield [name, f"{seconds(step):.1f} s"]


@click.command()
@data_option
@click.option("--part", type=click.Choice(["library", "service"]), help="Only this half.")
def main(data: Path | None, part: str | None) -> None:
    if part != "service":
        print_table(
            ["Times a plain string", *(f"{words:,} words" for words in SIZES)],
            against_plain_text(data),
        )
        print_table(["Shape", "100,000 words", "1,000,000", "Times", "Peak memory"], growth(data))
    if part != "library":
        with (
            tempfile.TemporaryDirectory() as home,
            Stack(home).up() as stack,
            stack.client() as client,
        ):
            print_table(["1,000 documents", "Time"], whole_collection(client, data))
            print_table(
                ["Through the API", "Ingest", "Replace", "Delete"], at_the_limits(client, data)
            )


if __name__ == "__main__":
    main()
