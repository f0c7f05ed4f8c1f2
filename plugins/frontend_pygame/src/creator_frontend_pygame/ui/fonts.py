"""Lines of text in any script. SDL draws with one font at a time, and never looks for another."""

import contextlib
import functools
import itertools
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import pygame

from creator_frontend_pygame.ui.theme import WHITE, Colour

_USUAL = "segoeui,helveticaneue,notosans,liberationsans,dejavusans,arial"
# Parts of the names of plain fonts with many scripts, which are tried before the others.
_LIKELY = (
    *("dejavusans", "notosanscjk", "yahei", "pingfang", "hiragino", "malgun", "nirmala"),
    *("arialunicode", "segoeui", "notosans", "sans"),
)
# It has a placeholder for every character.
_USELESS = "lastresort"
_IN_NO_FONT = "\U0010fffd"
_PROBE_PIXELS = 16
_VIRAMA = 9  # Unicode's class of the signs that join two consonants.
_JOINERS = "\u200c\u200d"
# The scripts whose letters join or change places, by the first word of those letters' names.
_SHAPED = {
    **{"ARABIC": "Arab", "HEBREW": "Hebr", "SYRIAC": "Syrc", "THAANA": "Thaa", "NKO": "Nkoo"},
    **{"DEVANAGARI": "Deva", "BENGALI": "Beng", "GURMUKHI": "Guru", "GUJARATI": "Gujr"},
    **{"ORIYA": "Orya", "TAMIL": "Taml", "TELUGU": "Telu", "KANNADA": "Knda", "THAI": "Thai"},
    **{"MALAYALAM": "Mlym", "SINHALA": "Sinh", "LAO": "Laoo", "TIBETAN": "Tibt"},
    **{"MYANMAR": "Mymr", "KHMER": "Khmr"},
}

_files: dict[bool, dict[str, str]] = {False: {}, True: {}}
"""In plain and in bold, the font of each character met so far."""


class _Style(NamedTuple):
    file: str
    script: str = ""
    leftwards: bool = False


@functools.lru_cache(maxsize=4096)
def width(text: str, pixels: int, bold: bool = False) -> int:
    """How wide `render` draws a line."""
    return sum(
        round(face.size(run)[0] * scale) for face, scale, run in _typeset(text, pixels, bold)
    )


