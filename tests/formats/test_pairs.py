"""Boards that list their cells: every pair is read, or the list is refused."""

import io
import re

import numpy as np
import pytest
from support.programs import run_game_of_life, run_life
from support.reference import cells_from_picture, shifted
from support.seeds import cells_of, read, read_quietly, shape_of

import life

GLIDER = cells_from_picture("-#- --# ###")
DEFAULT_FIELD = ("torus", 80, 25)


@pytest.mark.parametrize(
    "text",
    [
        "3 13\n4 14\n5 15\n",
        "3 13\n4 14\n5 15\n-1 -1\n",
        "3, 13\n4, 14\n\n5, 15\n-1, -1",
        "3 13 4 14 5 15",
        "3 13 4 14 5 15 -1 -1",
        "3\n3 13\n4 14\n5 15",
        "3 3 13 4 14 5 15",
        "[(3, 13), (4, 14), (5, 15)]",
        "3 13  # the head\n4 14 // 5 5\n5 15",
        "!Three cells\n3 13\n# in a line\n4 14\n5 15",
        "```\n3 13\n4 14\n5 15\n```",
        "3.000000e+00 1.300000e+01\n4.000000e+00 1.400000e+01\n5.000000e+00 1.500000e+01\n",
        "[[ 3. 13.]\n [ 4. 14.]\n [ 5. 15.]]",
        "{{3, 13}, {4, 14}, {5, 15}, {-1, -1}}",
        "3.0;13.0\n4.0;14.0\n5.0;15.0",
    ],
)
def test_listed_pairs_are_row_and_column_and_stay_where_they_are(text):
    universe = read_quietly(text)
    assert (cells_of(universe), shape_of(universe)) == ({(13, 3), (14, 4), (15, 5)}, DEFAULT_FIELD)


def test_pairs_are_x_and_y_if_more_of_them_fit_that_way():
    universe, notes = read("30 11\n31 12\n2 3")
    assert cells_of(universe) == {(30, 11), (31, 12), (2, 3)}
    assert "as x y" in notes


def test_pairs_are_x_and_y_if_the_option_or_their_title_says_so():
    assert cells_of(read_quietly("2 3\n4 5", format="xy")) == {(2, 3), (4, 5)}
    assert cells_of(read("x,y\n2,3\n4,5")[0]) == {(2, 3), (4, 5)}
    assert cells_of(read("sep=,\nrow,col\n2,3\n4,5")[0]) == {(3, 2), (5, 4)}


@pytest.mark.parametrize("heading", ["# x y", "# Life 1.06", "Cells (X, Y)", "xy", "column;row"])
def test_a_title_or_comment_says_that_x_comes_first(heading):
    assert cells_of(read(f"{heading}\n2 3\n4 5")[0]) == {(2, 3), (4, 5)}


@pytest.mark.parametrize("heading", ["Xylophone", "# 80 columns, 25 rows", "# Max y", "y,x"])
def test_other_words_leave_the_row_first(heading):
    assert cells_of(read(f"{heading}\n2 3\n4 5")[0]) == {(3, 2), (5, 4)}


@pytest.mark.parametrize(
    "text",
    [
        ",x,y\n0,13,3\n1,14,4\n2,15,5\n",
        ",row,col\n7,3,13\n2,4,14\n40,5,15\n",
        ",0,1\n0,3,13\n1,4,14\n2,5,15\n",
        "    x  y\n0  13  3\n1  14  4\n2  15  5",
        '"","x","y"\n"1",13,3\n"2",14,4\n"3",15,5',
    ],
)
def test_the_index_of_a_data_frame_is_no_coordinate(text):
    assert cells_of(read(text)[0]) == {(13, 3), (14, 4), (15, 5)}


def test_what_numpy_saves_of_live_cells_opens_again():
    universe = life.parse("-2 -30\n-1 -1\n1000000 7\n", edges="plane")
    for cells in universe.live_cells(), universe.live_cells()[:2]:
        saved = io.StringIO()
        np.savetxt(saved, cells)
        assert np.array_equal(read_quietly(saved.getvalue(), edges="plane").live_cells(), cells)


