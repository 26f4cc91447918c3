"""No answer is lost, overwritten by another, or counted twice, however its table is edited."""

import io

from hypothesis import given
from hypothesis import strategies as st

from themegraph.errors import InputError
from themegraph.model.tables import Columns
from themegraph.reading.entries import TableRow
from themegraph.reading.ledger import Ledger
from themegraph.reading.placement import SentRow, StoredRow
from themegraph.reading.tables import read_table


class Collection:
    """Keeps what the ledger places, as the service does."""

    def __init__(self):
        self.rows, self.texts = {}, {}

    def send(self, name, *lines, on_conflict=None, **columns):
        ledger = Ledger(on_conflict)
        ledger.learn(self.rows)
        table = read_table(io.BytesIO("\n".join(lines).encode()), name, Columns(**columns))
        rows = [entry for entry in table.entries if isinstance(entry, TableRow)]
        ids = ledger.place(table, [SentRow.of(row.document, row.key) for row in rows])
        self.rows, self.gone = ledger.stored, list(ledger.gone())
        self.texts |= {
            id: row.document.text for id, row in zip(ids, rows, strict=True) if isinstance(id, str)
        }
        return [id.code if isinstance(id, InputError) else id for id in ids]

    def forget_tables(self):
        """Format 1 had the same ids, and no record of their files."""
        self.rows = {id: StoredRow(None, row.text_digest, "old") for id, row in self.rows.items()}


ANSWERS = st.lists(st.sampled_from(["No", "Yes", "Moss", "Peat", "Weirs", "Otters"]), min_size=1)


@given(st.lists(ANSWERS, min_size=2, max_size=5), st.booleans())
def test_an_edited_table_keeps_every_answer_once_until_it_is_pruned(editions, is_old):
    collection = Collection()
    for answers in editions:
        before = dict(collection.texts)
        ids = collection.send("a.csv", "text", *answers)
        assert before.items() <= collection.texts.items()
        assert [collection.texts[id] for id in ids] == answers
        assert sorted(ids + collection.gone) == sorted(collection.texts)
        if not is_old:
            for answer in answers:
                most = max(answers.count(answer), [*before.values()].count(answer))
                assert [*collection.texts.values()].count(answer) == most
        elif not before:
            collection.forget_tables()


def test_unnumbered_rows_keep_their_ids_as_they_move():
    collection = Collection()
    assert collection.send("a.csv", "text", "Moss", "Peat", "Weirs") == [
        f"a.csv#{n}" for n in (1, 2, 3)
    ]
    collection.forget_tables()
    assert collection.send("a.csv", "text", "Otters", "Weirs", "Moss") == [
        f"a.csv#{n}" for n in (4, 3, 1)
    ]
    assert collection.gone == ["a.csv#2"]


def test_of_two_equal_answers_the_one_that_left_is_gone():
    collection = Collection()
    collection.send("a.csv", "text,age", "No,30", "No,41")
    assert collection.send("a.csv", "text,age", "No,41") == ["a.csv#2"]


def test_an_id_from_another_file_is_refused_or_kept_apart_or_replaced():
    collection = Collection()
    collection.send("one.csv", "id,text,wave", "1,Moss,1", "2,Peat,1", "3,No,1")
    second = "two.csv", "id,text,wave", "1,Weirs,2", "2,Otters,2", "3,No,2", "4,Eels,2"
    assert collection.send(*second) == [*["id_conflict"] * 3, "4"]
    kept = ["two.csv/1", "two.csv/2", "two.csv/3", "4"]
    assert collection.send(*second, on_conflict="keep-both") == kept
    assert collection.send(*second[:2], "1,Weirs leak,2", *second[3:]) == kept
    assert collection.send("three.csv", "id,text", "1,Bogs", on_conflict="replace") == ["1"]
    assert collection.send("four.jsonl", '{"id": 2, "text": "Fens"}') == ["2"]


def test_a_later_export_of_the_same_survey_adds_only_its_new_rows():
    collection = Collection()
    collection.send("may.csv", "id,text", "1,Moss", "2,Peat")
    assert collection.send("june.csv", "id,text", "1,Moss", "2,Peat", "3,Eels") == ["1", "2", "3"]


def test_a_tables_own_row_is_replaced_but_not_by_another_file_of_its_name():
    collection = Collection()
    collection.send("a.csv", "id,text", "1,Moss", "2,Peat")
    assert collection.send("a.csv", "id,text", "1,Moss", "2,Peat bogs") == ["1", "2"]
    other = "a.csv", "id,text", "1,Weirs", "2,Otters", "3,Eels"
    assert (collection.send(*other), collection.gone) == (["id_conflict"] * 3, [])
    for on_conflict in ("keep-both", None):
        assert collection.send(*other, on_conflict=on_conflict) == [f"a.csv/{n}" for n in (1, 2, 3)]


def test_rows_of_an_unknown_file_are_recognised_by_their_texts():
    collection = Collection()
    collection.send("a.csv", "id,text", "1,Moss", "2,Peat")
    collection.forget_tables()
    assert collection.send("a.csv", "id,text", "1,Moss", "2,Eels") == ["1", "id_conflict"]


def test_choosing_more_columns_counts_no_answer_twice():
    collection = Collection()
    table = "a.csv", "key,likes,dislikes", "r1,Moss,Peat"
    assert collection.send(*table, text_column="likes") == ["a.csv#1"]
    both = {"text_column": ["likes", "dislikes"], "id_column": "key"}
    assert collection.send(*table, **both) == ["a.csv#1", "r1#dislikes"]
