"""python -m benchmarks.accuracy.languages DATA

How often the language of one line is detected, and how good keyphrases are without a model.
"""

import gettext
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import click

from benchmarks.accuracy.keyphrases import yake
from benchmarks.tables import print_table
from tests.language.reviews import REVIEWS
from themegraph.evaluation.keyphrases import TASK, GoldKeyphrases
from themegraph.evaluation.task import Gold
from themegraph.language.detection import detect_language
from training.corpora import FOLDERS, corpora

LINE_WORDS = range(3, 13)
MOST_LINES = 1000  # of each set
TRANSLATED = "fr de es pt it nl pl sv tr ru ja ko".split()
_PLAIN_LINE = re.compile(r"[^\W\d_]+(?:[ ,'’]+[^\W\d_]+)*[.!?。]?")
_CLAUSE_END = re.compile(r"[,.:;!?\n]\s")


def one_line_sets(data: Path, locales: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each set's name, its language and its lines."""
    texts = {
        name: [document.text for document in documents]
        for folder in ("topics", "unlabelled", FOLDERS["keyphrases"])
        for name, documents in corpora(data / folder, Gold).items()
    }
    for name in ("reviews", "banking77", "stackoverflow", "bills", "agnews"):
        lines = (text.partition("\n")[0] for text in texts[name])
        yield name, "en", [line for line in lines if len(line.split()) <= LINE_WORDS[-1]]
    for name, language in (("gnad_de", "de"), ("wikinews_fr", "fr")):
        clauses = (clause for text in texts[name] for clause in _CLAUSE_END.split(text))
        yield f"{name}, clauses", language, [c for c in clauses if len(c.split()) in LINE_WORDS]
    for language in TRANSLATED:
        yield "programs' messages", language, _messages(locales / language)
    for language, reviews in REVIEWS.items():
        yield "model-written reviews", language, reviews


def _messages(locale: Path) -> list[str]:
    """The translated messages of the installed programs that are one line of plain words."""
    lines: set[str] = set()
    for path in locale.glob("LC_MESSAGES/*.mo"):
        if path.name.startswith(("iso", "xkeyboard")):  # lists of names
            continue
        try:
            with path.open("rb") as file:
                catalog: dict[object, str] = vars(gettext.GNUTranslations(file))["_catalog"]
        except (UnicodeDecodeError, IndexError):  # a header that gettext cannot parse
            continue
        lines.update(
            line
            for english, line in catalog.items()
            if line != english
            and len(str(english).split()) in LINE_WORDS
            and _PLAIN_LINE.fullmatch(line)
        )
    return sorted(lines)


def sample(lines: list[str], half: int) -> list[str]:
    """Lines spread over one half of a set. The detector's constants were chosen on half 0."""
    own = lines[half::2] if len(lines) > MOST_LINES / 5 else lines
    return own[:: len(own) // MOST_LINES + 1]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--locales", type=click.Path(path_type=Path), default="/usr/share/locale")
def main(data: Path, locales: Path) -> None:
    """Score the detector on one-line texts, and the tagger that needs no model on French."""
    rows = []
    for name, language, lines in one_line_sets(data, locales):
        if lines := sample(lines, half=1):
            right = 100 * fmean(detect_language(line) == language for line in lines)
            rows.append([f"{name} ({len(lines)})", language, f"{right:.1f}"])
    print_table(["One line", "Language", "Right"], rows)

    french = corpora(data / FOLDERS["keyphrases"], GoldKeyphrases)["wikinews_fr"]
    methods = {
        "themegraph": TASK.themegraph,
        "themegraph, no model": lambda gold: TASK.themegraph(gold, language="fr_plain"),
        "YAKE": yake,
    }
    scores = {name: TASK.evaluate(method, french)["F1@10"] for name, method in methods.items()}
    print_table(["French news", "F1@10"], ([name, f"{f1:.1f}"] for name, f1 in scores.items()))


if __name__ == "__main__":
    main()
