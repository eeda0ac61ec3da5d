"""Neighbour counts and fates, against the plain references, for every family of rules and every grid."""

import itertools

import dask.array
import numpy as np
import pytest
from support import reference, states
from support.tables import OFFSETS, SEEN, random_rule

import life
from life._analysis import fates
from life._binding.counting import Fate, Forecast
from life._universe.universe import handle_of

pytestmark = pytest.mark.filterwarnings("ignore:under a B0 rule")

FIELDS = [
    *(f"{kind}{size}" for kind in "TPC" for size in ("1,1", "2,2", "1,5", "4,1", "7,6")),
    *("K1*,1", "K2,2*", "K7*,6", "K7,6*", "K6*+1,5", "K5,6*+1", "S1", "S2", "S6"),
    *("T2+1,1", "T2,2+1", "T7+3,6", "T7,6-2"),
]
MOORE = reference.NEIGHBOURS
HEXAGON, DIAMOND = ([offset for offset in SEEN[kind] if any(offset)] for kind in "HV")
FAMILIES = {"B/S": MOORE, "Hensel": MOORE, "MAP": MOORE, "H": HEXAGON, "V": DIAMOND, "Wolfram": OFFSETS[:3]}
LIVES_ON = (Fate.SURVIVES, Fate.BORN)


def soup(grid, seed=0, kinds=2):
    sides = [int(side.split("*")[0].split("+")[0].split("-")[0]) for side in grid[1:].split(",")]
    return np.random.default_rng(seed).integers(kinds, size=(sides[-1], sides[0]), dtype=np.uint8)


def counted(alive, grid, offsets):
    return np.sum(states.around(alive, grid, offsets), axis=0)


def forecast_of(universe):
    return Forecast(handle_of(universe))


