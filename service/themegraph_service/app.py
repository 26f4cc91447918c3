"""The Flask application."""

from wsgiref.types import WSGIEnvironment

from flask import Flask, Response, session

from themegraph.model.document import MAX_FILE_BYTES
from themegraph.runtime.settings import Settings
from themegraph_cypher.bounded import BoundedStore
from themegraph_service import api  # noqa: F401 - registers the operations
from themegraph_service.access import caller, holder_of
from themegraph_service.backend import Backend
from themegraph_service.guide import guide
from themegraph_service.health import health
from themegraph_service.operations import OPERATIONS
from themegraph_service.pages.site import add_pages
from themegraph_service.reference import reference
from themegraph_service.routing import Encoded, RawPaths
from themegraph_workers.broker import Broker

MAX_BODY_BYTES = MAX_FILE_BYTES * 4 // 3 + 2**21  # the largest file, in base64, with its details


def create_app(settings: Settings) -> Flask:
    """Make the application, with the API and the pages."""
    app = Flask(__name__, static_folder=None)
    app.extensions["themegraph"] = Backend(settings, BoundedStore(settings), Broker(settings))
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES, MAX_FORM_MEMORY_SIZE=2**21)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.converters["default"] = Encoded
    app.url_map.merge_slashes = False
    app.wsgi_app = RawPaths(app.wsgi_app, settings.url)  # type: ignore[assignment]
    for operation in OPERATIONS:
        name = operation.function.__name__
        app.add_url_rule(operation.path, name, operation.serve, methods=[operation.method])
    app.register_blueprint(health)
    app.register_blueprint(reference)
    app.register_blueprint(guide)
    add_pages(app, settings)
    app.after_request(_with_safe_headers)
    return app


def require_key(app: Flask, environ: WSGIEnvironment) -> None:
    """Raise unless a request's headers hold a valid key, or the cookie of someone signed in."""
    with app.request_context(environ):
        if "key" in session:
            holder_of(session["key"])
        else:
            caller()


def _with_safe_headers(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers.setdefault(
        "Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
