"""The byte engine stops within a generation, stays whole, and goes on from where it was."""

import numpy as np
import pytest

import life

SOUP = np.random.default_rng(1).random((150, 330)) < 0.5


def weighted(reach, suffix=""):
    """A rule so slow that it is stepped in parts, its weights, and the most that keeps a cell alive."""
    weights = np.random.default_rng(reach).integers(1, 100, (2 * reach + 1,) * 2)
    weights[reach, reach] = 0
    most = weights.sum() // 2
    digits = weights.astype(np.uint8).tobytes().hex()
    return f"R{reach},C0,S1-{most},B1-{most},NW{digits}{suffix}", weights, most


def calls_for(universe, generations):
    """Each call is stopped the first time that it asks."""
    target, calls = universe.generation + generations, 0
    while universe.generation < target:
        universe._handle.advance(target - universe.generation, lambda _: False)
        calls += 1
    return calls


@pytest.mark.parametrize(("reach", "least_calls"), [(20, 2), (130, 76)], ids=["by rows", "by columns too"])
def test_a_slow_generation_comes_in_parts(reach, least_calls):
    rule, weights, most = weighted(reach)
    universe = life.Universe.from_array(SOUP, rule=rule)
    padded = np.pad(SOUP, reach, mode="wrap")
    product = np.fft.rfft2(padded) * np.fft.rfft2(weights[::-1, ::-1], padded.shape)
    sums = np.fft.irfft2(product, padded.shape)[2 * reach :, 2 * reach :].round()
    assert calls_for(universe, 1) >= least_calls
    assert np.array_equal(universe, (sums > 0) & (sums <= most))


@pytest.mark.filterwarnings("ignore:under a B0 rule")
@pytest.mark.parametrize("edges", ["plane", "torus", "dead"])
@pytest.mark.parametrize(
    "rule",
    [weighted(12)[0], weighted(12, "L")[0], "R60,C0,S1-6000,B0-5000,NC", "345/2/4", "WireWorld"],
    ids=["weights", "triangles", "B0", "decay", "tree"],
)
def test_a_stopped_step_changes_nothing_and_may_be_given_up(rule, edges):
    cells = np.tile(SOUP, (8, 3))
    stopped = life.Universe.from_array(
        cells, rule=rule, edges=edges, engine="field" if edges != "plane" else "tiles"
    )
    straight = stopped.copy()
    assert not stopped._handle.advance(3, lambda _: False)
    assert stopped.generation == 0 and stopped == straight
    for universe in stopped, straight:
        universe[3:40, 5:90] = 0
    stopped._handle.advance(2, lambda _: False)
    assert calls_for(stopped, 3) > 1
    assert stopped == straight.step(3)
