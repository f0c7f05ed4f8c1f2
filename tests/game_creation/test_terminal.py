import functools
import io
import json
import os
import re
import signal
import sys

import attrs
import pytest

import creator_core as cc
from creator_core._cli.main import main
from creator_core._player import local_store
from creator_game_creation import engine
from creator_game_creation.game import Game
from creator_game_creation.terminal.drawing import board, picture
from waiting import dawdle

PEOPLE = ("human", "human")
# The manual's first game, South's choice and then North's. None is a pass that is not asked for.
LESSON = [
    *[("n", "s"), ("pass", "create b4")],
    *[("ne", "n"), ("will s", None)],
    *[("sw", "pass"), ("pass", None)],
    *[("s", "pass"), (None, None)],
]
TYPED = [text for phase in LESSON for text in phase if text]
WIN = "South wins."


@pytest.fixture
def play(monkeypatch, capsys):
    """Run the command on piped lines, and give all that it prints."""

    def run(*arguments, lines=(), status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["creation", *map(str, arguments)]) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def terminal():
    if os.name == "nt":
        pytest.skip("Windows has no pseudo-terminal")
    pexpect = pytest.importorskip("pexpect")
    children = []

    def spawn(*arguments):
        command = ["-m", "creator_core", "creation", *arguments]
        child = pexpect.spawn(
            sys.executable,
            command,
            encoding="utf-8",
            timeout=60,
            # A test run in a shell's background ignores Ctrl-C, and its children would too.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        child.logfile_read = io.StringIO()
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def answer(child, *lines):
    for line in lines:
        child.expect_exact("> ")
        child.sendline(line)


def finish(child):
    child.read()
    child.close()
    return child.exitstatus, child.logfile_read.getvalue()


def kept():
    """The player's store, and the id of the game that was played last."""
    store = cc.PlayerStore.local(cc.discover(), cc.AgentRunner(), pytest.fail)
    return store, max(store.matches().matches, key=lambda each: each.updated).id


def saved():
    store, match_id = kept()
    return store.host.open(match_id).state


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mine.json").write_text(
        json.dumps(Game.new(engine.Box(), PEOPLE).to_json())
    )
    return path


@pytest.mark.slow
def test_two_people_play_to_the_end_on_a_terminal_that_shows_no_secret(terminal):
    child = terminal(*PEOPLE)
    answer(child, "N", "S", "create e5", "CREATE B1")
    child.expect_exact("North's action (hidden)> ")
    so_far = child.logfile_read.getvalue().lower()
    assert "not one of your choices" in so_far
    assert "e5" not in so_far
    assert "create b1" not in so_far
    child.sendline("quit")
    assert finish(child)[0] == 0

    child = terminal(*PEOPLE)
    answer(child, *(text.upper() for text in TYPED))
    status, screen = finish(child)
    assert status == 0
    assert screen.count(WIN) == 1
    assert "CREATE B4" not in screen
    assert "North creates a block on b4." in screen


@pytest.mark.slow
def test_ctrl_c_keeps_a_secret_choice_and_a_replay_steps(terminal, play):
    child = terminal(*PEOPLE)
    answer(child, *TYPED[:5])
    child.expect_exact("Turn 2, North's movement (hidden)> ")
    child.sendintr()
    status, screen = finish(child)
    assert status == 130
    assert "--resume" in screen
    assert saved().pending == {0: engine.Steer((1, 1))}
    assert "north-east" not in play("--replay")
    assert WIN in play("--resume", lines=TYPED[5:])
    assert "South steers north-east" in play("--replay")

    child = terminal("--replay")
    answer(child, "", "quit")
    screen = finish(child)[1]
    assert "Turn 1, movement" in screen
    assert "Turn 1, action" not in screen


@pytest.mark.slow
def test_one_person_sees_their_typing_and_the_reason_for_a_slip(terminal):
    child = terminal("--seed", "1")
    answer(child, "N", "CREATE E4", "quit")
    screen = finish(child)[1]
    assert "South (human), North (easy)" in screen
    assert "CREATE E4" in screen
    assert "e4 is 3 squares away" in screen


def test_every_secret_slip_reads_the_same_until_its_player_asks_why(play):
    def after(*lines):
        return play(*PEOPLE, lines=["n", "s", *lines]).split("Saved.")[0]

    assert after("create e4") == after("will s") == after("destroy b1") == after("nonsense")
    assert "You may: create at b1 b2 c2 d1 d2; pass." in after("will s")
    assert "e4 is 3 squares away" in after("create e4", "why")


def test_a_blind_game_draws_only_when_asked(play):
    told = play(*PEOPLE, "--blind", lines=["help", *TYPED])
    assert WIN in told
    assert "+---" not in told + play("--replay", "--blind")
    assert "+---" in play("--blind", lines=["SHOW"])


