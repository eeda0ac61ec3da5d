"""SVG pictures, read back as XML."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from support.programs import run_life

import life

NAMESPACE = "{http://www.w3.org/2000/svg}"
RUN = re.compile(r"M(\d+) (\d+)H(\d+)v(\d+)H\1z")


@pytest.fixture
def drawn(tmp_path):
    def draw(universe, **options):
        universe.save(tmp_path / "a.svg", **options)
        return ElementTree.parse(tmp_path / "a.svg").getroot()

    return draw


def all_of(svg, kind):
    return list(svg.iter(NAMESPACE + kind))


def painted(svg):
    """The colour of each pixel, but for the grid's lines."""
    pixels = np.full((int(svg.get("height")), int(svg.get("width"))), all_of(svg, "rect")[0].get("fill"))
    for path in all_of(svg, "path"):
        for run in RUN.findall(path.get("d")):
            left, top, right, height = map(int, run)
            pixels[top : top + height, left:right] = path.get("fill")
    return pixels


@pytest.mark.parametrize("theme", [None, "dark", "print"])
@pytest.mark.parametrize(
    ("name", "generations", "options"),
    [("acorn", 50, {"cell": 3}), ("langtons_loop", 60, {"cell": 2}), ("gosper_gun", 10**6, {})],
)
def test_an_svg_shows_what_the_png_does(name, generations, options, theme, drawn):
    u = life.pattern(name).step(generations)
    pixels = np.asarray(u.to_image(theme=theme, **options).convert("RGB")).reshape(-1, 3)
    names, places = np.unique(painted(drawn(u, theme=theme, **options)), return_inverse=True)
    assert np.array_equal(np.array([list(bytes.fromhex(name[1:])) for name in names])[places.ravel()], pixels)


def test_a_hexagon_is_equally_far_from_its_six_neighbours(drawn):
    cells = all_of(drawn(life.Universe.random(3, 3, 1, rule="B2/S34H"), cell=20), "path")[0]
    tops = np.array(re.findall(r"M([\d.]+) ([\d.]+)", cells.get("d")), float)
    far = 20 * 3**0.5
    assert np.allclose(np.hypot(*(tops - tops[4]).T), [20, 20, far, 20, 0, 20, far, 20, 20], atol=0.1)


@pytest.mark.parametrize(
    "text", ["</text><script>alert(1)</script>", "a &amp; b ]]> <!--", 'Жизнь 🚀 "it\'s"']
)
def test_a_caption_and_a_name_stay_text(text, drawn):
    u = life.pattern("gosper_gun")
    u.name = text
    svg = drawn(u, caption=text)
    assert [each.text for each in all_of(svg, "text")] == [text]
    assert all_of(svg, "title")[0].text == f"{text}, generation 0"
    kinds = {each.tag.removeprefix(NAMESPACE) for each in svg.iter()}
    assert kinds == {"svg", "title", "rect", "g", "path", "text"}


def test_what_xml_cannot_hold_is_spelt_out(drawn):
    svg = drawn(life.pattern("gosper_gun"), caption="a\0b\x1b[1m\udcff\r\nc")
    assert [each.text for each in all_of(svg, "text")] == [r"a\x00b\x1b[1m\udcff", "c"]


def test_a_long_caption_wraps_and_the_picture_grows_to_hold_it(drawn):
    words = "the glider moves one cell down and one to the right in every four generations"
    svg = drawn(life.pattern("glider"), caption=words)
    lines = [each.text for each in all_of(svg, "text")]
    assert " ".join(lines) == words
    assert int(svg.get("width")) > 8 * max(map(len, lines)) and int(svg.get("height")) > 113 + 14 * len(lines)


@pytest.mark.parametrize("seed", ["r_pentomino", "glider --size 4x4", "glider --rule R3,C2,S2-4,B5,NM"])
def test_the_marks_are_those_of_life_explain(seed, tmp_path):
    told = json.loads(run_life("explain", *seed.split(), "--json").stdout)
    assert run_life("run", *seed.split(), "--explain", "-o", tmp_path / "a.svg").returncode == 0
    svg = ElementTree.parse(tmp_path / "a.svg").getroot()
    labels = [each for each in all_of(svg, "text") if each.get("y")]
    found = {(int(float(each.get("y")) // 32), int(float(each.get("x")) // 32)): each.text for each in labels}
    wanted = {
        place: ("" if fate == "empty" else fate[0].upper()) + str(count)
        for place, fate in np.ndenumerate(told["fate"])
        if (count := told["neighbours"][place[0]][place[1]]) or fate != "empty"
    }
    margin = np.subtract(min(found), min(wanted))
    assert {tuple((place - margin).tolist()): label for place, label in found.items()} == wanted
    colours = {"S": "#102048", "B": "#bfe8c6", "L": "#9a5b00", "C": "#b3202c"}
    cells = painted(svg)[16::32, 16::32]
    assert all(cells[place] == colours.get(label[0], "#ffffff") for place, label in found.items())


@pytest.mark.parametrize(
    ("options", "complaint"),
    [({"explain": True}, "explains at most 20,000 cells"), ({"cell": 1}, "holds at most 1,048,576 cells")],
)
def test_an_svg_of_too_many_cells_is_refused_unless_it_is_cropped(options, complaint, drawn):
    u = life.pattern("gosper_gun").step(6000)
    with pytest.raises(life.TooBigError, match=complaint):
        drawn(u, **options)
    assert all_of(drawn(u, crop=(0, 0, 40, 20), **options), "path")


@pytest.mark.parametrize("options", [{}, {"explain": True, "caption": "1 2"}])
def test_an_svg_is_not_misread_as_a_seed(options, drawn, tmp_path):
    drawn(life.pattern("glider"), **options)
    with pytest.raises(life.SeedError):
        life.load(tmp_path / "a.svg")
