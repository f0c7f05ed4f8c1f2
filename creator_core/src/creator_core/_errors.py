"""Every error that Creator raises on purpose. Each message is a sentence fit for a player."""

import difflib
import json
from collections.abc import Iterable

from creator_core._message import Message, as_sentence, tr


class CreatorError(Exception):
    """The base of all expected errors: frontends show these, and the CLI exits with status 2."""


class NotationError(CreatorError, ValueError):
    """A square, move or position cannot be read."""


class FormationError(CreatorError, ValueError):
    """A formation cannot be read, or cannot be played."""


class NameTakenError(FormationError):
    """The player's gallery already has a formation of this name."""


class FormationWarning(UserWarning):
    """One file of a folder of formations was skipped."""


class MemoryWarning(UserWarning):
    """An agent's damaged memory was set aside."""


class PositionError(CreatorError, ValueError):
    """The rules cannot start a match from this position."""


class IllegalMoveError(CreatorError, ValueError):
    """The rules refuse an action. Nothing has changed."""


class OutOfTurnError(IllegalMoveError):
    """The action is refused for its moment: a second roll, a move before the roll or the end."""


class RecordError(CreatorError, ValueError):
    """A saved match cannot be read or written."""


class AgentError(CreatorError):
    """A computer player raised, hung, died or chose an illegal move."""


class JobFailure(Exception):  # noqa: N818 - read as "the job's failure"
    """Raised by a job to fail with exactly these words, which follow the agent's name."""


class NoMatchError(CreatorError):
    """The host's store has no such match."""


class NoSeatError(CreatorError):
    """The player does not hold the seat that the action needs."""


class StaleError(CreatorError):
    """The action was made on an earlier state of a match or a formation. Nothing has changed."""

    def __str__(self) -> str:
        return super().__str__() or tr("The match had moved on. This is where it stands now.")


class UnavailableError(CreatorError):
    """The store has failed. This is no refusal: the same request may succeed later."""


class MissingPluginError(CreatorError):
    """A stored match needs a game or a variant that is not installed, or a newer Creator."""


class DamagedError(CreatorError):
    """A stored match cannot be read. It is left as it is."""

    @classmethod
    def of(cls, match_id: str, fault: str) -> "DamagedError":
        """The error that names a match and its fault."""
        said = tr(
            "The stored match {id} is damaged, and is set aside: {reason}",
            id=match_id,
            reason=fault,
        )
        return cls(as_sentence(said))


class UnknownIdError(CreatorError, KeyError):
    """No installed plugin provides this id."""

    def __str__(self) -> str:
        # KeyError would wrap the sentence in quotes.
        return str(self.args[0])


def near_matches(word: str, known: Iterable[str], limit: int = 5) -> list[str]:
    """The known names that someone who typed `word` may have meant."""
    by_folded = {name.casefold(): name for name in known}
    folded = word.casefold()
    same_ending = [name for name in by_folded if name == folded or name.endswith(f"_{folded}")]
    similar = difflib.get_close_matches(folded, by_folded, n=limit)
    return [by_folded[name] for name in dict.fromkeys(same_ending + similar)][:limit]


def json_problem(error: json.JSONDecodeError) -> str:
    """The parser's complaint, less the last words of those that expect a place to follow."""
    return error.msg.removesuffix(" at").removesuffix(" starting")


def describe_exception(error: BaseException) -> str:
    """One line about an exception from someone else's code."""
    text = " ".join(str(error).split())
    if isinstance(error, CreatorError):
        return said if isinstance(said := str(error), Message) and said == text else text
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


# Tracebacks should show the name that a caller can import.
for _error in (CreatorError, *CreatorError.__subclasses__(), OutOfTurnError, NameTakenError):
    _error.__module__ = "creator_core"
UnavailableError.__module__ = "creator_core.store"
