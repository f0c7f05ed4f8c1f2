import contextlib
import io
import random
import struct
import sys
import zlib
from pathlib import PurePath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import creator_core as cc
from creator_core._formation_files import loading
from creator_core._formation_files.reading import read_formation
from formation_samples import formations, load, zipped

PLUS = (".#.", "###", ".#.")


def picture(rows=PLUS, scale=8, ground="white", inks=("black",)):
    image = Image.new("RGBA", (len(rows[0]), len(rows)), ground)
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    for number, cell in enumerate(cells):
        ImageDraw.Draw(image).point(cell, inks[number % len(inks)])
    return enlarged(image, scale, Image.Resampling.NEAREST)


def enlarged(image, scale, method):
    return image.resize((image.width * scale, image.height * scale), method)


def saved(image, format="png", **options):
    content = io.BytesIO()
    image.save(content, format, **options)
    return content.getvalue()


def read(content, format="png"):
    return read_formation(PurePath(f"f.{format}"), content)


@settings(max_examples=60)
@given(formations(), st.integers(1, 40), st.sampled_from(["png", "gif", "bmp"]), st.booleans())
def test_a_formation_survives_being_drawn(formation, scale, format, is_clear):
    # A lone cell in a corner, beside a gap, shows how large a square is.
    rows = [f"#.{'.' * 14}", *(row.ljust(16, ".") for row in formation.rows[:11])]
    while "".join(rows).count("#") > 32:
        rows.pop()
    is_clear = is_clear and format != "bmp"
    ground = (0, 0, 0, 0) if is_clear else "white"
    image = picture(rows, scale, ground, ("red", "yellow", "white" if is_clear else "navy"))
    assert list(read(saved(image, format), format).rows) == rows


def with_grid_lines():
    image = picture()
    for at in 8, 16:
        ImageDraw.Draw(image).line((at, 0, at, 24), "gray")
    return image


def claiming(width, height):
    content = bytearray(saved(picture()))
    struct.pack_into(">II", content, 16, width, height)
    struct.pack_into(">I", content, 29, zlib.crc32(content[12:29]))
    return bytes(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved(with_grid_lines()), "no grid lines"),
        (saved(enlarged(picture(scale=1), 4, Image.Resampling.BILINEAR)), "soft edges"),
        (saved(picture(ground="yellow")), "no white or transparent ground"),
        (saved(picture(["..."])), "no cells"),
        (saved(picture(), "gif", save_all=True, append_images=[picture(inks=["red"])]), "animat"),
        (saved(picture().convert("RGB"), "jpeg"), "no PNG, GIF or BMP"),
        (claiming(5000, 5000), "over 4,096 pixels"),
        (claiming(100_000, 100_000), "over 4,096 pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_grid_is_refused_alone_and_passed_over_in_a_pack(tmp_path, content, cause):
    with pytest.raises(cc.FormationError, match=f"cover.png: .*{cause}"):
        load(tmp_path / "cover.png", content)
    assert load(tmp_path / "p.zip", zipped({"cover.png": content, "a.txt": "#"})) == (["a"], [])


def test_a_text_file_of_the_same_name_wins(tmp_path):
    files = {"Kite.png": saved(picture()), "kite.txt": b"#", "plus.png": saved(picture())}
    assert load(tmp_path / "p.zip", zipped(files)) == (["kite", "plus"], [])
    (tmp_path / "p").mkdir()
    for name, content in files.items():
        (tmp_path / "p" / name).write_bytes(content)
    assert load(tmp_path / "p") == (["kite", "plus"], [])


def test_a_pack_decodes_only_so_many_pixels(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "_MAX_PIXELS_TOGETHER", 1000)
    files = dict.fromkeys(["a.png", "b.png"], saved(picture()))
    ids, [problem] = load(tmp_path / "p.zip", zipped(files))
    assert (ids, "b.png: the pictures are over" in problem) == (["a"], True)


@pytest.mark.parametrize("format", ["png", "gif", "bmp"])
def test_a_damaged_picture_raises_nothing_but_a_formation_error(format):
    rng, sound, opened = random.Random(3), saved(picture(scale=2), format), 0
    for _ in range(200):
        content = bytearray(sound)
        content[rng.randrange(len(content))] = rng.randrange(256)
        with contextlib.suppress(cc.FormationError):
            opened += bool(read(bytes(content), format))
    assert 0 < opened < 200


def test_without_pillow_a_picture_says_what_it_needs(monkeypatch):
    content = saved(picture())
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    with pytest.raises(cc.FormationError, match="needs Pillow"):
        read(content)
