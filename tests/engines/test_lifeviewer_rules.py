"""Rules on hexagons and triangles, and two rules in turn, against plain references and through every door."""

import pickle

import numpy as np
import pytest
from support import reference
from support.programs import run_game_of_life, run_life
from support.seeds import read_quietly, write

import life

# ---- References ----

RING = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]  # a hexagon's neighbours, clockwise


def soup(height, width, seed=1):
    return (np.random.default_rng(seed).random((height, width)) < 0.4).astype(np.uint8)


def ring_letter(places):
    """As chemists name a benzene ring, by the gaps between the places that are taken, or for four, free."""
    places = sorted(set(range(6)) - set(places)) if len(places) == 4 else places
    gaps = sorted(
        (after - before) % 6 for before, after in zip(places, [*places[1:], places[0]], strict=True)
    )
    names = {(1, 5): "o", (2, 4): "m", (3, 3): "p", (1, 1, 4): "o", (1, 2, 3): "m", (2, 2, 2): "p"}
    return names[tuple(gaps)]


def corners(x, y):
    """Of a triangle, in half sides across and in rows down."""
    flat, tip = (y, y + 1) if (x + y) % 2 == 0 else (y + 1, y)
    return {(x - 1, flat), (x + 1, flat), (x, tip)}


def triangle_neighbours(x, y, suffix):
    """Worked out from the corners that they share."""
    for dy in (-1, 0, 1):
        for dx in range(-2, 3):
            shared = len(corners(x, y) & corners(x + dx, y + dy))
            is_turned = (dx + dy) % 2 == 1
            counts = {
                "L": True,
                "LE": shared == 2,
                "LV": shared == 1,
                "LI": is_turned,
                "LO": not is_turned,
                "LR": is_turned and shared == 1,
                "LB": not is_turned or shared == 2,
            }
            if shared in (1, 2) and counts[suffix]:
                yield dx, dy


def step_triangles(cells, births, survivals, suffix, states=2):
    """On a torus."""
    is_odd = np.indices(cells.shape).sum(0) % 2 == 1
    even, odd = (
        sum(
            np.roll(cells == 1, (-dy, -dx), (0, 1)).astype(int)
            for dx, dy in triangle_neighbours(x, 0, suffix)
        )
        for x in (0, 1)
    )
    count = np.where(is_odd, odd, even)
    stays = (cells == 1) & np.isin(count, survivals)
    return np.where(cells == 0, np.isin(count, births), np.where(stays, 1, (cells + 1) % states))


def in_turn(universe, halves, generations):
    """A copy that is given each half of a rule in its turn."""
    universe = universe.copy()
    for _ in range(generations):
        universe.rule = halves[universe.generation % 2]
        universe.step()
    return universe


def placed(cells, rule, **options):
    universe = life.Universe(rule=rule if ":" in rule else rule + ":T0,0", **options)
    universe[0 : cells.shape[0], 0 : cells.shape[1]] = cells
    return universe


def same_cells(first, second):
    return first.bounds == second.bounds and np.array_equal(first, second)


# ---- Spellings ----