def check(universe, window, *, alive, counts, lives_on):
    """Each cell alone must be as it is in the whole window."""
    forecast = forecast_of(universe)
    rows = forecast.within(window)
    assert [[cell.alive for cell in row] for row in rows] == alive.tolist()
    assert [[cell.neighbours for cell in row] for row in rows] == counts.tolist()
    assert [[cell.fate in LIVES_ON for cell in row] for row in rows] == lives_on.tolist()
    for y, x in itertools.product((0, window[3] // 2, window[3] - 1), (0, window[2] // 2, window[2] - 1)):
        assert forecast.at(window[0] + x, window[1] + y) == rows[y][x]
        assert "override" not in fates.sentence(forecast, window[0] + x, window[1] + y)


def check_field(cells, rule, **expected):
    universe = life.Universe.from_array(cells, rule=rule)
    check(universe, (0, 0, *cells.shape[::-1]), **expected)
    assert life.neighbours(universe).tolist() == expected["counts"].tolist()
    assert life.neighbours(cells, rule=rule).tolist() == expected["counts"].tolist()


@pytest.mark.parametrize("grid", FIELDS)
def test_two_states_on_every_field(grid):
    for seed, (family, offsets) in enumerate([*FAMILIES.items()] * 2):
        rule, alive = f"{random_rule(family, seed)}:{grid}", soup(grid, seed) == 1
        after = reference.step_array(alive, rule=rule)
        check_field(alive, rule, alive=alive, counts=counted(alive, grid, offsets), lives_on=after)


@pytest.mark.parametrize("suffix", ["", ":T0,1", ":T0,4", ":T4,0", ":P0,4", ":P4,0"])
@pytest.mark.parametrize("rule", ["B3/S23", "B2-a/S12", "B026/S1", "B0123478/S34678"])
@pytest.mark.parametrize("generation", [0, 1])
def test_endless_grids_far_from_the_origin(suffix, rule, generation):
    universe = life.Universe(rule=rule + (suffix or ":T0,0")).step(generation)
    width, height = universe.width or 8, universe.height or 8
    left, top = (0 if side else -(2**40) for side in (universe.width, universe.height))
    alive = soup(f"T{width},{height}") == 1
    alive[:, [] if universe.width else [0, -1]] = alive[[] if universe.height else [0, -1]] = False
    universe[top : top + height, left : left + width] = alive
    after = reference.step_endless(reference.cells_from_array(alive), rule=rule + suffix, odd=generation == 1)
    counts = counted(alive, f"{suffix[1:2] or 'P'}{width},{height}", MOORE)
    lives_on = reference.array_from_cells(after, (width, height))
    check(universe, (left, top, width, height), alive=alive, counts=counts, lives_on=lives_on)
    box = universe.bounds
    within_bounds = counts[
        slice(None) if universe.height else slice(box.top - top, box.bottom + 1 - top),
        slice(None) if universe.width else slice(box.left - left, box.right + 1 - left),
    ]
    assert life.neighbours(universe).tolist() == within_bounds.tolist()


@pytest.mark.parametrize("seed", range(12))
def test_generations(seed):
    rule, grid = states.Generations(seed), FIELDS[seed * 7 % len(FIELDS)]
    cells = soup(grid, seed, kinds=3)
    counts = counted(cells == 1, grid, {"H": HEXAGON, "V": DIAMOND}.get(rule.text[-1], MOORE))
    after = rule.step(cells, grid)
    check_field(cells, f"{rule.text}:{grid}", alive=cells == 1, counts=counts, lives_on=after == 1)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("grid", ["T13,11", "P13,11", "T1,1", "T3,2"])
def test_ranges_even_on_fields_smaller_than_the_range(seed, grid):
    rule = states.Range(seed)
    cells = soup(grid, seed, rule.states)
    counts, after = counted(cells == 1, grid, rule.offsets), rule.step(cells, grid)
    check_field(cells, f"{rule.text}:{grid}", alive=cells == 1, counts=counts, lives_on=after == 1)


@pytest.mark.parametrize(
    "ending",
    [
        *(f"M{middle},N{letter}" for middle in "01" for letter in "MNC2BD+X*#HA3LG"),
        "M0,N@891891",
        "M0,N@891891L",
        "M0,NW1A2030" + "1" * 6 + "2" + "09" * 6,
        "M0,NW" + "01" * 12 + "2,12",
    ],
)
@pytest.mark.parametrize("edges", ["torus", "dead"])
def test_a_ranges_count_is_the_one_that_its_text_means(ending, edges):
    """The engine is the judge: it keeps a cell alive just if the count is in the rule's list."""
    cells = soup("T15,13")
    counts = life.neighbours(cells, rule=f"R2,C0,S1..1,B1..1,{ending}", edges=edges)
    assert len(np.unique(counts)) > 2
    for count in np.unique(counts[counts > 0]):
        rule = f"R2,C0,S{count}..{count},B{count}..{count},{ending}"
        assert (life.step(cells, rule=rule, edges=edges) == (counts == count)).all()


def test_a_long_range_is_exact_and_gets_a_type_that_holds_it():
    cells = soup("T30,20")
    offsets = [offset for offset in itertools.product(range(-12, 13), repeat=2) if any(offset)]
    counts = life.neighbours(cells, rule="R12,C0,S1,B1")
    assert (counts.dtype, counts.tolist()) == (np.uint16, counted(cells, "T30,20", offsets).tolist())
    assert life.neighbours([[1]], rule="R500,C0,M0,S1..1,B1..1,NG").tolist() == [[501**4]]


@pytest.mark.parametrize("seed", range(8))
def test_rule_files(seed, tmp_path):
    rule, grid = states.Table(seed), FIELDS[seed * 5 % len(FIELDS)]
    (tmp_path / "Random.rule").write_text(rule.text)
    cells = soup(grid, seed, rule.states)
    counts, after = counted(cells != 0, grid, rule.ring), rule.step(cells, grid)
    check_field(cells, f"{tmp_path}/Random.rule:{grid}", alive=cells != 0, counts=counts, lives_on=after != 0)


@pytest.mark.parametrize(("name", "offsets"), [("hexagonal", HEXAGON), ("oneDimensional", [(-1, 0), (1, 0)])])
def test_a_table_counts_the_neighbourhood_that_it_names(name, offsets, tmp_path):
    line = ",".join("1" * (len(offsets) + 1) + "0")
    path = tmp_path / "Few.rule"
    path.write_text(f"@RULE Few\n@TABLE\nn_states:2\nneighborhood:{name}\nsymmetries:none\n{line}\n")
    cells = soup("T7,6")
    assert life.neighbours(cells, rule=path).tolist() == counted(cells, "T7,6", offsets).tolist()


@pytest.mark.parametrize("base", ["B3/S23", "B2/S34H", "B0123478/S34678"])
@pytest.mark.parametrize("marks", ["History", "Super"])
def test_odd_marks_are_alive(base, marks):
    cells = soup("T7,6", kinds=6)
    alive = cells % 2 == 1
    after = life.step(cells, rule=base + marks)
    counts = counted(alive, "T7,6", HEXAGON if base.endswith("H") else MOORE)
    check_field(cells, base + marks, alive=alive, counts=counts, lives_on=after % 2 == 1)


@pytest.mark.parametrize(
    ("rule", "fates"),
    [("B3/S23", "LLSSCCCCC"), ("B2/S", "LCCCCCCCC"), ("B3678/S34678", "LLLSSLSSS"), ("B/S0", "SCCCCCCCC")],
)
def test_a_death_is_lonely_if_more_neighbours_could_have_saved_it(rule, fates):
    for count, letter in enumerate(fates):
        cells = reference.array_from_cells(reference.shifted({(0, 0), *MOORE[:count]}, 1, 1), (3, 3))
        universe = life.Universe.from_array(cells, edges="dead", rule=rule)
        assert forecast_of(universe).at(1, 1).fate.name[0] == letter


@pytest.mark.parametrize(
    ("rule", "row", "words"),
    [
        (
            "Life",
            [0, 1, 1],
            "so it is lonely and dies: under B3/S23, a cell survives with 2 or 3.",
        ),
        ("Life", [1, 0, 1], "dead with 2 live neighbours, so it is not born"),
        ("Seeds", [1, 1, 1], "under B2/S, no cell survives"),
        ("tlife", [1, 1, 1], "and dies: under B3/S2-i34q, with 2 it matters where they are"),
        ("/2/3", [1, 2, 1], "a dying cell fades whatever its count. It goes to state 0 (dead)."),
        ("B3/S1History", [6, 1, 1], "but dies: here the marks override the count"),
        ("WireWorld", [1, 3, 0], "It goes to state 1"),
        ("R2,C0,M1,S2..4,B5..6,NM", [1, 1, 1], "a count of 3, so it survives"),
    ],
)
def test_the_sentence_gives_only_a_true_reason(rule, row, words):
    universe = life.Universe.from_array([row], edges="dead", rule=rule)
    assert words in fates.sentence(forecast_of(universe), 1, 0)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("tlife", "more than a count"),
        ("W30", "north-west, north and north-east"),
        ("WireWorld", "more than a count"),
        ("B026/S1", "differs from the background"),
        ("B0123478/S34678History", "differs from the background"),
        ("Bosco", "121 cells within a range of 5, the cell itself among them"),
    ],
)
def test_it_says_how_a_rule_differs(rule, words):
    counting = forecast_of(life.Universe(edges="plane", rule=rule)).counting
    assert words in " ".join(fates.remarks(counting))


