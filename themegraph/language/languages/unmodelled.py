"""Languages that `PlainTagger` reads, unless the user installs a spaCy pipeline for them.

A language that is not here works too, on the record's defaults.
"""

from themegraph.language.languages.record import LATIN_ABBREVIATIONS, LanguageRules, words

ARABIC = LanguageRules(
    "ar",
    varieties=("ary", "arz"),
    head_first=True,
    attached="^[وبف](?=ال..|$)",
    negations=words("لا لم لن ليس"),
)

DUTCH = LanguageRules(
    "nl",
    widespread=True,
    solid_compounds=True,
    conjugations={"en": "end", "ën": "ënd"},
    word_shapes={"(lijk|isch|baar|loos|..ig)e?$": "ADJ"},
    abbreviations=LATIN_ABBREVIATIONS | words("bijv blz dhr drs ir mevr mr nr"),
    negations=words("geen niet nooit"),
    excess=words("te"),
)

ITALIAN = LanguageRules(
    "it",
    widespread=True,
    head_first=True,
    conjugations={"are": "ando", "ere": "endo", "ire": "endo"},
    word_shapes={"...mente$": "ADV", "..(bile|oso)$": "ADJ"},
    links=words("degli dei del dell' della delle dello di"),
    compound_links=words("di"),
    nouns_among_stop_words=words(
        "casa citta città consiglio governo gruppo lavoro ministro mondo paese persone piedi posto "
        "uomo vita"
    ),
    abbreviations=LATIN_ABBREVIATIONS | words("avv dott ing pag sig"),
    negations=words("mai nessun nessuna non"),
    excess=words("troppo"),
)

JAPANESE = LanguageRules(
    "ja",
    unspaced=True,
    word_shapes={"^[ぁ-ゖー]+$": "AUX", "い$": "ADJ", "[ぁ-ゖ]$": "VERB"},
)

KOREAN = LanguageRules(
    "ko",
    attached="(?:[은는이가을를의와과도만]|(?:에서|에게|에|으로|로)[는도]?|부터|까지|보다|처럼|들[은이을의]?"
    "|입니다|이다|이에요|[합됩]니다|[했됐]습니다|[한했된됐하]다|[해했]어?요|[하되][는고지며여]|[한된할])$",
    word_shapes={".(다|요|[고지며게서면])$": "VERB"},
)

RUSSIAN = LanguageRules(
    "ru",
    conjugations={"ть": "л", "ться": "лся"},
    word_shapes={"(ый|[гкхчшщжн]ий|[нвк]ой)$": "ADJ"},
    abbreviations=words("гг им напр проф рис см стр тыс ул"),
    negations=words("не нет никогда"),
    excess=words("слишком"),
)

UNMODELLED = [
    ARABIC,
    DUTCH,
    ITALIAN,
    JAPANESE,
    KOREAN,
    RUSSIAN,
    LanguageRules("bo", unspaced=True),
    LanguageRules(
        "ca",
        head_first=True,
        conjugations={"ar": "ant", "ir": "int"},
        links=words("d' de del dels"),
        compound_links=words("d' de"),
    ),
    LanguageRules("cs", conjugations={"t": "l"}, word_shapes={"ý$": "ADJ"}),
    LanguageRules("da", conjugations={"e": "ende"}, negations=words("aldrig ikke ingen")),
    LanguageRules("el", varieties=("grc",), word_shapes={"(ω|ώ|μαι)$": "VERB"}),
    LanguageRules("fa", head_first=True),
    LanguageRules("he", varieties=("hbo",), head_first=True),
    LanguageRules("hr", word_list="sh", dictionary="hbs", stemmer="serbian", varieties=("bs",)),
    LanguageRules("id", head_first=True, negations=words("belum tidak")),
    LanguageRules("km", unspaced=True, head_first=True),
    LanguageRules("lo", unspaced=True, head_first=True, spaces_end_sentences=True),
    LanguageRules("my", unspaced=True),
    LanguageRules(
        "nb",
        stemmer="norwegian",
        varieties=("no", "nn"),
        conjugations={"e": "ende"},
        negations=words("aldri ikke ingen"),
    ),
    LanguageRules(
        "pl", conjugations={"ć": "ł"}, word_shapes={"(y|ki)$": "ADJ"}, negations=words("nie")
    ),
    LanguageRules("ro", head_first=True, links=words("de"), compound_links=words("de")),
    LanguageRules("sr", dictionary="hbs"),
    LanguageRules("sv", conjugations={"a": "ande"}, negations=words("aldrig ingen inte")),
    LanguageRules("th", unspaced=True, head_first=True, spaces_end_sentences=True),
    LanguageRules("tl", word_list="fil"),
    LanguageRules("tr"),
    LanguageRules(
        "uk", conjugations={"ти": "в"}, word_shapes={"ий$": "ADJ"}, negations=words("не")
    ),
    LanguageRules("vi", head_first=True),
]
