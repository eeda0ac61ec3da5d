"""Cell sizes, themes and crops; and that a PNG made with them is never misread."""

import numpy as np
import pytest
from PIL import Image
from support.pictures import cells_shown, frames_of, inked

import life

THEMES = ["light", "dark", "print"]
UNIVERSES = {
    "plane": lambda: life.pattern("acorn").step(40).shifted(-9, -20),
    "torus": lambda: life.Universe.random(31, 12, rng=1).step(1),
    "klein": lambda: life.Universe.random(20, 14, rng=2, edges="klein"),
    "tube": lambda: life.pattern("lwss", height=11, edges="tube").step(9),
    "generations": lambda: life.Universe.random(20, 20, rng=3, rule="345/2/6").step(5),
    "wireworld": lambda: life.pattern("wireworld_diodes").step(3),
    "history": lambda: life.pattern("r_pentomino", rule="LifeHistory").step(20),
}


def colours_of_cells(image, side):
    return np.asarray(image.convert("RGB"), int)[side // 2 :: side, side // 2 :: side]


@pytest.mark.parametrize(("cell", "line"), [(1, 0), (4, 0), (5, 1), (100, 1)])
def test_a_cell_has_the_size_asked_for(cell, line, tmp_path):
    u = life.Universe.random(13, 7, rng=1)
    for image in u.to_image(cell=cell), frames_of(life.animate(u, 1, cell=cell), tmp_path)[0]:
        assert image.size == (13 * cell + line, 7 * cell + line)
        assert np.array_equal(cells_shown(image, 13, 7), u)


def test_a_cell_size_is_never_zoomed_out():
    u = life.Universe.random(3000, 4, rng=1)
    assert np.array_equal(inked(u.to_image(cell=1)), u)


def test_light_is_the_default_for_two_states():
    u = UNIVERSES["plane"]()
    assert u.to_image(theme="light") == u.to_image()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("name", ["torus", "generations", "wireworld", "history"])
def test_in_a_theme_states_differ_from_each_other_and_stand_out(name, theme):
    u = UNIVERSES[name]()
    shown = colours_of_cells(u.to_image(cell=8, theme=theme, crop=u.bounds), 8)
    states = u[u.bounds.top : u.bounds.bottom + 1, u.bounds.left : u.bounds.right + 1]
    colours = [np.unique(shown[states == state], axis=0) for state in np.unique(states)]
    assert {len(each) for each in colours} == {1}
    assert len(np.unique(colours, axis=0)) == len(colours)
    paper, *others = (each[0] @ [0.299, 0.587, 0.114] for each in colours)
    assert paper < 30 if theme == "dark" else paper > 254
    assert min(abs(brightness - paper) for brightness in others) > 75


@pytest.mark.parametrize("pixels", [16, 400])
@pytest.mark.parametrize("name", ["acorn", "langtons_loop", "hexagonal_ship"])
def test_print_has_only_greys(name, pixels):
    shown = np.asarray(life.pattern(name).step(200).to_image(pixels, theme="print").convert("RGB"))
    assert (shown == shown[..., :1]).all() and shown.min() < 128 and shown.max() == 255


@pytest.mark.parametrize("theme", THEMES)
def test_a_lone_cell_shows_from_afar_in_any_theme(theme):
    u = life.Universe.from_cells([(0, 0), (0, 10**12)])
    brightness = np.asarray(u.to_image(theme=theme).convert("L"), int)
    assert (abs(brightness - brightness[0, 0]) > 80).sum() == 2


def test_a_crop_shows_exactly_its_cells_however_large_the_pattern():
    u = life.pattern("gosper_gun").step(10**30)
    image = u.to_image(crop=(-3, -5, 40, 20))
    assert image.size == (44 * 16 + 1, 26 * 16 + 1)
    assert np.array_equal(cells_shown(image, 44, 26), u[-5:21, -3:41])


def test_a_film_keeps_its_crop(tmp_path):
    u = life.pattern("acorn").step(100)
    frames = frames_of(life.animate(u, 5, crop=(-10, -8, 9, 6)), tmp_path)
    for frame, later in zip(frames, u.generations(5), strict=True):
        assert np.array_equal(cells_shown(frame, 20, 15), later[-8:7, -10:10])


@pytest.mark.parametrize("cell", [1, 2, 5, 33])
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("name", UNIVERSES)
def test_a_png_opens_again_in_any_theme_and_size(name, theme, cell, tmp_path):
    u = UNIVERSES[name]()
    u.save(tmp_path / "a.png", theme=theme, cell=cell)
    again = life.load(tmp_path / "a.png")
    assert again == u and again.generation == u.generation


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", UNIVERSES)
def test_a_cropped_png_opens_with_its_cells_in_place_and_says_what_it_lacks(name, tmp_path):
    u = UNIVERSES[name]()
    left, top, right, bottom = u.bounds
    crop = left + 1, top + 1, right - 2, bottom
    u.save(tmp_path / "a.png", crop=crop)
    with pytest.warns(life.LifeWarning, match="lacks the cells that were outside"):
        assert life.load(tmp_path / "a.png") == u.cropped(crop)
    u.save(tmp_path / "a.png", crop=u.bounds)
    assert life.load(tmp_path / "a.png") == u


@pytest.mark.parametrize(
    ("options", "mode"),
    [
        ({"theme": "print", "cell": 2}, "P"),
        ({"theme": "print"}, "RGB"),
        ({"theme": "dark", "cell": 1}, "RGB"),
        ({"theme": "dark"}, "RGB"),
        ({"cell": 2}, "P"),
        ({"crop": (0, 0, 5, 5)}, "P"),
    ],
)
def test_without_its_tag_such_a_png_is_refused(options, mode, tmp_path):
    UNIVERSES["torus"]().to_image(**options).convert(mode).save(tmp_path / "a.png")
    with pytest.raises(life.SeedError, match=r"does not say how it was drawn|greys or colours"):
        life.load(tmp_path / "a.png")


def test_states_that_print_as_one_grey_are_not_read(tmp_path):
    u = life.Universe.from_array([[1, 100, 0]], rule="/2/256", edges="plane")
    u.save(tmp_path / "a.png", theme="print")
    with pytest.raises(life.SeedError, match="several states share"):
        life.load(tmp_path / "a.png")
    u[0, 1] = 0
    u.to_image(theme="print", cell=2).save(tmp_path / "a.png")
    with pytest.raises(life.SeedError, match="does not say how it was drawn"):
        life.load(tmp_path / "a.png")


@pytest.mark.parametrize(
    ("name", "options", "complaint"),
    [
        ("a.png", {"cell": 0}, "cell must be 1 or more"),
        ("a.png", {"cell": 2.5}, "cell must be a whole number"),
        ("a.png", {"cell": 600}, "a cell of at most 528"),
        ("a.png", {"theme": "blue"}, "light, dark, print"),
        ("a.png", {"crop": (0, 0, 5)}, r"must be \(left, top, right, bottom\)"),
        ("a.png", {"crop": "0,0,"}, r"must be \(left, top, right, bottom\)"),
        ("a.png", {"crop": (5, 0, 4, 3)}, "ends before it starts"),
        ("a.png", {"crop": (0, 0, 31, 3)}, "columns are 0 to 30"),
        ("a.png", {"crop": (0, -1, 3, 3)}, "rows are 0 to 11"),
        ("a.png", {"crop": (0, 0, 10**300, 3)}, "within 10"),
        ("a.png", {"caption": "hello"}, r"caption applies only to a picture saved as \.svg"),
        ("a.gif", {"explain": True}, "explain applies only"),
        (
            "a.rle",
            {"crop": (0, 0, 1, 1)},
            r"crop applies only to a picture saved as \.png, \.svg, \.gif or \.mp4",
        ),
        ("a.svg", {"caption": 7}, "caption must be a str"),
    ],
)
def test_a_bad_keyword_is_refused_and_nothing_is_written(name, options, complaint, tmp_path):
    with pytest.raises(life.LifeError, match=complaint):
        UNIVERSES["torus"]().save(tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


def test_pixels_and_cell_do_not_go_together():
    glider = life.pattern("glider")
    with pytest.raises(ValueError, match="give one of them"):
        glider.to_image(200, cell=10)
    with pytest.raises(ValueError, match="give one of them"):
        life.animate(glider, 4, pixels=200, cell=10)


def test_a_film_that_outgrows_its_limit_is_refused_when_it_does():
    with pytest.raises(life.TooBigError, match="16384 pixels a side"):
        life.animate(life.pattern("gosper_gun"), 10**30, cell=1)
    with pytest.raises(life.TooBigError, match="pixels in all"):
        life.animate(life.Universe(100, 100), 299, cell=100)


def test_a_still_gif_takes_the_keywords_too(tmp_path):
    life.pattern("glider").save(tmp_path / "a.gif", cell=3, theme="dark")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.size == (21, 21) and (~inked(gif)).sum() == 5 * 9
