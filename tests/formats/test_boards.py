"""Boards that are pictures or matrices."""

import bz2
import lzma

import pytest
from support.reference import at_origin, cells_from_picture, shifted
from support.seeds import cells_of, read, read_quietly, shape_of

import life

GLIDER = cells_from_picture("-#- --# ###")
CENTRED_GLIDER = shifted(GLIDER, 38, 11)
DEFAULT_FIELD = ("torus", 80, 25)


def matrix(cells, width, height, between=" ", after="\n"):
    rows = (between.join("01"[(x, y) in cells] for x in range(width)) for y in range(height))
    return after.join(rows)


@pytest.mark.parametrize(
    "text",
    [
        "0 1 0\n0 0 1\n1 1 1",
        "010\n001\n111",
        "0 3 0\n0 0 3\n3 3 3",
        "0   1   0\n0   0   1\n1   1   1",
        "-#-\n--#\n###",
        "- # -\n- - #\n# # #",
        ".O\n..O\nOOO",
        ".*.\n..*\n***",
        "_@_\n__@\n@@@",
        ".x.\n..x\nxxx",
        "bob\nbbo\nooo",
        " X\n  X\nXXX",
        " 1\n  1\n111",
        ",O\n,,O\nOOO",
        "□■□\n□□■\n■■■",
        ",1,\n,,1\n1,1,1",
        "\tx\t\n\t\tx\nx\tx\tx",
        "0,1,0\n0;0;1\n1,1,1",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "{\n0, 1, 0,\n0, 0, 1,\n1, 1, 1\n}",
        "```\n-#-\n--#\n###\n```",
        "!A comment\n-#-\n!and another\n--#\n###",
        "# A comment\n# 1970\n// and another\n-#-\n--#\n###",
    ],
)
def test_a_picture_is_centred_on_the_default_torus(text):
    universe = read_quietly(text)
    assert (cells_of(universe), shape_of(universe)) == (CENTRED_GLIDER, DEFAULT_FIELD)


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("#..#\n.##.", "#--# -##-"),
        ("# . . #\n. # # .", "#--# -##-"),
        ("x.x\n.x.", "#-# -#-"),
        ("* * *", "#-#-#"),
        ("\t# #\n\t ##", "#-# -##"),
        ("300\n300\n000", "# #"),
        ("1 1 1", "###"),
        ("1 1\n1 1", "## ##"),
        ("11\n11", "## ##"),
        ("ooo", "###"),
        (".$.\n$$$", "-#- ###"),
        ("##\n\n\n##", "## - - ##"),
        ("#-#\n\n\n-#-\n###", "#-# - - -#- ###"),
    ],
)
def test_a_line_of_two_symbols_is_a_row(text, picture):
    assert at_origin(cells_of(read_quietly(text))) == cells_from_picture(picture)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("My glider\n010\n001\n111", "line 1: skipped the text above the rows: 'My glider'"),
        ("Watch it go...\n.#.\n..#\n###", "line 1: skipped the text above the rows"),
        ("010\n001\n111\n\nby Ann", "line 5: skipped the text below the rows: 'by Ann'"),
        ("7\n0 1 0\n0 0 1\n1 1 1", "line 1: skipped a number above the rows: '7'"),
        ("1\n0 1 0\n0 0 1\n1 1 1", "line 1: skipped a number"),
        ("0.5\n010\n001\n111", "line 1: skipped a number"),
        ("100\n.O\n..O\nOOO", "line 1: skipped a number"),
        ("010\n\n001\n\n111", "line 2: skipped the blank lines"),
        ("-#-\r\r\n--#\r\r\n###", "line 2: skipped the blank lines"),
        ("#####\n# A glider\n#\n010\n001\n111", "line 1: skipped the lines of #"),
        ("25 80 100\n010\n001\n111", "line 1: skipped a number after the size: '100'"),
        ("01\n001\n111", "line 2: the rows differ in length"),
        ("0\t1\t0\n0\t\t1\n1\t1\t1", "line 2: the rows differ in length"),
        (" 0\n  0\n000", "read 0 as a live cell"),
        (".0.\n..0\n000", "read 0 as a live cell"),
    ],
)
def test_whatever_is_skipped_or_assumed_gets_a_note(text, note):
    universe, notes = read(text)
    assert cells_of(universe) == CENTRED_GLIDER
    assert note in notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n\r\n", "empty"),
        ("!Only a comment", "only comments"),
        ("hello", "line 1: 'hello' is not a row"),
        ("hi", "alive="),
        ("A heading\n=========\nSome prose.", "line 1: 'A heading' is not a row"),
        ("Loading the page\n...", "line 1: 'Loading the page' is not a row"),
        ("010\n001\nsome words\n111", "line 3: 'some words' is not a row"),
        ("<!DOCTYPE html>\n<pre>\nx = 3, y = 1\n3o!\n</pre>", "web page"),
        (b"\x7fELF\x02\x01\0\0", "binary"),
        (b"PK\x03\x04\x14\0", "zip"),
        ("*o*\no*o", "either '\\*' or 'o' could be alive: say which with alive="),
        (" .\n  .\n...", "alive="),
        ("0 1 0\n0 0 1\n1 2 1", "line 3: .*'2' is one too many.*alive="),
        ("NaN,1,0\n0,0,1\n1,1,1", "line 1: 'NaN,1,0' is not a row of 0 and 1"),
        ("nan 1.0 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0", "line 1: 'nan 1.0 0.0' is not a row of 0 and 1"),
        ("0.0 1.0 0.0\n0.0 0.0 1.0\n1.0 inf 1.0", "line 3: '1.0 inf 1.0' is not a row of 0 and 1"),
        ("TRUE,FALSE,TRUE\nTRUE,#N/A,FALSE", "line 2: 'TRUE,#N/A,FALSE' is not a row of 0 and 1"),
        ("0,0;1,0\n1,0;1,0", "line 1: both commas and semicolons"),
        ("[0,1,0;0,0,1;1,1,1]", "line 1: both commas and semicolons"),
        ("#REF!,1,0\n0,0,1\n1,1,1", "line 1: '#REF!,1,0' is not a row of 0 and 1"),
        ("3,4\n#N/A,6\n7,8\n9,9", "line 2: '#N/A,6' is not a pair"),
        ("@ 1 0\n0 0 1\n1 1 1", "line 1: .*'@' is one too many"),
        ("0 1 0\n00 0 1\n1 1 1", "line 2: two cells touch"),
        ("0,1,0\n0,01\n1,1,1", "line 2: two cells have no comma"),
        ("....\n.O O\n....", "line 2: a space stands among cells"),
        ("...\n  O\nOOO", "line 2: this row is indented"),
        ("0 1\n1 0", "format=.board. or format=.rowcol."),
        ("# A blinker\n#\n#\n#", "line 2: a lone # may be a live cell or an empty comment"),
        ("-#---\n--#--\n###--\n-#", "line 4: the last row has only 2 of 5 cells"),
        ("01000\n00100\n11100\n10\n", "line 4: the last row has only 2 of 5 cells"),
        ("5 4\n-#--\n--#-\n###-\n", "line 1: the size has 5 rows, but 3 follow"),
        ("100 20 30\n010\n001\n111", "line 1: any two of these numbers could be the size"),
        ("010\n010\n010\n\n000\n111\n000", "line 5: a second matrix"),
        (".#.  the head\n..#\n###", "line 1: '.#.  the head' is not a row of cells alone"),
        ("Board: .#.\n..#\n###", "line 1: .* is not a row of cells alone"),
        (".#.\n..#\n### and done\n", "line 3: .* is not a row of cells alone"),
        ("#\t#\n ##\n", "line 1: a tab may stand for any number of dead cells"),
        ("01" * 50, "100 cells on one line .* width="),
        ("3 4\n5\n6 7\n8 9", "line 2: the number 5 has no partner"),
        ("3 4\n5 six\n6 7\n8 9", "line 2: '5 six' is not a pair"),
        ("3 4\n5 6.5\n6 7\n8 9", "line 2: '5 6.5' is not a pair"),
        ("2 2\n###\n###\n###", "do not fit the 2x2 field: they need width=3, height=3"),
        ("Generation 0, population 1\n#-\nGeneration 1, population 0\n--", "line 3: a second frame"),
    ],
)
def test_what_stays_ambiguous_is_refused_with_its_cause(text, message):
    with pytest.raises(life.SeedError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "options", "picture"),
    [
        ("o*o\noo*\n***", {"alive": "*"}, "-#- --# ###"),
        ("o*o\noo*\n***", {"alive": "o"}, "#-# ##-"),
        ("0 1 0\n0 0 2\n1 2 1", {"alive": "12"}, "-#- --# ###"),
        ("+---+\n| @ |\n|  @|\n|@@@|\n+---+", {"alive": "@"}, "-#- --# ###"),
        ("| O | X | O |\n| O | O | X |\n| X | X | X |", {"alive": "X"}, "-#- --# ###"),
        ("|   | X |   |\n|   |   | X |\n| X | X | X |", {"alive": "X"}, "-#- --# ###"),
        ("  0 1 2\n0 O X O\n1 O O X\n2 X X X", {"alive": "X"}, "-#- --# ###"),
        ("0,1,2,3\n0,1,0,0\n0,0,1,0\n1,1,1,0", {"alive": "1"}, "-#- --# ###"),
        ("| X |\n|  O|\n|XOX|", {"alive": "XO"}, "-#- --# ###"),
        ("o  *  o\no  o  *\n*  *  *", {"alive": "*"}, "-#- --# ###"),
        ("0 1\n1 0\n1 1", {"format": "board"}, "-# #- ##"),
        ("0 0\n0 1\n1 0", {"format": "rowcol"}, "## #-"),
    ],
)
def test_an_option_settles_it(text, options, picture):
    assert at_origin(cells_of(read(text, **options)[0])) == cells_from_picture(picture)


