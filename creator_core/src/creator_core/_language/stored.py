"""A message as JSON, so that what is stored is not worded."""

import datetime
from typing import Any

from creator_core._board.team import Team
from creator_core._message import Message


def message_json(text: Any) -> Any:
    """What `read_message` reads. A plain string stays one."""
    if isinstance(text, Team):
        return {"side": text.value}
    if isinstance(text, datetime.date):
        return {"time": text.isoformat()}
    if not isinstance(text, Message):
        return text
    parts = {
        "plural": text.plural,
        "context": text.context,
        "values": {name: message_json(value) for name, value in text.values.items()},
        "to": {side: message_json(other) for side, other in text.to.items()},
    }
    return {"text": text.source, **{key: part for key, part in parts.items() if part}}


def read_message(data: Any) -> str:
    """A `Message`, or a plain string as it is; or `ValueError`."""
    try:
        return data if isinstance(data, str) else _message(data)
    except (AttributeError, LookupError, TypeError, RecursionError) as error:
        raise ValueError("a message is not one") from error


def _message(data: Any) -> Message:
    texts = [data["text"], data.get("plural", ""), data.get("context", "")]
    values = {name: _value(value) for name, value in data.get("values", {}).items()}
    if not all(isinstance(text, str) for text in texts):
        raise TypeError
    if texts[1] and not isinstance(values["count"], int):
        raise TypeError
    to = {side: _message(other) for side, other in data.get("to", {}).items()}
    return Message(texts[0], values, texts[1], texts[2], to)


def _value(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    if "side" in data:
        return Team(data["side"])
    return datetime.datetime.fromisoformat(data["time"]) if "time" in data else _message(data)
