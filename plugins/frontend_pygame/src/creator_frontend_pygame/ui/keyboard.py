"""Keys that mean the same under every keyboard layout, and text from any input method."""

import pygame

_LETTER_PLACES = range(pygame.KSCAN_A, pygame.KSCAN_Z + 1)
_LAST_ASCII = 127


class Keyboard:
    """Gives screens one kind of event: a key press, with whatever it typed in `unicode`."""

    def __init__(self) -> None:
        self._typed = ""

    def press_of(self, event: pygame.event.Event) -> pygame.event.Event | None:
        """The press that a `KEYDOWN` or a `TEXTINPUT` stands for, unless it was given already."""
        if event.type == pygame.TEXTINPUT:
            # Text follows its own key press; but what an input method composes has none.
            text = event.text.removeprefix(self._typed)
            return _press(pygame.K_UNKNOWN, text, 0) if text else None
        self._typed = getattr(event, "unicode", "")
        key, place = event.key, getattr(event, "scancode", 0)
        if place in _LETTER_PLACES and not 0 < key <= _LAST_ASCII and _is_character(key):
            # Such a keyboard has the Latin letters printed beside its own, as on a US one.
            key = pygame.K_a + _LETTER_PLACES.index(place)
        return _press(key, self._typed, getattr(event, "mod", 0))


def shortcut(press: pygame.event.Event) -> int:
    """The key, if Ctrl or Command is held. With Alt too it is AltGr, which types."""
    is_held = press.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not press.mod & pygame.KMOD_ALT
    return int(press.key) if is_held else pygame.K_UNKNOWN


def _is_character(key: int) -> bool:
    """SDL numbers the other keys, such as the arrows, beyond Unicode."""
    return key < pygame.K_CAPSLOCK


def _press(key: int, typed: str, modifiers: int) -> pygame.event.Event:
    text = typed if typed.isprintable() else ""
    return pygame.event.Event(pygame.KEYDOWN, key=key, unicode=text, mod=modifiers)
