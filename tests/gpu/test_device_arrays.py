"""Arrays that are on a GPU already. Only `make test-gpu` runs these."""

import cupy
import numpy as np
import pytest

import life

SOUP = np.random.default_rng(1).random((3, 40, 64)) < 0.4


def on_gpu(library, cells, dtype):
    if library == "cupy":
        return cupy.asarray(cells, dtype)
    module = pytest.importorskip(library)
    if library == "torch":
        return module.tensor(cells, device="cuda").to(getattr(module, dtype))
    return module.asarray(cells, getattr(module, dtype))


def assert_is_there(found, like, expected):
    assert (type(found), found.device) == (type(like), like.device)
    assert found.tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("library", "dtype"),
    [
        *(("cupy", dtype) for dtype in ("bool", "int8", "uint16", "int64", "float16", "float64")),
        *(
            (library, dtype)
            for library in ("torch", "jax.numpy")
            for dtype in ("bool", "uint8", "int32", "bfloat16", "float32")
        ),
    ],
)
def test_an_array_stays_on_its_device(library, dtype):
    cells = on_gpu(library, SOUP, dtype)
    after, frames, found = life.step(cells, 5), life.trajectory(cells, 4, every=2), life.measure(cells, 5)
    assert after.dtype == frames.dtype == cells.dtype
    assert_is_there(after, cells, life.step(SOUP, 5))
    assert_is_there(frames, cells, life.trajectory(SOUP, 4, every=2))
    assert_is_there(found.deaths, cells, life.measure(SOUP, 5).deaths)
    assert found.columns()["population"].tolist() == life.measure(SOUP, 5).columns()["population"].tolist()
    assert cells.tolist() == SOUP.tolist()


@pytest.mark.parametrize("library", ["cupy", "torch"])
def test_views_and_out(library):
    cells = on_gpu(library, SOUP, "float32")
    assert_is_there(life.step(cells[:, ::2, 1:], 3), cells, life.step(SOUP[:, ::2, 1:], 3))
    assert_is_there(life.step(cells[0].T, 3), cells, life.step(SOUP[0].T, 3))
    assert_is_there(life.step(cells[0, 0], 3, rule="E30"), cells, life.step(SOUP[0, 0], 3, rule="E30"))
    assert np.array_equal(life.step(cells, 3, out=np.empty(SOUP.shape)), life.step(SOUP, 3))
    assert life.step(cells, 3, out=cells) is cells
    assert_is_there(cells, cells, life.step(SOUP, 3))


def test_rules_and_states():
    rules, states = ["B3/S23", "B36/S23"], SOUP * np.random.default_rng(2).integers(1, 5, SOUP.shape)
    for cells, options in [
        (SOUP[:, None], {"rule": rules}),
        (states, {"rule": "345/2/5"}),
        (states, {"rule": "LifeHistory", "marks": False}),
        (states * 64.0, {}),
        (SOUP, {"rule": "/2/3"}),
    ]:
        there = cupy.asarray(cells)
        assert_is_there(life.step(there, 4, **options), there, life.step(cells, 4, **options))


@pytest.mark.parametrize("rule", ["B3/S23", "/2/3"])
@pytest.mark.parametrize("value", [0.25, 1.5, -1, np.nan, np.inf, np.int8(-2)])
def test_bad_values_are_refused_in_the_same_words(rule, value):
    cells = SOUP.astype(np.asarray(value).dtype)
    cells[1, 2, 3] = value
    with pytest.raises(life.LifeError) as expected:
        life.step(cells, rule=rule)
    with pytest.raises(life.LifeError) as found:
        life.step(cupy.asarray(cells), rule=rule)
    assert str(found.value) == str(expected.value)


@pytest.mark.parametrize(
    "call",
    [
        life.neighbours,
        life.Universe.from_array,
        life.Universe.from_cells,
        life.identify,
        lambda cells: life.step(cells, device="cpu"),
        lambda cells: life.step([cells, cells]),
    ],
)
@pytest.mark.parametrize("library", ["cupy", "torch", "jax.numpy"])
def test_nothing_falls_back_to_the_processor(library, call):
    with pytest.raises(life.LifeError, match="GPU"):
        call(on_gpu(library, SOUP[0], "uint8"))


def test_a_gpu_that_is_not_there():
    with pytest.raises(life.LifeError, match="cannot use the GPU"):
        life.step(SOUP, device="cuda:99")
    with pytest.raises(life.LifeError, match="is on the GPU cuda:0"):
        life.step(cupy.asarray(SOUP), device="cuda:1")