@pytest.mark.parametrize(
    "text",
    [
        "!Name: Mine\n5 7\n+-------+\n|       |\n| #     |\n|  #    |\n|###    |\n|       |\n+-------+\n  ",
        "!Name: Mine\n5 7\n1:        \n2:  #     \n3:   #    \n4: ###    \n5:        ",
    ],
)
def test_a_decorated_picture_keeps_its_name_its_size_and_its_margins(text):
    universe = read_quietly(text)
    assert (cells_of(universe), shape_of(universe)) == (shifted(GLIDER, 0, 1), ("torus", 7, 5))
    assert universe.name == "Mine"


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("|..|\n.||.", "#--# -##-"),
        ("####\n#..#\n####", "#### #--# ####"),
        ("██░░██\n░░████\n██████", "##--## --#### ######"),
    ],
)
def test_a_picture_that_opens_as_it_is_has_no_decoration(text, picture):
    assert at_origin(cells_of(read_quietly(text))) == cells_from_picture(picture)


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[32m#\x1b[90m##\n#\x1b[32m#\x1b[90m#\n###",  # only the colours tell the cells apart
        "\x1b[2;5H#\x1b[3;7H#",
        "0 1 0\n1 1 0\n2 0 1",  # row numbers, or a typo
        "0: .#.\n1: ..#\n2: ###\n0: ...",
        "|.#.|\n|..|\n|###|",
        "+------+\n| #  # |\n| #  # |\n| #  # |\n+------+",  # blinkers, or wide cells
        "|  ██  |\n|  ██  |\n|  ██  |",  # a doubled blinker, or two side by side
        "|#   #|\n|#   #|\n|  #  |",
        "🟩  🟩🟩\n\n  🟩🟩  \n\n🟩    🟩",  # double-spaced, or empty rows
        "🟩 🟩🟩\n 🟩🟩 \n🟩🟩🟩 ",
        "|0 0 0|\n|0 0 0|",
        "+---+\n|   |\n+---+",
        "[]",
        "[[], []]",
    ],
)
def test_stripping_the_decoration_loses_nothing_and_guesses_nothing(text):
    with pytest.raises(life.SeedError):
        life.parse(text)


