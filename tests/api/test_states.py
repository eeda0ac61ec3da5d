"""Many states and rule files, through the Python API."""

import gzip
import os
import pickle

import dask.array
import numpy as np
import pytest
from PIL import Image

import life
from life._files import saving
from life._universe.universe import handle_of

BRAIN = "/2/3"
BOSCO_LIKE = "R3,C4,M1,S6..14,B7..10,NM"
TRIANGLES = "R1,C3,S2-4,B3-4,NL"
STEPS = {"east": "0,a,b,c,1,2\n0,a,b,c,2,1", "south": "0,1,a,b,c,2\n0,2,a,b,c,1"}


def table(way="east", name="Drift"):
    """Each cell moves one way, and changes between states 1 and 2."""
    variables = "\n".join(f"var {each}={{0,1,2}}" for each in "abcde")
    heading = f"@RULE {name}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none"
    return f"{heading}\n{variables}\n{STEPS[way]}\ne,a,b,c,d,0\n@COLORS\n0 9 9 60\n1 200 0 0\n2 0 200 0\n"


def write_table(folder, way="east"):
    folder.mkdir(exist_ok=True)
    (folder / "Drift.rule").write_text(table(way))
    return folder / "Drift.rule"


def way_of(universe):
    later = universe.copy().clear().place([[1]], 0, 0).step()
    return {(0, 1): "east", (1, 0): "south"}[tuple(later.live_cells()[0])]


def soup(states, shape=(24, 30)):
    rng = np.random.default_rng(1)
    return (rng.integers(1, states, shape) * (rng.random(shape) < 0.5)).astype(np.uint8)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LIFE_RULES", raising=False)


# ---- Finding rule files ----


def test_the_order_of_the_folders(tmp_path, monkeypatch):
    beside = write_table(tmp_path / "seeds")
    write_table(tmp_path / "listed", "south")
    (seed := tmp_path / "seeds/one.rle").write_text("x = 1, y = 1, rule = Drift\nA!")
    monkeypatch.setenv("LIFE_RULES", os.pathsep.join(["missing", "", str(tmp_path / "listed")]))
    assert way_of(life.load(seed)) == "east"
    assert way_of(life.parse(seed.read_text())) == "south"
    beside.rename("Drift.rule")
    assert way_of(life.load(seed)) == "south"
    assert way_of(life.parse(seed.read_text())) == way_of(life.load(seed, rule="Drift")) == "east"


def test_the_working_folder_does_not_change_the_library(tmp_path):
    (tmp_path / "WireWorld.rule").write_text(table(name="WireWorld"))
    assert (life.pattern("wireworld_diodes").states, life.Universe(rule="WireWorld").states) == (4, 3)


def test_a_path_is_a_rule(tmp_path):
    path = write_table(tmp_path if tmp_path.drive else tmp_path / "a:b")
    for rule in (path, str(path)):
        universe = life.Universe.from_array([[1, 0, 0]] * 3, rule=rule)
        assert (universe.rule, universe.states, way_of(universe)) == ("Drift", 3, "east")
    assert life.Universe(rule=f"{path}:T9,7").height == 7
    assert life.step([[1, 0]], rule=f"{path}:P2,1").tolist() == [[0, 2]]
    assert life.parse("x = 1, y = 1, rule = Life:T9+2,7\no!", rule=path).grid == ":T9+2,7"
    with pytest.raises(life.RuleError, match=r"must end in \.rule"):
        life.Universe(rule=tmp_path / "Seeds")


def test_a_changed_file_is_read_again(tmp_path):
    cells = [[1, 0], [0, 0]]
    for way, later in ("east", [[0, 2], [0, 0]]), ("south", [[0, 0], [2, 0]]):
        write_table(tmp_path, way)
        assert life.step(cells, edges="dead", rule="Drift").tolist() == later


@pytest.mark.parametrize("make", ["mkdir", pytest.param("mkfifo", marks=pytest.mark.posix)])
def test_only_a_regular_file_is_read(make):
    getattr(os, make)("Drift.rule")
    with pytest.raises(life.RuleError, match=r"cannot read \./Drift\.rule"):
        life.Universe(rule="Drift")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("rule", ["Drift", "Drift.rule"])
