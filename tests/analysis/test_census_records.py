"""Sample soups and records, against a look at every soup."""

import numpy as np
import pytest

import life

LIDKA = "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"  # Andrzej Okrasinski and David Bell's, of 13 cells


def lifespan_and_population(soup):
    """The population is periodic once the cells are, so this looks back from there."""
    found = life.identify(soup)
    period = int(
        np.lcm.reduce(
            [1] + [life.identify(life.parse(code, rule=soup.rule)).period for code in found.objects]
        )
    )
    populations = soup.populations(found.settles_at + period)
    unlike = np.flatnonzero(populations[period:] != populations[:-period])
    lifespan = int(unlike[-1]) + 1 if len(unlike) else 0
    return lifespan, int(populations[lifespan])


@pytest.mark.parametrize(
    "options", [{"rng": 1}, {"root": "k_anchor", "symmetry": "D8_1"}, {"rng": 1, "rule": "B3678/S34678"}]
)
def test_the_records_are_the_best_of_all(options):
    found = life.census(150, **options)
    soups = [(number, *lifespan_and_population(found.soup(number))) for number in range(found.soups)]
    expected = {
        "longest_lived": max(soups, key=lambda soup: soup[1]),
        "longest_diehard": max(
            (soup for soup in soups if not soup[2]), key=lambda soup: soup[1], default=None
        ),
        "largest": max(soups, key=lambda soup: soup[2]),
    }
    held = {
        key: each and (each["soup"], each["lifespan"], each["population"])
        for key, each in found.records.items()
    }
    assert held == expected


def test_a_tie_goes_to_the_first_soup():
    soups = np.zeros((100, 3, 8), bool)
    soups[40:] = np.asarray(life.pattern("diehard"))
    records = life.census(soups).records
    assert records["longest_diehard"] == {"soup": 40, "lifespan": 130, "population": 0, "name": None}
    assert (records["longest_lived"]["soup"], records["largest"]["soup"]) == (40, 0)


def test_a_methuselah_is_named_but_is_no_object():
    found = life.census(np.asarray(life.parse(LIDKA, edges="plane"))[None])
    assert found.records["longest_lived"] == {
        "soup": 0,
        "lifespan": 29_055,
        "population": 1625,
        "name": "methuselah_29k",
    }
    assert all(code.startswith("x") for code in found.objects) and "(methuselah_29k)" in str(found)


def test_a_diehard_and_a_large_soup_are_named_only_in_life():
    soups = np.zeros((2, 150, 150), bool)
    glider = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
    soups[0, :3, :3] = glider
    soups[0, 140:142, 141:143] = True  # a block, with which the glider dies
    soups[1, :112, :112] = np.tile(np.pad(np.ones((2, 2)), (0, 2)), (28, 28))
    names = [holder["name"] for holder in life.census(soups).records.values()]
    assert names == [None, "messless_5h", "megasized_31h"]
    assert life.census(soups[1:], rule="HighLife").records["largest"]["name"] is None


def test_the_samples_are_the_first_ten_soups_with_each_object():
    found = life.census(60, root="k_anchor")
    objects = [life.identify(found.soup(number)).objects for number in range(found.soups)]
    assert found.samples == {
        code: [n for n, each in enumerate(objects) if code in each][:10] for code in found.objects
    }
    assert {len(soups) for soups in found.samples.values()} > {1, 10}
