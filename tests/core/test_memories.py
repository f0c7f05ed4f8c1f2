import pytest

import creator_core as cc
from creator_core._cli.main import main
from creator_core.store import StoredMemory


def test_memories_are_kept_apart_and_reset(data_dir):
    for agent in ("one", "../two"):
        cc.Memories().save(agent, {"name": agent})
    cc.Memories().reset("one")
    assert [cc.Memories().load(agent) for agent in ("one", "../two")] == [{}, {"name": "../two"}]
    assert not (data_dir / "memories").exists()
    with pytest.raises(cc.CreatorError, match="not JSON"):
        cc.Memories().save("../two", {"name": object()})


def test_a_local_store_has_the_owners_memories_for_its_player_alone(registry):
    store = cc.LocalStore(pytest.fail)
    for player in store.PLAYER, "ann":
        assert store.swap_memory(StoredMemory(player, "owl", 1, {"of": player}))
    local = cc.PlayerStore.local(registry, cc.AgentRunner(), pytest.fail)
    assert local.player == store.PLAYER
    assert local.host.store.get_memory(local.player, "owl").memory == {"of": store.PLAYER}
    local.host.forget(local.player, "owl")
    assert store.get_memory(store.PLAYER, "owl").memory == {}


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\xfe\xfd",
        b"[]",
        b'{"format": "creator-memory", "version": 1, "memory": []}',
        b'{"format": "creator-memory", "version": 1, "memory": {"a": NaN}}',
    ],
)
def test_a_damaged_file_is_set_aside(damage, tmp_path):
    for number in (1, 2):
        (tmp_path / "one.json").write_bytes(damage)
        with pytest.warns(cc.MemoryWarning, match=f"one.damaged-{number}"):
            assert cc.Memories(tmp_path).load("one") == {}
        assert (tmp_path / f"one.damaged-{number}").read_bytes() == damage


def test_a_newer_file_is_left_alone(tmp_path):
    (tmp_path / "one.json").write_text(text := '{"format": "creator-memory", "version": 2}')
    with pytest.raises(cc.CreatorError, match="newer Creator"):
        cc.Memories(tmp_path).save("one", {})
    assert (tmp_path / "one.json").read_text() == text


def test_the_command(install_plugin, capsys):
    source = """
        @cc.hookimpl
        def creator_agents():
            return [cc.AgentSpec("owl", "Owl", object, describe_memory=lambda m: m["says"])]
    """
    install_plugin("owl", source)

    def memory(*arguments):
        assert main(["memory", *arguments]) == 0
        return "".join(capsys.readouterr())

    cc.Memories().save("owl", {"says": "You capture a lot."})
    assert memory("owl") == "You capture a lot.\n"
    memory("owl", "--reset")
    assert "Owl cannot say what it remembers (KeyError" in memory("owl")
    assert memory("basic") == "Basic remembers nothing.\n"
