"""The view and the drawing: which characters stand for which cells."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import reference
from support.player import Player, universe_of

from life.player import events
from life.player.canvas import Canvas, brief
from life.player.events import Mouse, Paste
from life.player.keys import ACTIONS
from life.player.scene import draw_cells
from life.player.screen import draw
from life.player.styles import STYLES
from life.player.view import MAX_SCALE, MIN_SCALE, PLANE, View

COORDINATES = st.integers(-40, 40) | st.integers(-(10**100), 10**100)
VIEWS = st.builds(View, st.integers(2, 50), st.integers(2, 20), st.sampled_from(list(STYLES.values())))


@pytest.fixture
def _no_search_for_a_cycle(monkeypatch):
    """After a long jump, it would use all its time on a gun."""
    monkeypatch.setattr("life.player.game.LARGEST_SEARCHED", 0)


@given(VIEWS, COORDINATES, COORDINATES, COORDINATES, COORDINATES)
def test_fit_shows_all_of_a_box_as_near_as_it_can(view, x0, y0, x1, y1):
    box = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
    view.fit(box)
    assert view.shows(box)
    if view.scale > 0:
        view.zoom(1)
        view.centre(box)
        assert not view.shows(box)


@settings(max_examples=200)
@given(
    VIEWS, st.integers(MIN_SCALE, 5), st.sets(st.tuples(*[st.integers(-30, 30)] * 2), max_size=30), st.data()
)
def test_a_character_is_drawn_exactly_where_there_is_life(view, scale, cells, data):
    view.scale, view.x, view.y = scale, data.draw(st.integers(-9, 9)), data.draw(st.integers(-9, 9))
    universe, expected = universe_of(edges="plane"), set()
    for cell in cells:
        universe.set_cells((*cell, 1, 1), b"\1")
        left, top, right, bottom = view.characters_of(cell * 2)
        expected |= {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
    lines = draw_cells(universe, view, PLANE).lines
    assert [len(line) for line in lines] == [view.columns] * view.rows
    for y, line in enumerate(lines):
        assert [glyph != " " for glyph in line] == [(x, y) in expected for x in range(view.columns)]


@pytest.mark.parametrize(
    ("style", "size", "lines"),
    [
        ("ascii", (4, 4), [" #  ", "  # ", "### ", "    "]),
        ("blocks", (4, 2), [" ▀▄ ", "▀▀▀ "]),
        ("braille", (2, 1), ["⠬⠆"]),
    ],
)
def test_a_glider_in_each_style(style, size, lines):
    view = View(*size, STYLES[style], x=2, y=2)
    assert draw_cells(universe_of("bo$2bo$3o!"), view, PLANE).lines == lines


@pytest.mark.parametrize("style", STYLES)
def test_a_lone_glider_never_vanishes(style):
    player = Player("glider", style=style, size=(20, 8))
    for _ in range(MAX_SCALE + 2):
        assert 1 <= len(player.type("o").drawn) <= 4
    assert player.view.scale == MAX_SCALE


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("scale", [3, 5])
def test_denser_places_are_shaded_differently(style, scale):
    glyphs = set()
    for density in (0.004, 0.05, 0.9):
        universe = universe_of(width=256, height=256)
        universe.fill_random((0, 0, 256, 256), density, 1)
        glyphs.add(str(draw_cells(universe, View(4, 2, STYLES[style], 128, 128, scale), PLANE)))
    assert len(glyphs) == 3


@pytest.mark.parametrize("name", ["glider", "gosper_gun", "breeder", "sir_robin"])
def test_a_pattern_opens_fitted(name):
    player = Player(name)
    assert player.view.shows(player.game.universe.bounds())


def test_a_field_just_too_big_is_shown_cell_for_cell_and_scrolls_to_its_border():
    player = Player("0 0\n24 79\n")
    assert player.view.scale == 0
    assert player.press(*[events.UP] * 9).text.splitlines()[:2] == ["-" * 80, "#"]
    assert player.press(*[events.DOWN] * 9).text.splitlines()[20:22] == [" " * 79 + "#", "-" * 80]


def test_arrows_and_dragging_pan():
    player = Player("glider")
    start = player.drawn
    assert player.press(events.RIGHT).drawn == reference.shifted(start, -10, 0)
    assert player.drag((5, 5), (9, 6), (20, 8)).drawn == reference.shifted(start, 5, 3)
    assert player.type("f").drawn == start


def test_an_empty_view_says_how_to_find_the_pattern():
    player = Player("glider")
    assert "Nothing in view" in player.press(events.LEFT).type("g1000\n").text
    assert len(player.type("f").drawn) == 5


@pytest.mark.parametrize("name", ["glider", "lwss", "gosper_gun"])
def test_what_would_leave_the_screen_is_followed(name):
    player = Player(name)
    start = player.view.box
    assert player.type("nnnn").view.box == start, "the view stands still while nothing leaves it"
    for generation in range(20, 400, 20):
        assert player.type(f"g{generation}\n").view.shows(player.game.universe.bounds())
    assert "following" in player.text


@pytest.mark.parametrize("stop", [[events.UP], ["F"], [Mouse("press", 5, 5), Mouse("drag", 6, 5)]])
def test_following_ends_when_the_user_pans(stop):
    player = Player("glider").type("g200\n").press(*stop)
    box = player.view.box
    assert player.type("g400\nfg800\n").view.box != box and "Nothing in view" in player.text


def test_a_zoom_is_not_undone_by_following():
    player = Player("gosper_gun").type("iii")
    assert player.type("nnn").view.scale == -3


def test_a_glider_on_a_field_is_followed_without_zooming_out():
    player = Player("glider", width=200, height=100)
    for generation in range(0, 600, 25):
        player.type(f"g{generation}\n")
        assert player.view.scale == 0
        left, top, right, bottom = bounds = player.game.universe.bounds()
        assert player.view.shows(bounds) or right - left == 199 or bottom - top == 99


@pytest.mark.parametrize(
    ("size", "field", "words"),
    [
        ((80, 24), {}, "rows 1-22 of 25  ? keys"),
        ((80, 24), {"width": 200, "height": 100}, "rows 38-59 of 100  columns 59-138 of 200  ? keys"),
        ((80, 30), {}, "save  ? keys"),
    ],
)
def test_it_says_when_part_of_a_field_is_hidden(size, field, words):
    assert words in Player("glider", size=size, edges="torus", **field).text.splitlines()[-1]


@pytest.mark.parametrize("size", [(80, 27), (80, 30), (81, 28), (100, 30)])
def test_a_field_that_fits_has_a_border_which_hides_no_cell(size):
    text = "\n".join(Player("0 5\n9 0\n24 70\n", size=size).text.splitlines()[:-2])
    assert (text.count("+"), text.count("#")) == (4, 3)


def test_the_wheel_zooms_about_the_pointer():
    player = Player("gosper_gun")
    cell = player.view.cell_at(60, 4)
    player.press(Mouse("wheel up", 60, 4), Mouse("wheel up", 60, 4))
    assert (player.view.scale, player.view.cell_at(60, 4)) == (-2, cell)
    assert "4:1" in player.text


@pytest.mark.parametrize("name", ["glider", "gosper_gun"])
@pytest.mark.usefixtures("_no_search_for_a_cycle")
def test_following_keeps_everything_in_view(name):
    player = Player(name).type("F")
    for generation in ("100", "1e4", "1e40"):
        assert player.type(f"g{generation}\n").view.shows(player.game.universe.bounds())
    assert (player.view.scale == 0) == (name == "glider")


@pytest.mark.parametrize(("keys", "scale"), [("F", 0), ("Foo", 2), ("g1e9\nf", 0)])
@pytest.mark.usefixtures("_no_search_for_a_cycle")
def test_following_zooms_back_in_but_no_closer_than_was_chosen(keys, scale):
    assert Player("gosper_gun").type(keys + "g1e12\nr").view.scale == scale


def test_zooming_out_stops_when_a_field_is_one_dot():
    assert Player("glider", width=30, height=10).type("o" * 20).view.scale == 5


@pytest.mark.parametrize("keys", ["nnnn", "g5\nb"])
def test_newborn_cells_are_marked(keys):
    player = Player("r_pentomino")
    assert not player.newborn
    born = reference.step(player.cells, 4) - reference.step(player.cells, 3)
    assert {player.view.cell_at(*place) for place in player.type(keys).newborn} == born


def test_the_graph_shows_the_population_of_each_step():
    lines = Player("beacon").type("nnnp").text.splitlines()
    assert lines[16].startswith("-- Population 6 to 8, generations 0 to 3 --")
    assert lines[17] in (": :", " : :")
    assert lines[21] in (":.:.", ".:.:")


@pytest.mark.parametrize(
    ("columns", "status"),
    [
        (80, "Generation 1000, population 3 | paused (10 gen/s) | repeats from 0, period 2"),
        (55, "Gen 1000, pop 3 | paused | repeats from 0, period 2"),
        (36, "Gen 1000, pop 3 | paused | period 2"),
        (8, "G1000 P3"),
    ],
)
def test_the_status_line_shortens(columns, status):
    lines = Player("blinker", size=(columns, 10)).type("g1000\n").text.splitlines()
    assert lines[-2] == status
    assert "? keys" in lines[-1]


def test_a_rounded_count_is_marked():
    counts = [999999999, 10**12, 1230000000, 2**64]
    assert [brief(count) for count in counts] == ["999999999", "1e12", "1.23e9", "~1.84e19"]


def test_control_and_wide_characters_never_reach_the_screen():
    canvas = Canvas(12, 1)
    canvas.write(0, 0, "a\x1b[2J\x9b\u202e\u754c\u0301é\n")
    assert canvas.lines == ["a?[2J????é? "]


PLACES = st.integers(0, 45), st.integers(0, 15)
EVENTS = st.one_of(
    st.sampled_from([key for key in ACTIONS if key not in " wW"] + ["1", events.BACKSPACE, events.END]),
    st.builds(
        Mouse,
        st.sampled_from(["press", "drag", "release", "right press", "right drag", "wheel up", "wheel down"]),
        *PLACES,
    ),
    st.builds(Paste, st.sampled_from(["3o!", "x = 2, y = 1, rule = /2/3\nAB!", "words"])),
)
SIZES = st.tuples(st.integers(1, 45), st.integers(1, 15))


@settings(max_examples=150)
@given(st.sampled_from(["plane", "torus", "dead"]), st.lists(EVENTS | SIZES, min_size=10, max_size=40))
def test_any_keys_in_any_size_give_a_whole_screen(edges, happenings):
    player = Player("glider", edges=edges, size=(30, 10))
    for happening in happenings:
        if isinstance(happening, tuple):
            player.explorer.size = happening
            player.explorer.settle()
        else:
            player.game.paused = True
            player.press(happening)
        canvas, (columns, rows) = draw(player.explorer), player.explorer.size
        assert [len(line) for line in canvas.lines] == [columns] * rows
        assert all(span.row < rows and span.column + span.length <= columns for span in canvas.spans)
        assert canvas.caret is None or (0 <= canvas.caret[0] < rows and 0 <= canvas.caret[1] < columns)
