"""Signing in. The cookie is signed, and names a key by its hash, which is looked up each time."""

import hmac
import secrets
from datetime import timedelta

from flask import Flask, g, redirect, request, session, url_for
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue

from themegraph.errors import AccessError
from themegraph.runtime.settings import Settings
from themegraph_cypher.keys import hash_of
from themegraph_service.access import holder_of
from themegraph_service.backend import backend
from themegraph_service.pages import tokens
from themegraph_service.pages.rendering import CSRF_HEADER, page, pages

SESSION_DAYS = 14
OPEN_TO_ALL = {"pages.sign_in", "pages.static", "pages.styles"}


class Sessions(SecureCookieSessionInterface):
    """Cookies that suit the address at which the service is reached."""

    def get_cookie_secure(self, app: Flask) -> bool:
        """Send the cookie only over TLS, wherever the service is reached by TLS."""
        return request.is_secure or backend().settings.url.startswith("https:")

    def get_cookie_path(self, app: Flask) -> str:
        """Keep the cookie within a proxy's prefix."""
        return request.script_root or "/"


def keep_sessions(app: Flask, settings: Settings) -> None:
    """Set an application up for signing in."""
    # Browsers share cookies among a host's ports, so each home needs a name of its own.
    home = tokens.secret_for(f"cookie name {settings.url}", settings).hex()[:12]
    app.secret_key = tokens.secret_for("cookie", settings)
    app.session_interface = Sessions()
    app.config.update(
        SESSION_COOKIE_NAME=f"themegraph_{home}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=SESSION_DAYS),
    )


@pages.before_request
def admit() -> ResponseReturnValue | None:
    """Every page is behind this."""
    if request.endpoint not in OPEN_TO_ALL:
        try:
            g.caller = holder_of(session.get("key"))
        except AccessError:
            if CSRF_HEADER in request.headers:
                raise AccessError("unauthorized", "You are signed out. Reload the page.") from None
            wanted = request.environ["PATH_INFO"] + f"?{request.query_string.decode('latin-1')}"
            back = wanted.rstrip("?") if request.method == "GET" and wanted != "/?" else None
            return redirect(url_for(".sign_in", next=back), 303)
    if request.method not in ("GET", "HEAD"):
        sent = request.headers.get(CSRF_HEADER) or request.form.get("csrf", "")
        if not (sent and hmac.compare_digest(sent.encode(), session.get("csrf", "").encode())):
            raise AccessError(
                "forged_request", "This form is out of date, or is another site's. Reload its page."
            )
    return None


@pages.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    """Show the form, or sign in with a key or a link's token."""
    if request.method != "POST":
        session.setdefault("csrf", secrets.token_urlsafe())
        return page("sign_in.html", refusal=None)
    try:
        token = request.form.get("token")
        key_hash = _redeem(token) if token else hash_of(request.form.get("key", "").strip())
        holder_of(key_hash)
    except AccessError as error:
        return page("sign_in.html", refusal=error.message), 401
    session.update(key=key_hash, csrf=secrets.token_urlsafe())
    session.permanent = True
    # Whatever `next` holds, it can only be a path of ours.
    path = "".join(filter(str.isprintable, request.args.get("next", ""))).lstrip("/\\ ")
    return redirect(f"{request.script_root}/{path}", 303)


@pages.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    """Forget the key."""
    session.clear()
    return redirect(url_for(".sign_in"), 303)


def _redeem(token: str) -> str:
    """The hash of the owner's key, for a token that no API process has seen before."""
    settings = backend().settings
    nonce = tokens.nonce_of(token, settings)
    remember = 2 * tokens.LINK_MINUTES * 60_000  # milliseconds, with room for clocks that differ
    unused = backend().store.rows("keys/spend_token", nonce=nonce, remember=remember)
    if not (unused and settings.api_key):
        raise tokens.stale_link()
    return hash_of(settings.api_key.get_secret_value())
