"""The languages beside English whose spaCy pipelines are fetched on first use."""

from themegraph.language.languages.record import (
    HESITATIONS,
    LATIN_ABBREVIATIONS,
    LanguageRules,
    words,
)

CHINESE = LanguageRules("zh", pipeline="zh_core_web_sm", unspaced=True)

FRENCH = LanguageRules(
    "fr",
    pipeline="fr_core_news_md",
    head_first=True,
    links=words("de du des d' d’ &"),
    compound_links=words("de d' d’"),
    bland=words(
        "lundi mardi mercredi jeudi vendredi samedi dimanche janvier février avril mai juin "
        "juillet août septembre octobre novembre décembre millier million milliard"
    ),
    fillers=HESITATIONS | words("bah euh hein heu ouais"),
    emphasis=words("de du en est et la le les ne non ok pas plus que rien sans tout trop très une"),
    abbreviations=LATIN_ABBREVIATIONS | words("chap env mlle mme mr pp ste"),
    number_signs=words("art no p tab vol"),
)

GERMAN = LanguageRules(
    "de",
    pipeline="de_core_news_sm",
    capitalises_nouns=True,
    solid_compounds=True,
    bland=words(
        "montag dienstag mittwoch donnerstag freitag samstag sonntag januar februar märz april "
        "mai juni juli august september oktober november dezember million milliarde prozent"
    ),
    fillers=HESITATIONS | words("aha äh ähm naja öh"),
    emphasis=words("alle das der die ein ist kein mit nie nur oder ohne ok sehr und"),
    abbreviations=LATIN_ABBREVIATIONS | words("abb abs bspw bzw evtl ggf inkl nr sog vgl"),
    number_signs=words("art bd kap s tab"),
)

PORTUGUESE = LanguageRules(
    "pt",
    pipeline="pt_core_news_md",
    head_first=True,
    links=words("de do da dos das"),
    compound_links=words("de"),
    bland=words(
        "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo "
        "fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro milhão"
    ),
    emphasis=words("com da de do mais nada não ok para que sem tudo"),
    abbreviations=LATIN_ABBREVIATIONS | words("dra pp sr sra vol"),
)

SPANISH = LanguageRules(
    "es",
    pipeline="es_core_news_md",
    head_first=True,
    links=words("de del"),
    compound_links=words("de"),
    bland=words(
        "lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril mayo "
        "junio julio agosto septiembre octubre noviembre diciembre millón"
    ),
    emphasis=words("con de del el en es la las los muy más nada no ok para que sin todo"),
    abbreviations=LATIN_ABBREVIATIONS | words("dra pp sr sra vol"),
)

MODELLED = [GERMAN, SPANISH, FRENCH, PORTUGUESE, CHINESE]
