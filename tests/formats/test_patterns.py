"""Proves what the comments in patterns/ say, with the reference Life and with bgolly, never with our engines.

Most tests work a fact out, put it into words, and look for those words in the file.
"""

import re
from itertools import count, islice, product

import numpy as np
import pytest
from support import golly
from support.programs import PATTERNS, ROOT, require, run
from support.reference import (
    LIFE,
    NEIGHBOURS,
    at_origin,
    bounds,
    cells_from_picture,
    shifted,
    step,
    step_endless,
)

FIELD = WIDTH, HEIGHT = 80, 25
FILES = {path.stem: path for path in sorted(PATTERNS.iterdir())}
BOARDS = [name for name, path in FILES.items() if path.suffix == ".txt"]
FOR_EVER = "On the 80x25 torus it goes on for ever"
TABLES = ["langtons_ant", "langtons_loop", "wireworld_diodes"]
GUNS = {"gosper_gun": 30, "simkin_gun": 120}
BLOCK = cells_from_picture("## ##")


def comments(name):
    labelled = FILES[name].read_text().replace("#N ", "!Name: ").replace("#O ", "!Discoverer: ")
    return re.findall(r"^(?:!|#C )(.*)", labelled, re.MULTILINE)


def words(name):
    return " ".join(comments(name))


def of_class(*classes):
    return [name for name in FILES if any(f"Class: {kind}" in comments(name) for kind in classes)]


