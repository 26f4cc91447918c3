"""The texts that speed is measured on."""

import json
import random
import re
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from pydoc_data.topics import topics

import click

CORPORA = {
    "articles": ["collections/wiki8"],
    "papers": ["keywords/semeval2010"],
    "abstracts": ["keywords/inspec", "keywords/semeval2017"],
}
HELD_OUT = {
    "articles": ["summaries/wikipedia"],
    "papers": ["summaries/scisumm"],
    "abstracts": ["search/medline.corpus"],
}
"""The library was profiled on `CORPORA`, and is timed on these."""
PROSE = ["collections/wiki8", "segments/wiki", "segments/wikitop", "summaries/wikipedia"]
PROSE += ["segments/cgs", "segments/fgs", "summaries/scisumm", "keywords/semeval2010"]
SHORT_PROSE = ["topics/bbc", "topics/agnews", "keywords/kpcrowd", "unlabelled/addresses"]
SHORT_PROSE += ["unlabelled/reviews", "subjects/countries", "search/cranfield.corpus"]

data_option = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of corpora. Without it, Python's own reference manual is the text.",
)


def texts(data: Path | None, kind: str) -> list[str]:
    if data:
        return read(data, CORPORA[kind])
    words = {"articles": 2800, "papers": 8000, "abstracts": 150}[kind]
    return _cut("\n\n".join(topics.values()).split("\n\n"), words)


def many_documents(data: Path | None, count: int, words: int = 1000) -> list[dict[str, object]]:
    """Dated runs of paragraphs. The corpora are too small for 10,000, so the runs overlap."""
    chance = random.Random(0)
    sources = read(data, PROSE) if data else ["\n\n".join(topics.values())]
    paragraphs = [paragraph for text in sources for paragraph in text.split("\n\n")]
    documents: list[dict[str, object]] = []
    for number in range(count):
        first = chance.randrange(len(paragraphs) - 100)
        text = "\n\n".join(paragraphs[first : first + 100])
        documents.append(_filed(number, first_words(text, words)) | {"language": "en"})
    return documents


def many_sentences(data: Path | None, count: int) -> list[dict[str, object]]:
    """Dated sentences of 15 to 40 words. They repeat only if the corpora have too few."""
    sources = read(data, [*PROSE, *SHORT_PROSE]) if data else list(topics.values())
    sentences = (own for text in sources for own in re.split(r"(?<=[.!?])\s+", text))
    fitting = list(dict.fromkeys(own for own in sentences if 15 <= len(own.split()) <= 40))
    random.Random(0).shuffle(fitting)
    return list(map(_filed, range(count), cycle(fitting)))


def _filed(number: int, text: str) -> dict[str, object]:
    date = f"{2000 + number % 25}-{1 + number % 12:02}"
    return {"id": f"{number:06}", "text": text, "date": date, "metadata": {"shelf": number % 4}}


def first_words(text: str, words: int) -> str:
    """Up to the end of the sentence in which the count is reached."""
    end = text.find(". ", len(" ".join(text.split(" ")[:words])))
    return text[: end + 1] if end > 0 else text


def word_count(documents: Iterable[str]) -> int:
    return sum(len(text.split()) for text in documents)


def read(data: Path, names: list[str]) -> list[str]:
    """Return the texts of the JSON Lines files of these names."""
    lines = (line for name in names for line in (data / f"{name}.jsonl").read_bytes().splitlines())
    return [json.loads(line)["text"] for line in lines]


def _cut(paragraphs: list[str], words: int) -> list[str]:
    pieces = [""]
    for paragraph in paragraphs:
        if len(pieces[-1].split()) >= words:
            pieces.append("")
        pieces[-1] += paragraph + "\n\n"
    return pieces[:-1]
