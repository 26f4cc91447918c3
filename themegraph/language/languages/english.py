"""English, the language that every shipped weight was fitted on."""

from themegraph.language.languages.record import (
    HESITATIONS,
    LATIN_ABBREVIATIONS,
    LATIN_STOP_WORDS,
    LanguageRules,
    words,
)

ENGLISH = LanguageRules(
    "en",
    pipeline="en_core_web_sm",
    varieties=("pcm",),
    widespread=True,
    plurals_in_s=True,
    links=words("of & 's ’s"),
    bland=words(
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April "
        "May June July August September October November December hundred thousand million "
        "billion percent today yesterday tomorrow thing stuff lot kind sort way figure Figure "
        "Table section Section subsection paragraph chapter Chapter "
        "bit time minute hour day week month year tonight Today Tonight "
        "Applause Crosstalk Inaudible Laughter"  # as transcribers write them, in brackets
    ),
    stop_words=LATIN_STOP_WORDS | words("approx approx. eg esp ie incl resp viz"),
    fillers=HESITATIONS
    | words(
        "aha er erm gonna gotta huh kinda mm-hmm nah ooh uh uh-huh uhm um umm wanna yeah yep yes "
        "yup"
    ),
    slurs=words("gon na wan"),
    emphasis=words(
        "all also am an and any are as at be both but by can do each etc for has have he her his "
        "if in is just may me more most much must my no none nor not now of off ok okay on one "
        "only or our out own same see she so some than that the them then they this to too two up "
        "very vs was we well were what when why will with yeah yep yes you your"
    ),
    nouns_among_stop_words=words("back call can front mine name show side well will"),
    invariable=words(
        "athletics data dynamics economics electronics ethics genetics linguistics mathematics "
        "mechanics media metadata news physics politics series species statistics subspecies"
    ),
    irregular_plurals={"leaves": "leaf", "theses": "thesis"},
    abbreviations=LATIN_ABBREVIATIONS
    | words(
        "approx capt ch chap cmdr col dept eg eq eqn eqs esp fed figs gov hon ie incl lt mlle mme "
        "mr mrs ms nr pp pub ref refs reg rep resp rev sec secs sect sen seq sgt sr stat ste supp "
        "viz vol vols"
    ),
    number_signs=words("art c ed ex no nos op p para pt tab"),
    talk_markers=(
        *("i think", "you know", "i mean", "i guess", "yeah", " um ", " um,", " uh"),
        *("thank you", "mr. chair", "madam chair"),
    ),
    small_talk=words(
        "able alright bit bunch cool couple dunno fine glad gotcha grateful guess guy hello hey hi "
        "imagine interesting kind know let like look lot mean need nice one pleased reckon sorry "
        "sort stuff suppose sure thank thanks thing think try ve want welcome wonder "
        "applause crosstalk inaudible laughter"
    ),
    addressees=words("alright chair chairman hon. madam mr mr. mrs mrs. ms ms. speaker thanks"),
    general_nouns=words(
        "answer area case colleague course day end example fact hour idea issue item minute "
        "moment month number people person place point problem question reason sense side "
        "situation term time today tomorrow type way week year yesterday"
    ),
    informal=words("! i me my you your n't nt please"),
    negations=words("cannot n't never no not nt"),
    excess=words("too"),
    aspect_verbs=words("continue fail keep quit refuse stop"),
    particles=words("back down into off out up"),
    final_particles=words("in on through"),
    possessives=words("her his its my our their your"),
    signposts=words(
        "agenda another finally item let move next present presentation second start talk third "
        "topic turn"
    ),
    sign_offs=words("alright anyway good ok okay right thank thanks"),
    cue_words={
        "we": "we our",
        "i": "i my me",
        "you": "you",
        "propose": "address argue describe develop examine explore introduce investigate "
        "present propose",
        "result": "achieve conclude demonstrate evaluate experiment find improve "
        "improvement outperform result show",
        "work": "article essay paper report research review study survey thesis work",
        "this": "this",
        "cross_reference": "appendix clause equation fig fig. figure paragraph section "
        "subparagraph subsection table",
        "example": "e.g e.g. example instance",
        "and": "and",
        "be": "be",
        "hedge": "could future if might no not would",
        "enact": "enactment",
        "name": "call cite entitle name",
        "define": "mean meaning",
        "edit": "insert redesignate strike",
        "amend": "amend authorize establish prohibit require",
        "say": "accord announce say spokesman spokesperson spokeswoman tell",
        "weekday": "monday tuesday wednesday thursday friday saturday sunday yesterday tonight",
        "hesitation": "er erm hmm mm uh um",
        "doubt": "guess if maybe might perhaps probably whether wonder",
        "decide": "adopt agree approve decide decision resolve settle vote",
        "commit": "gon gonna must shall will",
        "let": "let",
        "request": "ask propose recommend urge",
        "deadline": "deadline month tomorrow week",
        "thanks": "apologise apologize apology applause bless congratulate "
        "congratulation grateful pleased sorry thank thanks welcome",
        "audience": "chair citizen colleague congress distinguished everybody everyone "
        "fellow friend gentleman gentlemen guest lady madam member members mr mr. "
        "president speaker",
        "procedure": "agenda item meeting minute presentation slide",
        "backward": "above aforementioned furthermore however moreover nevertheless "
        "nonetheless preceding these",
        "connective": "accordingly additionally afterwards again also alternatively another "
        "besides both consequently conversely earlier finally further hence "
        "indeed instead lastly later likewise meanwhile next other otherwise "
        "second secondly similarly so specifically still subsequently such "
        "that then thereafter therefore third thirdly thus which yet",
        "linking_noun": "addition case comparison contrast end example fact hand instance "
        "meantime reason result turn word",
        "anaphor": "he her his it its latter she their these they this those",
        "period": "act afternoon agreement bill book chapter document evening guide "
        "month morning policy rule season spring summer week weekend winter "
        "year",
        "command": "assume click consider email follow imagine let listen note please "
        "read recall see subscribe suppose visit watch",
        "abstract": "abstract summary",
        "introduction": "introduction overview",
        "conclusion": "conclude concluding conclusion conclusions discussion summary",
        "related_work": "previous prior relate related",
        "definitions": "definition definitions interpretation",
        "findings": "finding findings",
    },
)