def seed(name):
    """A board's cells where they start on the default field; any other file's cells on the plane."""
    if name not in BOARDS:
        return golly.cells(FILES[name], algorithm="QuickLife")
    rows = [line for line in FILES[name].read_text().splitlines() if not line.startswith("!")]
    assert len(rows[0]) <= WIDTH and len(rows) <= HEIGHT
    cells = cells_from_picture("\n".join(rows))
    return shifted(cells, (WIDTH - len(rows[0])) // 2, (HEIGHT - len(rows)) // 2)


def rule_of(name):
    return LIFE if name in BOARDS else re.search(r"rule = (.*)", FILES[name].read_text())[1]


def many_states(name, generation, folder):
    """The states within the bounds, by bgolly under our table."""
    saved = folder / "later.rle"
    rules = f"{ROOT}/life/_rules/"
    run([require("bgolly"), "-a", "RuleLoader", "-s", rules, "-m", generation, "-o", saved, FILES[name]])
    text = "".join(line for line in saved.read_text().splitlines() if line[0] not in "#x")
    rows = re.sub(r"(\d+)(\D)", lambda run: int(run[1]) * run[2], text.rstrip("!")).split("$")
    width = max(map(len, rows))
    return np.array([[".ABCDEFGHI".index(symbol) for symbol in row.ljust(width, ".")] for row in rows])


def history(cells, size=None):
    while True:
        yield frozenset(cells)
        cells = step(cells, size=size)


def life_on_torus(name):
    """Every generation before the first repeat, and the one at which the cycle starts."""
    seen = {}
    for cells in history(seed(name), FIELD):
        if cells in seen:
            return list(seen), seen[cells]
        seen[cells] = len(seen)
    raise AssertionError


def first_collision(name):
    """The first generation at which the torus shows more than the plane rolled up."""
    both = zip(count(), history(seed(name), FIELD), history(seed(name)))
    return next(n for n, torus, plane in islice(both, 1000) if torus != {wrapped(cell) for cell in plane})


def wrapped(cell):
    return cell[0] % WIDTH, cell[1] % HEIGHT


def flight(cells):
    """(dx, dy, period) of cells that soon recur."""
    for period, later in islice(enumerate(history(cells)), 1, 31):
        if at_origin(later) == at_origin(cells):
            return bounds(later)[0] - bounds(cells)[0], bounds(later)[1] - bounds(cells)[1], period
    return None


def flight_in_words(dx, dy, period):
    legs = [(abs(dx), "right" if dx > 0 else "left"), (abs(dy), "down" if dy > 0 else "up")]
    distance = " and ".join(f"{n} cell{'s' * (n > 1)} {way}" for n, way in legs if n)
    return f"moves {distance} every {period} generations"


def glider_heading(cells):
    dx, dy, period = flight(cells)
    assert (len(cells), abs(dx), abs(dy), period) == (5, 1, 1, 4)
    return dx, dy


def output_of_one_period(name, dx, dy, period):
    """What a gun or puffer adds in each period: the same thing, several times over."""
    assert flight_in_words(dx, dy, period) in words(name) or (dx, dy) == (0, 0)
    laps = list(islice(history(seed(name)), 2 * period, 5 * period + 1, period))
    moved = [shifted(cells, dx, dy) for cells in laps]
    assert all(earlier < later for earlier, later in zip(moved, laps[1:], strict=False))
    added = [later - earlier for earlier, later in zip(moved, laps[1:], strict=False)]
    assert len({len(cells) for cells in added}) == 1
    return added[-1]


def populations_in_words(phases):
    least, most = min(map(len, phases)), max(map(len, phases))
    return f"always has {least} cells" if least == most else f"has between {least} and {most} cells"


@pytest.mark.parametrize("name", FILES)
def test_every_file_is_credited_and_of_a_class_that_is_proved_here(name):
    assert {line.partition(": ")[0] for line in comments(name)[:3]} == {"Name", "Class", "Discoverer"}
    by_class = of_class("still life", "oscillator", "spaceship", "methuselah", "breeder", "spacefiller")
    by_name = ["eater", *GUNS, "puffer", "puffer_train", "snark", "space_rake", "switch_engine"]
    assert name in by_class + by_name + of_class("growth") + TABLES
    assert rule_of(name) == LIFE or f"the rule {rule_of(name)}" in words(name) or name in TABLES
    assert name not in BOARDS or "On the 80x25 torus" in words(name)


@pytest.mark.parametrize("name", [name for name in FILES if "starts with" in words(name)])
def test_starting_population(name):
    assert re.search(rf"It starts with {len(seed(name))} cells?\b", words(name))


@pytest.mark.parametrize("name", of_class("still life"))
def test_still_life(name):
    cells = seed(name)
    assert life_on_torus(name) == ([cells], 0)
    counts = [sum((x + dx, y + dy) in cells for dx, dy in NEIGHBOURS) for x, y in cells]
    alike = f"Each of its {len(cells)} cells has {counts[0]} neighbours"
    mixed = f"Of its {len(cells)} cells, {counts.count(2)} have 2 neighbours and {counts.count(3)} have 3."
    assert (alike if len(set(counts)) == 1 else mixed) in words(name)
    assert FOR_EVER in words(name)


@pytest.mark.parametrize("name", [name for name in of_class("oscillator") if name not in TABLES])
def test_oscillator(name):
    phases, start = life_on_torus(name)
    assert start == 0
    assert phases == list(islice(history(seed(name)), len(phases))), "it must be the same on the plane"
    assert f"It repeats every {len(phases)} generations. {FOR_EVER}" in words(name)
    assert populations_in_words(phases) in words(name)


@pytest.mark.parametrize("name", [name for name in of_class("spaceship") if rule_of(name) != LIFE])
def test_spaceship_in_another_rule(name):
    cells = later = seed(name)
    for period in range(1, 200):
        later = step_endless(later, rule=rule_of(name), odd=period % 2 == 0)
        if at_origin(later) == at_origin(cells):
            break
    dx, dy = (bounds(later)[n] - bounds(cells)[n] for n in (0, 1))
    assert later == shifted(cells, dx, dy)
    assert flight_in_words(dx, dy, period) in words(name)


@pytest.mark.parametrize("name", of_class("growth"))
def test_growth(name):
    population, generation = map(int, re.search(r"has (\d+) at generation (\d+)", words(name)).groups())
    assert golly.population(FILES[name], generation) == population


@pytest.mark.parametrize("name", [name for name in of_class("spaceship") if rule_of(name) == LIFE])
def test_spaceship(name):
    dx, dy, period = flight(seed(name))
    assert flight_in_words(dx, dy, period) in words(name)
    if name in BOARDS:
        lap, start = life_on_torus(name)
        assert start == 0
        assert f"{FOR_EVER}, and is back where it began at generation {len(lap)}." in words(name)
    else:
        assert populations_in_words(list(islice(history(seed(name)), period))) in words(name)


@pytest.mark.parametrize("name", ["acorn", "r_pentomino", "herschel", "pi_heptomino", "b_heptomino"])
def test_methuselah_on_the_torus(name):
    generations, start = life_on_torus(name)
    assert first_collision(name) < start
    assert f"and settles at generation {start} with {len(generations[start])} cells." in words(name)


@pytest.mark.parametrize("name", sorted(set(of_class("methuselah")) - {"diehard"}))
def test_methuselah_on_the_plane(name):
    claim = re.search(r"On the plane it settles at generation (\d+) with (\d+) cells", words(name))
    settled, population = map(int, claim.groups())
    pattern = golly.rle(seed(name))
    before, at, after, far = (golly.population(pattern, settled + n) for n in (-1, 0, 1, 10**6))
    assert at == far == population
    assert before != after, "it had settled already"


def test_diehard_vanishes():
    generations, start = life_on_torus("diehard")
    assert generations[start] == step(seed("diehard"), start) == set() != step(seed("diehard"), start - 1)
    assert f"peaks at {max(map(len, generations))}." in words("diehard")
    assert f"it vanishes at generation {start}." in words("diehard")


def test_the_b_heptomino_turns_into_a_herschel():
    rest = step(seed("b_heptomino"), 20)
    [block] = [shifted(BLOCK, x, y) for x, y in rest if shifted(BLOCK, x, y) <= rest]
    herschel = seed("herschel")
    turns = [{(a * x, b * y)[::order] for x, y in herschel} for a, b, order in product((1, -1), repeat=3)]
    assert at_origin(rest - block) in map(at_origin, turns)


@pytest.mark.parametrize(("name", "period"), GUNS.items())
def test_a_gun_fires_until_its_stream_comes_round(name, period):
    cells = seed(name)
    dx, dy = glider_heading(output_of_one_period(name, 0, 0, period))
    way = f"{'down' if dy > 0 else 'up'} and to the {'right' if dx > 0 else 'left'}"
    assert f"a glider {way} every {period} generations" in words(name)
    strike = first_collision(name)
    assert cells < step(cells, strike // period * period, size=FIELD)
    assert not cells < step(cells, (strike // period + 2) * period, size=FIELD)
    assert f"strikes the gun at generation {strike}." in words(name)


def test_the_eater_eats_both_gliders_and_heals():
    generations, start = life_on_torus("eater")
    (eater,) = generations[start:]
    assert len(eater) == 7 and eater < generations[0]
    first = next(n for n, cells in enumerate(generations) if eater < cells and len(cells) == 7 + 5)
    assert len(generations[0]) == 7 + 2 * 5
    assert glider_heading(generations[first] - eater) == (1, 1)
    assert f"The first is gone at generation {first} and the last at generation {start}." in words("eater")


def test_the_snark_turns_its_glider():
    generations = list(islice(history(seed("snark"), FIELD), 100))
    snark = generations[0] & generations[-1]
    assert len(snark) == 49 and step(snark) == snark
    assert glider_heading(generations[0] - snark) == (-1, -1)
    assert glider_heading(step(seed("snark"), 100) - snark) == (1, -1)
    whole = 1 + max(n for n, cells in enumerate(generations) if not (snark < cells and len(cells) == 49 + 5))
    assert "arrives flying up and left, and leaves flying up and right" in words("snark")
    assert f"whole again at generation {whole}." in words("snark")
    assert f"from the wrong side at generation {first_collision('snark')}." in words("snark")


def test_the_puffer_lays_blinkers_until_it_laps_the_field():
    blinker = output_of_one_period("puffer", 4, 0, 8)
    assert (len(blinker), flight(blinker)) == (3, (0, 0, 2))
    crash = first_collision("puffer")
    assert bounds(step(seed("puffer"), crash))[2] >= WIDTH, "its nose must have crossed the edge"
    assert f"runs into its own trail at generation {crash}." in words("puffer")


def test_the_rake_leaves_only_gliders():
    assert glider_heading(output_of_one_period("space_rake", 10, 0, 20)) == (1, -1)
    assert "sends a glider up and to the right" in words("space_rake")


def test_the_switch_engine_leaves_blocks():
    trail = output_of_one_period("switch_engine", -24, -24, 288)
    blocks = [shifted(BLOCK, x, y) for x, y in trail if shifted(BLOCK, x, y) <= trail]
    assert set().union(*blocks) == trail
    assert f"leaves {len(blocks)} blocks behind" in words("switch_engine")


def test_the_puffer_train_falls_into_a_rhythm():
    def engine(cells):
        nose = bounds(cells)[2]
        return {(x, y) for x, y in cells if x > nose - 5}

    early = step(seed("puffer_train"), 100)
    assert engine(step(early, 20)) == shifted(engine(early), 10, 0)
    assert flight_in_words(10, 0, 20) in words("puffer_train")
    rhythm = r"By generation (\d+) it has, and the pattern gains (\d+) cells every (\d+) generations"
    start, gain, period = map(int, re.search(rhythm, words("puffer_train")).groups())
    populations = [golly.population(FILES["puffer_train"], start + laps * period) for laps in (0, 1, 2, 100)]
    assert [population - populations[0] for population in populations] == [0, gain, 2 * gain, 100 * gain]


@pytest.mark.parametrize("name", of_class("breeder", "spacefiller"))
def test_growth_is_quadratic(name):
    population, generation = map(int, re.search(r"has (\d+) at generation (\d+)", words(name)).groups())
    assert golly.population(FILES[name], generation) == population
    first, second, third = (golly.population(FILES[name], 2**n) for n in (18, 19, 20))
    assert [second / first, third / second] == pytest.approx([4, 4], rel=0.01)


def test_the_spacefiller_spreads_stripes():
    cells = step(seed("spacefiller"), 100)
    left, top, right, bottom = bounds(cells)
    assert bounds(step(cells, 4)) == (left - 2, top - 2, right + 2, bottom + 2)
    x, y = (left + right) // 2, (top + bottom) // 2
    assert sum((x + dx, y + dy) in cells for dx in range(-10, 10) for dy in range(-10, 10)) == 20 * 20 / 2
    assert "moves 2 cells outwards every 4 generations" in words("spacefiller")
    assert "keep 1 cell in 2 alive" in words("spacefiller")


def test_electrons_pass_one_diode(tmp_path):
    first, *later = (many_states("wireworld_diodes", generation, tmp_path) for generation in range(11))
    assert [np.array_equal(first, cells) for cells in later] == [False] * 9 + [True]
    assert [sum(cells[1, end] == 1 for cells in later) for end in (0, -1)] == [0, 1]
    assert "every 10 generations" in words("wireworld_diodes")
    assert "pass the right one and stop at the left" in words("wireworld_diodes")


def test_the_ant_builds_a_highway(tmp_path):
    def size(generation):
        return np.array(many_states("langtons_ant", generation, tmp_path).shape)

    assert (size(9000) < 60).all()
    assert (size(15000 + 104) - size(15000)).tolist() == [2, 2]
    assert (size(15000 + 1040) - size(15000)).tolist() == [20, 20]
    assert "2 cells diagonally every 104 generations" in words("langtons_ant")


def test_the_loop_copies_itself(tmp_path):
    parent, both = (many_states("langtons_loop", generation, tmp_path) for generation in (0, 151))
    assert np.array_equal(both[-10:, -15:], parent) and np.array_equal(
        both[:, :10] == 2, np.rot90(parent) == 2
    )
    assert "a copy of itself in 151 generations" in words("langtons_loop")
