import json

import attrs
import pytest

import creator_core as cc
from coached import LINE, RELEASED_ANALYST, blundered, decided
from creator_core._coaching import kept_review
from creator_core._plugins.catalogue import Catalogue
from creator_core._table.quick_finish import QuickFinish
from creator_core.frontend import Finisher
from setups import play_out

BLUE, RED = cc.Team
move = cc.Move.parse


@pytest.fixture(scope="module")
def runner():
    with cc.AgentRunner(2) as shared:
        yield shared


@pytest.fixture
def store(registry, runner):
    return cc.PlayerStore.local(registry, runner, pytest.fail, cc.SeededDice(1))


def hosted(store, table, **options):
    return store.host.add(store.host.seat("creator", table, store.player, **options))


def adviser(store, match):
    return cc.Adviser(store.host, store.host.open(match.id), store.player)


def random_match(store, turns):
    registry = store.host.registry
    players = cc.Player(), registry.player("basic")
    table = cc.Table(LINE, registry.variants["momentum"], *players, dice=cc.SeededDice(2), seed=1)
    agents = dict.fromkeys(cc.Team, registry.agents["random"].create())
    return hosted(store, play_out(table, agents, turns))


@pytest.mark.slow
def test_a_review_comes_in_parts_and_is_kept(store, registry, runner, monkeypatch):
    match = random_match(store, 30)
    store.host.act(match.id, store.player, "resign")
    parts = [adviser(store, match).review().result() for _ in range(3)]
    assert [part.is_complete for part in parts] == [False, False, True]
    assert parts[0].summary == "Reviewing: 12 of 30 turns."
    assert parts[2].review == runner.review("coach", match.state.question()).result()

    monkeypatch.delattr(cc.AgentRunner, "review")
    relaunched = cc.PlayerStore.local(registry, runner)
    assert adviser(relaunched, match).review().result().review == parts[2].review


def test_an_undo_drops_only_the_turns_that_it_replaces(store):
    match = random_match(store, 6)
    adviser(store, match).review().result()
    other = store.host.act(match.id, store.player, "undo").state.turn().moves[-1]
    store.host.act(match.id, store.player, "move", {"move": str(other)})
    assert len(adviser(store, match).kept_report().review.turns) == 4
    assert adviser(store, match).review().result().judged(5).turn.move == other


@pytest.mark.parametrize(
    "change",
    [{"version": 3}, {"analyst": "other"}, {"start": ""}, {"turns": 3}, {"turns": [["4 a1-a2"]]}],
)
def test_a_kept_review_that_does_not_fit_is_made_again(store, registry, change):
    match = hosted(store, blundered(registry))
    review, files = adviser(store, match).review().result().review, store.host.store
    files.reviews.put(match.id, json.dumps(json.loads(files.reviews.get(match.id)) | change))
    assert not adviser(store, match).kept_report().review.turns
    assert adviser(store, match).review().result().review == review


def test_a_kept_review_is_not_worded(store, registry):
    match = hosted(store, blundered(registry))
    made = adviser(store, match).review().result().review
    kept = adviser(store, match).kept_report().review
    assert kept == made
    stored, fresh = (cc.message_json(each.turns[2].better.reason) for each in (kept, made))
    assert stored == fresh
    assert stored["values"]["part0"]["values"] == {"side": {"side": "RED"}}


def test_a_review_in_the_first_format_opens_in_its_english_and_goes_on(store, registry):
    match = hosted(store, blundered(registry))
    heading = kept_review._heading(match.state, registry, "coach")
    turns = [["4 a1-a2", "blunder", 0.5, 0.1, 0.5, 0.0, ["j4-j8", "It fills j8 for BLUE."]]]
    first = {**heading, "version": 1, "note": "", "turns": turns}
    store.host.store.reviews.put(match.id, json.dumps(first))
    assert len(adviser(store, match).kept_report().review.turns) == 1
    assert adviser(store, match).review().result().is_complete
    assert adviser(store, match).kept_report().remark(1).endswith("j4-j8. It fills j8 for BLUE.")


def test_the_report_says_whose_mistake_it_was(store, registry):
    report = adviser(store, hosted(store, blundered(registry))).review().result()
    assert report.retries[0] == report.errors[0] == 1
    assert report.remark(1).startswith("Turn 1: your blunder, a1-a2. It cut your chance of winning")
    assert report.remark(1).endswith("%. Better was j4-j8. It wins the game.")
    assert report.label(4) == "Turn 4: Basic's good move"
    assert "Basic played better." in report.summary
    assert report.curve[-1] == 0


def test_the_curve_has_gaps_and_follows_whoever_moved(registry):
    table = blundered(registry)
    first, second, third, last = table.history

    def curve(*judged):
        turns = (cc.TurnReview(turn, "good", chance=chance) for turn, chance in judged)
        return cc.Report.of(table, cc.Review(tuple(turns))).curve

    twice_in_a_row = (first, 0.75), (third, 0.75), (second, None), (last, 0.75)
    assert curve(*twice_in_a_row) == (0.75, 0.75, None, 0.25)
    assert curve((first, None), (second, None), (last, 1)) == ()


