"""A player's formations, alike in the data folder and in a server's database."""

import subprocess
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

import creator_core as cc
from creator_arena.settings import _formations
from creator_core.frontend import drawn_formation
from creator_frontend_pygame.launch import first_match
from creator_store.errors import TooManyError
from creator_store.limits import Limits
from creator_store.store import SqlStore
from formation_samples import zipped

SEA = zipped({"fish.txt": "Fish\n#.\n##", "letter_A.txt": "#.#", "bad.txt": "?"})


@pytest.fixture(scope="module")
def runner():
    with cc.AgentRunner() as runner:
        yield runner


@pytest.fixture
def database():
    store = SqlStore(limits=Limits(max_formations_per_visitor=3))
    yield store
    store.database.close()


@pytest.fixture(params=["folder", "database", "memory"])
def launch(request, runner):
    """Gives the same player's store in a program that has started anew."""
    if request.param == "folder":
        return lambda: cc.PlayerStore.local(cc.discover(), runner)
    store = request.getfixturevalue("database") if request.param == "database" else cc.LocalStore()
    return lambda: cc.PlayerStore(cc.Host(cc.discover(), runner, store), "ann")


def test_a_drawing_is_saved_chosen_played_renamed_and_deleted(launch):
    store = launch()
    kite = store.formations.save("Nul", [".#", "##"])
    choices = cc.Choices(kite.id, "classic", "human")
    store.remember(choices)
    assert kite in [tile.formation for tile in store.tiles(choices)]
    match = store.start(choices)

    store = launch()
    renamed = store.formations.save("Box", ["##", "##"], replacing=kite.id)
    assert (store.choices(), launch().formations.all()) == (choices, {kite.id: renamed})
    store.formations.delete(kite.id)
    assert (store.formations.all(), store.choices().formation) == ({}, "shape_LINE")
    assert match.state.formation == kite


def test_a_name_in_the_gallery_is_refused_and_a_like_one_gets_its_own_id(launch):
    own = launch().formations
    kite = own.save("My kite", ["#"])
    for name in "MY  KITE", "heart", "letter a":
        with pytest.raises(cc.NameTakenError):
            own.save(name, ["##"])
    assert own.save("My kite!", ["##"]).id == "my_kite_2"
    assert own.save("MY KITE", ["###"], replacing=kite.id).name == "MY KITE"
    for name in "", "x" * 61, "a\x1b":
        with pytest.raises(cc.FormationError):
            own.save(name, ["#"])
    with pytest.raises(cc.UnknownIdError, match="not one of your own"):
        own.delete("letter_A")


def test_a_pack_is_imported_once_and_deleted_as_a_whole(launch):
    own, read = launch().formations, cc.FormationImport.of_content("C:\\x\\Sea.zip", SEA)
    assert [problem.partition(":")[0] for problem in read.problems] == ["Sea.zip/bad.txt"]
    added = own.add(read.formations.values())
    assert [(each.id, each.group) for each in added] == [("fish", "Sea"), ("letter_a_2", "Sea")]
    again = cc.FormationImport.of_content("other.zip", cc.export_pack(added))
    assert own.add(again.formations.values()) == []
    kite = own.save("Kite", ["#"])
    own.delete_pack("Sea")
    assert launch().formations.all() == {"kite": kite}


def test_the_name_of_what_was_sent_is_never_opened(tmp_path):
    (tmp_path / "secret.txt").write_text("#")
    for name in str(tmp_path), str(tmp_path / "secret.txt"), "", "..":
        read = cc.FormationImport.of_content(name, b"")
        assert (read.formations, len(read.problems)) == ({}, 1)


def test_on_a_server_they_are_one_visitors_alone_and_limited(runner, database, registry):
    host = cc.Host(registry, runner, database)
    ann, bob = (cc.PlayerStore(host, name).formations for name in ("ann", "bob"))
    for name in "xy":
        ann.save(f"Mine {name}", ["#"])
    assert (bob.all(), bob.is_taken("Mine x"), "mine_x" in registry.formations) == (
        {},
        False,
        False,
    )
    with pytest.raises(TooManyError, match="keep 3 formations"):
        ann.add(cc.FormationImport.of_content("Sea.zip", SEA).formations.values())
    ann.save("Mine z", ["#"])
    assert ann.save("Changed", ["##"], replacing="mine_z") == ann.all()["mine_z"]


def test_a_running_program_sees_what_the_command_line_changes(command, tmp_path):
    running, file = cc.discover(), tmp_path / "dot.txt"
    for drawing in "#", "##":
        file.write_text(drawing)
        command("formations", "add", file, "--replace")
        running.refresh_formations()
        assert running.formations["dot"].rows == (drawing,)
    command("formations", "remove", "dot")
    running.refresh_formations()
    assert ("dot" in running.formations, "letter_A" in running.formations) == (False, True)


