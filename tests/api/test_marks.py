"""Under History and Super, every answer is that of the live cells, and the marks are kept."""

import operator
import pickle
from pathlib import Path

import numpy as np
import pytest
from support.building import cells_of

import life
from life._binding.handle import Watch
from life._universe.universe import handle_of

WALL = 6
GLIDER, BLOCK = life.pattern("glider"), life.pattern("block")
HOMES = [
    {"edges": "plane", "engine": "hashlife"},
    {"edges": "plane", "engine": "tiles"},
    {"edges": "torus"},
    {"edges": "tube"},
    {"edges": "klein"},
]
everywhere = pytest.mark.parametrize("home", HOMES, ids=lambda home: home.get("engine", home["edges"]))
either_rule = pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])


def states(rng, rule="LifeHistory", walls=False):
    """Sparse enough to do something, and wider than a tile."""
    random = np.random.default_rng(rng)
    cells = random.integers(1, life.Rule(rule).states, (70, 90)) * (random.random((70, 90)) < 0.6)
    return np.where((cells == WALL) & (random.random(cells.shape) >= 0.1 * walls), 0, cells)


def marked(cells, rule="LifeHistory", **home):
    return life.Universe.from_array(cells, rule=rule, **(home or {"edges": "plane"}))


def with_trail(name, generations=40):
    return life.pattern(name, rule="LifeHistory").step(generations)


def odd_cells(universe):
    cells, corner = np.asarray(universe), universe.bounds
    top, left = (0 if universe.height else corner.top), (0 if universe.width else corner.left)
    return np.add(np.argwhere(cells % 2), (top, left)).tolist()


# ---- Counting ----


@everywhere
@either_rule
@pytest.mark.parametrize("walls", [False, True])
def test_the_population_is_the_live_cells(home, rule, walls):
    u = marked(states(1, rule, walls), rule, **home)
    series, counted = u.populations(6), life.measure(u, 6)
    frames = life.trajectory(u, 6) % 2 == 1
    assert series.tolist() == counted.population.tolist() == frames.sum((1, 2)).tolist()
    assert counted.births.tolist() == (frames[1:] & ~frames[:-1]).sum((1, 2)).tolist()
    assert counted.deaths.tolist() == (frames[:-1] & ~frames[1:]).sum((1, 2)).tolist()
    for population in series:
        assert (u.population, u.copy().population) == (population, population)
        assert u.occupied == np.count_nonzero(u) > population
        assert u.live_cells().tolist() == odd_cells(u)
        u.step()


@pytest.mark.parametrize("generations", [10**7, 2 * 10**7, 10**8, 10**17, 10**30])
def test_a_huge_population_is_exact(generations):
    gun, plain = with_trail("gosper_gun", generations), life.pattern("gosper_gun").step(generations)
    assert gun.population == plain.population
    assert gun.occupied == gun.population + (gun - plain).occupied
    assert (gun.advanced(30) - gun).population == 5
    gun.rule = "Life"
    assert gun == plain


def test_listing_the_live_cells_does_not_walk_the_trail():
    assert with_trail("glider", 10**18).live_cells().tolist() == GLIDER.advanced(10**18).live_cells().tolist()


@pytest.mark.parametrize("rule", ["Life", "/2/3", "WireWorld", "LifeInvestigator"])
def test_without_marks_every_cell_counts(rule):
    u = life.Universe.from_array([[1, 2, 2]], rule=rule)
    assert u.population == u.occupied == len(u.live_cells()) == 3


def test_marks_alone_are_not_nothing():
    u = with_trail("diehard", 130)
    assert u.population == 0 and u.occupied > 100 and u.live_cells().shape == (0, 2)
    for copy in u.cropped(u.bounds), u.shifted(3).shifted(-3), pickle.loads(pickle.dumps(u)), u | u:
        assert copy == u
    assert life.parse(u.to_text()) == life.parse(u.to_text("mc")) == u
    assert u != life.Universe(edges="plane", rule="LifeHistory")


