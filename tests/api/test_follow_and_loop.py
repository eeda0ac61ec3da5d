"""Films that follow a moving pattern, and those of exactly one period."""

import numpy as np
import pytest
from support.pictures import cells_shown, frames_of, inked

import life
from life._pictures.motion import Loop

GUN_CROP = (-2, -2, 45, 25)


def middle_of(frame):
    """Of the ink's bounds, in pixels from the picture's own middle: x and y."""
    ink = np.argwhere(inked(frame))
    return (ink.min(axis=0) + ink.max(axis=0))[::-1] / 2 - np.divide(frame.size, 2)


def pixels_of(frames):
    return [(frame.size, frame.tobytes()) for frame in frames]


def test_the_lwss_stays_in_the_middle_for_400_generations(tmp_path):
    animation = life.animate(life.pattern("lwss"), 400, follow=True)
    frames = frames_of(animation, tmp_path)
    assert frames[0].size == (145, 145)
    assert np.abs([middle_of(frame) for frame in frames]).max() < 9
    phases = [generation % 4 for generation in animation.generations]
    assert len(set(zip(phases, (frame.tobytes() for frame in frames), strict=True))) == 4


def test_the_camera_glides_at_the_ships_own_speed(tmp_path):
    """So a frame is a still picture, moved back by a quarter of a cell for each generation."""
    glider, crop = life.pattern("glider"), (-3, -3, 6, 6)
    frames = frames_of(life.animate(glider, 9, follow=True, crop=crop, cell=8), tmp_path)
    for generation, frame in enumerate(frames):
        still = glider.advanced(generation).to_image(crop=(-3, -3, 12, 12), cell=8).convert("RGB")
        assert np.array_equal(frame, still.crop((2 * generation,) * 2 + (81 + 2 * generation,) * 2))
    assert len(frames) == 10


def test_the_camera_glides_over_hexagons(tmp_path):
    u = life.pattern("hexagonal_ship")
    found = life.identify(u)
    frames = frames_of(life.animate(u, loop=True, cell=20), tmp_path)
    fixed = frames_of(life.animate(u, found.period, cell=20), tmp_path)
    ends = [np.argwhere(inked(frame)).mean(axis=0) for frame in fixed]
    seen = [np.argwhere(inked(frame)).mean(axis=0) for frame in frames]
    camera = np.subtract(ends[:-1], seen)
    assert np.abs(np.diff(camera, axis=0) - (ends[-1] - ends[0]) / found.period).max() < 1.5


@pytest.mark.parametrize("shift", [(0, 0), (4, 6), (5, 7), (-3, -4)])
def test_on_a_torus_a_ship_is_followed_across_the_edges(shift, tmp_path):
    u = life.pattern("glider", width=12, height=9).shifted(*shift)
    frames = frames_of(life.animate(u, 60, follow=True), tmp_path)
    assert frames[0].size == (193, 145) and frames[0].tobytes() == frames[60].tobytes() != frames[1].tobytes()
    assert np.abs([middle_of(frame) for frame in frames]).max() <= 24


def test_a_stride_that_equals_the_period_does_not_freeze_a_followed_ship(tmp_path):
    frames = frames_of(life.animate(life.pattern("glider"), 10**30, follow=True, frames=12), tmp_path)
    assert frames[0].width < 150 and len({frame.tobytes() for frame in frames}) == 4


def test_a_pattern_with_no_cycle_is_followed_in_a_straight_line(tmp_path):
    u = life.pattern("lwss")
    u[u.bounds.top - 20, u.bounds.left] = True  # a spark
    frames = frames_of(life.animate(u, 4000, follow=True, frames=20), tmp_path)
    assert max(frames[0].size) < 640 and np.abs([middle_of(frames[0]), middle_of(frames[-1])]).max() <= 16