@pytest.mark.parametrize("heading", ["5 7", "7 5", "5\n7", "5, 7", "7x5"])
@pytest.mark.parametrize("between", ["", " "])
def test_a_size_line_sets_the_field(heading, between):
    universe = read_quietly(heading + "\n" + matrix(GLIDER, 7, 5, between))
    assert (cells_of(universe), shape_of(universe)) == (GLIDER, ("torus", 7, 5))


def test_a_size_is_rows_then_columns_and_centres_a_smaller_picture():
    universe = read_quietly("10 21\n-#-\n--#\n###")
    assert (cells_of(universe), shape_of(universe)) == (shifted(GLIDER, 9, 3), ("torus", 21, 10))


def test_the_usual_size_may_be_written_either_way():
    assert read_quietly("80 25\n-#-\n--#\n###") == read_quietly("25 80\n-#-\n--#\n###")


def test_a_lone_number_is_the_size_of_a_square_that_it_fits():
    universe = read_quietly("5\n" + matrix(GLIDER, 5, 5))
    assert (cells_of(universe), shape_of(universe)) == (GLIDER, ("torus", 5, 5))


@pytest.mark.parametrize(
    ("text", "alive", "message"),
    [
        ("-#-\n--#\n###", "X", "none of the symbols"),
        ("O:X:O\nO:O:X\nX:X:X", "X", "borders or labels"),
        ("+-------+\n O X O\n O O X\n X X X", "X", "a space stands among cells"),
    ],
)
def test_alive_does_not_make_dead_cells_of_just_anything(text, alive, message):
    with pytest.raises(life.SeedError, match=message):
        life.parse(text, alive=alive)


