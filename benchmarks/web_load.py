"""How a web server copes with many live matches by link, each making a move every 10 s.

It starts its own servers on 127.0.0.1. It needs Linux.
"""

import asyncio
import gc
import random
import resource
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import uvloop
from web_measure import Server, argument_parser, centile_ms, conclude, fresh_server, give_up_after
from web_players import Match, PagePlayer, Player, SocketPlayer
from web_session import MATCHES, Json
from websockets.exceptions import WebSocketException

TURN_SECONDS = 10
MOST_MOVE_MS = 50
MOST_MEGABYTES = 300
MOST_PROCESSOR_RATIOS = {"page": 1.0, "poll": 1.25}
MOST_LANGUAGE_RATIO = 1.1
LEAST_SHARE_MADE = 0.99

# A server shares itself out among addresses, so the players come as classes of 40.
_MATCHES_AN_ADDRESS = 20
_STARTED_AT_ONCE = 4
_PATIENCE_SECONDS = 30
_SPARE_FILES = 200
_PLAYERS = {"poll": Player, "page": SocketPlayer, "posting page": PagePlayer}


class Load(NamedTuple):
    """What each server is to carry."""

    matches: int
    seconds: int
    clock: Json | None


class Trial(NamedTuple):
    """A server, by the Python of its version, and its players."""

    python: str
    client: str
    language: str = "en"


@dataclass
class Figures:
    """What one run measured. Times are in seconds."""

    due: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    moves: list[float] = field(default_factory=list)
    deliveries: list[float] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    megabytes: float = 0
    turn_ms: float = 0
    client_share: float = 0

    @contextmanager
    def counting_errors(self) -> Iterator[None]:
        """Count a failure, which ends its match and no other."""
        try:
            yield
        except (OSError, RuntimeError, WebSocketException) as error:
            self.errors[str(error) or type(error).__name__] += 1

    def report(self, title: str) -> dict[str, bool]:
        """Print the figures, and return the targets without which they mean nothing."""
        print(f"{title}: {len(self.moves):,} of {self.due:,} moves")
        print(f"  errors: {dict(self.errors) or 'none'}")
        for name, times in [
            ("a move", self.moves),
            ("from sending it until the opponent has it", self.deliveries),
            ("sent behind time by", self.delays),
        ]:
            median, high = centile_ms(times, 50), centile_ms(times, 99)
            print(f"  {name}: median {median:.1f} ms, 99th percentile {high:.1f} ms")
        print(f"  the server: {self.megabytes:.0f} MB, {self.turn_ms:.2f} ms of processor a turn")
        print(f"  the players: {self.client_share:.0%} of a core", flush=True)
        return {
            f"no errors ({title})": not self.errors,
            f"the moves that were due ({title})": len(self.moves) >= LEAST_SHARE_MADE * self.due,
        }


