"""Fits the keyphrase ranker: a logistic model with an intercept for each document.

Only English corpora are fitted on, so a figure for any other language is for one never seen.
"""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from themegraph.arrays import Bools, Floats, Ints, Partition
from themegraph.evaluation.keyphrases import TASK, TOP, GoldKeyphrases, normal_form
from themegraph.keyphrases.candidates import Candidates, candidates_of
from themegraph.keyphrases.features import PhraseFeatures, features_of
from themegraph.keyphrases.model import WEIGHTS_FILE, Ranker, RankerWeights, places_of
from themegraph.keyphrases.ranking import phrases_and_labels
from training.corpora import CorpusText, corpus_texts
from training.validation import Trainer

MEASURE_L2 = 0.01  # on standardised measures
KIND_L2 = 0.001
WORD_L2 = 0.0004
FEWEST_DOCUMENTS = 5  # for a cue to get a weight
SMALLEST_WEIGHT = 0.12  # smaller weights of cues are left out, to keep the file short
WEIGHT_DIGITS = 2
TABLE = 2**15  # columns set aside for each cue; more than there are common words

RankerModel = tuple[RankerWeights, Ranker]
"""The weights as they are saved, and as they are used."""


@dataclass(frozen=True)
class KeyphraseExample:
    """A document's candidates."""

    corpus: str
    features: PhraseFeatures
    cues: sparse.csr_array
    right: Bools


def fit(texts: Sequence[CorpusText[GoldKeyphrases]], without: Collection[str] = ()) -> RankerModel:
    """Fit the ranker on the English texts, with the measures named in `without` held at 0."""
    english = (text for text in texts if text.gold.language in (None, "en"))
    weights = fitted([*filter(None, map(example_of, english))], without)
    return weights, Ranker.of(weights)


def predict(model: RankerModel, text: CorpusText[GoldKeyphrases]) -> list[str]:
    """The best keyphrases of a text under a fitted model."""
    whole = np.zeros(1, np.intp), Partition.of([1])
    (phrases,), _ = phrases_and_labels(text.tokens, text.themerank, *whole, TOP, model[1])
    return [phrase.keyphrase.text for phrase in phrases]


@cache
def example_of(text: CorpusText[GoldKeyphrases]) -> KeyphraseExample | None:
    """A text's candidates, or None unless they are noun phrases, some right and some wrong."""
    found = candidates_of(text.tokens)
    right = _right(found, text.gold)
    if right.all() or not right.any() or found.is_predicate.any():
        return None
    features = features_of(found, text.themerank)
    return KeyphraseExample(text.corpus, features, _cue_matrix(found, features), right)


def fitted(seen: Sequence[KeyphraseExample], without: Collection[str] = ()) -> RankerWeights:
    """The weights, with the measures named in `without` held at 0. Corpora weigh the same."""
    measures = [example.features.form | example.features.prominence for example in seen]
    names = [name for name in measures[0] if name not in without]
    dense = np.hstack([[of_document[name] for name in names] for of_document in measures]).T
    spread = dense.std(axis=0) + 1e-9
    documents = Counter(column for one in seen for column in np.unique(one.cues.indices).tolist())
    cues = _named_columns(seen[0].features)
    columns = sorted(c for c, n in documents.items() if n >= FEWEST_DOCUMENTS and c in cues)
    rows = sparse.hstack(
        [(dense - dense.mean(axis=0)) / spread, sparse.vstack([e.cues for e in seen])[:, columns]],
        format="csr",
    )
    penalty = [MEASURE_L2] * len(names)
    penalty += [WORD_L2 if cues[column][0].startswith("word") else KIND_L2 for column in columns]
    values = _logistic(rows, np.array(penalty), seen)

    weights = RankerWeights(
        measures=dict.fromkeys(measures[0], 0.0), cues={cue: {} for cue, _ in cues.values()}
    )
    scaled = (values[: len(names)] / spread).round(WEIGHT_DIGITS + 1).tolist()
    weights["measures"].update(zip(names, scaled, strict=True))
    for value, column in sorted(zip(values[len(names) :].tolist(), columns, strict=True)):
        if abs(value) >= SMALLEST_WEIGHT:
            cue, name = cues[column]
            weights["cues"][cue][name] = round(value, WEIGHT_DIGITS)
    return weights


