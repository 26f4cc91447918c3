"""The service against its own OpenAPI document, its metrics, and a proxy's prefix."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from tests.texts import BEAVERS
from themegraph_service.app import create_app
from themegraph_service.operations import OPERATIONS


@pytest.fixture(scope="module")
def api(stack):
    return schemathesis.openapi.from_url(f"{stack.settings().url}/openapi.json")


@pytest.fixture(scope="module")
def fuzzed(client):
    """A collection for reads to find. Writes go to another, so that it stays."""
    client.wait(client.submit("fuzzed", BEAVERS, id="known", date="2020-01-02"))
    return "fuzzed"


@pytest.mark.parametrize("served", OPERATIONS, ids=lambda served: served.function.__name__)
def test_no_request_gets_a_server_error_or_an_undocumented_reply(api, served, http, fuzzed):
    operation = api[served.path.replace("<", "{").replace(">", "}")][served.method]
    known = {"collection": fuzzed + "-writes" * (served.method != "GET"), "document_id": "known"}
    checks = [not_a_server_error, content_type_conformance, response_schema_conformance]

    @settings(max_examples=20, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    def attempt(case):
        for name in known.keys() & (case.path_parameters or {}).keys():
            case.path_parameters[name] = known[name]
        case.call_and_validate(
            headers={"Authorization": http.headers["Authorization"]}, checks=checks
        )

    attempt()


def test_metrics_count_jobs_workers_and_requests(http, library):
    families = text_string_to_metric_families(http.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    value = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert value["themegraph_jobs", "succeeded"] >= 5
    assert value["themegraph_worker_processes",] >= 1
    assert value["themegraph_request_seconds_count", "submit_batch", "202"] >= 1
    assert library not in str(samples)


@pytest.mark.parametrize("sent", ["", "/tools/graph"])
def test_links_carry_a_proxys_prefix_whether_or_not_it_is_passed_on(stack, http, collection, sent):
    public = stack.settings().model_copy(update={"api_url": "https://example.org/tools/graph"})
    behind = create_app(public).test_client()
    url, headers = f"{sent}/v1/collections/{collection}/documents", dict(http.headers)
    accepted = behind.post(url, json={"text": "Moss holds water."}, headers=headers)
    assert accepted.location == f"/tools/graph/v1/jobs/{accepted.json['id']}"
    assert behind.get(accepted.location, headers=headers).status_code == 200
    assert behind.get(f"{sent}/openapi.json").json["servers"] == [{"url": "/tools/graph"}]