def test_a_mistake_is_retried_with_the_same_roll(store, registry):
    match = hosted(store, blundered(registry))
    asker = adviser(store, match)
    asker.review().result()
    attempt = asker.retry(1)
    assert (attempt.view.position, attempt.view.roll) == (match.state.start, 4)
    assert "j4-j8" not in attempt.task.text
    for tried, correct, words in (
        ("a1-a2", False, "the move that you played"),
        ("a1-b1", False, "It cut your chance of winning from 100% to"),
        ("a1-a7", False, "you rolled 4"),
        ("j4-j8", True, "It wins the game."),
    ):
        attempt, verdict = asker.try_again(1, move(tried)).result()
        assert (verdict.correct, attempt.solved, words in verdict.text) == (correct, correct, True)
    for number in 0, 2, 4, 5:
        with pytest.raises(cc.OutOfTurnError, match="no mistake of yours"):
            asker.retry(number)


def test_a_solved_retry_is_remembered_until_an_undo_replaces_its_turn(store):
    match = random_match(store, 2)
    turn, asker = match.state.history[0], adviser(store, match)
    better, other = [each for each in cc.Study(match.state, 0).view.moves if each != turn.move][:2]
    advice = cc.Hint(better, cc.tr("{side} is stuck.", side=RED))
    review = cc.Review((cc.TurnReview(turn, "mistake", better=advice),))
    kept = kept_review.including("", review, match.state, store.host.registry, "coach")
    store.host.store.reviews.put(match.id, kept)
    asker.try_again(1, move("a1-p16")).result()
    assert asker.retried() == []
    for _ in range(2):
        attempt, verdict = asker.try_again(1, better).result()
    assert (verdict.text, attempt.view.sides[RED].name) == ("Basic is stuck.", "Basic")
    assert adviser(store, match).retried() == [1]
    assert len(store.host.progress.of(store.player).retried) == 1
    assert adviser(store, random_match(store, 2)).retried() == []
    store.host.act(match.id, store.player, "undo")
    store.host.act(match.id, store.player, "move", {"move": str(other)})
    assert adviser(store, match).retried() == []


def test_any_good_move_solves_a_retry(store):
    match = random_match(store, 12)
    asker = adviser(store, match)
    report = asker.review().result()
    for number in filter(report.may_retry, range(1, 13)):
        best, second, *_ = asker.analyse(cc.Study(match.state, number - 1)).result().candidates
        if best.chance - second.chance < 0.02 and second.move != report.judged(number).better.move:
            assert "a good move too" in asker.try_again(number, second.move).result()[1].text
            return
    pytest.fail("no turn had two good moves")


def test_a_released_analyst_serves_everything(install_plugin, monkeypatch):
    install_plugin("plain", RELEASED_ANALYST)
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "ai_advanced")
    with cc.AgentRunner(1) as runner:
        store = cc.PlayerStore.local(cc.discover(), runner)
        match = hosted(store, blundered(store.host.registry))
        asker, study = adviser(store, match), cc.Study(match.state, 1)
        first = study.view.moves[0]
        assert asker.analyse(study).result().candidates == (
            cc.Candidate(first, "It is first.", 0.75),
            cc.Candidate(move("i12-i9"), "", 0.75),
        )
        report = asker.review().result()
        assert (report.retries, report.curve) == ((1, 3), ())
        assert asker.try_again(1, report.judged(1).better.move).result()[1].correct


def test_who_may_ask(store, registry):
    between_people = store.start(cc.Choices("shape_LINE", "classic", "human"))
    with pytest.raises(cc.NoSeatError, match="between people"):
        adviser(store, between_people)
    ended = store.host.act(between_people.id, store.player, "resign")
    assert [cc.Adviser.may_ask(ended, who) for who in (store.player, "other")] == [True, False]
    bare = attrs.evolve(registry, analysts=Catalogue("analysts", {}, {}))
    assert not cc.Adviser.may_ask(
        attrs.evolve(ended, game=type(ended.game)(bare, None, 0)), "local"
    )


