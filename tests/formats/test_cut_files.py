"""A file that shows it was cut short is refused, and words below RLE are never cells."""

import pytest
from support.seeds import read

import life

GUN = life.pattern("gosper_gun")
GUN.name = GUN.comments = ""
FIELD = life.Universe.random(12, 9, rng=1, rule="HighLife")
STATES = life.parse("3A$2.BC$A.2B!", rule="345/2/4")


@pytest.mark.parametrize(
    ("universe", "format"),
    [(GUN, "rle"), (GUN, "frame"), (FIELD, "frame"), (FIELD, "cells"), (STATES, "frame")],
)
def test_a_file_that_lacks_a_row_is_refused(universe, format):
    text = universe.to_text(format)
    first_row = text.index("\n", text.lower().index("rule")) + 1 + (12 if format == "cells" else 0)
    last_row = text.rindex("$") if format == "rle" else text.rindex("\n", 0, -1)
    for end in range(first_row, last_row + 2):
        with pytest.raises(life.SeedError):
            life.parse(text[:end])


@pytest.mark.parametrize(
    "text",
    [
        "x = 9, y = 1\n3o2b",
        "bo$2bo$3",
        "[M2]\n#N Acorn",
        "#Life 1.05\n#D Name: Acorn",
        "!Rule: B3/S23:T12,10\n..O..",
        pytest.param(life.Universe(100, 50).to_text("board")[: -20 * 101], id="a large board"),
        "[M2]\n*$\n4 0 0 0 1\n**$\n4 3 0 0 0",
        "#MCell 4.20\n#L .A$..A$3",
        "Generation 0, population 3, rule /2/3\n#2#-\n--",
    ],
)
def test_what_is_cut_short_says_so(text):
    with pytest.raises(life.SeedError, match="cut short"):
        life.parse(text)


@pytest.mark.parametrize("heading", ["", "x = 3, y = 3\n", "x = 3, y = 3, rule = /2/3\n"])
@pytest.mark.parametrize("gap", ["\n", "$\n", "\n\n"])
@pytest.mark.parametrize("words", ["thanks for looking!", "Enjoy!", "bob found it", "I'm done, for now. $5!"])
def test_words_below_unclosed_runs_are_a_comment(heading, gap, words):
    universe, _notes = read(f"{heading}bo$2bo$3o{gap}{words}")
    assert (universe.population, universe.bounds, universe.comments) == (5, (0, 0, 2, 2), words)


def test_words_among_the_runs_are_refused():
    with pytest.raises(life.SeedError, match="line 4: the runs go on"):
        read("x = 3, y = 1\n3o$\nand then\n$3o!")
