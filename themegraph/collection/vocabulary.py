"""Which spellings of a collection are one word: its cases and inflections, but no derived word."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints, Table, changes
from themegraph.language.dictionary import is_ordinary
from themegraph.language.mentions import TermWord, key_of
from themegraph.language.terms import LONGEST_ACRONYM
from themegraph.model.word_index import Case, WordClass, WordIndex

# "Building" is a form of "build" if at least this share of its uses are the verb. "Housing" is
# so seldom a verb that it is no form of "house".
INFLECTION_SHARE = 0.25
FAINT_VOTE = 1e-6  # a tagger leaves names and capitals as they are, so they tell no lemma
STRESS_RATIO = 4  # capitals this much rarer than the plain word are stress: "this APP"


class EntryRegister:
    """Numbers the entries of many documents' indexes, so that each is kept once."""

    def __init__(self) -> None:
        self.forms: list[str] = []
        self.keys: list[str] = []
        self.table = Table(np.zeros((0, 4), np.int32))
        """By entry: the numbers of its key and of its lemma's, its class and its case."""
        self._entry_of: dict[tuple[str, str, int, int], int] = {}
        self._key_of: dict[str, int] = {}
        self._lock = threading.Lock()

    def numbers(self, index: WordIndex) -> Ints:
        """Return the shared number of each of a document's entries."""
        columns = (index.forms, index.lemmas, index.word_class.tolist(), index.case.tolist())
        entries = list(zip(*columns, strict=True))
        with self._lock:
            numbers, rows = list(map(self._entry_of.get, entries)), []
            for place in [place for place, number in enumerate(numbers) if number is None]:
                form, lemma, word_class, case = entry = entries[place]
                numbers[place] = self._entry_of[entry] = len(self.forms)
                self.forms.append(form)
                rows.append((self._number(key_of(form)), self._number(lemma), word_class, case))
            if rows:
                self.table.extend(np.array(rows))
            return np.array(numbers, np.int32)

    def _number(self, key: str) -> int:
        number = self._key_of.setdefault(key, len(self.keys))
        if number == len(self.keys):
            self.keys.append(key)
        return number


class _Uses(NamedTuple):
    """The entries that a collection uses, and how often."""

    key: Ints
    lemma: Ints
    word_class: Ints
    case: Ints
    times: Ints


