"""Universes as sets: the four operations, crops, lists of cells, turns about a point, time and the digest."""

import operator

import numpy as np
import pytest
from support.building import FAR, cells_of, gun_at, states_of, views_of

import life

pytestmark = pytest.mark.filterwarnings("ignore:.*under a B0 rule")

OPERATIONS = [operator.or_, operator.and_, operator.xor, operator.sub]
HOMES = [
    {"edges": "plane", "engine": "tiles"},
    {"edges": "plane", "engine": "hashlife"},
    {"edges": "plane"},
    {"edges": "torus"},
    {"edges": "klein"},
    {"edges": "tube"},
]
RULES = ["B3/S23", "WireWorld", "345/2/4"]
RANGE_RULE = "R2,C0,M1,S5..8,B5..6,NM"


def soup(seed, rule="B3/S23", shape=(70, 150), **home):
    draw = np.random.default_rng(seed)
    states = draw.integers(1, life.Universe(rule=rule).states, shape) * (draw.random(shape) < 0.3)
    states[: shape[0] // 2, : shape[1] // 3 * (seed % 3)] = 0
    return life.Universe.from_array(states, rule=rule, **home)


# ---- The four operations ----


@pytest.mark.parametrize("home", HOMES, ids=str)
@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("operation", OPERATIONS)
def test_an_operation_is_that_of_sets_and_the_left_state_wins(operation, rule, home):
    a, b = soup(1, rule, **home).step(2), soup(2, rule, **home)
    ours, theirs = states_of(a), states_of(b)
    result, either = operation(a, b), theirs | ours
    assert states_of(result) == {cell: either[cell] for cell in operation(set(ours), set(theirs))}
    assert (result.rule, result.grid, result.generation) == (a.rule, a.grid, 2)
    assert (states_of(a), states_of(b)) == (ours, theirs)


@pytest.mark.parametrize("engines", [("tiles", "hashlife"), ("hashlife", "tiles"), ("auto", "hashlife")])
@pytest.mark.parametrize("operation", OPERATIONS)
def test_operands_may_differ_in_engine_and_in_extent(operation, engines):
    a, b = (soup(n, edges="plane", engine=engine) for n, engine in enumerate(engines))
    b.place(life.pattern("glider"), -5000, 10**6)
    for first, second in (a, b), (b, a), (a, a):
        assert cells_of(operation(first, second)) == operation(cells_of(first), cells_of(second))


@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize("densities", [(0.4, 0.4), (0.4, 0), (0, 0.4), (0, 0)])
def test_large_fields_combine_whether_dense_or_sparse_and_then_step_rightly(operation, densities):
    a, b = (
        life.Universe.random(3000, 800, density, rng=n).place(soup(n), 700, 2900 + n)
        for n, density in enumerate(densities)
    )
    a.step()  # which leaves its blocks drifted
    cells = np.asarray(a), np.asarray(b)
    expected = cells[0] & ~cells[1] if operation is operator.sub else operation(*cells)
    assert np.array_equal(operation(a, b).step(9), life.step(expected, 9))


@pytest.mark.parametrize("operation", OPERATIONS)
def test_combining_wakes_the_tiles_that_slept(operation):
    block = life.parse("2o$2o!", engine="tiles").step(40)
    other = life.parse("3o$b2o!", engine="tiles")
    result = operation(block, other)
    assert result.advanced(8) == life.Universe.from_cells(result.live_cells()).step(8)


@pytest.mark.parametrize("rule", RULES)
def test_trees_are_equal_only_if_every_cell_is(rule):
    u = soup(3, rule, edges="plane", engine="hashlife")
    widened = u.copy().place([[1]], 10**9, 0).cropped(u.bounds)
    (row, col), moved = u.live_cells()[-1], u.copy()
    moved[row, col], moved[10**9, 0] = 0, 1
    assert u == widened and widened == u
    assert u != moved and moved != u and u != u.shifted(32) and u != u.flipped(1)


def test_trees_with_other_leaves_may_have_the_same_cells():
    bits = soup(3, edges="plane", engine="hashlife")
    states = life.Universe.from_array(bits, rule="WireWorld", engine="hashlife")
    assert bits._handle.same_cells(states._handle) and states._handle.same_cells(bits._handle)
    states[tuple(bits.live_cells()[0])] = 2
    assert not bits._handle.same_cells(states._handle)


def test_a_long_range_has_algebra_too():
    a, b = (soup(n, RANGE_RULE, edges="plane") for n in (1, 2))
    assert cells_of(a ^ b) == cells_of(a) ^ cells_of(b)
    assert a.digest() == soup(1, edges="plane").digest()


def test_with_an_array_the_result_is_an_array():
    u, mask = life.Universe.random(8, 8, rng=1), np.eye(8, dtype=bool)
    assert np.array_equal(u & mask, np.asarray(u) & mask)
    assert np.array_equal(mask | u, np.asarray(u) | mask)
    with pytest.raises(TypeError):
        u | "glider"


def test_operands_must_agree_in_rule_grid_and_background():
    glider, blinking = life.pattern("glider"), life.parse("3o$o!", rule="B013/S23")
    with pytest.raises(ValueError, match="one rule, not B3/S23 and B36/S23"):
        glider | life.pattern("glider", rule="HighLife")
    with pytest.raises(ValueError, match="one grid, not the plane and :T80,25"):
        glider - life.Universe()
    with pytest.raises(ValueError, match="one background"):
        blinking & blinking.advanced(1)
    odd = blinking.advanced(1)
    assert (odd | odd).step() == (blinking.copy().clear() | odd).step() == blinking.advanced(2)


def test_all_of_it_answers_on_a_gun_at_generation_10_to_the_15():
    gun = gun_at(FAR)
    other = gun.rotated(2, about=(-50, -50))
    assert (gun | other).population == (gun ^ other).population == 2 * gun.population
    assert ((gun | other) - other, (gun | other) & gun) == (gun, gun)
    assert (gun.advanced(30) - gun).population == 5
    assert gun.cropped((-100, -100, 500, 500)) == life.pattern("gosper_gun").step(6000 + FAR % 30).cropped(
        (-100, -100, 500, 500)
    )
    assert gun.flipped(0, about=7).step(10**9) == gun.advanced(10**9).flipped(0, about=7)
    assert other.digest() == gun.digest() != gun.advanced(30).digest()
    with pytest.raises(ValueError, match="only an oscillator or a spaceship"):
        gun.advanced(-1)


# ---- Crops and lists ----


@pytest.mark.parametrize("home", HOMES, ids=str)
@pytest.mark.parametrize("bounds", [(33, 5, 97, 64), (-9, -9, 0, 200), (400, 0, 500, 9), (-1, -1, 150, 70)])
def test_a_crop_keeps_the_cells_within_where_they_are(bounds, home):
    u = soup(3, "WireWorld" if bounds[0] > 0 else "B3/S23", **home)
    left, top, right, bottom = bounds
    inside = {
        (y, x): state for (y, x), state in states_of(u).items() if left <= x <= right and top <= y <= bottom
    }
    assert states_of(u.cropped(bounds)) == inside


def test_a_crop_may_run_along_an_endless_row():
    row = life.parse("2o$2o!", engine="hashlife")
    for power in range(2, 60):
        row = row | row.shifted(cols=2**power)
    assert row.cropped((3, 1, 2**60, 1)).population == row.population // 2 - 2


@pytest.mark.parametrize("bounds", [None, (1, 2, 3), (5, 0, 4, 0), (0, 0, 1.5, 2), "abcd"])
def test_bad_bounds_are_refused(bounds):
    with pytest.raises(life.LifeError, match=r"bounds|must be a whole number"):
        life.pattern("glider").cropped(bounds)


@pytest.mark.parametrize("home", HOMES, ids=str)
@pytest.mark.parametrize("rule", RULES)
def test_live_cells_come_in_reading_order(rule, home):
    u = soup(5, rule, (200, 300), **home)
    assert np.array_equal(u.live_cells(), np.argwhere(np.asarray(u)) + u._handle.extent()[1::-1])


@pytest.mark.parametrize("spread", [40, 3000, 10**12])
def test_cells_may_be_listed_in_any_order_however_far_apart(spread):
    pairs = np.random.default_rng(spread).integers(-spread, spread, (2000, 2))
    assert np.array_equal(life.Universe.from_cells(pairs).live_cells(), np.unique(pairs, axis=0))


def test_from_cells_undoes_live_cells():
    u = soup(4, edges="plane").shifted(-40, -(2**62)).place(life.pattern("glider"), 2**63 - 3, 2**63 - 3)
    pairs = u.live_cells()
    forms = pairs, pairs[::-1], pairs.tolist(), cells_of(u), iter(pairs), np.concatenate([pairs, pairs])
    assert all(life.Universe.from_cells(form) == u for form in forms)
    assert life.Universe.from_cells([]).population == 0
    assert life.Universe.from_cells([(-1, 2)], edges=None).edges == "plane"
    assert cells_of(life.Universe.from_cells(np.array([[1.0, -2.0]]))) == {(1, -2)}
    assert life.Universe.from_cells([(1, 2)], rule="WireWorld")[1, 2] == 1
    assert life.Universe.from_cells([(1, 2)], width=5, height=4).grid == ":T5,4"


@pytest.mark.parametrize(
    "pairs",
    [
        [1, 2],
        [(1, 2, 3)],
        [(1, 2), (3,)],
        [(0.5, 1)],
        [(2**63, 0)],
        np.full((1, 2), 2**63, np.uint64),
        "ab",
        7,
    ],
)
def test_what_is_no_list_of_cells_is_refused(pairs):
    with pytest.raises(life.LifeError):
        life.Universe.from_cells(pairs)


# ---- Turns about a point ----


@pytest.mark.parametrize("engine", ["tiles", "hashlife"])
@pytest.mark.parametrize(("row", "col"), [(0, 0), (-7, 40), (2.5, -0.5)])
def test_a_turn_moves_each_cell_round_the_point(row, col, engine):
    u = soup(5, shape=(9, 14), edges="plane", engine=engine)
    cells = cells_of(u)
    assert cells_of(u.flipped(0, about=row)) == {(2 * row - y, x) for y, x in cells}
    assert cells_of(u.flipped(1, about=col)) == {(y, 2 * col - x) for y, x in cells}
    for turns in range(5):
        assert cells_of(u.rotated(turns, about=(row, col))) == cells
        cells = {(row - (x - col), col + (y - row)) for y, x in cells}


@pytest.mark.parametrize("edges", ["plane", "torus", "tube"])
def test_turns_about_a_point_commute_with_stepping(edges):
    u = soup(6, shape=(20, 31), edges=edges)
    for turn in lambda v: v.rotated(1, about=(3, -8)), lambda v: v.flipped(1, about=np.float32(4.5)):
        assert turn(u).step(40) == turn(u.advanced(40))


def test_a_turn_that_would_not_commute_is_refused():
    walled = soup(7, shape=(9, 9), edges="dead")
    assert walled.rotated(1, about=(4, 4)) == walled.rotated(1)
    with pytest.raises(ValueError, match="only about its own middle"):
        walled.flipped(0, about=3)
    with pytest.raises(ValueError, match="side of a cell"):
        life.pattern("glider").rotated(1, about=(0, 0.5))
    for about in 3, (0.25, 0), ("1", 2), (None, 1):
        with pytest.raises(TypeError, match="about"):
            life.pattern("glider").rotated(1, about=about)


# ---- Time ----


@pytest.mark.parametrize(
    "name", ["block", "pulsar", "glider", "copperhead", "b0_knightship", "hexagonal_ship", "wireworld_diodes"]
)
@pytest.mark.parametrize("back", [1, 7, 10**20 + 3])
def test_going_back_undoes_going_on(name, back):
    u = life.pattern(name).step(200)
    earlier = u.advanced(-back)
    assert (earlier.generation, u.generation) == (max(0, 200 - back), 200)
    assert earlier.advanced(back) == u


@pytest.mark.parametrize("edges", ["torus", "klein"])
def test_a_glider_goes_back_over_the_edges_of_a_field(edges):
    u = life.Universe(12, 10, edges=edges).place(life.pattern("glider"), 1, 1)
    for start in 0, 33:
        assert u.advanced(start).advanced(-21).step(21) == u.advanced(start)


@pytest.mark.parametrize(
    ("name", "why"), [("diehard", "settles into something else"), ("gosper_gun", "did not come back in 200")]
)
def test_only_what_repeats_goes_back(name, why, monkeypatch):
    monkeypatch.setattr("life._analysis.cycles.MAX_PERIOD", 200 if name == "gosper_gun" else 1000)
    with pytest.raises(ValueError, match=why):
        life.pattern(name).advanced(-1)


# ---- The digest ----


@pytest.mark.parametrize("rule", RULES)
def test_a_digest_minds_only_what_it_is_told_to(rule):
    u = soup(8, rule, edges="plane")
    views = views_of(u)
    places = [u, u.shifted(1), u.shifted(0, 33), u.shifted(2**64, -(2**300))]
    assert len({each.digest() for each in (*views, *places, soup(8, rule, edges="torus"))}) == 1
    assert len({each.digest(orientation=True) for each in (*views, *places)}) == 8
    assert len({each.digest(position=True) for each in (*views, *places)}) == 4
    assert len({each.digest(position=True, orientation=True) for each in (*views, *places)}) == 11


@pytest.mark.parametrize("rule", RULES)
def test_a_digest_is_the_same_on_every_engine(rule):
    homes = [soup(9, rule, **home) for home in HOMES]
    assert len({u.digest(position=True, orientation=True) for u in homes}) == 1
    assert len({u.digest() for u in homes}) == 1


def test_digests_tell_apart_just_the_patterns_that_differ():
    patterns = [[[bits >> (3 * y + x) & 1 for x in range(3)] for y in range(3)] for bits in range(512)]
    universes = [life.Universe.from_array(each, edges="plane") for each in patterns]
    shapes = [min(np.asarray(view).tolist() for view in views_of(u)) for u in universes]
    pairs = {(str(shape), u.digest()) for shape, u in zip(shapes, universes, strict=True)}
    assert len(pairs) == len(dict(pairs)) == len({digest for _, digest in pairs}) == 86


def test_a_digest_minds_states():
    wires = [
        life.Universe.from_array([row], rule="WireWorld", edges="plane") for row in ([1, 2, 3], [2, 1, 3])
    ]
    assert wires[0].digest() != wires[1].digest()


def test_a_digest_is_the_same_in_every_release():
    gun, wire = life.pattern("gosper_gun"), life.Universe.from_array([[2, 1, 3]], rule="WireWorld")
    assert [
        life.Universe().digest(),
        life.pattern("glider").digest(),
        gun.shifted(-3, 70).digest(position=True, orientation=True),
        gun_at(FAR).digest(),
        wire.digest(),
    ] == [
        "d2ea945bf9a24c9a64d5ee9871917e13",
        "0bc88e6b20f54855e40e1ba0230f34d5",
        "4411c93027d1106bcdd0aa4fab8e6bfb",
        "28ec50afed15860d20a39816fb596cab",
        "0fcc40cedb72331f44a54a0c8eb1f944",
    ]
