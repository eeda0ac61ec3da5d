"""Whether a board is a whole field or a pattern, and the torus that it then gets."""

import pytest
from support.programs import run_game_of_life
from support.reference import cells_from_picture, shifted
from support.seeds import cells_of, read_quietly, shape_of

import life

GLIDER = cells_from_picture("-#- --# ###")


def drawn(cells, width, height, symbols=".#"):
    return "".join("".join(symbols[(x, y) in cells] for x in range(width)) + "\n" for y in range(height))


def corners(width, height):
    return {(0, 0), (width - 1, height - 1)}


@pytest.mark.parametrize(
    ("cells", "size"),
    [
        (GLIDER, (8, 8)),
        (shifted(GLIDER, 7, 7), (10, 10)),
        (corners(12, 6), (12, 9)),
        (corners(9, 40), (12, 40)),
        (set(), (9, 9)),
        (GLIDER, (80, 20)),
        (corners(80, 25), (80, 25)),
        (corners(100, 27), (100, 27)),
    ],
)
@pytest.mark.parametrize("edges", [None, "dead"])
def test_a_whole_field_keeps_its_size_and_its_places(cells, size, edges):
    universe = read_quietly(drawn(cells, *size), edges=edges)
    assert (cells_of(universe), shape_of(universe)) == (cells, (edges or "torus", *size))


@pytest.mark.parametrize(
    ("text", "size"),
    [
        (drawn(GLIDER, 7, 10), (80, 25)),
        (drawn(shifted(corners(9, 9), 2, 2), 13, 13), (80, 25)),
        ("!Name: Glider\n" + drawn(GLIDER, 10, 10, "-#"), (80, 25)),
        (".#\n..#\n###.......\n" + ".\n" * 7, (80, 25)),
        (drawn(corners(78, 23), 78, 23), (80, 25)),
        (drawn(corners(79, 3), 79, 3), (99, 25)),
        (drawn(corners(3, 24), 3, 24), (80, 44)),
        (drawn(shifted(GLIDER, 40, 0), 80, 3), (80, 25)),
        ("!Name: Corners\n" + drawn(corners(90, 30), 90, 30, "01"), (110, 50)),
        (drawn(corners(80, 24), 80, 24), (80, 25)),
        (drawn(GLIDER, 80, 21), (80, 25)),
        ("0 0\n24 79\n", (80, 25)),
    ],
    ids=range(12),
)
def test_anything_else_is_on_the_usual_torus_which_grows_by_ten_at_each_end(text, size):
    assert shape_of(read_quietly(text)) == ("torus", *size)


@pytest.mark.parametrize("size", [(80, 25), (81, 40)])
def test_a_field_that_was_saved_with_a_name_and_no_size_line_is_whole(size):
    universe = read_quietly("!Name: Mine\n!A remark\n" + drawn(corners(*size), *size, "-#"))
    assert (cells_of(universe), shape_of(universe)) == (corners(*size), ("torus", *size))


def test_a_glider_comes_home_on_its_own_board_in_both_programs():
    board = drawn(GLIDER, 10, 10, "-#")
    assert cells_of(life.parse(board).step(40)) == GLIDER
    frame = run_game_of_life("--last", "-g", "40", stdin=board.encode()).stdout
    assert frame.splitlines()[1:] == board.splitlines()


def test_the_ends_of_a_wide_pattern_do_not_touch():
    blinkers = drawn({(x, y) for x in (0, 89) for y in range(3)}, 90, 3)
    assert life.parse(blinkers).step(1).bounds == (9, 12, 100, 12)
