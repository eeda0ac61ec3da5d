"""Figures are from the Life Lexicon and Catagolue, or were computed with bgolly."""

import json
import pickle
from itertools import product

import pytest
from support import golly, reference
from support.programs import PATTERNS, run_life
from support.seeds import cells_of

import life
from life._analysis.names import name_of
from life._binding.rules import parse_rule

GLIDER = "xq4_153"
BLOCK = "xs4_33"
BLINKER = "xp2_7"

# period, displacement, apgcode, cells
PERIODIC = {
    "blinker": (2, None, "xp2_7", "3o!"),
    "toad": (2, None, "xp2_7e", "b3o$3o!"),
    "beacon": (2, None, "xp2_318c", "2o$o$3bo$2b2o!"),
    "clock": (2, None, "xp2_2a54", "2bo$obo$bobo$bo!"),
    "pulsar": (
        3,
        None,
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    "mold": (4, None, "xp4_37bkic", "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!"),
    "octagon II": (5, None, "xp5_idiidiz01w1", "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"),
    "unix": (6, None, "xp6_ccb7w66z066", "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!"),
    "figure eight": (8, None, "xp8_gk2gb3z11", "3o$3o$3o$3b3o$3b3o$3b3o!"),
    "Kok's galaxy": (
        8,
        None,
        "xp8_4b23021eaz57840c4d2",
        "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!",
    ),
    "tumbler": (14, None, "xp14_j9d0d9j", "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"),
    "pentadecathlon": (15, None, "xp15_4r4z4r4", "2bo4bo$2ob4ob2o$2bo4bo!"),
    "queen bee shuttle": (
        30,
        None,
        "xp30_32aczw8kqrqk8zzzy033",
        "9bo$7bobo$6bobo$2o3bo2bo$2o4bobo$7bobo8b2o$9bo8bobo$20bo$20b2o!",
    ),
    "glider": (4, (-1, -1), "xq4_153", "3o$o$bo!"),
    "LWSS": (4, (-2, 0), "xq4_6frc", "bo2bo$o$o3bo$4o!"),
    "MWSS": (4, (-2, 0), "xq4_27dee6", "3bo$bo3bo$o$o4bo$5o!"),
    "HWSS": (4, (-2, 0), "xq4_27deee6", "3b2o$bo4bo$o$o5bo$6o!"),
    "dart": (
        3,
        (0, -1),
        "xq3_mhqkzarahh0heezdhb5",
        "7bo$6bobo$5bo3bo$6b3o2$4b2o3b2o$2bo3bobo3bo$b2o3bobo3b2o$o5bobo5bo$bob2obobob2obo!",
    ),
    "loafer": (7, (-1, 0), "xq7_3nw17862z6952", "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"),
    "weekender": (
        7,
        (0, -2),
        "xq7_7dfxg88gxfd7zw123u2222u321",
        "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
    ),
    "copperhead": (
        10,
        (0, -1),
        "xq10_o5995ozes88sezw33",
        "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o!",
    ),
}
# settles at, population, cells
METHUSELAHS = {
    "R-pentomino": (1103, 116, "b2o$2o$bo!"),
    "acorn": (5206, 633, "bo$3bo$2o2b3o!"),
    "diehard": (130, 0, "6bo$2o$bo3b3o!"),
    "rabbits": (17331, 1744, "o3b3o$3o2bo$bo!"),
    "bunnies": (17332, 1744, "o5bo$2bo3bo$2bo2bobo$bobo!"),
    "Lidka": (29053, 1625, "10b3o$10bo$10bo3bo$11bo2bo$12b3o2$bo$obo$bo!"),
    "B-heptomino": (148, 28, "ob2o$3o$bo!"),
    "pi-heptomino": (173, 55, "3o$obo$obo!"),
    "thunderbird": (243, 46, "3o2$bo$bo$bo!"),
}


def orientations(universe, displacement=None):
    """The universe turned and flipped in all eight ways, each with what becomes of the displacement."""
    for flip, turns in product((False, True), range(4)):
        dx, dy = displacement or (0, 0)
        dx = -dx if flip else dx
        for _ in range(turns):
            dx, dy = dy, -dx
        yield (universe.flipped(1) if flip else universe).rotated(turns), displacement and (dx, dy)


def beside(*placings):
    universe = life.Universe(edges="plane")
    for name, row, col in placings:
        universe.place(life.pattern(name), row, col)
    return universe


@pytest.mark.parametrize("name", PERIODIC)
def test_oscillators_and_spaceships(name):
    period, displacement, apgcode, cells = PERIODIC[name]
    for universe, moved in orientations(life.parse(cells), displacement):
        found = life.identify(universe)
        assert (found.kind, found.period) == ("spaceship" if moved else "oscillator", period)
        assert (found.displacement, found.apgcode, found.objects) == (moved, apgcode, {apgcode: 1})


@pytest.mark.parametrize("name", METHUSELAHS)
def test_methuselahs(name):
    settles_at, population, cells = METHUSELAHS[name]
    views = list(orientations(life.parse(cells)))
    first, *others = (life.identify(universe) for universe, _ in views[:: 1 if settles_at < 10_000 else 7])
    assert first.kind == ("settles" if population else "dies")
    assert (first.settles_at, first.population) == (settles_at, population)
    assert others in ([first], [first] * 7)


def test_what_the_r_pentomino_leaves():
    assert str(life.identify(life.pattern("r_pentomino"))).splitlines() == [
        "It settles at generation 1103, with 116 cells.",
        "25 objects, of which 6 escape:",
        "  8  block    xs4_33",
        "  6  glider   xq4_153",
        "  4  blinker  xp2_7",
        "  4  beehive  xs6_696",
        "  1  boat     xs5_253",
        "  1  ship     xs6_356",
        "  1  loaf     xs7_2596",
        "The library has it as R-pentomino.",
    ]


def test_sir_robin_in_every_orientation():
    for universe, moved in orientations(life.pattern("sir_robin"), (-1, -2)):
        found = life.identify(universe)
        assert (found.kind, found.period, found.displacement, found.speed) == (
            "spaceship",
            6,
            moved,
            "(2,1)c/6",
        )


@pytest.mark.parametrize(
    ("name", "speed"),
    [
        ("glider", "c/4 diagonal"),
        ("LWSS", "c/2 orthogonal"),
        ("weekender", "2c/7 orthogonal"),
        ("toad", None),
    ],
)
def test_speeds(name, speed):
    assert life.identify(life.parse(PERIODIC[name][3])).speed == speed


@pytest.mark.parametrize(
    ("name", "kind", "period", "displacement", "output"),
    [
        ("gosper_gun", "gun", 30, None, {GLIDER: 1}),
        ("puffer", "puffer", 8, (4, 0), None),  # its trail is unbroken
        ("space_rake", "puffer", 20, (10, 0), {GLIDER: 1}),
        ("switch_engine", "puffer", 288, (-24, -24), {BLOCK: 8}),
    ],
)
def test_guns_and_puffers(name, kind, period, displacement, output):
    for universe, moved in orientations(life.pattern(name), displacement):
        found = life.identify(universe)
        assert (found.kind, found.period, found.displacement, found.objects) == (kind, period, moved, output)


def test_an_unbroken_trail_is_called_so():
    assert "\nIt stretches a trail between its two ends.\n" in str(life.identify(life.pattern("puffer")))


def test_two_switch_engines_that_fly_apart():
    engine = life.pattern(
        "switch_engine"
    )  # it flies up and to the left, and lays 8 blocks in 288 generations
    both = engine.copy().place(engine.rotated(2), 100, 100)
    found = life.identify(both)
    assert found == life.Identity(kind="puffer", period=288, objects={BLOCK: 16})
    assert "\nIts engines go different ways.\n" in str(found)
    assert both.advanced(288 * 11).population - both.advanced(288 * 10).population == 16 * 4


def test_a_gun_and_a_puffer_have_their_common_period():
    found = life.identify(beside(("switch_engine", 0, 0), ("gosper_gun", 100, 100)))
    assert found == life.Identity(
        kind="puffer", period=1440, objects={GLIDER: 1440 // 30, BLOCK: 1440 // 288 * 8}
    )


def test_engines_that_fly_at_each_other_are_not_proved():
    engine = life.pattern("switch_engine")
    assert life.identify(engine.copy().place(engine.rotated(2), -1000, -1000), 4000).kind == "unknown"


@pytest.mark.parametrize("name", ["koks_galaxy", "relay"])
@pytest.mark.parametrize("row", [-19, -40, -300])
def test_an_oscillator_beside_a_gun_is_no_part_of_its_period(name, row):
    found = life.identify(beside(("gosper_gun", 0, 0), (name, row, 0)))
    assert found == life.Identity(kind="gun", period=30, objects={GLIDER: 1})


def test_a_puffer_whose_smoke_takes_thousands_of_generations_to_settle():
    for turns, moved in (0, (70, 0)), (1, (0, -70)):
        found = life.identify(life.pattern("puffer_train").rotated(turns))
        assert (found.kind, found.period, found.displacement, found.settles_at) == (
            "puffer",
            140,
            moved,
            1960,
        )


@pytest.mark.parametrize(
    ("cells", "objects"),
    [
        ("2ob2o$2ob2o!", {BLOCK: 2}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {BLINKER: 4}),
        ("2o$obo$b2o$3b2o$3bobo$4b2o!", {"xs12_g8o653z11": 1}),  # ship-tie
        ("2o$o2bo$2b2o!", {"xs6_39c": 1}),  # aircraft carrier: neither half stands alone
        ("2o$2o2$4o$o2bo!", {"xs10_32qr": 1}),  # the table needs the block
        ("3o5b3o$o7bo$bo7bo!", {GLIDER: 2}),
    ],
)
def test_objects_are_separated_as_catagolue_does(cells, objects):
    for universe, _ in orientations(life.parse(cells)):
        assert life.identify(universe).objects == objects


def test_a_glider_on_course_for_a_distant_block_has_not_settled():
    universe = life.parse("bo$2bo$3o!").place(life.pattern("block"), 1000, 1000)
    assert life.identify(universe, 3000).kind == "unknown"
    assert "a spaceship may yet hit another.\nIt had 9 cells" in str(life.identify(universe, 3000))
    assert life.identify(universe).settles_at > 3900
    near_miss = life.parse("bo$2bo$3o!").place(life.pattern("block"), 1000, 1010)
    assert (life.identify(near_miss, 100).kind, life.identify(near_miss).settles_at) == ("settles", 0)


def test_a_fast_ship_behind_a_slow_one_has_not_settled():
    lwss, loafer = (life.parse(PERIODIC[name][3]) for name in ("LWSS", "loafer"))
    chase = loafer.copy().place(lwss, 2, 2000)
    assert life.identify(chase, 5000).kind == "unknown"
    crashed = life.identify(chase)
    assert crashed.settles_at > 5500
    assert chase.step(crashed.settles_at + 840 * 10**6).population == crashed.population
    assert life.identify(loafer.place(lwss, 2, -2000)).settles_at == 0


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("Life/Guns/gun-p165mwss.rle", ("gun", 165, None, {"xq4_27dee6": 1})),
        ("Life/Guns/period-52-glider-gun.rle", ("gun", 52, None, {GLIDER: 1})),
        ("Life/Rakes/2c5-engineless-rake-p185.rle", ("puffer", 185, "2c/5 orthogonal", {GLIDER: 1})),
    ],
)
def test_gollys_guns_and_rakes_are_what_their_names_say(file, expected):
    found = life.identify(life.load(golly.patterns_folder() / file))
    assert (found.kind, found.period, found.speed, found.objects) == expected