def test_a_replay_tells_the_same_game(play):
    def reports(text):
        return re.findall(r"^Turn \d+, (?:movement|action):.*(?:\n  .*)*", text, re.MULTILINE)

    played = reports(play(*PEOPLE, lines=TYPED))
    assert len(played) == len(LESSON)
    assert reports(play(f"--replay={kept()[1]}")) == played


@pytest.mark.slow
def test_computers_stop_unfinished_and_resume_as_if_never_stopped(play):
    setup = ("easy", "easy", "--size", "15x15", "--seed", 3)
    assert "unfinished, at turn 2" in play(*setup, "--turn-limit", 1)
    assert "unfinished, at turn 3" in play("--resume", "--turn-limit", 1)
    resumed = saved()
    play(*setup, "--turn-limit", 2)
    assert resumed.state.outcome is None
    assert saved().history == resumed.history


@pytest.mark.slow
def test_a_resignation_is_saved_and_replayed(play):
    told = play("human", "human", "easy", lines=["n", "resign", "quit"])
    assert "North resigns." in told
    assert (saved().state.living, saved().phase_number) == ((0, 2), 1)
    assert "West wins by resignation." in play("--resume", lines=["RESIGN"])
    assert re.findall(r"(\w+) resigns", play("--replay")) == ["North", "South"]


@pytest.mark.slow
def test_resume_passes_over_the_games_that_you_resigned_from(play):
    play("human", "easy", lines=["resign"])
    assert "no game under way" in play("--resume", status=2)
    play("human", "human", "--life", 7, lines=["n", "s", "quit"])
    play("human", "easy", lines=["resign"])
    assert "unfinished" in play("human", "easy", "easy", "--turn-limit", 1, lines=["resign"])
    assert "life 7" in play("--resume", lines=["quit"])


@pytest.mark.slow
def test_a_computer_that_runs_out_of_time_is_named_and_the_game_resumes(play, monkeypatch):
    submit = cc.AgentRunner.submit
    with monkeypatch.context() as patch:
        patch.setattr(
            cc.AgentRunner,
            "submit",
            lambda runner, who, *_, timeout: submit(runner, who, dawdle, timeout=0.01),
        )
        told = play(lines=["n"], status=2)
    assert "Easy computer" in told
    assert "--resume" in told
    assert "South moves to c1" in play("--resume")


def test_people_have_no_turn_limit(play):
    assert "unfinished, at turn 4" in play(*PEOPLE, "--turn-limit", 1, lines=["pass"] * 6)


def test_a_game_with_no_choice_does_not_displace_the_last(play):
    play(*PEOPLE, lines=["n"])
    play(lines=["quit"])
    assert saved().seats == PEOPLE


def test_play_goes_on_when_the_disk_fails(play, data_dir):
    data_dir.write_text("a file where the folder should be")
    told = play(*PEOPLE, lines=TYPED)
    assert told.count(f"Nothing that you play is kept. Cannot make the folder {data_dir}") == 1
    assert WIN in told
    assert "Saved." not in told


def test_the_line_that_is_printed_resumes_that_game_and_no_later_one(play):
    line = play(*PEOPLE, lines=TYPED[:5]).split("creator creation ")[-1]
    play(lines=["n"])
    assert WIN in play(*line.split(), lines=TYPED[5:])


def test_a_game_from_the_browser_goes_on_unless_it_is_by_link(play, registry):
    with cc.AgentRunner() as runner:
        store = cc.PlayerStore.local(registry, runner)
        setup = {"size": [5, 5], "life": 5}
        start = functools.partial(store.host.start, "creation", player=store.player, auto=True)
        alone = start({**setup, "seats": ["here", "easy"]})
        shared = start({**setup, "seats": ["here", "link"]})
    assert "South moves to c1" in play("--resume", lines=["n", "pass"])
    assert store.host.open(alone.id).state.phase_number == 2
    assert "in the browser" in play(f"--resume={shared.id}", status=2)


def test_a_choice_that_was_overtaken_elsewhere_is_not_played(play, monkeypatch):
    def lines():
        store, match_id = kept()
        for seat, choice in enumerate(LESSON[0]):
            details = {"seat": seat, "phase_number": 0, "choice": choice}
            store.host.act(match_id, store.player, "choose", details)
        yield from ("pass", "quit")

    typed = lines()
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    told = play(*PEOPLE)
    assert "gone on elsewhere" in told
    assert "South moves to c1" in told
    assert (saved().phase_number, saved().pending) == (1, {})


