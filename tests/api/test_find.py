"""Finding and replacing patterns, against a plain search of every place."""

import json
from itertools import product

import numpy as np
import pytest
from support.building import FAR, cells_of, gun_at, states_of, views_of
from support.programs import run_life
from support.reference import with_rim

import life

GLIDER, BLOCK = life.pattern("glider"), life.pattern("block")


def at_corner(universe):
    return states_of(universe.shifted(-universe.bounds.top, -universe.bounds.left))


def plain_find(universe, pattern, margin=1, orientations=True, period=1):
    cells, forms, found = states_of(universe), [], []
    sides = (universe.height, universe.width) if universe.edges in ("torus", "tube") else (None, None)

    def wrapped(row, col):
        return tuple(n % side if side else n for n, side in zip((row, col), sides, strict=True))

    for phase in range(period):
        for orientation, view in enumerate(views_of(pattern.advanced(phase))[: 8 if orientations else 1]):
            if (form := at_corner(view)) not in forms:
                forms.append(form)
                near = product(form, product(range(-margin, margin + 1), repeat=2))
                wanted = form | {(y + dy, x + dx): form.get((y + dy, x + dx), 0) for (y, x), (dy, dx) in near}
                first_y, first_x = min(form)
                found += [
                    (*wrapped(row, col), orientation, phase)
                    for row, col in ((y - first_y, x - first_x) for y, x in cells)
                    if all(
                        cells.get(wrapped(row + y, col + x), 0) == state for (y, x), state in wanted.items()
                    )
                ]
    return sorted(found, key=lambda match: (*match[:2], match[3], match[2]))


def ash(**home):
    cells = life.Universe.random(150, 100, 0.4, rng=5).step(150)[:, :]
    return life.Universe.from_array(cells, **home)


@pytest.mark.parametrize(
    "home",
    [{"edges": edges} for edges in ("plane", "torus", "tube", "dead")]
    + [{"edges": "plane", "engine": "hashlife"}],
    ids=str,
)
@pytest.mark.parametrize(
    ("rle", "margin", "orientations", "period"),
    [
        ("2o$2o!", 0, True, 1),
        ("2o$2o!", 6, True, 1),
        ("3o!", 1, False, 1),
        ("3o!", 2, False, 2),
        ("b2o$o2bo$bobo$2bo!", 1, True, 1),
        ("bo$2bo$3o!", 1, True, 4),
        ("o$o17$40bo!", 0, True, 1),
    ],
)
def test_it_finds_what_a_plain_search_does(rle, margin, orientations, period, home):
    u, pattern = ash(**home), life.parse(rle)
    u = u.shifted(-61, -45) if home["edges"] == "plane" else u
    found = u.find(pattern, margin=margin, orientations=orientations, phases=period > 1)
    assert found == plain_find(u, pattern, margin, orientations, period)
    assert found


@pytest.mark.parametrize("edges", ["plane", "torus"])
def test_states_must_match(edges):
    draw = np.random.default_rng(1)
    u = life.Universe.from_array(draw.integers(0, 4, (50, 70)), rule="WireWorld", edges=edges)
    pattern = life.Universe.from_array([[1, 2], [0, 3]], rule="WireWorld", edges="plane")
    assert u.find([[1, 2], [0, 3]], margin=0) == u.find(pattern, margin=0) == plain_find(u, pattern, 0) != []


def test_a_match_says_how_to_make_it_again():
    ship, u = life.pattern("loafer"), life.Universe(edges="plane")
    for n, (phase, orientation) in enumerate(product(range(7), range(8))):
        u.place(views_of(ship.advanced(phase))[orientation], 31 * n - 500, 17 * n)
    again = life.Universe(edges="plane")
    for row, col, orientation, phase in u.find(ship, phases=True):
        again.place(views_of(ship.advanced(phase))[orientation], row, col)
    assert again == u


@pytest.mark.parametrize(("width", "height", "count"), [(3, 3, 1), (2, 9, 0), (1, 1, 0), (9, 9, 1)])
def test_on_a_small_torus_a_margin_meets_the_pattern_itself(width, height, count):
    u = life.Universe(width, height).place(BLOCK, height - 1, width - 1)
    assert u.find(BLOCK) == [(height - 1, width - 1, 0, 0)] * count
    assert u.find(BLOCK, margin=20) == []


