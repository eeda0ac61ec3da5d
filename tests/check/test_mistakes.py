"""`life.check` finds a faulty program's first wrong cell, and names its mistake."""

import dataclasses
import pickle

import numpy as np
import pytest
from support.students import board_with, next_board, plain, play, soup, style

import life

pytestmark = pytest.mark.filterwarnings("ignore::life.LifeWarning")

FULL = [[1] * 9] * 6
GLIDER = board_with({(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)})
FAULTS = [
    ({"in_place": True}, "in-place", "row by row"),
    ({"self": 1}, "counts-itself", "its own neighbours"),
    ({"loop": (0, 1)}, "skips-edge", "the last column and last row are never updated"),
    ({"loop": (1, 1)}, "skips-edge", "first column and first row are never updated"),
    (
        {"bounds": (1, 0)},
        "skips-edge",
        "the first column and first row are never counted among the neighbours.",
    ),
    ({"bounds": (0, 1), "self": -1}, "skips-edge", "taken off its own count"),
    ({"rule": ("36", "23")}, "rule", "B36/S23, not B3/S23"),
    ({"rule": ("3", "234")}, "rule", "B3/S234"),
]


def words(verdict):
    return " ".join(str(verdict).split())


@pytest.mark.parametrize("edges", ["dead", "torus"])
@pytest.mark.parametrize(("fault", "cause", "saying"), FAULTS)
def test_a_mistake_is_named_at_its_first_cell(fault, cause, saying, edges):
    board, wraps = soup(20, 15), edges == "torus"
    boards = play(board, 8, wraps=wraps, **fault)
    first = np.argwhere(np.array(boards) != play(board, 8, wraps=wraps))[0]
    verdict = life.check(plain(boards), edges=edges)
    assert dataclasses.astuple(verdict)[:7] == (False, 8, edges, *first, cause)
    assert saying in words(verdict)
    assert life.check(plain(boards)).cause == cause
    assert not verdict


@pytest.mark.parametrize(("wraps", "edges"), [(True, "dead"), (False, "torus")])
def test_the_other_kind_of_edge(wraps, edges):
    verdict = life.check(plain(play(soup(), wraps=wraps)), edges=edges)
    assert (verdict.correct, verdict.edges, verdict.cause) == (False, edges, "edges")


def test_edges_that_never_matter_are_not_named():
    assert life.check(plain(play(GLIDER))) == life.Verdict(correct=True, frames=6, edges=None)


def test_a_mistake_must_explain_the_last_frame_too():
    boards = play(soup(), 20, self=1)
    boards[-1][4][4] ^= 1
    verdict = life.check(plain(boards))
    assert (verdict.generation, verdict.cause) == (1, None)


def test_a_count_of_minus_one_may_leave_a_cell_as_it_is():
    def next_by_cases(board):
        board = np.array(board)
        counted = np.pad(board[:, :-1], ((1, 1), (1, 2)))
        counts = np.lib.stride_tricks.sliding_window_view(counted, (3, 3)).sum(axis=(2, 3)) - board
        return np.where(np.isin(counts, (-1, 2)), board, counts == 3)

    boards = [FULL]
    for _ in range(4):
        boards.append(next_by_cases(boards[-1]))
    verdict = life.check(plain(boards[1:]), seed=plain([FULL]), edges="dead")
    assert (verdict.generation, verdict.row, verdict.col, verdict.cause) == (1, 0, 7, "skips-edge")


def test_a_ring_that_is_never_updated_is_no_border():
    assert life.check(plain(play(FULL, loop=(1, 1)))).cause == "skips-edge"


def test_another_rule_may_be_the_right_one():
    text = plain(play(soup(20, 15), rule=("36", "23")))
    assert life.check(text, rule="HighLife").correct
    assert life.check(text, seed=life.Universe.from_array(soup(20, 15), rule="HighLife")).correct
    assert "B3/S23, not B36/S23" in words(life.check(plain(play(soup(20, 15))), rule="B36/S23"))


def test_a_rule_that_counts_cannot_spell_is_checked_too():
    boards = [life.step(soup(), n, rule="tlife") for n in range(5)]
    assert life.check(plain(boards), rule="tlife").correct
    assert life.check(plain(boards), rule="tlife", edges="dead").cause == "edges"


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("seed", [plain([GLIDER]), "1 2\n2 3\n3 1\n3 2\n3 3\n-1 -1\n", "bo$2bo$3o!"])
def test_the_seed_shows_which_generation_is_first(seed, first):
    boards = play(GLIDER)
    assert f"generations {first} to 5" in str(life.check(plain(boards[first:]), seed=seed))
    boards[4][0][8] = 1
    assert life.check(plain(boards[first:]), seed=seed).generation == 4


def test_with_a_seed_one_frame_may_be_enough():
    assert life.check(plain([next_board(soup())]), seed=plain([soup()])).correct
    with pytest.raises(life.SeedError, match="only one frame"):
        life.check(plain([soup()]), seed=plain([soup()]))


def test_with_a_seed_every_frame_may_be_empty():
    text = style("1", "0", gap=" ", above="", below="\n\n")(play(FULL, wraps=True)[1:])
    assert life.check(text, seed=plain([FULL])) == life.Verdict(correct=None, frames=5, edges="torus")
    assert life.check(text, seed=plain([FULL]), edges="dead").cause == "edges"