def test_a_gun_is_not_called_one_while_something_stands_in_its_way():
    eaten = life.pattern("gun_and_eater")
    top, left = eaten.bounds.bottom - 3, eaten.bounds.right - 3
    universe = life.pattern("gosper_gun").place(eaten[top:, left:], top + 300, left + 300)
    assert life.identify(universe, 1000).kind == "unknown"
    found = life.identify(universe)
    assert (found.kind, found.period) == ("settles", 30)


def test_a_puffer_is_not_called_one_while_something_stands_in_its_way():
    assert life.identify(beside(("puffer", 0, 0), ("block", 8, 3000)), 2000).kind == "unknown"
    assert life.identify(beside(("space_rake", 0, 0), ("block", 8, 3000)), 2000).kind == "unknown"
    assert life.identify(beside(("space_rake", 0, 0), ("block", 80, 3000)), 2000).kind == "puffer"


@pytest.mark.parametrize(
    ("apgcode", "rule", "name"),
    [
        (GLIDER, "B36/S23", "glider"),
        (BLINKER, "B36/S23", "blinker"),
        (BLOCK, "B3/S3", "block"),
        ("xp2_318c", "B3/S234", None),
        ("xp2_7e", "B3/S123", None),
    ],
)
def test_another_rule_shares_a_name_only_with_the_same_phases(apgcode, rule, name):
    assert name_of(apgcode, parse_rule(rule)) == name


