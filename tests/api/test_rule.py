"""life.Rule: a value that every `rule=` takes."""

import copy
import json
import pickle

import numpy as np
import pytest
from support.programs import call_life

import life

DRIFT = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,{}\n"
SOUP = np.random.default_rng(1).random((12, 12)) < 0.4
TEXTS = ["HighLife", "B2-a/S12", "B2/S34H", "345/2/4", "R2,C0,S3-7,B4-5", "WireWorld", "tlife:K12*,12"]


@pytest.mark.parametrize("text", [*TEXTS, "LifeHistory"])
def test_it_says_what_the_command_does(text):
    described = json.loads(call_life("rules", text, "--json").stdout)
    rule = life.Rule(text)
    assert json.loads(json.dumps({key: getattr(rule, key) for key in described})) == described


def test_it_is_a_value():
    assert (
        len(
            {
                life.Rule("23/3"),
                life.Rule("Life"),
                life.Rule(life.Rule("b3s23")),
                life.Rule("LifeHistory", marks=False),
            }
        )
        == 1
    )
    others = [life.Rule(text) for text in ("Life", "Life:T5,5", "Life:T0,0", "HighLife")]
    assert len({*others, life.Rule("LifeHistory")}) == 5
    with pytest.raises(AttributeError):
        others[0].states = 3


@pytest.mark.parametrize("text", [*TEXTS, "LifeSuper", "Life:T0,0"])
def test_it_is_made_again_from_its_repr_a_copy_and_a_pickle(text):
    rule = life.Rule(text)
    assert (
        eval(repr(rule), {"Rule": life.Rule})
        == copy.deepcopy(rule)
        == pickle.loads(pickle.dumps(rule))
        == rule
    )


def set_rule(rule):
    u = life.Universe.from_array(SOUP, rule="Life" + (life.Rule(rule).grid or ""))
    u.rule = rule
    return u.step(2)


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(
    "call",
    [
        lambda rule: life.step(SOUP, 3, rule=rule).tolist(),
        lambda rule: life.step(SOUP, 3, rule=[rule, rule]).tolist(),
        lambda rule: life.neighbours(SOUP, rule=rule).tolist(),
        lambda rule: life.measure(SOUP, 3, rule=rule).births.tolist(),
        lambda rule: life.Universe(rule=rule),
        lambda rule: life.Universe.from_array(SOUP, rule=rule).step(2),
        lambda rule: life.Universe.from_cells([(1, 2)], rule=rule),
        lambda rule: life.pattern("glider", rule=rule).step(2),
        lambda rule: life.identify(np.pad(SOUP[:4, :4], 4), 20, rule=rule),
        set_rule,
    ],
)
def test_it_does_what_its_text_does(call, text):
    assert call(life.Rule(text)) == call(text)


def test_the_census_and_the_checker_take_it():
    rule = life.Rule("HighLife")
    assert life.census(3, rng=1, workers=1, rule=rule) == life.census(3, rng=1, workers=1, rule="HighLife")
    frames = life.Universe.from_array(SOUP, rule=rule).generations(3)
    assert life.check("\n".join(map(str, frames)), rule=rule).correct


def test_it_keeps_its_file_while_a_text_reads_that_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "Drift.rule"
    path.write_text(DRIFT.format(1))
    rule = life.Rule("Drift")
    stored = pickle.dumps(rule)
    path.write_text(DRIFT.format(2))
    assert life.step([[1, 0, 0]], rule="Drift").tolist() == [[1, 2, 0]] and life.Rule(path) != rule
    path.unlink()
    for kept in (rule, pickle.loads(stored)):
        assert life.step([[1, 0, 0]], rule=kept).tolist() == [[1, 1, 0]]
        assert "@RULE Drift" in life.Universe(rule=kept).to_text()


def test_a_file_takes_over_a_name_that_was_already_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert life.Rule("StarWars").states == 4
    (tmp_path / "StarWars.rule").write_text(DRIFT.format(1).replace("Drift", "StarWars"))
    assert life.Rule("StarWars").states == 3


@pytest.mark.parametrize(
    ("text", "error"), [("B9/S", life.RuleError), ("Life:X", life.RuleError), (3, TypeError)]
)
def test_what_is_no_rule_is_refused(text, error):
    with pytest.raises(error):
        life.Rule(text)
