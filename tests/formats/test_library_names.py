import pytest

import life


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("MWSS", "mwss"),
        ("heavyweight spaceship", "hwss"),
        ("Herschel", "herschel"),
        ("pi", "pi_heptomino"),
        ("pi-heptomino", "pi_heptomino"),
        ("B heptomino", "b_heptomino"),
        ("Simkin's gun", "simkin_gun"),
        ("Simkin glider gun", "simkin_gun"),
    ],
)
def test_a_pattern_is_found_as_people_type_it(typed, name):
    assert name in life.patterns()
    assert life.pattern(typed) == life.pattern(name)
