"""The secret cookies that tie a browser to a player."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import timedelta

from flask import Response, after_this_request, request

from creator_frontend_web.clients import Client, asking, network_of

VISITOR_COOKIE = "creator_visitor"
ORIGINAL_COOKIE = "creator_session"

_LIFETIME = timedelta(days=365)


def new_secret() -> str:
    """Return a value that cannot be guessed."""
    return secrets.token_urlsafe(24)


def fingerprint(secret: str) -> str:
    """Return what the store keeps in place of a secret."""
    return hashlib.sha256(secret.encode()).hexdigest()


def identify(player_of: Callable[[str], str], *, admit: bool = False) -> Client:
    """Return who made this request. With `admit`, the reply gives or renews their cookie."""
    secret = request.cookies.get(VISITOR_COOKIE)
    if admit:
        secret = cookie = secret or new_secret()

        @after_this_request
        def remember(response: Response) -> Response:
            set_secret_cookie(response, VISITOR_COOKIE, cookie)
            return response

    player = player_of(fingerprint(secret)) if secret else None
    client = Client(player, network_of(request.environ.get("REMOTE_ADDR") or ""))
    asking.set(client)
    return client


def set_secret_cookie(response: Response, name: str, secret: str) -> None:
    """Set a cookie that scripts cannot read and other sites cannot post with."""
    # Believed from anyone: all that it can do is make the sender's own cookie stricter.
    forwarded_scheme = request.headers.get("X-Forwarded-Proto", "").split(",")[0].strip()
    response.set_cookie(
        name,
        secret,
        max_age=_LIFETIME,
        path=request.script_root or "/",
        httponly=True,
        samesite="Lax",
        secure=request.is_secure or forwarded_scheme.lower() == "https",
    )
