"""The application for any WSGI server: `creator_frontend_web.wsgi:app`."""

import atexit

import creator_core as cc
from creator_frontend_web.app import create_app

_runner = cc.AgentRunner()
atexit.register(_runner.close)

app = create_app(cc.discover(), _runner)
