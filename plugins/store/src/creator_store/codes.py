"""The codes that sign a device in. They are made to be copied by hand, and only hashes are kept."""

import hashlib
import re
import secrets
import textwrap

LINK_SECONDS = 600
SHORT_SECONDS = 900

# Crockford's base 32, which has no two characters that look alike.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")
# A hundred bits: too many to guess, even with the hashes in hand.
_LENGTH = 20
# Forty bits. An address has 750 guesses in their time: with 500 codes, one chance in three million.
_SHORT_LENGTH = 8


def new_code(chance: bytes = b"") -> str:
    """Such as `7K3MQ-0XW2D-9HT4B-E6NRZ`; from some bytes of `chance`, if they are given."""
    chance = (chance or secrets.token_bytes(_LENGTH))[:_LENGTH]
    return "-".join(textwrap.wrap("".join(_ALPHABET[byte % len(_ALPHABET)] for byte in chance), 5))


def new_short_code() -> str:
    """Such as `7K3M-0XW2`. It must soon expire."""
    return "-".join(textwrap.wrap(new_code().replace("-", "")[:_SHORT_LENGTH], 4))


def fingerprint(secret: str) -> str:
    """What the store keeps in place of a secret."""
    return hashlib.sha256(secret.encode()).hexdigest()


def hashed(typed: str) -> str:
    """What is kept of a code, however it was typed; also if a whole link was pasted."""
    code = re.sub(r"[^A-Z0-9]", "", typed.rpartition("#")[2].upper())
    return fingerprint(code.translate(_MISREAD))