# ---- The plain universe beneath ----


@everywhere
@either_rule
def test_the_plain_rule_has_the_same_future(home, rule):
    u = marked(states(2, rule), rule, **home).step(3)
    u.name = "Soup"
    plain = life.Universe._of(handle_of(u).plain())
    assert (plain.rule, plain.grid, plain.generation, plain.name) == ("B3/S23", u.grid, 3, "Soup")
    assert plain.step(50).live_cells().tolist() == odd_cells(u.step(50))


def test_there_is_no_plain_universe_where_the_future_would_differ():
    assert handle_of(marked([[1, 0, WALL]])).plain() is None
    assert handle_of(marked([[1, 0, WALL]])).live().cells() == [(0, 0)]
    assert handle_of(marked([[1, 0, 4]], "LifeInvestigator")).plain() is None
    assert handle_of(marked([[1, 0, 1]], "AntiLifeHistory", edges="torus")).plain() is None
    assert handle_of(GLIDER).plain() is None
    dark = marked(states(3), "AntiLifeHistory")
    assert life.Universe._of(handle_of(dark).plain()).step(9).live_cells().tolist() == odd_cells(dark.step(9))


@pytest.mark.parametrize("name", ["glider", "pulsar", "gosper_gun", "r_pentomino", "diehard"])
@pytest.mark.parametrize("grid", [{}, {"width": 48, "height": 40}], ids=["plane", "torus"])
def test_identify_sees_the_live_cells(name, grid):
    plain = life.pattern(name, **grid).step(8)
    for rule in "LifeHistory", "LifeSuper", "LifeInvestigator":
        u = life.pattern(name, rule=rule, **grid).step(8)
        assert str(life.identify(u)) == str(life.identify(plain))


def test_objects_codes_and_matches_are_those_of_the_live_cells():
    u, plain = with_trail("r_pentomino", 1200), life.pattern("r_pentomino").step(1200)
    assert list(map(repr, u.objects())) == list(map(repr, plain.objects()))
    assert u.objects()[0].cells.rule == "LifeHistory"
    matches = plain.find(GLIDER, phases=True)
    assert len(matches) == 6 and u.find(GLIDER, phases=True) == matches
    annotated = marked([[4, 3, 2], [2, 4, 5], [1, 1, 1]])
    assert u.find(annotated, phases=True) == plain.find(annotated, phases=True) == matches
    assert u.find(np.asarray(annotated), phases=True) == matches
    assert with_trail("glider").to_text("apgcode") == "xq4_153\n"


def test_replacing_keeps_the_marks():
    u = with_trail("glider", 41)
    u[-5, -5] = 4
    after = u.copy().replace(GLIDER, GLIDER.shifted(100), phases=True)
    assert cells_of(after) == cells_of(GLIDER.advanced(41).shifted(100))
    assert after - after.copy().cropped((-99, 99, 99, 199)) == u - GLIDER.advanced(41)


def test_going_back_leaves_the_marks_where_they_are():
    u = with_trail("glider")
    u[-5, -5] = 4
    earlier = u.advanced(-30)
    assert (cells_of(earlier), earlier.generation) == (cells_of(GLIDER.advanced(10)), 10)
    assert (earlier[-5, -5], earlier.name) == (4, u.name)
    assert cells_of(marked([[3, 5, 1]]).advanced(-1)) == {(-1, 1), (0, 1), (1, 1)}


def test_walls_are_obeyed_or_refused():
    beside, apart = marked([[1, 1, WALL], [1, 1, 0]]), marked([[1, 1, 1, 0, 0, 0, WALL]])
    assert (life.identify(beside).kind, life.identify(beside).settles_at) == ("dies", 2)
    found = life.identify(apart)
    assert (found.kind, found.period, found.population) == ("oscillator", 2, 3)
    assert (found.heat, found.rotor, found.stator, found.box) == (4, 4, 1, (3, 3))
    counted = life.measure(apart, 5)
    assert (counted.settles_at, counted.period) == (0, 2)
    assert len(beside.find(BLOCK)) == 1
    for refused in apart.objects, lambda: apart.to_text("apgcode"), lambda: apart.find(apart, phases=True):
        with pytest.raises(life.LifeError, match="walls"):
            refused()


