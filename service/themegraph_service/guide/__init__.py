"""A guide and a style sheet for Neo4j Browser. They hold no data, and so need no key."""

from importlib.resources import files
from typing import NamedTuple

from flask import Blueprint, Response, render_template, request, url_for

from themegraph_cypher.browser import editor_link
from themegraph_service.backend import backend

guide = Blueprint("guide", __name__, template_folder="templates", url_prefix="/browser")


class GuideQuery(NamedTuple):
    """One query of the guide."""

    title: str
    purpose: str
    query: str


def slides() -> list[GuideQuery]:
    """One for each query. Its file's name is the title, and its opening comment the purpose."""
    found = []
    for file in sorted((files(__name__) / "queries").iterdir(), key=lambda file: file.name):
        title = file.name.removesuffix(".cypher").partition("_")[2].replace("_", " ")
        comment, _, query = file.read_text(encoding="utf-8").partition("\n")
        found.append(GuideQuery(title.capitalize(), comment.removeprefix("// "), query.strip()))
    return found


def guide_link(browser: str | None) -> str | None:
    """Not `cmd=play`, which runs before the login, while the Browser does not yet trust us."""
    return editor_link(browser, f":play {_address('guide.page')}")


@guide.get("/guide")
def page() -> str:
    """Serve the guide."""
    return render_template("guide.html", slides=slides(), style_url=_address("guide.style"))


@guide.get("/style.grass")
def style() -> Response:
    """Serve the style sheet."""
    return Response((files(__name__) / "style.grass").read_bytes(), mimetype="text/plain")


@guide.after_request
def _open_to_the_browser(response: Response) -> Response:
    """Neo4j Browser has an origin of its own, and asks first whether it may send its headers."""
    response.headers["Access-Control-Allow-Origin"] = "*"
    response.headers["Access-Control-Allow-Headers"] = "*"
    return response


def _address(endpoint: str) -> str:
    return backend().settings.url + url_for(endpoint).removeprefix(request.script_root)
