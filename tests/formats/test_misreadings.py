"""Files from the wild, which must lose neither a rule nor a cell in silence."""

import re

import pytest
from support.reference import at_origin, cells_from_picture, shifted
from support.seeds import cells_of, read, read_quietly, shape_of

import life

PLANE = ("plane", None, None)
GLIDER = cells_from_picture("-#- --# ###")
HEADER, RUNS = "x = 3, y = 3, rule = B36/S23", "bo$2bo$3o!"
PAIRS = "0 -1\n1 0\n-1 1\n0 1\n1 1\n"


def matrix(side, divider=","):
    rows = (divider.join("01"[(x - 2, y - 2) in GLIDER] for x in range(side)) for y in range(side))
    return "\n".join(rows)


# ---- Rules ----

WRAPPINGS = [
    "[code]{}[/code]",
    '[quote="Ann"][CODE]{}\n[/CODE][/quote]',
    "[code]\n{}\n[/code]",
    "`{}`",
    "```{}```",
    "```rle\n{}\n```",
    "Code: Select all\n{}",
    "CODE: SELECT ALL {}",
]
SEEDS = [
    f"{HEADER}\n{RUNS}",
    f"{HEADER} {RUNS}",
    f"#r 23/36\n{RUNS}",
    "#Life 1.05\n#R 23/36\n.*\n..*\n***",
    "[M2]\n#R B36/S23\n.*$..*$***$\n4 0 0 0 1",
]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_markup_makes_no_difference(wrapping, seed):
    assert read_quietly(wrapping.format(seed)) == read_quietly(seed)
    assert read_quietly(seed).rule == "B36/S23"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("quote", ["> ", ">", "> > "])
def test_a_quoted_seed_is_the_same_seed(quote, seed):
    assert read_quietly("\r\n".join(quote + line for line in seed.splitlines())) == read_quietly(seed)


def test_a_picture_may_be_drawn_with_the_signs_of_markup():
    assert at_origin(cells_of(read_quietly("`>`\n``>\n>>>", alive=">"))) == GLIDER


@pytest.mark.parametrize("words", ["Try this: ", "Replicator", "1. ", "* "])
def test_words_before_the_header_take_no_rule_with_them(words):
    universe, notes = read(f"{words}{HEADER}\n{RUNS}")
    assert (universe.rule, cells_of(universe)) == ("B36/S23", GLIDER)
    assert f"skipped the text before the header: '{words.strip()}'" in notes


@pytest.mark.parametrize("cells", [RUNS, "-#-\n--#\n###", "1 2\n3 4\n5 6"])
@pytest.mark.parametrize("title", ["Rule: B36/S23", "width 3, rule = HighLife", "Its rule = B2-a/S12"])
def test_a_rule_that_is_given_in_skipped_text_is_refused(title, cells):
    with pytest.raises(life.SeedError, match=r"line 1: the rule .* rule="):
        read(f"{title}\n{cells}")
    assert read(f"{title}\n{cells}", rule="HighLife")[0].rule == "B36/S23"


def test_a_rule_that_skipped_text_mentions_is_not_ignored():
    with pytest.raises(life.SeedError, match="line 1: the rule B36/S23 stands in text"):
        read(f"A glider in B36/S23\n{RUNS}")
    assert read(f"x = 3, y = 3\n{RUNS}\nrule = B36/S23")[0].rule == "B36/S23"


@pytest.mark.parametrize(
    "text", [f"{HEADER}\n#r 23/3\n{RUNS}", f"#r 23/36\nx = 3, y = 3, rule = B3/S23\n{RUNS}"]
)
def test_the_first_rule_counts(text):
    universe, notes = read(text)
    assert universe.rule == "B36/S23" and "line 2: skipped a second rule" in notes


@pytest.mark.parametrize(
    ("keys", "rule"),
    [("color = (255,0,0), rule = B36/S23, alpha = 1", "B36/S23"), ("h = 0, v = 0", "B3/S23")],
)
def test_unknown_keys_are_skipped(keys, rule):
    universe, notes = read(f"x = 3, y = 3, {keys}\n{RUNS}")
    assert (universe.rule, cells_of(universe)) == (rule, GLIDER) and "unknown key" in notes


# ---- Cells ----


def test_any_letter_but_b_is_alive_if_the_rle_is_closed():
    universe, notes = read("x = 3, y = 3\nbz$2ba$3o!")
    assert cells_of(universe) == GLIDER and "line 2: read 'z'" in notes
    with pytest.raises(life.SeedError, match=r"line 2: 'z.* is not RLE"):
        read("x = 3, y = 3\nbz$2bo$3o")


def test_a_negative_generation_counts_from_0():
    universe, notes = read(f"#CXRLE Pos=4,-7 Gen=-10\n{RUNS}")
    assert (universe.generation, cells_of(universe)) == (0, shifted(GLIDER, 4, -7)) and "from 0" in notes


