"""Words replies, templates and the scripts' messages in the reader's language."""

import functools
import hashlib
import json
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from markupsafe import Markup
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

import creator_core as cc

# Every gettext rule depends on the last two digits, and on whether there are more.
_COUNTS = range(200)


class Script(NamedTuple):
    """The scripts' messages in one language, for `words.js`."""

    name: str
    """It changes with the content."""
    content: bytes


@functools.lru_cache(maxsize=256)
def wishes(accept_language: str) -> tuple[str, ...]:
    """The codes in that header, best first."""
    accepted = parse_accept_header(accept_language[:200], LanguageAccept)
    return tuple(code for code, quality in accepted if quality)


def encoded(reply: object, language: cc.Language) -> bytes:
    """As JSON."""
    return _encoder(language).encode(reply)


@functools.cache
def _encoder(language: cc.Language) -> msgspec.json.Encoder:
    def word(text: object) -> str:
        if not isinstance(text, cc.Message):
            raise TypeError(f"JSON cannot hold a {type(text).__name__}")
        return language.word(text)

    return msgspec.json.Encoder(enc_hook=word)


def template_functions(language: cc.Language) -> dict[str, Any]:
    """`tr`, `trn` and `trc`. Only a value that is markup stays so: a translation never is."""

    def worded(make: Callable[..., cc.Message]) -> Callable[..., str]:
        def word(*texts: Any, **values: object) -> str:
            markup = {name: it for name, it in values.items() if isinstance(it, Markup)}
            message = make(*texts, **values)
            if not markup:
                return language.word(message)
            return Markup().join(markup.get(name, text) for name, text in language.pieces(message))

        return word

    return {"tr": worded(cc.tr), "trn": worded(cc.trn), "trc": worded(cc.trc)}


@functools.cache
def script_of(language: cc.Language) -> Script:
    """Only what some script says, since the server words the rest."""
    said = {
        key: entry
        for key, entry in language.translations.items()
        if not entry.files or any(file.endswith(".js") for file in entry.files)
    }
    form_of = next((entry.form_of for entry in said.values()), lambda _: 0)
    words = {
        "code": language.code,
        "forms": {"\x04".join(filter(None, key)): entry.forms for key, entry in said.items()},
        "plurals": list(map(form_of, _COUNTS)),
    }
    text = json.dumps(words, ensure_ascii=False, separators=(",", ":"))
    content = f"globalThis.creatorWords = {text};\n".encode(errors="replace")
    return Script(f"{language.code}.{hashlib.sha256(content).hexdigest()[:12]}.js", content)
