"""Which language most of a text is in.

A text is sampled in stretches, and they vote. A stretch is judged on two signs: py3langid's model
of its letters, and how common its words are in each language. On one line the first is weak alone.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator

import regex

from themegraph.language.frequencies import common_words, has_word_list
from themegraph.language.languages import ENGLISH, LANGUAGES, STANDARD_CODES

DEFAULT_LANGUAGE = ENGLISH.code
STRETCHES = 15
ENOUGH_AGREEING = 4  # stretches, where none is English
SHORTEST_STRETCH, LONGEST_STRETCH = 100, 200  # characters

# English is known by its function words, which spares most texts the identifier's load of 0.7 s.
_ONLY_ENGLISH = frozenset(
    "and are be been but by can from has have how it my not that the their this what which with "
    "you".split()
)
_ALSO_ENGLISH = frozenset("an as at for i in is of on or to was we".split())
_ENGLISH_SHARE = 0.14  # of a stretch's words
_FAMILIAR = 5.0  # a rarity; foreign words in the English list, such as "ist", are rarer

# Scores are in log10 of the odds. They were chosen on half of the benchmark's lines.
_UNLISTED = 7.5  # the rarity of a word that a language's list lacks
_LETTERS_WEIGHT = 0.8  # for py3langid's log-likelihood, over the root of the stretch's size
_DEFAULT_PRIOR = 2.0  # against a `widespread` language
_RECORDED_PRIOR = -1.0  # for any other that has a record
_RARE_PRIOR = -2.5
_RIVALS = 5  # py3langid's favourites, whose word lists are consulted
_LEAD_WITHOUT_LIST = 2.5  # in py3langid's score, for a language whose words cannot be checked
_LEAD_OVER_DEFAULT = 7.0

_WORD = regex.compile(r"\p{Latin}[\p{Latin}\p{M}]*(?:'\p{Latin}+)?")
_OTHER_WORD = regex.compile(r"(?V1)(?!\p{Greek}\b)[\p{L}--\p{Latin}][[\p{L}\p{M}]--\p{Latin}]*")
"""A word of another script. A lone Greek letter is a symbol."""
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")  # a table of numbers has no vote
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_ADDRESS = re.compile(r"(?<!\S)\S*(?:://|\w@\w)\S*")
_WIDESPREAD = [code for code, rules in LANGUAGES.items() if rules.widespread]


def detect_language(text: str) -> str:
    """Return the ISO 639 code of the language of most of a text. An unclear text is English."""
    votes = Counter({DEFAULT_LANGUAGE: 0})
    unclear = []
    for stretch in _stretches(text):
        if _english_share(stretch) > _ENGLISH_SHARE:
            votes[DEFAULT_LANGUAGE] += len(stretch)
        else:
            unclear.append(stretch)
    majority = (votes.total() + sum(map(len, unclear))) / 2
    found: list[str] = []
    step = len(unclear) // ENOUGH_AGREEING + 1  # so that the first few are far apart
    for stretch in (stretch for first in range(step) for stretch in unclear[first::step]):
        if max(votes.values()) > majority:
            break
        found.append(_identify(stretch))
        votes[found[-1]] += sum(len(word) + 1 for word in _LETTERS.findall(stretch))
        if votes[DEFAULT_LANGUAGE] == 0 and found == found[:1] * ENOUGH_AGREEING:
            break
    return max(votes, key=votes.__getitem__)


def _stretches(text: str) -> Iterator[str]:
    """Stretches in lower case, each from the middle of its equal share, cut at paragraphs."""
    count = min(max(len(text) // SHORTEST_STRETCH, 1), STRETCHES)
    for number in range(count):
        start, end = len(text) * number // count, len(text) * (number + 1) // count
        margin = max(end - start - LONGEST_STRETCH, 0) // 2
        stretch = text[start + margin : end - margin].lower().replace("’", "'")
        yield from stretch.split("\n\n")


def _english_share(stretch: str) -> float:
    """The share of function words. Those that other languages share count only beside the rest."""
    words = stretch.split()
    own = sum(map(_ONLY_ENGLISH.__contains__, words))
    shared = sum(map(_ALSO_ENGLISH.__contains__, words))
    length = max(len(words), len(stretch) / 8, 1)  # Chinese has few spaces
    return (own + min(shared, 2 * own)) / length


def _identify(stretch: str) -> str:
    """Latin names stand in every script's texts, so another script prevails with half the bytes."""
    stretch = _ADDRESS.sub(" ", stretch)
    latin = _WORD.findall(stretch)
    other = [] if stretch.isascii() else _OTHER_WORD.findall(stretch)
    if 2 * len("".join(other).encode()) > len("".join(latin)):
        return "ja" if _KANA.search(stretch) else _likeliest(other, also=[])
    if all(map(str.isascii, latin)) and _english_words(latin):
        return DEFAULT_LANGUAGE
    return _likeliest(latin, also=_WIDESPREAD)


def _likeliest(words: list[str], also: list[str]) -> str:
    """The language that fits best, among py3langid's favourites and these others."""
    fit = _fit_of_letters(f" {' '.join(words)} ")
    favourites = sorted(fit, key=fit.__getitem__, reverse=True)[:_RIVALS]
    rivals = dict.fromkeys([*favourites, *also])
    words = [word.casefold() for word in words]
    scores = {
        code: _LETTERS_WEIGHT * fit[code] + _fit_of_words(words, code) + _prior(code)
        for code in rivals
        if has_word_list(code)
    }
    first = favourites[0]
    best = max(scores, key=scores.__getitem__, default=first)
    lead = _LEAD_OVER_DEFAULT if best == DEFAULT_LANGUAGE else _LEAD_WITHOUT_LIST
    if not has_word_list(first) and fit[first] - fit[best] > lead:
        return first
    return best


def _english_words(words: list[str]) -> bool:
    """Whether the words are all familiar in English, or nearly all listed and fit it best."""
    ranks, rarity = common_words(DEFAULT_LANGUAGE)
    if all(rarity.item(ranks.get(word, 0)) < _FAMILIAR for word in words):
        return True
    if 3 * sum(map(ranks.__contains__, words)) < 2 * len(words):
        return False
    fits = {code: _fit_of_words(words, code) for code in _WIDESPREAD}
    return fits[DEFAULT_LANGUAGE] == max(fits.values())


def _fit_of_letters(text: str) -> dict[str, float]:
    """By language: py3langid's score, less the best. A variety counts for its standard language."""
    import py3langid

    scale = math.sqrt(len(text.encode()))
    ranked = py3langid.rank(text)
    fit: dict[str, float] = {}
    for code, score in ranked:
        if code != "zxx":  # no language
            fit.setdefault(STANDARD_CODES.get(code, code), (score - ranked[0][1]) / scale)
    return fit


def _fit_of_words(words: list[str], language: str) -> float:
    """log10 of the chance of these words. "L'eau" is looked up in two parts."""
    ranks, rarity = common_words(language)
    parts = (part for word in words for part in ([word] if word in ranks else word.split("'")))
    return -sum(rarity.item(ranks[part]) if part in ranks else _UNLISTED for part in parts)


def _prior(language: str) -> float:
    if language == DEFAULT_LANGUAGE:
        return _DEFAULT_PRIOR
    if language not in LANGUAGES:
        return _RARE_PRIOR
    return 0.0 if LANGUAGES[language].widespread else _RECORDED_PRIOR