@pytest.mark.parametrize(
    "top", ["#R", "#A", "#N Glider\n#R", "#Life 1.02", "#Life 1.05b\n#R", "#Life 1.05\n#N"]
)
def test_an_xlife_list_is_x_y_on_the_plane(top):
    universe = read_quietly(f"{top}\n{PAIRS}-1 -1\n5 5\n")
    assert (cells_of(universe), shape_of(universe)) == (shifted(GLIDER, -1, -1) | {(-1, -1), (5, 5)}, PLANE)


def test_each_section_of_an_xlife_file_has_its_own_place():
    assert cells_of(read_quietly("#R 10 20\n1 2\n#P -5 0\n.*\n#A\n3 4\n")) == {(11, 22), (-4, 0), (3, 4)}
    with pytest.raises(life.SeedError, match="line 3: Xlife's #I"):
        read("#R\n1 2\n#I glider 5 5\n")


def test_in_dblife_a_count_may_be_1():
    assert cells_of(read_quietly("1k4h@!\n1.O\n2.O\n3O")) == shifted(GLIDER, -4, -1)


@pytest.mark.parametrize("options", [{}, {"alive": "O"}, {"format": "dblife"}])
def test_in_dblife_a_number_repeats_the_next_symbol(options):
    universe = read_quietly("! Far apart\n21k154h@!\n243..OOO\n.\n2O10.O\n", **options)
    expected = {(244, 0), (245, 0), (246, 0), (0, 2), (1, 2), (12, 2)}
    assert (cells_of(universe), shape_of(universe)) == (shifted(expected, -154, -21), PLANE)
    assert universe.comments == "Far apart"


@pytest.mark.parametrize(
    "data",
    [b"P1\n3 3\n0 1 0\n0 0 1\n1 1 1\n", b"P1 # drawn\r\n3\r\n3 010001111", b"P4\n# drawn\n3 3\n\x5f\x20\xe0"],
)
def test_pbm_is_read_onto_the_plane(data):
    universe = read_quietly(data)
    assert (cells_of(universe), shape_of(universe)) == (GLIDER, PLANE)


def test_a_number_below_a_matrix_is_skipped():
    universe, notes = read(matrix(5, "") + "\n200\n")
    assert universe == read_quietly(matrix(5, "")) and "line 6: skipped a number below the rows" in notes


def test_a_number_above_nothing_but_empty_fields_is_no_number_below_the_rows():
    universe, notes = read("431\n,\n,\n")
    assert universe.population == 0 and "line 1: skipped a number above the rows" in notes


@pytest.mark.parametrize("spelling", ["{}E+00", "{}.00E+00", "{}e0"])
def test_a_spreadsheets_exponents_are_bits(spelling):
    assert read_quietly(re.sub("[01]", lambda bit: spelling.format(bit[0]), matrix(5))) == read_quietly(
        matrix(5)
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"P1\n3 3\n010 001 11", "fewer cells than the 3x3"),
        (b"P1\n2 2\n0 1 1 2", "'2' is not a cell"),
        (b"P4\n9 2\n\0\0\0", "fewer cells than the 9x2"),
        (b"P4\n2 2\n0 1\n1 1\n", "more cells than the 2x2"),
        (b"P5\n1 1\n255\n\0", "grey or colour"),
        ("[[0, 1, 0], [0, null, 1], [1, 1, 1]]", "'null' is neither alive nor dead"),
        ("[[0, 1, 0], [null, 0, 1], [1, 1, 1]]", "line 1: .*null.* is not a row of 0 and 1 alone"),
        ("[[null, null, null],\n [0, 0, 1],\n [1, 1, 1]]", "line 1: .* is not a row of 0 and 1 alone"),
        ("0,0,1\n1,1,1\nNaN,NaN,1", "line 3: .* is not a row of 0 and 1 alone"),
        ("[[0, 1, 0],\n [0, 0, NaN]]", "line 2: 'NaN' is neither alive nor dead"),
        ("0 255 0\n0 0 255\n255 255 255\n0 0 0", "'255' is neither alive nor dead"),
        ("8.O.\n9..O\n10OOO", "the numbers of rows"),
        ("[[1] * 3, [0, 1, 0]]", "remove whatever is no cell"),
        (".A$2.A$3A", "format=.rle."),
    ],
)
def test_a_refusal_names_the_cause_and_offers_no_option_that_would_misread(data, message):
    with pytest.raises(life.SeedError, match=message) as refusal:
        read(data)
    assert "alive=" not in str(refusal.value)


# ---- Notes, and what is kept ----


@pytest.mark.parametrize("after", ["#C [[ ZOOM 8 ]]", "[[ ZOOM 8 ]]"])
def test_what_follows_the_closing_mark_is_saved_again(after):
    universe, _notes = read(f"#C Above\n{RUNS}\n{after}\n")
    assert universe.to_text().startswith("#C Above\n#C [[ ZOOM 8 ]]\nx = 3")


def test_a_timeline_is_not_said_to_be_cut_short():
    _universe, notes = read("[M2]\n#FRAMES 2 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2\n**$\n4 3 0 0 0\n#FRAME 1 4")
    assert "timeline" in notes and "cut short" not in notes