TWISTED = ["K12*,10", "K12*+1,10", "K12,10*", "K12,10*+1", "C12,10", "T12+5,10", "T12,10-3", "S11"]


def tiling_of(grid):
    """The numbers of a field's cells, with a copy beyond each edge and each corner."""
    u = life.Universe(rule=f"Life:{grid}")
    own = np.arange(u.width * u.height).reshape(u.height, u.width)

    def beyond(across, down):
        if grid[0] == "S":
            return np.rot90(own, 2 if across and down else 1 if down else -1 if across else 0)
        if grid[0] == "T":
            return np.roll(own, -5 * down, 1) if "+" in grid else np.roll(own, 3 * across, 0)
        first, second, nudge = *grid.split(","), -("+" in grid)
        tile = np.roll(own[:, ::-1], nudge, 1) if down and (grid[0] == "C" or "*" in first) else own
        return np.roll(tile[::-1], nudge, 0) if across and (grid[0] == "C" or "*" in second) else tile

    tiling = np.block([[beyond(across, down) for across in (-1, 0, 1)] for down in (-1, 0, 1)])
    assert (tiling[u.height - 1 : 1 - u.height, u.width - 1 : 1 - u.width] == with_rim(own, grid)).all()
    return tiling


def numbers_under(tiling, cells, form, row, col, margin):
    """Those of a match whose corner is there; None if there is none."""
    top, left = row + len(cells), col + len(cells[0])
    near = product(form, product(range(-margin, margin + 1), repeat=2))
    fits = all(
        cells.flat[tiling[top + y + dy, left + x + dx]] == ((y + dy, x + dx) in form)
        for (y, x), (dy, dx) in near
    )
    numbers = frozenset(tiling[top + y, left + x] for y, x in form)
    return numbers if fits and len(numbers) == len(form) else None


