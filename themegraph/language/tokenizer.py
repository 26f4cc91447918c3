"""Where themegraph splits words differently from spaCy."""

from spacy.lang.char_classes import HYPHENS
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import compile_infix_regex

from themegraph.language.lexicon import NAME_WITH_SIGNS


def keep_names_whole(nlp: Language) -> None:
    """Change a pipeline's tokenizer, if it has rules, so that long-term, C# and 3D stay whole."""
    if not isinstance(tokenizer := nlp.tokenizer, Tokenizer):
        return
    infixes = [str(rule).replace(HYPHENS, "–|—") for rule in nlp.Defaults.infixes or []]
    infixes += [r"\.(?=--)", "--+"]  # a typewriter's dash, as in "Purpose.--The"
    rules, whole = tokenizer.rules, tokenizer.token_match
    tokenizer.rules = {}  # each change below would otherwise compile the rules again
    tokenizer.infix_finditer = compile_infix_regex(infixes).finditer
    name = NAME_WITH_SIGNS.fullmatch
    tokenizer.token_match = (lambda word: name(word) or whole(word)) if whole else name
    tokenizer.rules = rules