class Pair:
    """Two players and their match, as the one to move last saw it."""

    match: Match

    def __init__(self, blue: Player, red: Player, figures: Figures, clock: Json | None) -> None:
        # Named, so that a version with other defaults plays the same matches.
        rules = {"formation": "symbol_QUESTION", "variant": "classic"}
        self._settings = {**rules, "opponent": "link", "clock": clock}
        self.players, self._figures = {"BLUE": blue, "RED": red}, figures

    async def start(self) -> bool:
        """Seat both and move once each, unless the server is too busy. It then rolls for them."""
        blue, red = self.players.values()
        try:
            self.match = await blue.post(MATCHES, self._settings)
            self.match = await self._post(red, "join")
        except RuntimeError as refusal:
            if "too busy" in str(refusal):
                return False
            raise
        for player in blue, red:
            self.match = await self._post(player, "roll")
            before = self.match
            self.match = await self._post(player, "move", self._random_move())
            await player.follow(self.match)
        self.match = await blue.news(before)
        return True

    async def play(self, first: float, end: float) -> None:
        """Move at `first` and at every turn's time after it, until `end`."""
        due = first
        with self._figures.counting_errors():
            while due < end and time.monotonic() < end + 1:
                async with asyncio.timeout(max(due - time.monotonic(), 0) + _PATIENCE_SECONDS):
                    await self._turn(due)
                due += TURN_SECONDS
            # So that as many players wait during the last moves as during the first.
            await self._linger(end)

    async def _turn(self, due: float) -> None:
        mover, opponent = self._sides()
        arrival = asyncio.create_task(self._arrival(opponent))
        try:
            await asyncio.sleep(due - time.monotonic())
            move, sent = self._random_move(), time.monotonic()
            await self._post(mover, "move", move)
            self._figures.moves.append(time.monotonic() - sent)
            self._figures.delays.append(max(sent - due, 0))
            self.match, arrived = await arrival
            self._figures.deliveries.append(arrived - sent)
        finally:
            arrival.cancel()

    async def _linger(self, end: float) -> None:
        waiting = asyncio.create_task(self._sides()[1].news(self.match))
        await asyncio.wait([waiting], timeout=max(end - time.monotonic(), 0))
        if not waiting.cancel():
            raise RuntimeError(f"news of no move: {waiting.result().revision}")

    async def _arrival(self, player: Player) -> tuple[Match, float]:
        return await player.news(self.match), time.monotonic()

    def _sides(self) -> tuple[Player, Player]:
        blue, red = self.players.values()
        return (blue, red) if self.match.to_move == "BLUE" else (red, blue)

    def _random_move(self) -> Json:
        if self.match.next != "move":
            raise RuntimeError("the server did not roll for the player to move")
        pawn = random.choice([pawn for pawn, ends in self.match.destinations.items() if ends])
        return {"move": f"{pawn}-{random.choice(self.match.destinations[pawn])}", "auto_roll": True}

    async def _post(self, player: Player, action: str, details: Json | None = None) -> Match:
        body = {"revision": self.match.revision, **(details or {})}
        return await player.act(self.match, action, body)