def test_what_the_owner_draws_is_private_but_commands_find_it(runner, command, tmp_path):
    own = cc.PlayerStore.local(cc.discover(), runner).formations
    kite, hawk = own.save("Kite", ["##"]), own.save("Hawk", ["###"])
    assert not {"kite", "hawk"} & set(cc.discover().formations)
    assert "kite" in command("formations").stdout
    assert (
        first_match(
            Namespace(formation="kite", record=None, variant=None, blue=None, red=None),
            cc.discover(),
        ).formation
        == "kite"
    )
    assert _formations("kite,letter_A", cc.discover())[0] == kite
    command("formations", "export", "kite", file := tmp_path / "kite.json")
    assert "taken by one that you drew" in command("formations", "add", file, "--id", "hawk").stderr
    assert "for everyone" in command("formations", "add", file).stdout
    assert (cc.discover().formations["kite"], own.all()) == (kite, {"kite": kite, "hawk": hawk})
    own.rename(kite, "Box")
    assert cc.discover().formations["kite"].name == "Box"
    binned = command("formations", "remove", "hawk").stdout.split("now ")[1].rstrip(".\n")
    assert (list(own.all()), cc.load_formations(binned)) == (["kite"], [hawk])


@pytest.mark.slow
def test_commands_load_no_database_library_that_they_can_do_without(runner):
    def loads_it(*arguments):
        code = f"from creator_core._cli.main import *; main({arguments})\n"
        code += "print('sqlalchemy' in sys.modules)"
        return subprocess.check_output([sys.executable, "-c", code], text=True).endswith("True\n")

    assert not loads_it("formations")
    cc.PlayerStore.local(cc.discover(), runner).formations.save("Kite", ["##"])
    assert not loads_it("formations", "show", "letter_A")
    assert loads_it("formations", "show", "kite")


def test_a_dropped_zip_changes_only_as_a_whole(runner, data_dir):
    (data_dir / "formations").mkdir(parents=True)
    (data_dir / "formations" / "sky.zip").write_bytes(zipped({"a.txt": "#", "b.txt": "##"}))
    own = cc.PlayerStore.local(cc.discover(), runner).formations
    with pytest.raises(cc.FormationError, match="part of a ZIP"):
        own.delete("a")
    own.delete_pack("sky")
    assert own.all() == {}


@pytest.mark.slow
@pytest.mark.parametrize("elsewhere", ["redrawn", "renamed", "deleted", "id reused"])
def test_what_was_changed_elsewhere_is_neither_overwritten_nor_deleted(launch, elsewhere):
    here, there = launch().formations, launch().formations
    seen = here.save("Kite", ["#"])
    if elsewhere == "redrawn":
        there.save("Kite", ["##"], replacing=seen)
    elif elsewhere == "renamed":
        there.rename(seen, "Hawk")
    else:
        there.delete(seen)
    if elsewhere == "id reused":
        assert there.save("Kite!", ["##"]).id == seen.id
    left, news = there.all(), "deleted" if elsewhere == "deleted" else "changed"

    with pytest.raises(cc.StaleError, match=f"Kite was {news} elsewhere"):
        here.save("Kite", ["###"], replacing=seen)
    with pytest.raises(cc.StaleError):
        here.delete(seen)
    if elsewhere != "redrawn":
        with pytest.raises(cc.StaleError):
            here.rename(seen, "Box")
    assert there.all() == left


def test_a_rename_keeps_the_latest_drawing(launch):
    own = launch().formations
    seen = own.save("Kite", ["#"])
    own.save("Kite", ["##"], replacing=seen)
    own.rename(seen, "Box")
    assert list(own.all().values()) == [cc.Formation("kite", "Box", ["##"])]


def test_a_save_or_a_rename_can_be_repeated(launch):
    own = launch().formations
    first = own.save("Kite", ["#"])
    assert own.save("Kite", ["#"]) == first
    second = own.save("Hawk", ["##"], replacing=first)
    assert own.save("Hawk", ["##"], replacing=first) == second
    third = own.rename(second, "Box")
    assert own.rename(second, "Box") == third
    assert own.all() == {"kite": third}


def test_of_changes_to_one_formation_at_once_one_is_kept(launch):
    own = launch().formations
    seen = own.save("Kite", ["#"])
    with ThreadPoolExecutor(6) as pool:
        saves = [pool.submit(own.save, "Kite", ["#" * n], replacing=seen) for n in range(2, 8)]
    assert [each.result() for each in saves if not each.exception()] == [own.all()["kite"]]


