"""The secret cookies that tie a browser to its matches."""

import hashlib
import secrets
from datetime import timedelta

from flask import Response, request

VISITOR_COOKIE = "creator_visitor"
ORIGINAL_COOKIE = "creator_session"

_LIFETIME = timedelta(days=365)


def new_secret() -> str:
    """Return a value that cannot be guessed."""
    return secrets.token_urlsafe(24)


def fingerprint(secret: str) -> str:
    """Return what the store keeps in place of a secret."""
    return hashlib.sha256(secret.encode()).hexdigest()


def current_visitor() -> str | None:
    """Return who made this request, if their browser has started a match on the page."""
    secret = request.cookies.get(VISITOR_COOKIE)
    return fingerprint(secret) if secret else None


def set_secret_cookie(response: Response, name: str, secret: str) -> None:
    """Set a cookie that scripts cannot read and other sites cannot post with."""
    # Believed from anyone: all that it can do is make the sender's own cookie stricter.
    forwarded_scheme = request.headers.get("X-Forwarded-Proto", "").split(",")[0].strip()
    response.set_cookie(
        name,
        secret,
        max_age=_LIFETIME,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure or forwarded_scheme.lower() == "https",
    )
