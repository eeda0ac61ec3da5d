"""Pictures as seeds: anyone's in black and white, and our own."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from support.programs import ROOT, run_life

import life

SOUP = np.random.default_rng(1).random((11, 21)) < 0.4
GREYS = np.where(SOUP, 0, 255).astype(np.uint8)

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*B0 rule")


def png(image, **options):
    file = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(file, "png", **options)
    return file.getvalue()


def coloured(alive, dead):
    return np.where(SOUP[..., None], alive, dead).astype(np.uint8)


def on_plane(cells):
    return life.Universe.from_array(cells, edges="plane")


def edited(universe, edit):
    """As by a program that keeps a picture's text."""
    image, texts = Image.open(io.BytesIO(universe._repr_png_())), PngInfo()
    texts.add_text("life-engine", image.info["life-engine"])
    return png(edit(image), pnginfo=texts)


def block_field():
    field = life.Universe(600, 400)
    field[10:12, 20:22] = True
    return field


# ---- Black and white ----


def interlaced(rows, depth, colour_type):
    """Pillow reads these, but cannot write them."""
    passes = (
        (0, 0, 8, 8),
        (0, 4, 8, 8),
        (4, 0, 8, 4),
        (0, 2, 4, 4),
        (2, 0, 4, 2),
        (0, 1, 2, 2),
        (1, 0, 2, 1),
    )
    lines = (b"\0" + row.tobytes() for y, x, down, across in passes for row in rows[y::down, x::across])
    heading = struct.pack(">IIBBBBB", rows.shape[1], len(rows), depth, colour_type, 0, 0, 1)
    chunks = (b"IHDR" + heading, b"IDAT" + zlib.compress(b"".join(lines)), b"IEND")
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


