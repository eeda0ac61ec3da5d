"""However a program prints a board, it opens as a seed and `life.check` finds it, or says why it cannot."""

import gzip

import numpy as np
import pytest
from support.reference import at_origin
from support.seeds import cells_of
from support.students import LAYOUTS, STYLES, board_with, plain, play, soup, style

import life

pytestmark = pytest.mark.filterwarnings("ignore::life.LifeWarning")

GLIDER = board_with({(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}, 12, 9)
DYING = board_with({(2, 2), (3, 3), (4, 4)}, 12, 9)
BLINKER = board_with({(3, 2), (3, 3), (3, 4)}, 12, 9)
BLOCK = board_with({(2, 2), (2, 3), (3, 2), (3, 3)}, 12, 9)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_has_the_same_cells_as_a_seed_and_as_a_frame(name):
    for board in soup(), GLIDER:
        picture = LAYOUTS[name]([board])
        cells = {(x, y) for y, x in np.argwhere(board).tolist()}
        assert at_origin(cells_of(life.parse(picture))) == at_origin(cells)
        verdict = life.check(LAYOUTS[name](play(board)), seed=plain([board]))
        assert verdict.correct
        assert "6 frames of 12x9" in str(verdict)


@pytest.mark.parametrize("name", STYLES)
def test_a_right_program_is_correct(name):
    for wraps, edges in (False, "dead"), (True, "torus"):
        verdict = life.check(STYLES[name](play(soup(), 12, wraps=wraps)))
        assert verdict == life.Verdict(correct=True, frames=12, edges=edges)
        assert "12 frames of 12x9" in str(verdict)


@pytest.mark.parametrize("name", STYLES)
def test_few_live_cells_or_none_are_found(name):
    for board in GLIDER, DYING, BLINKER:
        verdict = life.check(STYLES[name](play(board)), width=12, height=9)
        assert (verdict.correct, verdict.frames) == (True, 6)


@pytest.mark.parametrize("name", STYLES)
def test_one_wrong_cell_is_found(name):
    boards = play(soup())
    boards[3][4][7] ^= 1
    expected = life.Verdict(correct=False, frames=6, edges="dead", generation=3, row=4, col=7)
    assert life.check(STYLES[name](boards)) == expected


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("latin-1"),
        lambda text: gzip.compress(text.encode()),
        lambda text: text.rstrip("\n"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: (
            f"+-----+\n| Vie |\n|     |\n+-----+\nCellules générées:\n1 2\n10 11\n-1 -1\n{text}Bye\n"
        ),
    ],
)
@pytest.mark.parametrize("name", ["empty lines", "spaced bits", "blanks", "box"])
def test_how_it_is_saved_makes_no_difference(save, name):
    assert life.check(save(STYLES[name](play(soup())))) == life.Verdict(correct=True, frames=6, edges="dead")


def test_a_bar_beside_a_blank_cell_is_no_border():
    assert "6 frames of 12x9" in str(life.check(style("X", " ", gap=" | ")(play(soup()))))


def test_blocks_are_not_taken_for_doubled_symbols():
    assert "of 12x9" in str(life.check(plain(play(BLOCK))))
    assert life.check(STYLES["doubled"](play(BLOCK))).correct


@pytest.mark.parametrize(
    "layout", [style("██", "  ", gap=" "), style("██", "  ", row="| {} |"), style("██", "  ", row="{} ")]
)
def test_doubled_symbols_among_blanks_are_one_cell(layout):
    for board in soup(), GLIDER:
        assert life.check(layout(play(board))).correct


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        (style("X", " ", gap="\t", row="  {}"), "unevenly spaced"),
        (style(" X ", "   ", gap=",", above="Go on, then? "), "joined to other text"),
    ],
)
def test_blanks_that_may_be_miscounted_do_not_make_a_program_wrong(layout, message):
    with pytest.raises(life.SeedError, match=message):
        life.check(layout(play(soup())))


def test_a_first_frame_that_is_printed_twice_counts_once():
    with pytest.warns(life.LifeWarning, match="printed twice"):
        assert life.check(plain([soup(), *play(soup())])) == life.Verdict(
            correct=True, frames=6, edges="dead"
        )


def test_a_board_that_never_moves_is_no_echo():
    verdict = life.check(plain([soup()] * 4))
    assert (verdict.correct, verdict.generation) == (False, 1)


def test_a_full_frame_and_empty_ones_show_both_symbols():
    assert life.check(plain(play([[1] * 7] * 5, wraps=True))) == life.Verdict(
        correct=True, frames=6, edges="torus"
    )


