import json
import subprocess
import sys

import pytest

import creator_core as cc


def agent_plugin(*ids):
    specs = ", ".join(f"cc.AgentSpec({id!r}, __name__, object)" for id in ids)
    return f"@cc.hookimpl\ndef creator_agents():\n    return [{specs}]\n"


def hook(name, body):
    return f"@cc.hookimpl\ndef {name}():\n    {body}\n"


def test_the_built_ins_are_sound(registry):
    assert registry.problems == ()
    assert registry.variants.provider("classic") == "classic"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "cannot be imported: ModuleNotFoundError"),
        ("def (", "cannot be imported: SyntaxError"),
        ("raise SystemExit(3)", "cannot be imported: SystemExit"),
        (hook("creator_variants", "1 / 0"), "creator_variants raised ZeroDivisionError"),
        (hook("creator_variants", "yield 1 / 0"), "creator_variants raised ZeroDivisionError"),
        (hook("creator_varaints", "return []"), "did you mean creator_variants?"),
        (hook("creator_variants", "return 7"), "must return a list of Variant, not 7"),
        (hook("creator_variants", "pass"), "must return a list of Variant, not None"),
        (hook("creator_variants", "return [cc.Variant]"), "not a Variant instance"),
        ("def creator_variants(): return []", "lacks the decorator"),
        ("@cc.hookimpl\ndef creator_variants(extra): return []", "a hook is wrong"),
        ("CREATOR_API = 2", "needs plugin API 2"),
    ],
)
def test_a_broken_plugin_is_skipped_whole_and_named(install_plugin, source, cause):
    install_plugin("broken", f"{agent_plugin('lost')}{source}")
    install_plugin("sound", agent_plugin("kept"))
    registry = cc.discover()
    [problem] = registry.problems
    assert problem.plugin == "broken"
    assert cause in problem.message
    assert "lost" not in registry.agents
    assert {"kept", "basic"} <= set(registry.agents)


def test_the_command_names_a_broken_plugin_once_and_keeps_its_json_clean(install_plugin, creator):
    install_plugin("broken", "print('hello'); raise RuntimeError('boom')")
    result = creator("plugins", "--json")
    errors = {plugin["id"]: plugin["error"] for plugin in json.loads(result.stdout)}
    assert "boom" in errors.pop("broken")
    assert set(errors.values()) == {None}
    assert (result.returncode, result.stderr.count("boom")) == (0, 1)


@pytest.mark.parametrize("order", [["one", "two"], ["two", "one"]])
def test_an_id_clash_names_both_whatever_the_install_order(install_plugin, order):
    for name in order:
        install_plugin(name, agent_plugin("same", f"only_{name}"))
    registry = cc.discover()
    assert registry.agents["same"].name == "plugin_one"
    assert {"only_one", "only_two"} <= set(registry.agents)
    assert [str(problem) for problem in registry.problems] == [
        "plugin two: its agent 'same' is left out, because plugin one has one with that id"
    ]


@pytest.mark.parametrize("order", [["aa", "bb"], ["bb", "aa"]])
def test_two_plugins_with_one_name_are_both_named(install_plugin, order):
    for distribution in order:
        install_plugin("twin", agent_plugin(distribution), distribution=distribution)
    registry = cc.discover()
    assert "aa" in registry.agents
    assert "bb" not in registry.agents
    assert "bb and aa both" in registry.problems[0].message


def test_built_in_and_reserved_ids_cannot_be_taken(install_plugin):
    commands = "return [cc.CommandSpec(id, print) for id in ('web', 'plugins', 'mine')]"
    install_plugin("aaa", agent_plugin("basic", "human") + hook("creator_commands", commands))
    registry = cc.discover()
    assert registry.agents.provider("basic") == "ai_basic"
    assert "human" not in registry.agents
    assert {"web", "plugins", "mine"} & set(registry.commands) == {"mine"}
    assert len(registry.problems) == 4


def test_a_disabled_plugin_is_not_even_imported(install_plugin, monkeypatch):
    install_plugin("broken", "1 / 0")
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "broken, ai_basic")
    registry = cc.discover()
    assert "basic" not in registry.agents
    assert registry.problems == ()
    assert {p.id for p in registry.plugins if p.status == "disabled"} == {"broken", "ai_basic"}


def test_an_unknown_id_lists_the_near_matches(registry):
    with pytest.raises(KeyError, match=r"no formation 'a'\. Did you mean letter_A"):
        registry.formations["a"]
    assert registry.formations.get("a") is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ([], "No frontends are installed. Run `pip install ./plugins/frontend_web ./"),
        (["web"], "pip install ./plugins/frontend_web ./plugins/store`"),
        (["formations"], "pip install ./plugins/patterns_builtin"),
        (["plugin"], "Did you mean plugins"),
    ],
)
def test_a_missing_piece_gets_a_sentence(creator, registry, monkeypatch, arguments, advice):
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", ",".join(p.id for p in registry.plugins))
    result = creator(*arguments)
    assert result.returncode == 2
    assert advice in result.stderr
    assert result.stderr.count("\n") == 1


def test_plain_creator_starts_the_best_usable_frontend(install_plugin, creator):
    install_plugin(
        "screens",
        """
        @cc.hookimpl
        def creator_frontends():
            yield cc.FrontendSpec("a", lambda *_: 3, name="A", priority=99, usable=lambda: False)
            yield cc.FrontendSpec("b", lambda *_: 4, name="B", priority=98)
        """,
    )
    assert (creator().returncode, creator("a").returncode) == (4, 3)


def test_a_traceback_appears_only_with_debug(install_plugin, creator):
    install_plugin(
        "bug", hook("creator_commands", "return [cc.CommandSpec('bug', lambda *_: 1/0)]")
    )
    assert creator("bug").stderr.startswith("creator: ZeroDivisionError")
    assert "Traceback" in creator("bug", "--debug").stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "id"), [("agents", "basic"), ("variants", "classic"), ("formations", "letter_A")]
)
def test_listings_come_as_tables_and_as_json(creator, kind, id):
    assert id in [row["id"] for row in json.loads(creator(kind, "--json").stdout)]
    assert f"\n{id} " in creator(kind).stdout


def test_discovery_imports_nothing_heavy():
    code = "import sys, creator_core; creator_core.discover(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "creator_frontend_web" in modules
    heavy = {"flask", "pygame", "numpy", "sqlalchemy", "dask", "PIL", "chardet", "babel"}
    assert not heavy & set(modules)


def test_a_mistyped_id_to_disable_is_pointed_out(creator, monkeypatch):
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "ai_bsaic")
    assert "'ai_bsaic', which is not installed" in creator("plugins").stderr


def test_the_first_match_uses_what_is_installed(registry):
    weakest = registry.ladder()[0].id
    assert cc.Choices.first(registry) == cc.Choices("shape_LINE", cc.RECOMMENDED, weakest)
    assert cc.Choices.first(cc.discover(disable=["ai_advanced", "ai_basic"])).opponent == "learning"
    alone = cc.discover(disable=["ai_basic", "ai_learning", "ai_advanced"])
    assert cc.Choices.first(alone).opponent == cc.HUMAN


def test_an_exercise_that_no_menu_would_offer_is_named(install_plugin):
    source = """
        @cc.hookimpl
        def creator_exercises():
            yield cc.Exercise("odd", "Odd", "", [cc.Task(2, "Move.", ["*-e4"])], kind="Puzzle")
    """
    install_plugin("course", source)
    (problem,) = cc.discover().problems
    assert "'odd' is never offered, because its kind 'Puzzle' is neither" in str(problem)
