import re

import pytest

from web_client import WebClient
from web_seat import owner_of

HOSTILE = "</script><img src=x id=injected>\\\" onfocus='x"
CATALOGUE = {
    "Lobby": "Vestíbulo",
    "Language": "Idioma",
    "Page not found": "No existe",
    "The server cannot be reached.": HOSTILE,
    "Site": HOSTILE,
    "Rulebook": HOSTILE,
    "That is too large: this server takes {size} at most.": "Más de {size}.",
    "{link} here": "<b>{link}",
}
PLUGIN = """
    def page(environ, start_response):
        start_response("200 OK", [("Content-Type", "text/html")])
        said = environ["creator.language"].word(cc.tr("Lobby"))
        return [f"{{environ['creator.header']}}<main>{{said}}</main>".encode()]

    @cc.hookimpl
    def creator_web_pages():
        return [cc.WebPageSpec("own", "Own", lambda store: page)]

    @cc.hookimpl
    def creator_languages():
        return [cc.LanguageSpec("gl", "gl", {path!r}, name="Galego", note="de proba")]
"""
GALICIAN = {"Accept-Language": "tlh, gl-ES;q=0.8, en;q=0.5"}


@pytest.fixture
def app(make_app, with_plugin, tmp_path):
    entries = (f'msgid "{english}"\nmsgstr "{ours}"\n' for english, ours in CATALOGUE.items())
    (path := tmp_path / "gl.po").write_text("\n".join(entries), "utf-8")
    return make_app(**with_plugin(PLUGIN.format(path=str(path))))


def language_of(client, path="/rules", **headers):
    text = client.get(path, headers={"Accept": "text/html", **headers}).text
    return re.search('<html lang="(.*?)"', text)[1]


def choose(client, code):
    return client.post("/api/v1/profile/language", json={"language": code})


def test_a_page_takes_the_choice_before_the_browsers_language(app):
    client = WebClient(app)
    assert (language_of(client), language_of(client, **GALICIAN)) == ("en", "gl")
    choose(client, "gl")
    assert (language_of(client), language_of(client, "/nowhere")) == ("gl", "gl")
    own = client.get("/pages/own/")
    assert "<main>Vestíbulo" in own.text
    assert "Accept-Language" in own.headers["Vary"]
    assert "There are: en, " in choose(client, "tlh").json["error"]
    choose(client, "en")
    assert language_of(client, **GALICIAN) == "en"


def test_a_reply_follows_the_header_alone_and_the_original_interface_nothing(app):
    def refusal(path, headers=None):
        return client.post(path, data="x" * 5000, headers=headers).json["error"]

    choose(client := WebClient(app), "gl")
    assert refusal("/api/v1/matches", GALICIAN) == "Más de 4 kB."
    assert refusal("/api/v1/matches") == refusal("/api/new", GALICIAN)
    assert refusal("/api/v1/matches").startswith("That is too large")


def test_the_choice_follows_the_player_and_not_the_browser(app):
    shared, phone = WebClient(app), WebClient(app)
    choose(shared, "gl")
    code = shared.post("/api/v1/profile", json={"name": "Ana"}).json["recovery_code"]
    phone.post("/api/v1/profile/sign-in", json={"code": code})
    assert (language_of(shared), language_of(phone)) == ("gl", "gl")
    shared.post("/api/v1/profile/sign-out")
    assert (language_of(shared), language_of(phone)) == ("en", "gl")


def test_a_visitor_is_sent_only_their_own_language(app):
    client = WebClient(app)
    assert "/languages/" not in client.get("/rules").text
    (address,) = re.findall('/languages/[^"]*', client.get("/rules", headers=GALICIAN).text)
    script = client.get(address)
    assert "Vestíbulo" in script.text
    assert "immutable" in script.headers["Cache-Control"]


def test_a_translation_is_text_in_a_template(app):
    assert "<img src=x" not in WebClient(app).get("/rules", headers=GALICIAN).text
    source = '{% set link %}<a>{{ "<" }}</a>{% endset %}{{ tr("{link} here", link=link) }}'
    templates = app.site.assets.templates(app.site.registry.language("gl"))
    assert templates.from_string(source).render() == "&lt;b&gt;<a>&lt;</a>"


def pick(page, name):
    page.locator("#language").click()
    with page.expect_navigation():
        page.locator("#languages").get_by_role("button", name=name).click()


def test_the_menu_changes_the_page_whose_scripts_show_translations_as_text(app, visit, findings):
    page = visit(app)
    page.locator("#language").click()
    assert findings(page) == []
    page.keyboard.press("Escape")
    pick(page, "Galego de proba")
    assert page.locator("#language").get_attribute("aria-label") == "Idioma"
    page.route("**/profile/language", lambda route: route.abort())
    page.locator("#language").click()
    page.get_by_role("button", name="English").click()
    page.locator("#languages-problem").get_by_text("<img src=x id=injected>").wait_for()
    assert page.locator("#injected").count() == 0


def test_a_choice_on_a_closed_servers_door_is_that_of_whoever_signs_in(app, visit):
    owner = owner_of(app)
    code = owner.post("club/roster", names="Ana")["players"][0]["code"]
    owner.post("club/access", closed=True)
    page = visit(app)
    page.goto(f"{page.url}welcome#{code}")
    page.locator("#confirm").wait_for()
    pick(page, "Galego de proba")
    with page.expect_navigation(url=re.compile(r":\d+/$")):
        page.locator("#confirm").click()
    assert page.locator("html").get_attribute("lang") == "gl"
    assert "language" not in page.url
