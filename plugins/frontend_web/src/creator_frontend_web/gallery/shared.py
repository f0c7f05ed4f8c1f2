"""The club's gallery."""

from creator_frontend_web.serving.routes import Routes

routes = Routes()
