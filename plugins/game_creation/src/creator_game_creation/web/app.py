"""Creation's two screens. The web frontend serves the matches that they draw."""

from http import HTTPStatus

from flask import Flask, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from creator_game_creation.engine import Box


def create_app() -> Flask:
    """Build the page."""
    app = Flask(__name__)
    app.context_processor(lambda: {"site": request.script_root.rpartition("/pages/")[0]})
    # A seat's name depends on how many share the walls.
    names = {
        f"{axes}/{players}": [
            [gate.name, gate.initials] for gate in Box((5,) * axes, players).gates
        ]
        for axes in (2, 3)
        for players in range(2, 9)
    }

    @app.get("/")
    def setup() -> str:
        return render_template("setup.html", names=names)

    @app.get("/games/<game_id>")
    def game(game_id: str) -> str:
        return render_template("game.html", game_id=game_id)

    @app.get("/games/<game_id>/")
    def game_with_slash(game_id: str) -> Response:
        return redirect(url_for("game", game_id=game_id))

    @app.errorhandler(HTTPStatus.NOT_FOUND)
    def missing(_error: Exception) -> tuple[str, int]:
        return render_template("missing.html"), HTTPStatus.NOT_FOUND

    return app