@pytest.mark.parametrize(
    ("ship", "row", "phase", "sparks"), [("hwss", -7, 8, [57]), ("mwss", -5, 9, [45, 56])]
)
def test_a_spark_between_a_ship_and_an_oscillator_puts_off_the_settling(ship, row, phase, sparks):
    parts = life.pattern(ship), life.pattern("pentadecathlon").advanced(phase).shifted(row, 25)
    both = parts[0] | parts[1]
    differs = [n for n in range(120) if both.advanced(n) != parts[0].advanced(n) | parts[1].advanced(n)]
    assert differs == sparks
    assert life.identify(both).settles_at == sparks[-1] + 1


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize(("code", "rule"), [("xp15_4r4z4r4", "B3/S23"), ("xp4_33", "B013468/S02")])
@pytest.mark.filterwarnings("ignore:under a B0 rule")
def test_a_pattern_may_outgrow_a_word_within_its_period(code, rule, turns):
    one = life.parse(code, rule=rule).rotated(turns)
    period = life.identify(one).period
    for gap in range(44, 64):
        found = life.identify(one | one.shifted(gap, 0) | one.shifted(0, gap))
        assert (found.kind, found.period, found.objects) == ("oscillator", period, {code: 3})
        assert found.apgcode.startswith(f"xp{period}_")


