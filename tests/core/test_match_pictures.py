import functools
import io
import random

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

import creator_core as cc
from creator_core import pictures

GOLD = 255, 216, 74


def won(registry):
    table = cc.Table(
        registry.formations["shape_LINE"], cc.Variant(), dice=cc.ScriptedDice([6, 1] * 5)
    )
    moves = [move for c in "fghij" for move in (f"{c}2-{c}8", f"{c}15-{c}14")]
    for move in moves[:-1]:
        table.roll()
        table.play(cc.Move.parse(move))
    return table


def pawns_in(image):
    """Read back from the colour beside the middle of each square."""
    size, found = image.width // cc.BOARD_SIZE, {}
    for square in cc.SQUARES:
        at = round((square.col + 0.3) * size), round((square.row + 0.55) * size)
        red, _, blue = image.convert("RGB").getpixel(at)
        if abs(red - blue) > 120 and min(red, blue) < 60:
            found[square] = cc.Team.BLUE if blue > red else cc.Team.RED
    return found


def test_a_replay_has_each_position_and_ends_as_the_picture_does(registry):
    table = won(registry)
    replay = Image.open(io.BytesIO(pictures.gif(pictures.moments_of(table))))
    *frames, last = (frame.convert("RGB") for frame in ImageSequence.Iterator(replay))
    assert len(frames) == len(table.history) + 1
    assert set(table.formation.targets(cc.Team.BLUE)) <= pawns_in(frames[-1]).keys()
    for frame, turn in zip(frames[::4], table.history[::4], strict=True):
        assert pawns_in(frame) == {at: team for team in cc.Team for at in turn.before.pawns(team)}
    apart = ImageChops.difference(last, pictures.draw(pictures.moment_of(table), 28))
    assert max(ImageStat.Stat(apart).mean) < 2  # A GIF has only 256 colours.


def gold_in(image):
    bands = (
        band.point(lambda value, wanted=wanted: 255 * (value == wanted))
        for band, wanted in zip(image.convert("RGB").split(), GOLD, strict=True)
    )
    return functools.reduce(ImageChops.darker, bands)


def test_both_teams_shapes_are_the_right_way_up(registry):
    shape = registry.formations["shape_T_SHAPE"]
    finished = cc.Position(shape, *(shape.target_mask(team) for team in cc.Team))
    for team in cc.Team:
        gold = gold_in(pictures.draw(pictures.Moment(finished, hero=team), 10))
        top, foot = (ImageStat.Stat(gold.crop((0, y, 160, y + 76))).sum[0] for y in (0, 76))
        assert top > 1.5 * foot > 0


def test_only_a_finished_shape_fills_the_picture_in_gold(registry):
    table = won(registry)
    image = Image.open(io.BytesIO(pictures.png(pictures.moment_of(table))))
    across = gold_in(image).crop((0, 295, 720, 296))
    assert ImageStat.Stat(across).mean[0] > 255 / 2
    red, _, blue = image.getpixel((0, image.height - 1))
    assert blue > 2 * red
    resigned = cc.Table(table.formation, table.variant)
    resigned.resign(cc.Team.RED)
    assert pictures.moment_of(resigned).hero is None


def test_a_long_match_has_no_more_frames(registry):
    table, rng = (
        cc.Table(registry.formations["letter_A"], cc.Variant(), dice=cc.SeededDice(1)),
        random.Random(1),
    )
    while len(table.history) < 450:
        table.roll()
        table.play(rng.choice(table.turn().moves))
    moments = pictures.moments_of(table)
    assert len(moments) == 200
    assert (moments[0].position, moments[-1].position) == (table.start, table.position)


@pytest.mark.parametrize(("name", "format"), [("end.PNG", "PNG"), ("all.gif", "GIF")])
def test_the_command_writes_by_the_ending_and_over_nothing(
    registry, command, tmp_path, name, format
):
    won(registry).record().save(record := tmp_path / "match.json")
    file = tmp_path / name
    assert command("picture", record, file).returncode == 0
    with Image.open(file) as image:
        assert image.format == format
    assert "--replace" in command("picture", record, file).stderr
    assert "must end in .png or .gif" in command("picture", record, record, "--replace").stderr
    assert "not a match record" in command("picture", file, tmp_path / "other.png").stderr
