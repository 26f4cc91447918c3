"""The OpenAPI document, and a page that shows it with Swagger UI from the installed package."""

from importlib.resources import files

from flask import Blueprint, Response, request

from themegraph_service.openapi import Json, openapi_document

reference = Blueprint(
    "reference",
    __name__,
    static_folder=str(files("flask_swagger_ui") / "dist"),
    static_url_path="/docs/assets",
)

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>themegraph API</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><link rel="stylesheet" href="docs/assets/swagger-ui.css">
<div id="api"></div>
<script src="docs/assets/swagger-ui-bundle.js"></script><script src="docs/start.js"></script>
"""
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'"
)


@reference.get("/openapi.json")
def document() -> Json:
    """Serve the OpenAPI document."""
    return openapi_document(request.script_root)


@reference.get("/docs")
def page() -> Response:
    """Serve the page that shows it."""
    return Response(_PAGE, headers={"Content-Security-Policy": _POLICY})


@reference.get("/docs/start.js")
def script() -> Response:
    """Serve the script that starts Swagger UI."""
    start = 'SwaggerUIBundle({url: "openapi.json", dom_id: "#api", validatorUrl: null});'
    return Response(start, mimetype="text/javascript")
