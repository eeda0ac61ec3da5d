"""The GPU's kernels against the plain references, through the real launches."""

from functools import partial

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import reference
from support.chance import run_by_chance
from support.states import Generations
from support.tables import random_rule

import life
from life._arrays.cuda import run
from life._arrays.cuda.law import law_of
from life._binding.cuda import MOST_GENERATIONS
from life._binding.rules import parse_rule
from life._binding.values import Grid

EDGES = ["torus", "dead"]
# Round the ends of a word, a warp and a strip, and where a last word is just too short to be a halo.
WIDTHS = [1, 2, 15, 16, 31, 32, 33, 48, 95, 330, 513, 993, 1024, 1025, 1039, 1040, 1056, 1793, 1920, 1921]

both_edges = pytest.mark.parametrize("edges", EDGES)


def soup(*shape, seed=1):
    return np.random.default_rng(seed).random(shape) < 0.4


def by_reference(cells, generations=1, **options):
    fields = cells.reshape(-1, *cells.shape[-2:])
    return np.reshape([reference.step_array(each, generations, **options) for each in fields], cells.shape)


def assert_counts(found, frames):
    occupied = np.asarray(frames) != 0
    assert np.array_equal(found.population, occupied.sum((-2, -1)))
    assert np.array_equal(found.births, (occupied[1:] & ~occupied[:-1]).sum((-2, -1)))
    assert np.array_equal(found.deaths, (occupied[:-1] & ~occupied[1:]).sum((-2, -1)))


@both_edges
@pytest.mark.parametrize("width", WIDTHS)
def test_every_width(width, edges):
    """Under the parity rule, a wrong cell anywhere in a halo spreads at the speed of light."""
    cells, options = soup(2, 65, width), {"rule": "B1357/S1357", "edges": edges}
    for generations in MOST_GENERATIONS, MOST_GENERATIONS + 3:
        expected = by_reference(cells, generations, **options)
        assert np.array_equal(life.step(cells, generations, device="cuda", **options), expected)


@both_edges
@pytest.mark.parametrize("generations", range(MOST_GENERATIONS + 1))
def test_every_count_of_generations_in_a_launch(device, monkeypatch, generations, edges):
    launched, launch = [], device.launch
    monkeypatch.setattr(
        device, "launch", lambda *given: (launched.append(given[0].generations), launch(*given))
    )
    cells = soup(130, 1100)
    after = life.step(cells, generations, edges=edges, device="cuda")
    assert np.array_equal(after, by_reference(cells, generations, edges=edges))
    assert max(launched) == generations


@both_edges
@pytest.mark.parametrize("height", [1, 2, 3, 7, 8, 9, 33])
def test_a_pipeline_that_is_deeper_than_the_field(height, edges, monkeypatch):
    monkeypatch.setattr(run.Run, "_most_generations", lambda _: MOST_GENERATIONS)
    cells, options = soup(3, height, 70), {"rule": "B1357/S1357", "edges": edges}
    assert np.array_equal(life.step(cells, 19, device="cuda", **options), by_reference(cells, 19, **options))


@settings(max_examples=40)
@given(
    kind=st.sampled_from(["B/S", "Hensel", "H", "V", "MAP"]),
    seed=st.integers(0, 10**6),
    fields=st.sampled_from([1, 2, 11, 33]),
    height=st.integers(1, 40),
    width=st.integers(1, 140),
    generations=st.integers(0, 12),
    edges=st.sampled_from(EDGES),
)
@example(kind="B/S", seed=1, fields=1, height=3, width=65, generations=1, edges="torus")
@example(kind="MAP", seed=1, fields=2, height=40, width=1100, generations=9, edges="dead")
def test_any_two_state_rule(kind, seed, fields, height, width, generations, edges):
    options = {"rule": random_rule(kind, seed), "edges": edges}
    frames = [soup(fields, height, width, seed=seed)]
    for _ in range(generations):
        frames.append(by_reference(frames[-1], **options))
    assert np.array_equal(life.step(frames[0], generations, device="cuda", **options), frames[-1])
    assert_counts(life.measure(frames[0], generations, device="cuda", **options), frames)


@both_edges
@pytest.mark.parametrize("seed", range(10))
def test_generations(seed, edges):
    rule, shape = Generations(seed), [(40, 32), (33, 45), (35, 1030)][seed % 3]
    states = np.random.default_rng(seed).integers(0, rule.states, shape, np.uint8)
    frames = [np.where(soup(*shape), states, soup(*shape, seed=2))]
    for _ in range(11):
        frames.append(rule.step(frames[-1], f"{reference.LETTERS[edges]}{shape[1]},{shape[0]}"))
    options = {"rule": rule.text, "edges": edges, "device": "cuda"}
    assert np.array_equal(life.step(frames[0], 11, **options), frames[-1])
    assert_counts(life.measure(frames[0], 11, **options), frames)


@both_edges
@pytest.mark.parametrize("width", [20, 70, 1100])
def test_a_rule_for_each_field(width, edges):
    rules, cells = [random_rule("B/S", seed) for seed in range(13)], soup(3, 1, 20, width)
    expected = np.concatenate([by_reference(cells, 9, rule=rule, edges=edges) for rule in rules], axis=1)
    assert np.array_equal(life.step(cells, 9, rule=rules, edges=edges, device="cuda"), expected)


@both_edges
@pytest.mark.parametrize("shape", [(35, 9, 20), (2, 20, 97), (18, 1100)])
@pytest.mark.parametrize(
    "odds",
    [{"synchrony": 0.9}, {"noise": 0.01}, {"synchrony": 0.5, "noise": 0.3}, {"synchrony": 0, "noise": 1}],
)
def test_chance_gives_the_processors_very_cells(shape, odds, edges):
    cells, options = soup(*shape), {"rng": 2**64 - 3, **odds}
    frames = run_by_chance(cells, 7, partial(by_reference, edges=edges), **options)
    options["edges"] = edges
    assert np.array_equal(life.step(cells, 7, **options), frames[-1])
    assert np.array_equal(life.step(cells, 7, device="cuda", **options), frames[-1])
    assert np.array_equal(life.trajectory(cells, 7, every=3, device="cuda", **options), frames[::3])
    assert_counts(life.measure(cells, 7, device="cuda", **options), frames)


@pytest.mark.parametrize("width", [32, 47, 64])
@pytest.mark.parametrize("offset", [0, 1, 8, 15])
def test_bytes_at_any_address_and_none_beside_them(device, width, offset):
    cells = soup(3, 5, width).astype(np.uint8)
    memory = device.xp.full(offset + cells.size + 16, 9, np.uint8)
    there = memory[offset : offset + cells.size].reshape(cells.shape)
    there[...] = device.xp.asarray(cells * 128)
    fields = run.Run(device, Grid.of("torus", width, 5), 3, law_of(parse_rule("B3/S23")))
    fields.pack(there)
    fields.advance(1)
    fields.unpack(there)
    assert device.to_host(memory).tolist() == [9] * offset + by_reference(cells).ravel().tolist() + [9] * 16
