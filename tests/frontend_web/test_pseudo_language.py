"""Every page on a small phone, in a language that is 40% longer and has no English letter.

Whatever these tests type is in Cyrillic, so that it is not taken for English.
"""

import functools
import re
import time
from pathlib import Path
from urllib.parse import urljoin

import attrs
import jinja2
import pytest

import creator_core as cc
import creator_frontend_web
import creator_game_creation
import pseudo
from coached import about_to_win, blundered, decided, make_seasoned
from creator_core._player.puzzles import Puzzles
from creator_store import sign_in
from first_page import PHONE, act, damage, zipped
from game_page import current_match, expect, from_menu, greedy_move, settle, start, tap
from toy_game import Race, with_game
from web_seat import Visitor, owner_of

pytestmark = pytest.mark.slow

SHOWN_TEXT = Path(pseudo.__file__).with_name("shown_text.js").read_text("utf-8")
COUNT_REPLIES = """globalThis.awaitedReplies = 0;
for (const [owner, name] of [[globalThis, "fetch"], [Response.prototype, "json"]]) {
    const usual = owner[name];
    owner[name] = function (...given) {
        awaitedReplies++;
        return usual.apply(this, given).finally(() => setTimeout(() => awaitedReplies--));
    };
}"""
FAILING = """
class Failing:
    def choose(self, turn):
        raise RuntimeError("ой")

@cc.hookimpl
def creator_agents():
    return [cc.AgentSpec("failing", "Растяпа", Failing)]
"""
PROMISED = set()


def reaches(*places):
    """Fail a walk that met a fault, or missed one of these templates or dialogs."""
    PROMISED.update(places)

    def checked(test):
        @functools.wraps(test)
        def run(walk, **fixtures):
            test(walk, **fixtures)
            assert not walk.faults, "\n".join(f"{it} (at {at})" for it, at in walk.faults.items())
            assert set(places) - walk.reached == set()

        return run

    return checked


class Walk:
    """Notes the faults of each state that it is shown, so that one run lists them all."""

    def __init__(self, app, page, reached):
        self.app, self.page, self.site = app, page, page.url
        self.faults, self.reached = {}, reached
        self.untranslated = ""  # A pattern.
        page.add_init_script(COUNT_REPLIES)

    def look(self, awaited):
        self.page.locator(awaited).locator("visible=true").first.wait_for()
        shown = self.page.evaluate(SHOWN_TEXT)
        if shown["covered"]:  # The inbox's banner makes room for itself a frame after it comes.
            shown = self.page.evaluate(SHOWN_TEXT)
        self.reached.update(shown["dialogs"])
        texts = ((place, re.sub(self.untranslated, "", text)) for place, text in shown["texts"])
        english = [each for each in texts if pseudo.has_english(each[1])]
        for kind, found in (
            ("English", english),
            ("cut off", shown["cut"]),
            ("covered", shown["covered"]),
        ):
            for place, text in found:
                self.faults.setdefault(f"{kind} in {place}: {text.strip()}", awaited)

    def go(self, path, awaited):
        self.page.goto("about:blank")  # Or an address that differs only after # loads nothing.
        self.page.goto(urljoin(self.site, path))
        self.look(awaited)

    def click(self, control, awaited):
        self.page.locator(control).locator("visible=true").first.click()
        self.look(awaited)

    def peek(self, control, dialog):
        self.click(control, dialog)
        self.page.keyboard.press("Escape")

    def enter(self, field, text, awaited):
        self.page.fill(field, text)
        self.page.press(field, "Enter")
        self.look(awaited)

    def post(self, path, /, **body):
        reply = self.page.request.post(f"{self.site}api/v1/{path}", data=body)
        assert reply.ok, reply.text()
        return reply.json()

    def open_record(self, table, awaited):
        url = f"{self.site}api/v1/matches/import?auto=true"
        match = self.page.request.post(url, data=table.record().dumps()).json()
        self.go(f"match/{match['id']}", awaited)

    def owners_code(self):
        return sign_in.new_owners_link(self.app.site.store.database, time.time())

    def become_owner(self):
        self.post("profile/sign-in", code=self.owners_code())
        self.post("profile", name="Юля")


@pytest.fixture
def device():
    return {"viewport": PHONE, "locale": pseudo.CODE}


@pytest.fixture(scope="module")
def speaking(registry, tmp_path_factory):
    """A registry with the pseudo-language."""
    pseudo.write_plugin(folder := tmp_path_factory.mktemp("pseudo"), registry)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CREATOR_DATA_DIR", str(folder))
        patch.syspath_prepend(folder)
        return cc.discover()