def _logistic(rows: sparse.csr_array, penalty: Floats, seen: Sequence[KeyphraseExample]) -> Floats:
    """The columns' weights. A document's own intercept absorbs how generous its gold is."""
    right = np.concatenate([example.right for example in seen])
    document = np.repeat(np.arange(len(seen)), [len(example.right) for example in seen])
    sizes, hits = Counter(example.corpus for example in seen), np.bincount(document, right)
    share = np.array([1 / sizes[example.corpus] for example in seen]) / len(sizes)
    importance = (share / hits)[document]
    # Each unknown is scaled by its curvature, without which L-BFGS takes ten times the steps.
    curvature = [rows.power(2).T @ (importance * right) + 2 * penalty, share]
    step = np.concatenate(curvature) ** -0.5

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights, intercept = np.split(scaled * step, [len(penalty)])
        logit = rows @ weights + intercept[document]
        error = importance * (expit(logit) - right)
        value = importance @ (np.logaddexp(0, logit) - right * logit) + penalty @ weights**2
        slopes = [error @ rows + 2 * penalty * weights, np.bincount(document, error)]
        return value, np.concatenate(slopes) * step

    start = np.concatenate([np.zeros(len(penalty)), np.log(hits / np.bincount(document))])
    best = minimize(loss, start / step, jac=True, method="L-BFGS-B", options={"ftol": 1e-8})
    values: Floats = (best.x * step)[: len(penalty)]
    return values


def _right(found: Candidates, gold: GoldKeyphrases) -> Bools:
    """By phrase: whether it is the commonest of those that match a gold keyphrase."""
    answers, stems = gold.answers(), [_normal_form(form) for form in found.tokens.forms]
    vocabulary = {word for wording in answers for word in wording.split()}
    possible = np.array([vocabulary.issuperset(stem.split()) for stem in stems], dtype=bool)
    first, last = found.first[found.leader], found.last[found.leader]
    likely = np.flatnonzero(possible[found.tokens.form[first]] & possible[found.tokens.form[last]])
    matches = {
        answers.get(normal_form(found.tokens.spelling(first[phrase], last[phrase] + 1))): phrase
        for phrase in sorted(likely.tolist(), key=lambda phrase: found.count[phrase])
    }
    return found.marked([phrase for answer, phrase in matches.items() if answer])


_normal_form = cache(normal_form)


def _cue_matrix(found: Candidates, features: PhraseFeatures) -> sparse.csr_array:
    """By phrase and column: the share of the phrase's mentions that have the column's cue."""
    by_mention = [place[found.phrase] for place in features.makeup.values()]
    places: Ints = np.array([*by_mention, *features.context.values()])
    columns = places + TABLE * np.arange(len(places))[:, None]
    phrase = np.tile(found.phrase, len(places))
    shape = (len(found), TABLE * len(places))
    return sparse.csr_array((1 / found.count[phrase], (phrase, columns.ravel())), shape)


def _named_columns(features: PhraseFeatures) -> dict[int, tuple[str, str]]:
    """The cue, and the kind, ending or word, of each column of `_cue_matrix`."""
    return {
        table * TABLE + place: (cue, name)
        for table, cue in enumerate(features.makeup | features.context)
        for name, place in places_of(cue).items()
    }


TRAINER = Trainer(
    task=TASK,
    read=lambda data: corpus_texts(data, "keyphrases", GoldKeyphrases),
    fit=fit,
    predict=predict,
    to_json=lambda model: json.dumps(model[0], indent=1, ensure_ascii=False) + "\n",
    weights_file=WEIGHTS_FILE,
)
