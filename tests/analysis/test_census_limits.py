"""The default limits keep the best finds."""

import json
import shutil

import numpy as np
from support.programs import ROOT

import life

# Dylan Chen's, of 2021.
SOUP_52513M = (
    "3o2b2obob2ob3o$2obob3o4bobo$bo2bo2bobob3obo$2bo2b2o3bo2bo$2bo5bobo3b2o$o4b2o3b3obo$3b2o2bo2bobo2bo$"
    "2b4obo2bob2o$2ob2o2b2o5b2o$ob4obo4b3o$o3b4o2b3o$b10o2b3o$2o3bob3obob3o$b2ob6o3bobo$obo5b4obo$3obobob2o5bo!"
)


def test_the_longest_lived_soup_is_counted():
    soup = life.parse(SOUP_52513M)
    found = life.census(np.asarray(soup)[None])
    assert found.records["longest_lived"]["name"] == "methuselah_52k"
    assert found.objects == life.identify(soup.step(53000)).objects


def test_a_large_soup_is_counted():
    soups = np.random.default_rng(1).random((1, 400, 400)) < 0.4
    found = life.census(soups)
    ash = life.Universe.from_array(soups[0], edges="plane").step(found.records["largest"]["lifespan"])
    assert found.objects == life.identify(ash).objects and found.objects["xs4_33"] > 300


def test_a_long_period_is_counted():
    """Bars of 2x2 blocks act as an exclusive-or rule does."""
    assert life.census(np.ones((1, 2, 74)), rule="B36/S125").objects == {f"xp2044_{'f' * 72}": 1}


def test_an_explosion_is_given_up():
    found = life.census(3, rng=1, rule="B2/S", generations=10**8)
    assert (found.unresolved, found.objects) == (3, {}) and "exploded" in str(found)


def test_a_checkpoint_keeps_its_limit_unless_another_is_asked_for(tmp_path):
    path = shutil.copy(ROOT / "tests/project/saved/108a84d/checkpoint.json", tmp_path / "census.json")
    assert life.census(25, checkpoint=path).generations == 30_000
    assert json.loads(path.read_text())["method"] == 3
    assert life.census(1, checkpoint=tmp_path / "new.json").generations == 100_000


def test_a_lone_cell_beside_a_slow_oscillator_is_counted():
    soup = np.zeros((1, 9, 58))
    soup[0, :2] = soup[0, 8, 0] = 1
    assert life.census(soup, rule="B36/S0125").objects == {f"xp60_{'f' * 56}": 1, "xs1_1": 1}