@pytest.mark.parametrize("edges", [None, "torus", "dead", "klein", "cross", "sphere"])
@pytest.mark.parametrize(
    "suffix", ["", ":T6,6", ":T6+1,6", ":K6*,6", ":K6*+1,6", ":P6,6", ":T5,6", ":T0,6", ":T0,0"]
)
def test_an_array_is_on_the_grid_that_step_puts_it_on(edges, suffix):
    cells, options = soup("T6,6"), {"edges": edges, "rule": f"B1357/S1357{suffix}"}
    try:
        parities = life.step(cells, **options)
    except life.LifeError as error:
        with pytest.raises(type(error)):
            life.neighbours(cells, **options)
    else:
        assert (life.neighbours(cells, **options) % 2 == parities).all()


def test_batches_and_any_kind_of_array():
    batch = np.array([[soup("T5,5", 3 * a + b) for b in range(3)] for a in range(2)])
    expected = [[counted(cells, "S5", MOORE).tolist() for cells in row] for row in batch]
    for array in batch, batch == 1, batch * 2.0, np.asfortranarray(batch), dask.array.from_array(batch):
        counts = life.neighbours(array, edges="sphere")
        assert (counts.dtype, counts.tolist()) == (np.uint8, expected)
    assert life.neighbours(np.zeros((0, 4, 3))).shape == (0, 4, 3)


@pytest.mark.parametrize("suffix", ["T0,0", "T0,4", "P4,0", "T3,2"])
def test_an_empty_universes_counts_have_the_shape_of_its_array(suffix):
    universe = life.Universe(rule=f"Life:{suffix}")
    assert life.neighbours(universe).shape == np.asarray(universe).shape


@pytest.mark.parametrize(
    ("cells", "options", "words"),
    [
        ([1, 0], {}, "rows and columns"),
        ([[1]], {"edges": "plane"}, "an array's edges"),
        ([[1]], {"rule": "LifeInvestigator"}, "no one count"),
        ([[7]], {"rule": "/2/3"}, "not a state"),
        (life.Universe(), {"edges": "dead"}, "has torus edges"),
        (life.pattern("gosper_gun").step(10**12), {}, "over the limit"),
    ],
)
def test_refusals(cells, options, words):
    with pytest.raises(life.LifeError, match=words):
        life.neighbours(cells, **options)