def test_a_rule_file_as_an_editor_saves_it(tmp_path, rule, encoding):
    (tmp_path / "Drift.rule").write_text(table("south"), encoding, newline="\r\n")
    universe = life.Universe(rule=rule)
    assert way_of(universe) == way_of(life.parse(universe.to_text())) == "south"


@pytest.mark.parametrize("content", [b"", b"<html>Not found</html>", gzip.compress(b"@RULE X", mtime=0)])
@pytest.mark.parametrize("rule", ["Drift", "WireWorld"])
def test_a_file_that_is_no_rule_is_not_passed_over(tmp_path, rule, content):
    (tmp_path / f"{rule}.rule").write_bytes(content)
    with pytest.raises(life.RuleError, match=rf"{rule}\.rule, line 1: .*must begin with @RULE"):
        life.Universe(rule=rule)


def test_a_missing_rule_says_where_it_was_sought_and_does_not_blame_the_seed(tmp_path):
    (tmp_path / "one.rle").write_text("o!")
    with pytest.raises(life.RuleError, match=r"^'Drift' is an unknown name.*_rules, .*[Gg]olly.Rules"):
        life.load("one.rle", rule="Drift")


def test_marks():
    assert life.Universe(rule="LifeHistory", marks=False).states == 2
    assert life.Universe.random(9, 9, rule="LifeSuper").states == 26
    assert life.pattern("blinker", rule="LifeHistory").step()[:, :].max() == 2
    row = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    assert life.step(row, edges="dead", rule="LifeHistory")[1].tolist() == [2, 1, 2]
    later = pickle.loads(pickle.dumps(life.Universe(marks=True))).rotated()
    later.rule = "LifeHistory"
    assert later.states == 7


@pytest.mark.parametrize("generations", [0, 333, 10**20])
def test_a_tree_changes_between_two_states_and_many(generations):
    gun = life.pattern("gosper_gun", engine="hashlife").step(generations)
    changed = gun.copy()
    changed.rule = "LifeInvestigator"
    assert (changed.states, changed.population, changed.bounds) == (21, gun.population, gun.bounds)
    changed.step(100).rule = "Life"
    assert changed == gun.step(100)


# ---- Arrays ----


@pytest.mark.parametrize("edges", ["torus", "plane"])
def test_states_go_in_and_out(edges):
    cells = soup(256)
    universe = life.Universe.from_array(cells, edges=edges, rule="/2/256")
    assert np.asarray(universe).dtype == np.uint8
    universe[3, 4], universe[5:9:2, 1:20:3], universe[10, 0:3] = 255, 200, [1.0, 0, 7]
    cells[3, 4], cells[5:9:2, 1:20:3], cells[10, 0:3] = 255, 200, [1, 0, 7]
    universe.place([[9, 0, 8]], 12, 2)
    cells[12, 2], cells[12, 4] = 9, 8
    assert np.array_equal(universe, cells) and np.array_equal(universe[1::2, ::-3], cells[1::2, ::-3])
    assert universe[3, 4] == 255 and type(universe[3, 4]) is int


BAD = [3, -1, 256, 257, 2**64 - 1, 1.5, -0.5, np.nan, np.inf, np.int8(-1), np.uint8(3), np.float16(0.5)]


@pytest.mark.parametrize("value", BAD, ids=repr)
def test_what_is_no_state_is_refused(value):
    universe, cells = life.Universe(4, 4, rule=BRAIN), np.full((2, 2), value)
    for attempt in (
        lambda: universe.__setitem__((0, 0), value),
        lambda: universe.__setitem__(0, value),
        lambda: universe.place(cells),
        lambda: life.Universe.from_array(cells, rule=BRAIN),
        lambda: life.step(cells, rule=BRAIN),
        lambda: life.step(dask.array.from_array(cells, chunks=1), rule=BRAIN).compute(),
    ):
        with pytest.raises(ValueError, match=r"is not a state: .* 0 to 2$"):
            attempt()
    assert universe.population == 0


