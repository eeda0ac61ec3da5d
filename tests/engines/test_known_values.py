"""Figures from outside this project: those of the Life Lexicon, and those that bgolly gives."""

import json

import pytest
from support import golly
from support.programs import run_life

import life

# Seed, the generation where it settles, the populations just before and then, and the bounds then.
METHUSELAHS = {
    "R-pentomino": ("b2o$2o$bo!", 1103, 118, 116, (-240, -258, 260, 266)),
    "acorn": ("bo$3bo$2o2b3o!", 5206, 635, 633, (-1123, -1247, 1201, 1249)),
    "diehard": ("6bo$2o$bo3b3o!", 130, 2, 0, None),
    "rabbits": ("o3b3o$3o2bo$bo!", 17331, 1746, 1744, (-4299, -4306, 4294, 4031)),
    "bunnies": ("o5bo$2bo3bo$2bo2bobo$bobo!", 17332, 1746, 1744, (-4298, -4305, 4295, 4032)),
    "Lidka": ("10b3o$10bo$10bo3bo$11bo2bo$12b3o2$bo$obo$bo!", 29053, 1625, 1625, (-7251, -7072, 7090, 7249)),
    "B-heptomino": ("ob2o$3o$bo!", 148, 31, 28, (-33, -19, 27, 30)),
    "pi-heptomino": ("3o$obo$obo!", 173, 57, 55, (-22, -11, 24, 19)),
    "thunderbird": ("3o2$bo$bo$bo!", 243, 46, 46, (-16, -10, 18, 17)),
}


def report(*arguments):
    result = run_life("run", *arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize("engine", ["auto", "tiles", "hashlife"])
@pytest.mark.parametrize("name", METHUSELAHS)
def test_a_methuselah_reaches_its_population_and_box(name, engine):
    seed, settles_at, before, population, bounds = METHUSELAHS[name]
    u = life.parse(seed, engine=engine)
    assert u.step(settles_at - 1).population == before
    assert (u.step().population, u.bounds) == (population, bounds)


@pytest.mark.parametrize(
    ("count", "generation", "population"),
    [
        ("1000", 1000, 213),
        ("1e9", 10**9, 166666713),
        ("2^64", 2**64, 3074457345618258644),
        ("10^30", 10**30, 166666666666666666666666666713),
        ("2^100", 2**100, 211275100038038233582783867604),
        ("1e100", 10**100, 48 + 5 * (10**100 // 30)),  # 48 cells at generation 10, and a glider every 30
    ],
)
def test_the_gosper_gun_at_any_generation(count, generation, population):
    found = report("gosper_gun", "-g", count)
    assert (found["generation"], found["population"]) == (generation, population)


def test_gollys_breeder_at_2_to_the_30():
    (breeder,) = golly.patterns_folder().rglob("breeder.lif")
    assert report(breeder, "-g", "2^30")["population"] == 1501200785119337


@pytest.mark.parametrize("engine", ["auto", "hashlife"])
def test_a_tight_memory_cap_gives_the_same_answer(engine):
    assert report("acorn", "-g", 5206, "--memory", 4, "--engine", engine)["population"] == 633


@pytest.mark.parametrize("extra", [0, 7])
def test_a_glider_on_the_torus_at_10_to_the_18(extra):
    # It laps the 80x25 torus every 1600 generations, which divides 10^18.
    u = life.pattern("glider", width=80, height=25)
    assert u.copy().step(10**18 + extra) == u.step(extra)


def test_the_ash_of_a_soup_has_the_published_density():
    ash = life.Universe.random(1024, 1024, rng=1).step(10_000)
    assert ash.population / 1024**2 == pytest.approx(0.0287, abs=0.001)
