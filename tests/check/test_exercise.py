"""The page for students and teachers tells the truth."""

import doctest
import os
import re
import shutil
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from support.programs import ROOT, run
from support.students import play

MATERIALS = ROOT / "materials"


def test_its_commands_print_what_it_shows(tmp_path, monkeypatch):
    folder = shutil.copytree(MATERIALS, tmp_path / "materials")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    page = (MATERIALS / "exercise.md").read_text(encoding="utf-8")
    entries = re.findall(r"^\$ (.*)\n((?:[^$`\n].*\n|\n)*)", page, re.MULTILINE)
    assert len(entries) == 5
    for command, expected in entries:
        found = run(["sh", "-c", f"exec 2>&1; {command}"], cwd=folder).stdout
        assert doctest.OutputChecker().check_output(expected, found, doctest.ELLIPSIS), found


@pytest.mark.parametrize("wraps", [False, True])
def test_its_board_shows_every_case_of_the_rule(wraps):
    board = [[int(symbol == "#") for symbol in row] for row in (MATERIALS / "board.txt").read_text().split()]
    seen = set()
    for cells in np.array(play(board, 4, wraps=wraps)):
        padded = np.pad(cells, 1, "wrap" if wraps else "constant")
        counts = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum(axis=(2, 3)) - cells
        seen |= set(zip(cells.flat, counts.flat, strict=True))
    assert seen == set(product(range(2), range(9)))