@pytest.fixture
def plugin():
    """The source of one more, for a test that gives it."""


@pytest.fixture
def walk(visit, make_app, speaking, plugin, monkeypatch, request):
    """Its parameter, if it has one, is another game."""
    read, reached = jinja2.FileSystemLoader.get_source, set()

    def noted(loader, environment, name):
        found = read(loader, environment, name)
        reached.add(Path(name).stem)
        return found

    monkeypatch.setattr(jinja2.FileSystemLoader, "get_source", noted)
    monkeypatch.setattr(Puzzles, "of_the_day", lambda *_: speaking.puzzles()[0])
    game = getattr(request, "param", None)
    options = {"registry": with_game(speaking, game, "щи") if game else speaking}
    if plugin:
        options = request.getfixturevalue("with_plugin")(plugin)
        options["registry"] = attrs.evolve(options["registry"], languages=speaking.languages)
    app = make_app(**options)
    return Walk(app, visit(app), reached)


def test_every_page_and_dialog_is_on_some_walk():
    folders = (Path(each.__file__).parent for each in (creator_frontend_web, creator_game_creation))
    sources = {it: it.read_text("utf-8") for at in folders for it in at.rglob("*.html")}
    everything = "".join(sources.values())
    pages = {it.stem for it, text in sources.items() if re.search("{% extends|<!doctype", text)}
    pages.remove("reference")  # The API's, which is in English.
    frames = set(re.findall(r'{% extends "(.*?)\.html"', everything))
    dialogs = {f"#{id}" for id in re.findall('<dialog id="(.*?)"', everything)}
    assert (pages - frames) | dialogs == PROMISED


def test_each_kind_of_fault_is_noticed(walk):
    walk.go("nowhere", ".apology")
    assert not walk.faults
    walk.page.evaluate("""() => {
        const add = (tag, id, properties, style = "") => Object.assign(
            document.body.appendChild(document.createElement(tag)), {id, style}, properties);
        const long = "я ".repeat(200);
        document.title = "Plain";
        add("p", "text", {textContent: "Plain"});
        add("p", "label", {ariaLabel: "Plain"});
        add("input", "prompt", {placeholder: long});
        add("select", "choice", {}, "width: 5em").add(new Option(long));
        add("p", "low", {textContent: long}, "height: 2em; overflow: hidden");
        add("p", "narrow", {textContent: long}, "white-space: pre; overflow: hidden");
        add("p", "scrolls", {textContent: long}, "height: 2em; overflow: auto");
        add("p", "wide", {}, "width: 400px; height: 1px");
        add("p", "under", {textContent: "я"});
        add("p", "over", {textContent: "я"}, "margin-top: -1lh");
    }""")
    walk.look(".apology")
    assert {re.match(r".*? in \w+", fault)[0] for fault in walk.faults} == {
        *(f"English in {place}" for place in ("title", "text", "label")),
        *(f"cut off in {place}" for place in ("prompt", "choice", "low", "narrow", "html")),
        "covered in under",
    }


@reaches("setup", "progress", "rules", "print", "error", "#languages")
def test_the_first_screen_and_what_there_is_to_read(walk, speaking):
    page = walk.page
    walk.go("", "#play")
    walk.peek("#language", "#languages")
    walk.click("#free", "#free-choice")
    walk.click("#more-choices summary", "#variant")
    for field in "#variant", "#opponent":
        for value in page.locator(f"{field} option").evaluate_all("all => all.map(it => it.value)"):
            page.select_option(field, value)
            walk.look(field)
    walk.go("progress", "#standing")
    walk.open_record(blundered(speaking), "#headline")
    walk.post("matches", formation="shape_LINE", opponent="link")
    walk.post("matches", formation="symbol_HEART", opponent="basic")
    walk.go("#mine", "#unfinished li")
    walk.click("#finished li button", "#removed")
    walk.go("#mine", "#bin")
    walk.peek("#empty-bin", "#question")
    walk.go("rules", ".chapter")
    walk.go("print?formation=symbol_HEART", "#sheet-board")
    walk.go("nowhere", ".apology")
    walk.go("match/nothing", "#unavailable, .apology")