class TestQuickFinish:
    def counts(self, store, match):
        return match.id in store.host.progress.of(store.player).unaided

    def begin(self, store, person, **options):
        match = hosted(store, decided(store.host.registry, person), **options)
        store.host.progress.change(store.player, lambda profile: profile.unaided.append(match.id))
        return match

    @pytest.mark.parametrize(("person", "words"), [(BLUE, "You are far"), (RED, "Basic is far")])
    def test_it_plays_the_match_out_and_the_record_says_so(self, store, registry, person, words):
        match = self.begin(store, person, auto=True)
        offer = adviser(store, match).finisher.offer().result()
        assert (offer.leader, words in offer.text, self.counts(store, match)) == (BLUE, True, True)
        match = adviser(store, match).finisher.step().result()
        assert offer.text.endswith("may win or lose. It counts as help.")
        assert not self.counts(store, match)
        while not match.outcome:
            assert (match.due, match.state.view().moves) == (None, ())
            match = adviser(store, match).finisher.step().result()
        record = cc.Record.loads(match.state.record().dumps(), registry.variants)
        assert (record.match.winner, record.tags) == (BLUE, {"quick_finish": "1-"})
        assert store.finale(match).detail.endswith("Quick finish from turn 1.")

    def test_the_opponent_keeps_its_side_with_its_options_and_memory(self, store, monkeypatch):
        asked, choose = [], cc.AgentRunner.choose

        def spy(runner, name, turn, **options):
            asked.append((name, turn.team, turn.memory))
            return choose(runner, name, turn, **options)

        monkeypatch.setattr(cc.AgentRunner, "choose", spy)
        table, files = decided(store.host.registry), store.host.store
        table.seat(RED, store.host.registry.player("advanced:level=1"))
        kept = files.get_memory(store.player, "advanced")
        files.swap_memory(attrs.evolve(kept, revision=kept.revision + 1, memory={"met": 3}))
        match = hosted(store, table, auto=True)
        for turns in range(5):
            match = adviser(store, match).finisher.step().result()
            assert (len(match.state.history), match.due) == (turns, None)
        assert asked == [("advanced:level=1", RED, {"met": 3})] * 2

    def test_it_can_be_stopped_and_is_offered_again_in_silence(self, store):
        match, host = self.begin(store, RED, auto=True), store.host
        for _ in range(2):
            adviser(store, match).finisher.step().result()
        stale = adviser(store, match).finisher
        assert host.act(match.id, store.player, "stop").state.tags == {"quick_finish": "1-1"}
        with pytest.raises(cc.StaleError):
            stale.step().result()
        assert len(host.catch_up(match.id).result().state.history) == 2
        with pytest.raises(cc.OutOfTurnError, match="no quick finish"):
            host.act(match.id, store.player, "stop")
        assert adviser(store, match).finisher.offer().result() == cc.Decided(BLUE, "")
        assert adviser(store, match).finisher.step().result().state.tags == {
            "quick_finish": "1-1, 3-"
        }
        assert host.act(match.id, store.player, "undo").state.tags == {}

    @pytest.mark.parametrize("person", cc.Team)
    def test_near_the_end_it_is_offered_only_to_someone_who_is_losing(self, store, person):
        match = hosted(store, decided(store.host.registry, person, held=16))
        assert bool(adviser(store, match).finisher.offer().result()) is (person is RED)

    def test_begun_again_where_it_stopped_it_is_one_run(self):
        finish = QuickFinish({})
        finish.begin(30)
        finish.stop(34)
        finish.begin(34)
        assert finish.describe() == "Quick finish from turn 31."

    def test_an_open_match_has_none(self, store):
        match = store.start(cc.Choices("letter_A", "momentum", "basic"))
        start = match.state.position
        ahead = start.replace(blue_mask=start.blue_mask ^ move("h2-h5").origin.mask | 1 << 71)
        table = cc.Table(
            start.formation, match.state.variant, *match.state.players.values(), start=ahead
        )
        for each in match, hosted(store, table):
            assert adviser(store, each).finisher.offer().result() is None
            with pytest.raises(cc.OutOfTurnError, match="quick finish"):
                adviser(store, each).finisher.step().result()
        assert Finisher.may_be_decided(each)


def test_the_analysis_starts_with_the_reviews_better_move(store):
    registry = store.host.registry
    agents = dict.fromkeys(cc.Team, registry.agents["random"].create())
    start, rules = decided(registry).position, registry.variants["momentum"]
    players = cc.Player(), registry.player("basic")
    table = cc.Table(start.formation, rules, *players, start=start, dice=cc.SeededDice(2), seed=1)
    match = hosted(store, play_out(table, agents, 12))
    coach = adviser(store, match)
    while not (report := coach.review().result()).is_complete:
        pass
    by_turns = [at for at, each in enumerate(report.review.turns) if each.wasted]
    faulted = [at for at, each in enumerate(report.review.turns) if each.better]
    assert by_turns
    for at in faulted:
        study, better = cc.Study(match.state, at), report.judged(at + 1).better.move
        ranks = {each.move: rank for rank, each in study.ranked(coach.analyse(study).result())}
        assert ranks[better] == 1
        assert ranks[study.played.move] in (None, *range(2, len(ranks)))


def test_a_kept_better_move_stays_first_though_the_analyst_now_prefers_another(store, registry):
    match = hosted(store, blundered(registry))
    better = cc.Hint(move("a1-b1"), cc.tr("It foils {side}.", side=RED), squares=cc.SQUARES[:1])
    review = cc.Review((cc.TurnReview(match.state.history[0], "mistake", better=better),))
    store.host.store.reviews.put(
        match.id, kept_review.including("", review, match.state, registry, "coach")
    )
    asker = adviser(store, match)
    first, second, *_ = asker.analyse(asker.study(0)).result().candidates
    assert (first.move, first.squares) == (better.move, better.squares)
    assert first.reason == "It foils Basic."
    assert second.move == move("j4-j8")
