"""The built-in formations: their geometry, and their agreement with the catalogue."""

import csv

import pytest

import creator_core as cc

CATEGORIES = {"letter": "Letters", "number": "Numbers", "shape": "Shapes", "symbol": "Symbols"}
UNSHARED = {"number_7", "shape_DIAGONAL", "shape_DIAMOND", "shape_LINE", "symbol_QUESTION"}


def cells(formation):
    return {(r, c) for r, row in enumerate(formation.grid) for c, on in enumerate(row) if on}


def height(formation):
    rows = [r for r, _ in cells(formation)]
    return max(rows) - min(rows) + 1


@pytest.fixture
def formations(registry):
    return list(registry.formations.values())


@pytest.fixture
def catalogue(shared_data):
    with (shared_data / "catalogue.tsv").open(encoding="utf-8", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file, delimiter="\t")}


def test_there_are_53(formations):
    assert len(formations) == 53


def test_category_follows_the_id(formations):
    for f in formations:
        assert f.category == CATEGORIES[f.id.partition("_")[0]], f.id


def test_grids_are_7_by_7(formations):
    for f in formations:
        assert [len(row) for row in f.grid] == [7] * 7, f.id


def test_cells_lie_in_columns_1_to_5(formations):
    for f in formations:
        assert all(1 <= c <= 5 for _, c in cells(f)), f.id


def test_drawings_are_centred(formations):
    for f in formations:
        rows, cols = zip(*cells(f), strict=True)
        assert min(rows) == (7 - height(f)) // 2, f.id
        assert min(cols) == 6 - max(cols), f.id


def test_grids_are_distinct(formations):
    first = {}
    for f in formations:
        assert first.setdefault(f.grid, f.id) == f.id


def test_exactly_five_share_no_square(formations):
    assert {f.id for f in formations if not f.shared} == UNSHARED


def test_ids_and_names_match_the_catalogue(formations, catalogue):
    assert {f.id: f.name for f in formations} == {
        id_: row["name"] for id_, row in catalogue.items()
    }


@pytest.mark.parametrize(
    ("column", "measure"),
    [
        pytest.param("cells", lambda f: len(f.targets(cc.Team.BLUE)), id="cells"),
        pytest.param("height", height, id="height"),
        pytest.param("shared", lambda f: len(f.shared), id="shared"),
    ],
)
def test_figures_match_the_catalogue(formations, catalogue, column, measure):
    expected = {id_: int(row[column]) for id_, row in catalogue.items()}
    assert {f.id: measure(f) for f in formations} == expected