@pytest.mark.parametrize(
    ("text", "rule", "tiling"),
    [
        ("b2os2m34h", "B2o/S2m34H", "hexagonal"),
        ("B2mp3omp/S4-mH", "B2-o3/S4-mH", "hexagonal"),
        ("2m34/2o/3H", "2m34/2o/3H", "hexagonal"),
        ("b1s12ht", "B1/S12HT", "hexagonal"),
        ("s34b654l", "B456/S34L", "triangular"),
        ("B4/S3ZxL", "B4/S3xzL", "triangular"),
        ("B4/S34LV/C3", "34/4/3LV", "triangular"),
        ("g3b456s34l", "34/456/3L", "triangular"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM", "square"),
        ("g4r2b7t8s7t10", "R2,C4,M1,S7..10,B7..8,NM", "square"),
        ("r2b000030s00002ez", "R2,C0,S0,2-4,6,B5-6", "square"),
        ("Life | HighLife", "B3/S23|B36/S23", "square"),
        ("Faders|g25b3s23", "2/2/25|23/3/25", "square"),
        ("LifeHistory|HighLife", "B3/S23|B36/S23History", "square"),
        ("PhoenixSuper", "B24/S|B35/SSuper", "square"),
        ("b4s34l|b45s3l", "B4/S34L|B45/S3L", "triangular"),
        ("history", "LifeHistory", "square"),
    ],
)
def test_a_spelling_is_written_back_in_one_way(text, rule, tiling):
    found = life.Rule(text)
    assert (found.rule, found.tiling, found.alternates) == (rule, tiling, "|" in rule)
    assert life.Rule(rule) == found == pickle.loads(pickle.dumps(found))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("B5o/S2H", "5 takes no letters"),
        ("B4/S1HT", "only 3 neighbours"),
        ("B4/S1LE", "only 3 neighbours"),
        ("B4/S1LQ", "end in L, LE"),
        ("B456/S34L:T9,8", "even sides"),
        ("B456/S34L:K8*,8", "on triangles runs only"),
        ("r2b30s2e", "6 hex digits"),
        ("B3/S23|", "from 0 to 8"),
        ("Life|WireWorld", "needs no file"),
        ("Life|Life|Life", "only two rules"),
        ("Life|Phoenix", "only two rules"),
        ("Life|B03/S23", "cannot have B0"),
        ("Life|/2/3", "not 2 and 3"),
        ("Life|B2/S34H", "one shape"),
        ("Life|Bosco", "cannot alternate"),
        ("LifeHistory|LifeSuper", "cannot alternate"),
        ("Life|B9/S", "from 0 to 8"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "is a Margolus rule"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "is a Margolus rule"),
        ("Critters", "'Critters' is a Margolus rule"),
        ("PCA_4", "partitioned"),
        ("3D4..7/4", "three dimensions"),
        ("3D3/3H", "three dimensions"),
    ],
)
def test_a_refusal_names_its_cause(text, fault):
    with pytest.raises(life.LifeError, match=fault):
        life.parse(f"x = 1, y = 1, rule = {text}\no!")


@pytest.mark.parametrize("rule", ["3D4,7/5,8", "B5/S45"])
@pytest.mark.parametrize("program", [run_life, run_game_of_life])
def test_a_file_in_three_dimensions_gets_one_line(program, rule):
    result = program("-g", "0", stdin=f"3D version=1 size=30\nx=2 y=1 z=2 rule={rule}\n2o/2o!\n")
    assert result.returncode and result.stderr.count("\n") == 1 and "three dimensions" in result.stderr


# ---- Hexagons ----


@pytest.mark.parametrize("shape", [count + letter for count in "234" for letter in "omp"])
def test_a_letter_picks_its_shapes_round_a_hexagon(shape):
    rings = [[place for place in range(6) if number >> place & 1] for number in range(64)]
    cases = np.zeros((64, 3, 3), np.uint8)
    cases[:, 0, 2] = 1  # no neighbour
    for case, ring in zip(cases, rings, strict=True):
        for place in ring:
            case[1 + RING[place][1], 1 + RING[place][0]] = 1
    born = life.step(cases, rule=f"B{shape}/SH", edges="dead")[:, 1, 1]
    assert born.tolist() == [len(ring) == int(shape[0]) and ring_letter(ring) == shape[1] for ring in rings]


def test_a_tripod_is_the_long_range_one():
    cells = soup(20, 20)
    assert np.array_equal(life.step(cells, 5, rule="B1/S12HT"), life.step(cells, 5, rule="R1,C0,S1-2,B1,N3"))


# ---- Triangles ----


@pytest.mark.parametrize("suffix", ["L", "LE", "LV", "LI", "LO", "LB", "LR"])
@pytest.mark.parametrize(("text", "states"), [("B2/S13", 2), ("13/2/4", 4), ("B02/S13", 2)])
def test_triangles_count_the_neighbours_that_they_touch(suffix, text, states):
    expected = cells = soup(12, 150)
    for _ in range(5):
        expected = step_triangles(expected, [0, 2] if "B0" in text else [2], [1, 3], suffix, states)
    assert np.array_equal(life.step(cells, 5, rule=text + suffix), expected)


