"""report.html in a browser, opened as a file."""

import shutil

import pytest

import creator_core as cc

NAME = '<!--<script><b>"&amp;'
BOARD = """() => {
    const marks = Array(256).fill(".");
    for (const pawn of document.querySelectorAll("#board .pawn")) {
        const {x, y} = pawn.getBBox();
        marks[16 * Math.floor(y) + Math.floor(x)] = pawn.classList.contains("RED") ? "R" : "B";
    }
    return marks.join("");
}"""
EVERY_BOARD = f"""(turns) => Array.from({{length: turns}}, () => {{
    document.getElementById("next").click();
    return ({BOARD})();
}})"""


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (executable := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("no Chromium on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def report(browser):
    """Open a run's report. A script error, a refusal by its policy or a request fails."""
    page, problems = browser.new_page(viewport={"width": 360, "height": 640}), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda asked: "report.html" in asked.url or problems.append(asked.url))

    def show(folder, address=""):
        page.goto((folder / "report.html").as_uri() + address)
        return page

    yield show
    page.close()
    assert problems == []


def assert_shows(page, record):
    history = record.match.history
    assert page.evaluate(BOARD) == "".join(record.match.start.rows)
    assert page.evaluate(EVERY_BOARD, len(history)) == ["".join(t.after.rows) for t in history]


def test_any_game_of_a_class_is_stepped_through(arena, report, registry, tmp_path, axe_script):
    line = "published-advanced b=basic --rounds 1 --formations letter_A --max-turns 150"
    arena(f"{NAME}=random {line}", "--out", tmp_path)
    page = report(tmp_path)
    assert page.locator("b").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    meeting = page.get_by_title("b against published-advanced")
    meeting.click()
    record = cc.Record.load(tmp_path / "games/000006.json", registry.variants)
    assert any(turn.returned_to for turn in record.match.history)
    assert_shows(page, record)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    first = record.match.history[0]
    assert page.inner_text("#said") == f"Turn 1 of {len(record.match.history)}. {first.describe()}"
    meeting.click()
    assert page.inner_text("#said").startswith("Turn 0 ")
    page.select_option("#rival", label=NAME)
    page.select_option("#game", "4")
    page.reload()
    assert (page.inner_text("#blue"), page.inner_text("#red")) == ("b", NAME)
    page.evaluate(axe_script)
    assert [each["id"] for each in page.evaluate("axe.run({preload: false})")["violations"]] == []


def test_so_is_a_game_that_a_release_kept(arena, report, registry, root, tmp_path):
    out = shutil.copytree(root / "tests/data/released/e8ab2f2/arena", tmp_path / "run")
    line = "basic random --games 2 --formations letter_T --variant three-quarters --max-turns 150"
    arena(line, "--out", out)
    record = cc.Record.load(out / "games/000002.json", registry.variants)
    assert_shows(page := report(out, "#game-2"), record)
    assert page.inner_text("#ending") == "Result: RED won"