@pytest.mark.parametrize(("live", "dead"), ["XO", "AD", "!%", "%!", "🟩🟥", ".#", "⬜⬛"])
def test_alive_settles_which_symbol_lives(live, dead):
    text = style(live, dead)(play(soup()))
    with pytest.raises(life.SeedError, match="alive="):
        life.check(text)
    assert life.check(text, alive=live).correct


def test_alive_may_name_two_symbols():
    text = plain(play(soup())).replace("##", "#@")
    with pytest.raises(life.SeedError, match="'@' is a third symbol"):
        life.check(text)
    assert life.check(text, alive="@#").correct


def test_the_size_parts_frames_that_nothing_else_does():
    text = style(above="")(play(soup()))
    with pytest.raises(life.SeedError, match="only one frame, of 54 rows"):
        life.check(text)
    assert life.check(text, width=12, height=9).frames == 6


def test_blank_lines_that_may_be_rows_need_the_size():
    text = style("#", " ", trim=True, below="\n\n")(play(soup(), wraps=True))
    with pytest.raises(life.SeedError, match="wrong as 12x10 and right as 12x9"):
        life.check(text)
    assert life.check(text, width=12, height=9).correct
    assert life.check(text, seed=plain([soup()])).correct


def test_a_dividing_line_that_looks_like_a_row_needs_the_size():
    text = style("#", "-", above="Generation {}\n{dashes}\n")(play(soup(), wraps=True))
    with pytest.raises(life.SeedError, match="first row of each is a dividing line"):
        life.check(text)
    assert life.check(text, width=12, height=9).correct


def test_empty_frames_may_have_a_size():
    text = plain(play(board_with({(4, 4)}, 12, 9))[1:])
    assert life.check(text, seed="4 4\n-1 -1", width=12, height=9).correct


def test_a_still_life_that_then_goes_wrong_is_no_echo():
    assert life.check(plain([BLOCK, BLOCK, BLINKER])).generation == 2


def without_line(text, number, rest=()):
    lines = text.split("\n")
    return "\n".join([*lines[: number - 1], *rest, *lines[number:]])


RIGHT = plain(play(soup()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no frames"),
        ("Segmentation fault\n", "no frames"),
        (plain([soup()]), "only one frame, of 9 rows"),
        (without_line(RIGHT, 22), "line 22: the frames differ in size: this one is 8 high"),
        (without_line(RIGHT, 60), "differ in size"),
        (without_line(RIGHT, 14, ["..#..#....."]), "line 14: this row has 11 cells, and others have 12"),
        (RIGHT + plain([soup(width=13)]), "line 62: the frames differ in size: these rows are 13 wide"),
        (RIGHT + plain([board_with(set())]), "these rows are 10 wide"),
        (RIGHT + "Generation 6\n............\n", "this one is 1 high"),
        (STYLES["blanks"]([*play(soup()), soup(width=13)]), "these rows are 13 wide"),
        (style(above="", below="## Next\n")(play(soup())), "line 9: this row has 14 cells"),
        (plain([board_with(set())] * 3), "no frame has a live cell"),
        (style("\x1b[32m#", "\x1b[30m#")(play(soup())), "not just a colour"),
        (style("\x1b[4;7H#")(play(soup())), "the cursor is moved"),
        (STYLES["numpy"](play(soup(40, 40))), "NumPy left cells out"),
        (style("#", " ", trim=True, above="Go on? ")(play(soup())), "joined to other text"),
        (style("#", " ", trim=True, above="", below="\n\n")(play(soup())), "print a title above each frame"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_cannot_be_told_is_an_error(text, cause):
    with pytest.raises(life.SeedError, match=cause):
        life.check(text)


@pytest.mark.parametrize(
    ("board", "title", "limit"),
    [
        (board_with({(1, 1), (1, 2), (1, 3)}, 5, 5), "", "5,000 frames"),
        (board_with({(1, 1), (1, 2), (1, 3)}, 5, 30), "", "100,000 lines"),
        (BLINKER, "Life" * 2000, "4 MiB"),
    ],
    ids=["frames", "lines", "bytes"],
)
def test_a_long_output_is_checked_up_to_a_limit(board, title, limit):
    text = style(above=f"{title}\n")(play(board, 2)) * (300 if title else 3000)
    with pytest.warns(life.LifeWarning, match=f"stopped reading at the limit of {limit}"):
        assert life.check(text + plain([board] * 3)).correct


def test_a_counter_does_not_make_row_numbers_of_the_cells_above_it():
    frame = "0 0 0 0\n1 1 0 0\n1 1 0 0\n0 0 0 0\n0 0 1 1\n1 0 1 1\n"
    verdict = life.check("".join(f"{count}\n{frame}" for count in range(4)), edges="dead")
    assert (verdict.frames, verdict.generation, verdict.row, verdict.col) == (4, 1, 3, 1)
