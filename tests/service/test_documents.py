import re

import pytest

import themegraph
from tests.texts import BEAVERS, EXAMPLES, PEAT, notes
from themegraph.model.http import path_segment

PARTS = ["segments", "keywords", "keyphrases", "summary", "graph", "similar", "keywords/dam"]


def finished(http, response):
    assert response.status_code == 202, response.text
    return http.get(response.headers["Location"], params={"wait": 60}).json()


def test_a_document_goes_in_and_its_analysis_comes_out(http, collection):
    url = f"/v1/collections/{collection}/documents"
    body = {"id": "b", "text": BEAVERS, "title": "Dams", "date": "2024-03", "options": {"top": 3}}
    job = finished(http, http.post(url, json=body))
    assert (job["status"], job["document_id"], job["error"]) == ("succeeded", "b", None)
    analysis = http.get(f"{url}/b").json()
    assert (analysis["text"], analysis["title"], analysis["date"]) == (BEAVERS, "Dams", "2024-03")
    assert len(analysis["keywords"]) == 3
    for part in PARTS[:4]:
        assert http.get(f"{url}/b/{part}").json() == {"items": analysis[part], "next": None}
    assert http.delete(f"{url}/b").status_code == 204
    assert [http.request(m, f"{url}/b").status_code for m in ("GET", "DELETE")] == [404, 404]


@pytest.mark.parametrize(
    "name",
    [
        "a/b/segments",
        "#1?x=2&y",
        "100%",
        "%2F",
        "Größe 河流 🦫",
        "..",
        "/",
        " a ",
        "'\"\\\n",
        "é" * 1000,
    ],
)
def test_any_id_works_on_every_route(client, http, collection, name):
    collection += "/ü?"
    client.wait(client.submit(collection, BEAVERS, id=name))
    url = f"/v1/collections/{path_segment(collection)}/documents/{path_segment(name)}"
    assert http.get(url).json()["id"] == name
    assert [http.get(f"{url}/{part}").status_code for part in PARTS] == [200] * len(PARTS)
    assert client.describe(collection, name, title="T").title == "T"
    assert client.search(collection, "dam")[0].document_id == name
    client.delete(collection, name)
    assert list(client.documents(collection)) == []


@pytest.mark.parametrize(
    ("language", "text", "query"),
    [("ar", "التطبيق لا يعمل بعد التحديث", "تحديث"), ("ja", "アプリが起動しない", "アプリ")],
)
def test_a_language_without_a_model_is_stored_with_a_warning_and_found(
    client, collection, language, text, query
):
    job = client.wait(client.submit(collection, text, id="review"))
    (warning,) = job.warnings
    assert f"no model for the language '{language}'" in warning
    assert client.search(collection, query)[0].document_id == "review"


def test_a_summary_of_another_length_is_what_the_library_gives(client, collection):
    client.wait(client.submit(collection, PEAT, id="p"))
    for words in (25, 200):
        expected = themegraph.analyze(PEAT, summary_words=words).summary
        assert client.document_summary(collection, "p", words=words) == expected
    assert len(client.document_summary(collection, "p", sentences=7)) == 7


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        ('{"text": ""}', 422, "empty_text", "empty"),
        ('{"text": 5}', 422, "invalid_document", "text"),
        ('{"title": "x"}', 422, "invalid_document", "text"),
        ('{"text": "Moss.", "top": 3}', 422, "invalid_document", "inside `options`"),
        ('{"text": "Moss.", "options": {"tops": 3}}', 422, "invalid_option", "tops"),
        ('{"text": "Moss.", "options": {"top": "3"}}', 422, "invalid_option", "top"),
        ('{"text": "Moss.", "language": "jp"}', 422, "unsupported_language", "jp"),
        ('{"text": "Moss.", "metadata": {"x": NaN}}', 422, "invalid_document", "metadata|range"),
        ('{"text": "half \\ud83d"}', 422, "invalid_text", "half a character"),
        ('{"text": "Moss."', 400, "malformed_json", "JSON"),
        ("[]", 422, "invalid_body", "object"),
    ],
)
def test_bad_input_gets_a_problem_that_names_the_cause(http, collection, body, status, code, cause):
    response = http.post(f"/v1/collections/{collection}/documents", content=body)
    assert response.headers["Content-Type"] == "application/problem+json"
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert re.search(cause, response.json()["detail"])
    assert http.get(f"/v1/collections/{collection}").status_code == 404