def test_a_misread_seed_is_wrong_at_generation_0():
    misread = soup()
    misread[2][5] ^= 1
    verdict = life.check(plain(play(misread)), seed=plain([soup()]))
    assert (verdict.correct, verdict.generation, verdict.row, verdict.col) == (False, 0, 2, 5)


def test_alive_applies_to_a_seed_only_in_the_same_symbols():
    letters = style("X", "O", above="", below="\n\n")
    for seed in letters([soup()]), plain([soup()]):
        assert life.check(letters(play(soup())[1:]), seed=seed, alive="X").correct


def test_the_report_of_a_large_field_shows_the_part_round_the_cell():
    boards = play(soup(80, 40), 2)
    boards[1][38][70] ^= 1
    report = str(life.check(plain(boards)))
    assert "(rows 15 to 39, columns 46 to 79)" in report
    assert max(map(len, report.splitlines())) <= 80


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"edges": "klein"}, ValueError),
        ({"rule": "/2/3"}, life.RuleError),
        ({"rule": "B3/S23:T12,9"}, life.RuleError),
        ({"width": 12}, ValueError),
        ({"width": 11, "height": 9}, life.SeedError),
        ({"width": 10**7, "height": 9}, life.TooBigError),
        ({"alive": "Q"}, life.SeedError),
        ({"alive": 1}, TypeError),
        ({"seed": 1}, TypeError),
        ({"seed": "Dear diary, this is no seed."}, life.SeedError),
    ],
)
def test_bad_options_are_refused(options, error):
    with pytest.raises(error) as raised:
        life.check(plain(play(soup())), **options)
    assert isinstance(raised.value, life.LifeError)


def test_a_verdict_that_was_pickled_by_version_0_1_opens():
    verdict = pickle.loads(
        b"ccopy_reg\n_reconstructor\np0\n(clife\nVerdict\np1\nc__builtin__\nobject\np2\nNtp3\nRp4\n(dp5\n"
        b"Vcorrect\np6\nI01\nsVframes\np7\nI2\nsVedges\np8\nVdead\np9\nsVgeneration\np10\nNsVrow\np11\nNs"
        b"Vcol\np12\nNsVcause\np13\nNsV_words\np14\nVFound 2 frames of 3x3, with '#' alive: generations 0 "
        b"to 1.\\u000aCorrect: every frame follows B3/S23, with dead edges.\np15\nsb."
    )
    assert (verdict, verdict.verdict, verdict.unseen) == (
        life.Verdict(correct=True, frames=2, edges="dead"),
        "correct",
        (),
    )
    assert str(verdict).endswith("Correct: every frame follows B3/S23, with dead edges.")


@pytest.mark.parametrize("edges", [None, "dead", "torus"])
@pytest.mark.parametrize(
    ("sides", "cause"), [("top left", "negative-index"), ("left right", "edges"), ("top bottom", "edges")]
)
def test_edges_of_which_only_some_wrap(sides, cause, edges):
    def is_alive(board, row, col):
        past = {"top": row < 0, "bottom": row >= 9, "left": col < 0, "right": col >= 12}
        return all(side in sides for side in past if past[side]) and board[row % 9][col % 12]

    def next_cell(board, row, col):
        count = sum(is_alive(board, row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c)
        return int(count == 3 or (count == 2 and board[row][col]))

    boards = [soup()]
    for _ in range(5):
        boards.append([[next_cell(boards[-1], row, col) for col in range(12)] for row in range(9)])
    verdict = life.check(plain(boards), edges=edges)
    assert (verdict.verdict, verdict.cause) == ("wrong", cause)


def test_a_pass_needs_every_kind_of_birth_and_death():
    verdict = life.check(plain(play(board_with({(4, 4)}))))
    assert (verdict.verdict, verdict.correct, bool(verdict)) == ("inconclusive", None, False)
    assert verdict.unseen == (
        "a birth",
        "a survival with 2 neighbours",
        "a survival with 3 neighbours",
        "a crowded death",
    )
    assert "life check --board 10x8" in str(verdict)


@pytest.mark.parametrize("edges", ["dead", "torus"])
def test_edges_that_are_asked_for_must_show(edges):
    verdict = life.check(plain(play(GLIDER)), edges=edges)
    assert (verdict.verdict, verdict.edges, len(verdict.unseen)) == ("inconclusive", None, 2)
    assert "wrap round" not in words(verdict)
    at_the_top = board_with({(0, 6), (0, 7), (0, 8), (3, 2), (4, 3), (5, 1), (5, 2), (5, 3)}, 12, 10)
    verdict = life.check(plain(play(at_the_top, wraps=edges == "torus")), edges=edges)
    assert verdict.unseen == ("the left and right edges",)


def test_rows_that_run_on_into_each_other():
    boards = [np.ravel(soup())]
    for _ in range(5):
        cells = boards[-1]
        near = [[at + by for by in (-13, -12, -11, -1, 1, 11, 12, 13)] for at in range(cells.size)]
        counts = np.array([sum(cells[at] for at in places if 0 <= at < cells.size) for places in near])
        boards.append(((counts == 3) | ((counts == 2) & (cells == 1))) * 1)
    verdict = life.check(plain(np.reshape(boards, (-1, 9, 12))))
    assert (verdict.cause, "touches the next one's start" in words(verdict)) == ("edges", True)


def test_frames_that_are_smaller_than_the_seed():
    with pytest.raises(life.SeedError, match="the frames are 10x7, which is smaller than the seed's 12x9"):
        life.check(plain(np.array(play(soup()))[:, 1:-1, 1:-1]), seed=plain([soup()]))
