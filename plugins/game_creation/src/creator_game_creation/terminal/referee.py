"""The referee: asks each person in turn, and tells what the host makes of their choices."""

import getpass
import io
import sys
from concurrent.futures import Future

import creator_core as cc
from creator_game_creation import engine, guide
from creator_game_creation.game import HUMAN, Game
from creator_game_creation.terminal import words
from creator_game_creation.terminal.drawing import key, picture


class Referee:
    """One sitting of a game at the keyboard."""

    def __init__(
        self, host: cc.Host, match: cc.HostedMatch[Game], you: str, *, blind: bool
    ) -> None:
        """Sit down to `match`. If `blind`, it draws only when asked."""
        self._host, self._match, self._you = host, match, you
        self._blind = blind
        self._drawn = ""

    @property
    def game(self) -> Game:
        """The game as it stands."""
        return self._match.state

    def play(self, turn_limit: int) -> None:
        """Play until the end, until someone leaves, or for `turn_limit` turns with no person."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            # A stray byte is a slip like any other.
            sys.stdin.reconfigure(errors="replace")
        print(words.introduction(self.game))
        if self._blind and self.game.history:
            print(f"Where you left off:\n{key(self.game.state, self.game.seats)}")
        if self._people() and not self.game.state.outcome:
            print(words.welcome(self.game, self._people()))
        last_turn = self.game.state.turn + turn_limit - 1
        while not self._match.outcome:
            state = self.game.state
            if state.turn > last_turn:
                self._draw()
                print(f"\nThe computers stop at the turn limit of {turn_limit}.", end="")
                break
            if self._people():
                last_turn = state.turn + turn_limit
            if not self._play_phase():
                break
        else:
            self._draw()
        is_aborted = self._match.aborted
        print(f"\n{self._match.outcome}." if is_aborted else f"\n{words.result(self.game.state)}")
        if self.game.guided and self.game.state.outcome:
            print(guide.farewell(self.game.state))

    def _people(self) -> list[int]:
        return [seat for seat in self.game.state.living if self.game.seats[seat] == HUMAN]

    def _play_phase(self) -> bool:
        """Collect and resolve one phase; False if a person leaves first."""
        state, phase, told = self.game.state, self.game.phase_number, len(self.game.history)
        if state.phase is engine.Phase.MOVEMENT:
            self._draw()
        if len(self._people()) > 1:
            # Otherwise the next person's hidden prompt is taken for theirs.
            for seat in self.game.passing:
                print(f"\nNothing is in reach, so {state.box.gates[seat].name} passes.")
        while self.game.phase_number == phase and not self._match.outcome:
            try:
                if self._match.thinkers:
                    self._match = self._computers_choice().result()
                elif not self._take_choice():
                    return False
            except cc.StaleError:
                if not self._match.thinkers:
                    print("\nThe game has gone on elsewhere, so that choice was not played.")
                self._match = self._host.open(self._match.id)
            for step in self.game.history[told:]:
                print(f"\n{words.report(step)}")
            told = len(self.game.history)
        return True

    def _computers_choice(self) -> Future[cc.HostedMatch[Game]]:
        host, match = self._host, self._match
        if match.due is not None:  # It was begun in the browser, where computers play unasked.
            return host.catch_up(match.id)
        return host.advance(match.id, self._you, revision=match.revision)

    def _take_choice(self) -> bool:
        game = self.game
        seat = next(seat for seat in self._people() if seat in game.waiting_for)
        text = self._ask(seat)
        if text is not None:
            details = {"seat": seat, "phase_number": game.phase_number, "choice": text}
            action = "resign" if text == "resign" else "choose"
            match = self._match
            self._match = self._host.act(
                match.id, self._you, action, details, revision=match.revision
            )
        return text is not None

    def _draw(self) -> None:
        if self._blind:
            return
        drawing = picture(self.game.state, self.game.seats)
        if drawing != self._drawn:
            print(f"\n{drawing}")
            self._drawn = drawing

    def _ask(self, seat: int) -> str | None:
        """A legal choice as it is typed, or `resign`; None if the person leaves."""
        state = self.game.state
        secret = len(self._people()) > 1
        slip = "There is no slip to explain."
        self._draw()
        print()
        # Before the prompt, since a warning after it would give a secret choice away.
        if not self._blind and (dangers := words.dangers(state, seat)):
            print(dangers)
        if self.game.guided:
            print(words.guidance(state))
        while True:
            try:
                text = _read(words.prompt(state, seat, secret=secret), secret=secret)
            except EOFError:
                print()
                return None
            match text.strip().lower():
                case "quit" | "exit" | "q":
                    return None
                case "resign":
                    return "resign"
                case "help" | "?":
                    print(words.help_text(state, seat, blind=self._blind))
                case "show":
                    print(picture(state, self.game.seats))
                case "why":
                    print(slip)
                case "":
                    print(words.choices(state, seat, blind=self._blind))
                case _:
                    try:
                        return str(engine.parse_choice(text, state, seat))
                    except engine.CreationError as error:
                        slip = f"Not allowed: {error}."
                    # The engine's reason repeats what was typed, which would give the plan away.
                    print(words.secret_slip(state, seat, blind=self._blind) if secret else slip)


def _read(prompt: str, *, secret: bool) -> str:
    if sys.stdin is None:
        raise EOFError
    if not sys.stdin.isatty():
        text = input(prompt)
        print("" if secret else text)
        return text.removeprefix("\N{BYTE ORDER MARK}")
    if not secret:
        return input(prompt)
    sys.stdout.flush()
    try:
        return getpass.getpass(prompt)
    except UnicodeDecodeError:
        return "\N{REPLACEMENT CHARACTER}"
