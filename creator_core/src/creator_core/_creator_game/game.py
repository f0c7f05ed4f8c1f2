"""CREATOR as a game for the host, registered as any other game is."""

import functools
import math
import secrets
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, ClassVar, Literal, TypedDict

import attrs

from creator_core._board.formation import CLUB, Formation
from creator_core._board.move import Move
from creator_core._board.team import Team
from creator_core._coaching.as_shown import as_shown
from creator_core._creator_game.journey import subject_of
from creator_core._creator_game.strangers import for_strangers, has_a_club_id
from creator_core._creator_game.untrusted import drawn_formation, read_table
from creator_core._creator_game.values import TurnJson, formation_json, turn_json
from creator_core._creator_game.view import (
    CreatorMatch,
    CreatorSummary,
    CreatorView,
    outline_json,
    summary_json,
    view_json,
)
from creator_core._errors import (
    AgentError,
    CreatorError,
    IllegalMoveError,
    OutOfTurnError,
    UnknownIdError,
)
from creator_core._host.clock import Clock, TimeControl
from creator_core._host.game import Contest, Game, Seat
from creator_core._host.keeper import has_people
from creator_core._host.store import Store
from creator_core._match.history import History
from creator_core._match.played_turn import PlayedTurn
from creator_core._match.player import HUMAN, Player
from creator_core._match.record import Record
from creator_core._message import joined, tr
from creator_core._plugins.hookspecs import hookimpl
from creator_core._plugins.options import name_with
from creator_core._plugins.registry import OWN_FORMATIONS, RECOMMENDED, for_a_newcomer
from creator_core._plugins.specs import GameSpec
from creator_core._rules.outlook import ends_in_good_time
from creator_core._runner.jobs import Reply
from creator_core._runner.runner import AgentRunner
from creator_core._table.agent import Memory
from creator_core._table.names import Names
from creator_core._table.table import Table
from creator_core._table.view import COLOURS

CREATOR = "creator"
LINK = "link"
# As `custom`, but it keeps its id. It is none of `CreatorSettings`, so no request can give it.
_COPY = "copy"
_ABORTED = "aborted"
_CLOCK, _CLOCK_LEFT, _CLOCK_TURNS = "clock", "clock_left", "clock_turns"


class CreatorSettings(TypedDict, total=False):
    """A new match of CREATOR. What is left out is a newcomer's.

    `custom` is a formation's text form, in place of the id `formation`. `opponent` is an agent with
    any options, `human` to hold both seats, or `link` to leave one open. An agent as `player` plays
    your `side`; against another, you watch, and post `roll` and `computer` for each turn.
    """

    formation: str
    custom: str
    variant: str
    opponent: str
    player: str
    side: Literal["BLUE", "RED", "random"]


class _Roll(TypedDict):
    """Rolls for you, or for the computer that you play."""


class _Move(TypedDict, total=False):
    """Such as `e2-e6`. By link, `auto_roll` has your next roll made along with the other's move."""

    move: str
    auto_roll: Any


class _Undo(TypedDict):
    """Returns to your last move, with the same dice to come; not by link."""


class _Redo(TypedDict):
    """Takes an undo back, until another move is played."""


class _Replace(TypedDict, total=False):
    """On a computer's turn, hands its seat to an `agent`, or with `human` to you."""

    agent: str


class _Resign(TypedDict):
    """Resigns your side; with both, the side to move."""


class _Stop(TypedDict):
    """Ends a quick finish, as any other action does too."""


