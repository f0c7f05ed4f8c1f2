import json

import attrs
import pytest

import creator_core as cc
from coached import MORE_ANALYSTS, blundered
from creator_core._coaching import kept_review
from creator_core._plugins.catalogue import Catalogue
from creator_core.frontend import AnalystChoice


@pytest.fixture
def several(install_plugin):
    install_plugin("more", MORE_ANALYSTS)
    return cc.discover()


@pytest.fixture
def runner():
    with cc.AgentRunner(1) as fresh:
        yield fresh


def test_the_choice_is_one_players_and_outlasts_its_analyst(several, registry, runner):
    files = cc.LocalStore()

    def player(name, installed=several):
        return cc.PlayerStore(cc.Host(installed, runner, files), name)

    assert player("ann", registry).analyst() == AnalystChoice(registry.analysts["coach"], ())
    player("ann").choose_analyst("plain")
    player("ann").remember(cc.Choices.first(several))
    with pytest.raises(cc.UnknownIdError, match="Did you mean plain"):
        player("ann").choose_analyst("plane")
    assert [player(name).analyst().chosen.id for name in ("ann", "bob")] == ["plain", "coach"]
    assert [each.id for each in player("ann").analyst().menu] == ["coach", "plain", "faulty"]

    without = player("ann", registry).analyst()
    assert (without.chosen.id, without.menu) == ("coach", ())
    assert "'plain' has been removed or does not load, so Coach takes" in without.notice
    assert player("ann").analyst().chosen.id == "plain"


def test_a_kept_review_is_only_its_own_analysts(several):
    table = blundered(several)
    coachs, plains = (
        cc.Review((cc.TurnReview(table.history[0], grade),)) for grade in ("good", "blunder")
    )
    text = kept_review.including("", coachs, table, several, "coach")
    assert not kept_review.loads(text, table, several, "plain").turns
    for _ in range(2):
        text = kept_review.including(text, plains, table, several, "plain")
    assert len(text.splitlines()) == 2
    assert kept_review.loads(text, table, several, "coach") == coachs
    assert kept_review.loads(text, table, several, "plain") == plains

    # Another plugin, of the same version, now has that id.
    plugins = tuple(attrs.evolve(each, id="twin") for each in several.plugins if each.id == "more")
    analysts = Catalogue("analysts", {"plain": several.analysts["plain"]}, {"plain": "twin"})
    twin = attrs.evolve(several, analysts=analysts, plugins=plugins)
    assert not kept_review.loads(text, table, twin, "plain").turns


@pytest.mark.slow
def test_the_review_command(several, runner, command, tmp_path, monkeypatch, data_dir):
    (path := tmp_path / "match.json").write_text(blundered(several).record().dumps())
    review = json.loads(command("review", path, "--json", "--analyst", "plain").stdout)
    assert (review["analyst"], review["turns"][0]["reason"]) == ("plain", "It is first.")
    assert AnalystChoice.local(several).chosen.id == "coach"
    assert not list(data_dir.glob("*.sqlite3"))
    for name, words in ("nobody", "Choose from coach, plain, faulty"), ("faulty", "ZeroDivision"):
        refused = command("review", path, "--analyst", name)
        assert (refused.returncode, refused.stdout, words in refused.stderr) == (2, "", True)

    store = cc.PlayerStore.local(several, runner)
    store.choose_analyst("plain")
    store.host.store.close()
    assert "Reviewed by <b>Plain." in command("review", path).stdout
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "more")
    done = command("review", path)
    assert ("Reviewed by Coach." in done.stdout, "has been removed" in done.stderr) == (True, True)

    (data_dir / "web.sqlite3").write_text("This is no database. " * 100)
    done = command("review", path)
    assert ("Reviewed by Coach." in done.stdout, "is unknown" in done.stderr) == (True, True)
