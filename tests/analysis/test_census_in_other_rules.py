"""Objects and the census under Generations and on hexagons. The codes and counts are lifelib 2.5.6's."""

from collections import Counter

import numpy as np
import pytest

import life

COUNTS = {
    ("g3b34s12", "C1", 40): "xs2_3 110 xs2_12 99 xs3_124 16 xp6_136 10 xq5_699 6 xs4_1248 4",
    ("g11b3s23", "D8_1", 20): "xs4_33 188 xs7_178c 8 xs6_356 8 xs6_bd 8 xs4_252 6 xs12_g4q453z11 4 "
    "xs12_g8o653z11 4 xs7_2596 4 xp11_318c 4",
    ("b2s34h", "C1", 40): "xp2_3 146 xp2_142 21 xp4_29 14 xp2_13 10 xp4_14g 7 xp2_145 3 xp3_356 3",
    ("b2os2m34h", "C1", 8): "xp2_16 9 xp2_356 1 xp30_26rdiuagzx35e 1 xp3_2ebdmo 1 xq48_3dd7 1 xp5_ebd7 1 "
    "xp8_5f 1 xp2_1eke2c 1 xp30_8humo8gg0cmqez01625688nrd 1",
    ("g4b2s345", "C1", 1): "xp4_1ek_ig14_2g 1 xq1_112_66c_224 1 xq1_11_66_22 1 xq1_48zw11_36oo_24gg 1 "
    "xq1_4gzw11_3coo_28gg 1 xq4_g4anv4zx1x5_0o08z3w8s172_08z1xg122 1 "
    "xq4_08428y1gz14gy0lnha8zx11x11_o6310s8g1h2z03coox8c06_g43wkxhz028ggx8c04 1",
}
OF_SIX_LAYERS = "xp32_ss2gzw11_wsfm76cg_x86668_wke2024_ws6i1_x1/g11b3s23"
CODES = ["xq1_03_3/g3b2s", "xp4_1ek_ig14_2g/g4b2s345", "xq48_3dd7/b2os2m34h", "xp4_14g/b2s34h", OF_SIX_LAYERS]


@pytest.mark.parametrize(("rule", "symmetry", "soups"), COUNTS)
def test_the_counts_are_those_of_lifelib(rule, symmetry, soups):
    words = COUNTS[rule, symmetry, soups].split()
    expected = dict(zip(words[::2], map(int, words[1::2]), strict=True))
    found = life.census(soups, root="k_anchor", symmetry=symmetry, rule=rule)
    assert (found.objects, found.unresolved) == (expected, 0)
    assert sum((Counter(life.identify(found.soup(n)).objects) for n in range(soups)), Counter()) == expected


def test_layers_are_read_as_states():
    expected = life.parse("x = 9, y = 6, rule = 23/3/11\n3.B.F$2.ADCIG$2A2D3IH$2AFG3.I$2ADAF3.J$2.2A!")
    assert np.array_equal(life.parse(OF_SIX_LAYERS), expected)


def test_layers_mean_what_the_codes_own_rule_says():
    assert np.asarray(life.parse("xq1_03_3/g3b2s", rule="/2/5")).tolist() == [[2, 1], [2, 1]]


def test_a_tables_layers_are_the_bits_of_its_states():
    assert np.asarray(life.parse("xp1_101_011/WireWorld")).tolist() == [[1, 2, 3]]


def turned(universe, is_hexagonal):
    """By a sixth or a quarter of a turn."""
    states = np.asarray(universe)
    result = np.zeros((2 * sum(states.shape),) * 2, np.uint8)
    for (y, x), state in np.ndenumerate(states):
        result[x, len(states) - y + x * is_hexagonal] = state
    return life.Universe.from_array(result, edges="plane", rule=universe.rule)


@pytest.mark.parametrize("code", CODES)
def test_every_phase_and_orientation_has_one_code(code):
    universe = life.parse(code)
    for _ in range(6):
        universe = turned(universe.step(), code.endswith("h"))
        assert universe.to_text("apgcode") == f"{code}\n"


@pytest.mark.parametrize("rule", ["g4b2s345", "b2os2m34h"])
def test_objects_keep_their_states_and_run_alone(rule):
    ash = life.census(0, root="k_anchor", rule=rule).soup(0).step(1024)
    objects, later = ash.objects(), ash.copy().step()
    assert len(objects) > 1 and sum(each.cells.population for each in objects) == ash.population
    for each in objects:
        assert each.cells.to_text("apgcode") == f"{each.apgcode}/{rule}\n"
        stepped = each.cells.step()
        assert all(later[y, x] == stepped[y, x] for y, x in stepped.live_cells().tolist())
        assert [one.phase for one in stepped.objects()] == [(each.phase + 1) % each.period]


def test_cells_that_touch_only_on_squares_are_two_objects_on_hexagons():
    rule = "B3/S0123456H"
    assert [len(life.parse(seed, rule=rule).objects()) for seed in ("bo$o!", "o$bo!")] == [2, 1]


def test_a_name_from_life_is_not_given_on_hexagons():
    names = [life.identify(life.parse("2o$2o!", rule=rule)).name for rule in ("B/S23H", "23/3/4")]
    assert names == [None, "block"]


@pytest.mark.parametrize("rule", ["B3/S23|B36/S23", "B456/S34L", "Bosco"])
def test_other_rules_are_refused(rule):
    with pytest.raises(life.RuleError, match=r"^a census needs"):
        life.census(1, rule=rule)
