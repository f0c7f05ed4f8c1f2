import copy
import datetime
import json
import pickle

import pytest

import creator_core as cc
from creator_core._language.extraction import found_in
from creator_core._language.language import first_wished, languages_of

HEAD = 'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n<5 ? 1 : 2;\\n"\n\n'


@pytest.fixture
def language(tmp_path):
    def make(entries, code="es", encoding="utf-8", newline="\n"):
        (path := tmp_path / "it.po").write_text(HEAD + entries, encoding, newline=newline)
        return cc.Language(code, "It", "", cc.LanguageSpec("it", code, path))

    return make


def test_a_message_is_its_english():
    said = cc.tr("{side} has {chance:.0%} after {n:,}.", side=cc.Team.RED, chance=0.456, n=12345)
    assert said == "RED has 46% after 12,345."
    assert [cc.trn("{count} move", "{count} moves", n) for n in (1, 2)] == ["1 move", "2 moves"]
    assert [cc.listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert cc.as_sentence(cc.IllegalMoveError("it is over")) == "It is over."
    assert type(cc.ENGLISH.word(said)) is str


def test_a_value_is_never_read_as_a_message(language):
    spanish = language('msgid "{a} and {b}"\nmsgstr "{b} y {a}"\n\nmsgid "Play"\nmsgstr "Jugar"\n')
    assert spanish.word(cc.tr("{a} and {b}", a="{b}", b="Play")) == "Play y {b}"
    assert spanish.word("Play") == "Play"


@pytest.mark.parametrize(
    "carried",
    [
        copy.deepcopy,
        lambda said: pickle.loads(pickle.dumps(said)),
        lambda said: str(cc.IllegalMoveError(said)),
        lambda said: cc.read_message(json.loads(json.dumps(cc.message_json(said)))),
    ],
)
def test_it_can_be_translated_wherever_it_has_been(language, carried):
    polish = language(
        'msgid "{side} lost {what}."\nmsgstr "{what}: {side}"\n\nmsgid "RED"\nmsgstr "czerwony"\n\n'
        'msgid "{count} pawn"\nmsgid_plural "{count} pawns"\n'
        'msgstr[0] "pionek"\nmsgstr[1] "{count} pionki"\nmsgstr[2] "{count} pionków"\n',
        "pl",
    )
    for count, pawns in (1, "pionek"), (3, "3 pionki"), (7, "7 pionków"):
        what = cc.trn("{count} pawn", "{count} pawns", count)
        said = cc.tr("{side} lost {what}.", side=cc.Team.RED, what=what)
        after = carried(said.or_to(cc.Team.RED, cc.tr("You lost.")))
        assert (polish.word(after), after.to) == (f"{pawns}: czerwony", {"RED": "You lost."})


def test_numbers_and_dates_follow_the_language(language):
    spanish = language('msgid "Play"\nmsgstr "Jugar"\n')
    when = datetime.date(2026, 1, 5)
    said = cc.tr("{a:,} {b:.1f} {c:.0%} {d} {e:day}", a=123456, b=2.25, c=0.456, d=1530, e=when)
    assert said == "123,456 2.2 46% 1530 5 Jan 2026"
    assert spanish.word(said).replace("\xa0", " ") == "123.456 2,2 46 % 1530 5 ene 2026"
    hindi = language('msgid "Play"\nmsgstr "खेलें"\n', "hi")
    assert hindi.word(cc.tr("{a:,} {b:.0%}", a=1234567, b=1.0)) == "12,34,567 100%"


@pytest.mark.parametrize(
    "broken", ["", "Hola", "Hola {nombre}", "{name.__class__}", "{name} {name[0]}", "{name} {x}"]
)
def test_a_broken_translation_falls_back_to_english(language, broken):
    spanish = language(f'msgid "Hello {{name}}"\nmsgstr "{broken}"\n')
    assert spanish.word(cc.tr("Hello {name}", name="Ann")) == "Hello Ann"


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_a_catalogue_is_read_as_an_editor_saves_it(language, encoding, newline):
    spanish = language('msgid "Yes"\nmsgstr "Sí"\n', encoding=encoding, newline=newline)
    assert spanish.word(cc.tr("Yes")) == "Sí"


def test_an_unreadable_catalogue_is_named(language, caplog):
    assert language("Yes = Sí\n").word(cc.tr("Yes")) == "Yes"
    assert "it.po cannot be read" in caplog.text


@pytest.mark.parametrize("data", [None, {}, {"text": 1}, {"text": "a", "plural": "b"}, [1]])
def test_a_damaged_stored_message_is_refused(data):
    with pytest.raises(ValueError, match="not one"):
        cc.read_message(data)


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        (["es-MX"], "es"),
        (["fr", "es_ES.UTF-8"], "es"),
        (["en-GB", "es"], "en"),
        (["pt"], "pt-BR"),
        (["de", "*", ""], "en"),
    ],
)
def test_the_first_wish_that_is_installed_is_met(wishes, code):
    names = {"es": "Español", "pt-BR": "Português", "de": ""}
    specs = tuple(cc.LanguageSpec(it, it, "x.po", name=name) for it, name in names.items())
    assert first_wished(languages_of(specs), wishes).code == code


def test_messages_are_found_in_python_templates_and_scripts(tmp_path):
    (tmp_path / "a.py").write_text('cc.tr("one " "two {x}", x=trc("result", "Draw")); tr(name)')
    (tmp_path / "b.html").write_text("""{{ tr('Say "{x}"', x=trn("a", "b", 2)) }}""")
    (tmp_path / "c.js").write_text('`${tr(\n"It\\"s",\n{})}`; html("tr", {}); str("no")')
    assert [found[:3] for found in found_in(tmp_path)] == [
        ("", "one two {x}", ""),
        ("result", "Draw", ""),
        ("", 'Say "{x}"', ""),
        ("", "a", "b"),
        ("", 'It"s', ""),
    ]
