"""The pages' blueprint, their templates, and what every template may use."""

from typing import Any

from flask import Blueprint, Response, g, request, session, url_for
from jinja2 import ChoiceLoader, PackageLoader

from themegraph.errors import ThemegraphError
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.narrowing import Narrowing
from themegraph.report import templating
from themegraph_service.pages.wording import worded
from themegraph_service.problems import problem_of, problem_response

CSRF_HEADER = "X-CSRF-Token"  # our scripts send it with every request
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

pages = Blueprint("pages", __name__, static_folder="static", static_url_path="/assets")
_loaders = [PackageLoader(__package__), PackageLoader(templating.__package__)]
templates = templating.templates.overlay(loader=ChoiceLoader(_loaders))


def page(template: str, **values: object) -> Response:
    """Render one of the pages' templates."""
    known = {"collection": _collection(), "me": g.get("caller")} | values
    g.collection = known["collection"]
    html = templates.get_template(f"pages/{template}").render(known)
    return Response(html, headers={"Content-Security-Policy": POLICY})


def error_response(error: Exception) -> Response:
    """A page for a person, and a problem for a program."""
    unrouted = request.url_rule is None and not request.path.startswith("/v1")
    lost = unrouted and "text/html" in request.accept_mimetypes.values()
    if not (lost or request.blueprint == "pages") or CSRF_HEADER in request.headers:
        return problem_response(error)
    problem = problem_of(error)
    unseen = problem.code in ("collection_not_found", "wrong_collection")
    detail = worded(ThemegraphError(problem.code, *(problem.parts or [problem.detail])))
    values = {"problem": problem, "detail": detail} | ({"collection": None} if unseen else {})
    response = page("error.html", **values)
    response.status_code = problem.status
    return response


@pages.get("/assets/report.css")
def styles() -> Response:
    """Serve the style sheet that the pages share with the reports."""
    response = Response(templating.style_sheet(), mimetype="text/css")
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response


def given(name: str) -> list[str]:
    """A parameter's values. A form sends its blank fields too, and they count as left out."""
    return [value for value in request.args.getlist(name) if value.strip()]


def within(endpoint: str, **values: Any) -> str:
    """The address of another page of this collection, narrowed as this one is."""
    narrowing = {name: given(name) for name in Narrowing.model_fields}
    return url_for(f"pages.{endpoint}", **{"collection": _collection(), **narrowing, **values})


def _collection() -> str | None:
    """The collection that the page is about: the one that it was given, or that of its path."""
    return g.get("collection") or (request.view_args or {}).get("collection")


def here(endpoint: str | None = None, /, **changes: Any) -> str:
    """This page's address with some parameters changed, or another page's with the same ones."""
    values = {name: given(name) for name in request.args if not name.startswith("_")}
    for name in ("endpoint", "cursor"):
        values.pop(name, None)
    target = f"pages.{endpoint}" if endpoint else request.endpoint or ""
    return url_for(target, **{**values, **(request.view_args or {}), **changes})


def passage_url(passage: Citation) -> str:
    """Return the address of a passage within its document."""
    at = f"{passage.start}-{passage.end}"
    return within("document", document_id=passage.document_id, at=at, _anchor="cited")


def term_url(term: str) -> str:
    """Return the address of a term's page."""
    return within("term", term=term)


templates.globals = templates.globals | {
    **{f.__name__: f for f in (given, here, passage_url, term_url, url_for, within, worded)},
    "request": request,
    "session": session,
}
