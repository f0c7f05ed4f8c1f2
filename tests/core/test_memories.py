import pytest

import creator_core as cc
from creator_core._cli.main import main


def test_memories_are_kept_apart_and_reset(data_dir):
    for agent in ("one", "../two"):
        cc.Memories().save(agent, {"name": agent})
    cc.Memories().reset("one")
    assert [cc.Memories().load(agent) for agent in ("one", "../two")] == [{}, {"name": "../two"}]
    assert len(list((data_dir / "memories").iterdir())) == 1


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


def test_the_command(install_plugin, data_dir, capsys):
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
    (data_dir / "memories/basic.json").write_text("{")
    assert "Basic remembers nothing.\ncreator: The memory of basic was damaged" in memory("basic")
