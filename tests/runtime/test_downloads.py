"""Downloads from a mirror of the test's own, whose files can differ from their checksums."""

import hashlib
import io
import json
import ssl
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from tests.certificates import Certificate
from themegraph.errors import UnavailableError
from themegraph.runtime import conda, downloads
from themegraph_cli.stack import maven


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def publish(folder, path, content):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(content)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Serves a folder at `url`, and at `tls_url` with a certificate that only a capath trusts."""
    certificate = Certificate(tmp_path / "trusted")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    plain, secure = (ThreadingHTTPServer(("127.0.0.1", 0), handler) for _ in range(2))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate.path, certificate.key)
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    for server in (plain, secure):
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    (tmp_path / "user").mkdir()
    url, tls_url = (
        f"http://127.0.0.1:{plain.server_port}",
        f"https://127.0.0.1:{secure.server_port}",
    )
    monkeypatch.setattr(conda, "CHANNEL", url)
    for name, value in {
        "SSL_CERT_FILE": tmp_path / "no such file",
        "SSL_CERT_DIR": certificate.folder,
        "HF_ENDPOINT": tls_url,
        "NO_PROXY": "127.0.0.1",
        "HOME": tmp_path / "user",
        "XDG_CACHE_HOME": tmp_path / "user",
        "THEMEGRAPH_CACHE": tmp_path / "cache",
    }.items():
        monkeypatch.setenv(name, str(value))
    yield SimpleNamespace(folder=tmp_path / "mirror", tls_url=tls_url, user=tmp_path / "user")
    for server in (plain, secure):
        server.shutdown()
        server.server_close()


def package(weights):
    files = {
        "site-packages/tiny/tiny-1/weights": weights,
        "info/index.json": b'{"name": "spacy-model-tiny", "version": "1", "build": "0", '
        b'"build_number": 0}',
        "info/files": b"site-packages/tiny/tiny-1/weights\n",
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def publish_package(folder, listed, served):
    record = {"name": "spacy-model-tiny", "version": "1", "build": "0", "build_number": 0}
    record |= {"depends": [], "subdir": "noarch", "sha256": sha256(listed)}
    name = "spacy-model-tiny-1-0.tar.bz2"
    publish(folder, "noarch/repodata.json", json.dumps({"packages": {name: record}}).encode())
    publish(folder, f"noarch/{name}", served)


def model():
    return downloads.spacy_model("tiny", "1") / "weights"


def program():
    return downloads.programs("tiny", ["spacy-model-tiny"]) / "site-packages/tiny/tiny-1/weights"


@pytest.mark.parametrize("fetch", [model, program])
def test_a_package_is_used_only_if_it_has_the_checksum_in_the_index(mirror, fetch):
    genuine = package(b"genuine")
    publish_package(mirror.folder, listed=genuine, served=package(b"altered"))
    with pytest.raises(UnavailableError, match=sha256(genuine)):
        fetch()

    publish_package(mirror.folder, listed=genuine, served=genuine)
    assert fetch().read_bytes() == b"genuine"
    assert not list(mirror.user.iterdir())


def test_a_file_of_the_hub_is_used_only_if_it_has_its_pinned_digest(mirror):
    wanted = {"onnx/model.onnx": sha256(b"genuine"), "config.json": None}
    publish(mirror.folder, "some/model/resolve/main/config.json", b"{}")
    with pytest.raises(UnavailableError, match="answered 404"):
        downloads.hub_files("some/model", wanted)

    publish(mirror.folder, "some/model/resolve/main/onnx/model.onnx", b"altered")
    with pytest.raises(UnavailableError, match=f"model.onnx has the SHA-256 {sha256(b'altered')}"):
        downloads.hub_files("some/model", wanted)

    publish(mirror.folder, "some/model/resolve/main/onnx/model.onnx", b"genuine")
    folder = downloads.hub_files("some/model", wanted)
    assert (folder / "onnx/model.onnx").read_bytes() == b"genuine"
    assert not list(mirror.user.iterdir())

    with pytest.raises(UnavailableError, match="SHA-256"):  # what is cached serves no other pin
        downloads.hub_files("some/model", wanted | {"onnx/model.onnx": sha256(b"newer")})


def test_a_mirror_that_the_system_does_not_trust_is_refused(mirror, monkeypatch, tmp_path):
    publish(mirror.folder, "some/model/resolve/main/config.json", b"{}")
    monkeypatch.setenv("SSL_CERT_DIR", str(Certificate(tmp_path / "another").folder))
    with pytest.raises(UnavailableError, match="CERTIFICATE_VERIFY_FAILED"):
        downloads.hub_files("some/model", {"config.json": None})


@pytest.fixture(scope="module")
def java():
    return maven.java_home().parents[1]


def test_maven_trusts_a_capath_and_refuses_a_wrong_checksum(java, mirror, monkeypatch, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / java.name).symlink_to(java)
    pom = "org/apache/maven/plugins/maven-dependency-plugin/3.8.1/maven-dependency-plugin-3.8.1.pom"
    publish(mirror.folder, pom, b"<project/>")
    publish(mirror.folder, f"{pom}.sha1", b"0" * 40)
    (tmp_path / "settings.xml").write_text(
        "<settings><mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf>"
        f"<url>{mirror.tls_url}</url></mirror></mirrors></settings>"
    )
    monkeypatch.setenv("MAVEN_ARGS", f"--settings={tmp_path / 'settings.xml'}")
    with pytest.raises(UnavailableError, match="Checksum validation failed"):
        maven.jars()
    assert not list(mirror.user.iterdir())
