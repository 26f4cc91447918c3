"""The certificate authorities that themegraph trusts: the system's, or else Mozilla's."""

import ssl
from pathlib import Path

import certifi

# OpenSSL finds a certificate in a folder by a name such as `5ad8a5d6.0`, and ignores other files.
HASHED_NAME = "[0-9a-f]" * 8 + ".[0-9]*"


def certificate_files() -> list[Path]:
    """Return the PEM files that Python trusts, which may be one bundle, a folder, or both."""
    system = ssl.get_default_verify_paths()
    files = [Path(system.cafile)] if system.cafile else []
    if system.capath:
        files += sorted(path for path in Path(system.capath).glob(HASHED_NAME) if path.exists())
    return files or [Path(certifi.where())]


def tls_context() -> ssl.SSLContext:
    """Return a client context that verifies servers against `certificate_files`."""
    context = ssl.create_default_context(cafile=certificate_files()[0])
    if folder := ssl.get_default_verify_paths().capath:
        context.load_verify_locations(capath=folder)  # Its files are read as they are needed.
    return context