class Vocabulary:
    """The spellings and words of a collection.

    A spelling is a key, or that key as an acronym: number 2k is "aids" and 2k + 1 is "AIDS". A
    word has the number of its base spelling. Keys are sorted, so that no number depends on the
    order in which the documents came.
    """

    def __init__(self, register: EntryRegister, entries: Ints, language: str) -> None:
        self._language = language
        times = np.bincount(entries)
        used = np.flatnonzero(times)
        rows = register.table.rows[used]
        numbers = sorted(np.unique(rows[:, :2]).tolist(), key=register.keys.__getitem__)
        self.keys: list[str] = [register.keys[number] for number in numbers]
        self._number_of = {key: number for number, key in enumerate(self.keys)}
        renumbered = np.zeros(max(numbers, default=0) + 1, np.int32)
        renumbered[numbers] = np.arange(len(numbers))
        key, lemma = renumbered[rows[:, :2]].T
        uses = _Uses(key, lemma, rows[:, 2], rows[:, 3], times[used])

        self._is_stop = self._count(uses, uses.word_class == WordClass.STOP) > 0
        plain = self._count(uses, uses.case == Case.PLAIN)
        capitals = self._count(uses, uses.case == Case.CAPITALS)
        self._has_acronym = self._acronyms(capitals)
        mostly_capitals = (capitals > plain)[key]
        written_so = np.where(uses.case == Case.SHOUTED, mostly_capitals, uses.case != Case.PLAIN)
        spelling = 2 * key + (written_so & self._has_acronym[key])
        base = 2 * lemma + (written_so & self._has_acronym[lemma])

        self.spelling_of_entry = np.zeros(len(times), np.int32)
        self.spelling_of_entry[used] = spelling
        self.times: Ints = np.bincount(spelling, uses.times, len(self)).astype(np.intp)
        """By spelling."""
        reading = self._readings(uses, spelling, base)
        self.word_of_spelling = self._words(reading)
        self._forms = self._forms_of_words(reading, plain, capitals)
        by_class = (self.word_of_spelling[spelling], uses.word_class)
        self.classes: Floats = sparse.coo_array(
            (uses.times.astype(np.float32), by_class), (len(self), len(WordClass))
        ).toarray()
        """By word and WordClass: how often it is used so."""

    def __len__(self) -> int:
        return 2 * len(self.keys)

    def name(self, word: int) -> str:
        """Return the base spelling of a word, which finds that word again."""
        key = self.keys[word // 2]
        return key.upper() if word % 2 else key

    def forms(self, words: Sequence[int]) -> Ints:
        """Return the spellings that count as any of these words."""
        rows = [self._forms.indices[slice(*self._forms.indptr[w : w + 2])] for w in words]
        return np.unique(np.concatenate([np.zeros(0, np.int32), *rows]))

    def knows(self, word: TermWord) -> bool:
        """Tell whether the documents write a word so, or write a form whose lemma it is."""
        return word.key in self._number_of

    def times_written(self, key: str) -> int:
        """Return how often the documents write a key, in any case."""
        number = self._number_of.get(key)
        return 0 if number is None else int(self.times[2 * number : 2 * number + 2].sum())

    def meanings(self, word: TermWord) -> list[int]:
        """Return the words that a user means by this one: two, if capitals may be stress."""
        key = word.key if self.knows(word) else word.lemma
        if (number := self._number_of.get(key)) is None:
            return []
        plain, acronym = self.word_of_spelling[2 * number : 2 * number + 2].tolist()
        if word.case == Case.PLAIN:
            return [plain]
        if self._has_acronym[number]:
            return [acronym] if word.case == Case.CAPITALS else [plain, acronym]
        # No document has it as an acronym. "TAX" can only be the word, but "AIDS" is not "aid".
        inflected = plain != 2 * number or key != word.key
        if word.case == Case.CAPITALS and (inflected or self._is_stop[number]):
            return [] if self._may_be_either(word.key, self._is_stop[number]) else [plain]
        return [plain]

    def of_graph_name(self, word: TermWord) -> TermWord:
        """Restore the capitals of a word of a Term's name, which is a lemma in small letters."""
        number = self._number_of.get(word.key)
        if number is None or not self._has_acronym[number]:
            return word
        is_lemma = self.times[2 * number] and self.word_of_spelling[2 * number] == 2 * number
        return word if is_lemma else word._replace(case=Case.CAPITALS)

    def _count(self, uses: _Uses, among: Bools) -> Ints:
        """By key."""
        return np.bincount(uses.key, uses.times * among, len(self.keys)).astype(np.intp)

    def _acronyms(self, capitals: Ints) -> Bools:
        """By key: whether its capitals are another word. NATO and "Nato" are the same one."""
        has_acronym = np.zeros(len(self.keys), bool)
        for number in np.flatnonzero(capitals).tolist():
            has_acronym[number] = self._may_be_either(self.keys[number], self._is_stop[number])
        return has_acronym

    def _may_be_either(self, key: str, is_stop: bool) -> bool:
        return len(key) <= LONGEST_ACRONYM and (is_stop or is_ordinary(key, self._language))

    def _readings(self, uses: _Uses, spelling: Ints, base: Ints) -> sparse.coo_array:
        """By spelling and base: how many of the spelling's uses are a form of that base."""
        faint = (uses.word_class == WordClass.NAME) | (uses.case != Case.PLAIN)
        untold = faint & (spelling == base)
        votes = sparse.coo_array(
            (uses.times * np.where(untold, FAINT_VOTE, 1), (spelling, base)), (len(self),) * 2
        )
        votes.sum_duplicates()
        total = np.bincount(votes.row, votes.data, len(self))
        votes.data *= self.times[votes.row] / total[votes.row]
        votes.data = votes.data.round(3)  # or the order of the sums could break a tie
        return votes

    def _words(self, reading: sparse.coo_array) -> Ints:
        """By spelling: the word that it is mostly a form of.

        A spelling that is often a lemma is a word itself: "savings" makes "saving" one.
        """
        as_lemma = np.bincount(reading.col, reading.data, len(self))
        commonest_first = np.lexsort((reading.col, -reading.data, reading.row))
        commonest = commonest_first[changes(reading.row[commonest_first])]
        word = np.arange(len(self))
        inflected = commonest[(as_lemma < INFLECTION_SHARE * self.times)[reading.row[commonest]]]
        word[reading.row[inflected]] = reading.col[inflected]
        word = word[word]  # a lemma may be a form in its turn
        bases = np.unique(word)
        word[bases] = bases
        return word.astype(np.int32)

    def _forms_of_words(
        self, reading: sparse.coo_array, plain: Ints, capitals: Ints
    ) -> sparse.csr_array:
        """By word and spelling: whether the spelling counts as the word."""
        word = self.word_of_spelling
        used = np.flatnonzero(self.times)
        often = reading.data >= INFLECTION_SHARE * self.times[reading.row]
        plain_spelling = 2 * np.arange(len(self.keys))
        is_base = (word[plain_spelling] == plain_spelling) & ~self._is_stop
        stress = plain_spelling[self._has_acronym & is_base & (plain >= STRESS_RATIO * capitals)]
        words = np.concatenate([word[used], word[reading.col[often]], stress])
        spellings = np.concatenate([used, reading.row[often], stress + 1])
        return sparse.csr_array((np.ones(len(words), bool), (words, spellings)), (len(self),) * 2)