def test_a_file_is_saved_back_to_itself_once_the_disk_recovers(play, monkeypatch, file):
    write, failures = local_store.write_atomically, [OSError(28, "No space left on device")] * 3

    def unreliable(path, text):
        if failures:
            raise failures.pop()
        write(path, text)

    monkeypatch.setattr(local_store, "write_atomically", unreliable)
    told = play("--resume", file, lines=TYPED)
    assert (told.count("Cannot save to"), told.count("Saving works again")) == (1, 1)
    assert Game.from_json(json.loads(file.read_text())).state.outcome.winner == 0
    assert WIN in play("--replay", file)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: json.dumps(data)[:-9], "damaged"),
        (lambda data: "[]", "not a saved game"),
        (lambda data: json.dumps({**data, "version": 99}), "version 99"),
        (lambda data: json.dumps({**data, "phases": [["n", "will s"]]}), "turn 1"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_left_alone(play, tmp_path, spoil, cause):
    path, text = tmp_path / "mine.json", spoil(Game.new(engine.Box(), PEOPLE).to_json())
    path.write_text(text)
    told = play("--resume", path, lines=TYPED, status=2)
    assert str(path) in told
    assert cause in told.replace(str(path), "")
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size 4x5", "odd"),
        ("--size big", "5x5x5"),
        ("--life 0", "at least 1"),
        (f"--life {10**309}", "at most"),
        ("human wizard", "wizard"),
        ("hard", "each of 2 to 8 seats"),
        ("--turn-limit 0", "1 or more"),
        ("--resume", "no saved game"),
        ("--replay missing.json", "missing.json"),
        ("--resume missing", "no file missing"),
        ("--learn --size 7x7", "leave out --size"),
        ("--resume --seed 0", "leave out --seed"),
    ],
)
def test_a_bad_option_is_explained(play, arguments, cause):
    assert cause in play(*arguments.split(), status=2)


@pytest.mark.parametrize("size", [(3, 3), (25, 11), (3, 3, 3), (5, 7, 9)])
@pytest.mark.parametrize("players", [2, 5, 8])
def test_every_player_is_drawn_once_on_a_porch(size, players):
    box = engine.Box(size, players)
    drawn = board(engine.start(box), 100, you=players - 1)
    others, yours = re.findall(r"\((.)\)", drawn), re.findall(r"{(.)}", drawn)
    assert len({*others, *yours}) == players
    assert sorted(map(str.upper, others)) == sorted(gate.name[0] for gate in box.gates[:-1])
    assert [mark.upper() for mark in yours] == [box.gates[-1].name[0]]
    assert drawn.count("Level") == sum(size[2:])
    assert max(map(len, drawn.splitlines())) <= 100


def test_a_dead_players_gate_is_drawn_as_wall():
    state = engine.start(engine.Box(players=3))
    south, *others = state.players
    state = attrs.evolve(state, players=(attrs.evolve(south, life=0), *others))
    assert board(state, 80).splitlines()[-2].strip() == "+---------------+"


def manual_pictures():
    game = Game.new(engine.Box(), PEOPLE)
    for number, phase in enumerate(LESSON[:5]):
        if number % 2 == 0:
            yield picture(game.state, PEOPLE, 80)
        for seat, text in enumerate(phase):
            game = game.choose(seat, engine.parse_choice(text or "pass", game.state, seat))


def test_the_manuals_pictures_are_the_games_own(root):
    manual = (root / "docs/playing/creation.md").read_text(encoding="utf-8")
    assert re.findall(r"```text\n(.*?)\n```", manual, re.DOTALL) == list(manual_pictures())


def test_a_resumed_blind_game_says_where_things_stand(play):
    play("--blind", lines=["n", "quit"])
    told = play("--resume", "--blind", lines=["help", "quit"])
    assert "South (human): on c1, going north at speed 1" in told
    assert "--resume --blind` goes on" in told
    assert "+---" not in told


def test_typing_what_the_guide_says_wins_and_a_guided_game_resumes(play):
    told = play("--learn", lines=["n"])
    assert "{S}" in told
    assert "{ } your gate" in told
    lesson = ["pass", "e", "will s", "w", "create c4", "pass", "will s", "s"]
    told = play("--resume", lines=lesson)
    assert re.findall(r"^Type `(.*)`\.$", told, re.MULTILINE) == lesson
    assert f"{WIN}\nThat is the whole game." in told


def test_fatal_choices_are_named_before_the_prompt_except_to_the_blind(play):
    setup, lines = (*PEOPLE, "--life", 2), ["n", "pass", "pass", "help"]
    told = play(*setup, lines=lines)
    assert "steps in: `n`.\nTurn 2, South's movement" in told
    assert re.search(r"\n  n: +Fatal! You crash at speed 2", told)
    assert "Fatal" not in play(*setup, "--blind", lines=lines)
