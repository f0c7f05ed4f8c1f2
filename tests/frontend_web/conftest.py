import shutil
from contextlib import ExitStack

import pytest

import creator_core as cc
from creator_frontend_web.app import create_app
from live_server import running

FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((at) => `${id} at ${at.target}: ${at.failureSummary}`))
"""


@pytest.fixture(scope="package")
def runner():
    with cc.AgentRunner() as shared:
        yield shared


@pytest.fixture(autouse=True)
def own_database(monkeypatch):
    """Keep the tests away from a database that the developer's shell names."""
    monkeypatch.delenv("CREATOR_DATABASE_URL", raising=False)


@pytest.fixture
def make_app(registry, runner):
    """Build an application whose dice give `rolls`, or are seeded."""
    apps = []

    def make(*rolls, **options):
        dice = cc.ScriptedDice(rolls) if rolls else cc.SeededDice(1)
        options = {"registry": registry, "runner": runner, **options}
        apps.append(create_app(dice=dice, agent_seed=1, **options))
        return apps[-1]

    yield make
    for app in apps:
        app.site.close()
        app.site.store.database.close()


@pytest.fixture
def with_plugin(install_plugin):
    """Install a plugin, and give the registry and runner that see it, as options of `make_app`."""
    with cc.AgentRunner() as fresh:

        def install(source):
            install_plugin("extra", source)
            registry = cc.discover()
            assert not registry.problems
            return {"registry": registry, "runner": fresh}

        yield install


@pytest.fixture
def flaky_agent(with_plugin, tmp_path):
    """The agent `flaky`, which raises the first time that it is asked, and a hidden one."""
    return with_plugin(f"""
        from pathlib import Path

        class Flaky:
            def choose(self, turn):
                asked = Path({str(tmp_path / "asked")!r})
                if not asked.exists():
                    asked.touch()
                    raise RuntimeError("out of ideas")
                turn.memory["moves"] = turn.memory.get("moves", 0) + 1
                return turn.moves[0]

        @cc.hookimpl
        def creator_agents():
            return [
                cc.AgentSpec("flaky", "<b>Flaky</b>", Flaky),
                cc.AgentSpec("baseline", "Baseline", Flaky, hidden=True),
            ]
    """)


@pytest.fixture
def tunable_agent(with_plugin):
    """The agent `tuner`, which has options of every kind, and as RED never leaves home."""
    return with_plugin("""
        class Tuner:
            def __init__(self, **options):
                pass

            def choose(self, turn):
                return max(turn.moves, key=lambda move: move.destination.index)

        @cc.hookimpl
        def creator_agents():
            options = [
                cc.Option("depth", 2, minimum=1, maximum=5, description="<b>How far"),
                cc.Option("style", "calm", choices=["calm", "wild"]),
                cc.Option("book", "openings.txt"),
            ]
            return [cc.AgentSpec("tuner", "Tuner", Tuner, options=options)]
    """)


@pytest.fixture
def odd_variant(with_plugin):
    """The variant `odd`: a 1 passes, a1 is marked, c5 shaded, and the third turn ends in a draw."""
    return with_plugin("""
        class Odd(cc.Variant):
            id, name, rules = "odd", "Odd", ("A 1 passes.",)

            def distances(self, roll):
                return range(2, roll + 1)

            def outcome(self, position):
                return cc.Outcome(None, "agreement") if position.turn_count >= 3 else None

            def marks(self, position):
                return [
                    cc.Mark(cc.Square(0, 0), "shield", "4", "Needs a 4"),
                    cc.Mark(cc.Square(4, 2), "shade"),
                ]

            def notice(self, position):
                return "Ones pass."

        @cc.hookimpl
        def creator_variants():
            return [Odd()]
    """)


@pytest.fixture(scope="package")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    names = ("chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        pytest.skip("no Chromium on PATH")
    with sync_api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable)
        chromium.executable = executable
        yield chromium
        chromium.close()


@pytest.fixture
def device():
    """The options of the browser's context. A module may override it."""
    return {}


@pytest.fixture
def visit(browser, device):
    """Serve an application and open its setup screen. A script error or CSP breach fails."""
    context = browser.new_context(reduced_motion="reduce", **device)
    servers, faults = ExitStack(), []

    def note_policy_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", note_policy_breach)

    def open_page(app, serve=running):
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{servers.enter_context(serve(app))}/")
        return page

    with servers:
        yield open_page
        context.close()
    assert not faults


@pytest.fixture
def findings(axe_script):
    """Give a page's serious and critical axe-core findings, light and dark."""

    def audit(page):
        # The page's policy would refuse a script tag.
        page.evaluate(axe_script)
        found = []
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            found += [f"{scheme}: {finding}" for finding in page.evaluate(FINDINGS)]
        return found

    return audit