def test_the_words_outlive_the_universe_and_survive_a_pickle():
    universe = life.pattern("r_pentomino")
    words, found = str(life.identify(universe)), life.identify(universe)
    universe.clear().rule = "Seeds"
    assert str(pickle.loads(pickle.dumps(found))) == words == str(found)


def test_a_steady_population_is_no_period():
    found = life.identify(life.parse("3o$o$bo8$10bo$11bo$9b3o!"))
    assert (found.kind, found.settles_at, found.period, found.objects) == ("settles", 0, None, {GLIDER: 2})


def test_the_period_of_several_oscillators_is_their_common_one():
    found = life.identify(beside(("pentadecathlon", 0, 0), ("koks_galaxy", 30, 0), ("relay", 60, 0)))
    assert (found.kind, found.period, len(found.objects)) == ("oscillator", 120, 3)


def test_a_period_far_beyond_the_budget_is_proved_object_by_object():
    collection = life.load(golly.patterns_folder() / "Life/Oscillators/low-period.rle")
    found = life.identify(collection, 8000)
    assert (found.kind, found.period) == ("oscillator", 720720)
    assert collection.copy().step(found.period) == collection


def test_a_large_oscillator_is_found_among_other_ash():
    found = life.identify(beside(("relay", 0, 0), ("diehard", 200, 0), ("block", -50, 0)))
    assert (found.kind, found.settles_at, found.period, len(found.objects)) == ("settles", 130, 60, 2)


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S125", "B3678/S34678"])
def test_a_cycle_is_the_one_that_the_plain_rule_gives(rule):
    cycles = 0
    for rng in range(25):
        universe = life.Universe(edges="plane", rule=rule).place(life.Universe.random(5, 5, rng=rng))
        cells, seen = cells_of(universe), {}
        while len(seen) < 100 and (shape := frozenset(reference.at_origin(cells))) not in seen:
            seen[shape] = len(seen)
            cells = reference.step(cells, rule=rule)
        found = life.identify(universe)
        assert found.kind not in ("unknown", "gun", "puffer"), rng
        if len(seen) < 100:
            period = len(seen) - seen[shape] if cells else None
            assert (found.settles_at, found.period, found.population) == (seen[shape], period, len(shape)), (
                rng
            )
            cycles += 1
        elif found.period or found.kind == "dies":
            assert found.settles_at + (found.period or 1) >= 100, rng
        else:
            assert any(code.startswith("xq") for code in found.objects), rng  # so it never repeats as a whole
    assert cycles > 15


def test_the_universe_is_left_alone_and_its_generation_counts():
    universe = life.pattern("r_pentomino").step(100).shifted(10**30, -(10**30))
    before = universe.copy()
    assert life.identify(universe).settles_at == 1103
    assert (universe, universe.generation) == (before, 100)


