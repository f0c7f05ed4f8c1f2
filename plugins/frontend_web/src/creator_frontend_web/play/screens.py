"""CREATOR's screens, which are the site's first."""

from creator_frontend_web.serving.game_screens import ANY_MATCH, GameScreens, Template

_START = Template("setup", ("/catalogue", "/player", "/gallery", "/journey"))
_OF_A_MATCH = {
    "": Template("game", ("/matches/{match_id}", "/player")),
    "review": Template("review"),
    "retry": Template("retry"),
}
SCREENS = {"creator": GameScreens("/", _START, ANY_MATCH, _OF_A_MATCH, {}, "picture.png")}
