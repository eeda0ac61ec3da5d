"""`identify` on long periods, trails that burn, and growth that it can only measure.

The periods and speeds are those that Golly's files and the Life Lexicon state.
"""

import warnings

import pytest
from support import golly, lexicon

import life
from life._analysis.trend import growth_of
from life._binding import analysis
from life._universe.universe import handle_of

GLIDER = "xq4_153"


def gollys(file):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", life.LifeWarning)
        return life.load(golly.patterns_folder() / file)


def lexicons(name):
    return life.parse(golly.rle(next(entry.cells for entry in lexicon.entries() if entry.name == name)))


def gain_far_ahead(universe, generations):
    later = universe.advanced(100 * generations)
    return later.advanced(generations).population - later.population


@pytest.mark.parametrize("head_start", [0, 3000])  # by then its stream is long enough to pass for a trail
def test_a_rake_of_corderships(head_start):
    found = life.identify(gollys("Life/Rakes/c2-Cordership-rake.rle").step(head_start))
    assert (found.kind, found.period, found.speed) == ("puffer", 240, "c/2 orthogonal")
    assert [(code[:5], count) for code, count in found.objects.items()] == [("xq96_", 1)]


def test_a_rake_with_a_long_period():
    found = life.identify(gollys("Life/Rakes/weekender-distaff.rle.gz"))
    assert found == life.Identity(kind="puffer", period=16982, displacement=(0, -4852), objects={GLIDER: 1})


def test_a_cycle_that_is_too_large_to_take_apart():
    ticker = gollys("Life/Guns/golly-ticker.rle")
    found = life.identify(ticker)
    assert (found.kind, found.period, found.objects) == ("settles", 7544, None)
    before = ticker.step(found.settles_at - 1)
    after = before.advanced(found.period)
    assert before != after and before.step() == after.step()


def test_a_growing_spaceship_in_every_direction():
    ship = lexicons("blinker ship")
    for turns, (dx, dy) in enumerate([(-1, 0), (0, 1), (1, 0), (0, -1)]):
        found = life.identify(ship.rotated(turns))
        assert found == life.Identity(
            kind="puffer", period=156, displacement=(78 * dx, 78 * dy), tail_displacement=(72 * dx, 72 * dy)
        )
    assert str(found).startswith("It is a growing spaceship with period 156")
    assert "\nThe far end of its trail follows at 6c/13 orthogonal.\n" in str(found)
    assert gain_far_ahead(ship, 156) == 3  # one blinker


def test_a_fuse_of_separate_objects():
    found = life.identify(gollys("Life/Puffers/pi-fuse-puffer.rle"))
    assert (found.period, found.displacement, found.tail_displacement) == (90, (45, 0), (27, 0))


def test_a_wick_that_is_far_shorter_than_light_crosses_in_its_period():
    found = life.identify(gollys("Life/Miscellaneous/tubstretch-c124b.rle"))
    assert (found.kind, found.speed, found.tail_displacement) == ("puffer", "c/124 diagonal", None)


def test_a_wick_with_two_ends_that_part():
    found = life.identify(life.parse("b2obo$obobo$4o$obo!", rule="B2k3aeiqr4it/S23-ci4ejnrwyz"))
    assert (found.kind, found.period, found.displacement, found.objects) == ("puffer", 4, None, None)


def test_a_growing_spaceship_is_not_called_one_while_something_is_in_its_way():
    def with_block(row, col):
        return life.identify(lexicons("blinker ship").place(life.pattern("block"), row, col), 9000)

    assert with_block(7, -6000).kind == "unknown"
    assert "Allow more generations" in str(with_block(7, -6000))
    assert with_block(40, -6000).tail_displacement == (-72, 0)


def test_a_glider_that_will_hit_a_burning_trail_is_seen():
    # At generation 12,000 the trail reaches from column -5,540 to -6,000, and the glider crosses its row.
    def with_glider(col):
        return lexicons("blinker ship").place(life.parse("bo$2bo$3o!"), -3000, col - 3000)

    hit, missed = with_glider(-5800), with_glider(-4000)
    assert gain_far_ahead(hit, 156) != 3 and life.identify(hit, 9000).kind == "unknown"
    assert gain_far_ahead(missed, 156) == 3 and life.identify(missed, 9000).tail_displacement == (-72, 0)


def test_the_default_budget_is_not_in_generations():
    found = life.identify(life.parse("bo$2bo$3o!").place(life.pattern("block"), 50_000, 50_000))
    assert 199_900 < found.settles_at < 200_100


def test_the_budget_gives_the_same_answer_whatever_the_engine():
    def finding(engine):
        return analysis.examine(handle_of(life.pattern("acorn", engine=engine)), 10**8, 10**6)

    assert finding("tiles") == finding("hashlife") and finding("tiles").verdict == "unknown"


@pytest.mark.parametrize(
    ("universe", "generations", "seen", "advises"),
    [
        (lambda: lexicons("spacefiller"), 600, "quadratic", False),
        (lambda: gollys("Life/Puffers/line-puffer-superstable.rle"), 6000, "linear", True),
        (lambda: life.parse("bo$2bo$3o!").place(life.pattern("block"), 999, 999), 600, "bounded", True),
        (lambda: life.pattern("acorn"), 100, None, True),
    ],
)
def test_unproved_growth_is_measured(universe, generations, seen, advises):
    found = life.identify(universe(), generations)
    assert (found.kind, found.seen_growth) == ("unknown", seen)
    assert ("Measured, not proved" in str(found)) == (seen is not None)
    assert ("Allow more generations" in str(found)) == advises


def test_growth_is_measured_under_any_rule():
    assert life.identify(life.pattern("langtons_ant").step(11_000), 4000).seen_growth == "linear"


@pytest.mark.parametrize(
    ("population", "expected"),
    [
        (lambda t: 30_000 + t / 50, "linear"),
        (lambda t: 500 + 3 * t + t * t / 100, "quadratic"),
        (lambda t: t**1.5, "irregular"),
        (lambda t: t**0.5, "irregular"),
        (lambda t: 900 - t / 100, "bounded"),
    ],
)
def test_the_rate_is_told_apart_from_what_was_there_at_first(population, expected):
    assert growth_of([population(t) for t in (1000, 2000, 4000, 8000)]) == expected


def test_a_large_cycle_from_which_gliders_escape():
    cell = gollys("Life/Signal-Circuitry/Unit-Life-Cell-512x512.rle")
    found = life.identify(cell)
    assert (found.kind, found.period, found.objects) == ("settles", None, None)

    def is_the_cycle_and_eight_gliders(generation):
        now, later = cell.advanced(generation), cell.advanced(generation + 2 * 5760)
        cycle = later & later.advanced(5760)
        return (now & cycle) == cycle and (now - cycle).population == 8 * 5

    assert is_the_cycle_and_eight_gliders(found.settles_at)
    assert not is_the_cycle_and_eight_gliders(found.settles_at - 1)