@pytest.mark.parametrize(
    ("name", "edges", "words"),
    [
        ("r_pentomino", "plane", "It has already settled by generation 2000,"),
        ("diehard", "plane", "Nothing is alive."),
        ("diehard", "torus", "On the 80x80 torus, nothing is alive."),
    ],
)
def test_no_claim_is_made_about_generations_before_the_seed(name, edges, words):
    size = {"width": 80, "height": 80} if edges == "torus" else {}
    assert str(life.identify(life.pattern(name, edges=edges, **size).step(2000))).startswith(words)


def test_a_spent_budget_says_what_it_saw():
    found = life.identify(life.pattern("r_pentomino"), 1000)
    assert found == life.Identity(kind="unknown", name="R-pentomino")
    assert "by generation 1000 it was not proved" in str(found) and "from 5 cells to 156" in str(found)


def test_limits_are_named():
    assert "268,435,456 cells across" in str(life.identify(beside(("block", 0, 0), ("block", 0, 10**15))))
    assert "1,000,000 cells" in str(life.identify(life.pattern("gosper_gun").step(10**9)))
    with pytest.raises(life.TooBigError, match="100,000,000 generations"):
        life.identify(life.pattern("block"), 10**9)
    with pytest.raises(TypeError, match="Universe is needed"):
        life.identify("glider")


@pytest.mark.parametrize(
    ("file", "options", "expected"),
    [
        ("block", {}, ("still life", 0, 1, {BLOCK: 1})),
        ("blinker", {}, ("oscillator", 0, 2, {BLINKER: 1})),
        ("glider", {}, ("oscillator", 0, 1600, {GLIDER: 1})),
        ("glider", {"width": 9, "height": 9, "edges": "dead"}, ("settles", 15, 1, {BLOCK: 1})),
        ("diehard", {"width": 80, "height": 80}, ("dies", 130, None, {})),
    ],
)
def test_a_field_gives_its_cycle(file, options, expected):
    found = life.identify(life.load(PATTERNS / f"{file}.txt", **options))
    assert (found.kind, found.settles_at, found.period, found.objects) == expected


@pytest.mark.parametrize(("name", "apgcode"), [("block", BLOCK), ("blinker", BLINKER), ("glider", GLIDER)])
def test_an_object_is_found_anywhere_on_a_torus(name, apgcode):
    torus = life.pattern(name, width=9, height=7)
    for rows, cols in product(range(2, 7), range(3, 9)):  # inside, and across each edge and the corner
        assert life.identify(torus.shifted(rows, cols)).objects == {apgcode: 1}


def test_a_huge_field_is_searched_for_as_long_as_its_live_cells_allow():
    huge = "Life:T1000000,1000000"
    assert life.identify(life.pattern("pulsar", rule=huge)).period == 3
    assert life.identify(life.pattern("diehard", rule=huge)).settles_at == 130
    assert "by generation 100000." in str(life.identify(life.pattern("glider", rule=huge)))
    assert life.identify(life.pattern("diehard", rule=huge), 10).kind == "unknown"


def test_what_only_a_field_allows_has_no_apgcode():
    stripe = life.Universe.from_array([[0] * 5, [0] * 5, [1] * 5, [1] * 5], rule="B4/S5")
    assert life.identify(stripe) == life.Identity(kind="still life", period=1, settles_at=0, population=10)
    assert life.identify(life.Universe.random(80, 25, rng=1), 10).kind == "unknown"


def test_the_command():
    assert run_life("identify", "xq4_6frc").stdout.startswith("It is a spaceship with period 4")
    assert json.loads(run_life("identify", "--json", stdin="3o$o$bo!").stdout) == {
        "kind": "spaceship",
        "period": 4,
        "displacement": [-1, -1],
        "speed": "c/4 diagonal",
        "apgcode": GLIDER,
        "name": "glider",
        "settles_at": 0,
        "population": 5,
        "objects": {GLIDER: 1},
        **dict.fromkeys(
            ["volatility", "strict_volatility", "rotor", "stator", "tail_displacement", "seen_growth"]
        ),
        "heat": 4,
        "mod": 2,
        "min_population": 5,
        "max_population": 5,
        "box": [3, 3],
        "symmetry": "C1",
        "min_rule": "B3aijn/S2ae3jnr",
        "max_rule": "B2ikn34-r5-n678/S0234-k5678",
    }
    unknown = run_life("identify", "acorn", "-g", "100")
    assert (unknown.returncode, unknown.stdout[:8]) == (0, "Unknown:")
