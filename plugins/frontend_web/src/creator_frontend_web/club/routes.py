"""The roster, and what the owner may do to a player."""

from creator_frontend_web.serving.routes import Routes

routes = Routes()
