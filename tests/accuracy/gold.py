"""The small gold set, in the shape of the corpora that models are fitted on."""

import json
import tomllib
from itertools import accumulate
from pathlib import Path

from training.corpora import FOLDERS

SUMMARY_WORDS = 60


def records():
    """Each document, with the gold fields of all three jobs."""
    found = []
    for document in tomllib.loads(Path(__file__).with_name("gold.toml").read_text())["document"]:
        segments = [segment.splitlines() for segment in document.pop("segments")]
        units = [unit for segment in segments for unit in segment]
        gold = {
            "text": "\n\n".join(units),
            "starts": list(accumulate((len(unit) + 2 for unit in units[:-1]), initial=0)),
            "labels": [label for label, segment in enumerate(segments) for _ in segment],
            "references": [document.pop("summary")],
            "words": SUMMARY_WORDS,
        }
        found.append(document | gold)
    return found


def write_corpora(data):
    """Fill a data folder with two corpora for each job."""
    for folder in FOLDERS.values():
        (data / folder).mkdir()
        for record in records():
            with (data / folder / f"{record['corpus']}.jsonl").open("a") as file:
                print(json.dumps(record), file=file)
