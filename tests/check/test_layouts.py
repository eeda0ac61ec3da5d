"""However a program prints a board, it opens as a seed and `life.check` finds it, or says why it cannot."""

import gzip

import numpy as np
import pytest
from support.reference import at_origin
from support.seeds import cells_of
from support.students import LAYOUTS, STYLES, as_symbols, board_with, each, plain, play, soup, style

import life
from life._check import output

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
        assert verdict.verdict == ("correct" if board is GLIDER else "inconclusive")
        assert verdict.frames == 6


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
    for name in "doubled", "blanks, doubled":
        assert life.check(STYLES[name](play(BLOCK))).verdict == "inconclusive"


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
        correct=None, frames=6, edges="torus"
    )


@pytest.mark.parametrize(("live", "dead"), ["XO", "AD", "!%", "%!", "🟩🟥", ".#", "⬜⬛"])
def test_the_rule_settles_which_symbol_lives_unless_alive_does(live, dead):
    text = style(live, dead)(play(soup()))
    assert f"with {live!r} alive" in str(life.check(text))
    assert (life.check(text).correct, life.check(text, alive=dead).correct) == (True, False)
    assert life.check(style(live, dead)(play(soup(), in_place=True))).cause == "in-place"


def test_alive_may_name_two_symbols():
    text = plain(play(soup())).replace("##", "#@")
    with pytest.raises(life.SeedError, match="'@' is a third symbol"):
        life.check(text)
    assert life.check(text, alive="@#").correct


@pytest.mark.parametrize("layout", [style(above=""), style("#", " ", trim=True, above="", below="\n\n")])
def test_the_rule_parts_frames_that_nothing_else_does(layout):
    for size in {}, {"width": 12, "height": 9}:
        assert life.check(layout(play(soup())), **size) == life.Verdict(correct=True, frames=6, edges="dead")
        assert life.check(layout(play(soup(), in_place=True)), **size).cause == "in-place"


def test_an_empty_line_below_a_torus_is_no_row():
    verdict = life.check(style("#", " ", trim=True, below="\n\n")(play(soup(), wraps=True)))
    assert (verdict.correct, verdict.width, verdict.height) == (True, 12, 9)


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        (style("#", "-", above="Generation {}\n{dashes}\n"), "first row of each is a dividing line"),
        (style("#", " ", row="{} "), "right only as 12x9"),
    ],
)
def test_a_line_that_may_be_cells_that_are_never_updated_needs_the_size(layout, cause):
    with pytest.raises(life.SeedError, match=cause):
        life.check(layout(play(soup())))
    assert life.check(layout(play(soup())), width=12, height=9).correct
    assert life.check(layout(play(soup(), wraps=True))).correct


