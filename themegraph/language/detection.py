"""Which language a text is in."""

import re
from functools import cache
from typing import Any

DEFAULT_LANGUAGE = "en"
_SAMPLE_CHARACTERS = 600  # from each of three places, so that one foreign abstract cannot mislead
_FEWEST_BYTES = 30
_CONFIDENCE = 0.9
# No other language has these words. They spare most texts the identifier's half second to load.
_ENGLISH = frozenset(
    [
        "and",
        "are",
        "be",
        "been",
        "but",
        "by",
        "from",
        "has",
        "have",
        "it",
        "that",
        "the",
        "their",
        "this",
        "which",
        "with",
    ]
)
_ENGLISH_SHARE = 0.08
_LETTERS = re.compile(r"[^\W\d_]+")
_VARIETIES = {"wuu": "zh", "yue": "zh"}  # often the guess for short standard Chinese


def detect_language(text: str) -> str:
    """An ISO 639 code. Short or unclear text gets the default language."""
    step = max(len(text) // 3, _SAMPLE_CHARACTERS)
    sample = " ".join(text[at : at + _SAMPLE_CHARACTERS] for at in range(0, len(text), step))
    words = sample.lower().split()
    if sum(map(_ENGLISH.__contains__, words)) > _ENGLISH_SHARE * max(len(words), len(sample) / 8):
        return "en"
    letters = " ".join(_LETTERS.findall(sample))
    if len(letters.encode()) < _FEWEST_BYTES and letters.isascii():
        return DEFAULT_LANGUAGE
    code, confidence = _identifier().classify(sample)
    latin = max(letters, default="a") < "\u0250"
    if code == "zxx" or (latin and confidence < _CONFIDENCE):
        return DEFAULT_LANGUAGE
    return _VARIETIES.get(code, str(code))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
