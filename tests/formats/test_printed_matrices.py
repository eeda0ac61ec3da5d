"""Matrices and lists of pairs as Python, JSON, NumPy, C, pandas and spreadsheets write them."""

import json
import pprint
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from support.programs import run_game_of_life
from support.reference import cells_from_picture, shifted
from support.seeds import cells_of, read, read_quietly, shape_of

import life

GLIDER = cells_from_picture("-#- --# ###")
CENTRED_GLIDER = shifted(GLIDER, 38, 11)

PRINTERS = {
    "str": str,
    "repr": repr,
    "list": lambda array: str(array.tolist()),
    "pprint": lambda array: pprint.pformat(array.tolist()),
    "JSON": lambda array: json.dumps(array.tolist()),
    "indented JSON": lambda array: json.dumps({"cells": array.tolist()}, indent=2),
    "C": lambda array: "int g[][9] = " + str(array.tolist()).translate(str.maketrans("[]", "{}")) + ";",
}

matrices = arrays(bool, st.tuples(st.integers(1, 5), st.sampled_from([1, 2, 3, 13, 39, 74])))


def assert_reads_as(text, array):
    height, width = array.shape
    format = "board" if width == 2 else None
    with_plane, _notes = read(text, edges="plane", format=format)
    assert cells_of(with_plane) == {(x, y) for y, x in np.argwhere(array).tolist()}
    assert cells_of(read(text, format=format)[0]) == shifted(
        cells_of(with_plane), (80 - width) // 2, (25 - height) // 2
    )


@pytest.mark.parametrize("printer", PRINTERS)
@given(matrices, st.sampled_from([bool, np.uint8, int, np.float32]))
def test_a_printed_array_is_read_back(printer, array, dtype):
    assert_reads_as(PRINTERS[printer](array.astype(dtype)), array)


@given(
    matrices,
    st.sampled_from([",", ";", "\t", "  "]),
    st.sampled_from([("FALSE", "TRUE"), ("False", "True"), ('"false"', '"true"')]),
    st.booleans(),
    st.booleans(),
)
def test_a_table_of_true_and_false_is_read_back(array, between, words, has_header, has_index):
    rows = [[str(y)] * has_index + [words[cell] for cell in row] for y, row in enumerate(array.tolist())]
    header = [""] * has_index + [str(x) for x in range(array.shape[1])]
    assert_reads_as("\n".join(between.join(row) for row in [header] * has_header + rows), array)


@pytest.mark.parametrize(
    "text",
    [
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
        "{\n  // the head\n  {0, 1, 0},  // (one)\n\n  {0, 0, 1},\n  {1, 1, 1},\n};",
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "[['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']]",
        '[["..."],\n [".O."], ["..O"], ["OOO"], ["..."]]',
        "[[[0, 1, 0], [0, 0, 1], [1, 1, 1]]]",
        "FALSE,TRUE,FALSE\r\nFALSE,FALSE,TRUE\r\nTRUE,TRUE,TRUE\r\n",
    ],
)
def test_punctuation_needs_no_note(text):
    assert cells_of(read_quietly(text)) == CENTRED_GLIDER


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("grid = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]", "line 1: skipped the text beside the brackets: 'grid"),
        ("0,1,2\n0,1,0\n0,0,1\n1,1,1", "line 1: skipped the numbers of the columns"),
        (",0,1,2\n0,0.0,1.0,0.0\n1,0.0,0.0,1.0\n2,1.0,1.0,1.0", "line 2: skipped the number that starts"),
        ('"","1","2","3"\n"1",0,1,0\n"2",0,0,1\n"3",1,1,1', "line 2: skipped the number that starts"),
        ("The glider [[1]]\n010\n001\n111", "line 1: skipped the text above the rows"),
        ("  1 2 3\n1 . # .\n2 . . #\n3 # # #", "line 2: skipped the number that starts each row"),
        ("Glider,,\nFALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE\n,,", "line 1: skipped the text"),
    ],
)
def test_code_and_labels_are_skipped_with_a_note(text, note):
    universe, notes = read(text)
    assert cells_of(universe) == CENTRED_GLIDER
    assert note in notes


def test_a_size_line_may_stand_above_the_brackets():
    universe = read_quietly("3 4\n[[0, 1, 0], [0, 0, 1], [1, 1, 1]]", edges="torus")
    assert (cells_of(universe), shape_of(universe)) == (GLIDER, ("torus", 4, 3))


@pytest.mark.parametrize("printer", PRINTERS)
@pytest.mark.parametrize("pairs", [[[3, 13], [4, 14], [5, 15]], [[1, 0], [1, 1], [1, 2]], [[0, 5], [5, 0]]])
def test_printed_pairs_are_a_list(printer, pairs):
    assert cells_of(read(PRINTERS[printer](np.array(pairs)))[0]) == {(x, y) for y, x in pairs}


def test_two_columns_of_bits_are_what_the_option_says():
    assert cells_of(read_quietly("[[0 1]\n [1 1]]", format="board", edges="plane")) == {
        (1, 0),
        (0, 1),
        (1, 1),
    }
    assert cells_of(read_quietly("[[0 1]\n [1 0]]", format="rowcol")) == {(1, 0), (0, 1)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (str(np.eye(50)), "NumPy has abbreviated"),
        (repr(np.ones((2, 600), bool)), "NumPy has abbreviated"),
        (repr(np.ones((600, 2), int)), "NumPy has abbreviated"),
        (str(np.ones((2, 3, 3), int)), "line 5: a second matrix"),
        ("[(0, 0), (0, 1), (1, 0), (1, 1)]", "format=.board. or format=.rowcol."),
        ("[[0, 1, 0],\n [0, 2, 1],\n [1, 1, 1]]", "line 2: .*'2' is one too many"),
        ("[[0, 1, 0], [#N/A, 0, 1], [1, 1, 1]]", "'#N/A' is neither alive nor dead"),
        ("array([[0, 1, 0],\n[0, 0, 1], [1, 1, 1]]).T", "line 2: .* no code is run"),
        ("np.rot90([[0, 1, 0], [0, 0, 1], [1, 1, 1]])", "line 1: .* no code is run"),
        ("[[0, 1, 0], [0, 0, 1], [1, 1, 1", "cut short"),
        ("[[0 1]\n [1 0]]", "format=.board. or format=.rowcol."),
        ("[[0] * 3, [1, 1, 1]]", "one too many"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_not_one_whole_matrix_is_refused(text, message):
    with pytest.raises(life.SeedError, match=message):
        life.parse(text)


def test_the_standalone_reads_a_large_array_that_numpy_printed_in_full():
    array = np.random.default_rng(1).random((25, 80)) < 0.5
    with np.printoptions(threshold=sys.maxsize):
        frame = run_game_of_life("--last", "-g", "0", stdin=repr(array).encode()).stdout
    assert frame.splitlines()[1:] == ["".join("-#"[cell] for cell in row) for row in array.tolist()]
