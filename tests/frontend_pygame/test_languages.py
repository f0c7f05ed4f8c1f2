import plistlib
import subprocess
import sys

import pygame
import pytest

import creator_core as cc
from creator_core import tr
from creator_frontend_pygame import languages
from creator_frontend_pygame.ui import clipboard, fonts, theme
from creator_frontend_pygame.ui.field import Field
from creator_frontend_pygame.ui.painter import Painter


def pixels(text):
    return pygame.image.tobytes(fonts.render(text, 20, theme.TEXT, bold=True), "RGBA")


@pytest.mark.parametrize(
    ("language", "letters"), [("zh-cn", "风筝"), ("ko", "연날"), ("el", "λξ"), ("he", "עפ")]
)
def test_a_script_that_any_installed_font_has_is_not_drawn_as_boxes(sit_down, language, letters):
    try:
        subprocess.run(["fc-list", "--quiet", f":lang={language}"], check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("no installed font is known to have this script")
    sit_down()
    assert len({pixels(f"Kite {letter}") for letter in (*letters, "\U0010fff0")}) == 3


def test_latin_text_opens_no_other_font(sit_down, monkeypatch):
    monkeypatch.delattr(pygame.font, "get_fonts")
    sit_down()
    assert pixels("Drachen · größer…") != pixels("Drachen")


def test_hebrew_reads_from_the_right_and_odd_characters_do_no_harm(sit_down):
    sit_down()
    runs = fonts._runs("אב גד · Classic", False)
    assert "".join(run for _, run in runs) == "דג בא · Classic"
    assert pixels("a\0b\ud800c\u200b") == pixels("a b c")


@pytest.mark.parametrize(
    ("key", "typed", "flips"),
    [(0x430, "\u0430", True), (0x3C6, "φ", True), (0, "ب", True), (pygame.K_j, "j", False)],
    ids=["Russian", "Greek", "unnamed", "a Latin layout keeps its own letters"],
)
def test_a_letter_shortcut_goes_by_the_key_under_another_alphabet(sit_down, key, typed, flips):
    player = sit_down()
    player.start()
    player.post(pygame.KEYDOWN, key=key, scancode=pygame.KSCAN_F, unicode=typed, mod=0)
    assert player.screen.flipped == flips


def test_search_takes_typed_and_composed_text_once_each(sit_down):
    player = sit_down()
    player.post(pygame.KEYDOWN, key=0x437, scancode=pygame.KSCAN_P, unicode="з", mod=0)
    player.post(pygame.TEXTINPUT, text="з")
    player.post(pygame.TEXTINPUT, text="风筝")
    assert player.screen.gallery.query == "з风筝"


def test_new_and_joined_emoji_can_be_typed_and_pasted(sit_down, monkeypatch):
    player, emoji = sit_down(), "🩷\U0001faff👩\u200d🚀"
    player.post(pygame.TEXTINPUT, text=emoji)
    assert player.screen.gallery.query == emoji
    monkeypatch.setattr(clipboard, "pasted_text", lambda: f"Mia\0 {emoji}")
    field = Field()
    field.take(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_v, mod=pygame.KMOD_CTRL))
    assert field.text == f"Mia {emoji}"


def test_keys_that_wait_through_a_slow_frame_type_what_was_typed(sit_down):
    player = sit_down()

    def stroke(key, guess, text, repeats=0):
        down = pygame.event.Event(pygame.KEYDOWN, key=key, unicode=guess, mod=0)
        typed = [pygame.event.Event(pygame.TEXTINPUT, text=text)] if text else []
        return [down, *typed, *[down] * repeats, pygame.event.Event(pygame.KEYUP, key=key)]

    for event in (
        *stroke(pygame.K_a, "a", "a", repeats=5),
        *stroke(pygame.K_a, "a", "a"),
        *stroke(pygame.K_SEMICOLON, ";", ":"),
        *stroke(pygame.K_b, "b", "b"),
        *stroke(pygame.K_BACKSPACE, "\b", "", repeats=2),
    ):
        pygame.event.post(event)
    player.app.step()
    assert player.screen.gallery.query == "aa:"

    player.keys("backspace", "backspace")  # Held down, a key does repeat.
    assert player.screen.gallery.query == "a"


def test_the_tails_of_letters_are_not_cut_off(sit_down):
    sit_down()
    for size in range(9, 30):
        whole = fonts._font(fonts._usual(False), size).render("playing", True, theme.TEXT)
        assert (
            fonts.render("playing", size, theme.TEXT).get_bounding_rect()
            == whole.get_bounding_rect()
        )


