"""Every pattern that comes with Golly either runs as it does in bgolly, or is refused by name."""

import gzip
import re

import pytest
from support import golly
from support.programs import require, run
from support.seeds import hearing_notes

import life

GENERATIONS = 100
FOLDER = golly.patterns_folder()
FILES = sorted(path for path in FOLDER.rglob("*") if re.search(r"\.(rle|lif|mc)(\.gz)?$", path.name))
KINDS = "Hensel|Generations|Larger than Life|Wolfram|rule table|B0|Klein|cross-surface|sphere|shifted|tube"


def load(path):
    with hearing_notes():
        return life.load(path)


def content_of(path):
    data = path.read_bytes()
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


def in_two_states(path, folder):
    """bgolly would count the marks of LifeHistory as cells, so it gets such a file without them."""
    heading, found, runs = content_of(path).partition(b"rule = LifeHistory")
    if not found:
        return path
    grid, _, runs = runs.partition(b"\n")
    plain = folder / "plain.rle"
    plain.write_bytes(
        heading + b"rule = B3/S23" + grid + b"\n" + runs.translate(bytes.maketrans(b"ACE.BD", b"ooobbb"))
    )
    return plain


def run_bgolly(path, generation, folder):
    """Gives the result as a macrocell, which keeps the position and holds any number of cells."""
    saved = folder / "bgolly.mc"
    result = run([require("bgolly"), "-a", "HashLife", "-q", "-q", "-m", generation, "-o", saved, path])
    assert result.returncode == 0 and "Warning:" not in result.stdout
    return saved


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_file_matches_bgolly_or_is_refused_by_name(path, tmp_path):
    try:
        universe = load(path)
    except life.RuleError as error:
        assert re.search(KINDS, str(error))
    else:
        generation = universe.step(GENERATIONS).generation
        saved = run_bgolly(in_two_states(path, tmp_path), generation, tmp_path)
        assert universe.population == golly.population(saved, generation)
        assert universe == load(saved)


def test_no_file_in_a_plain_rule_is_refused():
    plain = rb"(?m)(rule ?= ?|^#R )(B[1-8]*/S\d*(:T[1-9]\d*,[1-9]\d*)?|S\d*/B[1-8]*)\r?$|^#Life 1.05"
    paths = [path for path in FILES if re.search(plain, content_of(path))]
    assert len(paths) > 150
    assert all(load(path).population > 0 for path in paths)
