"""Formations' names, and the refusals of their files, in another language."""

import json

import attrs
import pytest

import creator_core as cc
from creator_core._language.extraction import found_within
from creator_core.frontend import record_formats

CATALOGUE = """
msgid "Letter {letter}"
msgstr "अक्षर {letter}"

msgctxt "formation symbol_STAR"
msgid "Star"
msgstr "तारा"

msgctxt "formation shape_LINE"
msgid "Line"
msgstr "रात"

msgctxt "formation dragon"
msgid "Dragon"
msgstr "अजगर"

msgctxt "group of formations"
msgid "Symbols"
msgstr "चिह्न"

msgid "line {number}"
msgstr "पंक्ति {number}"

msgid "a tab could be any number of gaps; write each as ."
msgstr "टैब"
"""


@pytest.fixture
def hindi(tmp_path):
    (file := tmp_path / "hi.po").write_text(CATALOGUE, encoding="utf-8")
    return cc.Language("hi", "हिन्दी", "", cc.LanguageSpec("hi", "hi", file))


def test_a_stored_formation_keeps_its_english_and_is_shown_translated(registry, hindi):
    for id, title in {"letter_A": "अक्षर A", "symbol_STAR": "तारा"}.items():
        stored = str(registry.formations[id])
        assert stored.startswith(f"{id}:{id.partition('_')[2]}:")
        assert hindi.word(cc.Formation.parse(stored).title) == title
    assert hindi.word(registry.formations["symbol_STAR"].group) == "चिह्न"


def test_a_pack_brings_its_names_and_a_players_stay_as_typed(hindi):
    dragon = cc.Formation("dragon", "Dragon", [[1]], "Beasts")
    found = {each[:2] for each in found_within(dragon, "")}
    assert found == {("formation dragon", "Dragon"), ("group of formations", "Beasts")}
    assert hindi.word(dragon.title) == "अजगर"
    for name in "Dragon", "Star", "Letter {letter}":
        own = attrs.evolve(dragon, id="dragon_2", name=name, pack="Symbols")
        assert (hindi.word(own.title), hindi.word(own.group)) == (name, "Symbols")


@pytest.mark.parametrize("query", ["तारा", "तार", "star"])
def test_a_search_finds_the_name_that_is_seen_and_the_english_one(registry, hindi, query):
    found = cc.search_formations(registry.formations.values(), query, hindi)
    assert [each.id for each in found] == ["symbol_STAR"]


def test_a_refusal_is_worded_within_its_files_name(hindi):
    (problem,) = cc.FormationImport.of_content("a.txt", b"# #\n#\t\t #x#\n").problems
    assert hindi.word(problem) == "a.txt: पंक्ति 2: टैब"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("rest", [{"heaps": [3]}, {"grid": [[1, 0], [0, 1]]}])
def test_any_installed_games_record_is_no_formation(registry, rest, encoding):
    content = json.dumps({"format": "nim", **rest}).encode(encoding)
    formats = [*record_formats(registry), "nim"]
    assert cc.FormationImport.of_content("a.json", content, formats) == cc.FormationImport(
        records={"a.json": content}
    )
    assert not cc.FormationImport.of_content("a.json", content, record_formats(registry)).records
