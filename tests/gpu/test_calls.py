"""`device=` and `--device`: what they give, what they refuse, and how a run ends early."""

import json
import signal
import sys

import numpy as np
import pytest
from support.programs import PATTERNS, call_life, run

import life
from life._arrays.cuda import opening, universe
from life._arrays.cuda.device import Device
from life._errors import LifeMemoryError

SOUP = np.random.default_rng(1).random((3, 20, 45)) < 0.4
FIELD = ["--random", "0.4", "--rng", "1", "--size", "100x70"]


def assert_as_on_the_processor(call, *arguments, **options):
    expected, found = call(*arguments, **options), call(*arguments, device="cuda", **options)
    assert (type(found), found.dtype) == (type(expected), expected.dtype)
    assert np.array_equal(found, expected)


# ---- Arrays ----


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8, ">i4", np.int64, np.float16, np.float64])
@pytest.mark.parametrize("rule", ["B3/S23", "/2/3", "/2/200"])
def test_types(dtype, rule):
    assert_as_on_the_processor(life.step, SOUP.astype(dtype), 5, rule=rule)
    assert_as_on_the_processor(life.trajectory, SOUP.astype(dtype), 5, rule=rule)


@pytest.mark.parametrize(
    "cells", [SOUP[0].T, SOUP[:, ::-2, ::3], np.asfortranarray(SOUP), SOUP.tolist(), SOUP * 200, SOUP[:0]]
)
def test_layouts(cells):
    assert_as_on_the_processor(life.step, cells, 4)
    assert_as_on_the_processor(life.trajectory, cells, 4)
    assert np.array_equal(life.measure(cells, 4, device="cuda").deaths, life.measure(cells, 4).deaths)


@pytest.mark.parametrize(
    "options",
    [
        {"rule": "B3/S23:P45,20"},
        {"rule": "LifeHistory", "marks": False},
        {"rule": "R1,C0,M0,S2..3,B3..3,NM"},
        {"rule": life.Rule.from_function(lambda cells: cells[0, 1] ^ cells[2, 2])},
        {"every": 3, "window": (2, 1, 40, 7)},
    ],
)
def test_options(options):
    assert_as_on_the_processor(life.trajectory, SOUP, 7, **options)


def test_a_row():
    assert_as_on_the_processor(life.step, SOUP.ravel(), 9, rule="E30")
    assert_as_on_the_processor(life.trajectory, SOUP.ravel(), 9, rule="Rule 110", edges="dead")


@pytest.mark.parametrize("rule", ["B3/S23", "/2/4"])
def test_a_universe(rule):
    field = life.Universe.random(50, 30, rng=1, edges="dead", rule=rule).step(3)
    assert_as_on_the_processor(life.trajectory, field, 6)
    assert np.array_equal(life.measure(field, 6, device="cuda").population, field.populations(6))


def test_out_may_be_a_file(tmp_path):
    out = np.lib.format.open_memmap(tmp_path / "run.npy", "w+", np.float32, (6, *SOUP.shape))
    assert life.trajectory(SOUP, 5, out=out, device="cuda") is out
    assert np.array_equal(out, life.trajectory(SOUP, 5))


def test_dask_chunks(chunks_stay_apart):
    lazy = pytest.importorskip("dask.array").from_array(SOUP, (2, 10, 15))
    assert np.array_equal(life.step(lazy, 11, device="cuda").compute(scheduler="sync"), life.step(SOUP, 11))
    with pytest.raises(life.RuleError, match="the GPU runs"):
        life.step(lazy, rule="WireWorld", device="cuda")


@pytest.mark.parametrize("rule", ["B3/S23|B36/S23", "R1,C0,S2-3,B3|R1,C0,S2,B3", "B45/S34L"])
def test_two_rules_in_turn_and_triangles_are_refused(rule):
    for rules in (rule, [rule] * len(SOUP)):
        with pytest.raises(life.RuleError, match="GPU"):
            life.step(SOUP, rule=rules, device="cuda")


def test_shapes_of_hexagons_run():
    rule = "B2o/S2m34H"
    assert np.array_equal(life.step(SOUP, 5, rule=rule, device="cuda"), life.step(SOUP, 5, rule=rule))


def test_measure_gives_only_counts():
    found = life.measure(SOUP, 3, device="cuda")
    assert list(found.columns()) == ["generation", "field", "population", "births", "deaths"]
    assert "births" in repr(found)
    for name in "settles_at", "period":
        with pytest.raises(life.LifeError, match=f"{name} is found only on the processor"):
            getattr(found, name)


@pytest.mark.parametrize(
    ("cells", "options", "words"),
    [
        (SOUP, {"rule": "WireWorld"}, "not WireWorld"),
        (SOUP, {"rule": "R2,C0,S2-3,B3,NM"}, "not R2,"),
        (SOUP, {"rule": "LifeHistory"}, "marks=False"),
        (SOUP, {"rule": ["B3/S23", "B2-a/S12", "B2/S"]}, "only B/S rules, unlike item 1"),
        (SOUP, {"rule": "/2/3", "noise": 0.1}, "need two states"),
        (SOUP, {"edges": "klein"}, "not the 45x20 Klein"),
        (SOUP, {"rule": "B3/S23:T45+1,20"}, "not the 45x20 torus .:T45.1"),
        (SOUP * 0.5, {}, "0.5 is neither alive nor dead"),
        (life.pattern("glider"), {}, "not the plane"),
    ],
)
def test_what_does_not_run_there_is_refused_by_name(cells, options, words):
    for call in life.trajectory, life.measure:
        with pytest.raises(ValueError, match=words) as caught:
            call(cells, 1, device="cuda", **options)
        assert isinstance(caught.value, life.LifeError)


