"""The referee: asks each person in turn, reveals the choices together, and saves."""

import getpass
import io
import sys

from creator_game_creation import engine
from creator_game_creation.game import HUMAN, Game
from creator_game_creation.terminal import words
from creator_game_creation.terminal.drawing import key, picture
from creator_game_creation.terminal.saves import Autosave


class Table:
    """One sitting of a game at the keyboard."""

    def __init__(self, game: Game, autosave: Autosave, *, blind: bool) -> None:
        """Sit down to `game`. A `blind` table draws only when asked."""
        self.game = game
        self._autosave = autosave
        self._blind = blind
        self._drawn = ""

    def play(self, turn_limit: int) -> None:
        """Play until the end, until someone leaves, or for `turn_limit` turns with no person."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            # A stray byte is a slip like any other.
            sys.stdin.reconfigure(errors="replace")
        print(words.introduction(self.game))
        if self._blind and self.game.history:
            print(f"Where you left off:\n{key(self.game.state, self.game.seats)}")
        if self._people() and not self.game.state.outcome:
            print("Type `help` for your choices, `show` for the board, `quit` to stop.")
        last_turn = self.game.state.turn + turn_limit - 1
        while not self.game.state.outcome:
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
        print(f"\n{words.result(self.game.state)}")

    def _people(self) -> list[int]:
        return [seat for seat in self.game.state.living if self.game.seats[seat] == HUMAN]

    def _play_phase(self) -> bool:
        """Collect and resolve one phase; False if a person leaves first."""
        state, phases = self.game.state, len(self.game.history)
        if state.phase is engine.Phase.MOVEMENT:
            self._draw()
        for seat in [seat for seat in self._people() if seat in self.game.waiting_for]:
            legal = engine.legal_choices(state, seat)
            choice = legal[0] if len(legal) == 1 else self._ask(seat)
            if choice is None:
                return False
            self._advance(self.game.choose(seat, choice))
        if len(self.game.history) == phases:
            self._advance(self.game.with_computer_choices())
        print(f"\n{words.report(state, self.game.history[-1], self.game.events)}")
        return True

    def _advance(self, game: Game) -> None:
        self.game = game
        self._autosave.keep(game)

    def _draw(self) -> None:
        if self._blind:
            return
        drawing = picture(self.game.state, self.game.seats)
        if drawing != self._drawn:
            print(f"\n{drawing}")
            self._drawn = drawing

    def _ask(self, seat: int) -> engine.Choice | None:
        state = self.game.state
        secret = len(self._people()) > 1
        slip = "There is no slip to explain."
        self._draw()
        print()
        while True:
            try:
                text = _read(words.prompt(state, seat, secret=secret), secret=secret)
            except EOFError:
                print()
                return None
            match text.strip().lower():
                case "quit" | "exit" | "q":
                    return None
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
                        return engine.parse_choice(text, state, seat)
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
