"""Finding, unzipping and decoding seeds. What the text means is for the tests of the formats."""

import gzip
import io
import json
import re

import pytest
from support.programs import LIFE, run, run_life

import life
from life._binding.formats import MAX_SEED_BYTES

RLE = "#N Planeur é\nx = 3, y = 3\nbo$2bo$3o!\n"
PACKINGS = {
    "plain": RLE.encode(),
    "utf-8 with a mark": RLE.encode("utf-8-sig"),
    "utf-16 little": ("\ufeff" + RLE).encode("utf-16-le"),
    "utf-16 big": ("\ufeff" + RLE).encode("utf-16-be"),
    "utf-32": RLE.encode("utf-32"),
    "gzip": gzip.compress(RLE.encode()),
    "gzip in two members": gzip.compress(RLE[:9].encode()) + gzip.compress(RLE[9:].encode()),
    "gzip of utf-16": gzip.compress(RLE.encode("utf-16")),
}


@pytest.mark.parametrize("data", PACKINGS.values(), ids=PACKINGS)
def test_a_seed_is_known_by_its_content(data, tmp_path):
    path = tmp_path / "un planeur é.dat"
    path.write_bytes(data)
    for u in (life.load(path), life.load(str(path)), life.load(io.BytesIO(data)), life.parse(data)):
        assert (u, u.name) == (life.pattern("glider"), "Planeur é")
    assert json.loads(run_life("run", "--json", stdin=data).stdout)["population"] == 5


def test_an_open_text_file_is_read():
    assert life.load(io.StringIO(RLE)) == life.pattern("glider")


def test_an_open_text_file_in_another_encoding_says_how_to_open_it():
    with pytest.raises(life.SeedError, match='mode "rb"'):
        life.load(io.TextIOWrapper(io.BytesIO(PACKINGS["gzip"]), "utf-8"))


def test_loading_a_library_name_points_to_the_library():
    with pytest.raises(FileNotFoundError, match=r'life\.pattern\("acorn"\)'):
        life.load("acorn")


def test_a_gzipped_file_keeps_the_meaning_of_its_name(tmp_path):
    (tmp_path / "a.cells.gz").write_bytes(gzip.compress(b".O.\n..O\nOOO\n"))
    assert life.load(tmp_path / "a.cells.gz") == life.pattern("glider")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (PACKINGS["gzip"][:-6], "cut short"),
        (PACKINGS["gzip"][:-8] + b"12345678", "damaged"),
        (PACKINGS["utf-16 little"][:-1], "UTF-16 text is damaged"),
        (b"", "empty"),
        (b"<!DOCTYPE html><html><body>Not found</body></html>", "HTML"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(data, words, tmp_path):
    (tmp_path / "bad").write_bytes(data)
    with pytest.raises(life.SeedError, match=f"bad.*{words}"):
        life.load(tmp_path / "bad")


def test_a_missing_file_is_the_usual_error(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.rle: cannot read") as caught:
        life.load(tmp_path / "absent.rle")
    assert isinstance(caught.value, life.LifeError)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(MAX_SEED_BYTES + 1)
    with pytest.raises(life.TooBigError, match="limit of 256 MiB"):
        life.load(tmp_path / "huge")


def test_a_small_file_that_unpacks_to_10_gb_is_refused():
    with pytest.raises(life.TooBigError, match=r"unpacked.*limit of 256 MiB"):
        life.parse(gzip.compress(b"o" * 10**7) * 1000)


def test_utf_16_that_swells_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("life._files.seeds.MAX_SEED_BYTES", 2500)
    with pytest.raises(life.TooBigError, match="as UTF-8"):
        life.parse(("#C " + "生" * 1000).encode("utf-16"))


def test_endless_input_is_refused():
    result = run(["sh", "-c", 'yes | "$@"', "sh", *LIFE, "run"])
    assert (result.returncode, result.stderr) == (1, "life: stdin: the seed is over the limit of 256 MiB\n")


def test_each_option_overrides_its_own_part():
    seed = "x = 3, y = 1, rule = B36/S23:P20,10\n3o!"
    assert "20x10 field with dead edges, B3/S23" in repr(life.parse(seed, rule="Life"))
    assert "20x10 torus, B36/S23" in repr(life.parse(seed, edges="torus"))
    assert "9x8 field with dead edges, B36/S23" in repr(life.parse(seed, width=9, height=8))
    with pytest.raises(TypeError, match="no option 'size'"):
        life.parse(seed, size=(9, 8))


def test_a_note_is_a_warning_at_the_callers_line():
    with pytest.warns(life.LifeWarning, match="line 2") as heard:
        u = life.parse("2o!\nby Ann\n")
    assert (u.population, heard[0].filename) == (2, __file__)


@pytest.mark.filterwarnings("ignore:.*under a B0 rule")
def test_every_library_pattern_is_on_the_plane():
    assert {life.pattern(name).edges for name in life.patterns()} == {"plane"}


@pytest.mark.parametrize("name", ["gosper_gun", "Gosper gun", "GOSPER-GUN", "Gosper glider gun"])
def test_a_library_name_may_be_spelt_freely(name):
    assert life.pattern(name).population == 36


def test_a_misspelt_name_gets_a_hint():
    with pytest.raises(life.SeedError, match="did you mean the pattern acorn"):
        life.pattern("acron")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("xox\nxxo\nooo", "say which with alive="),
        ("1 2\n300 4\n5 6", 'give format="rowcol", width=80, height=301'),
        ("x = 1, y = 1, rule = it --size 3x3\no!", "'it --size 3x3' is"),
    ],
)
def test_a_message_names_pythons_arguments_and_quotes_the_user_as_it_is(text, advice):
    with pytest.raises(life.LifeError) as refusal:
        life.parse(text)
    assert advice in str(refusal.value)
    assert "--" not in re.sub("'.*'|no it.*rule ", "", str(refusal.value))
