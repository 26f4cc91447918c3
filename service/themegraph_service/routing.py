"""Routing on the path as it was sent, so that %2F stays inside an id."""

from collections.abc import Iterable
from urllib.parse import quote, unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.routing import BaseConverter, ValidationError

from themegraph.model.http import path_segment


class RawPaths:
    """WSGI servers decode the path before routing. This restores it, less a proxy's prefix."""

    def __init__(self, application: WSGIApplication, public_url: str) -> None:
        self._application = application
        self._prefix = urlsplit(public_url).path

    def __call__(self, environ: WSGIEnvironment, start: StartResponse, /) -> Iterable[bytes]:
        """Set the path that the application routes on, and call it."""
        path = _raw_path(environ)
        if path.startswith(f"{self._prefix}/") or path == self._prefix:
            path = path.removeprefix(self._prefix)  # some proxies pass it on, and some strip it
        environ["SCRIPT_NAME"], environ["PATH_INFO"] = self._prefix, path or "/"
        return self._application(environ, start)


def _raw_path(environ: WSGIEnvironment) -> str:
    """WSGI has no standard name for it. With neither of the usual two, a %2F cannot be restored."""
    if not (target := environ.get("RAW_URI") or environ.get("REQUEST_URI")):
        return quote(environ.get("PATH_INFO", ""), encoding="latin-1")
    return str(target.partition("?")[0] if target.startswith("/") else urlsplit(target).path)


class Encoded(BaseConverter):
    """One percent-encoded segment of a path, which may stand for any text."""

    def to_python(self, value: str) -> str:
        """Decode a segment. One that is not UTF-8 matches no route."""
        try:
            return unquote(value, errors="strict")
        except UnicodeDecodeError:
            raise ValidationError from None

    def to_url(self, value: object) -> str:
        """Encode a value as one segment."""
        return path_segment(str(value))