def test_a_glider_that_flies_at_a_wall_is_no_spaceship():
    u = marked([[0]]).place(GLIDER)
    u[20:24, 20:24] = WALL
    assert life.identify(u).kind == "dies"


def test_a_cycle_is_that_of_the_live_cells():
    watch = Watch(handle_of(life.pattern("glider", rule="LifeHistory:T8,8")))
    watch.run()
    assert (watch.cycle.start, watch.cycle.period, watch.cycle.population) == (0, 32, 5)


@pytest.mark.parametrize("marks", [False, True])
def test_a_census_runs_the_plain_rule(marks):
    rule, soups = life.Rule("LifeHistory", marks=marks), states(4)[:64, :16].reshape(4, 16, 16)
    assert life.census(5, rng=1, workers=1, rule=rule) == life.census(5, rng=1, workers=1)
    assert life.census(soups, workers=1, rule=rule) == life.census(soups % 2, workers=1)
    with pytest.raises(ValueError, match="walls"):
        life.census(soups * 0 + WALL, workers=1, rule=rule)


# ---- Stamping and combining ----

OPERATIONS = [operator.or_, operator.and_, operator.sub, operator.xor]


@everywhere
@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize("rule", ["Life", "LifeHistory", "LifeSuper"])
def test_live_cells_combine_as_sets(home, operation, rule):
    u = marked(states(5), **home)
    other = marked(states(6) % 2 if rule == "Life" else states(6, rule), rule, **home)
    for first, second in (u, other), (other, u):
        result = operation(first, second)
        assert cells_of(result) == operation(cells_of(first), cells_of(second))
        assert result.rule == ("LifeSuper" if rule == "LifeSuper" else "LifeHistory")
    assert (u - u).occupied == (u ^ u).occupied == 0 and u & u == u


def test_a_mark_outlasts_the_cell_on_it():
    u = marked([[0, 1, 2, 3, 4, 5, 4]])
    row = life.Universe.from_array([[1, 1, 1, 1, 1, 1, 0]], edges="plane")
    assert (u | row)[0, 0:7].tolist() == (row | u)[0, 0:7].tolist() == [1, 1, 1, 3, 3, 5, 4]
    assert (u - row)[0, 0:7].tolist() == [0, 0, 2, 4, 4, 0, 4]
    assert (u ^ row)[0, 0:7].tolist() == [1, 0, 1, 4, 3, 0, 4]
    assert (u & row)[0, 0:7].tolist() == [0, 1, 0, 3, 0, 5, 0]
    with pytest.raises(ValueError, match="need one rule"):
        u | life.pattern("glider", rule="HighLife")


@everywhere
@pytest.mark.parametrize("engine", ["tiles", "hashlife"])
def test_a_stamp_kills_nothing_and_covers_no_mark(home, engine):
    u = marked(np.array([[0, 1, 2, 3, 4, 5, WALL]]).repeat(3, 0), **home)
    u.place(marked([[2] * 7, [4] * 7], edges="plane", engine=engine))
    u.place(life.parse("6o!", engine=engine), 2, 0)
    assert u[0:3, 0:7].tolist() == [[2, 1, 2, 3, 4, 5, 6], [4, 3, 4, 3, 4, 5, 4], [1, 1, 1, 3, 3, 5, 6]]


def test_a_stamp_wraps_over_marks():
    u = marked(np.full((4, 4), 4), edges="torus").place(BLOCK, 3, 3)
    assert u[:, :].tolist() == [[3, 4, 4, 3], [4] * 4, [4] * 4, [3, 4, 4, 3]]