@pytest.mark.parametrize("ending", ["100 100", "99 99", "-9 -9", "-1 -1\ny\nn", "-1 -1 stop", "-1 -1\n50"])
def test_a_last_pair_far_from_the_field_ends_the_list(ending):
    assert cells_of(read(f"3 4\n5 6\n{ending}\n")[0]) == {(4, 3), (6, 5)}


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("-3 4\n100 1000", {(4, -3), (1000, 100)}),
        ("-2 -1\n-1 -1\n0 -1\n-1 -1\n", {(-1, -2), (-1, -1), (-1, 0)}),
        ("-1 -1 0 0", {(-1, -1), (0, 0)}),
        ("2\n0 0\n-1 -1", {(-1, -1), (0, 0)}),
        ("[(-2, -1), (-1, -1)]", {(-1, -2), (-1, -1)}),
    ],
)
def test_no_pair_is_off_the_plane(text, cells):
    assert cells_of(read_quietly(text, edges="plane")) == cells


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 4\n100 100\n5 6\n-1 -1", "line 2: 100 100 is off .* width=101, height=101"),
        (
            "3 4\n5 6\n30 4",
            "line 3: .* format=.rowcol., width=80, height=31, or format=.xy., width=80, height=25",
        ),
        ("row,col\n30,4\n31,4", "line 2: .*: give width=80, height=32$"),
        ("24 79\n25 80", "line 2: 25 80 is off"),
        ("1 0\n0 0\n-1 0\n5 5", "line 3: .* edges=.plane."),
        ("0 5\n-1 -1\n0 6\n0 7", "line 2: .* edges=.plane."),
        ("x,y\nNaN,4\n5,6\n7,8\n9,9", "line 2: 'NaN,4' is not a pair"),
        ("nan nan\n5 6\n7 8\n9 9", "line 1: 'nan nan' is not a pair"),
        ("x,y\nabout 10,4\n5,6\n7,8\n9,9", "line 2: 'about 10,4' is not a pair"),
        ("y,x,\n1,10,0\n2,11,1\n3,12,2", "'10' is neither alive nor dead"),
        (",x,y\n0,10,\n1,11,\n2,12,", "'10' is neither alive nor dead"),
        ("l0 4\n5 6\n7 8\n9 9", "line 1: 'l0 4' is not a pair"),
        ("x,y\n,3\n5,6\n7,8\n9,9", "line 2: the number 3 has no partner"),
        (",x,y\n0,1,2\n1,3,4\n2,5,6\n3,7", "line 5: the number 7 has no partner"),
        ("3 4\n5 6\n7", "line 3: the number 7 has no partner"),
        ("1 2 3", "the number 3 has no partner"),
        ("9\n3 4\n5 6\n", "line 1: the count is 9, but 2 pairs follow"),
        ("[(3, 4), (5, 6), (7, 1", "a bracket is never closed"),
        ("(3, 4)\n(5, 6)\n(7, 1", "a bracket is never closed"),
        ("[3, 4, 5, 6, 7, 1", "a bracket is never closed"),
        ("3.000e+00 4.000e+00\n5.000e+00 1.00", "line 2: .* is not a pair"),
        ("3 4\n3.000e+00 5.000e+00\n5.000e+00 1.000e+0", "line 3: .* is not a pair"),
        ("3.000e+00 4.000e+00\n5.000e+00 1.250e+01\n6 7", "line 2: .* is not a pair"),
    ],
)
def test_a_list_that_would_lose_a_cell_or_is_cut_is_refused(text, message):
    with pytest.raises(life.SeedError, match=message):
        read(text)


@pytest.mark.parametrize("cells", [shifted(GLIDER, -2, -1), shifted(GLIDER, 200, 90)])
def test_the_advice_of_a_refusal_works(cells):
    text = "".join(f"{y} {x}\n" for x, y in sorted(cells)) + "5 5\n"
    ways = re.findall(r"--from \w+ --\w+ \w+", run_life("run", stdin=text.encode()).stderr)
    printed = [run_life("run", "--to", "life106", *way.split(), stdin=text.encode()).stdout for way in ways]
    assert [life.parse(each).population for each in printed] == [6, 6]


@pytest.mark.parametrize("run", [run_life, run_game_of_life])
def test_only_the_dialogue_rejects_a_pair_and_goes_on(run):
    typed = b"3 4\n30 4\n3 5\n-2 0\n3 6\n-1 -1\ny\nn\n"
    played = run("--step", stdin=typed)
    assert (played.returncode, played.stdout.count("population 3")) == (0, 2)
    assert played.stdout.splitlines()[4].startswith("----###-")
    assert "skipped 30 4" in played.stderr
    for refused in run("--last", stdin=typed), run("--step", stdin=typed[: typed.index(b"-1 -1")]):
        assert (refused.returncode, refused.stdout) == (1, "")
        assert "30 4 is off the field" in refused.stderr
