"""life.identify, given many patterns."""

import threading

import numpy as np
import pytest

import life
from life._analysis import many

SOUPS = np.random.default_rng(0).integers(0, 2, (12, 16, 16), np.uint8)


@pytest.mark.parametrize("kind", [np.asarray, list, tuple, iter, np.ndarray.tolist])
@pytest.mark.parametrize("keywords", [{"edges": "plane"}, {"edges": "torus", "rule": "Brian's Brain"}])
def test_each_gets_the_answer_that_it_would_alone(kind, keywords):
    alone = [life.identify(soup, 500, **keywords) for soup in SOUPS]
    together = life.identify(kind(SOUPS), 500, **keywords)
    assert together == alone
    assert list(map(str, together)) == list(map(str, alone))


def test_universes_and_arrays_of_any_size_mix():
    gun = life.pattern("gosper_gun")
    found = life.identify([gun, [[1, 1, 1]], gun, np.ones((2, 2))], edges="plane")
    assert [each.kind for each in found] == ["gun", "oscillator", "gun", "still life"]


def test_a_long_list_keeps_its_order(monkeypatch):
    monkeypatch.setattr(many, "cores", lambda: 2)
    names = ["block", "glider"] * 5 + ["r_pentomino", "toad"] * 10
    found = life.identify(map(life.pattern, names))
    assert [each.name.lower().replace("-", "_") for each in found] == names


def test_a_list_of_rows_is_still_one_pattern():
    for rows in [[1, 1, 1]], [np.ones(3)], ((1, 1, 1),):
        assert life.identify(rows, edges="plane").name == "blinker"


def test_no_patterns():
    assert life.identify([]) == life.identify(SOUPS[:0]) == []


def test_a_refusal_names_the_pattern():
    with pytest.raises(ValueError, match=r"^pattern 1: 0\.5 is neither"):
        life.identify([SOUPS[0], SOUPS[1] / 2], edges="plane")
    with pytest.raises(life.LifeError, match="channels"):
        life.identify(np.zeros((32, 32, 3)))


def test_an_interruption_stops_the_others(monkeypatch):
    monkeypatch.setattr(many, "cores", lambda: 2)
    has_begun = threading.Event()

    def ask(is_endless, keep_going):
        while is_endless and keep_going(0):
            has_begun.set()
        has_begun.wait()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        many.for_each(ask, [False, True, True], was_quick=bool)