def test_a_plain_universe_takes_only_the_live_cells():
    glider, expected = with_trail("glider"), life.Universe(9, 9).place(GLIDER, 2, 3)
    assert life.Universe(9, 9).place(glider, 2, 3) == expected
    u = life.Universe(9, 9)
    u[2:5, 3:6] = glider
    assert u == expected
    with pytest.raises(ValueError, match="walls"):
        u.place(marked([[1, WALL]]))
    assert u == expected


def test_a_slice_takes_a_plain_pattern():
    u = with_trail("glider")
    u[0:3, 0:3] = GLIDER
    assert u[0:3, 0:3].tolist() == np.asarray(GLIDER, int).tolist() and u.population == 10


# ---- Changing the rule ----


@everywhere
def test_the_rule_changes_both_ways(home):
    cells = states(7)
    plain = life.Universe.from_array(cells % 2, **home)
    u = plain.copy()
    u.rule = "LifeHistory"
    assert u == marked(cells % 2, **home)
    u = marked(cells, **home)
    u.rule = "LifeSuper"
    assert u == marked(cells, "LifeSuper", **home)
    u.name, u.rule = "Soup", "B3/S23"
    assert (u, u.name, u.advanced(20)) == (plain, "Soup", plain.advanced(20))


def test_super_becomes_the_nearest_history():
    u = marked([list(range(17))], "LifeSuper")
    u.rule = "LifeHistory"
    assert u[0, 0:17].tolist() == [0, 1, 2, 3, 4, 5, 6, 3, 4, 1, 2, 1, 2, 1, 4, 1, 4]


@pytest.mark.parametrize("rule", ["HighLife", "/2/3", "/2/30", "LifeInvestigator", "Bosco", "B0123/S1"])
def test_another_family_gets_the_live_cells(rule):
    u, plain = marked(states(8)).step(), life.Universe.from_array(states(8) % 2, edges="plane").step()
    assert np.array_equal(life.measure(u, 3, rule=rule).births, life.measure(plain, 3, rule=rule).births)
    u.rule = plain.rule = rule
    assert u == plain and u.step(2) == plain.step(2)


@everywhere
def test_walls_keep_a_rule_from_changing(home):
    u = marked(states(9, walls=True), **home)
    with pytest.raises(ValueError, match="walls"):
        u.rule = "B3/S23"
    assert u == marked(states(9, walls=True), **home)


# ---- Arrays ----


def test_an_array_without_its_marks_has_its_odd_states_alive():
    cells = states(10)
    assert np.array_equal(life.step(cells, 4, rule="LifeHistory", marks=False), life.step(cells % 2, 4))
    assert np.array_equal(life.step(cells, 4, rule="LifeHistory") % 2, life.step(cells % 2, 4))
    plain = life.Universe.from_array(cells, rule="LifeHistory", marks=False)
    assert plain == life.Universe.from_array(cells % 2)
    with pytest.raises(ValueError, match="walls"):
        life.step(states(10, walls=True), rule="LifeHistory", marks=False)


@pytest.mark.parametrize("marks", [False, True])
def test_marks_do_not_come_alive_under_another_rule_of_the_list(marks):
    cells = states(11)
    with pytest.raises(ValueError, match="array % 2"):
        life.step(cells, rule=["Life", "LifeHistory"], marks=marks)
    both = life.step(cells, rule=["LifeHistory", "LifeSuper"], marks=marks)
    assert (both % 2 == life.step(cells % 2)).all()


# ---- Pickles ----


def test_the_release_s_pickles_open_as_they_were():
    found = pickle.loads((Path(__file__).parents[1] / "project/saved/108a84d/marks.pickle").read_bytes())
    assert found["dropped"] == GLIDER.advanced(9)
    assert found["kept"] == with_trail("glider", 9)
    assert found["walls"] == marked([[1, 3, WALL]]) and found["field"] == marked([[2, 3, 4]], edges="dead")
    assert found["digest"] == found["kept"].digest()
    found["dropped"].rule = "LifeHistory"
    assert found["dropped"].states == 7