@reaches("editor", "#import-dialog", "#rename-dialog", "#delete-dialog", "#offer-dialog")
def test_the_gallery_and_the_editor(walk, speaking):
    page = walk.page
    walk.post("profile", name="Аня")
    walk.go("", "#gallery .tile")
    walk.click("#import", "#import-dialog")
    files = {"ю.txt": "##\n#.\n", "ж.txt": "#" * 40, "ц.txt": "#.#я\n###.", "ф.json": "{}"}
    pack = {"name": "я.zip", "mimeType": "application/zip", "buffer": zipped(files)}
    page.set_input_files("#import-files", pack)
    walk.look("#import-add")
    walk.click("#import-add", ".pack-tools")
    walk.click("#import", "#import-dialog")
    record = about_to_win(speaking).record().dumps().encode()
    page.set_input_files("#import-files", [pack, {**pack, "name": "я.json", "buffer": record}])
    walk.look("#import-add")
    page.keyboard.press("Escape")
    walk.peek(".pack-tools button", "#delete-dialog")
    walk.peek("#chosen-rename", "#rename-dialog")
    walk.click("#chosen-offer", "#offer-now")
    walk.peek("#offer-now", "#offer-list li")
    page.fill("#search", "щщщ")
    expect(page.locator("#gallery .tile")).to_have_count(0)
    walk.look("#found")
    walk.go("editor", "#canvas")
    page.locator("#canvas [role=gridcell]").first.click()
    walk.enter("#name", "Ёж", "#to-gallery")
    walk.click("#share", "#link-note")
    walk.peek("#delete", "#delete-dialog")


@reaches("game", "#menu-dialog", "#dice", "#keys", "#confirm-resign", "#sharing", "#question")
def test_a_match(walk, speaking):
    page = walk.page
    start(page, opponent="basic", variant="momentum", auto=True)
    walk.look("#hint")
    walk.peek("#menu", "#menu-dialog")
    for name in "dice", "keys":
        page.click("#menu")
        walk.peek(f"#show-{name}", f"#{name}")
    tap(page, "a2", "a12")
    walk.look("#problem")
    walk.click("#hint", "#question")
    walk.click("#question-yes", "#advice")
    origin, destinations = next(iter(current_match(page)["destinations"].items()))
    page.keyboard.press("Escape")
    tap(page, origin, destinations[0])
    walk.look("[data-ply='2']")
    page.focus("#board-frame")
    for key in "ArrowUp", "n", "s":
        page.keyboard.press(key)
        walk.look("#board")
    from_menu(page, "#chances-bar")
    walk.look("#chances")
    walk.click("#resign", "#confirm-resign")
    walk.click("#resign-now", "#headline")
    walk.peek("#share", "#sharing")
    walk.open_record(about_to_win(speaking), "#hint")
    tap(page, "j4", "j8")
    walk.look("#headline")
    walk.open_record(decided(speaking), "#decided")
    walk.click("#hint", "#advice")
    walk.look("#notice")
    start(page, clock={"initial": 300, "increment": 3})
    walk.look(".clock")
    start(page, player="basic", opponent="basic")
    walk.click("#pause", "#speed")


@reaches()
def test_a_step_of_the_journey_is_won(walk):
    page = walk.page
    walk.go("", "#play")
    walk.click("#play", "#hint")
    while not (match := current_match(page))["outcome"]:
        if match["next"] == "move":
            act(page, match, "move", move="-".join(greedy_move(match)))
        page.wait_for_timeout(50)
    assert match["outcome"]["winner"] == "BLUE"
    walk.look("#hero")
    walk.look("#climb")
    walk.peek("#share", "#sharing")
    walk.go("", "#trail")


@reaches()
def test_what_goes_wrong(walk, speaking):
    page = walk.page

    def lose_connection(awaited="#connection"):
        page.context.set_offline(True)
        walk.look(awaited)
        page.context.set_offline(False)

    walk.open_record(about_to_win(speaking), "#hint")
    match = current_match(page)
    lose_connection()
    walk.go(f"match/{match['id']}/review", ".candidate")
    page.context.set_offline(True)
    walk.click("#roll-1", "#problem")
    page.context.set_offline(False)
    other = walk.post("matches", game="creation", seats=["here", "link"], size=[5, 5], life=5)
    for path, awaited in (f"pages/creation/games/{other['id']}", "#invitation"), ("lobby", "#post"):
        walk.go(path, awaited)
        lose_connection()

    walk.untranslated = f"{match['id']}|{other['id']}"
    for each in match, other:
        damage(walk.app, each["id"])
    for path in "", "/review", "/retry":
        walk.go(f"match/{match['id']}{path}", "#unavailable, .apology")
    walk.go(f"pages/creation/games/{other['id']}", "#connection")
    walk.go("#mine", "#damaged li")
    walk.go("pages/creation/games/nothing", "#missing")
    for path in "tournaments?id=nothing", "projector?id=nothing", "puzzles#nothing":
        walk.go(path, "#unavailable, .apology")


