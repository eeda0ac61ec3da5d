"""What was written against the first release, or saved by it, still works.

Everything in release/ was run or saved with that release (commit 66b4bc9), and is never to be edited.
The one exception is in client.c.txt: that release refused B0 on the plane, where it now runs.
"""

import pickle
import shutil
import sys

import pytest
from support.programs import ROOT, build_c_program, run

import life

RELEASE = ROOT / "tests/project/release"
SAVED = RELEASE / "saved"
DESCRIPTION = "Café", "Author: Bill Gosper\nA second line"

FAR = life.pattern("glider").step(10**20)
NEAR = life.pattern("glider").shifted(-7, 5).step(2)
FIELD = life.pattern("acorn", width=70, height=30, edges="dead", rule="HighLife").step(25)


def test_the_c_client(tmp_path):
    result = run([build_c_program(RELEASE / "client.c", tmp_path)])
    assert (result.returncode, result.stdout) == (0, (RELEASE / "client.c.txt").read_text())


def test_the_python_client(tmp_path):
    result = run([sys.executable, RELEASE / "client.py"], cwd=tmp_path)
    assert (result.stderr, result.stdout) == ("", (RELEASE / "client.py.txt").read_text())


class UsersObjects(pickle.Unpickler):
    """objects.pickle also holds a message to a cluster's worker, which no user stores. That is left out."""

    def find_class(self, module, name):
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
    found = pickle.loads((SAVED / "array_census.pickle").read_bytes())
    assert found.samples == {"xp2_7": [0], "xs4_33": [1]} and found.soup(1) == life.parse("2o$o!")


def test_the_checkpoint_resumes(tmp_path):
    path = shutil.copy(SAVED / "checkpoint.json", tmp_path)
    assert life.census(30, checkpoint=path) == life.census(30, rng=1)


@pytest.mark.parametrize(
    ("name", "expected", "generation"),
    [
        ("field.rle", FIELD, 25),
        ("field.mc", FIELD, 25),
        ("field.lif", FIELD, 0),
        ("field.txt", life.Universe.from_array(FIELD), 0),
        ("far.mc.gz", FAR, 10**20),
        ("near.rle", NEAR, 2),
        ("near.cells", life.Universe.from_array(NEAR, edges="plane"), 0),
    ],
)
def test_a_pattern_file(name, expected, generation):
    u = life.load(SAVED / name)
    assert (u, u.generation, u.name, u.comments) == (expected, generation, *DESCRIPTION)


def test_a_life_106_file():
    assert life.load(SAVED / "near.106") == NEAR
