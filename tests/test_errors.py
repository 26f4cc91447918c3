import pickle

from themegraph.errors import InputError, Option
from themegraph.model.jobs import Failure
from themegraph_cli.messages import worded
from themegraph_service.problems import problem_of

# A column's name that looks like an option is still the user's own text.
ERROR = InputError("ambiguous_date", "In '--id-column' give ", Option("date_order", "dmy"), ".")


def test_each_interface_spells_an_option_its_own_way():
    assert str(ERROR) == "In '--id-column' give date_order=\"dmy\"."
    assert problem_of(ERROR).detail == "In '--id-column' give date_order=dmy."
    assert worded(ERROR) == "In '--id-column' give --date-order dmy."


def test_an_option_stays_data_between_processes_and_over_http():
    received = Failure.model_validate_json(Failure.of(ERROR).model_dump_json())
    assert received.as_error().parts == pickle.loads(pickle.dumps(ERROR)).parts == ERROR.parts


def test_a_failure_that_names_no_option_is_a_code_and_a_message():
    failure = Failure.of(InputError("empty_text", "It is empty.").at("a.csv:2"))
    assert failure.model_dump() == {"code": "empty_text", "message": "a.csv:2: It is empty."}
