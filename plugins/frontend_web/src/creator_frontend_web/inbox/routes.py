"""A player's challenges and unfinished matches."""

from creator_frontend_web.serving.routes import Routes

routes = Routes()
