"""What users stored with a release opens whole. Each folder in saved/ was written by that commit."""

import pickle
import shutil

import numpy as np
import pytest
from support.programs import ROOT

import life

SAVED = ROOT / "tests/project/saved/66b4bc9"
LATER = ROOT / "tests/project/saved/108a84d"
DESCRIPTION = "Café", "Author: Bill Gosper\nA second line"

FAR = life.pattern("glider").step(10**20)
NEAR = life.pattern("glider").shifted(-7, 5).step(2)
FIELD = life.pattern("acorn", width=70, height=30, edges="dead", rule="HighLife").step(25)


class UsersObjects(pickle.Unpickler):
    """objects.pickle also holds a message to a cluster's worker, which no user stores. That is left out."""

    def find_class(self, module, name):
        if np.__version__.startswith("1."):  # the arrays were pickled under NumPy 2, which renamed this
            module = module.replace("numpy._core", "numpy.core")
        return (
            type(name, (), {"__new__": lambda *_: None})
            if name == "Batch"
            else super().find_class(module, name)
        )


@pytest.fixture(scope="module")
def pickled():
    with open(SAVED / "objects.pickle", "rb") as file:
        return UsersObjects(file).load()


@pytest.mark.parametrize(("key", "expected"), [("far", FAR), ("near", NEAR), ("field", FIELD)])
def test_a_pickled_universe(pickled, key, expected):
    u = pickled[key]
    assert (u, u.generation, u.name, u.comments) == (expected, expected.generation, *DESCRIPTION)


@pytest.mark.parametrize("universe", [NEAR, FIELD], ids=["plane", "field"])
def test_a_pickle_of_version_2_which_has_no_grid(universe):
    state = universe.__getstate__() | {"version": 2}
    del state["grid"]
    u = life.Universe.__new__(life.Universe)
    u.__setstate__(state)
    assert (u, u.generation) == (universe, universe.generation)


def test_the_other_pickles(pickled):
    assert pickled["torus"] == life.Universe.random(9, 5, rng=1)
    assert pickled["far"].engine == "hashlife"
    assert pickled["bounds"] == NEAR.bounds
    assert (pickled["identity"].speed, "xq4_153" in str(pickled["identity"])) == ("c/4 diagonal", True)
    assert pickled["census"].objects == life.census(20, rng=1).objects
    assert pickled["census"].samples["xs4_33"] == [0] and "--rng 1" in str(pickled["census"])
    assert isinstance(pickled["error"], life.LifeError) and isinstance(pickled["error"], ValueError)


def test_a_pickled_census_of_an_array_keeps_its_soups():
    found = pickle.loads((LATER / "array_census.pickle").read_bytes())
    assert found.samples == {"xp2_7": [0], "xs4_33": [1]} and found.soup(1) == life.parse("2o$o!")


@pytest.mark.parametrize("folder", [SAVED, LATER], ids=["version 1", "version 2"])
def test_a_checkpoint_resumes(folder, tmp_path):
    path = shutil.copy(folder / "checkpoint.json", tmp_path)
    assert life.census(30, checkpoint=path) == life.census(30, rng=1, generations=30000)


@pytest.mark.parametrize(
    ("name", "expected", "generation"),
    [
        ("field.rle", FIELD, 25),
        ("field.mc", FIELD, 25),
        ("field.lif", FIELD, 0),
        ("field.txt", life.Universe.from_array(FIELD[:, :]), 0),
        ("far.mc.gz", FAR, 10**20),
        ("near.rle", NEAR, 2),
        ("near.cells", life.Universe.from_array(NEAR[:, :], edges="plane"), 0),
    ],
)
def test_a_pattern_file(name, expected, generation):
    u = life.load(SAVED / name)
    assert (u, u.generation, u.name, u.comments) == (expected, generation, *DESCRIPTION)


def test_a_life_106_file():
    assert life.load(SAVED / "near.106") == NEAR


# ---- Commit 108a84d ----

DRIFT = (
    "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,2\n2,0,0,0,1,1\n"
)


def blinking():
    glider = life.pattern("glider")
    glider.rule = "B0123/S1"
    return glider


UNIVERSES = {
    "brain": life.pattern("block", rule="/2/3").step(5),
    "history": life.pattern("glider", rule="LifeHistory").step(9),
    "wire": life.parse("x = 4, y = 1, rule = WireWorld\nBACC!").step(1),
    "own rule": life.parse(f"x = 1, y = 1, rule = Drift\nA!\n{DRIFT}").step(4),
    "klein": life.pattern("acorn", rule="tlife:K30*+1,20").step(12),
    "tube": life.pattern("glider", rule="B3/S23:T0,8").step(50),
    "blinking": blinking().step(3),
    "small range": life.Universe.random(7, 6, rng=2, rule="Bosco"),
    "vast": life.pattern("glider", width=30000, height=30000).step(7),
}


@pytest.fixture(scope="module")
def pickled_later():
    with open(LATER / "objects.pickle", "rb") as file:
        return UsersObjects(file).load()


@pytest.mark.parametrize("key", UNIVERSES)
def test_a_pickle_of_version_3(pickled_later, key):
    u, expected = pickled_later[key], UNIVERSES[key]
    assert (u, u.generation, u.name) == (expected, expected.generation, "Café")
    assert u.advanced(3) == expected.advanced(3)


def test_pickled_results(pickled_later):
    found, glider = pickled_later, life.pattern("glider")
    assert str(found["identity"]) == str(life.identify(life.pattern("pulsar")))
    assert [(each.name, each.cells.population) for each in found["objects"]] == [("block", 4), ("glider", 5)]
    assert found["matches"] == life.pattern("r_pentomino").step(1103).find(glider)
    assert found["measures"].births.tolist() == [2, 2, 2]
    assert found["verdict"].correct and found["verdict"].frames == 3 and "orrect" in str(found["verdict"])
    assert found["census"] == life.census(20, rng=1, generations=30000, workers=1)
    assert found["animation"].generations == (0, 1, 2)
    assert isinstance(found["error"], life.LifeError) and isinstance(found["error"], ValueError)
    assert found["digests"] == [glider.digest(), UNIVERSES["brain"].digest()]


@pytest.mark.filterwarnings("ignore:.*under a B0 rule")
@pytest.mark.parametrize(
    "name",
    [
        "brain.rle",
        "brain.mc",
        "brain.png",
        "own.rle",
        "history.rle",
        "klein.pbm",
        "klein.png",
        "tube.rle",
        "blinking.rle",
    ],
)
def test_a_later_pattern_file(name):
    key = name.partition(".")[0].replace("own", "own rule")
    u, expected = life.load(LATER / name, marks=key == "history"), UNIVERSES[key]
    assert (u, u.generation) == (expected, expected.generation)


def test_an_array_file():
    assert life.load(LATER / "torus.npy") == life.Universe.random(9, 5, rng=1)