def test_dask_chunks_stay_there(chunks_stay_apart):
    lazy = life.step(pytest.importorskip("dask.array").from_array(cupy.asarray(SOUP), (2, 20, 16)), 21)
    assert isinstance(lazy._meta, cupy.ndarray)
    assert_is_there(lazy.compute(), lazy._meta, life.step(SOUP, 21))
    assert_is_there(life.trajectory(lazy, 1)[1], lazy._meta, life.step(SOUP, 22))


def test_work_is_ordered_on_a_stream_of_cupys():
    source, cells = cupy.asarray(SOUP), cupy.zeros(SOUP.shape, bool)
    slow = cupy.RawKernel(
        'extern "C" __global__ void slow() { for (int n = 0; n < 200; n++) __nanosleep(1000000); }', "slow"
    )
    life.step(cells, 5).get()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        slow((1,), (1,), ())
        cells[...] = source
        after = life.step(cells, 5).copy()
        stream.synchronize()
    assert_is_there(after, cells, life.step(SOUP, 5))


@pytest.mark.parametrize("library", ["cupy", "torch"])
def test_a_stream_that_was_chosen_stays_current(library):
    cells, stream = on_gpu(library, SOUP, "bool"), cupy.cuda.Stream().use()
    try:
        life.step(cells)
        assert cupy.cuda.get_current_stream() == stream
    finally:
        cupy.cuda.Stream.null.use()


def test_a_tensors_result_is_in_pytorchs_memory():
    torch, cells = pytest.importorskip("torch"), on_gpu("torch", SOUP, "bool")
    before = torch.cuda.memory_allocated()
    after = life.step(cells)
    assert torch.cuda.memory_allocated() == before + after.numel()
    del after
    assert torch.cuda.memory_allocated() == before


def test_work_is_ordered_on_a_stream_of_pytorchs():
    torch = pytest.importorskip("torch")
    source = on_gpu("torch", SOUP, "bool")
    cells = torch.zeros_like(source)
    life.step(cells, 5).cpu()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(1 << 28)
        cells.copy_(source)
        after = life.step(cells, 5)
        torch.cuda._sleep(1 << 28)
        kept = after.clone()
        del after
    life.step(torch.zeros_like(source), 5)  # it must not take the memory that is still to be read
    torch.cuda.synchronize()
    assert_is_there(kept, cells, life.step(SOUP, 5))


def test_memory_is_not_used_again_while_jax_reads_it():
    jax = pytest.importorskip("jax")
    cells, empty = on_gpu("jax.numpy", SOUP, "uint8"), on_gpu("jax.numpy", SOUP * 0, "uint8")
    square = jax.numpy.ones((4096, 4096))
    slow = jax.jit(lambda x: jax.lax.fori_loop(0, 100, lambda _, y: jax.numpy.tanh(y @ y), x))
    add = jax.jit(lambda after, x: after + (x[0, 0] > 2))
    for _ in range(3):
        kept = add(life.step(cells, 5), slow(square))
        life.step(empty, 5)
        assert_is_there(kept, cells, life.step(SOUP, 5))
    donated = jax.jit(lambda after: 1 - after, donate_argnums=0)(life.step(cells, 5))
    assert_is_there(donated, cells, ~life.step(SOUP, 5))


@pytest.mark.parametrize("library", ["cupy", "torch"])
def test_running_out_of_memory_loses_nothing(device, library):
    cells = on_gpu(library, SOUP, "bool")
    for generations in device.memory // SOUP.size - 1, 2**55 - 1, 10**30:
        with pytest.raises(MemoryError, match="GPU") as caught:
            life.trajectory(cells, generations)
        assert isinstance(caught.value, life.LifeError)
    assert_is_there(life.step(cells, 5), cells, life.step(SOUP, 5))


def test_more_cells_than_32_bits_count():
    """A torus that repeats a tile goes on repeating it."""
    tile = np.random.default_rng(1).random((260, 257)) < 0.4
    cells = cupy.tile(cupy.asarray(tile), (256, 256))
    expected = cupy.asarray(life.step(tile, 20))
    assert (life.step(cells, 20).reshape(256, 260, 256, 257) == expected[:, None]).all()
    assert life.measure(cells, 20).births.tolist() == (life.measure(tile, 20).births * 65536).tolist()
