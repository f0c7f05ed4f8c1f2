"""The system's clipboard, which pygame and pygame-ce reach differently."""

import pygame


def pasted_text() -> str:
    """The text on the clipboard, if there is any."""
    try:
        if get_text := getattr(pygame.scrap, "get_text", None):
            return str(get_text())
        pygame.scrap.init()
        # Windows answers to the first of these, and the other systems to the second.
        content = pygame.scrap.get("text/plain") or pygame.scrap.get("text/plain;charset=utf-8")
    except (pygame.error, NotImplementedError, UnicodeError):
        return ""
    return (content or b"").rstrip(b"\0").decode(errors="replace")
