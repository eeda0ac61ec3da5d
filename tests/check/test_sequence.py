"""A pass leaves out only whole frames of a few kinds, and says which. No such choice hides a wrong frame."""

import numpy as np
import pytest
from support.students import board_with, each, plain, play, soup, style

import life

pytestmark = pytest.mark.filterwarnings("ignore::life.LifeWarning")

A, B, C, D, E, F = BOARDS = play(soup())
OTHERS = play(soup(rng=2), 4)
TYPED = [board_with(set(map(tuple, np.argwhere(A)[:count].tolist())), 12, 9) for count in range(np.sum(A))]
untitled = style(above="\n")


def flipped(board):
    return [[cell ^ ((y, x) == (4, 7)) for x, cell in enumerate(row)] for y, row in enumerate(board)]


@pytest.mark.parametrize(
    ("text", "frames", "note"),
    [
        (plain([A, A, A, B, C]), 3, "left out 2 frames in which the board before is printed twice"),
        (plain([*BOARDS, F]), 6, "left out 1 frame"),
        (untitled([A, B, B, C, C, D]), 4, "left out 2 frames"),
        (plain(TYPED + BOARDS), 6, f"skipped {len(TYPED)} frames in which the board is being typed in"),
        (plain([flipped(TYPED[-1]), TYPED[-1], *BOARDS]), 6, "skipped 2 frames"),
        (plain([TYPED[0], *BOARDS]), 6, "skipped 1 frame"),
        (plain(BOARDS) + plain(OTHERS), 10, "took frame 7 for the start of another demonstration"),
        (f"{untitled(BOARDS)}Now another{untitled(OTHERS)}", 10, "took frame 7"),
        (plain(BOARDS) + plain(play(soup(20, 7), 4, wraps=True)), 10, "took frame 7"),
        (plain(BOARDS)[:-40], 5, "left out the last frame, which is unfinished"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_a_pass_leaves_out_is_said(text, frames, note):
    with pytest.warns(life.LifeWarning, match=note):
        verdict = life.check(text)
    assert (verdict.correct, verdict.frames) == (True, frames)


WRONG = {
    "stuck": untitled([A, B, C, C, C, C]),
    "stalls once": untitled([A, B, C, C, D, E]),
    "every other generation": plain([A, A, B, B, C, C, D, D]),
    "never copies the new board": untitled([A, B, A, B, A, B]),
    "misses a generation": plain([A, B, C, E, F]),
    "two generations at a time": plain([A, C, E]),
    "carries on from a wrong cell": f"{untitled([A, B, C])}And now{untitled(play(flipped(D), 4))}",
    "starts again while it counts on": plain(BOARDS + OTHERS),
    "the result is wrong": f"{untitled(BOARDS)}Result{untitled([flipped(F)])}",
    "the last frame is another board": f"{untitled(BOARDS)}Result{untitled(OTHERS[:1])}",
    "wiped": untitled([A, B, C] + [TYPED[0]] * 3),
    "wiped from a screen": style("#", " ", trim=True, above="\x1b[H\x1b[2J")([A, B, C, TYPED[0]]),
    "the second demonstration": plain(BOARDS) + plain(play(soup(rng=2), in_place=True)),
    "the first demonstration's end": plain([*BOARDS[:-1], flipped(F)]) + plain(OTHERS),
    "after the typing": plain([*TYPED, A, flipped(B), C, D]),
    "changes one cell at first": plain([flipped(A), *BOARDS]),
    "kills no cell": plain([TYPED[0], *play(A, rule=("3", "012345678"))]),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_program_stays_wrong(name):
    assert life.check(WRONG[name]).verdict == "wrong"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (untitled([A, B, B]), "may be stuck"),
        (untitled(BOARDS + OTHERS), "frame 7 is nothing like the one before"),
        (style(above="After 0{}0 turns\n")(play(soup(20, 15), 31)[::10]), "10 generations after"),
    ],
    ids=["a repeat", "no title", "every tenth"],
)
def test_what_may_be_right_or_wrong_is_inconclusive(text, reason):
    verdict = life.check(text)
    assert verdict.verdict == "inconclusive"
    assert reason in verdict.reason


PLANE = np.array(play(np.pad(soup(8, 6), 10).tolist(), 9))


def boxes(boards, symbols=".#"):
    def box(board):
        rows, cols = np.nonzero(board)
        cells = board[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
        return "Next\n" + "\n".join("".join(symbols[cell] for cell in row) for row in cells)

    return each(box)(boards)


@pytest.mark.parametrize("text", [boxes(PLANE), boxes(PLANE, " #"), plain(PLANE[:, 10:-10, 10:-10])])
def test_the_plane_as_boxes_or_through_a_window(text):
    assert life.check(text) == life.Verdict(correct=True, frames=9, edges="plane")


def test_a_wrong_cell_on_the_plane():
    boards = PLANE.copy()
    boards[5, 13, 14] ^= 1
    verdict = life.check(boxes(boards))
    assert (verdict.verdict, verdict.generation, verdict.edges) == ("wrong", 5, "plane")


def test_a_field_that_is_not_all_shown_is_wrong_only_if_its_edges_are_asked_for():
    text = plain(np.array(play(soup(20, 15)))[:, 1:-1, 1:-1])
    assert "larger than what is shown" in life.check(text).reason
    assert (life.check(text).correct, life.check(text, edges="dead").correct) == (None, False)
