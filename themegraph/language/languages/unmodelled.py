"""Languages that have no pipeline unless the user installs one."""

from themegraph.language.languages.record import LanguageRules, words

UNMODELLED = [
    LanguageRules("ca", head_first=True, compound_links=words("de d' d’")),
    LanguageRules("it", head_first=True),
    LanguageRules("ja", unspaced=True),
    LanguageRules("ro", head_first=True, compound_links=words("de")),
    LanguageRules("th", unspaced=True),
]
