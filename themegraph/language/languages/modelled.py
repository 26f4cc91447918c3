"""The languages beside English whose spaCy pipelines are fetched on first use."""

from themegraph.language.languages.record import (
    HESITATIONS,
    LATIN_ABBREVIATIONS,
    LanguageRules,
    words,
)

CHINESE = LanguageRules(
    "zh",
    pipeline="zh_core_web_sm",
    varieties=("wuu", "yue"),
    unspaced=True,
    cue_words={
        "backward": "然而",
        "connective": "但 但是 因此 此外",
        "abstract": "摘要",
        "introduction": "引言",
        "conclusion": "结论",
    },
)

FRENCH = LanguageRules(
    "fr",
    pipeline="fr_core_news_md",
    widespread=True,
    conjugations={"er": "ait", "ir": "irent", "enir": "enait", "re": "ait"},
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
    talk_markers=("je pense", "tu vois", "du coup", " euh", "ouais"),
    small_talk=words("chose croire genre machin merci penser savoir truc vouloir"),
    informal=words("! j' je ma mes mon"),
    negations=words("aucun aucune jamais n' ne pas"),
    excess=words("trop"),
    possessives=words("ma mes mon"),
    cue_words={
        "say": "annoncer déclarer selon",
        "weekday": "lundi mardi mercredi jeudi vendredi",
        "decide": "adopter approuver convenir décider décision",
        "thanks": "merci remercier",
        "backward": "cependant toutefois",
        "connective": "ainsi donc",
        "abstract": "abstract résumé",
        "introduction": "introduction",
        "conclusion": "conclusion",
    },
)

GERMAN = LanguageRules(
    "de",
    pipeline="de_core_news_sm",
    widespread=True,
    conjugations={"en": "t"},
    capitalises_nouns=True,
    solid_compounds=True,
    closers=words("« ‘"),
    bland=words(
        "montag dienstag mittwoch donnerstag freitag samstag sonntag januar februar märz april "
        "mai juni juli august september oktober november dezember million milliarde prozent"
    ),
    fillers=HESITATIONS | words("aha äh ähm naja öh"),
    emphasis=words("alle das der die ein ist kein mit nie nur oder ohne ok sehr und"),
    abbreviations=LATIN_ABBREVIATIONS | words("abb abs bspw bzw evtl ggf inkl nr sog vgl"),
    number_signs=words("art bd kap s tab"),
    talk_markers=("ich glaube", "ich denke", "ich meine", " äh", "naja"),
    small_talk=words("bisschen danke denken ding glauben meinen sache wissen zeug"),
    informal=words("! ich mein meine mich mir"),
    negations=words("kein keine keinen nicht nie"),
    excess=words("zu"),
    possessives=words("mein meine meinen"),
    cue_words={
        "say": "laut",
        "weekday": "montag dienstag mittwoch donnerstag freitag",
        "decide": "beschließen beschluss einigen entscheiden vereinbaren",
        "thanks": "dank danke danken",
        "backward": "jedoch",
        "connective": "außerdem deshalb",
        "abstract": "abstract zusammenfassung",
        "introduction": "einleitung",
        "conclusion": "fazit",
    },
)

PORTUGUESE = LanguageRules(
    "pt",
    pipeline="pt_core_news_md",
    widespread=True,
    conjugations={"ar": "ando", "er": "endo", "ir": "indo"},
    head_first=True,
    links=words("de do da dos das"),
    compound_links=words("de"),
    bland=words(
        "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo "
        "fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro milhão"
    ),
    emphasis=words("com da de do mais nada não ok para que sem tudo"),
    abbreviations=LATIN_ABBREVIATIONS | words("dra pp sr sra vol"),
    talk_markers=("eu acho", "acho que", "tipo assim", " né"),
    small_talk=words("achar coisa gente obrigado querer saber tipo"),
    informal=words("! eu meu minha"),
    negations=words("nenhum nenhuma nunca não"),
    excess=words("demasiado"),
    possessives=words("meu meus minha minhas"),
    cue_words={
        "say": "afirmar anunciar declarar",
        "weekday": "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira",
        "decide": "aprovar decidir decisão",
        "thanks": "agradecer obrigada obrigado",
        "backward": "contudo porém",
        "abstract": "abstract resumo",
        "introduction": "introdução",
        "conclusion": "conclusão",
    },
)

SPANISH = LanguageRules(
    "es",
    pipeline="es_core_news_md",
    varieties=("an", "ext"),
    widespread=True,
    conjugations={"ar": "ando", "er": "iendo", "ir": "ido"},
    head_first=True,
    links=words("de del"),
    compound_links=words("de"),
    bland=words(
        "lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril mayo "
        "junio julio agosto septiembre octubre noviembre diciembre millón"
    ),
    emphasis=words("con de del el en es la las los muy más nada no ok para que sin todo"),
    abbreviations=LATIN_ABBREVIATIONS | words("dra pp sr sra vol"),
    talk_markers=("creo que", "o sea", "bueno,", "pues,"),
    small_talk=words("cosa creer gracias pensar querer saber"),
    informal=words("! me mi mis yo"),
    negations=words("ninguna ningún no nunca"),
    excess=words("demasiado"),
    possessives=words("mi mis"),
    cue_words={
        "say": "afirmar anunciar declarar según",
        "weekday": "lunes martes miércoles jueves viernes",
        "decide": "acordar aprobar decidir decisión",
        "thanks": "agradecer gracias",
        "connective": "además",
        "abstract": "abstract resumen",
        "introduction": "introducción",
        "conclusion": "conclusión",
    },
)

MODELLED = [GERMAN, SPANISH, FRENCH, PORTUGUESE, CHINESE]
