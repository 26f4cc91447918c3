"""Short texts whose subjects are known: made-up feedback on a campsite."""

import random

SUBJECTS = {
    "shower": (
        ["The shower was cold", "No hot water in the shower", "The shower drain was blocked"],
        ["and the soap had run out", "and the towels stayed wet", "so washing was a misery"],
    ),
    "wifi": (
        ["The wifi kept dropping", "Our laptop found no wifi signal", "The wifi password failed"],
        ["and the internet was slow", "so no email would load", "and the router was offline"],
    ),
    "pizza": (
        ["The pizza was delicious", "We ate a tasty pizza", "Their oven bakes fresh pizza"],
        ["with plenty of cheese", "with a crisp tomato salad", "and the chef cooked a dessert"],
    ),
    "parking": (
        ["Parking the car was hard", "The parking space was narrow", "Parking fees were steep"],
        ["and a van blocked the road", "with traffic at the gate", "for any vehicle or trailer"],
    ),
}


def feedback(*subjects, each=9):
    """Documents whose ids start with their subject. Pizza gets five stars, and the rest two."""
    records = []
    for subject in subjects or SUBJECTS:
        openings, endings = SUBJECTS[subject]
        texts = [f"{opening} {ending}." for opening in openings for ending in endings]
        metadata = {"stars": 5 if subject == "pizza" else 2}
        records += [
            {"id": f"{subject}-{number}", "text": text, "metadata": metadata}
            for number, text in enumerate(random.Random(0).sample(texts, each))
        ]
    return records


def ids_by_subject(topics):
    """Each topic's id, under the subjects of its documents."""
    return {
        " ".join(sorted({name.partition("-")[0] for name in topic.document_ids})): topic.id
        for topic in topics
    }
