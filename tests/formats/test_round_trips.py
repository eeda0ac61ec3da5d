"""What is written reads back the same, here and in bgolly, as far as each format can hold it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support import golly
from support.reference import at_origin, shifted
from support.seeds import cells_of, read, shape_of, write

import life

counts = st.sets(st.sampled_from("12345678")).map(sorted).map("".join)
rules = st.just("B3/S23") | st.builds("B{}/S{}".format, counts, counts)
traps = st.sampled_from(
    [
        "x = 1, y = 1, rule = B2/S",
        "3o!",
        "#R 2/2",
        "#P 0 0",
        "XRLE Pos=5,5",
        "Name: no",
        "Author: ",
        "[M2]",
        "OO",
    ]
)
lines = traps | st.text(st.characters(exclude_categories=["C", "Z"]) | st.just(" "), max_size=12)


@st.composite
def universes(draw, edges=("plane", "torus", "dead")):
    kind = draw(st.sampled_from(edges))
    width, height = draw(st.integers(1, 200)), draw(st.integers(1, 80))
    size = {} if kind == "plane" else {"width": width, "height": height}
    left, top = (0, 0) if size else draw(st.tuples(*[st.integers(-(10**6), 10**6)] * 2))
    universe = life.Universe(edges=kind, rule=draw(rules), **size)
    runs = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1), st.sampled_from([1, 2, 3, 130]))
    for x, y, length in draw(st.lists(runs, max_size=30)):
        universe[top + y, left + x : left + min(x + length, width)] = True
    universe.generation = draw(st.integers(0, 10**100))
    universe.name = draw(lines).strip()
    universe.comments = "\n".join(line.rstrip() for line in draw(st.lists(lines, max_size=3))).rstrip()
    return universe


def reread(universe, format):
    return read(write(universe, format)[0])[0]


def texts_of(universe):
    return universe.name, universe.comments.splitlines()


def gollys_cells(universe):
    return shifted(cells_of(universe), -((universe.width or 0) // 2), -((universe.height or 0) // 2))


@pytest.mark.parametrize("format", ["rle", "mc", "life105", "cells", "board"])
@given(universe=universes())
def test_the_full_formats_keep_the_universe(format, universe):
    copy = reread(universe, format)
    assert (cells_of(copy), shape_of(copy), copy.rule) == (
        cells_of(universe),
        shape_of(universe),
        universe.rule,
    )
    assert texts_of(copy) == texts_of(universe)
    assert copy.generation == universe.generation


@given(universes())
def test_pbm_keeps_the_universe_and_is_an_image_of_it(tmp_path_factory, universe):
    universe.save(path := tmp_path_factory.getbasetemp() / "round.pbm")
    copy = life.load(path)
    assert (copy, copy.generation, texts_of(copy)) == (universe, universe.generation, texts_of(universe))
    with Image.open(path) as image:
        assert np.array_equal(~np.asarray(image), universe) or not universe.bounds


@given(universes())
def test_life106_keeps_the_cells_where_they_are(universe):
    assert cells_of(reread(universe, "life106")) == gollys_cells(universe)


def test_a_row_as_long_as_the_default_field_is_not_folded():
    assert reread(life.parse("2000o!"), "board") == life.parse("2000o!")


@pytest.mark.parametrize("format", ["rle", "mc", "life105", "life106", "cells"])
@settings(max_examples=10)
@given(universe=universes(edges=["plane", "torus"]))
def test_bgolly_agrees_on_the_cells(format, universe):
    universe.generation = 0
    found = golly.cells(write(universe, format)[0])
    if format == "cells":
        assert at_origin(found) == at_origin(cells_of(universe))
    else:
        assert found == gollys_cells(universe)


@pytest.mark.parametrize("format", ["rle", "mc", "life105", "cells"])
def test_the_end_of_a_long_comment_does_not_become_cells_in_bgolly(format):
    universe = life.parse("3o!")
    universe.comments = "*Oo$" * 10_000
    assert golly.population(write(universe, format)[0]) == 3
    assert reread(universe, format).comments.replace("\n", "") == universe.comments
