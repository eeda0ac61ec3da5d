"""PyTorch's and JAX's arrays, and anything else with DLPack; and pandas."""

import subprocess
import sys

import numpy as np
import pytest

import life
from life._foreign import taken_in

CELLS = np.random.default_rng(1).random((3, 20, 30)) < 0.4
TYPES = ["bool", "uint8", "int32", "float16", "bfloat16", "float32", "float8_e4m3fn"]


@pytest.fixture(params=["torch", "jax.numpy"])
def library(request):
    return pytest.importorskip(request.param)


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


def array_of(library, cells, dtype):
    return library.asarray(np.array(cells, np.float32), dtype=getattr(library, dtype))


def assert_same(found, like, expected):
    assert (type(found), found.dtype, found.device) == (type(like), like.dtype, like.device)
    assert found.tolist() == expected.tolist()


@pytest.mark.parametrize("dtype", TYPES)
def test_cells_come_back_as_the_kind_that_went_in(library, dtype):
    cells, chance = array_of(library, CELLS, dtype), {"noise": 0.1, "rng": 1}
    assert_same(life.step(cells, 3), cells, life.step(CELLS, 3))
    assert_same(life.step(cells[0].T, 3), cells, life.step(CELLS[0].T, 3))
    assert_same(life.step(cells[0, 0], rule="Rule 30"), cells, life.step(CELLS[0, 0], rule="E30"))
    assert_same(life.trajectory(cells, 3, **chance), cells, life.trajectory(CELLS, 3, **chance))
    assert cells.tolist() == CELLS.tolist()


def test_counts_come_back_as_that_kind_too(library):
    cells = array_of(library, CELLS[0], "bfloat16")
    found, expected = life.measure(cells, 5), life.measure(CELLS[0], 5)
    assert type(found.population) is type(found.period) is type(cells)
    for name, column in expected.columns().items():
        assert np.array_equal(found.columns()[name], column)
    assert_same(life.neighbours(cells), array_of(library, CELLS, "uint8"), life.neighbours(CELLS[0]))


@pytest.mark.parametrize(
    ("dtype", "result"), [("bfloat16", "bfloat16"), ("float8_e4m3fn", "uint8"), ("bool", "uint8")]
)
def test_a_type_that_cannot_hold_the_states_gives_bytes(library, dtype, result):
    after = life.step(array_of(library, CELLS, dtype), 150, rule="/2/256")
    assert_same(after, array_of(library, CELLS, result), life.step(CELLS, 150, rule="/2/256"))


@pytest.mark.parametrize("value", [0.5, -1, float("nan")])
def test_bfloat16_is_as_strict_as_any_type(library, value):
    with pytest.raises(life.LifeError, match="neither alive nor dead"):
        life.step(array_of(library, CELLS * value, "bfloat16"))


def test_a_large_bfloat16_is_alive(library):
    assert life.step(array_of(library, CELLS * 256, "bfloat16")).tolist() == life.step(CELLS).tolist()


def test_nothing_is_copied_on_the_way_in_or_back(torch):
    tensor = torch.asarray(CELLS).float()[:, ::2]
    cells, kind = taken_in(tensor)
    result = np.ones((8, 8), cells.dtype)
    assert cells.ctypes.data == tensor.data_ptr()
    assert kind.of_cells(result, 2).data_ptr() == result.ctypes.data


def test_no_gradient_passes(torch):
    cells = torch.asarray(CELLS).float().requires_grad_()
    after = life.step(cells * 2)
    assert cells.requires_grad and not after.requires_grad
    assert_same(after, cells, life.step(CELLS))


def test_every_call_that_takes_an_array_takes_any_tensor(torch):
    glider = np.pad(np.asarray(life.pattern("glider")), 8)
    tensor = torch.tensor(glider, dtype=torch.bfloat16, requires_grad=True)
    assert life.Universe.from_array(tensor) == life.Universe.from_array(glider)
    assert life.identify(tensor).period == life.identify(glider).period
    assert life.Universe(19, 19).place(tensor).population == 5


def test_a_rules_function_may_answer_in_that_kind(library):
    assert life.Rule.from_function(lambda cells: library.asarray(cells).sum() == 3) == life.Rule("B3/S2")


def test_a_tensor_is_filled_where_it_lies(torch):
    cells, frames = torch.asarray(CELLS).float(), torch.ones(3, *CELLS.shape, dtype=torch.int16)
    assert life.trajectory(CELLS, 2, out=frames) is frames and life.step(cells, 2, out=cells) is cells
    assert cells.tolist() == frames[2].tolist() == life.step(CELLS, 2).tolist()


def test_an_out_that_cannot_be_filled_is_refused(torch):
    for out, message in [
        (pytest.importorskip("jax.numpy").zeros(CELLS.shape), "out is immutable"),
        (torch.zeros(CELLS.shape, requires_grad=True), "requires a gradient"),
        (torch.zeros(CELLS.shape, dtype=torch.bfloat16), "cannot be filled where it lies"),
    ]:
        with pytest.raises(life.LifeError, match=message):
            life.step(CELLS, out=out)


def test_an_array_whose_cells_are_not_there_is_refused_in_one_line(torch):
    jax = pytest.importorskip("jax")
    for call in (
        lambda: life.step(torch.eye(8).to_sparse()),
        lambda: life.step(torch.empty(8, 8, device="meta")),
        lambda: life.step(torch.eye(8, dtype=torch.complex64)),
        lambda: life.step([torch.eye(8, requires_grad=True)] * 2),
        lambda: life.step([torch.eye(8, dtype=torch.bfloat16)] * 2),
        lambda: life.Rule.from_table(torch.zeros(512, dtype=torch.bfloat16)),
        lambda: torch.vmap(life.step)(torch.ones(2, 8, 8)),
        lambda: jax.jit(life.step)(jax.numpy.eye(8)),
    ):
        with pytest.raises(life.LifeError) as refusal:
            call()
        assert "\n" not in str(refusal.value)


class OnlyDLPack:
    def __init__(self, device):
        self.device_type = device

    def __dlpack__(self, **options):
        return CELLS.astype(np.uint8).__dlpack__(**options)

    def __dlpack_device__(self):
        return self.device_type, 0


def test_an_array_with_no_library_of_its_own_gives_numpys():
    assert np.array_equal(life.step(OnlyDLPack(device=1)), life.step(CELLS))


def test_an_array_on_another_device_is_refused():
    with pytest.raises(life.LifeError, match="on another device"):
        life.step(OnlyDLPack(device=7))


def test_numpy_needs_none_of_these_libraries():
    program = (
        "import life, sys; life.step([[1]]); print({'array_api_compat', 'torch', 'jax'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_measures_go_into_pandas():
    found = life.measure(CELLS, 5)
    table = pytest.importorskip("pandas").DataFrame(found.columns())
    assert np.array_equal(
        table.pivot(index="generation", columns="field", values="population"), found.population
    )
