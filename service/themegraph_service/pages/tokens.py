"""Sign-in links, and the secrets behind them and the cookie. No database holds any of them."""

import hmac
import secrets

from itsdangerous import BadData, TimestampSigner

from themegraph.errors import AccessError, InputError
from themegraph.runtime.settings import Settings

LINK_MINUTES = 10


def secret_for(purpose: str, settings: Settings) -> bytes:
    """It follows from the owner's key, so every API process has it, and a new key changes it."""
    if settings.api_key is None:
        raise InputError("no_api_key", "There is no owner's key here. Run `themegraph up` first.")
    return hmac.digest(settings.api_key.get_secret_value().encode(), purpose.encode(), "sha256")


def sign_in_link(settings: Settings) -> str:
    """The token is in the fragment, which a browser sends to no server and so to no log."""
    token = _signer(settings).sign(secrets.token_urlsafe(12)).decode()
    return f"{settings.url}/sign-in#{token}"


def nonce_of(token: str, settings: Settings) -> str:
    """What tells a genuine, fresh token from every other."""
    try:
        return _signer(settings).unsign(token, max_age=60 * LINK_MINUTES).decode()
    except BadData:
        raise stale_link() from None


def stale_link() -> AccessError:
    """Return the error for a link that is used, old or forged."""
    return AccessError(
        "unauthorized",
        f"A sign-in link works once, within {LINK_MINUTES} minutes. "
        "Run `themegraph link` for a new one.",
    )


def _signer(settings: Settings) -> TimestampSigner:
    return TimestampSigner(secret_for("sign-in link", settings))
