"""One record a language. To add a language, or to serve one better, write its record."""

from themegraph.language.languages.english import ENGLISH
from themegraph.language.languages.modelled import MODELLED
from themegraph.language.languages.record import LanguageRules
from themegraph.language.languages.unmodelled import UNMODELLED

__all__ = ["ENGLISH", "LANGUAGES", "STANDARD_CODES", "LanguageRules", "language_of"]

LANGUAGES = {rules.code: rules for rules in (ENGLISH, *MODELLED, *UNMODELLED)}
STANDARD_CODES = {variety: code for code in LANGUAGES for variety in LANGUAGES[code].varieties}
"""The language that each variety is read as."""


def language_of(code: str) -> LanguageRules:
    """Return the record for an ISO 639 code. A language without one gets the defaults."""
    return LANGUAGES.get(code) or LanguageRules(code)
