"""The page for students and teachers tells the truth, and so do the boards that it hands out."""

import doctest
import os
import re
import shutil
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from support.programs import ROOT, call_life, run
from support.students import plain, play

import life

MATERIALS = ROOT / "materials"


@pytest.mark.posix
def test_its_commands_print_what_it_shows(tmp_path, monkeypatch):
    folder = shutil.copytree(MATERIALS, tmp_path / "materials")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    page = (MATERIALS / "exercise.md").read_text(encoding="utf-8")
    entries = re.findall(r"^\$ (.*)\n((?:[^$`\n].*\n|\n)*)", page, re.MULTILINE)
    assert len(entries) >= 5
    for command, expected in entries:
        found = run(["sh", "-c", f"exec 2>&1; {command}"], cwd=folder).stdout
        assert doctest.OutputChecker().check_output(expected, found, doctest.ELLIPSIS), found


def cells_in(text):
    return [[int(symbol in "#1") for symbol in row.replace(" ", "")] for row in text.splitlines()]


@pytest.mark.parametrize("wraps", [False, True])
@pytest.mark.parametrize("size", [None, (80, 25), (10, 10), (9, 30)])
def test_a_board_shows_every_case_of_the_rule_and_every_edge(size, wraps):
    text = call_life("check", "--board", "{}x{}".format(*size)).stdout if size else None
    board = cells_in(text or (MATERIALS / "board.txt").read_text())
    assert np.shape(board)[::-1] == (size or (16, 10))
    seen = set()
    for cells in np.array(play(board, 4, wraps=wraps)):
        padded = np.pad(cells, 1, "wrap" if wraps else "constant")
        counts = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum(axis=(2, 3)) - cells
        seen |= set(zip(cells.flat, counts.flat, strict=True))
    assert seen == set(product(range(2), range(9)))
    assert life.check(plain(play(board, 5, wraps=wraps)), edges="torus" if wraps else "dead").correct


@pytest.mark.parametrize("form", ["bits", "board", "rowcol", "xy", "rle", "cells", "life106"])
def test_a_board_has_the_same_cells_in_every_form(form, recwarn):
    cells = cells_in(call_life("check", "--board", "12x9").stdout)
    text = call_life("check", "--board", "12x9", "--to", form).stdout
    assert not recwarn
    read = life.parse(text, format="board" if form == "bits" else form, width=12, height=9)
    assert np.asarray(read).tolist() == cells


def test_a_board_in_other_symbols_and_for_another_rule():
    text = call_life("check", "--board", "12x9", "--to", "board", "--alive", "*", "--rule", "B3/S1234").stdout
    assert set(text) == set("*-\n")
    boards = play(cells_in(text.replace("*", "#")), 5, rule=("3", "1234"))
    assert life.check(plain(boards), rule="B3/S1234", edges="dead").correct
