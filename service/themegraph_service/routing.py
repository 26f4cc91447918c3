"""Routing on the path as it was sent, so that %2F stays inside an id."""

from collections.abc import Iterable
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.routing import BaseConverter, ValidationError

from themegraph.model.http import path_segment


class RawPaths:
    """WSGI servers decode the path before routing. This restores it, less a proxy's prefix."""

    def __init__(self, application: WSGIApplication, public_url: str) -> None:
        self._application = application
        self._prefix = urlsplit(public_url).path

    def __call__(self, environ: WSGIEnvironment, start: StartResponse, /) -> Iterable[bytes]:
        path = environ["RAW_URI"].partition("?")[0]
        if path.startswith(f"{self._prefix}/") or path == self._prefix:
            path = path.removeprefix(self._prefix)  # some proxies pass it on, and some strip it
        environ["SCRIPT_NAME"], environ["PATH_INFO"] = self._prefix, path or "/"
        return self._application(environ, start)


class Encoded(BaseConverter):
    """One percent-encoded segment of a path, which may stand for any text."""

    def to_python(self, value: str) -> str:
        try:
            return unquote(value, errors="strict")
        except UnicodeDecodeError:
            raise ValidationError from None

    def to_url(self, value: object) -> str:
        return path_segment(str(value))
