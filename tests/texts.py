"""Texts for tests, from the project's own examples."""

import random
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
SURVEY = EXAMPLES.parent / "docs" / "bus-survey.csv"
BEAVERS, PEAT, SALMON = (
    (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8") for name in ("beavers", "peat", "salmon")
)
PARAGRAPHS = [part.strip() for text in (BEAVERS, PEAT, SALMON) for part in text.split("\n\n")[1:]]

# The three worked examples of the ThemeRank paper, with the edges and ranks that it draws.
D1 = "Sita is wife of Rama. Sita accompanied Rama to the forest."
D2 = f"Rama is the king of Ayodhya. {D1}"
D3 = f"{D1} Ravana abducted Sita from Rama. Rama killed Ravana and rescued Sita."
PAPER_GRAPHS = [
    (D1, {("rama", "sita", 1.0)}, {"sita": 1.0}),
    (D2, {("sita", "rama", 1.0)}, {"rama": 1.0}),
    (
        D3,
        {("rama", "sita", 1.0), ("ravana", "sita", 1.0), ("ravana", "rama", 1.0)},
        {"sita": 2.0, "rama": 1.0},
    ),
]


def notes(count, seed=0, paragraphs=3):
    """Different documents that share most of their words."""
    chance = random.Random(seed)
    return [
        {
            "id": f"note-{number:04}",
            "text": "\n\n".join([*chance.sample(PARAGRAPHS, paragraphs), f"Site {number} is dry."]),
        }
        for number in range(count)
    ]


def long_text(words, seed=0):
    return "\n\n".join(random.Random(seed).choices(PARAGRAPHS, k=words // 70))
