"""python -m benchmarks.accuracy.service DATA: the accuracy of what only the service computes."""

import math
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean

import click
import Stemmer
from spacy.lang.en.stop_words import STOP_WORDS

from benchmarks.accuracy.topics import PATIENCE, topic_accuracy
from benchmarks.tables import print_table
from tests.stacks import Stack
from themegraph import Client
from themegraph.evaluation import keyphrases, segments
from training.corpora import corpora

QUERIES = 1500
_STEMMER = Stemmer.Stemmer("porter")


def paper_accuracy(client: Client, data: Path) -> Iterator[list[str]]:
    """The paper's measure with the count given. Nothing is fitted here, so all documents count."""
    task, sets = segments.TASK, corpora(data / "segments", segments.TASK.gold)
    for segmenter in ("ec", "pb", "apb"):
        row = [segmenter]
        for communities in ("fastgreedy", "louvain", "greedy"):
            means = []
            for corpus in ("cgs", "fgs"):
                gold = sets[corpus][:: 4 if communities == "greedy" else 1]  # it is the slowest
                options = {"segmenter": segmenter, "communities": communities}
                if communities == "fastgreedy":
                    found = [task.themegraph(g, segments=g.subjects, **options) for g in gold]
                else:
                    records = [
                        {"text": g.text, "options": {**options, "segments": g.subjects}}
                        for g in gold
                    ]
                    name = f"{corpus}-{segmenter}-{communities}"
                    jobs = client.wait_all(client.submit_many(name, records))
                    analyses = [client.document(name, job.document_id) for job in jobs]
                    found = [task.prediction(one)._replace(recurring=True) for one in analyses]
                means.append(
                    fmean(task.score(*pair)["accuracy"] for pair in zip(gold, found, strict=True))
                )
            row.append(" / ".join(f"{mean:.1f}" for mean in means))
        yield row


def search_accuracy(client: Client, data: Path) -> Iterator[list[str]]:
    """Each gold keyphrase is a query, whose answers are the abstracts that were given it."""
    abstracts = corpora(data / "keywords", keyphrases.TASK.gold)["inspec"]
    client.wait_all(client.submit_many("inspec", [{"id": g.id, "text": g.text} for g in abstracts]))
    client.topics("inspec", wait=PATIENCE)
    relevant: dict[str, set[str | None]] = {}
    for gold in abstracts:
        for phrase in gold.keyphrases:
            relevant.setdefault(phrase.lower(), set()).add(gold.id)
    queries = sorted(relevant)[:: len(relevant) // QUERIES]
    methods = {
        "search": lambda query: [hit.document_id for hit in client.search("inspec", query)],
        "BM25": Bm25({str(g.id): g.text for g in abstracts}).best,
    }
    for name, method in methods.items():
        hits = [[found in relevant[query] for found in method(query)] for query in queries]
        ranks = [1 / (row.index(True) + 1) if any(row) else 0 for row in hits]
        yield [name, f"{fmean(ranks):.3f}", f"{fmean(map(any, hits)):.3f}"]


class Bm25:
    """The textbook's, on Porter stems less stop words, with k1 1.2 and b 0.75."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        pieces = [(name, Counter(_stems(text))) for name, text in texts.items()]
        self._pieces = [(name, counts, counts.total()) for name, counts in pieces]
        self._mean = fmean(length for _, _, length in self._pieces)
        spread = Counter(stem for _, counts in pieces for stem in counts)
        self._idf = {stem: math.log((len(pieces) + 1) / (n + 0.5)) for stem, n in spread.items()}

    def best(self, query: str, most: int = 10) -> list[str]:
        """Return the ids of the texts that match a query best."""
        stems = set(_stems(query))
        scored = [
            (
                -sum(
                    self._idf[s] * 2.2 * counts[s] / (counts[s] + 0.3 + 0.9 * length / self._mean)
                    for s in shared
                ),
                name,
            )
            for name, counts, length in self._pieces
            if (shared := stems & counts.keys())
        ]
        return [name for _, name in sorted(scored)[:most]]


def _stems(text: str) -> list[str]:
    return list(
        _STEMMER.stemWords([w for w in re.findall(r"\w+", text.lower()) if w not in STOP_WORDS])
    )


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as home, Stack(home).up() as stack, stack.client() as client:
        print_table(["wiki8", "themegraph"], topic_accuracy(client, data))
        print_table(["inspec", "MRR@10", "Found in the first 10"], search_accuracy(client, data))
        header = ["cgs / fgs", "fastgreedy, in memory", "louvain, in GDS", "greedy, on a quarter"]
        print_table(header, paper_accuracy(client, data))


if __name__ == "__main__":
    main()
