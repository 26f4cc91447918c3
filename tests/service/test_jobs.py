import io

import pypdfium2
import pytest

from tests.stacks import wait_for
from tests.texts import long_text, notes
from themegraph.errors import ConflictError, NotFoundError
from themegraph.model.submissions import Upload

INPUT = "MATCH (job:Job {id: $id}) RETURN job.input IS NOT NULL AS kept"


def blank_pdf():
    pdf, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    pdf.new_page(200, 200)
    pdf.save(file)
    return Upload(filename="scan.pdf", content=file.getvalue())


def test_a_failed_job_says_why_leaves_nothing_and_fails_alone(client, cypher, collection):
    results = client.submit_many(collection, [*notes(3), blank_pdf(), *notes(6)[3:]])
    jobs = client.wait_all(results)
    assert [job.status for job in jobs] == ["succeeded"] * 3 + ["failed"] + ["succeeded"] * 3
    assert (jobs[3].error.code, jobs[3].attempts) == ("no_text_layer", 0)
    assert "text layer" in jobs[3].error.message
    assert "scan.pdf" not in [info.id for info in client.documents(collection)]
    assert [cypher(INPUT, id=job.id)[0]["kept"] for job in jobs[2:4]] == [False, True]


def test_a_failed_replacement_leaves_the_old_document(client, collection):
    client.wait(client.submit(collection, "Moss holds water.", id="a"))
    assert client.wait(client.submit(collection, blank_pdf(), id="a")).status == "failed"
    assert client.document(collection, "a").text == "Moss holds water."


def test_a_failed_job_can_be_retried_until_its_document_moves_on(client, cypher, collection):
    failed = client.wait(client.submit(collection, blank_pdf()))
    assert client.wait(client.retry(failed)).finished > failed.finished
    later = client.wait(client.submit(collection, "Moss holds water.", id="scan.pdf"))
    for job, reason in ((failed, "sent again"), (later, "Only a failed job")):
        with pytest.raises(ConflictError, match=reason):
            client.retry(job)
    client.delete(collection, "scan.pdf")
    assert cypher(INPUT, id=failed.id) == [{"kept": False}]


@pytest.mark.parametrize("stop", ["cancel", "delete"])
def test_a_running_job_that_is_stopped_writes_nothing(stack, client, cypher, collection, stop):
    job = client.submit(collection, long_text(150_000), id="long")
    wait_for(lambda: client.job(job).status == "running")
    client.cancel(job) if stop == "cancel" else client.delete(collection, "long")
    assert client.job(job).status == "cancelled"
    log = (stack.home / "logs" / "worker.log").read_text
    wait_for(lambda: job.id in log())
    assert list(client.documents(collection)) == []
    assert cypher(INPUT, id=job.id) == [{"kept": False}]
    assert cypher("MATCH (t:Term {collection: $name}) RETURN t", name=collection) == []


def test_a_job_that_has_succeeded_cannot_be_cancelled(client, collection):
    job = client.wait(client.submit(collection, "Moss holds water."))
    with pytest.raises(ConflictError):
        client.cancel(job)
    assert client.job(job) == job


def test_an_invented_job_is_not_found(client):
    with pytest.raises(NotFoundError):
        client.wait("0123456789abcdef")


def test_old_records_expire(client, cypher, collection):
    old, new = client.wait_all(client.submit_many(collection, notes(2)))
    cypher("MATCH (job:Job {id: $id}) SET job.finished = 1000, job.sequence = 1000", id=old.id)
    wait_for(lambda: list(client.jobs(collection)) == [new], 20)
    assert len(list(client.documents(collection))) == 2
