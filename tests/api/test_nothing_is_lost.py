"""Whatever can run can be saved and loaded again, and costs by its cells."""

import os
import pickle
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.programs import GAME_OF_LIFE, LIFE, PATIENCE, run, run_life

import life
from life._binding.formats import MAX_SEED_BYTES
from life._universe.universe import handle_of

PLANE_ENGINES = ["tiles", "hashlife", "auto"]


@pytest.mark.parametrize("ending", ["rle", "mc", "lif", "pbm"])
def test_a_field_that_fills_its_cap_is_saved_and_loaded_under_it(ending, tmp_path):
    u = life.Universe.random(2500, 2500, 0.4, rng=1, memory=1)
    u.save(tmp_path / f"a.{ending}")
    assert life.load(tmp_path / f"a.{ending}", memory=1) == u


@pytest.mark.parametrize("engine", PLANE_ENGINES)
def test_a_plane_that_has_outgrown_its_cap_is_saved_and_pickled(engine, tmp_path):
    u = life.pattern("acorn", rule="B2/S", engine=engine, memory=1)
    with pytest.raises(MemoryError):
        u.step(10**6)
    copies = [pickle.loads(pickle.dumps(u))]
    for ending in ("rle", "mc", "pbm"):
        u.save(tmp_path / f"a.{ending}")
        copies.append(life.load(tmp_path / f"a.{ending}", engine=engine, memory=1))
    for copy in copies:
        assert copy.generation == u.generation and np.array_equal(copy.live_cells(), u.live_cells())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--size 17000x17000 -o a.cells", "packed PBM (.pbm)"),
        ("--size 17000x17000 -o a.npy", "packed PBM (.pbm)"),
        ("--rule /2/3 -o a.lif", "holds only two states, and /2/3 has 3"),
        ("--rule LifeHistory -o a.pbm", "or give --no-marks"),
    ],
)
def test_what_its_format_cannot_hold_is_refused_before_the_run(words, cause, tmp_path):
    result = run_life("run", "glider", "-g", "10^30", *words.split(), cwd=tmp_path)
    assert result.returncode == 1 and cause in result.stderr and result.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_a_packed_pbm_is_exempt_from_the_limit_on_seeds(tmp_path):
    side = 46400
    with open(path := tmp_path / "big.pbm", "wb") as file:
        file.write(f"P4\n{side} {side}\n".encode())
        file.seek(side * side // 8 - 1, os.SEEK_CUR)
        file.write(b"\x07")
    assert path.stat().st_size > MAX_SEED_BYTES
    assert life.load(path).bounds == (side - 3, side - 1, side - 1, side - 1)
    assert "too big for a frame" in run([*GAME_OF_LIFE, path]).stderr, "so it was read"
    os.truncate(path, 3 * MAX_SEED_BYTES)
    with pytest.raises(life.TooBigError, match="256 MiB"):
        life.load(path)


def test_pbm_is_no_text():
    with pytest.raises(life.LifeError, match="not text"):
        life.pattern("glider").to_text("pbm")


@pytest.mark.linux
def test_the_system_is_blamed_when_it_refuses_memory():
    result = run(
        ["sh", "-c", 'ulimit -v 500000; exec "$@"', "sh", *LIFE, "--random=.5", "--size=90000x90000"]
    )
    assert "the system has no more" in result.stderr and "--memory" not in result.stderr


@pytest.mark.parametrize("engine", ["tiles", "hashlife"])
def test_scattered_cells_are_pickled_as_a_list(engine):
    u = life.Universe(edges="plane", engine=engine)
    for row, col in np.random.default_rng(1).integers(0, 10**9, (500, 2)).tolist():
        u[row, col] = True
    data = pickle.dumps(u)
    assert len(data) < len(u.to_text()) and pickle.loads(data) == u
    assert pickle.loads(data).engine == engine


@pytest.mark.parametrize("generations", [200_000, 10**30])
def test_a_slice_costs_by_its_cells_or_its_result(generations):
    u = life.pattern("gosper_gun").step(generations)
    stride = generations // 200
    sampled = u[::stride, ::stride]
    assert sampled.shape == (51, 51) and sampled[7, 7] == u[7 * stride, 7 * stride]
    u[stride::stride, 1::stride] = True
    assert u[stride::stride, 1::stride].all()
    corner = u[:100, :100]
    u[100:, :] = False
    u[:, 100:] = 0
    assert np.array_equal(u[0:100, 0:100], corner) and u.population == corner.sum()


ends = st.integers(-70, 330)
slices = st.builds(slice, ends, ends, st.sampled_from([1, 1, -1, 2, -3, 65, 257]))


@pytest.mark.parametrize("engine", ["field", "tiles", "hashlife"])
@given(slices, slices, st.sampled_from([False, True, None]))
def test_slices_agree_with_numpy_before_and_after_a_step(engine, rows, cols, value):
    cells = np.zeros((400, 400), bool)
    cells[30:370, 30:370] = np.random.default_rng(1).random((340, 340)) < 0.3
    offset = 0 if engine == "field" else -200
    u = life.Universe(400, 400) if engine == "field" else life.Universe(edges="plane", engine=engine)
    u.place(cells, offset, offset).step(2)
    cells = life.step(cells, 2)
    key = tuple(slice(part.start % 380 + 5, part.stop % 380 + 5, part.step) for part in (rows, cols))
    own_key = tuple(slice(part.start + offset, part.stop + offset, part.step) for part in key)
    assert np.array_equal(u[own_key], cells[key])
    cells[key] = u[own_key] = ~cells[key] if value is None else value
    assert np.array_equal(u.step()[offset : offset + 400, offset : offset + 400], life.step(cells))


def test_a_batch_of_universes_must_share_the_rule_and_edges_asked_for():
    u = life.Universe.random(9, 9, rng=1, rule="HighLife", edges="dead")
    for batch in ([u], [[np.asarray(u), u]], (u, u)):
        with pytest.raises(life.LifeError, match="B36/S23 and dead edges"):
            life.step(batch)
    assert np.array_equal(life.step([u], rule="23/36", edges="dead")[0], u.step())


@pytest.mark.parametrize("array", [[[0, 1], [1, 1]], np.ones((2, 2))])
def test_an_array_in_place_of_a_width_is_pointed_to_from_array(array):
    with pytest.raises(TypeError, match="from_array"):
        life.Universe(array)


@pytest.mark.posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_during_a_step_is_told_so_and_keeps_its_other_universes():
    busy, idle = life.pattern("gosper_gun", engine="tiles"), life.pattern("glider")
    stepping, forked = threading.Event(), threading.Event()

    def pause_in_mid_step(generation):
        stepping.set()
        return not forked.wait(PATIENCE)

    thread = threading.Thread(target=handle_of(busy).advance, args=(10**9, pause_in_mid_step))
    thread.start()
    assert stepping.wait(PATIENCE)
    if (child := os.fork()) == 0:
        try:
            busy.step()
        except life.LifeError as error:
            os._exit(idle.step(4).population * ("forked" in str(error)))
        finally:
            os._exit(0)
    forked.set()
    thread.join()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 5
    assert busy.step().population > 0
