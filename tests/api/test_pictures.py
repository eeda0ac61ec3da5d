"""Pictures and animations, read back pixel by pixel."""

import hashlib
import io

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support.pictures import cells_shown, frames_of, inked

import life
from life._pictures.camera import reframed
from life._pictures.film import stride_for
from life._pictures.view import View
from life._universe.universe import handle_of

GLIDER = "bo$2bo$3o!"


@pytest.mark.parametrize("size", [(1, 1), (80, 25), (33, 300), (1024, 7)])
def test_a_picture_shows_each_cell_of_a_field(size, tmp_path):
    u = life.Universe.random(*size, rng=1)
    u.save(tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        assert image.format == "PNG" and max(image.size) <= 1024
        assert np.array_equal(cells_shown(image, *size), u)


def test_a_picture_of_the_plane_is_its_bounds_and_a_margin():
    u = life.parse(GLIDER).shifted(-(10**50), 10**50)
    assert np.array_equal(cells_shown(u.to_image(), 7, 7), np.pad(np.asarray(u), 2))


def test_two_cells_far_apart_both_show():
    u = life.Universe(edges="plane")
    u[0, 0] = u[0, 10**15] = True
    image = u.to_image()
    columns = np.flatnonzero(inked(image).any(axis=0))
    assert image.width <= 1024 and columns[-1] - columns[0] > 500


@pytest.mark.parametrize("u", [{"edges": "plane"}, {"width": 5000, "height": 3}])
def test_an_empty_universe_is_blank(u):
    assert not inked(life.Universe(**u).to_image()).any()


def test_a_notebook_gets_pictures_and_none_of_the_files_text():
    u = life.parse("#N <script>\n" + GLIDER)
    assert Image.open(io.BytesIO(u._repr_png_())).format == "PNG"
    html = life.animate(u, 4)._repr_html_()
    assert html.startswith('<img src="data:image/gif;base64,R0lGOD')
    assert "script" not in html + repr(u)


def test_each_frame_is_its_generation(tmp_path):
    u = life.Universe.random(30, 20, rng=1)
    frames = frames_of(life.animate(u, 6), tmp_path)
    assert u.generation == 0
    for frame, later in zip(frames, u.generations(6), strict=True):
        assert np.array_equal(cells_shown(frame, 30, 20), later)


def test_the_camera_holds_still_while_a_glider_crosses(tmp_path):
    first, *_, last = frames_of(life.animate(life.parse(GLIDER), 20), tmp_path)
    assert np.array_equal(np.roll(cells_shown(first, 12, 12), (5, 5), (0, 1)), cells_shown(last, 12, 12))


def test_a_long_animation_skips_and_still_shows_its_start(tmp_path):
    animation = life.animate(life.pattern("gosper_gun"), 10**30, frames=12, pixels=100)
    assert len(animation.generations) <= 12 and animation.generations[-1] == 10**30
    ink = [inked(frame).sum() for frame in frames_of(animation, tmp_path)]
    assert 0 < ink[0] < ink[-1]


@pytest.mark.parametrize("frames", [2, 3, 300])
@pytest.mark.parametrize("generations", [0, 1, 299, 300, 598, 10**6 + 1, 10**100])
def test_strides_end_on_the_last_generation_within_the_frames(generations, frames):
    assert 1 + -(-generations // stride_for(generations, frames)) <= frames
    if generations < 10**100 or frames < 300:
        shown = life.animate(life.pattern("pulsar"), generations, frames=frames, pixels=17).generations
        assert (shown[0], shown[-1]) == (0, generations) and len(shown) <= frames


@pytest.mark.parametrize(
    ("name", "period", "generations"),
    [("pulsar", 3, 600), ("pentadecathlon", 15, 4400), ("blinker", 2, 10**6)],
)
def test_a_stride_that_equals_the_period_does_not_freeze_the_film(name, period, generations, tmp_path):
    frames = frames_of(life.animate(life.pattern(name), generations, pixels=64), tmp_path)
    assert len({frame.tobytes() for frame in frames}) == period and len(frames) > 100


def test_a_still_life_keeps_its_stride():
    assert life.animate(life.pattern("block"), 20, frames=5).generations == (0, 5, 10, 15, 20)


def test_a_still_may_last_longer_than_one_gif_frame_can(tmp_path):
    life.animate(life.pattern("diehard"), 299, fps=0.25, pixels=64).save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == 300 * 4000


def test_a_large_film_is_not_taken_for_a_decompression_bomb(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    assert life.animate(life.Universe.random(30, 30, rng=1), 2).generations == (0, 1, 2)


def test_a_pattern_may_die_on_film(tmp_path):
    frames = frames_of(life.animate(life.parse("2o!"), 3), tmp_path)
    assert inked(frames[0]).any() and not inked(frames[-1]).any()


@pytest.mark.parametrize("options", [{"frames": 1}, {"fps": 0}, {"pixels": 3}, {"pixels": 10**6}])
def test_bad_options_are_refused(options):
    with pytest.raises(life.LifeError, match="|".join(options)):
        life.animate(life.parse(GLIDER), 4, **options)


def test_an_animation_too_big_for_memory_is_refused_before_trying():
    with pytest.raises(life.TooBigError, match="fewer frames"):
        life.animate(life.parse(GLIDER), 10**12, frames=10**12)


def test_an_animation_is_only_ever_a_gif(tmp_path):
    with pytest.raises(ValueError, match=r"\.gif"):
        life.animate(life.parse(GLIDER), 4).save(tmp_path / "a.png")


def test_an_early_shot_shrinks_to_where_a_direct_one_would_be():
    handle = handle_of(life.pattern("acorn").step(500).shifted(-13, 6))
    close, whole = View.over(handle.bounds(), 0), View.over((-300, -300, 300, 300), 3)
    shrunk = reframed(close, close.densities(handle), whole)
    assert np.array_equal(shrunk > 0, whole.densities(handle) > 0)
    assert np.allclose(shrunk, whole.densities(handle).astype(int), atol=2)


def centre_of(pixels):
    return np.argwhere(pixels).mean(axis=0)


def test_a_hexagonal_cell_is_equally_far_from_its_six_neighbours_and_no_others():
    def centre(row, col):
        field = life.Universe(3, 3, rule="B2/S34H")
        field[row, col] = True
        return centre_of(inked(field.to_image()))

    distances = [[np.hypot(*centre(row, col) - centre(1, 1)) for col in range(3)] for row in range(3)]
    far = 16 * 3**0.5
    assert np.allclose(distances, [[16, 16, far], [16, 0, 16], [far, 16, 16]], atol=0.6)


def test_a_hexagon_has_points_in_a_picture_and_in_a_film(tmp_path):
    cell = life.parse("o!", rule="B/S0H")
    life.animate(cell, 1).save(tmp_path / "cell.gif")
    for image in (cell.to_image(), Image.open(tmp_path / "cell.gif")):
        widths = [width for width in inked(image).sum(axis=1) if width]
        assert max(widths[0], widths[-1]) <= 4 and widths[len(widths) // 2] == 15


@pytest.mark.parametrize("pixels", [16, 17, 50, 333])
@pytest.mark.parametrize("size", [(1, 1), (1, 40), (40, 1), (30, 30), (700, 900)])
def test_a_hexagonal_picture_keeps_within_its_size(size, pixels):
    image = life.Universe.random(*size, 1, rule="B2/S34H").to_image(pixels)
    assert max(image.size) <= pixels and inked(image).any()


@pytest.mark.parametrize(
    ("name", "pixels", "digest"),
    [
        ("glider", 1025, "c64e1812"),
        ("glider", 35, "2fc98166"),
        ("gosper_gun", 16, "59bcce2c"),
        ("hexagonal_ship", 1025, "b7d84d46"),
        ("langtons_loop", 1025, "1d04cff8"),
        ("langtons_loop", 16, "92a575fe"),
    ],
)
def test_the_default_pictures_never_change(name, pixels, digest):
    image = life.pattern(name).to_image(pixels)
    assert hashlib.md5(image.convert("RGB").tobytes()).hexdigest()[:8] == digest