@pytest.mark.parametrize("plugin", [FAILING], ids=["failing"])
@reaches()
def test_a_computer_that_fails(walk):
    walk.untranslated = r"failing raised RuntimeError: ой \(.*\)"  # For the plugin's author.
    start(walk.page, opponent="failing", variant="momentum", auto=True)
    tap(walk.page, "e2", "e3")
    walk.look("#replace")
    walk.click("#replace", "#question")


@reaches("lobby", "players")
def test_matches_with_others(walk):
    page, ann, bob = walk.page, Visitor(walk.app, "Аня"), Visitor(walk.app, "Боря")
    by_link = {"formation": "shape_LINE", "opponent": "link"}
    walk.go("lobby", "#empty")
    walk.go("players", "#nobody")
    walk.go(f"match/{walk.post('matches', **by_link)['id']}", "#invite")
    rated = ann.post("matches", **by_link, rated=True, public=True, clock={"days": 3})
    walk.go(f"match/{rated['id']}", "#invited")
    walk.post("profile", name="Юля")
    walk.go("lobby", "#challenges li")
    walk.go(f"match/{rated['id']}", "#accept")
    walk.click("#accept", "#abort")
    walk.peek("#abort", "dialog")
    friendly = ann.post("matches", **by_link, public=True)
    bob.act(friendly, "join")
    path = f"matches/{friendly['id']}"
    bob.move(ann.move(ann.get(path)))
    walk.go(f"match/{friendly['id']}", "#watching")
    rated = ann.post("matches", **by_link, rated=True)
    path = f"matches/{rated['id']}"
    walk.post(f"{path}/join", revision=rated["revision"])
    ann.move(ann.get(path))
    rolled = walk.post(f"{path}/roll", revision=ann.get(path)["revision"])
    origin, destinations = next(iter(rolled["destinations"].items()))
    walk.post(f"{path}/move", revision=rolled["revision"], move=f"{origin}-{destinations[0]}")
    walk.go(f"match/{rated['id']}", "#draw")
    walk.click("#draw", "#offer")
    ann.act(ann.get(path), "resign")
    walk.look("#headline")
    walk.click("#rematch", "#offer")
    bob.post("matches", **by_link, invite="Юля")
    walk.go("lobby", "#inbox-banner")
    walk.go("players", "#leaders tr")
    walk.go("players?name=Аня", "#results tr")
    page.route("**/api/v1/matches", lambda route: route.abort())
    walk.go("lobby", "#post")
    walk.click("#post", "#problem")


@reaches("review", "retry", "learn", "puzzles", "#stand-in")
def test_the_coach(walk, speaking):
    page = walk.page
    walk.become_owner()
    walk.open_record(blundered(speaking), "#headline")
    walk.click("#review", "#retry-all")
    walk.click("#next-error", "#remark")
    walk.click(".candidate", "#line")
    walk.click("#retry-all", "#task")
    tap(page, "a1", "a2")
    walk.look("#problem")
    tap(page, "j4", "j8")
    walk.look("#praise")
    walk.go("learn", "#task")
    walk.peek("#menu", "#menu-dialog")
    for number in range(len(speaking.lessons())):
        page.click("#menu")
        page.locator("#lessons :is(a, button)").nth(number).click()
        expect(page.locator("#lesson-title")).to_contain_text(f"{number + 1}/")
        walk.look("#task")
        walk.click("#show", "#task")
    walk.go(f"puzzles#{(puzzle := speaking.puzzles()[0]).id}", "#task")
    settle(page)
    walk.click("#show", "#task")
    tap(page, *puzzle.tasks[0].solutions[0].split("-"))
    walk.look("#praise")
    walk.peek("#menu", "#menu-dialog")
    make_seasoned(cc.PlayerStore(walk.app.site.host, walk.app.site.store.owner()))
    walk.go("progress", "#scores li")
    walk.go("", "#trail")
    walk.go(f"match/{walk.post('matches', opponent='basic')['id']}", "#stand-in")


