"""The elementary rules, E0 to E255."""

import pickle

import numpy as np
import pytest
from support import golly

import life
from life._binding.rules import as_elementary, parse_rule

pytestmark = pytest.mark.filterwarnings("ignore:.*empty space comes alive")


def by_definition(rows, number, generations):
    for _ in range(generations):
        rows = number >> (4 * np.roll(rows, 1, -1) + 2 * rows + np.roll(rows, -1, -1)) & 1
    return rows


def test_every_rule_runs_each_row_by_itself():
    rows = np.random.default_rng(0).integers(0, 2, (5, 70))
    for number in range(256):
        universe = life.Universe.from_array(rows, rule=f"E{number}").step(9)
        assert np.array_equal(universe, by_definition(rows, number, 9)), number


@pytest.mark.parametrize("engine", ["tiles", "hashlife"])
def test_the_centre_column_of_rule_30(engine):
    universe = life.parse("o!", rule="E30", engine=engine)
    (row, col), column = universe.live_cells()[0], ""
    for _ in range(14):
        column += str(int(universe[row, col]))
        universe.step()
    assert column == "11011100110001"  # OEIS A051023


@pytest.mark.parametrize("ending", [".rle", ".mc", ".lif", ".cells", ".png"])
@pytest.mark.parametrize("rule", ["E30", "E1:T9,3", "E129:P9,3", "E204", "E45"])
def test_it_reopens_under_its_own_name(tmp_path, rule, ending):
    universe = life.parse("2obo$3o!", rule=rule).step(3)
    universe.save(path := tmp_path / f"line{ending}")
    for again in life.load(path), life.load(path, rule=rule), pickle.loads(pickle.dumps(universe)):
        assert (again.rule, again.comments) == (universe.rule, universe.comments)
        assert again.step(5) == universe.advanced(5)


@pytest.mark.parametrize(
    ("rule", "ending"), [("E30", ".mc"), ("E110", ".rle"), ("E45", ".rle"), ("E129", ".rle")]
)
def test_golly_runs_what_is_saved(tmp_path, rule, ending):
    universe = life.parse("2obo$3o!", rule=rule)
    universe.save(path := tmp_path / f"line{ending}")
    algorithm = "QuickLife" if ending == ".rle" else "HashLife"
    assert golly.population(path, 50, algorithm=algorithm) == universe.step(50).population


@pytest.mark.parametrize("rule", ["E30History", "E110Super", "E90Investigator"])
def test_added_states_are_saved_too(tmp_path, rule):
    universe = life.parse("2obo!", rule=rule).step(3)
    universe.save(path := tmp_path / "line.rle")
    assert (life.load(path).rule, life.load(path)) == (rule, universe)


def test_a_header_that_was_changed_since_comes_before_the_comment():
    assert life.parse("#C Rule: E30\nx = 1, y = 1, rule = MAPHmlphg\no!").rule == "MAPHmlphg"


def test_a_table_reads_one_row_however_it_is_spelt():
    assert all(parse_rule(rule).reads_one_row for rule in ["E30", "E0", "B/S012345678", "MAPMzMzMw"])
    assert not any(parse_rule(rule).reads_one_row for rule in ["Life", "W30", "WireWorld", "Bosco"])


def test_wolframs_names_as_elementary_rules():
    for text in "W45", "w045", " Rule 45 ", "RULE45", "rule-45":
        assert as_elementary(text) == "E45"
    assert [as_elementary(rule) for rule in ("W0", life.Rule("W30"), "W30:P9,1")] == ["E0", "E30", "E30:P9,1"]
    assert {as_elementary(text) for text in ("W256", "E30", "Life", "W30.rule", "WireWorld")} == {None}
