"""The row-by-row search for spaceships, against known results and two plain references."""

import re
import shutil
from collections import Counter
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest
from support import ships as plain
from support.tables import OFFSETS, as_map, table_of

import life
from life.search import rows
from life.search.rows import ships
from life.search.spaces import Space

LIFE = life.Rule("B3/S23")
ENTRIES = np.arange(512)
MIRROR_IMAGES = ENTRIES & 0o222 | (ENTRIES & 0o111) << 2 | (ENTRIES & 0o444) >> 2


def search(rule=LIFE, speed=(1, 4), should_stop=lambda: False, **options):
    return ships(Space.plane(rule).rule, shift=speed[0], period=speed[1], should_stop=should_stop, **options)


def run(found, most=None):
    """The ships, and what the search returned, or None if it gave the most."""
    ends = []

    def all_of_it():
        ends.append((yield from found))

    taken = list(islice(all_of_it(), most))
    found.close()
    return taken, ends[0] if ends else None


def rows_of(cells):
    height = 1 + max(y for _, y in cells)
    return [sum(1 << x for x, y in cells if y == row) for row in range(height)]


def shapes_of(found):
    return {plain.shape_of(rows_of(cells)) for cells in found}


def check_ship(cells, table, speed, width, symmetry="C1"):
    shift, period = speed
    assert {x for x, _ in cells} <= set(range(width))
    phases = plain.phases_of(table, np.array(rows_of(cells)), period, width)
    assert plain.are_ships(phases, shift)
    image = [plain.mirrored(row, width) for row in phases[0].tolist()]
    if symmetry == "glide":
        assert np.roll(phases[period // 2], shift // 2).tolist() == image
    elif symmetry != "C1":
        assert phases[0].tolist() == image
    if symmetry == "gutter":
        assert not (np.array(phases) >> width // 2 & 1).any()


def planted_table(rng, speed, width, symmetry, is_mirrored):
    """Runs a random pattern, and fills in the rule as it goes so that it is a ship. None if that fails."""
    shift, period = (number // 2 for number in speed) if symmetry == "glide" else speed
    entries = np.minimum(ENTRIES, MIRROR_IMAGES) if is_mirrored else ENTRIES
    inside = np.zeros((2 * period + 7, width + 4), bool)
    inside[period + 2 : -period - 2, 2:-2] = True
    if symmetry == "gutter":
        inside[:, 2 + width // 2] = False
    cells = inside & (rng.random(inside.shape) < rng.uniform(0.1, 0.6))
    cells |= cells[:, ::-1] & (symmetry in ("D2_+", "gutter"))
    first = cells[:, 2:-2] @ (1 << np.arange(width))
    last = np.roll(cells[:, ::-1] if symmetry == "glide" else cells, -shift, axis=0)
    table, is_set = rng.random(512) < rng.uniform(0.1, 0.5), ENTRIES == 0
    table[0] = False
    for time in range(1, period + 1):
        around = entries[sum(np.roll(cells, (-y, -x), (0, 1)) << 8 - n for n, (x, y) in enumerate(OFFSETS))]
        room = np.roll(inside, -(time * shift // period), 0) | np.roll(inside, -time * shift // period, 0)
        cells = last if time == period else room & np.where(is_set, table, rng.random(512) < 0.4)[around]
        table[around[~is_set[around]]] = cells[~is_set[around]]
        is_set[around] = True
        if not cells.any() or (table[around] != cells).any():
            return None
    is_ship = plain.are_ships(plain.phases_of(table[entries], first, speed[1], width), speed[0])
    return table[entries] if is_ship else None


def random_tables(speed, width, symmetry, number):
    """With whether each is mirrored. Few rules have narrow ships, so these are near some that do."""
    rng = np.random.default_rng([*speed, width])
    for index in range(number):
        is_mirrored = symmetry != "C1" or index % 4 == 1
        tries = (planted_table(rng, speed, width, symmetry, is_mirrored) for _ in range(30))
        table = next((each for each in tries if each is not None), rng.random(512) < 0.3)
        table = (table ^ (rng.random(512) < 0.1 * (index % 3 == 2))) & (ENTRIES > 0)
        yield (table[np.minimum(ENTRIES, MIRROR_IMAGES)] if is_mirrored else table), is_mirrored


def rule_of(table):
    return life.Rule(as_map(table))


# ---- Known results ----


@pytest.mark.parametrize(
    ("rule", "speed", "width", "symmetry"),
    [
        ("B3/S23", (2, 4), 5, "C1"),  # the lightweight spaceship
        ("B3/S23", (2, 4), 5, "glide"),
        ("B3/S23", (1, 3), 12, "D2_+"),  # the turtle is one
        ("B3/S23", (1, 4), 13, "D2_+"),
        ("B3/S23", (2, 5), 15, "D2_+"),
        ("B3/S23", (2, 4), 13, "gutter"),
        ("B3/S2-i34q", (1, 5), 5, "D2_+"),  # the T of tlife
        ("B2/S", (1, 1), 4, "D2_+"),  # the moon
    ],
)
def test_known_ships_are_found(rule, speed, width, symmetry):
    [cells], _ = run(search(life.Rule(rule), speed, width=width, symmetry=symmetry, workers=1), 1)
    check_ship(cells, table_of(rule), speed, width, symmetry)


@pytest.mark.parametrize(
    ("speed", "width", "symmetry"),
    [
        ((1, 4), 7, "C1"),
        ((1, 4), 11, "D2_+"),
        ((2, 5), 8, "C1"),
        ((2, 4), 4, "C1"),
        ((1, 2), 8, "C1"),  # the lightweight spaceship has twice that period
        ((2, 3), 16, "C1"),  # nothing in Life is faster than c/2
        ((1, 1), 33, "gutter"),
    ],
)
def test_known_nones_are_proved(speed, width, symmetry):
    assert run(search(speed=speed, width=width, symmetry=symmetry)) == ([], True)


def test_the_only_ship_of_a_width_comes_and_then_the_end():
    found, is_exhausted = run(search(speed=(2, 4), width=5, symmetry="glide"))
    assert is_exhausted
    assert {len(cells) for cells in found} in ({9}, {12})


def test_marks_are_left_out():
    [cells], _ = run(search(life.Rule("LifeHistory"), (2, 4), width=5), 1)
    check_ship(cells, table_of("B3/S23"), (2, 4), 5)


# ---- Random rules ----


@pytest.mark.parametrize(
    ("symmetry", "speed", "width"),
    [
        *(("C1", (1, 1), width) for width in (1, 2, 5)),
        *(("C1", speed, 3) for speed in [(1, 2), (2, 2)]),
        *(("C1", speed, 2) for speed in [(1, 3), (3, 3)]),
        *(("D2_+", speed, width) for speed in [(1, 3), (2, 4)] for width in (3, 4)),
        ("D2_+", (1, 2), 5),
        ("gutter", (2, 2), 5),
        *(("glide", speed, 3) for speed in [(2, 2), (2, 4)]),
    ],
    ids=str,
)
def test_it_finds_a_ship_just_when_there_is_one(symmetry, speed, width):
    outcomes = Counter()
    for table, _ in random_tables(speed, width, symmetry, 24):
        found, is_exhausted = run(search(rule_of(table), speed, width=width, symmetry=symmetry), 3)
        assert bool(found) == plain.has_ship(table, speed[1], speed[0], width, symmetry), rule_of(table)
        assert found or is_exhausted
        for cells in found:
            check_ship(cells, table, speed, width, symmetry)
        outcomes[bool(found)] += 1
    assert outcomes[False] and outcomes[True]


@pytest.mark.parametrize(
    ("symmetry", "speed", "width"),
    [
        *(("C1", speed, 3) for speed in [(2, 3), (2, 4), (2, 6), (1, 5)]),
        *(("C1", speed, width) for speed in [(1, 1), (1, 2)] for width in (6, 9)),
        *(("D2_+", speed, 3) for speed in [(2, 3), (2, 5), (3, 6), (6, 6)]),
        *(("gutter", speed, 7) for speed in [(1, 2), (1, 3), (2, 4)]),
        *(("glide", speed, 3) for speed in [(2, 6), (4, 4), (6, 6)]),
    ],
    ids=str,
)
def test_a_ship_is_found_in_a_rule_that_was_made_for_one(symmetry, speed, width):
    rng = np.random.default_rng([*speed, width])
    tries = (planted_table(rng, speed, width, symmetry, symmetry != "C1") for _ in range(3000))
    tables = list(islice((table for table in tries if table is not None), 2))
    assert tables
    for table in tables:
        [cells], _ = run(search(rule_of(table), speed, width=width, symmetry=symmetry), 1)
        check_ship(cells, table, speed, width, symmetry)


@pytest.mark.parametrize(("speed", "width"), [((1, 1), 3), ((1, 2), 3)])
def test_an_exhausted_search_has_given_every_ship(speed, width):
    compared = 0
    for table, is_mirrored in random_tables(speed, width, "C1", 24):
        found, is_exhausted = run(search(rule_of(table), speed, width=width), 100)
        if found and is_exhausted:
            given = [rows_of(cells) for cells in found]
            given += [[plain.mirrored(row, width) for row in ship] for ship in given if is_mirrored]
            for height in range(1, 12 // width + 1):
                for phases in plain.ships_in_box(table, speed[1], speed[0], width, height):
                    assert set(phases) & set(map(plain.shape_of, given)), rule_of(table)
                    compared += 1
    assert compared > 3


def test_a_ship_that_can_have_any_length_never_exhausts_the_search():
    moves_up = rule_of(ENTRIES >> 1 & 1 == 1)
    found, is_exhausted = run(search(moves_up, (1, 1), width=1), 100)
    assert is_exhausted is None
    assert len({tuple(cells) for cells in found}) > 90  # a few come twice


def test_threads_and_little_memory_give_the_same_ships():
    def shapes(**options):
        found, is_exhausted = run(search(speed=(2, 4), width=7, **options))
        assert is_exhausted
        return shapes_of(found)

    assert shapes(workers=1) == shapes(workers=3) == shapes(workers=3, memory=1) != set()


# ---- Stopping, and checkpoints ----


def stop_after(polls):
    counter = count()
    return lambda: next(counter) >= polls


def test_a_stopped_search_claims_nothing():
    assert run(search(speed=(1, 7), width=12, should_stop=stop_after(5))) == ([], False)


def test_progress_is_told(monkeypatch):
    monkeypatch.setattr(rows, "PROGRESS_SECONDS", 0)
    lines = []
    run(search(speed=(1, 7), width=12, progress=lines.append, should_stop=lambda: len(lines) > 2))
    assert re.fullmatch(r"[\d,]+ partial ships tried, [\d,]+ open, the longest of \d+ rows", lines[-1])


def test_a_search_in_pieces_gives_what_a_whole_one_does(tmp_path):
    whole, _ = run(search(speed=(2, 4), width=7))
    pieces, is_exhausted = [[]], False
    while not is_exhausted:
        options = {"checkpoint": tmp_path / "saved", "should_stop": stop_after(len(pieces[-1]) + 3)}
        found, is_exhausted = run(search(speed=(2, 4), width=7, **options))
        assert found[: len(pieces[-1])] == pieces[-1]
        pieces.append(found)
    assert len(pieces) > 3
    assert shapes_of(found) == shapes_of(whole)
    assert [path.name for path in tmp_path.iterdir()] == ["saved"]


def test_closing_the_search_or_an_interruption_saves_it(tmp_path):
    def interrupt():
        raise KeyboardInterrupt

    options = {"speed": (1, 4), "width": 13, "symmetry": "D2_+", "checkpoint": tmp_path / "saved"}
    first, _ = run(search(**options), 1)
    with pytest.raises(KeyboardInterrupt):
        run(search(should_stop=interrupt, **options))
    again, is_exhausted = run(search(should_stop=lambda: True, **options))
    assert (again[:1], is_exhausted) == (first, False)


@pytest.mark.parametrize(
    "other",
    [{"rule": life.Rule("B36/S23")}, {"speed": (1, 5)}, {"width": 6}, {"symmetry": "gutter"}],
    ids=str,
)
def test_a_checkpoint_refuses_another_search(tmp_path, other):
    options = {"width": 5, "checkpoint": tmp_path / "saved"}
    run(search(**options))
    before = options["checkpoint"].read_bytes()
    with pytest.raises(life.LifeError, match=r"saved: this checkpoint is for c/4 .*5.*C1.*B3/S23"):
        run(search(**options | other))
    assert options["checkpoint"].read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-9], "damaged"),
        (lambda data: data[:-9] + b"\xff" + data[-8:], "damaged"),
        (lambda data: data[:24] + b"\2" + data[25:], "a later release"),
        (lambda data: b"x = 3, y = 1\n3o!\n", "not the checkpoint"),
    ],
)
def test_a_spoilt_checkpoint_is_refused_and_kept(tmp_path, spoil, cause):
    path = tmp_path / "saved"
    run(search(width=5, checkpoint=path))
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    with pytest.raises(ValueError, match=cause):
        run(search(width=5, checkpoint=path))
    assert path.read_bytes() == spoilt


def test_a_checkpoint_of_version_1_goes_on(tmp_path):
    """It was saved at the first of this search's ships."""
    path = shutil.copy(Path(__file__).with_name("version_1.checkpoint"), tmp_path)
    at_once, _ = run(search(speed=(2, 4), width=7, checkpoint=path, should_stop=lambda: True))
    found, is_exhausted = run(search(speed=(2, 4), width=7, checkpoint=path))
    assert (len(at_once), is_exhausted) == (1, True)
    assert shapes_of(found) == shapes_of(run(search(speed=(2, 4), width=7))[0])


def test_two_searches_cannot_share_a_checkpoint(tmp_path):
    options = {"speed": (2, 4), "width": 5, "checkpoint": tmp_path / "saved"}
    first = search(**options)
    next(first)
    with pytest.raises(ValueError, match="another search"):
        run(search(**options))
    first.close()
    assert run(search(**options))[1]


def test_a_checkpoint_that_cannot_be_written_is_refused_before_any_work(tmp_path):
    with pytest.raises(OSError, match="its folder does not exist"):
        run(search(width=16, checkpoint=tmp_path / "none" / "saved", should_stop=pytest.fail))


# ---- Refusals ----


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"width": 17}, "at most 16"),
        ({"width": 33, "symmetry": "D2_+"}, "32 for D2_+"),
        ({"width": 10**30}, "at most 16"),
        ({"width": 0}, "width must be 1 or more"),
        ({"speed": (1, 257)}, "period of at most 256"),
        ({"speed": (3, 2)}, "at most one in a generation"),
        ({"speed": (0, 2)}, "shift must be 1 or more"),
        ({"symmetry": "glide"}, "an even shift and period"),
        ({"symmetry": "gutter", "width": 6}, "an odd width"),
        ({"symmetry": "C4"}, "one of C1, D2_+, glide, gutter"),
        ({"symmetry": "D2_+", "rule": life.Rule("B2/S34H")}, "left and right differ"),
        ({"rule": life.Rule("B03/S23")}, "empty space"),
        ({"rule": life.Rule("/2/3")}, "two states"),
        ({"rule": life.Rule("B3/S23:T10,10")}, "on the plane"),
        ({"workers": 0}, "must be 1 or more"),
    ],
    ids=str,
)
def test_what_cannot_be_searched_is_refused(options, cause):
    with pytest.raises(life.LifeError, match=re.escape(cause)):
        run(search(**{"width": 5} | options))
