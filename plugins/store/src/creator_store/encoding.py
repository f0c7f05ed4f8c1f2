"""How a game's data is written."""

import msgspec

import creator_core as cc


def _in_english(text: object) -> str:
    if not isinstance(text, cc.Message):
        raise TypeError(f"JSON cannot hold a {type(text).__name__}")
    return cc.ENGLISH.word(text)


encoded = msgspec.json.Encoder(enc_hook=_in_english).encode
"""A game that wants a message back as one stores `cc.message_json` of it."""
