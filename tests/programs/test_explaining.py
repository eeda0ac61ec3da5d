"""`life explain`, and the explorer's `y`."""

import json
import re

import pytest
from support import reference
from support.player import Player
from support.programs import call_life

import life
from life.player import events
from life.player.canvas import Tone
from life.player.screen import draw
from life.player.styles import STYLES

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def facts_by_reference(cells, x, y):
    count = sum((x + dx, y + dy) in cells for dx, dy in reference.NEIGHBOURS)
    alive, lives_on = (x, y) in cells, (x, y) in reference.step(cells)
    death = "lonely" if count < 2 else "crowded"
    fate = ("survives" if lives_on else death) if alive else "born" if lives_on else "empty"
    return {"alive": alive, "neighbours": count, "fate": fate}


def explain(*arguments):
    result = call_life("explain", *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


# ---- The command ----


def test_json_has_every_cell_that_can_change():
    found = json.loads(explain("glider", "-g", "1", "--json"))
    cells = reference.step(GLIDER)
    rows = [[facts_by_reference(cells, x, y) for x in range(-1, 4)] for y in range(5)]
    layers = {key: [[facts[key] for facts in row] for row in rows] for key in rows[0][0]}
    assert found == {"row": 0, "col": -1, **layers}


@pytest.mark.parametrize("place", ["-1,1", " -1 , 1", "[-1, 1]", "(-1,1)", "-1 1", "-1e0,1"])
def test_a_place_as_people_type_it(place):
    assert json.loads(explain("glider", "--at", place, "--json")) == facts_by_reference(GLIDER, 1, -1)


def test_one_cell_at_the_far_end_of_a_huge_plane():
    gun = life.pattern("gosper_gun").step(10**12)
    row, col = gun.bounds.bottom, gun.bounds.right - 1
    near = reference.cells_from_array(gun[row - 2 : row + 3, col - 2 : col + 3])
    found = explain("gosper_gun", "-g", "10^12", "--at", f"{row},{col}", "--json")
    assert near
    assert json.loads(found) == facts_by_reference(near, 2, 2)


def test_json_adds_the_states_and_a_note_where_a_count_is_not_all():
    found = json.loads(explain("glider", "--rule", "Brian's Brain", "--at", "2,1", "--json"))
    assert found.pop("note").startswith("Only state 1 is alive")
    assert found == {"alive": True, "neighbours": 3, "fate": "crowded", "state": 1, "next_state": 2}


@pytest.mark.parametrize("size", ["1x1", "12x3", "30x5", "70x4", "80x25"])
def test_three_panels_fit_a_page(size):
    text = explain("--random", "0.5", "--rng", "1", "--size", size)
    universe = life.Universe.random(*map(int, size.split("x")), rng=1)
    assert max(map(len, text.splitlines())) <= 80
    assert text.count("#") == universe.population
    squeezed = text.replace(" ", "")
    assert all("".join(map(str, row)) in squeezed for row in life.neighbours(universe))


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("gosper_gun -g 10^12", 1, "too many to print"),
        ("glider --size 201x5 -g 10^50 --json", 1, "201 columns are too many"),
        ("glider --at 3", 2, "write ROW,COL"),
        ("glider --at 1.5,2", 2, "is not a cell"),
        ("glider --size 5x6 --at 0,5", 2, "columns are 0 to 4"),
        ("glider --size 5x6 --at -1,0", 2, "rows are 0 to 5"),
        ("glider --rule LifeInvestigator", 1, "no one count"),
    ],
)
def test_a_refusal_is_one_line(arguments, status, words):
    result = call_life("explain", *arguments.split())
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (status, "")
    assert words in line


# ---- The explorer ----


def labels_on_screen(player):
    lines = draw(player.explorer).lines[: player.view.rows]
    found = ((row, label) for row, line in enumerate(lines) for label in re.finditer(r"[SBLC]\d", line))
    return {player.view.cell_at(label.start(), row): label[0] for row, label in found}


def labels_by_reference(cells):
    facts = {cell: facts_by_reference(cells, *cell) for cell in cells | reference.step(cells)}
    return {cell: f"{each['fate'][0].upper()}{each['neighbours']}" for cell, each in facts.items()}


@pytest.mark.parametrize("style", STYLES)
def test_the_labels_follow_time_edits_and_styles(style):
    player = Player("r_pentomino", style=style).type("y")
    for key in "nnb\nus":
        assert labels_on_screen(player) == labels_by_reference(player.cells)
        player.type(key)
    assert labels_on_screen(player) == labels_by_reference(player.cells)


def test_live_cells_are_solid():
    player = Player("glider", style="blocks").type("y")
    solid = {player.view.cell_at(*place) for place in player.tinted(Tone.SELECTED)}
    assert solid == GLIDER


def test_the_sentence_follows_the_cursor_and_the_rule():
    player = Player("glider").type("y")
    assert "Row 1, col 1 is dead with 5 live neighbours" in player.text
    assert "Row 0, col 1 is alive with 1 live neighbour, so it is lonely" in player.press(events.UP).text
    assert "so it survives" in player.type("RB3/S1\n").text
    assert "no one count" in player.type("RLifeInvestigator\n").text


@pytest.mark.parametrize("key", ["y", events.ESCAPE])
def test_leaving_brings_the_view_back(key):
    player = Player("gosper_gun")
    before = player.text
    assert player.type("y").text != before
    assert player.press(key).text == before


def test_zoomed_out_it_says_how_to_see_the_fates():
    assert "Zoom in" in Player("glider").type("yoo").text


@pytest.mark.parametrize("size", [(1, 1), (2, 7), (20, 5), (40, 10)])
def test_any_screen_will_do(size):
    canvas = draw(Player("glider", size=size, width=5, height=5).type("y").explorer)
    assert [len(line) for line in canvas.lines] == [size[0]] * size[1]
