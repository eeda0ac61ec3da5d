"""Heat, rotor, symmetry and the rest, held to their definitions on the plain reference."""

import json
from itertools import pairwise, product

import numpy as np
import pytest
from support import golly, lexicon, reference
from support.programs import run_life
from support.seeds import cells_of
from support.tables import table_of

import life

pytestmark = pytest.mark.filterwarnings("ignore:.*under a B0 rule")

FIGURES = "heat volatility strict_volatility mod rotor stator min_population max_population box symmetry"
FIGURES = [*FIGURES.split(), "min_rule", "max_rule"]
TURNS = [
    lambda x, y, a=a, b=b, swap=swap: (a * y, b * x) if swap else (a * x, b * y)
    for swap, a, b in product((False, True), (1, -1), (1, -1))
]
# Each is made by closing a set of cells under its maps.
SYMMETRIES = {
    "C1": [],
    "C2_1": [lambda x, y: (-x, -y)],
    "C2_2": [lambda x, y: (-x, -1 - y)],
    "C2_4": [lambda x, y: (-1 - x, -1 - y)],
    "C4_1": [lambda x, y: (y, -x)],
    "C4_4": [lambda x, y: (y, -1 - x)],
    "D2_+1": [lambda x, y: (x, -y)],
    "D2_+2": [lambda x, y: (x, -1 - y)],
    "D2_x": [lambda x, y: (y, x)],
    "D4_+1": [lambda x, y: (-x, y), lambda x, y: (x, -y)],
    "D4_+2": [lambda x, y: (-1 - x, y), lambda x, y: (x, -y)],
    "D4_+4": [lambda x, y: (-1 - x, y), lambda x, y: (x, -1 - y)],
    "D4_x1": [lambda x, y: (y, x), lambda x, y: (-y, -x)],
    "D4_x4": [lambda x, y: (y, x), lambda x, y: (-1 - y, -1 - x)],
    "D8_1": [lambda x, y: (y, x), lambda x, y: (y, -x)],
    "D8_4": [lambda x, y: (y, x), lambda x, y: (y, -1 - x)],
}


def given(found):
    return {name: getattr(found, name) for name in FIGURES if getattr(found, name) is not None}


def size_of(cells):
    left, top, right, bottom = reference.bounds(cells)
    return right - left + 1, bottom - top + 1


def of_histories(phases):
    """`phases` has the live cells' states in each generation of a period, and the first again."""
    period = len(phases) - 1
    histories = [[phase.get(cell, 0) for phase in phases[:-1]] for cell in set().union(*phases)]
    rotor = sum(len(set(history)) > 1 for history in histories)
    strict = sum(all(each[n:] + each[:n] != each for n in range(1, period)) for each in histories)
    changes = sum(a.get(cell) != b.get(cell) for a, b in pairwise(phases) for cell in {*a, *b})
    return {
        "heat": changes / period,
        "min_population": min(map(len, phases)),
        "max_population": max(map(len, phases)),
        "rotor": rotor,
        "stator": len(histories) - rotor,
        "volatility": rotor / len(histories),
        **({"strict_volatility": strict / len(histories)} if period > 1 else {}),
    }


def phases_of(cells, period, rule="B3/S23", odd=False):
    phases = [cells]
    for generation in range(period):
        phases.append(reference.step_endless(phases[-1], rule=rule, odd=(generation + odd) % 2))
    return phases


def by_definition(cells, period, rule="B3/S23"):
    phases = phases_of(cells, period, rule)
    views = [reference.at_origin({turn(*cell) for cell in cells}) for turn in TURNS]
    figures = of_histories([dict.fromkeys(phase, 1) for phase in phases])
    figures["mod"] = next(n for n in range(1, period + 1) if reference.at_origin(phases[n]) in views)
    if phases[-1] == cells:
        return figures | {"box": size_of(set().union(*phases))}
    figures["box"] = tuple(map(max, zip(*map(size_of, phases), strict=True)))
    return {name: figures[name] for name in ("heat", "min_population", "max_population", "mod", "box")}


def assert_is_rule_range(found, cells, generations, rule, odd=False):
    """A neighbourhood is bound if it occurs, in any orientation. B0 always is."""
    table, seen = table_of(rule), {0}
    for generation, phase in enumerate(phases_of(cells, generations - 1, rule, odd)):
        background = table[0] and (table[511] or (generation + odd) % 2)
        differs = np.pad(reference.array_from_cells(reference.at_origin(phase), size_of(phase)), 3)
        windows = np.lib.stride_tricks.sliding_window_view(differs != background, (3, 3))
        for view in (np.rot90(each, n, (2, 3)) for each in (windows, windows[..., ::-1]) for n in range(4)):
            seen |= set((view.reshape(-1, 9) @ (256 >> np.arange(9))).tolist())
    bound = np.isin(np.arange(512), list(seen))
    assert np.array_equal(table_of(found.min_rule), table & bound)
    assert np.array_equal(table_of(found.max_rule), table | ~bound)


def test_every_small_periodic_diagram_of_the_lexicon():
    checked = 0
    for entry in lexicon.entries():
        if entry.facts and len(entry.cells) < 150:
            found = life.identify(life.parse(golly.rle(entry.cells)), 64)
            if found.apgcode:
                assert given(found).items() >= by_definition(entry.cells, found.period).items(), entry.name
                assert (found.rotor is None) == (found.kind == "spaceship"), entry.name
                assert_is_rule_range(found, entry.cells, found.period, "B3/S23")
                checked += 1
    assert checked > 250


