"""Which language a text is in."""

import math
import re

from themegraph.language.frequencies import common_words
from themegraph.language.pipelines import PIPELINES

DEFAULT_LANGUAGE = "en"
_SAMPLE_CHARACTERS = 600  # from each of three places, so that one foreign abstract cannot mislead
_FEWEST_LETTERS = 20

_ONLY_ENGLISH = frozenset(
    "and are be been but by from has have it that the their this which with".split()
)
_ALSO_ENGLISH = frozenset("an as at for in is of on or to was we".split())
_ENGLISH_SHARE = 0.14
_LISTED_SHARE = 0.9

# Leads in log-likelihood, over the root of the sample's size.
_LEAD_TO_LEAVE_DEFAULT = 4.5
_LEAD_TO_REFUSE = 7
_LEAD_OF_A_NEIGHBOUR = 1.5  # short Spanish can pass for Aragonese, and Mandarin for Wu


def detect_language(text: str) -> str:
    """An ISO 639 code. Short or unclear text gets the default language."""
    step = max(len(text) // 3, _SAMPLE_CHARACTERS)
    sample = " ".join(text[at : at + _SAMPLE_CHARACTERS] for at in range(0, len(text), step))
    if _plainly_english(sample):
        return "en"
    letters = "".join(filter(str.isalpha, sample))
    if len(letters) < _FEWEST_LETTERS and letters.isascii():
        return DEFAULT_LANGUAGE

    import py3langid

    scale = math.sqrt(len(sample.encode()))
    fit = {str(code): score / scale for code, score in py3langid.rank(sample) if code != "zxx"}
    best, served = max(fit, key=fit.__getitem__), max(PIPELINES, key=fit.__getitem__)
    if fit[best] - fit[served] < _LEAD_OF_A_NEIGHBOUR:
        best = served
    lead = _LEAD_TO_LEAVE_DEFAULT if best in PIPELINES else _LEAD_TO_REFUSE
    return best if fit[best] - fit[DEFAULT_LANGUAGE] > lead else DEFAULT_LANGUAGE


def _plainly_english(sample: str) -> bool:
    """This spares most English texts the identifier's half second to load."""
    words = sample.lower().split()
    own, shared = (sum(map(known.__contains__, words)) for known in (_ONLY_ENGLISH, _ALSO_ENGLISH))
    share = (own + min(shared, 3 * own)) / max(len(words), len(sample) / 8, 1)
    if not sample.isascii():
        return share > _ENGLISH_SHARE
    if share > _ENGLISH_SHARE / 2:
        return True
    words = re.findall("[a-z]{3,}", sample.lower())  # a note may have no function words
    return sum(map(common_words("en")[0].__contains__, words)) >= _LISTED_SHARE * len(words)
