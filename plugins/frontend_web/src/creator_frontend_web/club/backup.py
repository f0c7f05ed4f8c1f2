"""A backup, for the owner to download."""

from creator_frontend_web.serving.routes import Routes

routes = Routes()
