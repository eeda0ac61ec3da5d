"""Rule.from_function and Rule.from_table."""

import pickle
import random
from functools import cache

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from support.programs import require, run

import life
from life import Rule

DRAWS = random.Random(0)


def by_table(cells, table, generations, edges="torus"):
    for _ in range(generations):
        windows = sliding_window_view(np.pad(cells, 1, "wrap" if edges == "torus" else "constant"), (3, 3))
        cells = table[tuple(np.moveaxis(windows.reshape(*cells.shape, 9), -1, 0))]
    return cells


@cache
def random_table(states, of_empty_space):
    table = np.random.default_rng(states).integers(0, states, (states,) * 9, np.uint8)
    table.flat[0] = of_empty_space
    return table


def soup(states, shape=(70, 150)):
    """With a wide empty part."""
    cells = np.random.default_rng(1).integers(0, states, shape, np.uint8)
    cells[:, 12:] = 0
    return cells


def conway(cells):
    return cells.sum() == 3 or (cells[1, 1] and cells.sum() == 4)


def brians_brain(cells):
    return {0: (cells == 1).sum() == 2, 1: 2, 2: 0}[cells[1, 1]]


def greenberg_hastings(cells):
    return (cells[1, 1] + 1) % 3 if cells[1, 1] else 1 in (cells[0, 1], cells[1, 0], cells[1, 2], cells[2, 1])


def cyclic(cells):
    successor = (cells[1, 1] + 1) % 3
    return np.where((cells == successor).sum() >= 3, successor, cells[1, 1])


@pytest.mark.parametrize(
    ("function", "states", "text"),
    [
        (conway, 2, "Life"),
        (lambda cells: cells.sum() in (4, 6, 7, 8, 9), 2, "Anneal"),
        (lambda cells: float((cells[1].sum() + cells[:, 1].sum()) % 2), 2, "B13/S13V"),
        (lambda cells: cells[1, 0] ^ (cells[1, 1] | cells[1, 2]), 2, "E30"),
        (lambda cells: cells[0].tolist() in ([1, 0, 0], [0, 0, 1], [1, 1, 0], [0, 1, 1]), 2, None),
        (lambda cells: 1 - cells[1, 1], 2, "B012345678/S"),
        (brians_brain, 3, "Brian's Brain"),
        (greenberg_hastings, 3, "/1234/3V"),
    ],
)
def test_a_function_gets_the_plainest_spelling(function, states, text):
    rule = Rule.from_function(function, states)
    assert rule == Rule(text) if text else rule.family == "MAP"


@pytest.mark.parametrize("text", ["tlife", "B2-a/S12", "B2/S34H", "B013/S4V", "B0/S8", "B36/S23"])
def test_a_known_rules_table_gives_that_rule(text):
    table = [life.step(np.array([*f"{n:09b}"], int).reshape(3, 3), rule=text)[1, 1] for n in range(512)]
    assert Rule.from_table(table) == Rule(text)


@pytest.mark.parametrize("text", ["345/2/4", "34/2/3H", "12/2-a/3", f"MAP{'A/+9' * 21}AA/3"])
def test_states_that_only_decay_give_a_generations_rule(text):
    rule = Rule(text)
    neighbourhoods = np.indices((rule.states,) * 9, np.uint8).reshape(3, 3, -1)
    side_by_side = neighbourhoods.transpose(0, 2, 1).reshape(3, -1)
    assert Rule.from_table(life.step(side_by_side, rule=rule)[1, 1::3]) == rule


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize(("states", "of_empty_space"), [(2, 0), (2, 1), (3, 0), (3, 1), (3, 2), (4, 3)])
def test_any_table_runs_on_a_field(states, of_empty_space, edges):
    table, cells = random_table(states, of_empty_space), soup(states)
    rule, expected = Rule.from_table(table.ravel()), by_table(cells, table, 5, edges)
    assert np.array_equal(life.step(cells, 5, rule=rule, edges=edges), expected)
    assert np.array_equal(life.Universe.from_array(cells, rule=rule, edges=edges).step(5), expected)


def test_empty_space_goes_through_its_states():
    rule = Rule.from_function(lambda cells: (cells[1, 1] + 1) % 3, 3)
    field = life.Universe(width=200, height=100, rule=rule)
    assert [int(np.asarray(field.advanced(n)).max()) for n in (1, 2, 3, 10**9)] == [1, 2, 0, 1]
    assert life.identify(field).period == 3


