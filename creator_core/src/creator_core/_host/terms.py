"""What people agree on beside a game's own settings: a clock, the lobby and ratings."""

import attrs

from creator_core._errors import CreatorError, OutOfTurnError
from creator_core._host.bots import are_rated_together
from creator_core._host.clock import Clock, TimeControl
from creator_core._host.game import AnyMatch
from creator_core._message import as_sentence, joined, tr


@attrs.frozen(kw_only=True)
class Terms:
    """The terms of a new match. All but the clock are for one by link."""

    clock: TimeControl | None = None
    public: bool = False
    rated: bool = False
    invitee: str = ""
    """The one player who may take the open seat."""

    @classmethod
    def of(cls, match: AnyMatch) -> "Terms":
        """Those that a match was played on."""
        clock = match.clock
        return cls(clock=clock.control if clock else None, public=match.public, rated=match.rated)

    def bind(self, match: AnyMatch) -> None:
        """Put a new match on these terms, or raise `CreatorError` with the reason."""
        if (self.public or self.rated) and not match.by_link:
            raise CreatorError(tr("Only a match by link can be public or rated."))
        if self.invitee == match.starter != "":
            raise CreatorError(tr("You cannot challenge yourself."))
        if self.invitee and len(match.open_seats) != 1:
            raise CreatorError(
                tr("To challenge a player, leave just one seat open, as for a link.")
            )
        if self.rated:
            if refusal := rating_refusal(match):
                raise CreatorError(
                    joined([tr("This match cannot be rated."), as_sentence(refusal)])
                )
            if set(match.owners) - set(match.names):
                raise CreatorError(
                    tr("A rated match is between players with names. Choose one first.")
                )
        if self.clock:
            people = [seat.name for seat in match.seats if not seat.agent]
            if not (match.game.has_clocks and people):
                raise CreatorError(tr("This match cannot be played with a clock."))
            match.notes.clock = Clock.full(self.clock, people)
        match.notes.public, match.notes.invitee = self.public, self.invitee
        match.notes.rated = self.rated and are_rated_together(*match.owners.values(), self.invitee)


def rating_refusal(match: AnyMatch) -> str:
    """Why a new match cannot be rated; else nothing."""
    if not match.game.has_ratings:
        return tr("This game has no ratings.")
    if [seat.agent for seat in match.seats] != [None, None]:
        return tr("Ratings are for a match of two people.")
    return match.game.rating_refusal(match.state)


def publish(match: AnyMatch) -> None:
    """List an invitation in the lobby."""
    if len(set(match.owners.values())) > 1 or not match.open_seats:
        raise OutOfTurnError(tr("Only an invitation that nobody has taken can be made public."))
    if match.notes.invitee:
        raise OutOfTurnError(tr("A challenge to one player cannot be listed for everybody."))
    match.notes.public = True


def needs_presence(match: AnyMatch) -> bool:
    """Whether it is public and played at one sitting, so that its players are wanted at once."""
    return match.public and not (match.clock and match.clock.control.days)
