"""Gives the web game's first page something to show, through the API."""

import io
import re
import zipfile
from urllib.parse import urljoin

import sqlalchemy as sa

from game_page import current_match, greedy_move

PHONE = {"width": 360, "height": 640}
PACK = {"cat.txt": "Name: <b>Cat\n#.#\n###", "owl.csv": "1,1\n1,0", "whale.txt": "#######\n" * 5}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def own(page):
    """How many cells each of the visitor's formations has, by name."""
    listed = page.request.get(urljoin(page.url, "/api/v1/catalogue")).json()["formations"]
    return {each["name"]: sum(map(sum, each["grid"])) for each in listed if each["own"]}


def create(page, **settings):
    reply = page.request.post(urljoin(page.url, "/api/v1/matches"), data=settings)
    assert reply.ok, reply.text()
    return reply.json()


def act(page, match, action, **details):
    url = urljoin(page.url, f"/api/v1/matches/{match['id']}/{action}")
    reply = page.request.post(url, data={"revision": match["revision"], **details})
    assert reply.ok, reply.text()
    return reply.json()


def win(page, opponent):
    """Win on LINE, against an agent that does not race."""
    match = create(page, formation="shape_LINE", opponent=opponent)
    while action := match["next"]:
        details = {"move": "-".join(greedy_move(match))} if action == "move" else {}
        match = act(page, match, action, **details)
    assert match["outcome"]["winner"] == "BLUE"


def damage(app, match_id):
    tear = sa.text("UPDATE creator_matches SET state = 'torn' WHERE id = :id")
    with app.site.store.database.writing() as connection:
        connection.execute(tear, {"id": match_id})


def arrived(page):
    """The match that the page goes to."""
    page.wait_for_url(re.compile("/match/"))
    return current_match(page)