def test_empty_frames_may_have_a_size():
    text = plain(play(board_with({(4, 4)}, 12, 9))[1:])
    assert life.check(text, seed="4 4\n-1 -1", width=12, height=9).unseen[0] == "a birth"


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
        (without_line(RIGHT, 14, ["..#..#....."]), "line 14: this row has 11 cells, and others have 12"),
        (RIGHT + plain([soup(width=13)]), "line 62: the frames differ in size: these rows are 13 wide"),
        (RIGHT + plain([board_with(set())]), "these rows are 10 wide"),
        (STYLES["blanks"]([*play(soup()), soup(width=13)]), "these rows are 13 wide"),
        (style(above="", below="## Next\n")(play(soup())), "line 9: this row has 14 cells"),
        (RIGHT + style("X", "o")([soup()]), "third symbol"),
        (STYLES["blanks"](play(soup())) + style("X", " ")([soup(rng=2)]), "third symbol"),
        (style("#", "#")(play(soup())), "all the cells look alike"),
        (each(lambda board: style("#", " ", above="")([board]).strip())(play(soup())), "strip"),
        (plain([board_with(set())] * 3), "no frame has a live cell"),
        (STYLES["numpy"](play(soup(40, 40))), "NumPy left cells out"),
        (style("#", " ", trim=True, above="Go on? ")(play(soup())), "joined to other text"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_cannot_be_told_is_an_error(text, cause):
    with pytest.raises(life.SeedError, match=cause):
        life.check(text)


def test_a_long_output_is_checked_to_its_end():
    text = style(above="Life" * 200 + "\n")(play(GLIDER, 144, wraps=True))
    assert len(text * 40) > 4 << 20
    assert life.check(text * 40) == life.Verdict(correct=True, frames=5760, edges="torus")
    assert life.check(text * 40 + plain([BLINKER])).generation == 5760


@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", 560), ("MAX_LINES", 45)])
def test_an_output_past_a_limit_is_never_correct(limit, value, monkeypatch):
    monkeypatch.setattr(output, limit, value)
    verdict = life.check(RIGHT)
    assert (verdict.verdict, verdict.frames) == ("inconclusive", 4)
    assert "the rest is not checked" in verdict.reason
    assert life.check(plain(play(soup(), in_place=True))).cause == "in-place"


def test_a_counter_does_not_make_row_numbers_of_the_cells_above_it():
    frame = "0 0 0 0\n1 1 0 0\n1 1 0 0\n0 0 0 0\n0 0 1 1\n1 0 1 1\n"
    verdict = life.check("".join(f"{count}\n{frame}" for count in range(4)), edges="dead")
    assert (verdict.frames, verdict.generation, verdict.row, verdict.col) == (4, 1, 3, 1)


SIDE_PANEL = ["   Generation 1", "", "   Speed: 5"] + [""] * 6


def rows_of(board, symbols=".#", gap=""):
    return [gap.join(row) for row in as_symbols(board, symbols)]


@pytest.mark.parametrize(
    ("layout", "options"),
    [
        (each(lambda board: "\n".join(map(str.__add__, rows_of(board), SIDE_PANEL)) + "\n"), {}),
        (each(lambda board: "Turn\n" + "\n\n\n".join(rows_of(board, "01", "\t"))), {}),
        (
            each(
                lambda board: (
                    "\n".join(f"{n % 4}{row}" for n, row in enumerate(rows_of(board, "⬜⬛"))) + "\n"
                )
            ),
            {},
        ),
        (each(lambda board: "".join(f"{row}\n" * 2 for row in rows_of(board, ["..", "##"]))), {}),
        (style("X", " ", row="| {} |", above="\n"), {}),
        (style("X", " ", gap=" ", row="| {}  |", above="\n"), {}),
        (lambda boards: "Size?\n" * 5 + style(above="", below="\n\x1b[H")(boards), {}),
        (style("*", " ", row="▒{}▒"), {}),
        (style(above="", below=""), {}),
        (style("\x1b[32m#", "\x1b[30m#"), {}),
        (each(lambda board: "".join(rows_of(board, " █"))), {"width": 12, "height": 9}),
        (each(lambda board: "Turn\n" + "".join(rows_of(board))), {"width": 12, "height": 9}),
        (
            lambda boards: style("0", " ", above="", below="\n\x1b[2J\x1b[H")(boards).replace(
                "\x1b[2J\x1b[H", "", 1
            ),
            {},
        ),
    ],
    ids=[
        "a panel at the side",
        "far apart",
        "labels that start again",
        "twice as high",
        "a margin in a box",
        "a wider margin on one side",
        "drawn over what was there",
        "unusual sides",
        "no last newline",
        "only colour",
        "left to wrap",
        "left to wrap, with titles",
        "cleared too late",
    ],
)
def test_a_layout_that_only_a_whole_run_explains(layout, options):
    verdict = life.check(layout(play(soup())), **options)
    assert (verdict.correct, verdict.frames, verdict.width, verdict.height) == (True, 6, 12, 9)
    assert life.check(layout(play(soup(), in_place=True)), **options).verdict == "wrong"


@pytest.mark.parametrize(
    "name", ["plain", "blanks", "trimmed", "cursor home", "trimmed, clear screen", "colours"]
)
def test_a_last_frame_that_was_cut_off_anywhere_is_left_out(name):
    whole, start = (STYLES[name](play(soup(), frames)) for frames in (5, 4))
    for end in range(len(start), len(whole), 3):
        verdict = life.check(whole[:end])
        assert verdict.correct and verdict.frames in (4, 5), end


def test_our_own_title_does_not_hide_rows_in_other_symbols():
    corners = board_with({(0, 0), (0, 11), (8, 0), (8, 11)}, 12, 9)
    assert (
        life.check(
            style("X", ".", gap=" ", above="Generation {}, population 3\n")([BLINKER, corners])
        ).correct
        is False
    )


@pytest.mark.parametrize("cells", [("[X]", "[ ]"), ("[#]", "[ ]"), ("(O)", "( )")], ids="".join)
@pytest.mark.parametrize("row", ["#{}#", "# {} #"])
def test_cells_in_brackets_within_a_box(cells, row):
    line = "#" * len(row.format(cells[0] * 12)) + "\n"
    layout = style(*cells, row=row, above="Turn {}\n" + line, below="\n" + line)
    assert life.check(layout(play(soup(), 8))).correct
    assert life.check(layout(play(soup(), 8, self=1))).cause == "counts-itself"


@pytest.mark.parametrize(("live", "dead", "words"), [("#", "  ", "narrower"), ("* ", " ", "wider")])
def test_cells_of_two_widths_are_named(live, dead, words):
    with pytest.raises(life.SeedError, match=f"a live cell is printed {words} than a dead one"):
        life.check(style(live, dead)(play(soup(30, 20))))
