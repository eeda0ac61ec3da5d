"""Arrays in place of universes, and Generators in place of numbers."""

import numpy as np
import pytest

import life

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
SOUP = np.random.default_rng(1).random((16, 20)) < 0.4

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "options", [{}, {"edges": "dead"}, {"rule": "B36/S23:K20*,16"}, {"rule": "LifeHistory", "marks": True}]
)
def test_an_array_is_the_universe_that_from_array_makes(options):
    universe = life.Universe.from_array(SOUP, **options)
    assert life.identify(SOUP, **options) == life.identify(universe)
    assert life.animate(SOUP, 3, **options)._repr_html_() == life.animate(universe, 3)._repr_html_()


def test_nested_lists_on_the_plane():
    assert life.identify(universe=GLIDER, edges="plane").name == "glider"


def test_a_pattern_cut_to_size_needs_its_edges_named():
    for function in life.identify, life.animate:
        with pytest.raises(ValueError, match='3x3 torus: say which with edges="plane"'):
            function(GLIDER, 9)
    assert [life.identify(GLIDER, edges=edges).kind for edges in ("plane", "torus")] == ["spaceship", "dies"]
    assert life.identify(np.pad(GLIDER, 2)).period == 28


@pytest.mark.parametrize("function", [life.identify, life.animate])
def test_what_is_refused(function):
    with pytest.raises(ValueError, match="rows and columns"):
        function(np.zeros((2, 2, 3, 3)), 1)
    with pytest.raises(ValueError, match="has plane edges"):
        function(life.pattern("glider"), 1, edges="torus")
    with pytest.raises(TypeError, match=r"life\.pattern"):
        function("glider", 1)


def test_a_generator_gives_the_same_fields_again_and_moves_on():
    one, other = np.random.default_rng(5), np.random.default_rng(5)
    first, second = (life.Universe.random(40, 30, rng=one) for _ in range(2))
    assert first != second
    assert [life.Universe.random(40, 30, rng=other) for _ in range(2)] == [first, second]


def test_a_census_gives_the_number_that_it_drew():
    found = life.census(20, rng=np.random.default_rng(5))
    assert found == life.census(20, rng=found.rng) == life.census(20, rng=np.random.default_rng(5))
    assert found.rng != life.census(0, rng=np.random.default_rng(6)).rng


def test_another_source_of_numbers_is_told_what_is_taken():
    with pytest.raises(TypeError, match="Generator, not RandomState"):
        life.Universe.random(4, 4, rng=np.random.RandomState(1))


@pytest.mark.parametrize(
    "call",
    [
        life.identify,
        lambda cells, **rule: life.neighbours(cells, **rule).tolist(),
        lambda cells, **rule: life.trajectory(cells, 3, **rule).tolist(),
        lambda cells, **rule: life.measure(cells, 3, **rule).population.tolist(),
        lambda cells, **rule: life.animate(cells, 3, **rule)._repr_html_(),
    ],
)
def test_a_universe_takes_another_rule_and_is_left_as_it_is(call):
    glider = life.pattern("glider")
    assert call(glider, rule="B2/S34H") == call(life.pattern("glider", rule="B2/S34H")) != call(glider)
    assert glider == life.pattern("glider")
