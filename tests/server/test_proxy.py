"""The API behind a real nginx, with TLS and a prefix, configured as the docs show."""

import json
import re
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from tests.certificates import Certificate
from tests.ports import free_port, is_listening
from tests.stacks import Stack, wait_for
from tests.texts import EXAMPLES, notes
from themegraph.errors import InputError
from themegraph.runtime.downloads import programs
from themegraph.runtime.trust import tls_context
from themegraph_service.app import MAX_BODY_BYTES

DOCS = (EXAMPLES.parent / "docs" / "deployment.md").read_text(encoding="utf-8")
(SERVER,) = re.findall(r"^```nginx\n(.*?)^```", DOCS, re.DOTALL | re.MULTILINE)
AROUND = """daemon off; master_process off; pid nginx.pid; events {{}}
user root root;  # Ignored without root. With it, the default group may not exist.
http {{ access_log off; {folders} {servers} }}"""


@contextmanager
def running(process):
    with process:
        try:
            yield
        finally:
            process.terminate()


def server_block(port, api_port, certificate):
    """The docs' block, with only its addresses and file names changed."""
    block = SERVER
    for shown, real in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{api_port}",
        "/etc/ssl/example.org.pem": certificate.path,
        "/etc/ssl/example.org.key": certificate.key,
    }.items():
        assert shown in block
        block = block.replace(shown, str(real))
    return block


@pytest.fixture(scope="module")
def proxy(stack, tmp_path_factory):
    """`front` is a stack whose URL is nginx's. `strict_url` leads to nginx's default body limit."""
    folder = tmp_path_factory.mktemp("nginx")
    certificate = Certificate(folder / "trusted")
    port, strict_port, api_port = free_port(), free_port(), free_port()
    strict = re.sub(r"client_max_body_size.*", "", server_block(strict_port, api_port, certificate))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        AROUND.format(
            folders="".join(f"{kind}_temp_path {kind};" for kind in kinds),
            servers=server_block(port, api_port, certificate) + strict,
        )
    )
    nginx = programs("nginx", ["nginx"]) / "sbin" / "nginx"
    behind = stack.settings()
    url, strict_url = (f"https://127.0.0.1:{each}/tools/graph" for each in (port, strict_port))
    settings = {
        "NEO4J_URI": behind.neo4j_uri,
        "NEO4J_PASSWORD": behind.neo4j_password.get_secret_value(),
        "REDIS_URL": behind.redis_url.get_secret_value(),
        "API_KEY": behind.api_key.get_secret_value(),
        "API_URL": url,
        "PORT": str(api_port),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(certificate.path))
        front = Stack(folder / "home", {f"THEMEGRAPH_{n}": value for n, value in settings.items()})
        command = [nginx, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
        with running(subprocess.Popen(command)), running(front.spawn("run", "api")):
            wait_for(lambda: is_listening(port) and is_listening(api_port))
            yield SimpleNamespace(front=front, url=url, strict_url=strict_url, folder=folder)


@pytest.fixture
def client(proxy):
    with proxy.front.client() as connected:
        yield connected


def padded(documents):
    """Documents that weigh 60 kB each, and take no longer to analyse for it."""
    return [each | {"text": each["text"] + " " * 60_000} for each in documents]


def test_documents_go_in_and_come_out_whatever_their_ids(client, collection):
    names = ["reports/2024/a b.txt", "../up", "100%?#é"]
    texts = {name: note["text"] for name, note in zip(names, notes(3), strict=True)}
    jobs = [client.submit(collection, text, id=name) for name, text in texts.items()]
    assert {job.status for job in client.wait_all(jobs)} == {"succeeded"}
    for name, text in texts.items():
        assert client.document(collection, name).text == text
    exported = b"".join(client.export(collection)).splitlines()
    assert {json.loads(line)["id"] for line in exported} == texts.keys()


def test_the_largest_body_passes_the_proxy(proxy, collection):
    key = proxy.front.settings().api_key.get_secret_value()
    answer = httpx.post(
        f"{proxy.url}/v1/collections/{collection}/documents",
        content=bytes(MAX_BODY_BYTES),
        headers={"Authorization": f"Bearer {key}"},
        verify=tls_context(),
        trust_env=False,
        timeout=200,
    )
    assert answer.json()["code"] == "malformed_json"


def test_batches_fit_the_default_body_limit_and_a_document_past_it_is_explained(
    proxy, client, collection
):
    client.url = proxy.strict_url
    jobs = client.wait_all(client.submit_many(collection, padded(notes(40))))
    assert [job.status for job in jobs] == ["succeeded"] * 40
    assert "too large body" not in (proxy.folder / "error.log").read_text()
    with pytest.raises(InputError, match="client_max_body_size"):
        client.submit(collection, "Beavers build dams. " * 60_000)


def test_the_sign_in_link_leads_to_pages_under_the_prefix(proxy):
    link = httpx.URL(proxy.front.cli("link").stdout.strip())
    assert str(link).startswith(f"{proxy.url}/sign-in")
    with httpx.Client(verify=tls_context(), trust_env=False, follow_redirects=True) as browser:
        form = browser.get(link).text
        csrf = re.search(r'name="csrf" value="(.*?)"', form)[1]
        token = link.fragment
        home = browser.post(f"{proxy.url}/sign-in", data={"csrf": csrf, "token": token})
        assert (home.status_code, str(home.url)) == (200, f"{proxy.url}/")
        assert [(each.secure, each.path) for each in browser.cookies.jar] == [
            (True, "/tools/graph")
        ]
        for path in re.findall(r'<(?:link|script)[^>]* (?:href|src)="(.*?)"', home.text):
            assert browser.get(home.url.join(path)).status_code == 200