@pytest.mark.parametrize("grid", TWISTED)
@pytest.mark.parametrize(("rle", "margin"), [("2o$o!", 0), ("2o$2o!", 0), ("obo$2bo!", 0), ("2o!", 1)])
def test_across_a_twisted_seam(grid, rle, margin):
    tiling, pattern, crossing = tiling_of(grid), life.parse(rle), 0
    forms = [at_corner(view) for view in views_of(pattern)]
    height, width = (side // 3 for side in tiling.shape)
    for rng in range(12 if margin else 3):
        cells = np.random.default_rng(rng).random((height, width)) < (0.15 if margin else 0.6)
        places = product(forms, range(-3, height), range(-3, width))
        expected = {numbers_under(tiling, cells, *place, margin) for place in places} - {None}
        matches = life.Universe.from_array(cells, rule=f"Life:{grid}").find(pattern, margin=margin)
        found = [numbers_under(tiling, cells, forms[each.orientation], *each[:2], margin) for each in matches]
        assert (len(found), set(found)) == (len(expected), expected) and matches == sorted(matches)
        flat = life.Universe.from_array(cells, edges="dead")
        crossing += len(matches) != len(flat.find(pattern, margin=margin))
    assert crossing


@pytest.mark.parametrize("grid", ["K30*,20", "K30,20*+1", "C30,20", "T30+7,20", "S30"])
def test_a_glider_is_found_and_replaced_all_the_way_over_a_seam(grid):
    for u in life.Universe(rule=f"Life:{grid}").place(GLIDER, 8, 3).generations(130):
        assert len(u.find(GLIDER, phases=True)) == 1
        assert u.copy().replace(GLIDER, GLIDER.advanced(4), phases=True) == u.advanced(4)


def test_a_wide_margin_goes_round_a_small_twisted_field():
    u = life.Universe(rule="Life:K5*,4").place(BLOCK, 1, 1)
    assert [len(u.find(BLOCK, margin=margin)) for margin in (2, 3, 100)] == [1, 0, 0]


def test_it_costs_by_nodes_and_by_matches():
    gun = gun_at(FAR - FAR % 30).place(life.pattern("pulsar"), -(10**40), 10**30)
    assert gun.find(life.pattern("gosper_gun")) == [(0, 0, 0, 0)]
    assert gun.find(life.pattern("pulsar"), phases=True) == [(-(10**40), 10**30, 0, 0)]
    with pytest.raises(life.TooBigError, match="over 1,000,000 matches"):
        gun.find(GLIDER, phases=True)
    assert len(gun_at(300_000).find(GLIDER, phases=True)) == 10_000


def test_a_sparse_pattern_does_not_cost_by_its_area():
    pair = GLIDER | BLOCK.shifted(5_000_000, -3_000_000)
    u = pair.rotated(1) | GLIDER.shifted(99, 99) | BLOCK.shifted(-50, 7)
    assert [match.orientation for match in u.find(pair)] == [1]


@pytest.mark.parametrize(
    ("pattern", "options", "why"),
    [
        ([[0]], {}, "no live cells"),
        ("glider", {}, "use life.pattern"),
        (GLIDER, {"margin": -1}, "0 or more"),
        (GLIDER, {"margin": 101}, "at most 100"),
        (life.pattern("diehard"), {"phases": True}, "only an oscillator or a spaceship has phases"),
        (GLIDER | GLIDER.shifted(2**24), {}, "cells across"),
        (life.pattern("wireworld_diodes"), {}, "state"),
    ],
)
def test_a_search_that_makes_no_sense_is_refused(pattern, options, why):
    with pytest.raises(life.LifeError, match=why):
        GLIDER.find(pattern, **options)


# ---- Replacing ----


@pytest.mark.parametrize("home", [{"edges": "plane"}, {"edges": "plane", "engine": "hashlife"}, {}], ids=str)
def test_the_new_pattern_is_advanced_turned_and_moved_as_the_old_was(home):
    old, new = GLIDER, GLIDER.advanced(2) | life.pattern("blinker").shifted(-6, 2)
    u, expected = (life.Universe(**(home or {"width": 400, "height": 90})).place(BLOCK, 50, 5) for _ in "ab")
    for n, (turns, phase) in enumerate(product(range(4), range(2))):
        for target, pattern in (u, old), (expected, new):
            target.place(pattern.advanced(phase).rotated(turns, about=(0, 0)).shifted(1, 40 * n))
    u.name, u.generation = "fleet", 9
    assert u.replace(old, new, phases=True) is u
    assert (u, u.name, u.generation) == (expected, "fleet", 9)


def test_replacing_with_nothing_erases():
    u = life.pattern("r_pentomino").step(1103).replace(GLIDER, [[0]], phases=True)
    assert u.population == 116 - 30


def test_a_replacement_that_does_not_fit_changes_nothing():
    u = life.Universe(20, 20, edges="dead").place(BLOCK, 2, 2).place(BLOCK, 18, 18)
    before = cells_of(u)
    with pytest.raises(ValueError, match="off the 20x20 field"):
        u.replace(BLOCK, life.pattern("beehive"))
    assert cells_of(u) == before


# ---- life find ----


def test_the_command_lists_the_matches(tmp_path):
    life.pattern("r_pentomino").step(1103).save(tmp_path / "ash.rle")
    ash = life.load(tmp_path / "ash.rle")
    found = json.loads(run_life("find", "xq4_153", tmp_path / "ash.rle", "--phases", "--json").stdout)
    assert found == [match._asdict() for match in ash.find(life.parse("xq4_153"), phases=True)]
    assert len(found) == 6
    lines = run_life(
        "find", "blinker", "r_pentomino", "-g", "1103", "--as-is", "--margin", "2"
    ).stdout.splitlines()
    assert lines[0] == f"{len(ash.find(life.pattern('blinker'), orientations=False, margin=2))} matches:"
    assert run_life("find", "pulsar", "glider").stdout == "No matches.\n"


@pytest.mark.parametrize(("words", "why"), [([], "name the pattern"), (["-", "-"], "both come from stdin")])
def test_the_command_needs_two_seeds(words, why):
    result = run_life("find", *words)
    assert (result.returncode, why in result.stderr) == (2, True)