@reaches(
    *("profile", "welcome"),
    *("#confirm-sign-in", "#confirm-sign-out", "#confirm-recovery", "#confirm-delete"),
)
def test_a_name_and_signing_in(walk):
    code = Visitor(walk.app).post("profile", name="Боря")["recovery_code"]
    walk.post("matches", opponent="basic")
    walk.go(f"welcome#{walk.owners_code()}", "#merging")
    walk.go(f"welcome#{code}", "#confirming")
    walk.go(f"welcome#{'A' * 20}", "#spent")
    walk.enter("#code", "1", "#code-note")
    walk.go("profile", "#nameless")
    walk.enter("#code", code, "#confirm-sign-in")
    walk.page.keyboard.press("Escape")
    walk.enter("#name", "Боря", "#naming-note")
    walk.enter("#name", "Аня", "#recovery")
    walk.click("#make-link", "#linking")
    walk.enter("#bot-name", "Бот", "#new-token")
    walk.peek("#make-recovery", "#confirm-recovery")
    walk.peek("#sign-out", "#confirm-sign-out")
    walk.peek("#delete", "#confirm-delete")
    walk.go(f"welcome#{walk.owners_code()}", "#switching")
    walk.click("#switch", "#guard")
    owner_of(walk.app).post("club/access", closed=True)
    walk.page.context.clear_cookies()
    walk.go("", "#typing")


@reaches("club", "tournaments", "tournament", "projector", "#player")
def test_the_club_and_its_tournaments(walk):
    page, ann = walk.page, Visitor(walk.app, "Аня")
    walk.become_owner()
    ann.post("offers", id=ann.post("formations", name="Ёж", grid=[[1, 1, 0], [0, 1, 1]])["id"])
    ann.post("matches", formation="shape_LINE", opponent="link", public=True)
    walk.go("club", "#club-gallery-waiting li")
    page.fill("#names", "\n".join(["Лиля"] * 2))
    walk.click("#enrolling .primary", "#names-note")
    page.fill("#names", "\n".join(["Лиля", "Гоша", "Дима"]))
    walk.click("#enrolling .primary", "#cards li")
    page.emulate_media(media="print")
    walk.look("#cards li")
    page.emulate_media(media="screen")
    walk.click("#short-codes", "#short-cards li")
    walk.click("#players button", "#player")
    walk.click("#remove", "#question")
    page.on("dialog", lambda leaving: leaving.accept())
    walk.go("tournaments", "#organise")
    page.fill("#name", "Кубок")
    walk.click("#organise > .primary", "#next")
    walk.click("#next", "#boards button")
    walk.click("#boards button", "#question")
    page.click("#question-yes")
    expect(page.locator("#question")).to_be_hidden()
    walk.peek("#delete", "#question")
    projector = page.get_attribute("#projector", "href")
    walk.go("tournaments", "#list li")
    page.set_viewport_size({"width": 800, "height": 600})
    walk.go(projector, "#boards li")


@reaches("start", "match")
def test_creation(walk):
    walk.go("pages/creation/", "#setup")
    walk.click("#learn", "#pad button")
    walk.enter("#choice", "я", "#pad button")
    walk.click("#pad button", "#preview")
    walk.click("#to-more", "#legend")
    seats = ["here", "link", "easy"]
    terms = {"seats": seats, "size": [5, 5, 3], "life": 5, "auto": True}
    match = walk.post("matches", game="creation", **terms, clock={"days": 3})
    walk.go(f"pages/creation/games/{match['id']}", "#invitation")
    match = walk.post(
        "matches", game="creation", **terms | {"seats": ["here", "easy"], "size": [5, 5]}
    )
    walk.go(f"pages/creation/games/{match['id']}", "#pad button")
    walk.enter("#choice", "n", "#news:not(:empty)")
    walk.click("#to-more", "#resign")
    walk.click("#history summary", "#log li")
    walk.click("#resign", "#confirm-resign")
    walk.click("#resign-now", "#ending")
    walk.go("pages/creation/", "#games li")
    walk.go("#mine", "#finished li")


@pytest.mark.parametrize("walk", [Race], indirect=True)
@reaches("plain-start", "plain-match")
def test_a_game_that_brings_no_pages(walk):
    walk.go("pages/щи/", "#start")
    walk.click("#start", "#match-status")
    walk.peek("#resign", "#confirm-resign")
    its_own_words = re.compile("English in (settings|actions|view dt|match-seats b)")
    walk.faults = {it: at for it, at in walk.faults.items() if not its_own_words.match(it)}