SAVED_AS = {
    "interlaced": interlaced(GREYS, 8, 0),
    "interlaced RGB in 16 bits": interlaced(np.dstack([GREYS] * 3).astype(np.uint16) * 257, 16, 2),
    **{mode: png(Image.fromarray(GREYS).convert(mode)) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")},
    "16 bits": png(GREYS.astype(np.uint16) * 257),
    "clear paper": png(coloured((0, 0, 0, 255), (0, 0, 0, 0))),
    "a grey that is clear": png(GREYS // 2, transparency=127),
    "off black and white": png(coloured((20, 20, 30), (250, 245, 240))),
}


@pytest.mark.parametrize("mode", SAVED_AS)
def test_dark_is_alive_in_any_mode(mode):
    assert life.parse(SAVED_AS[mode]) == on_plane(SOUP)


def test_options_mean_what_they_do_for_a_pbm():
    pbm = io.BytesIO()
    Image.fromarray(~SOUP).save(pbm, "ppm")
    for options in ({}, {"edges": "dead"}, {"width": 21, "height": 11}, {"rule": "/2/3:T40,30"}):
        assert life.parse(png(GREYS), **options) == life.parse(pbm.getvalue(), **options)


def test_blocks_are_not_taken_for_large_cells():
    blocks = np.pad(np.kron(np.eye(3, dtype=bool), np.pad(np.ones((2, 2), bool), (0, 2))), (4, 2))
    assert life.parse(png(~blocks)) == on_plane(blocks)


def test_an_enlarged_picture_needs_its_size():
    large = SOUP.repeat(8, 0).repeat(8, 1)
    with pytest.raises(life.SeedError, match=r"8x8 squares.*21.*11.*168.*88"):
        life.parse(png(~large))
    assert np.array_equal(life.parse(png(~large), width=21, height=11), SOUP)
    assert np.array_equal(life.parse(png(~large), width=168, height=88), large)


def test_one_colour():
    assert life.parse(png(np.ones((6, 9), bool))).population == 0
    assert life.parse(png(np.zeros((6, 9), bool)), alive="black").population == 54


def test_a_dark_border_needs_to_be_told_what_is_alive():
    is_white = np.pad(SOUP, 1)
    with pytest.raises(life.SeedError, match="whole border is dark"):
        life.parse(png(is_white))
    assert life.parse(png(is_white), alive="white") == on_plane(is_white)
    assert life.parse(png(is_white), alive="black") == on_plane(~is_white)


# ---- Our own ----

UNIVERSES = {
    "plane": lambda: life.pattern("acorn").step(101).shifted(-(10**30), 7),
    "one cell": lambda: life.Universe.random(1, 1, 1),
    "empty plane": lambda: life.Universe(edges="plane"),
    "no grid lines": lambda: life.Universe.random(300, 70, rng=1, edges="dead", rule="HighLife").step(2),
    "a pixel a cell": block_field,
    "klein": lambda: life.Universe.random(30, 21, rng=1, edges="klein"),
    "tube": lambda: life.pattern("acorn", edges="tube", height=21).step(60),
    "blinking": lambda: life.Universe(edges="plane", rule="B0/S2").place(SOUP).step(3),
    "states": lambda: life.Universe.random(30, 20, rng=1, rule="345/2/4").step(5),
    "marks": lambda: life.pattern("acorn", rule="LifeHistory").step(20),
}


@pytest.mark.parametrize("name", UNIVERSES)
def test_our_picture_opens_as_its_universe(name, tmp_path):
    universe = UNIVERSES[name]()
    universe.save(tmp_path / "a.png")
    again = life.load(tmp_path / "a.png")
    assert (again, again.generation) == (universe, universe.generation)
    assert life.parse(edited(universe, lambda image: image.convert("RGBA"))) == universe


@pytest.mark.parametrize("pixels", [41, 80, 120, 160, 200, 201, 1024])
@pytest.mark.parametrize("mode", ["P", "RGB"])
def test_with_no_tag_the_cells_come_back_at_every_scale(pixels, mode):
    for universe, space in (
        (life.pattern("gosper_gun"), "the plane"),
        (life.Universe.random(40, 25, rng=1), "a torus of 40x25"),
    ):
        with pytest.warns(life.LifeWarning, match=f"pixels a cell.*Life on {space}"):
            assert life.parse(png(universe.to_image(pixels).convert(mode))) == universe


@pytest.mark.parametrize(("name", "seed"), [("near.png", "near.rle"), ("field.png", "field.rle")])
def test_the_first_releases_pictures(name, seed):
    with pytest.warns(life.LifeWarning, match="pixels a cell"):
        universe = life.load(ROOT / "tests/formats/pictures" / name)
    assert np.array_equal(universe, life.load(ROOT / "tests/project/saved/66b4bc9" / seed))


def test_blocks_and_lone_cells_are_told_apart_by_the_margin_or_the_size():
    blocks = life.pattern("block").place(life.pattern("block"), 0, 800)
    with pytest.warns(life.LifeWarning, match="at 1x1 pixels"):
        assert life.parse(png(blocks.to_image())) == blocks
    unclear = png(block_field().to_image())
    with pytest.raises(
        life.SeedError, match=r"lone cells \(width=300, height=200\) or blocks \(width=600, height=400\)"
    ):
        life.parse(unclear)
    with pytest.warns(life.LifeWarning, match="at 1x1 pixels"):
        assert life.parse(unclear, width=600, height=400) == block_field()
    with pytest.warns(life.LifeWarning, match="at 2x2 pixels"):
        assert life.parse(unclear, width=300, height=200).live_cells().tolist() == [[5, 10]]


@pytest.mark.parametrize("palette", [[255] * 3 + [0] * 6, [255] * 3 + [0] * 3 + [255] * 3])
def test_a_palette_may_hold_one_colour_twice(palette, tmp_path):
    places = np.random.default_rng(1).integers(3, size=(9, 11), dtype=np.uint8)
    image = Image.fromarray(places)
    image.putpalette(palette)
    image.save(tmp_path / "twice.png")
    cells = life.load(tmp_path / "twice.png", alive="black").live_cells()
    assert np.array_equal(cells, np.argwhere(np.array(palette)[3 * places] == 0))


def test_the_commands_read_pictures():
    result = run_life("identify", stdin=life.pattern("glider")._repr_png_(), text=False)
    assert b"glider" in result.stdout and result.stderr == b""


# ---- Refusals ----


def doubled(image):
    return image.resize((2 * image.width, 2 * image.height), Image.NEAREST)


def scribbled(image):
    image.putpixel((3, 3), 15)
    return image


def with_a_flipped_bit():
    data = bytearray(png(GREYS))
    data[-20] ^= 1
    return bytes(data)


def claiming(width, height):
    data = bytearray(png(GREYS))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def with_a_broken_tag():
    texts = PngInfo()
    texts.add_text("life-engine", "[]")
    return png(GREYS, pnginfo=texts)


def far():
    return life.pattern("acorn").step(5206)


def hexagons():
    return life.Universe.random(20, 20, rng=1, rule="B2/S34H")


REFUSED = {
    "grey": (lambda: png(coloured((128,) * 3, (255,) * 3)), "greys or colours, such as #808080"),
    "red": (lambda: png(coloured((255, 0, 0), (255,) * 3)), "#ff0000"),
    "0 and 1": (lambda: png(SOUP.astype(np.uint8)), "#010101"),
    "0 and 255 in 16 bits": (lambda: png(GREYS.astype(np.uint16)), "#010101"),
    "half clear": (lambda: png(coloured((0, 0, 0, 128), (255,) * 4)), "greys"),
    "white on clear": (lambda: png(coloured((255,) * 4, (0,) * 4)), "clear background"),
    "photograph": (lambda: png(np.random.default_rng(1).integers(0, 256, (30, 30, 3), np.uint8)), "photo"),
    "animation": (
        lambda: png(GREYS, save_all=True, append_images=[Image.fromarray(~GREYS)]),
        "animation",
    ),
    "zoomed out": (lambda: far()._repr_png_(), "zoomed out"),
    "shaded, with no tag": (lambda: png(far().to_image().convert("RGB")), "zoomed out"),
    "solid, with no tag": (lambda: png(life.Universe.random(64, 64, 1).to_image(16)), "zoomed out"),
    "hexagons": (lambda: hexagons()._repr_png_(), "hexagons"),
    "small hexagons": (lambda: png(hexagons().to_image(32)), "hexagons"),
    "hexagons in RGB": (lambda: png(hexagons().to_image().convert("RGB")), "no longer its cells"),
    "states, with no tag": (lambda: png(UNIVERSES["states"]().to_image()), "many states"),
    "resized": (lambda: edited(block_field(), doubled), "resized"),
    "drawn over": (lambda: edited(life.pattern("glider"), scribbled), "drawn over"),
    "recoloured": (lambda: edited(life.pattern("glider"), lambda image: image.convert("L")), "no state has"),
    "cropped": (lambda: png(life.pattern("glider").to_image().crop((3, 3, 100, 100))), "cropped"),
    "cut short": (lambda: png(GREYS)[:-30], "cut short"),
    "a row is missing": (lambda: claiming(21, 12), "cut short"),
    "only a signature": (lambda: b"\x89PNG", "damaged"),
    "a flipped bit": (with_a_flipped_bit, "damaged"),
    "a broken tag": (with_a_broken_tag, "text is damaged"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_picture_that_does_not_hold_its_cells_is_refused(name, tmp_path):
    make, words = REFUSED[name]
    (tmp_path / "bad.png").write_bytes(make())
    with pytest.raises(life.SeedError, match=rf"\A[^\n]*bad\.png: [^\n]*{words}[^\n]*\Z"):
        life.load(tmp_path / "bad.png")


def test_a_colour_that_two_states_share_is_refused(tmp_path):
    rule = tmp_path / "Twins.rule"
    rule.write_text(
        "@RULE Twins\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@COLORS\n1 9 9 9\n2 9 9 9\n"
    )
    with pytest.raises(life.SeedError, match="#090909, which several states share"):
        life.parse(life.Universe.from_array([[0, 2]], rule=rule)._repr_png_(), rule=rule)


def test_a_huge_picture_is_refused_by_its_header():
    with pytest.raises(life.TooBigError, match="100000x100000 picture is over the limit"):
        life.parse(claiming(100_000, 100_000))