@pytest.mark.parametrize("name", ["tlife_ship", "just_friends_ship"])
def test_a_hensel_rule(name):
    ship = life.pattern(name)
    found = life.identify(ship)
    assert given(found).items() >= by_definition(cells_of(ship), found.period, ship.rule).items()
    assert_is_rule_range(found, cells_of(ship), found.period, ship.rule)


@pytest.mark.parametrize("generation", [0, 1])
@pytest.mark.parametrize(
    ("rule", "seed"), [("AntiLife", "bo$2bo$3o!"), ("B012345678/S", "o!"), ("B013568/S01", "xq168_ajg6z3")]
)
def test_b0_keeps_its_background_over_the_range(rule, seed, generation):
    universe = life.parse(seed, rule=rule).step(generation)
    found, cells = life.identify(universe), cells_of(universe)
    assert_is_rule_range(found, cells, found.period, universe.rule, odd=generation)
    for other in (found.min_rule, found.max_rule):
        assert phases_of(cells, 4, other, generation) == phases_of(cells, 4, universe.rule, generation)
    assert (found.heat, found.mod) == ((4, 2) if rule == "AntiLife" else (None, found.period))


@pytest.mark.parametrize("name", ["gosper_gun", "space_rake", "puffer"])
def test_the_rules_of_a_gun_or_a_puffer(name):
    found = life.identify(life.pattern(name))
    assert list(given(found)) == ["min_rule", "max_rule"]
    assert_is_rule_range(found, cells_of(life.pattern(name)), 400, "B3/S23")


@pytest.mark.parametrize("name", SYMMETRIES)
def test_symmetries_have_catagolues_names(name):
    cells = {(1, 4), (2, 4), (2, 5), (3, 7)}
    for _ in range(4):
        cells |= {image(*cell) for image in SYMMETRIES[name] for cell in cells}
    for turn in TURNS:
        frozen = life.parse(
            golly.rle(reference.at_origin({turn(*cell) for cell in cells})), rule="B/S012345678"
        )
        assert life.identify(frozen).symmetry == name


def states_of(universe, period):
    frames = life.trajectory(universe, period)
    return [{(x, y): frame[y, x] for y, x in np.argwhere(frame)} for frame in frames]


@pytest.mark.parametrize(
    "universe",
    [
        lambda: life.pattern("glider", width=8, height=6),
        lambda: life.pattern("glider", width=6, height=6, edges="klein"),
        lambda: life.Universe.random(5, 4, rng=1, rule="B013/S2").step(1000),
        lambda: life.Universe(6, 7, rule="/2/3").place([[1, 1], [2, 2]]),
    ],
)
def test_what_only_a_field_allows_has_no_shape_or_rules(universe):
    found = life.identify(universe())
    assert found.kind == "oscillator" and given(found) == of_histories(states_of(universe(), found.period))


def test_an_object_across_the_edge_of_a_torus_is_as_on_the_plane():
    torus = life.pattern("pentadecathlon", width=30, height=20).shifted(10, 15)
    assert given(life.identify(torus)) == given(life.identify(life.pattern("pentadecathlon")))


def test_many_states():
    diodes = life.pattern("wireworld_diodes")
    found = given(life.identify(diodes))
    assert found.items() >= of_histories(states_of(diodes, 10)).items() and "min_rule" not in found
    ship = life.identify(life.Universe.from_array([[1, 1], [2, 2]], edges="plane", rule="/2/3"))
    shape = {"mod": 1, "box": (2, 2), "symmetry": "D2_+2"}
    assert given(ship) == {"heat": 6, "min_population": 4, "max_population": 4, **shape}


def test_a_lopsided_rule_has_no_mod_symmetry_or_rules():
    ship = life.pattern("hexagonal_ship")
    expected = by_definition(cells_of(ship), 10, ship.rule)
    del expected["mod"]
    assert given(life.identify(ship)) == expected


def test_distance_and_engine_make_no_difference():
    far = life.pattern("pulsar", engine="hashlife").shifted(10**30, -(2**64) - 5)
    assert given(life.identify(far)) == given(life.identify(life.pattern("pulsar")))


def test_there_are_no_figures_for_what_changes_or_is_past_the_limit():
    assert given(life.identify(life.pattern("r_pentomino"))) == {}
    collection = life.load(golly.patterns_folder() / "Life/Oscillators/low-period.rle")
    assert given(life.identify(collection, 8000)) == {}


def test_the_words_and_the_json():
    assert run_life("identify", "toad").stdout.splitlines()[1:] == [
        "Population     6",
        "Box            4x4",
        "Heat           8.00",
        "Rotor          8 cells",
        "Stator         2 cells",
        "Volatility     0.80 (strict 0.80)",
        "Mod            2",
        "Symmetry       C2_4",
        "Least rule     B3aijq/S2ak",
        "Greatest rule  B2cin345678/S0234-ar5678",
    ]
    written = json.loads(run_life("identify", "toad", "--json").stdout)
    assert written.items() >= (given(life.identify(life.pattern("toad"))) | {"box": [4, 4]}).items()
