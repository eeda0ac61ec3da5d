"""A zip opens as its pattern would once unpacked, however it was made, and nothing is extracted."""

import gzip
import io
import pickle
import stat
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.programs import run_game_of_life, run_life
from support.seeds import cells_of, read, read_quietly

import life
from life._files import archives, seeds

GLIDER, BLOCK, BLINKER = "x = 3, y = 3\nbo$2bo$3o!\n", "x = 2, y = 2\n2o$2o!\n", "x = 3, y = 1\n3o!\n"
DOT = "x = 1, y = 1, rule = Drift\no!\n"
TABLE = "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n"
EAST, SOUTH = TABLE + "0,0,0,0,1,1\n", TABLE + "0,1,0,0,0,1\n"
PROSE = "Some patterns that I found.\nOpen them in Golly, and enjoy!\n"
APPLE_DOUBLE = b"\0\5\26\7\0\2\0\0Mac OS X"
SEVERAL = {"ships/Glider.rle": GLIDER, "block.rle": BLOCK, "a blinker": BLINKER, "notes.txt": PROSE}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name) if isinstance(name, str) else name, content, method)
    return data.getvalue()


def with_field(data, offset, value):
    """Changes a field of the first entry in the zip's directory."""
    at = data.index(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = stat.S_IFLNK << 16
    return info


@pytest.mark.parametrize(
    "files",
    [
        {"glider.rle": GLIDER},
        {"GLIDER.RLE": GLIDER, "README.txt": f"A block is\n{BLOCK}", "LICENSE": PROSE, "a.txt": PROSE},
        {
            "g/": "",
            "__MACOSX/g/._a.rle": APPLE_DOUBLE,
            "g/.DS_Store": b"\0",
            "g/._a.rle": "",
            "g/a.rle": GLIDER,
        },
        {"g\\": "", "g\\glider.rle": GLIDER, "g\\Thumbs.db": b"\0", "g\\desktop.ini": "[.ShellClassInfo]"},
        {
            "./glider.rle": GLIDER,
            "about.html": f"<pre>{BLOCK}</pre>",
            "a.png": b"\x89PNG",
            link("a.rle"): "x",
        },
        {"glider": GLIDER, "about": PROSE, "empty": ""},
        {"glider v1.2": GLIDER, "about.txt": PROSE},
        {"glider.txt": GLIDER.encode("utf-16"), "about.txt": PROSE.encode("utf-16")},
        {"glider.rle.gz": gzip.compress(GLIDER.encode())},
        {"glider.dat": GLIDER, "ReadMe.md": PROSE},
        {"glider.cells": ".O\n..O\nOOO\n"},
        {"планер.rle": GLIDER},
    ],
)
@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_the_one_pattern_opens_whatever_lies_beside_it(files, method):
    assert read_quietly(zipped(files, method)) == life.parse(GLIDER)


def test_an_array_and_a_picture_open_too(tmp_path):
    field = life.pattern("glider", width=8, height=8)
    for path in tmp_path / "a.npy", tmp_path / "a.png":
        field.save(path)
        assert cells_of(read(zipped({path.name: path.read_bytes()}))[0]) == cells_of(field)


def test_an_npz_is_a_zip_of_arrays():
    np.savez_compressed(arrays := io.BytesIO(), start=np.eye(3), end=np.eye(4))
    assert read_quietly(arrays.getvalue(), pick="start").population == 3


def test_a_script_is_noted_and_never_read():
    universe, notes = read(zipped({"init.lua": f"g.parse([[\n{BLOCK}]])", "z.rle": GLIDER}))
    assert (universe.population, notes) == (5, "the script 'init.lua' is not run")


def test_several_are_listed_in_an_order_that_the_zip_does_not_choose():
    for files in SEVERAL, dict(reversed(SEVERAL.items())):
        universe, notes = read(zipped(files))
        assert universe.population == 4
        assert notes == (
            "the zip holds 3 patterns, and this is number 1: pick=N opens another, by number or name: "
            "1 'block.rle', 2 'ships/Glider.rle', 3 'a blinker'"
        )


def test_a_long_list_is_cut_and_names_stay_text():
    notes = read(zipped({f"\x1b[2J{number:03}.rle": BLOCK for number in range(200)}))[1]
    assert notes.endswith("12 '\\x1b[2J011.rle' and 188 more") and notes.isprintable()


@pytest.mark.parametrize(
    ("pick", "population"),
    [(1, 4), (2, 5), (3, 3), ("ships/Glider.rle", 5), ("glider.rle", 5), ("Glider", 5), ("a blinker", 3)],
)
def test_one_is_picked_by_number_or_by_name(pick, population):
    assert read_quietly(zipped(SEVERAL), pick=pick).population == population


@pytest.mark.parametrize(
    ("pick", "message"),
    [(5, "no pattern 5 to pick: the zip holds 4"), ("lider", "no 'lider' to pick"), ("glider", "several")],
)
def test_a_pick_that_finds_no_one_file_is_refused(pick, message):
    with pytest.raises(life.SeedError, match=message):
        life.parse(zipped({**SEVERAL, "old/glider.mc": ""}), pick=pick)


def test_a_pick_reaches_into_a_post_only_if_that_is_alone():
    post = {"post.txt": GLIDER + BLOCK}
    assert read_quietly(zipped(post), pick=2).population == 4
    universe, notes = read(zipped({**post, "a.rle": BLINKER}), pick=2)
    assert universe.population == 5 and notes.endswith("number 1: unpack it to pick another")


@pytest.mark.parametrize(
    "files",
    [
        {"dot.rle": DOT, "Drift.rule": EAST},
        {"Patterns/dot.rle": DOT, "Rules/Drift.rule": EAST, "__MACOSX/Drift.rule": APPLE_DOUBLE},
        {"b/c/dot.rle": DOT, "Drift.rule": SOUTH, "a/Drift.rule": SOUTH, "b/Drift.rule": EAST},
        {"dot": DOT, "drift.RULE": EAST.encode("utf-16")},
        {"dot.rle": DOT, "Drift.rule": EAST, "Other.rule": "never read"},
    ],
)
def test_the_zip_s_nearest_rule_comes_before_any_on_the_disk(files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Drift.rule").write_text(SOUTH)
    (tmp_path / "a.zip").write_bytes(zipped(files))
    for universe in life.load("a.zip"), life.parse(zipped(files)):
        assert universe.step(2).bounds == (0, 0, 2, 0)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Drift.rule", "a.zip"]


def test_a_rule_may_lie_beside_the_zip(tmp_path):
    (tmp_path / "Drift.rule").write_text(SOUTH)
    (tmp_path / "a.zip").write_bytes(zipped({"in/dot.rle": DOT, "Other.rule": EAST}))
    assert life.load(tmp_path / "a.zip").step(2).bounds == (0, 0, 0, 2)


def test_the_zip_s_rule_can_be_named_and_goes_with_what_is_saved():
    data = zipped({"dot.rle": "o!", "Drift.rule": EAST})
    named, changed = life.parse(data, rule="Drift"), life.parse(data)
    changed.rule = "Drift"
    for universe in changed, life.parse(named.to_text("rle")), pickle.loads(pickle.dumps(named)):
        assert universe.step(2).bounds == (0, 0, 2, 0)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({}), "the zip is empty"),
        (zipped({"Drift.rule": EAST, "README": PROSE}), "no pattern, only 'Drift.rule', 'README'"),
        (zipped({"make.lua": GLIDER, "a.txt": PROSE}), "no pattern, and 'make.lua' is a script"),
        (zipped({"[Content_Types].xml": "", "xl/a.xml": ""}), "workbook.*CSV"),
        (zipped({"b.zip": zipped({"a.rle": GLIDER})}), "b.zip: this is a zip within a zip"),
        (zipped({"a.rle": GLIDER})[:-30], "damaged or cut short"),
        (zipped({"a.rle": GLIDER}, zipfile.ZIP_STORED).replace(b"2bo", b"b2o"), "damaged"),
        (
            zipped({"a.rle": DOT, "Drift.rule": EAST}, zipfile.ZIP_STORED).replace(b"1,1\n", b"0,1\n"),
            "damaged",
        ),
        (with_field(zipped({"a.rle": GLIDER}), 8, b"\1"), "encrypted: unpack it first"),
        (with_field(zipped({"a.rle": GLIDER}), 10, b"\x09"), "other than deflate"),
        (zipped({"a.rle": "#C\n" + GLIDER.replace("2bo", "2?o")}), "^a.rle:3: "),
        (zipped({"board.txt": "xox\nxxo\nooo\n"}), "^board.txt:1: either"),
        (zipped({"a.rle": DOT, "Drift.rule": TABLE + "0,7\n"}), "the zip/Drift.rule, line 6"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_gets_one_line_with_the_cause(data, message):
    with pytest.raises(life.LifeError, match=message):
        life.parse(data)


def test_the_limit_on_size_is_of_what_is_unpacked(monkeypatch):
    with pytest.raises(life.TooBigError, match="unpacked, the seed is over the limit of 256 MiB"):
        life.parse(with_field(zipped({"a.rle": GLIDER + " " * (2 << 20)}), 27, b"\x20"))
    for module in archives, seeds:
        monkeypatch.setattr(module, "MAX_SEED_BYTES", 1 << 20)
    padded = GLIDER + "\n" * 600_000
    assert life.parse(zipped({"a.rle": padded, "b.rle": padded * 2}), pick=1).population == 5
    with pytest.raises(life.TooBigError, match="text files are over the limit"):
        life.parse(zipped({"a.txt": padded, "b.txt": padded}))
    assert life.parse(zipped({"a.txt": padded, "b.txt": padded}), pick="b.txt").population == 5


WHOLE = zipped({"é/dot": DOT, "Drift.rule": EAST, "notes.txt": PROSE})


@given(st.dictionaries(st.integers(4, len(WHOLE) - 1), st.integers(0, 255), max_size=4))
def test_damage_anywhere_is_refused_or_harmless(changes):
    try:
        universe, _ = read(bytes(changes.get(at, byte) for at, byte in enumerate(WHOLE)))
    except life.LifeError as error:
        assert str(error).isprintable()
    else:
        assert universe.step(2).bounds == (0, 0, 2, 0)


def test_the_command_reads_one_from_a_file_or_a_pipe(tmp_path):
    (path := tmp_path / "a.zip").write_bytes(zipped({**SEVERAL, "dot.rle": DOT, "Drift.rule": EAST}))
    for seed, pick in (path, "dot"), ("-", "2e0"):
        result = run_life("run", seed, "--pick", pick, "-g", 8, stdin=path)
        assert (result.stderr, result.stdout[:26]) == ("", "Generation 8, population 9")


def test_the_command_does_not_save_over_the_zip(tmp_path):
    (path := tmp_path / "a.zip").write_bytes(data := zipped({"a.rle": GLIDER, "notes.txt": PROSE}))
    result = run_life("run", path, "--to", "rle", "-o", path)
    assert "it is a zip" in result.stderr and path.read_bytes() == data


@pytest.mark.parametrize("files", [{"a.rle": GLIDER}, {}])
def test_the_standalone_says_what_opens_one(files, tmp_path):
    (path := tmp_path / "a.zip").write_bytes(zipped(files))
    result = run_game_of_life(path, "-g", 0)
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert "this is a zip: `life run FILE -o NAME.rle` opens it" in result.stderr
