"""All the pages, put on an application."""

from flask import Flask

from themegraph.runtime.settings import Settings
from themegraph_service.pages import (  # noqa: F401 - the routes
    adding,
    browsing,
    codebook,
    deleting,
    exploring,
    filters,
    groups,
    links,
    mapping,
    reading,
    topics,
)
from themegraph_service.pages.rendering import error_response, pages
from themegraph_service.pages.sessions import keep_sessions


def add_pages(app: Flask, settings: Settings) -> None:
    """Add the workbench to an application."""
    keep_sessions(app, settings)
    app.register_blueprint(pages)
    app.register_error_handler(Exception, error_response)
