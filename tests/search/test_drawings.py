"""Known cells and templates, as people type and save them."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.searching import cells_of, inline

import life
from life._binding.formats import Seed
from life.search import pictures, speeds

BLINKER = "0 1 0\n0 a 0\n0 ? 0\n\n0 0 0\n1 a 1\n0 0 0\n"


def known(text):
    return pictures.read_known(Seed(text.encode()))


@pytest.mark.parametrize(
    "text",
    [
        "1?0\r\n011\r\n",
        "\ufeff#?.\n.##",
        "O ? .\n. O O\n\n\n",
        "! what fits?\n*?-\n-**\n",
        "# a hook\n1,?,0,\n0,1,1,\n",
        "\n  1\t?  \n  0\t1\t1\n",
    ],
)
def test_known_cells_however_they_are_drawn(text):
    assert known(text) == (3, 2, [{(0, 0): 1, (2, 0): -1, (0, 1): -1, (1, 1): 1, (2, 1): 1}])


@pytest.mark.parametrize(
    "text", ["#C is it?\nx = 3, y = 3\nbo$2bo$3o!\n", " # \n  #\n###\n", ".O\n..O\nOOO\n"]
)
def test_any_seed_gives_known_cells(text):
    assert known(text) == known("010\n001\n111\n")


@pytest.mark.parametrize(
    ("text", "picture"),
    [("#Life 1.06\n0 0\n1 0\n0 1\n", "11\n10\n"), ("#Life 1.05\n#P 0 0\n**\n#P 3 0\n*\n", "1101\n")],
)
def test_a_seed_that_looks_like_a_picture_is_still_a_seed(text, picture):
    assert known(text) == known(picture)


def test_a_picture_keeps_its_dead_border():
    (found,) = life.search.still_life(known="0000\n0110\n0110\n0000\n", **inline()).patterns
    assert cells_of(found) == {(1, 1), (2, 1), (1, 2), (2, 2)}


def test_a_universe_gives_known_cells():
    (found,) = life.search.still_life((4, 4), known=life.pattern("block"), **inline()).patterns
    assert found.name == "block"


@pytest.mark.parametrize(
    "data",
    [
        BLINKER.replace("\n", "\r\n").encode("utf-8-sig"),
        BLINKER.encode("utf-16"),
        gzip.compress(BLINKER.encode()),
        BLINKER.replace(" ", "").encode(),
        (
            "#\n# blinker\n# ----\n\n"
            + BLINKER.replace("\n\n", "\n \n\n").replace("?", "*").replace("0 ", "0, ")
        ).encode(),
    ],
    ids=["CRLF", "UTF-16", "gzip", "packed", "commas"],
)
def test_a_template_however_it_is_saved(data, tmp_path):
    (tmp_path / "t.txt").write_bytes(data)
    assert [
        each.name for each in life.search.template(tmp_path / "t.txt", all=True, **inline()).patterns
    ] == ["blinker"]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (pictures.read_template, "010\n010\n", "two generations or more"),
        (pictures.read_template, "01\n010\n\n01\n01\n", "t:2: this row's width is 3"),
        (pictures.read_template, "01\n01\n\n01\n", "t:4: this generation's height is 1"),
        (pictures.read_template, "0 1\n\n0 a'\n", 't:3: "a\'" is no cell'),
        (pictures.read_known, "1?\n2?\n", "t:2: '2' is no cell"),
        (pictures.read_known, "1?\n*0\n", "t:2: '*' is no cell"),
        (pictures.read_known, "X?\nOO\n", "t:1: O and X cannot all be live"),
        (pictures.read_known, " ?#\n###\n", "t:1: the rows start in different columns"),
    ],
)
def test_a_fault_is_named_with_its_line(read, text, message):
    with pytest.raises(life.SeedError) as caught:
        read(Seed(text.encode(), "t"))
    assert message in str(caught.value)


@pytest.mark.filterwarnings("ignore::life.LifeWarning")
@given(st.text("01?*ab-.#!O, \n\n\n\r\té", max_size=40).map(str.encode) | st.binary(max_size=20))
def test_any_bytes_are_a_picture_or_are_refused(data):
    for read in pictures.read_known, pictures.read_template:
        try:
            width, height, frames = read(Seed(data))
        except life.LifeError as refusal:
            assert "\n" not in str(refusal)
        else:
            assert all(0 <= x < width and 0 <= y < height for frame in frames for x, y in frame)


@given(st.text("0123c/(),do ", max_size=9))
def test_any_text_is_a_speed_or_is_refused(text):
    try:
        speed = speeds.parse(text)
    except ValueError as refusal:
        assert "is not a speed" in str(refusal)
    else:
        assert speeds.parse(speeds.words_for(*speed).removesuffix("spaceship")) == speed