def render(text: str, pixels: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """A line with every font on the usual one's baseline, and its middle where that one's is."""
    usual = _font(_usual(bold), pixels)
    # At some sizes, the tails of letters reach below the height that a font declares.
    height = max(usual.get_height(), usual.size("gjy|")[1])
    # Other scripts have signs above and below the room that Latin letters take.
    margin = pixels // 3 * any(style.script for style, _ in _runs(text, bold))
    line = pygame.Surface((width(text, pixels, bold), height + 2 * margin), pygame.SRCALPHA)
    left = 0
    for face, scale, run in _typeset(text, pixels, bold):
        if face.size(run)[0]:
            image = face.render(run, True, colour)
            is_tall = image.get_height() > face.get_height() and not run.isascii()
            ascent = face.get_ascent() + (_sunk(face, run) if is_tall and scale == 1 else 0)
            if scale != 1:
                image = pygame.transform.smoothscale_by(image, scale)
            top = margin + usual.get_ascent() - round(ascent * scale)
            line.blit(image, (left, top))
            left += image.get_width()
    return line


def breaks(text: str) -> list[int]:
    """After how many characters it may be cut: not before a mark, nor within a conjunct."""
    return [
        at
        for at in range(1, len(text) + 1)
        if at == len(text)
        or not (
            unicodedata.category(text[at]).startswith("M")
            or unicodedata.combining(text[at - 1]) == _VIRAMA
        )
    ]


def can_draw(text: str) -> bool:
    """Whether installed fonts have all its letters, and SDL can join those that need it."""
    try:
        for style, run in _runs(text, False):
            face = pygame.font.Font(style.file, _PROBE_PIXELS)
            if style.script:
                face.set_script(style.script)
            if not all(_has(face, char) for char in run if char.isalpha()):
                return False
    except pygame.error:
        return False
    return True


def _sunk(face: pygame.font.Font, run: str) -> int:
    """How far SDL lowers a run whose signs rise above its font's top, as a dot beside it shows."""
    alone, beside = (face.render(text, True, WHITE) for text in (".", f". {run}"))
    dot = beside.subsurface(0, 0, alone.get_width(), beside.get_height())
    return dot.get_bounding_rect().top - alone.get_bounding_rect().top


def _typeset(text: str, pixels: int, bold: bool) -> Iterator[tuple[pygame.font.Font, float, str]]:
    for style, run in _runs(text, bold):
        face = _font(style.file, pixels, style.script)
        # A font of pictures, as for emoji, comes in one large size.
        too_large = face.get_height() > 3 * pixels + 3
        yield face, 1.15 * pixels / face.get_height() if too_large else 1, run


@functools.cache
def _usual(bold: bool) -> str:
    """The system's sans-serif font, or else pygame's own."""
    return pygame.font.match_font(_USUAL, bold) or pygame.font.get_default_font()


@functools.lru_cache(maxsize=96)
def _font(file: str, pixels: int, script: str = "") -> pygame.font.Font:
    pygame.register_quit(_font.cache_clear)  # A font dies with pygame, and must not be used after.
    face = pygame.font.Font(file, max(1, pixels))
    if script:
        with contextlib.suppress(pygame.error):  # An old SDL cannot join letters.
            face.set_script(script)
    return face


@functools.lru_cache(maxsize=256)
def _runs(text: str, bold: bool) -> list[tuple[_Style, str]]:
    """The stretches that share a font and a script, from left to right."""
    if text.isascii() and text.isprintable():
        return [(_Style(_usual(bold)), text)]
    clusters = _clusters(text)
    unmet = {cluster[0] for cluster in clusters} - _files[bold].keys()
    for script in {_script_of(char) for char in unmet}:
        _find_fonts({char for char in unmet if _script_of(char) == script}, script, bold)
    styled = [(_style(cluster[0], bold), cluster) for cluster in clusters]
    return [
        (style, "".join(cluster for _, cluster in run))
        for style, run in itertools.groupby(_in_visual_order(styled), lambda pair: pair[0])
    ]


def _clusters(text: str) -> list[str]:
    """Each character with the marks that belong to it."""
    clusters: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        kind = unicodedata.category(char)
        if char in _JOINERS and clusters and unicodedata.combining(clusters[-1][-1]) == _VIRAMA:
            clusters[-1] += char  # It says how the next letter joins.
            continue
        if kind == "Cf" or "VARIATION SELECTOR" in unicodedata.name(char, ""):
            continue
        if kind.startswith("M") and clusters:
            clusters[-1] += char
        else:
            # Names come from files and plugins, and SDL refuses some characters.
            clusters.append(" " if kind in ("Cc", "Cs") else char)
    return clusters


def _script_of(char: str) -> str:
    """One of `_SHAPED`, or nothing."""
    word = unicodedata.name(char, "").partition(" ")[0]
    return word if word in _SHAPED else ""


def _style(char: str, bold: bool) -> _Style:
    script = _SHAPED.get(_script_of(char), "")
    leftwards = unicodedata.bidirectional(char) in ("R", "AL")
    return _Style(_files[bold][char], script if leftwards or not char.isdigit() else "", leftwards)


def _in_visual_order(styled: list[tuple[_Style, str]]) -> list[tuple[_Style, str]]:
    """Turn round each phrase that reads from right to left."""
    ordered, start = list(styled), None
    for at, (style, cluster) in enumerate(styled):
        if style.leftwards:
            start = at if start is None else start
            ordered[start : at + 1] = styled[start : at + 1][::-1]
        elif cluster[0].isalnum():
            start = None
    return ordered


def _find_fonts(chars: set[str], script: str, bold: bool) -> None:
    """Other fonts are opened only for a character that the usual one lacks."""
    files = _candidates(script.lower(), bold)
    while chars and (file := next(files, None)):
        with contextlib.suppress(pygame.error, OSError):  # Not every installed font can be read.
            face = pygame.font.Font(file, _PROBE_PIXELS)
            found = {char for char in chars if char == " " or _has(face, char)}
            _files[bold] |= dict.fromkeys(found, file)
            chars = chars - found
    _files[bold] |= dict.fromkeys(chars, _usual(bold))


def _candidates(script: str, bold: bool) -> Iterator[str]:
    def rank(name: str) -> tuple[bool, int, int, str]:
        likely = (at for at, part in enumerate(_LIKELY) if part in name)
        # Others may have a few of a script's letters, and letters join only within one font.
        return script not in name, next(likely, len(_LIKELY)), len(name), name

    yield _usual(bold)
    names = sorted((name for name in pygame.font.get_fonts() if _USELESS not in name), key=rank)
    # A family's plain font often has more characters than its bold one.
    files = (pygame.font.match_font(name, weight) for name in names for weight in (bold, False))
    yield from filter(None, dict.fromkeys(files))


def _has(face: pygame.font.Font, char: str) -> bool:
    """pygame cannot be asked, so see whether the font draws its box for what it lacks."""

    def drawn(text: str) -> bytes:
        blank = not face.size(text)[0]
        return b"" if blank else pygame.image.tobytes(face.render(text, True, WHITE), "RGBA")

    return drawn(char) not in (b"", drawn(_IN_NO_FONT))
