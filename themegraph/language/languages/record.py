"""What the analysis has to know about one language."""

from collections.abc import Mapping
from dataclasses import dataclass, field


def words(text: str) -> frozenset[str]:
    """Return the words of a list that is written as one string."""
    return frozenset(text.split())


LATIN_ABBREVIATIONS = words("al ca cf dr fig prof st vs")
"""Scholars write these in every language that has the Latin alphabet."""

LATIN_STOP_WORDS = words("al al. cf cf. e.g e.g. et etc etc. i.e i.e. ibid ibid. viz. vs vs.")
"""Those that say nothing of a subject."""

HESITATIONS = words("ah eh hm hmm mhm mm mmm oh ok okay")
"""Transcribers spell these alike in most languages."""


@dataclass(frozen=True, eq=False)
class LanguageRules:
    """The facts about a language. Every field but the code has a default that does no harm.

    Words are in lower case, unless a field says otherwise.
    """

    code: str
    """Its ISO 639 code."""
    pipeline: str | None = None
    """The spaCy pipeline that is fetched for it on first use."""
    stemmer: str | None = None
    """Snowball's name for it, if that is not its code."""
    word_list: str | None = None
    """wordfreq's name for it, if that is not its code."""
    dictionary: str | None = None
    """simplemma's name for it, if that is not its code."""
    varieties: tuple[str, ...] = ()
    """py3langid's codes for what is read as this language."""
    widespread: bool = False
    """Whether any line in Latin letters is checked against its words, however it looks."""

    # Its grammar and spelling.
    unspaced: bool = False
    """Whether it is written without spaces between words."""
    spaces_end_sentences: bool = False
    """Whether a space stands where other languages have a full stop."""
    head_first: bool = False
    """Whether adjectives follow their noun."""
    capitalises_nouns: bool = False
    """Whether common nouns have a capital, so that one is no sign of a name."""
    solid_compounds: bool = False
    """Whether a compound is one word, so that a noun after a noun starts another phrase."""
    plurals_in_s: bool = False
    """Whether English spelling rules find a singular, with no help from the tagger."""
    closers: frozenset[str] = frozenset()
    """Quotation marks that close here, though they open in other languages."""

    # Its words.
    links: frozenset[str] = frozenset()
    """They join two noun phrases into one: quality OF service."""
    compound_links: frozenset[str] = frozenset()
    """The links that make one noun of two bare ones: chemin DE fer."""
    bland: frozenset[str] = frozenset()
    """Nouns, in their own case, that are no subject when alone: Black FRIDAY, cross SECTION."""
    stop_words: frozenset[str] = LATIN_STOP_WORDS
    """Those that spaCy's list lacks."""
    fillers: frozenset[str] = HESITATIONS
    """Sounds of speech. In capitals they are acronyms: HMM, ER."""
    slurs: frozenset[str] = frozenset()
    """Pieces of slurred speech (WAN NA), which are words when tagged as a noun or adjective."""
    emphasis: frozenset[str] = words("ok")
    """Short stop words and fillers whose capitals are emphasis. Others are acronyms: WHO, IT."""
    nouns_among_stop_words: frozenset[str] = frozenset()
    """spaCy's stop words that count when they are nouns: a WELL, a WILL."""
    invariable: frozenset[str] = frozenset()
    """Words that look like plurals, and are not the plural of anything: NEWS."""
    irregular_plurals: Mapping[str, str] = field(default_factory=dict)
    """The singulars that spaCy's lemmatiser gets wrong."""
    abbreviations: frozenset[str] = LATIN_ABBREVIATIONS
    """A full stop after one seldom ends a sentence."""
    number_signs: frozenset[str] = words("art no p pp")
    """The same, but only if a number comes next: NO. 12."""

    # For guessing parts of speech where there is no pipeline.
    conjugations: Mapping[str, str] = field(default_factory=dict)
    """An infinitive's ending, and a conjugated one. A word is a verb if the dictionary has both."""
    word_shapes: Mapping[str, str] = field(default_factory=dict)
    """Patterns of lemmas, each with its universal part of speech. The first that fits holds."""
    attached: str | None = None
    """A pattern of the particles that are written on to the start or the end of a word."""

    # For talk, such as a meeting.
    talk_markers: tuple[str, ...] = ()
    """Strings that recur in talk, and seldom in writing: "i mean"."""
    small_talk: frozenset[str] = frozenset()
    """Terms that say nothing in talk, even in a phrase: THING, GUESS, NICE."""
    addressees: frozenset[str] = frozenset()
    """The same, when they are tagged as names: Madam CHAIR."""
    general_nouns: frozenset[str] = frozenset()
    """Terms that in talk say something only in a phrase: young PEOPLE, real TIME."""

    # For remarks, such as a review.
    informal: frozenset[str] = words("!")
    """Tokens that show a short text to be someone's own remark: I, N'T."""
    negations: frozenset[str] = frozenset()
    """They are part of a remark's keyphrase: NOT working, NO refund."""
    excess: frozenset[str] = frozenset()
    """So are these: TOO expensive."""
    aspect_verbs: frozenset[str] = frozenset()
    """Terms of the verbs that lead to another: KEEPS freezing, STOPPED working."""
    particles: frozenset[str] = frozenset()
    """They belong to the verb before them: top UP."""
    final_particles: frozenset[str] = frozenset()
    """So do these, unless an object follows: log IN."""
    possessives: frozenset[str] = frozenset()
    """They stand where an article would: lost MY phone."""

    # For segments and summaries.
    signposts: frozenset[str] = frozenset()
    """Terms with which a speaker turns to another subject: the NEXT ITEM."""
    sign_offs: frozenset[str] = frozenset()
    """Terms with which one is closed: OKAY, THANK you."""
    cue_words: Mapping[str, str] = field(default_factory=dict)
    """Terms that show what a sentence is for, by the names of `summaries.cues.WordClass`."""