@pytest.mark.parametrize("edges", ["torus", "dead", "plane"])
@pytest.mark.parametrize(("rule", "states"), [("B456/S34L", 2), ("34/45/3L", 3)])
def test_triangles_cross_tiles_many_generations_at_a_time(rule, states, edges):
    cells, margin = soup(190, 354), 0 if edges == "torus" else 40
    expected = [np.pad(cells, margin)]
    on_grid = np.pad(np.ones_like(cells), margin, constant_values=edges == "plane")
    for _ in range(15):
        births = [4, 5, 6] if states == 2 else [4, 5]
        expected.append(step_triangles(expected[-1], births, [3, 4], "L", states) * on_grid)
    universe = life.Universe.from_array(cells, rule=rule, edges=edges)
    assert life.measure(universe, 15).population.tolist() == list(map(np.count_nonzero, expected))
    assert np.array_equal(universe.step(15).live_cells(), np.argwhere(expected[-1]) - margin)


def test_triangles_count_to_twelve():
    cells = 1 - soup(40, 40) * soup(40, 40, seed=2)
    assert np.array_equal(life.step(cells, rule="Bxz/S9yL"), step_triangles(cells, [10, 12], [9, 11], "L"))


@pytest.mark.parametrize("size", [(40, 40), (42, 40), (44, 46)])
@pytest.mark.parametrize("position", ["", "#CXRLE Pos=-3,0\n"])
def test_a_seed_keeps_its_triangles_on_any_field(size, position):
    text = f"{position}x = 5, y = 3, rule = B45/S34L\n2ob2o$4o$ob3o!"
    plane, field = read_quietly(text), read_quietly(text, width=size[0], height=size[1])
    assert field.populations(6).tolist() == plane.populations(6).tolist()
    assert (
        read_quietly(text).shifted(0, 1).populations(6).tolist() != read_quietly(text).populations(6).tolist()
    )


def test_a_saved_rle_starts_at_a_triangle_that_points_down():
    universe = life.Universe(rule="B45/S34L:T0,0")
    universe[0:6, 3:9] = np.ones((6, 6), bool)
    bare = "".join(line for line in write(universe, "rle")[0].splitlines(True) if not line.startswith("#"))
    assert np.array_equal(life.parse(bare).step(5), universe.step(5))


def test_find_takes_only_copies_whose_triangles_point_the_same_way():
    hook = life.parse("x = 3, y = 2, rule = B45/S34L\n3o$o!")
    upside_down = hook.flipped(0, about=0.5)
    copies = [
        hook.shifted(0, 10),
        hook.shifted(0, 21),
        upside_down.shifted(0, 30),
        upside_down.shifted(0, 41),
    ]
    universe = hook.rotated().shifted(0, 50)
    for copy in copies:
        universe.place(copy)
    assert [match.col for match in universe.find(hook)] == [10, 30]
    assert copies[2].advanced(1).flipped(0, about=0.5) == copies[0].advanced(1).shifted(0, 20)


# ---- Two rules in turn ----

PAIRS = [
    ("B3/S23", "B36/S23"),
    ("B3/S23", "B/S1c2345678"),
    ("B2-a/S12", "B3/S23"),
    ("B2o/S2m34H", "B2/S34H"),
    ("B/S012345678", "B3/S23"),  # nothing changes in every other generation
    ("E30", "E110"),
    ("345/2/4", "23/3/4"),
    ("012345678//3", "23/3/3"),
    ("B3/S23History", "B36/S125History"),
    ("R2,C0,S5-9,B7-8", "R3,C0,S9-20,B12-16,NC"),
    ("B45/S34L", "B1/S12LE"),
]
PLANE_ENGINES = ["auto", "tiles", "hashlife"]
GRIDS = ["", ":T40,36", ":P40,36", ":T0,36", ":K40*,36", ":S40", ":T1100,24"]


def has_range(halves):
    return halves[0][0] == "R" or halves[0].endswith("L")