def test_an_endless_run_is_refused():
    with pytest.raises(life.TooBigError, match=r"at most 10\^12"):
        life.step(SOUP, 10**30, device="cuda")


@pytest.mark.parametrize("name", ["gpu", "cuda:", "cuda:-1", "cuda:x", "mps", 0, "cuda:" + "9" * 30])
def test_a_device_that_is_none(name):
    with pytest.raises(life.LifeError, match="is not a device"):
        life.step(SOUP, device=name)


def test_the_processor_by_name_launches_nothing(device, monkeypatch):
    monkeypatch.setattr(device, "launch", None)
    assert np.array_equal(life.step(SOUP, device="cpu"), life.step(SOUP))


def test_without_cupy(monkeypatch):
    monkeypatch.setitem(sys.modules, "cupy", None)
    with pytest.raises(ImportError, match=r"life-engine\[cuda\]"):
        Device(0)


def test_nothing_else_touches_cuda():
    script = "import life, sys; life.measure([[1] * 9] * 9, 2); life.step([[1]]); print(*sys.modules)"
    modules = run([sys.executable, "-c", script]).stdout.split()
    assert "life._arrays.step" in modules
    assert [name for name in modules if "cupy" in name or "cuda" in name] == []


def test_a_device_that_gets_cells_wrong_is_never_used(device, monkeypatch):
    launch = device.launch
    monkeypatch.setattr(device, "launch", lambda kernel, *rest: launch(kernel._replace(wraps=False), *rest))
    monkeypatch.setattr(opening, "Device", lambda number: device)
    opening._opened.cache_clear()
    for _ in range(2):
        with pytest.raises(life.LifeError, match="got a small random field wrong"):
            life.step(SOUP, device="cuda")


# ---- life run ----


@pytest.mark.parametrize("more", [[], ["--edges", "dead"], ["--rule", "345/2/4"]])
def test_a_run_saves_what_the_processors_does(tmp_path, monkeypatch, more):
    monkeypatch.setattr(universe, "CELLS_AT_ONCE", 3000)
    for name in "cpu", "cuda":
        files = "-o", tmp_path / f"{name}.rle", "--csv", tmp_path / f"{name}.csv"
        assert call_life("run", *FIELD, *more, "-g", 50, *files, "--device", name).returncode == 0
        assert (
            call_life(
                "run", tmp_path / f"{name}.rle", "-g", 5, "-o", tmp_path / f"{name}.gif", "--device", name
            ).returncode
            == 0
        )
    for ending in "rle", "csv", "gif":
        assert (tmp_path / f"cuda.{ending}").read_bytes() == (tmp_path / f"cpu.{ending}").read_bytes()


def test_the_report_names_the_device(device):
    words = "run", PATTERNS / "puffer.txt", "-g", 30
    assert call_life(*words, "--device", "cuda").stdout.endswith(f"torus, {device.name}\n")
    expected = json.loads(call_life(*words, "--json").stdout) | {"engine": "cuda"}
    assert json.loads(call_life(*words, "--json", "--device", "cuda:0").stdout) == expected


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["acorn"], "not the plane"),
        ([*FIELD, "--rule", "WireWorld"], "not WireWorld"),
        ([*FIELD, "--engine", "field"], "leave out --engine"),
        ([*FIELD, "--loop", "-o", "loop.gif"], "leave out --loop"),
        ([*FIELD, "-g", "1e30"], "at most 10^12"),
    ],
)
def test_a_run_that_is_refused(words, complaint):
    result = call_life("run", *words, "--device", "cuda")
    assert result.returncode != 0
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert complaint in result.stderr


@pytest.mark.parametrize("fault", [KeyboardInterrupt, LifeMemoryError])
@pytest.mark.parametrize("at_launch", range(1, 8))
def test_a_universe_is_whole_wherever_a_run_ends(device, monkeypatch, at_launch, fault):
    """Four launches step it, and three more bring it back."""
    monkeypatch.setattr(universe, "CELLS_AT_ONCE", 3000)
    start = life.Universe.random(100, 70, rng=1).step(2)
    handle, launch, launches = universe.HandleOnGpu.of(start._handle, None), device.launch, []

    def launch_and_fail(*given):
        launch(*given)
        launches.append(given)
        if len(launches) == at_launch:
            raise fault

    monkeypatch.setattr(device, "launch", launch_and_fail)
    with pytest.raises(fault):
        handle.advance(64)
    done = 16 * min(at_launch - 1, 4)
    assert handle.generation() == 2 + done
    assert handle.same_cells(start.step(done)._handle)


def test_ctrl_c_saves_the_generation_reached(device, monkeypatch, tmp_path):
    monkeypatch.setattr("life._arrays.cuda.run.GATES_BETWEEN_WAITS", 1 << 29)
    monkeypatch.setattr(device, "wait", lambda: signal.raise_signal(signal.SIGINT))
    result = call_life("run", *FIELD, "-g", 10**9, "-o", tmp_path / "end.rle", "--device", "cuda")
    (saved,) = map(life.load, tmp_path.iterdir())
    assert 0 < saved.generation < 1000
    assert saved == life.Universe.random(100, 70, 0.4, rng=1).step(saved.generation)
    assert "--device cuda" in result.stderr
