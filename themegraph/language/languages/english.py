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
    plurals_in_s=True,
    links=words("of & 's ’s"),
    bland=words(
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April "
        "May June July August September October November December hundred thousand million "
        "billion percent today yesterday tomorrow thing stuff lot kind sort way figure Figure "
        "Table section Section subsection paragraph chapter Chapter "
        "bit time minute hour day week month year"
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
        "sort stuff suppose sure thank thanks thing think try ve want welcome wonder"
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
)