@pytest.mark.parametrize("halves", PAIRS, ids="|".join)
def test_the_rules_take_turns_on_every_engine_and_grid(halves):
    for grid, engine in [
        *(("", engine) for engine in PLANE_ENGINES),
        *((grid, "auto") for grid in GRIDS[1:]),
    ]:
        if not (has_range(halves) and (engine == "hashlife" or grid[1:2] in ("K", "S"))):
            universe = placed(soup(24, 30), "|".join(halves) + grid, engine=engine)
            expected = placed(soup(24, 30), "|".join(halves) + grid)
            for generations in (1, 2, 3, 37, 32):
                expected = in_turn(expected, halves, generations)
                assert same_cells(universe.step(generations), expected), (grid, engine, generations)


def test_the_first_rule_steps_from_even_generations():
    cells = soup(16, 16)
    universe = placed(cells, "B3/S23:T16,16")
    universe.generation = 7
    universe.rule = "B3/S23|B2/S"
    assert np.array_equal(universe.copy().step(), reference.step_array(cells, rule="B2/S"))
    universe.generation = 8
    assert np.array_equal(universe.step(), reference.step_array(cells))


@pytest.mark.parametrize("rule", ["B3/S23|B/S:T8,8", "23/3/3|//3:T8,8", "R1,C0,S2-3,B3|R1,C0,S,B"])
def test_a_still_generation_is_not_taken_for_a_cycle(rule):
    assert placed(np.ones((2, 2), bool), rule).step(10**12).population == 0


@pytest.mark.parametrize("halves", PAIRS, ids="|".join)
def test_arrays_start_with_the_first_rule(halves):
    rule, fields = "|".join(halves), np.stack([soup(8, 10, seed) for seed in range(130)])
    frames = [fields]
    for generation in range(5):
        frames.append(life.step(frames[-1], rule=halves[generation % 2]))
    assert np.array_equal(life.step(fields, 3, rule=rule), frames[3])
    assert np.array_equal(life.step(np.asfortranarray(fields), 3, rule=life.Rule(rule)), frames[3])
    assert np.array_equal(life.step(fields[:2], 5, rule=[rule, rule]), frames[5][:2])
    assert np.array_equal(life.trajectory(fields[0], 5, rule=rule), [frame[0] for frame in frames])
    assert np.array_equal(life.trajectory(fields, 5, rule=rule), frames)
    counted = [(frame % 2 if "History" in rule else frame != 0).sum((1, 2)) for frame in frames]
    assert np.array_equal(life.measure(fields, 5, rule=rule).population, counted)


@pytest.mark.parametrize("rule", ["B3/S23|B36/S125", "R3,C0,S9-20,B12-16|R2,C0,S5-9,B7-8", "B45/S34L"])
def test_dask_gives_the_same(rule, monkeypatch):
    dask = pytest.importorskip("dask.array")
    monkeypatch.setattr("life._arrays.dask.WORKING_CELLS", 1)
    cells = soup(36, 36)
    lazy = life.step(dask.from_array(cells, chunks=17), 11, rule=rule)
    assert np.array_equal(lazy.compute(scheduler="synchronous"), life.step(cells, 11, rule=rule))


def test_neighbours_are_those_of_the_rule_that_is_next():
    universe = placed(soup(9, 9), "B3/S23|B1/S1V:T9,9").step()
    assert np.array_equal(life.neighbours(universe), life.neighbours(universe, rule="B1/S1V"))


@pytest.mark.parametrize("rule", ["B3/S23|B36/S23", "R1,C0,S2-3,B3|R1,C0,S2,B3", "B45/S34L"])
def test_what_needs_one_table_refuses(rule):
    for call in (
        lambda: life.step(soup(8, 8), rule=rule, synchrony=0.5),
        lambda: life.census(1, rule=rule),
        lambda: life.pattern("glider", rule=rule).objects(),
    ):
        with pytest.raises(life.LifeError, match=rule[:5]):
            call()


# ---- Saving ----


