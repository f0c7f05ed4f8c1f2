"""`creator translations`, `creator new-plugin language`, and a plugin's own translations."""

from pathlib import Path

import pytest

import creator_core as cc
from creator_core._language.names import language_named
from creator_core._language.updating import template_of
from creator_core.testing import CheckError, check_language

GREETER = """
    from pathlib import Path

    HELLO = cc.tr("Hello {name}", name="Ann")
    PAWNS = cc.trn("{count} pawn", "{count} pawns", 2)

    @cc.hookimpl
    def creator_languages():
        here = Path(__file__).parent
        return [
            cc.LanguageSpec("german", "de", here / "base.po", name="Deutsch"),
            cc.LanguageSpec("greeter-de", "de", here / "de.po"),
        ]
"""
HELLO, EMPTY = 'msgid "Hello {name}"\nmsgstr "Hallo {name}"', 'msgid "Hello {name}"\nmsgstr ""'


def replace(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def catalogue(install_plugin, command, tmp_path):
    """That of the plugin `greeter`, with one of its two messages translated."""
    install_plugin("greeter", GREETER)
    path = tmp_path / "site-greeter" / "de.po"
    path.with_name("base.po").write_text('msgid "Yes"\nmsgstr "Ja"\n\n' + HELLO.replace("Ha", "X"))
    assert "0 of 2 messages" in command("translations", path, "--plugin", "greeter").stdout
    replace(path, EMPTY, f"# Informal.\n{HELLO}")
    return path


def test_a_plugins_translations_add_to_a_language(catalogue):
    german = cc.discover().language("de")
    said = cc.tr("Yes"), cc.tr("Hello {name}", name="Ann"), cc.tr("No")
    assert list(map(german.word, said)) == ["Ja", "Hallo Ann", "No"]


def test_a_current_file_is_left_as_it_was_saved(catalogue, command):
    catalogue.write_text(catalogue.read_text("utf-8"), "utf-16", newline="\r\n")
    before, result = catalogue.read_bytes(), command("translations", catalogue)
    assert (result.returncode, catalogue.read_bytes()) == (0, before)
    assert "'{count} pawn' is not translated\n1 of 2 messages" in result.stdout


@pytest.mark.parametrize("flag", ["", "#, fuzzy\n"])
def test_a_translation_outlasts_its_message(catalogue, command, flag):
    replace(catalogue, HELLO, flag + HELLO)
    source = catalogue.with_name("plugin_greeter.py")
    replace(source, "Hello {name}", "Good day {name}")
    assert "after #~: 1" in command("translations", catalogue).stdout
    assert 'msgid "Good day {name}"\nmsgstr ""' in catalogue.read_text("utf-8")
    replace(source, "Good day {name}", "Hello {name}")
    command("translations", catalogue)
    text = catalogue.read_text("utf-8")
    assert f"# Informal.\n#: plugin_greeter.py\n{flag}{HELLO}" in text
    assert "Good day" not in text


def test_a_message_that_no_longer_counts_keeps_its_forms_for_the_translator(catalogue, command):
    replace(catalogue, '[0] ""\nmsgstr[1] ""', '[0] "{count} Bauer"\nmsgstr[1] "{count} Bauern"')
    source = catalogue.with_name("plugin_greeter.py")
    replace(source, 'trn("{count} pawn", "{count} pawns", 2)', 'tr("{count} pawn", count=1)')
    assert "marked fuzzy" in command("translations", catalogue).stdout
    assert "# {count} Bauern\n" in catalogue.read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "status", "reason"),
    [
        ("Hallo {name}", "Hallo {Name}", 1, "the English has no {Name}"),
        ("Hallo {name}", "Hallo", 1, "it lacks {name}"),
        ('msgstr[0] ""', 'msgstr[0] "Bauer"', 1, "one of its plural forms is empty"),
        ('Hallo {name}"', "Hallo {name}!", 2, "must start and end"),
        ('"Hallo {name}"', "„Hallo {name}“", 2, "must start and end"),
        (HELLO, f"{HELLO}\n\n{HELLO.replace('Ha', 'X')}", 2, "in the file twice"),
        ('msgstr "Hallo', 'msgtsr "Hallo', 2, "cannot be read: line "),
        ("plural=(n != 1)", "plural=n", 2, "wrong Plural-Forms"),
    ],
)
def test_what_is_broken_is_named_and_not_touched(catalogue, command, old, new, status, reason):
    replace(catalogue, old, new)
    before, result = catalogue.read_bytes(), command("translations", catalogue)
    assert (result.returncode, catalogue.read_bytes()) == (status, before)
    assert reason in result.stdout + result.stderr
    with pytest.raises(CheckError, match=reason):
        check_language(cc.LanguageSpec("it", "de", catalogue))


def test_the_standalone_game_which_lacks_the_source_refuses(command, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.frozen", True, raising=False)
    assert "needs the source" in command("translations", tmp_path / "fr.po").stderr


def test_a_mistyped_file_or_plugin_writes_nothing(command, tmp_path):
    assert "as in fr.po" in command("translations", tmp_path / "fr.txt").stderr
    assert "No plugin 'x'" in command("translations", tmp_path / "fr.po", "--plugin", "x").stderr
    assert not list(tmp_path.glob("fr*"))


@pytest.mark.parametrize(("code", "rule"), [("es", "n != 1"), ("fr", "n > 1")])
def test_no_translator_is_asked_for_a_form_for_millions(code, rule):
    assert template_of([], code).plural_forms == f"nplurals=2; plural=({rule});"


@pytest.mark.slow
def test_a_language_is_known_by_its_code_or_its_name():
    for name in "fr", "french", "francais", "my-french":
        assert language_named(name) == ("fr", "Français")
    assert language_named("pt-br") == ("pt-BR", "Português (Brasil)")
    assert language_named("brazilian-portuguese")[0] == "pt-BR"
    assert [language_named(name) for name in ("my-bot", "my-thing", "3d")] == [None] * 3
    with pytest.raises(cc.CreatorError, match="Name another"):
        language_named("english")


@pytest.mark.slow
def test_a_new_language_has_every_message_and_shows_what_is_filled_in(
    command, install_plugin, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert command("new-plugin", "language", "Polish").returncode == 0
    path = Path("Polish/src/creator_plugin_polish/messages.po")
    assert "nplurals=3" in path.read_text("utf-8")
    assert "Wrote" not in command("translations", path).stdout
    replace(path, 'msgid "Language"\nmsgstr ""', 'msgid "Language"\nmsgstr "Język"')
    install_plugin("polish", path.with_name("__init__.py").read_text("utf-8"))
    path.rename(tmp_path / "site-polish" / path.name)
    polish = cc.discover().language("pl-PL")
    assert (polish.name, polish.word(cc.tr("Language"))) == ("Polski", "Język")
