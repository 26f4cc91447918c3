"""The corpora in a data folder, and the part of each that no model is fitted on."""

import hashlib
from pathlib import Path

from themegraph.evaluation.task import G, Gold

FOLDERS = {"segments": "segments", "keyphrases": "keywords", "summaries": "summaries"}


def corpora(data: Path, job: str, gold: type[G]) -> dict[str, list[G]]:
    """Every corpus for a job, by name."""
    paths = sorted((data / FOLDERS[job]).glob("*.jsonl"))
    if not paths:
        raise SystemExit(f"{data / FOLDERS[job]} holds no .jsonl corpus. See docs/accuracy.md.")
    return {
        path.stem: [gold.model_validate_json(line) for line in path.read_bytes().splitlines()]
        for path in paths
    }


def held_out(document: Gold) -> bool:
    """A third of the documents, the same on every machine."""
    digest = hashlib.sha256((document.id or document.text).encode()).digest()
    return int.from_bytes(digest[:4]) % 3 == 0