def test_a_negative_byte_is_not_taken_for_a_high_state():
    with pytest.raises(ValueError, match="-1 is not a state"):
        life.step(np.full((3, 3), -1, np.int8), rule="/2/256")


@pytest.mark.parametrize(
    ("given", "states", "result"),
    [(bool, 3, "u1"), ("i1", 128, "i1"), ("i1", 129, "u1"), ("f2", 256, "f2"), ("i4", 3, "i4")],
)
def test_the_type_of_a_step(given, states, result):
    for cells in (np.eye(4, dtype=given), dask.array.from_array(np.eye(4, dtype=given), chunks=2)):
        later = life.step(cells, rule=f"//{states}")
        assert later.dtype == np.asarray(later).dtype == result
        assert np.array_equal(np.asarray(later), 2 * np.eye(4))


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize("shape", [(38, 44), (37, 45)])
@pytest.mark.parametrize(
    "rule",
    [BRAIN, "WireWorld", BOSCO_LIKE, TRIANGLES, "R2,C0,S5-12,B0-3,NM", "R11,C0,M1,S90..270,B150..250,NM"],
)
@pytest.mark.filterwarnings("ignore:under a B0 rule")
@pytest.mark.usefixtures("chunks_stay_apart")
def test_batches_and_chunks_agree_with_a_universe(rule, shape, edges):
    batch = soup(life.Universe(rule=rule).states, (2, *shape))
    expected = [life.Universe.from_array(cells, edges=edges, rule=rule).step(7)[:, :] for cells in batch]
    assert np.any(expected)
    assert np.array_equal(life.step(batch, 7, edges=edges, rule=rule), expected)
    assert np.array_equal(life.step(np.asfortranarray(batch[0]), 7, edges=edges, rule=rule), expected[0])
    lazy = life.step(dask.array.from_array(batch, chunks=(2, 13, 21)), 7, edges=edges, rule=rule)
    assert np.array_equal(lazy.compute(), expected)


def test_chunks_carry_the_table(tmp_path):
    path, cells = write_table(tmp_path), soup(3)
    expected = life.step(cells, 3, rule=path)
    sent = pickle.dumps(life.step(dask.array.from_array(cells, chunks=10), 3, rule=path))
    path.unlink()
    assert np.array_equal(pickle.loads(sent).compute(), expected)


# ---- Copies ----


@pytest.mark.parametrize("edges", ["torus", "klein", "tube", "plane"])
def test_copies_outlive_the_rule_file(tmp_path, edges):
    cells = soup(3)
    universe = life.Universe.from_array(cells, edges=edges, rule=write_table(tmp_path))
    write_table(tmp_path, "south")
    copy = pickle.loads(pickle.dumps(universe))
    copy.rule = copy.rule
    assert copy == universe and way_of(copy) == "east"
    assert np.array_equal(universe.rotated(), np.rot90(cells)) and way_of(universe.rotated()) == "east"
    assert universe.flipped(0).flipped(0) == universe


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "JvN29", "WireWorld", BOSCO_LIKE])
@pytest.mark.parametrize("edges", ["torus", "plane"])
def test_copies_keep_their_states_and_save_alike(rule, edges):
    universe = life.Universe.from_array(soup(4), edges=edges, rule=rule)
    for copy in (pickle.loads(pickle.dumps(universe)), universe.shifted(1, 1).shifted(-1, -1)):
        assert copy == universe and copy.to_text() == universe.to_text()


@pytest.mark.parametrize("grid", [":T4,5", ":P5,4", ":T0,5", ":P5,0", ""])
def test_copies_keep_a_grid_that_is_narrow_beside_the_range(grid):
    universe = life.parse("2o$o!", rule=f"Life{grid}")
    universe.rule = BOSCO_LIKE
    assert pickle.loads(pickle.dumps(universe)) == universe.rotated().rotated(-1) == universe
    assert life.Universe.from_array(soup(4, (5, 4)), rule=f"{BOSCO_LIKE}:T4,5").grid == ":T4,5"


