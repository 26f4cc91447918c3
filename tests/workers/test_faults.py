from benchmarks.faults import VICTIMS, fault_run
from tests.texts import notes


def test_every_accepted_job_succeeds_while_every_part_is_killed(tmp_path):
    outcome = fault_run(tmp_path, notes(90), kills=len(VICTIMS), seed=1)
    assert set(outcome.kills) == set(VICTIMS)
    assert outcome.statuses == {"succeeded": 90}
    assert (outcome.same_graph, outcome.projections, outcome.breaches) == (True, [], [])
