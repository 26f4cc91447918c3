import pytest

from benchmarks.faults import FAULTS, fault_run
from tests.texts import notes


@pytest.mark.timeout(900)  # Eleven faults, each with its recovery.
def test_every_accepted_job_succeeds_while_parts_die_and_freeze_and_the_disk_fills(tmp_path):
    report = fault_run(tmp_path, notes(110), rounds=1, seed=1)
    assert len(report.faults) == len(FAULTS)
    assert report.statuses == {"succeeded": 110}
    assert set() < report.answers_on_a_full_disk.keys() <= {503, 507}
    assert (report.same_graph, report.projections, report.breaches) == (True, [], [])
