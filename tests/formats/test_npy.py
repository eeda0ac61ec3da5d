"""NumPy's .npy files, in and out."""

import gzip
import io
import sys
import warnings

import numpy as np
import pytest
from support.programs import run, run_game_of_life, run_life

import life

SOUP = np.random.default_rng(1).random((11, 21)) < 0.4
STATES = np.pad(np.random.default_rng(2).integers(0, 3, (5, 9)), ((1, 2), (3, 0)))
BRAIN = "/2/3"

pytestmark = pytest.mark.filterwarnings("error")


def npy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asanyarray(array), version)
    return file.getvalue()


def header(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": "|b1", "fortran_order": False, "shape": shape})
    return file.getvalue()


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", ">i2", "<u4", ">i8", "f2", ">f4", "<f8", "g"])
@pytest.mark.parametrize("order", "CF")
def test_any_type_and_layout_is_a_torus_of_its_size(dtype, order):
    assert life.parse(npy(SOUP.astype(dtype, order=order))) == life.Universe.from_array(SOUP)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_every_version(version):
    assert life.parse(npy(SOUP, version)) == life.Universe.from_array(SOUP)


def test_it_is_known_by_content_wherever_a_seed_is_read(tmp_path):
    expected, path = life.Universe.from_array(SOUP), tmp_path / "soup.rle"
    path.write_bytes(gzip.compress(npy(SOUP)))
    assert life.load(path) == life.load(io.BytesIO(npy(SOUP)), format="npy") == expected
    frame = f"{expected.step(3)}\n".encode()
    assert run_life(path, "-g", "3", "--last", text=False, stdin=b"").stdout == frame
    assert run_life("-g", "3", "--last", text=False, stdin=npy(SOUP)).stdout == frame


@pytest.mark.parametrize("edges", ["plane", "dead", "klein", "tube"])
@pytest.mark.parametrize(("cells", "rule"), [(SOUP, "HighLife"), (STATES, BRAIN)])
def test_edges_and_rule_mean_what_they_do_for_an_array(cells, rule, edges):
    expected = life.Universe.from_array(cells, edges=edges, rule=rule)
    assert life.parse(npy(cells), edges=edges, rule=rule) == expected


def test_on_a_larger_field_it_is_centred_with_its_states():
    universe = life.parse(npy(STATES), width=16, height=14, rule=BRAIN)
    assert np.array_equal(universe, np.pad(STATES, ((3, 3), (2, 2))))


class Trap:
    def __reduce__(self):
        return pytest.fail, ("it was unpickled",)


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (npy([[Trap()]]), {}, "pickled Python objects"),
        (npy([["#", "-"]]), {}, "holds <U1"),
        (npy([[1j]]), {}, "holds complex128"),
        (npy(np.zeros((2, 3, 4))), {}, r"\(2, 3, 4\): save one field"),
        (npy([1, 0]), {}, r"shape is \(2,\)"),
        (npy(np.zeros((0, 4))), {}, "no cells"),
        (header((-1, -1)) + b"\1", {}, "no cells"),
        (npy([[np.nan]]), {}, "NaN"),
        (npy(SOUP)[:-1], {}, "cut short"),
        (npy(SOUP)[:40], {}, "header is damaged"),
        (npy(SOUP).replace(b"}", b"("), {}, "header is damaged"),
        (header((10**9, 10**9)), {}, "cut short"),
        (npy(SOUP) * 2, {}, "more follows"),
        (npy([[3]]), {"rule": BRAIN}, "3 is not a state"),
        (npy([[-1]]), {"rule": BRAIN}, "-1 is neither alive nor dead"),
        (npy(SOUP), {"width": 5, "height": 5}, "need width=21, height=11"),
        (npy(SOUP), {"format": "rle"}, "leave out format="),
        (npy(SOUP), {"alive": "1"}, "leave out alive="),
        (b"3o!", {"format": "npy"}, "not a NumPy array"),
    ],
)
def test_a_bad_file_gets_one_line_with_its_name(data, options, words, tmp_path):
    (tmp_path / "bad.npy").write_bytes(data)
    with pytest.raises(life.SeedError, match=rf"\A[^\n]*bad\.npy: [^\n]*{words}[^\n]*\Z"):
        life.load(tmp_path / "bad.npy", **options)


@pytest.mark.parametrize("name", ["a.npy", "a.npy.gz"])
def test_a_field_is_saved_as_numpy_would_save_it(name, tmp_path):
    universe = life.Universe.random(1500, 900, rng=1)  # more than one band
    universe.save(tmp_path / name)
    with (gzip.open if name.endswith("gz") else open)(tmp_path / name, "rb") as file:
        assert file.read() == npy(np.asarray(universe))
    assert life.load(tmp_path / name) == universe


def test_states_are_saved_as_bytes(tmp_path):
    with pytest.warns(life.LifeWarning, match="drops the rule"):
        life.Universe.from_array(STATES, rule=BRAIN).save(tmp_path / "a.npy")
    assert (tmp_path / "a.npy").read_bytes() == npy(STATES.astype(np.uint8))


def test_saving_says_what_is_dropped(tmp_path):
    glider = life.pattern("glider").step(4)
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        glider.save(tmp_path / "a.npy")
    dropped = [str(note.message).partition("drops the ")[2].split()[0] for note in notes]
    assert dropped == ["plane,", "generation,", "position"]
    assert np.array_equal(np.load(tmp_path / "a.npy"), glider)


def test_the_empty_plane_comes_back(tmp_path):
    life.Universe(edges="plane").save(tmp_path / "a.npy")
    assert life.load(tmp_path / "a.npy") == life.Universe(edges="plane")


def test_a_pattern_that_is_too_big_leaves_the_old_file(tmp_path):
    (tmp_path / "a.npy").write_text("old")
    with pytest.raises(life.TooBigError, match=r"256 MiB.*macrocell"):
        life.pattern("gosper_gun").step(10**9).save(tmp_path / "a.npy")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_it_goes_through_a_pipe_but_is_not_text():
    result = run_life("run", "-g", "2", "--to", "npy", stdin=npy(SOUP), text=False)
    assert result.stdout == npy(life.step(SOUP, 2))
    with pytest.raises(ValueError, match="not text"):
        life.Universe().to_text("npy")


@pytest.mark.parametrize("name", ["a.npy", "a.png"])
def test_the_standalone_names_the_program_that_reads_it(name, tmp_path):
    life.Universe().save(tmp_path / name)
    result = run_game_of_life(tmp_path / name)
    assert result.returncode == 1 and "convert it with `life run FILE" in result.stderr


def test_other_seeds_import_neither_numpy_nor_pillow():
    program = "import life, sys; life.parse('3o!'); print({'numpy', 'PIL'} & set(sys.modules))"
    assert run([sys.executable, "-c", program]).stdout.strip() == "set()"