PILE = "".join(map(chr, range(0x310, 0x32F)))
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
SOUND_NAMES = "Việt", "Mia 🩷", "❤️‍🔥 1️⃣", SCOTLAND, "می‌خواهم", "ស្ត្រី", "क्षत्रिय", "한글"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *((f"Al{unseen}ice{unseen}", "Alice") for unseen in "\u17b4\u3164\u202e\U000e0041"),
        ("\u0301a" + "\u0301" * 31, "á"),
        ("q" + "\u200b".join(PILE[:20]), "q" + PILE[:4]),
        *((name, name) for name in SOUND_NAMES),
    ],
)
def test_a_new_name_is_cleaned_however_it_comes(runner, typed, kept):
    own = cc.PlayerStore.local(cc.discover(), runner).formations
    text = str(cc.Formation("f", typed, ["#"]))
    imports = [
        cc.FormationImport.of_link(f"https://host.test/?f={quote(text)}"),
        cc.FormationImport.of_content("f.txt", f"Name: {typed}\n#".encode("utf-8-sig")),
        cc.FormationImport.of_content(f"{typed}.zip", zipped({f"{typed}.txt": "#"})),
    ]
    linked, titled, packed = (each for found in imports for each in found.formations.values())
    assert {linked.name, titled.name, packed.name, packed.id, packed.pack} == {kept}
    assert own.save(typed, ["#"]).name == drawn_formation(text).name == kept


def test_what_does_not_show_makes_no_twin_and_no_name(launch):
    own = launch().formations
    own.save("Alice", ["#"])
    kite = own.save("Kite", ["##"])
    for unseen in "\u17b4\u200d\ufe0f":
        with pytest.raises(cc.NameTakenError):
            own.rename(kite, f"Alice{unseen}")
        with pytest.raises(cc.FormationError, match="give the formation a name"):
            own.save(unseen, ["##"])


def test_a_name_that_was_stored_opens_as_it_is(launch):
    [old] = launch().formations.add([cc.Formation("old", f"Alice\u17b4{PILE}", ["#"])])
    assert launch().formations.all()[old.id].name == f"Alice\u17b4{PILE}"


def bring(own, *files):
    placed = own.preview(*(cc.FormationImport.of_content(*each) for each in files))
    return [(each.name, each.pack) for each in own.add(each for each, new in placed if new)]


@pytest.mark.parametrize("format", ["json", "txt", "csv", "tsv", "cells"])
def test_no_export_comes_back_as_a_twin(runner, registry, format):
    own = cc.PlayerStore(cc.Host(registry, runner, cc.LocalStore()), "ann").formations
    bring(own, ("Sea.zip", SEA))
    own.save("Kite", [".#.", "##.", "..."])
    gallery = own.registry().formations.values()
    assert bring(own, *((f"a.{format}", cc.export_formation(e, format)) for e in gallery)) == []
    assert bring(own, ("a.txt", b"Name: Fish\n###")) == [("Fish", "")]


def test_packs_of_one_name_stay_apart_and_a_new_edition_joins_its_own(runner, registry):
    own = cc.PlayerStore(cc.Host(registry, runner, cc.LocalStore()), "ann").formations
    name = "Z" * 70
    first, second = {"a.txt": "#", "b.txt": "##"}, {"a.txt": "###", "c.txt": "#.#"}
    for file, pack, other in (
        ("Zoo.zip", "Zoo", "Zoo (2)"),
        (f"{name}.zip", name[:60], f"{name[:54]} (2)"),
    ):
        added = bring(own, (file, zipped(first)), (file, zipped(second)))
        assert added == [("a", pack), ("b", pack), ("a", other), ("c", other)]
        assert bring(own, (file, zipped(first)), (file, zipped(second))) == []
        own.delete_pack(pack)
        assert bring(own, (file, zipped(second | {"d.txt": "####"}))) == [("d", other)]


@pytest.mark.slow
def test_the_command_keeps_packs_of_one_name_apart(command, tmp_path):
    for files in {"a.txt": "#"}, {"a.txt": "##"}, {"a.txt": "##"}:
        (file := tmp_path / "Zoo.zip").write_bytes(zipped(files))
        assert command("formations", "add", file).returncode == 0
    packed = {(each.rows, each.pack) for each in cc.discover().formations.values() if each.pack}
    assert packed == {(("#",), "Zoo"), (("##",), "Zoo (2)")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("format", ["creator-match", "creation-game"])
def test_a_torn_record_is_not_read_as_a_formation(format, encoding):
    found = cc.FormationImport.of_content("a.json", f'{{"format": "{format}", "'.encode(encoding))
    assert found.problems == ["a.json: this match record is damaged or cut short"]
