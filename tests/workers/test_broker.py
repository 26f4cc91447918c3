"""The broker sends its password only to the Redis that the settings name."""

import subprocess
from contextlib import contextmanager

import pytest
import redis
from cryptography import x509

from tests.certificates import LOOPBACK, Certificate
from tests.ports import free_port, is_listening
from tests.stacks import wait_for
from themegraph.runtime.settings import Settings
from themegraph_cli.stack.redis import fetch
from themegraph_workers.broker import Broker


@contextmanager
def tls_redis(certificate):
    """A Redis's URL over TLS, and a function that counts the logins that it has seen there."""
    plain, secure = free_port(), free_port()
    options = {
        "bind": "127.0.0.1",
        "port": plain,
        "tls-port": secure,
        "tls-cert-file": certificate.path,
        "tls-key-file": certificate.key,
        "tls-auth-clients": "no",
        "save": "",
    }
    arguments = [str(word) for name, value in options.items() for word in (f"--{name}", value)]
    with subprocess.Popen([fetch(), *arguments], stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: is_listening(plain))
            with redis.Redis("127.0.0.1", plain, protocol=2) as admin:

                def logins():
                    return {"cmdstat_auth", "cmdstat_hello"} & set(admin.info("commandstats"))

                yield f"rediss://default:secret@127.0.0.1:{secure}/0", logins
        finally:
            server.kill()


def broker_at(url):
    return Broker(Settings(redis_url=url))


@pytest.mark.parametrize(
    ("host", "is_trusted", "is_genuine"),
    [(LOOPBACK, True, True), (LOOPBACK, False, False), (x509.DNSName("other.test"), True, False)],
    ids=["genuine", "unknown issuer", "another host's certificate"],
)
@pytest.mark.parametrize("trust", ["system", "url"])
def test_only_a_verified_server_gets_the_password(
    host, is_trusted, is_genuine, trust, tmp_path, monkeypatch
):
    certificate = Certificate(tmp_path / "server", host)
    authority = certificate if is_trusted else Certificate(tmp_path / "other")
    if trust == "system":
        monkeypatch.setenv("SSL_CERT_FILE", str(authority.path))
    with tls_redis(certificate) as (url, logins):
        broker = broker_at(url if trust == "system" else f"{url}?ssl_ca_certs={authority.path}")
        assert broker.is_up() == is_genuine
        assert broker.wake(1) == is_genuine
        assert bool(logins()) == is_genuine


@pytest.mark.parametrize("name", ["BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL"])
def test_another_projects_celery_variables_are_ignored(name, monkeypatch):
    monkeypatch.setenv(f"CELERY_{name}", "redis://127.0.0.1:2/0")
    celery = broker_at("redis://127.0.0.1:1/0").celery
    assert celery.connection_for_read().port == celery.connection_for_write().port == 1
