"""`life.check` reads a screen as the student does, in any layout, and no text trips it up."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.layouts import CLEAR, CURSES_START, SCREENS, addressed, random_program
from support.students import board_with, plain, play, soup, style

import life
from life._check import screen

pytestmark = pytest.mark.filterwarnings("ignore::life.LifeWarning")

PROGRAMS = 60  # in each part of the property test


def verdict_of(text, **options):
    try:
        return life.check(text, **options).verdict
    except life.SeedError:
        return "unreadable"


@pytest.mark.parametrize("part", range(5))
def test_no_random_layout_gets_a_wrong_verdict_and_most_get_one(part):
    judged = 0
    for number in range(part * PROGRAMS, (part + 1) * PROGRAMS):
        program = random_program(number)
        verdict = verdict_of(program.text, **program.options)
        assert verdict != ("wrong" if program.is_right else "correct"), (number, program.choices)
        judged += verdict in ("correct", "wrong")
    assert judged >= 0.9 * PROGRAMS


def pages_of(boards, layout):
    return [layout([board]) for board in boards]


@pytest.mark.parametrize("name", SCREENS)
@pytest.mark.parametrize("layout", [style(above=""), style("*", " ", above="")], ids=["dots", "blanks"])
def test_each_way_to_draw(name, layout):
    assert life.check(SCREENS[name](pages_of(play(soup()), layout))).frames == 6
    assert life.check(SCREENS[name](pages_of(play(soup()), layout))).correct
    assert life.check(SCREENS[name](pages_of(play(soup(), self=1), layout))).cause == "counts-itself"


@pytest.mark.parametrize(
    ("codes", "pages"),
    [
        ("a\x1b[3bb", [["aaaab"]]),
        ("abcd\x1b[1;2H\x1b[2P", [["ad"]]),
        ("abcd\x1b[1;2H\x1b[2@", [["a  bcd"]]),
        ("abcd\x1b[1;2H\x1b[2X", [["abcd"], ["a  d"]]),
        ("  a\x1b[4G\x1b[1K\b\bb", [[" b"]]),
        ("a\nb\x1b[S\x1b[2;1Hc", [["a", " b"], [" b", "c"]]),
        ("a\r\nb\x1b[H\x1b[Mc", [["a", "b"], ["c"]]),
        ("a\x1b[H\x1bMc", [["a"], ["c", "a"]]),
        ("a\x1b[3d\x1b[1;2Hb", [["a"], ["ab"]]),
        ("\x1b(0lqk\x1b(Bq", [["┌─┐q"]]),
        ("⬛⬜\x1b[1;3H⬛", [["⬛⬜"], ["⬛⬛"]]),
        ("a\x1b[?4;2A\x1b[?mb", [["ab"]]),
    ],
)
def test_the_codes_that_curses_sends(codes, pages):
    assert screen.play(CURSES_START + codes, 1000).pages == pages


def test_erasing_paints_with_the_background_unless_the_screen_has_that():
    played = screen.play(f"{CURSES_START}\x1b[40m{CLEAR} a\x1b[42m\x1b[2;3H\x1b[1K", 1000)
    ((text, paint),) = played.pages
    assert (text, len(paint), played.inks[paint[0]].background) == (" a", 3, "green")


def test_a_page_whose_changes_all_follow_those_of_the_last():
    boards = play(board_with({(2, 2), (2, 4), (3, 3)}, 12, 9), 3)  # the first step changes only row 2
    text = CURSES_START + addressed(pages_of(boards, style(above="")), changes_only=True)
    assert (life.check(text).verdict, life.check(text).frames) == ("inconclusive", 3)


def test_a_farewell_is_no_empty_frame_but_pages_that_stay_empty_are():
    game = CURSES_START + addressed(pages_of(play(soup()), style("*", " ", above="")), changes_only=False)
    assert verdict_of(f"{game}{CLEAR}\x1b[12;30HGAME OVER{CLEAR}") == "correct"
    assert verdict_of(game + CLEAR * 6) == "wrong"


CODES = st.builds(
    "\x1b[{}{}".format,
    st.sampled_from(["", "1", "2", "3;4", "9999", "?7", "1;9", "38;5"]),
    st.sampled_from("@ABCDEFGHJKLMPSTXbdfhlmrsu"),
)
PIECES = st.sampled_from(
    [
        *"\n\r\t\b\f\x1b#. *01|[](),²",
        "\x1bM",
        "\x1b(0",
        "⬛",
        "\n\n",
        "Gen 1\n",
        "#.#.\n",
        " # #\n",
        "[[",
        "\udc80",
    ]
)


@given(
    st.lists(st.tuples(st.integers(0, 700), st.integers(0, 40), CODES | PIECES), max_size=12),
    st.integers(0, 300),
    st.booleans(),
)
def test_damage_gives_a_verdict_or_a_plain_error(edits, number, is_bare):
    program = random_program(number)
    text = "" if is_bare else program.text[:3000]
    for at, removed, piece in edits:
        text = text[:at] + piece + text[at + removed :]
    with contextlib.suppress(life.SeedError, life.TooBigError):
        report = str(life.check(text, **program.options))
        assert report.startswith("Found") and report.replace("\n", "").isprintable()


def test_codes_that_swell_without_end_meet_the_limit(monkeypatch):
    monkeypatch.setattr("life._check.output.MAX_BYTES", 5000)
    assert life.check(plain(play(soup())) + "\x1b[H" + "Bye\x1b[9999b" * 300).verdict == "inconclusive"


@pytest.mark.parametrize("more", ["#" * 9000, "\x1b[400E#\n" * 50], ids=["wide", "tall"])
def test_a_stray_cell_far_away_is_answered_without_filling_out_every_frame(more):
    text = style("#", " ", trim=True)(play(soup(), 900)) + "Generation 900\n # #\n" + more + "\nBye\n"
    with pytest.raises(life.TooBigError, match="over the limit"):
        life.check(text)


@pytest.mark.parametrize("jump", ["\x1b[9999;1H", "\x1b[9999B", "\x1b[9999d"])
def test_a_jump_to_the_last_line_adds_few_empty_ones(jump):
    pages = screen.play(f"{CLEAR}#.#\n{jump}Press q" * 3, 100_000).pages
    assert [(len(page), page[-1]) for page in pages] == [(screen.LONGEST_JUMP + 1, "Press q")] * 3


def test_a_tall_field_keeps_its_rows():
    rows = [1, 400, 800, 1200]
    drawing = "".join(f"\x1b[{row};1H#" for row in rows)
    _, page = screen.play(f"{drawing}\x1b[1;1H.\x1b[1100;1H#", 100_000).pages
    assert [at + 1 for at, line in enumerate(page) if line] == sorted([*rows, 1100])


@pytest.mark.parametrize(
    ("fault", "cause"), [({"rule": ("3", "234")}, "rule"), ({"self": 1}, "counts-itself")]
)
def test_a_border_in_a_third_colour_is_no_part_of_a_wrong_torus(fault, cause):
    border, cell = "\x1b[47m  \x1b[0m", "\x1b[46m  \x1b[0m"
    line = border * 22 + "\n"
    layout = style(cell, "  ", row=border + "{}" + border, above=CLEAR + line, below="\n" + line)
    verdict = life.check(layout(play(soup(20, 12), wraps=True, **fault)))
    assert (verdict.cause, verdict.width, verdict.height) == (cause, 20, 12)


def test_pages_that_may_be_cut_in_the_wrong_places_name_no_mistake_before_the_others_are_tried():
    program = random_program(10915)
    assert "by columns" in program.choices
    assert life.check(program.text, **program.options).correct
