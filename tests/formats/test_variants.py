"""Files as people save them give the same cells, in both programs."""

import gzip
import io
import random

import numpy as np
import pytest
from support.programs import run_game_of_life, run_life
from support.reference import array_from_cells, cells_from_picture, shifted
from support.seeds import cells_of, read

import life

GLIDER = cells_from_picture("-#- --# ###")

# Each seed with the mark of its comments, and where its corner goes.
SEEDS = {
    "picture": ("-#-\n--#\n###\n", "!", (38, 11)),
    "matrix": ("0 1 0\n0 0 1\n1 1 1\n", "!", (38, 11)),
    "sized matrix": ("3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n", "!", (0, 0)),
    "pairs": ("5 6\n6 7\n7 5\n7 6\n7 7\n", "!", (5, 5)),
    "rle": ("#CXRLE Pos=4,2\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2\nbo$3o!\n", "#C ", (4, 2)),
    "bare rle": ("bo$2bo$\n3o!\n", "#C ", (0, 0)),
    "cells": ("!Name: Glider\n.O\n..O\nOOO\n", "!", (0, 0)),
    "life105": ("#Life 1.05\n#P -1 -1\n.*\n..*\n***\n", "#D ", (-1, -1)),
    "life106": ("#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n", "#D ", (-1, -1)),
    "macrocell": ("[M2]\n.*$..*$***$\n4 0 0 0 1\n", "#C ", (0, 1)),
}


def each_line(text, pattern):
    return "".join(pattern.format(line) + "\n" for line in text.splitlines())


CHANGES = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "Latin-1 non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode("latin-1"),
    "trailing blanks": lambda text: each_line(text, "{} \t\xa0").encode(),
    "indented": lambda text: each_line(text, "    {}").encode(),
    "indented by a tab": lambda text: each_line(text, "\t{}").encode(),
    "blank lines around": lambda text: f"\n \n{text}\n \n".encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "DOS end of file": lambda text: f"{text}\x1a".encode(),
    "title": lambda text: f"My first glider (1970)\n{text}".encode(),
    "Cyrillic title": lambda text: f"Планер\n\n{text}".encode(),
}
PYTHON_ONLY_CHANGES = {
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "big-endian UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("change", CHANGES | PYTHON_ONLY_CHANGES)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_change_of_form_keeps_the_cells(seed, change):
    text, _mark, corner = SEEDS[seed]
    universe, _notes = read((CHANGES | PYTHON_ONLY_CHANGES)[change](text))
    assert cells_of(universe) == shifted(GLIDER, *corner)


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
@pytest.mark.parametrize("seed", SEEDS)
def test_an_accented_comment_is_kept_and_an_escape_is_not(seed, encoding):
    text, mark, corner = SEEDS[seed]
    universe, _notes = read(f"{mark}Déjà vu\x1b, voilà\n{text}".encode(encoding))
    assert (cells_of(universe), universe.comments) == (shifted(GLIDER, *corner), "Déjà vu, voilà")


@pytest.mark.parametrize(
    "text",
    [
        "0,1,0\r\n0,0,1\r\n1,1,1\r\n",
        "0;1;0\n0;0;1\n1;1;1\n",
        "0, 1, 0,\n0, 0, 1,\n1, 1, 1,\n",
        '"0","1","0"\n"0","0","1"\n"1","1","1"\n',
        "Glider,,\n0,1,0\n0,0,1\n1,1,1\n,,\n",
        ",,\n0,1,0\n0,0,1\n1,1,1\n",
        "sep=;\n0;1;0\n0;0;1\n1;1;1\n",
    ],
)
def test_a_matrix_from_a_spreadsheet(text):
    assert cells_of(read(text)[0]) == shifted(GLIDER, 38, 11)


@pytest.mark.parametrize(
    "options",
    [{}, {"fmt": "%d"}, {"fmt": "%.1f"}, {"fmt": "%3d"}, {"delimiter": ","}, {"header": "A glider"}],
)
def test_a_matrix_from_numpy(options):
    file = io.StringIO()
    np.savetxt(file, array_from_cells(GLIDER, (3, 3)), **options)
    assert cells_of(read(file.getvalue())[0]) == shifted(GLIDER, 38, 11)


@pytest.mark.parametrize("seed", SEEDS)
def test_both_programs_agree_on_a_file_with_many_changes_and_an_odd_path(seed, tmp_path):
    path = tmp_path / "mon planeur préféré.txt"
    path.write_text(each_line("Mon planeur\n" + SEEDS[seed][0], "  {} \r"), encoding="utf-8-sig")
    options = path, "--edges", "torus", "--last", "-g", "0"
    python, standalone = run_life(*options), run_game_of_life(*options)
    assert python.stdout.startswith("Generation 0, population 5")
    assert standalone.stdout == python.stdout


@pytest.mark.parametrize(
    ("change", "way_out"), [("UTF-16", "iconv"), ("UTF-32", "iconv"), ("gzip", "gunzip")]
)
def test_the_standalone_names_what_only_python_reads(change, way_out):
    result = run_game_of_life("--last", stdin=PYTHON_ONLY_CHANGES[change](SEEDS["rle"][0]))
    assert result.returncode == 1
    assert change in result.stderr and way_out in result.stderr


@pytest.mark.parametrize(
    ("format", "start", "symbols", "end"),
    [("rle", "", "bo", "!"), ("mcell", "#MCell 4.20\n#L ", ".A", ""), ("dblife", "", ".O", "")],
)
def test_runs_of_any_length_are_read_wherever_a_word_ends(format, start, symbols, end):
    generator = random.Random(1)
    lengths = [generator.choice([1, 1, 2, 9, 10, 62, 63, 64, 99, 100, 629, 1000]) for _ in range(301)]
    runs = "".join(f"{length if length > 1 else ''}{symbols[1 - n % 2]}" for n, length in enumerate(lengths))
    row = [n % 2 == 0 for n, length in enumerate(lengths) for _ in range(length)]
    assert life.parse(start + runs + end, format=format, edges="plane")[:, :].tolist() == [row]


def test_a_count_in_dblife_cannot_start_with_zero():
    with pytest.raises(life.SeedError, match="dbLife"):
        life.parse("2O03.O", format="dblife")
