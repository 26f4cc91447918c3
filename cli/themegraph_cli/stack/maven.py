"""Java from conda-forge, and Neo4j, its Browser and GDS from Maven Central."""

import os
import shutil
import subprocess
import tempfile
import warnings
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.serialization import NoEncryption, pkcs12
from rich.console import Console

from themegraph.runtime import downloads
from themegraph.runtime.trust import certificate_files
from themegraph_cli.stack.home import CONFIG

# GDS 2.13 is the series for Neo4j 5.26.
VERSIONS = {"neo4j": "5.26.30", "gds": "2.13.9", "browser": "5.24.0"}


def java_home() -> Path:
    """Return the folder of the Java runtime, fetching it the first time."""
    return _tools() / "lib" / "jvm"


def jars() -> Path:
    """Return the folder whose `lib` and `plugins` serve every home, fetching it the first time."""
    return downloads.cached("neo4j-{neo4j}-gds-{gds}".format(**VERSIONS), _resolve)


def _tools() -> Path:
    return downloads.programs("java-21", ["openjdk 21.*", "maven 3.9.*"])


def _resolve(folder: Path) -> None:
    command = [str(_tools() / "bin" / "mvn"), "--batch-mode", "--strict-checksums"]
    command += ["-Dmaven.repo.local=repository"]
    command += [f"-D{name}.version={version}" for name, version in VERSIONS.items()]
    trust = "-Djavax.net.ssl.trustStore=trusted.p12 -Djavax.net.ssl.trustStorePassword="
    environment = os.environ | {
        "JAVA_HOME": str(java_home()),
        "MAVEN_OPTS": f"{trust} {os.environ.get('MAVEN_OPTS', '')}",
    }
    folder.mkdir()
    with tempfile.TemporaryDirectory(dir=folder) as name:
        project = Path(name)
        (project / "pom.xml").write_bytes((CONFIG / "pom.xml").read_bytes())
        (project / "trusted.p12").write_bytes(_trust_store())
        _follow(command, project, environment)
        for result in ("lib", "plugins"):
            shutil.move(project / result, folder)


def _follow(command: list[str], project: Path, environment: dict[str, str]) -> None:
    """Run Maven, showing how many files it has fetched in place of its output."""
    errors, fetched = [], 0
    with (
        Console(stderr=True).status("Fetching Neo4j and GDS (150 MB)") as status,
        subprocess.Popen(
            command,
            cwd=project,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as maven,
    ):
        for line in maven.stdout or ():
            if line.startswith("[INFO] Downloaded"):
                fetched += 1
                status.update(f"Fetching Neo4j and GDS (150 MB): {fetched} files so far")
            elif not line.startswith(("[INFO]", "[WARNING]")):
                errors.append(line.removeprefix("[ERROR]"))
    if maven.returncode:
        raise RuntimeError(f"Maven failed: {''.join(errors[:2])}")


def _trust_store() -> bytes:
    """The certificates that Python trusts. Java knows only its own, and so fails behind a proxy."""
    bundle = b"\n".join(path.read_bytes() for path in certificate_files())
    with warnings.catch_warnings(action="ignore"):  # Some old roots have malformed serial numbers.
        roots = dict.fromkeys(x509.load_pem_x509_certificates(bundle))
    named = [pkcs12.PKCS12Certificate(root, b"%d" % index) for index, root in enumerate(roots)]
    return pkcs12.serialize_java_truststore(named, NoEncryption())