def test_an_uploaded_file_is_read_by_a_worker(http, collection):
    url = f"/v1/collections/{collection}/documents"
    files = {"file": ("meeting.vtt", (EXAMPLES / "meeting.vtt").read_bytes())}
    form = {"options": '{"exclude_speakers": ["chair"]}', "metadata": '{"kind": "talk"}'}
    assert finished(http, http.post(url, files=files, data=form))["status"] == "succeeded"
    analysis = http.get(f"{url}/meeting.vtt").json()
    assert analysis["metadata"] == {"kind": "talk"}
    assert analysis["segments"][0]["start_time"] == 2
    assert "Chair" not in {sentence["speaker"] for sentence in analysis["summary"]}


def test_a_batch_gives_a_job_or_an_error_for_each_line(client, http, collection):
    lines = [
        '{"id": 1, "text": "Moss holds water.", "extra": 1}',
        "{oops",
        "",
        '{"text": " "}',
        '{"text": "Ferns."}',
    ]
    response = http.post(f"/v1/collections/{collection}/batches", content="\r\n".join(lines))
    first, broken, empty, last = response.json()["items"]
    assert (response.status_code, first["document_id"]) == (202, "1")
    assert [(item["line"], item["error"]["code"]) for item in (broken, empty)] == [
        (2, "invalid_json"),
        (4, "empty_text"),
    ]
    assert client.wait(last["id"]).status == "succeeded"


def test_a_table_becomes_a_document_a_row(client, http, collection):
    files = {"file": ("answers.csv", b"key;said;site\nr1;The weir leaks.;north\nr2;;south\n")}
    url = f"/v1/collections/{collection}"
    assert http.post(f"{url}/documents", files=files).json()["code"] == "table_of_documents"
    form = {"text_column": "said", "id_column": "key"}
    job, refusal = http.post(f"{url}/batches", files=files, data=form).json()["items"]
    client.wait(job["id"])
    assert client.document(collection, "r1").metadata == {"site": "north"}
    assert "answers.csv:3" in refusal["error"]["message"]


def test_details_change_without_another_analysis(client, collection):
    client.wait(client.submit(collection, PEAT, id="p", title="Peat", metadata={"a": 1, "b": 2}))
    before = client.document(collection, "p")
    client.describe(collection, "p", date="2021-05-04", metadata={"a": None, "c": [3]})
    changed = {"date": "2021-05-04", "metadata": {"b": 2, "c": [3]}}
    assert client.document(collection, "p") == before.model_copy(update=changed)
    assert [info.id for info in client.documents(collection, where=["c=3"], since="2021")] == ["p"]
    assert len(list(client.jobs(collection))) == 1


def test_lists_come_in_pages(client, http, collection):
    documents = notes(23, paragraphs=1)
    client.wait_all(client.submit_many(collection, documents))
    for url, field in {
        f"/v1/collections/{collection}/documents?": "id",
        f"/v1/jobs?collection={collection}": "document_id",
    }.items():
        first = http.get(url).json()
        second = http.get(f"{url}&cursor={first['next']}").json()
        assert (len(first["items"]), second["next"]) == (20, None)
        found = sorted(item[field] for item in first["items"] + second["items"])
        assert found == [document["id"] for document in documents]
        assert http.get(f"{url}&cursor=nonsense").json()["code"] == "invalid_cursor"