class CreatorGame(Game[Table]):
    """Its state is a `Table`, and its seats are named after the teams."""

    settings = CreatorSettings
    actions: ClassVar = {
        "roll": _Roll,
        "move": _Move,
        "undo": _Undo,
        "redo": _Redo,
        "replace": _Replace,
        "resign": _Resign,
        "stop": _Stop,
    }
    aids = ("undo", "replace")
    view_type, turn_type, summary_type = CreatorView, TurnJson, CreatorSummary
    has_secrets = False
    has_clocks = has_ratings = has_rematches = True
    record_format = "creator-match"
    most_turns = 20_000
    seat_labels: ClassVar = {str(team): name for team, name in COLOURS.items()}
    offers: ClassVar = {
        "draw": (tr("You offered a draw."), tr("{name} offers a draw.")),
        "takeback": (
            tr(
                "You asked to take back your last move. You keep its roll, "
                "and later rolls are drawn afresh."
            ),
            tr(
                "{name} asks to take back their last move. They keep its roll, "
                "and later rolls are drawn afresh."
            ),
        ),
    }

    view = view_at = staticmethod(view_json)
    view_turn = staticmethod(turn_json)
    outline = staticmethod(outline_json)

    def summary(self, match: CreatorMatch, player: str) -> CreatorSummary:
        """A public match that an older release stored has not been through `stamp`."""
        summary, formation = summary_json(match, player), match.state.formation
        if match.public and (shown := self._for_strangers(match, afresh=False)) != formation:
            summary["title"], summary["formation"] = shown.title, formation_json(shown)
        return summary

    def settings_for(self, settings: Any, player: str, store: Store) -> Any:
        """A `formation` may be one of the player's own, or of the club's gallery."""
        if settings.get("custom") or not isinstance(named := settings.get("formation"), str):
            return settings
        holders = [player] if named in self.registry.formations else [CLUB, player]
        own = {each.id: each for holder in holders for each in store.formations.of(holder)}
        gallery = self.registry.formations.including(own, OWN_FORMATIONS)
        return {**settings, "formation": gallery[named]}

    def start(self, settings: Mapping[str, Any]) -> tuple[Table, Collection[str]]:
        """Beyond `CreatorSettings`, a program may give a `Formation`."""
        first_formation, first_opponent = for_a_newcomer(self.registry)
        formation = settings.get("formation", first_formation)
        if copy := settings.get(_COPY):
            formation = Formation.parse(copy)
        elif custom := settings.get("custom"):
            formation = drawn_formation(custom)
        elif isinstance(formation, str):
            formation = self.registry.formations[formation]
        side, opponent = settings.get("side", Team.BLUE), settings.get("opponent", first_opponent)
        other = secrets.choice(list(Team)) if side == "random" else Team(side).opponent
        names = settings.get("player", HUMAN), HUMAN if opponent == LINK else opponent
        if opponent == LINK and names[0] != HUMAN:
            raise CreatorError(tr("A friend by link plays you, so no computer can take your side."))
        rules = self.registry.rules_for(formation, settings.get("variant", RECOMMENDED), *names)
        variant = rules.variant
        blue, red = (self.registry.player(names[team is other]) for team in Team)
        table = Table(formation, variant, blue, red, dice=self.dice, seed=self.seed)
        return table, [other.value] if opponent == LINK else []

    def seats(self, state: Table) -> Sequence[Seat]:
        """BLUE, then RED. The person sits a quick finish out, so the host waits to be asked."""
        mover, finishing = None if state.outcome else state.position.to_move, state.finishing
        return [
            Seat(str(team), None, team is mover and not finishing, playing=not finishing)
            if player.is_human
            else Seat(str(team), player.agent, team is mover)
            for team, player in state.players.items()
        ]

    def outcome(self, state: Table) -> str | None:
        return str(state.outcome) if state.outcome else None

    def act(self, match: CreatorMatch, player: str, action: str, details: Any) -> None:
        """A player rolls and moves for their own side, and rolls for a computer.

        Any action ends a quick finish, and `stop` does nothing else.
        """
        try:
            self._act(match, player, action, details)
        except IllegalMoveError as error:
            names = Names.of(as_shown(match), match.seats_of(player))
            error.args = (names.retold(str(error)),)
            raise

    def _act(self, match: CreatorMatch, player: str, action: str, details: Any) -> None:
        table, own = match.state, match.seats_of(player)
        mover = table.position.to_move
        if action == "stop" and not table.finishing:
            raise OutOfTurnError(tr("no quick finish is under way"))
        table.quick_finish.stop(len(table.history))
        if action == "stop":
            return
        if action == "resign":
            if not has_people(match):
                raise OutOfTurnError(tr("you are only watching"))
            table.resign(table.resigning_team(own))
        elif action in ("undo", "redo"):
            if match.by_link:
                raise OutOfTurnError(
                    tr("this match has no undo; ask a person for a takeback instead")
                )
            (table.undo if action == "undo" else table.redo)()
        elif match.open_seats:
            raise OutOfTurnError(tr("your friend has not taken the other seat yet"))
        elif mover not in own and not table.agent_to_move:
            raise OutOfTurnError(tr("it is your opponent's turn"))
        elif action == "roll":
            table.roll()
        elif action == "move":
            _move(match, details)
        elif match.notes.tournament:
            raise OutOfTurnError(tr("a tournament's players are its organiser's to choose"))
        elif table.agent_to_move:
            table.seat(mover, self.registry.player(details.get("agent", "")))
            if table.agent_to_move is None:
                match.owners[str(mover)] = player
        else:
            raise OutOfTurnError(tr("it is not the computer's turn"))

    def rematch(self, state: Table) -> tuple[Table, Mapping[str, str]]:
        """The sides are swapped."""
        return state.rematch(self.dice), {str(team): str(team.opponent) for team in Team}

    def time_out(self, match: CreatorMatch, seat: str) -> None:
        """The other side wins."""
        match.state.resign(Team(seat), "time")

    def offer_refusal(self, match: CreatorMatch, kind: str, seat: str) -> str:
        """A takeback is of a move of one's own, in an unrated match by link."""
        if kind != "takeback":
            return ""
        if match.rated or not match.by_link:
            return (
                tr("a rated match has no takebacks")
                if match.rated
                else tr("undo takes a move back")
            )
        return "" if match.state.can_take_back(Team(seat)) else tr("you have no move to take back")

    def grant(self, match: CreatorMatch, kind: str, seat: str) -> None:
        """Draw, or take the seat's last move back."""
        if kind == "draw":
            match.state.agree_draw()
        else:
            match.state.take_back(Team(seat))

    def rating_refusal(self, state: Table) -> str:
        """It must be from the usual start, under rules that are known to end in good time."""
        variant, formation = state.variant, state.formation
        if state.start != variant.start(formation):
            return tr("it does not begin from the usual start")
        outlook = variant.outlook(formation, searching=True)
        if ends_in_good_time(outlook):
            return ""
        rules = variant.name
        if outlook.verdict == "unknown":
            unknown = tr("under {rules}, a match is not known to end.", rules=rules)
            return joined([unknown, outlook.description])
        if outlook.verdict == "rarely ends":
            why = tr("under {rules}, a match on this formation rarely ends", rules=rules)
        else:
            why = tr(
                "under {rules}, a match on this formation is not known to end in good time",
                rules=rules,
            )
        if outlook.suggestion not in self.registry.variants:
            return why
        return joined([why, tr("choose {rules}", rules=outlook.suggestion)], "; ")

    def seating(self, computers: Sequence[str | None]) -> Mapping[str, Any]:
        blue, red = (each or HUMAN for each in computers)
        return {"player": blue, "opponent": red, "side": Team.BLUE.value}

    def fillers(self) -> Mapping[str, str]:
        """Those that play at a known strength."""
        return {each.id: each.name for each in self.registry.ladder() if each.rating}

    def pinned(self, state: Table) -> Mapping[str, Any]:
        """The rules that were recommended, and a copy of a drawing."""
        formation = state.formation
        if self.registry.formations.get(formation.id) == formation:
            return {"variant": state.variant.id, "formation": formation.id}
        return {"variant": state.variant.id, _COPY: str(formation)}

    def scores(self, state: Table) -> Mapping[str, float]:
        winner = state.outcome and state.outcome.winner
        return {str(team): float(team is winner) if winner else 0.5 for team in Team}

    def stamp(self, match: CreatorMatch) -> None:
        """The tags `clock` and, while it goes on, `clock_left`; after an undo, `clock_turns`.

        A match that is put before others unasked loses any name that the owner has not approved.
        """
        if match.public or match.notes.tournament or match.notes.invitee:
            shown = self._for_strangers(match, afresh=not match.state.history)
            if shown != match.state.formation:
                match.state.rename(shown)
        tags, clock = match.state.tags, match.clock
        tags.pop(_CLOCK_LEFT, None)
        tags.pop(_CLOCK_TURNS, None)
        if clock:
            tags[_CLOCK] = clock.control.id
        if clock and not match.outcome:
            tags[_CLOCK_LEFT] = " ".join(f"{clock.left.get(team, 0):.1f}" for team in Team)
            if clock.furthest > len(match.state.history):
                tags[_CLOCK_TURNS] = clock.furthest

    def stamped_clock(self, state: Table) -> Clock | None:
        """The clocks that a record's tags hold, standing still."""
        people = [str(team) for team, player in state.players.items() if player.is_human]
        try:
            control = TimeControl.parse(str(state.tags[_CLOCK]))
            left = dict(zip(Team, map(float, str(state.tags[_CLOCK_LEFT]).split()), strict=True))
        except (KeyError, ValueError, CreatorError):
            return None
        if not all(map(math.isfinite, left.values())):
            return None
        moved = {turn.team for turn in state.history[: len(Team)]}
        unmoved = [seat for seat in people if seat not in moved]
        furthest = turns if isinstance(turns := state.tags.get(_CLOCK_TURNS), int) else 0
        seconds = {seat: left[Team(seat)] for seat in people}
        return Clock(control, seconds, unmoved, furthest=furthest)

    def contest(self, state: Table) -> Contest | None:
        """The formation's target, and the computer with its options."""
        computers = [player for player in state.players.values() if not player.is_human]
        if len(computers) != 1 or state.start != state.variant.start(state.formation):
            return None
        opponent = name_with(computers[0].agent, computers[0].options)
        return Contest(subject_of(state.formation), opponent)

    def is_won(self, state: Table) -> bool:
        """On the board: not by a forfeit."""
        outcome = state.variant.outcome(state.position)
        return bool(outcome and outcome.winner and state.players[outcome.winner].is_human)

    def snapshot(self, state: Table) -> Mapping[str, Any]:
        return state.snapshot()

    def turns(self, state: Table) -> History[PlayedTurn]:
        return state.history

    def read_turn(self, snapshot: Mapping[str, Any], data: Any) -> PlayedTurn:
        return PlayedTurn.from_json(data, Formation.parse(snapshot["formation"]))

    def resume(self, snapshot: Mapping[str, Any], turns: Sequence[PlayedTurn]) -> Table:
        table = Table.resume(snapshot, turns, self.registry.variants, self.dice)
        for team, player in table.players.items():
            if not player.is_human and (name := self._computers_names.get(player.name)):
                table.players[team] = Player(player.agent, name, options=player.options)
        return table

    @functools.cached_property
    def _computers_names(self) -> dict[str, str]:
        """By the English that is stored, the messages that can be translated."""
        return {each.name: each.name for each in self.registry.ladder()}

    def from_file(self, path: Path) -> Table:
        """A match record of any length."""
        return Table.from_record(Record.load(path, self.registry.variants))

    def record(self, state: Table) -> str:
        return state.record().dumps(private=True)

    def download(self, match: CreatorMatch, player: str | None) -> str:
        """The match record, with the players' names and no roll to come."""
        record = match.state.shown_with(match.labels).record()
        ending = {_ABORTED: 1} if match.aborted else {}
        return attrs.evolve(record, tags={**record.tags, **ending}).dumps()

    def was_aborted(self, state: Table) -> bool:
        return bool(state.tags.get(_ABORTED)) and not state.outcome

    def read_record(self, content: bytes) -> Table:
        return read_table(content, self.registry.variants, self.dice, self.most_turns)

    def agent_refusal(self, agent_id: str) -> str:
        """A file or a command is among the agents only where the command line named it."""
        if agent_id in self.registry.agents:
            return ""
        if agent_id.replace("-", "_").isidentifier():
            return tr("This match needs the agent {id}, which is not installed.", id=repr(agent_id))
        return tr(
            "{id} is not installed. Only a program started with that name plays it.",
            id=repr(agent_id),
        )

    def prepare(self, state: Table) -> bool:
        """Roll, unless that is done."""
        return state.pending_roll is None and bool(state.roll())

    def ask(self, runner: AgentRunner, state: Table, seat: Seat, memory: Memory) -> Future[Reply]:
        return runner.choose(self._agent_name(state, seat), state.turn(memory=memory))

    def play(self, match: CreatorMatch, seat: Seat, answer: Reply) -> Memory:
        """Make the agent's move. In a quick finish the next roll follows at once."""
        match.state.play(answer.move)
        if match.state.finishing:
            match.state.roll()
        return answer.memory

    def remembers(self, agent_id: str) -> bool:
        return True

    def tell(self, runner: AgentRunner, state: Table, seat: Seat, memory: Memory) -> Future[Memory]:
        ending = state.ending(Team(seat.name), memory=memory)
        return runner.finish(self._agent_name(state, seat), ending)

    def _for_strangers(self, match: CreatorMatch, *, afresh: bool) -> Formation:
        """The club's gallery is read only `afresh`, so that a turn costs no query."""
        formation = match.state.formation
        if has_a_club_id(formation) and not afresh:
            return formation
        return for_strangers(formation, self.registry, match.venue.formations_of)

    def _agent_name(self, table: Table, seat: Seat) -> str:
        """Its id and options. They may come from an imported record, so they are not trusted."""
        player = table.players[Team(seat.name)]
        try:
            options = self.registry.agents[player.agent].checked(player.options)
        except UnknownIdError as error:
            raise AgentError(str(error)) from None
        return name_with(player.agent, options)


def _move(match: CreatorMatch, details: _Move) -> None:
    table = match.state
    if table.agent_to_move:
        raise OutOfTurnError(tr("it is the computer's turn"))
    turn = table.play(Move.parse(details.get("move", "")))
    if match.by_link and not match.notes.screen:
        # Rolling for a player who has asked for it halves the requests of an online turn.
        wish = {str(turn.team): details.get("auto_roll") is True}
        kept = match.notes.extra
        wishes = kept["auto_roll"] = {**kept.get("auto_roll", {}), **wish}
        if not table.outcome and wishes.get(table.position.to_move):
            table.roll()


@hookimpl
def creator_games() -> list[GameSpec]:
    """CREATOR itself."""
    return [GameSpec(CREATOR, "CREATOR", CreatorGame)]