@pytest.mark.parametrize(
    ("name", "period"), [("block", 1), ("blinker", 2), ("pulsar", 3), ("queen_bee_shuttle", 30)]
)
def test_an_oscillator_loops_in_one_period(name, period, tmp_path):
    u = life.pattern(name)
    animation = life.animate(u, loop=True)
    assert animation.generations == tuple(range(period)) and u.generation == 0
    assert frames_of(animation, tmp_path) == frames_of(life.animate(u, period - 1), tmp_path)


@pytest.mark.parametrize("options", [{}, {"pixels": 20}, {"cell": 7}])
@pytest.mark.parametrize("name", ["glider", "copperhead", "sir_robin", "hexagonal_ship"])
def test_a_ships_loop_has_no_seam(name, options, tmp_path):
    u = life.pattern(name)
    animation, period = life.animate(u, loop=True, **options), life.identify(u).period
    assert animation.generations == tuple(range(period))
    twice = life.animate(u, 2 * period - 1, follow=True, **options)
    assert 2 * pixels_of(frames_of(animation, tmp_path)) == pixels_of(frames_of(twice, tmp_path))


def test_on_a_torus_a_ship_loops_all_the_way_round_unless_it_is_followed():
    u = life.pattern("glider", width=10, height=6)
    assert life.animate(u, loop=True).generations == tuple(range(120))
    assert life.animate(u, loop=True, follow=True).generations == tuple(range(4))


def test_a_long_period_is_filmed_at_an_even_pace():
    u = life.pattern("glider", width=10, height=6)
    assert life.animate(u, loop=True, frames=50).generations == tuple(range(0, 120, 3))
    assert set(np.diff([*Loop(0, 101).moments(30), 101])) == {3, 4}


def test_a_gun_loops_within_a_crop_once_its_stream_fills_that(tmp_path):
    gun = life.pattern("gosper_gun")
    animation = life.animate(gun, loop=True, crop=GUN_CROP)
    first = animation.generations[0]
    assert animation.generations == tuple(range(first, first + 30))
    for frame, generation in zip(frames_of(animation, tmp_path), animation.generations, strict=True):
        assert np.array_equal(cells_shown(frame, 48, 28), gun.advanced(generation + 3000)[-2:26, -2:46])


def test_a_crop_that_is_empty_at_first_is_not_taken_for_a_loop():
    shown = life.animate(life.pattern("gosper_gun"), loop=True, crop=(300, 280, 340, 320)).generations
    assert len(shown) == 30 and shown[0] > 1000


def test_a_still_life_loops_in_a_crop():
    assert life.animate(life.pattern("block"), loop=True, crop=GUN_CROP).generations == (0,)


def test_a_loop_starts_after_the_generations_given():
    assert life.animate(life.parse("3o$bo!"), 20, loop=True).generations == (20, 21)


@pytest.mark.parametrize(
    ("seed", "options", "complaint"),
    [
        (lambda: life.pattern("diehard"), {"loop": True}, "settles into something else: let it settle first"),
        (lambda: life.pattern("spacefiller"), {"loop": True}, r"give a gun a crop, such as -?\d+,"),
        (
            lambda: life.pattern("diehard", width=40, height=40),
            {"loop": True},
            "has run 130 generations more",
        ),
        (lambda: life.pattern("glider"), {"loop": True, "crop": GUN_CROP}, "stood still"),
        (
            lambda: life.pattern("diehard"),
            {"loop": True, "follow": True},
            "only a spaceship or an oscillator",
        ),
        (lambda: life.pattern("glider", width=9, height=9, edges="dead"), {"follow": True}, "dead edges"),
        (lambda: life.Universe.random(50, 50, rng=1), {"follow": True}, "where edges wrap"),
    ],
)
def test_what_cannot_loop_or_be_followed_is_refused(seed, options, complaint):
    with pytest.raises(ValueError, match=complaint):
        life.animate(seed(), 0, **options)


def test_only_a_loop_needs_no_generations():
    with pytest.raises(TypeError, match="a number of generations, or loop"):
        life.animate(life.pattern("glider"))
