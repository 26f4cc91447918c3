"""A stack that cannot fetch the encoder, and what happens when a worker has it after all."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from tests.feedback import feedback, ids_by_subject
from tests.pages.conftest import Visitor
from tests.stacks import Stack, wait_for
from tests.workers.conftest import running
from themegraph.runtime.settings import DEFAULT_ENCODER


@pytest.fixture
def empty_hub(tmp_path_factory):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path_factory.mktemp("hub"))
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_without_the_encoder_topics_go_by_words_until_it_comes(tmp_path, empty_hub):
    absent = {"THEMEGRAPH_ENCODER": "example/absent", "HF_ENDPOINT": empty_hub}
    with Stack(tmp_path, absent) as stack, stack.up(workers=1).client() as client:
        client.wait_all(client.submit_many("campsite", feedback()))
        topics = client.topics("campsite", wait=120)
        ids = ids_by_subject(topics.items)
        assert (topics.stale, topics.encoder, len(ids)) == (False, None, 4)
        (warning,) = topics.warnings
        assert "words alone" in warning
        assert "example--absent" in warning
        status = stack.cli("status").stdout
        assert status.startswith("The stack is ready.")
        assert warning in status
        with Visitor(stack.settings().url) as owner:
            owner.sign_in(key=stack.settings().api_key.get_secret_value())
            assert warning in owner.page("/collections/campsite").text_content()

        client.edit_topic("campsite", ids["wifi"], label="Connectivity")
        with running(stack, "worker", workers=1):  # with the default settings
            wait_for(lambda: client.topics("campsite").encoder == DEFAULT_ENCODER)
            topics = client.topics("campsite", wait=120)
        assert (ids_by_subject(topics.items), topics.warnings) == (ids, [])
        assert "Connectivity" in [topic.label for topic in topics.items]