@pytest.fixture
def devanagari(sit_down):
    sit_down()
    if not fonts.can_draw("हिन्दी"):
        pytest.skip("no installed font has Devanagari")


@pytest.mark.slow
def test_devanagari_is_shaped_and_keeps_to_its_line(devanagari):
    def ink(text):
        return fonts.render(text, 22, theme.TEXT).get_bounding_rect(min_alpha=128)

    assert fonts.width("क्ष", 22) < 0.75 * fonts.width("कष", 22)
    # The i-matra is typed after its letter and drawn before it, so the letter comes last.
    ki = fonts.render("कि", 44, theme.TEXT)
    end = ki.subsurface(ki.get_width() - 6, 0, 6, ki.get_height()).get_bounding_rect(min_alpha=128)
    assert end.top == fonts.render("क", 44, theme.TEXT).get_bounding_rect(min_alpha=128).top
    tall = fonts.render("कट्रै", 22, theme.TEXT)
    first = tall.subsurface(0, 0, 8, tall.get_height()).get_bounding_rect(min_alpha=128)
    assert first.top == ink("क").top
    assert 0 < ink("र्थिं ट्रैकृ").top < ink("र्थिं ट्रैकृ").bottom < tall.get_height()
    painter = Painter(pygame.Surface((800, 600)))
    assert painter.wrap("स्थिति क्षत्रिय", 1) == ["स्थि", "ति", "क्ष", "त्रि", "य"]


def test_text_is_made_smaller_or_wrapped_before_it_is_cut(sit_down):
    sit_down()
    painter = Painter(pygame.Surface((800, 600)))
    wide = painter.width("My old matches", 12, True)
    for share in 0.95, 0.65, 0.2:
        painter.label("My old matches", pygame.Rect(0, 0, wide * share, 28), 12, theme.TEXT)
    *whole, cut = painter.drawn
    assert whole == [(text, False) for text in ("My old matches", "My old", "matches")]
    assert (cut.is_cut, cut.text[-1]) == (True, "…")


@pytest.fixture
def speakers(install_plugin, tmp_path):
    """A registry with two more languages, and one whose letters are in no font."""
    specs = []
    for code, name, word in (
        ("gl", "Galego", "Pechar"),
        ("eu", "Euskara", "Itxi"),
        ("qaa", "𗀀", "𗀁"),
    ):
        (path := tmp_path / f"{code}.po").write_text(f'msgid "Close"\nmsgstr "{word}"\n', "utf-8")
        specs.append(
            f"cc.LanguageSpec({code!r}, {code!r}, {str(path)!r}, name={name!r}, note='!?')"
        )
    hook = f"@cc.hookimpl\ndef creator_languages():\n    return [{', '.join(specs)}]"
    install_plugin("speakers", hook)
    return cc.discover()


@pytest.mark.slow
def test_the_setting_comes_before_the_choice_and_that_before_the_system(
    sit_down, speakers, monkeypatch
):
    monkeypatch.setenv("LANGUAGE", "tlh:gl_ES.UTF-8")
    player = sit_down(registry=speakers)
    player.app.say("Close", [tr("Close")])
    assert player.reads().endswith("Close Pechar Pechar")
    player.keys("escape")
    player.press("Language")
    assert "!? Galego !? Euskara" in player.reads()
    player.keys("down", "return")
    player.press("Language")
    assert "Itxi" in player.reads()
    assert sit_down(registry=speakers).app.language.code == "eu"
    monkeypatch.setenv("CREATOR_LANGUAGE", "en")
    assert sit_down(registry=speakers).app.language is cc.ENGLISH


@pytest.mark.slow
def test_a_language_that_no_font_can_draw_is_not_used(sit_down, speakers, monkeypatch):
    monkeypatch.setenv("CREATOR_LANGUAGE", "qaa")
    monkeypatch.setattr(fonts, "_has", lambda face, char: char != "𗀀")
    player = sit_down(registry=speakers)
    assert "No installed font can draw your language (qaa)" in player.reads()
    assert "qaa" not in [each.code for each in languages.offered(speakers)]


def test_a_mac_has_its_languages_in_its_preferences(sit_down, monkeypatch, tmp_path):
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    settings = plistlib.dumps({"AppleLanguages": ["hi-IN", "en"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(settings)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        assert languages._of_the_system() == ["hi-IN", "en"]