@pytest.mark.parametrize("engine", ["auto", "tiles", "hashlife"])
def test_many_states_born_in_empty_space_need_a_field(engine):
    with pytest.raises(life.RuleError, match="give it a size"):
        life.parse("o!", rule=Rule.from_table(random_table(3, 1)), engine=engine)


@pytest.mark.parametrize("engine", ["tiles", "hashlife"])
@pytest.mark.parametrize("states", [2, 3])
def test_any_table_runs_on_the_plane(states, engine):
    table, cells = random_table(states, 0), np.pad(soup(states, (8, 8)), 12)
    plane = life.Universe.from_array(cells, rule=Rule.from_table(table), edges="plane", engine=engine)
    assert np.array_equal(plane.step(10)[0:32, 0:32], by_table(cells, table, 10))


@pytest.mark.parametrize("ending", [".rle", ".mc", ".png"])
@pytest.mark.parametrize(("states", "of_empty_space"), [(2, 1), (3, 0), (3, 2)])
def test_it_saves_and_pickles(tmp_path, states, of_empty_space, ending):
    rule = Rule.from_table(random_table(states, of_empty_space))
    field = life.Universe.from_array(soup(states, (9, 20)), rule=rule).step(3)
    field.save(path := tmp_path / f"field{ending}")
    assert pickle.loads(pickle.dumps(rule)) == rule
    for again in life.load(path), pickle.loads(pickle.dumps(field)):
        assert again.step(4) == field.advanced(4)


def test_golly_runs_a_saved_tree(tmp_path):
    plane = life.Universe.from_array(soup(3, (12, 12)), rule=Rule.from_function(cyclic, 3), edges="plane")
    plane.save(path := tmp_path / "cyclic.rle")
    (tmp_path / f"{plane.rule}.rule").write_text("@RULE" + path.read_text().partition("@RULE")[2])
    output = run([require("bgolly"), "-a", "RuleLoader", "-s", f"{tmp_path}/", "-m", "30", path]).stdout
    assert output.splitlines()[-1] == f"30: {plane.step(30).population:,}"


def test_a_file_of_two_states_may_give_birth_in_empty_space(tmp_path):
    table = "@RULE Fill\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,0,1\n"
    (tmp_path / "Fill.rule").write_text(table)
    (tmp_path / "seed.rle").write_text("x = 1, y = 1, rule = Fill:T5,5\no!")
    assert [(field := life.load(tmp_path / "seed.rle")).population, field.step().population] == [1, 21]


def test_a_function_may_change_its_argument():
    def without_middle(cells):
        middle, cells[1, 1] = cells[1, 1], 0
        return cells.sum() == 3 or (middle and cells.sum() == 2)

    assert Rule.from_function(without_middle) == Rule("Life")


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda cells: None, r"returned None for \[\[0, 0, 0\], \[0, 0, 0\], \[0, 0, 0\]\]"),
        (np.sum, r"returned 2 for \[\[0, 0, 0\], \[0, 0, 0\], \[0, 1, 1\]\]: .* from 0 to 1$"),
        (lambda cells: cells[1, 1] - 1, "returned -1 "),
        (np.mean, "returned 0.111"),
        (lambda cells: float("nan"), "returned nan "),
        (lambda cells: "1", "returned '1' "),
        (lambda cells: cells, r"returned an array of shape \(3, 3\)"),
        (lambda cells: [cells], r"returned \[array"),
        (lambda cells: DRAWS.random() < 0.1, "two answers"),
    ],
)
def test_a_bad_answer_is_named(function, words):
    with pytest.raises(life.RuleError, match=words) as refusal:
        Rule.from_function(function)
    assert "\n" not in str(refusal.value)


def test_too_many_states_are_refused_before_any_call():
    with pytest.raises(life.TooBigError, match="at most 5 states"):
        Rule.from_function(pytest.fail, states=6)
    with pytest.raises(life.TooBigError, match="at most 5 states"):
        Rule.from_table(np.broadcast_to(0, (6,) * 9))


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ([0] * 511, r"512 entries.*\(511,\)"),
        ([], "512 entries"),
        (np.zeros((2, 256)), "512 entries"),
        ([0] * 511 + [2], "entry 511 of the table is 2"),
        ([0.5] * 512, "entry 0 of the table is 0.5"),
        ("01" * 256, "not str"),
        ({0: 1}, "not dict"),
        ([[0], [0, 1]], "one length"),
    ],
)
def test_a_bad_table_is_refused(table, words):
    with pytest.raises(life.LifeError, match=words):
        Rule.from_table(table)
