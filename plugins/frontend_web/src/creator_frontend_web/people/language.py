"""The language that a player has chosen."""

from typing import TypedDict

from creator_frontend_web.serving.bodies import Typed
from creator_frontend_web.serving.errors import InvalidError
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit

routes = Routes()


class LanguageChoice(TypedDict):
    """An installed language's code, such as `es`."""

    language: Typed


@routes.post("/profile/language")
def choose_language(visit: Visit, body: LanguageChoice) -> LanguageChoice:
    """Has your pages and your desktop in a language. Replies follow `Accept-Language` alone."""
    codes = [each.code for each in visit.site.registry.language_menu()]
    if body["language"] not in codes:
        raise InvalidError(f"That language is not installed. There are: {', '.join(codes)}.")
    visit.player(admit=True).choose_language(body["language"])
    return body