@pytest.mark.parametrize(
    "rule", ["B3/S23|B36/S125", "345/2/4|23/3/4", "Life|2x2History", "B45/S34L", "B2o/S2m34H"]
)
@pytest.mark.parametrize("grid", ["", ":T20,18", ":P21,19"])
def test_whatever_is_saved_has_the_same_future(rule, grid, tmp_path):
    universe = life.Universe(rule=rule + (grid or ":T0,0"))
    universe[2:11, 3:12] = soup(9, 9)
    universe.step()
    copies = [pickle.loads(pickle.dumps(universe)), read_quietly(str(universe))]
    for ending in ["rle", "mc", *(["cells", "lif", "pbm"] if universe.states == 2 else [])]:
        universe.save(tmp_path / f"saved.{ending}")
        copies.append(life.load(tmp_path / f"saved.{ending}"))
    later = universe.copy().step(5)
    for number, copy in enumerate(copies):
        assert (copy.rule, copy.generation) == (universe.rule, 1), number
        assert np.array_equal(copy.step(5).__array__(), later.__array__()), number


def test_both_programs_run_a_file_from_an_odd_generation(tmp_path):
    text = "#CXRLE Gen=1\nx = 3, y = 1, rule = B/S|B3/S23:T9,9\n3o!"
    (tmp_path / "seed.rle").write_text(text)
    assert "population 3" in run_game_of_life("--last", "-g", "1", stdin=text.encode()).stdout
    assert "population 3" in run_life("run", str(tmp_path / "seed.rle"), "-g", "1").stdout


# ---- Periods ----


@pytest.mark.parametrize(
    ("name", "rule", "kind", "period"),
    [
        ("block", "Life|HighLife", "still life", 1),
        ("blinker", "Life|HighLife", "oscillator", 2),
        ("pulsar", "Life|EightLife:T30,30", "oscillator", 3),
        ("pentadecathlon", "Life|Life", "oscillator", 15),
        ("blinker", "Life|B/S012345678", "oscillator", 4),
        ("glider", "Life|B/S012345678", "spaceship", 8),
        ("glider", "B/S012345678|Life", "spaceship", 8),
    ],
)
def test_a_period_is_the_shortest_of_the_cells(name, rule, kind, period):
    found = life.identify(life.pattern(name, rule=rule))
    assert (found.kind, found.period) == (kind, period)


def shortest_cycle(universe, most):
    """The period and the move, by comparing whole frames. A move may not turn triangles over."""
    frames = [{(x, y) for y, x in universe.step().live_cells().tolist()} for _ in range(3 * most)]
    for period in range(1, most + 1):
        dx, dy = (b - a for a, b in zip(min(frames[0]), min(frames[period]), strict=True))
        keeps_cells = life.Rule(universe.rule).tiling != "triangular" or (dx + dy) % 2 == 0
        pairs = zip(frames, frames[period:], strict=False)
        if keeps_cells and all(reference.shifted(now, dx, dy) == later for now, later in pairs):
            return period, (dx, dy)
    return None


@pytest.mark.parametrize("rule", ["B3/S135|B2/S5", "B3/S23|B3/S238", "B456/S34L", "B4/S345L|B45/S34L"])
def test_identify_agrees_with_the_frames(rule):
    periods = set()
    for seed in range(60):
        universe = placed(soup(4, 6, seed), rule)
        found = life.identify(universe, generations=60)
        if found.period and found.population:
            period, move = shortest_cycle(universe.step(found.settles_at), 2 * found.period)
            assert (found.period, found.displacement or (0, 0)) == (period, move), seed
            periods.add(period)
    assert periods - {1}


def test_measure_finds_an_odd_period():
    fields = np.stack(
        [np.asarray(life.pattern(name, width=24, height=24)) for name in ("block", "pulsar", "blinker")]
    )
    assert life.measure(fields, 200, rule="Life|Life").period.tolist() == [1, 3, 2]


def test_find_meets_a_still_life_in_an_odd_generation():
    block = life.pattern("block", rule="Life|HighLife")
    assert len(block.advanced(1).find(block, phases=True)) == 1


def test_a_spaceship_runs_backwards_with_its_rules_in_step():
    start = life.pattern("glider", rule="Life|B/S012345678").step(3)
    assert start.copy().step(13).advanced(-13) == start
    assert same_cells(start.advanced(-4).step(4), start)