def allow_connections(matches: int, client: str) -> bool:
    """Raise the limit on open files; say whether every player can keep a connection alive."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    each = (most - _SPARE_FILES) // (2 * matches)
    if not each:
        sys.exit(f"{matches:,} matches need more than {most:,} open files. See `ulimit -Hn`.")
    if client != "poll" and each == 1:
        print(f"With only {most:,} open files, each POST has a new connection.")
        return False
    return True


async def measure(server: Server, trial: Trial, load: Load, together: asyncio.Barrier) -> Figures:
    """Start the matches, and then play them with their turns spread evenly in time."""
    (matches, seconds, clock), (_, client, language) = load, trial
    figures, keep_alive = Figures(), allow_connections(matches * together.parties, client)
    kind, gate = _PLAYERS[client], asyncio.Semaphore(_STARTED_AT_ONCE)
    everyone: list[Player] = []
    pairs: list[Pair] = []

    async def start_pair(number: int) -> None:
        high, low = divmod(number // _MATCHES_AN_ADDRESS, 250)
        source = f"127.1.{high}.{low + 1}"
        blue, red = (
            kind(server.port, source, keep_alive=keep_alive, language=language) for _ in range(2)
        )
        everyone.extend([blue, red])
        with figures.counting_errors():
            async with gate, asyncio.timeout(_PATIENCE_SECONDS):
                pair = Pair(blue, red, figures, clock)
                while not await pair.start():
                    await asyncio.sleep(1)
                pairs.append(pair)

    await asyncio.gather(*map(start_pair, range(matches)))
    gc.disable()  # A collection among so many players would be blamed on the server.
    # Servers take turns move by move: from one minute to the next, a machine's speed changes more
    # than they differ.
    offset = TURN_SECONDS / matches * await together.wait() / together.parties
    start = time.monotonic() + offset + 2 + matches / 1000  # Time for the first polls to arrive.
    figures.due = -(-matches * seconds // TURN_SECONDS)
    playing = asyncio.gather(
        *(
            pair.play(start + TURN_SECONDS * number / matches, start + seconds)
            for number, pair in enumerate(pairs)
        )
    )
    await asyncio.sleep(start - time.monotonic())
    server_before, own_before = server.processor_seconds(), time.process_time()
    await playing
    figures.turn_ms = (
        1000 * (server.processor_seconds() - server_before) / (len(figures.moves) or 1)
    )
    figures.client_share = (time.process_time() - own_before) / seconds
    figures.megabytes = server.peak_megabytes()
    await together.wait()
    gc.enable()
    for player in everyone:
        player.close()
    return figures


def main() -> None:
    """Print the figures, and fail if one misses its target."""
    parser = argument_parser(__doc__)
    parser.add_argument("--matches", type=int, help="default: 1,000, or 500 to compare")
    parser.add_argument("--client", choices=["poll", "page"], help="default: poll, or both")
    parser.add_argument("--workers", type=int, help="the server's processes")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument(
        "--against", metavar="PYTHON", help="compare processor time with the version that it has"
    )
    parser.add_argument("--language", metavar="CODE", help="compare processor time with English")
    parser.add_argument("--no-clock", action="store_true", help="every match has one otherwise")
    args = parser.parse_args()
    clock = None if args.no_clock else {"initial": 600, "increment": 10}
    matches = args.matches or (500 if args.against or args.language else 1000)
    seconds = args.seconds
    workers = ["--workers", str(args.workers)] if args.workers else []
    targets: dict[str, bool] = {}

    async def side_by_side(servers: list[tuple[Server, Trial]]) -> list[Figures]:
        load, together = Load(matches, seconds, clock), asyncio.Barrier(len(servers))
        return await asyncio.gather(*(measure(*each, load, together) for each in servers))

    def run(*trials: Trial) -> list[Figures]:
        give_up_after(seconds + 120 + matches / 5)
        with ExitStack() as stack:
            servers = [
                (stack.enter_context(fresh_server(args.database, *workers, python=it.python)), it)
                for it in trials
            ]
            found = uvloop.run(side_by_side(servers))
        for (python, client, language), figures in zip(trials, found, strict=True):
            version = "this" if python == sys.executable else "the other"
            targets.update(figures.report(f"{version} version, {client}, {language}"))
        return found

    print(f"{matches:,} matches for {seconds} s", flush=True)
    if args.against:
        if args.database:
            parser.error("an older version cannot open a database that a newer one has")
        for client in [args.client] if args.client else MOST_PROCESSOR_RATIOS:
            # The page of 7fd28fc posts its moves.
            theirs = "posting page" if client == "page" else client
            before, after = run(Trial(args.against, theirs), Trial(sys.executable, client))
            ratio = after.turn_ms / before.turn_ms
            most = MOST_PROCESSOR_RATIOS[client]
            print(f"{client}: {ratio:.2f} of the other version's processor time")
            targets[f"{most} of its time ({client})"] = ratio <= most
    elif args.language:
        english = Trial(sys.executable, args.client or "page")
        before, after = run(english, english._replace(language=args.language))
        print(f"{(ratio := after.turn_ms / before.turn_ms):.2f} of English's processor time")
        targets[f"{MOST_LANGUAGE_RATIO} of English's time"] = ratio <= MOST_LANGUAGE_RATIO
    else:
        (figures,) = run(Trial(sys.executable, args.client or "poll"))
        targets[f"a move under {MOST_MOVE_MS} ms"] = centile_ms(figures.moves, 50) < MOST_MOVE_MS
        targets[f"under {MOST_MEGABYTES} MB"] = figures.megabytes < MOST_MEGABYTES
    conclude(targets)


if __name__ == "__main__":
    main()
