"""Recognising a browser, or giving it the cookie by which it will be recognised."""

from flask import Response, after_this_request, request

from creator_frontend_web.cookies import VISITOR_COOKIE, fingerprint, new_secret, set_secret_cookie


def admit_visitor() -> str:
    """Return who is asking. The reply gives them their cookie, or renews it."""
    secret = request.cookies.get(VISITOR_COOKIE) or new_secret()

    @after_this_request
    def remember(response: Response) -> Response:
        set_secret_cookie(response, VISITOR_COOKIE, secret)
        return response

    return fingerprint(secret)