@pytest.mark.parametrize("rule", [BRAIN, TRIANGLES, "Bosco", "R2,C0,S5-12,B0-3,NM", "Drift"])
@pytest.mark.parametrize("size", [(1_000_001, 60_000), (3, 100_000)])
@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.filterwarnings("ignore:under a B0 rule")
def test_a_sparse_field_is_pickled_by_its_cells(tmp_path, rule, size, edges):
    path = write_table(tmp_path)
    universe = life.Universe(*size, rule=rule, edges=edges, memory=64)
    empty = universe.copy()
    universe[0, 1], universe[-1, -1] = 1, universe.states - 1
    pickled = pickle.dumps([empty, universe])
    path.unlink()
    assert len(pickled) < 3000 and pickle.loads(pickled) == [empty, universe]


@pytest.mark.parametrize("matrix", ["0,2,2\n0,0,2\n0,0,0", "0 0 1\n2 2 1\n0 0 0"])
def test_a_matrix_of_states_is_not_flattened(matrix):
    with pytest.raises(life.SeedError, match="a matrix holds only two states"):
        life.parse(matrix, rule=BRAIN)
    assert life.parse(matrix, rule=BRAIN, alive="2").population == matrix.count("2")


def test_two_tables_of_one_name_differ(tmp_path):
    east, again, south = (
        life.Universe(4, 4, rule=write_table(tmp_path / folder, way))
        for folder, way in (("a", "east"), ("b", "east"), ("c", "south"))
    )
    assert east == again != south
    with pytest.raises(ValueError, match="another rule of the name Drift"):
        life.step([east], rule=tmp_path / "c/Drift.rule")


def test_a_rescue_keeps_the_states_and_the_table(tmp_path):
    path = write_table(tmp_path)
    universe = life.Universe.from_array(soup(3), rule=path)
    path.unlink()
    assert life.load(saving.rescue(handle_of(universe), "out.pbm", print, refused="cells")) == universe


# ---- Pictures ----


def colours_in(image):
    return {colour for _, colour in image.convert("RGB").getcolors()}


def test_a_picture_has_the_colours_of_the_rule(tmp_path):
    image = life.Universe.from_array([[0, 1, 2]], rule=write_table(tmp_path)).to_image().convert("RGB")
    assert [image.getpixel((x, 8)) for x in (8, 24, 40)] == [(9, 9, 60), (200, 0, 0), (0, 200, 0)]


@pytest.mark.parametrize("rule", ["/2/256", "/2/256H"])
def test_every_state_has_its_colour(rule):
    universe = life.Universe.from_array(np.arange(256).reshape(16, 16), rule=rule)
    assert colours_in(universe.to_image()) == set(handle_of(universe).rule().colours)


def test_a_film_has_the_colours_and_shades_them_from_afar(tmp_path):
    universe = life.Universe.from_array([[1]], edges="plane", rule=write_table(tmp_path))
    life.animate(universe, 1).save("near.gif")
    with Image.open("near.gif") as film:
        first = colours_in(film)
        film.seek(1)
        assert (first - colours_in(film), colours_in(film) - first) == ({(200, 0, 0)}, {(0, 200, 0)})
    life.animate(universe, 100, frames=3, pixels=16).save("far.gif")
    with Image.open("far.gif") as film:
        assert (9, 9, 60) in colours_in(film) and len(colours_in(film)) == 2


@pytest.mark.parametrize("refused", ["", "pbm", "cells"])
def test_a_field_too_large_for_pbm_is_still_rescued(refused, tmp_path):
    universe = life.pattern("glider", rule="Life:T1000000,1000000")
    path = saving.rescue(handle_of(universe), str(tmp_path / "out.pbm"), print, refused)
    assert life.load(path) == universe


def test_a_cleared_plane_has_no_trace_of_its_cells():
    soup = np.random.default_rng(1).integers(9, size=(200, 200))
    used, fresh = (life.Universe(edges="plane", rule="235/37/9", engine="tiles") for _ in range(2))
    used.place(soup).step(13).clear()
    assert used.place(soup[:20, :20]).step(50) == fresh.place(soup[:20, :20]).step(50)
