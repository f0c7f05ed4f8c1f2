"""Creation's two screens. The web frontend serves the matches that they draw."""

from flask import Flask, render_template, request


def create_app() -> Flask:
    """Build the page."""
    app = Flask(__name__)
    app.add_url_rule("/", "setup", lambda: render_template("setup.html"))
    app.add_url_rule("/games/<game_id>", "game", lambda game_id: render_template("game.html"))
    app.context_processor(lambda: {"site": request.script_root.rpartition("/pages/")[0]})
    return app