def test_a_size_line_of_ones_and_zeros_is_no_row():
    universe = read_quietly("10 10\n" + matrix(GLIDER, 10, 10, ""))
    assert (cells_of(universe), shape_of(universe)) == (GLIDER, ("torus", 10, 10))


@pytest.mark.parametrize("between", ["", " ", ","])
def test_a_field_on_one_line_is_folded(between):
    universe, notes = read(matrix(GLIDER, 80, 25, between, between))
    assert cells_of(universe) == GLIDER
    assert "2000 cells as 25 rows of 80" in notes
    assert cells_of(read(matrix(GLIDER, 6, 4, between, between), width=6, height=4)[0]) == GLIDER
    assert cells_of(read("4 6\n" + matrix(GLIDER, 6, 4, between, between))[0]) == GLIDER


def test_a_large_picture_enlarges_the_default_field_but_not_one_that_was_asked_for():
    text = matrix({(0, 0), (89, 1)}, 90, 2)
    assert shape_of(read(text)[0]) == ("torus", 110, 25)
    with pytest.raises(life.SeedError, match="width=90, height=2"):
        life.parse(text, width=80, height=25)


def test_dead_margins_give_way_before_cells_do():
    assert cells_of(read_quietly(matrix(GLIDER, 80, 25), width=5, height=5)) == shifted(GLIDER, 1, 1)


def test_a_picture_that_spaces_fill_out_to_a_rectangle_keeps_its_margins():
    assert cells_of(read_quietly("     \n **  \n     \n     \n", width=5, height=4)) == {(1, 1), (2, 1)}


def test_a_frame_is_a_seed():
    universe, _notes = read("Generation 11, population 5\n-#-\n--#\n###\n")
    assert (cells_of(universe), universe.generation) == (CENTRED_GLIDER, 11)
    assert read_quietly("Generation 3, population 0\n").population == 0


def test_other_archives_are_named():
    files = {"xz": lzma.compress(b"###"), "bzip2": bz2.compress(b"###")}
    for kind, data in files.items():
        with pytest.raises(life.SeedError, match=kind):
            life.parse(data)
