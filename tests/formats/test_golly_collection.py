"""Every pattern that comes with Golly runs as it does in bgolly. Only a rule of more states is refused."""

import gzip
import re

import pytest
from support import golly
from support.programs import require, run
from support.seeds import cells_of, hearing_notes

import life

GENERATIONS = 100
FOLDER = golly.patterns_folder()
FILES = sorted(path for path in FOLDER.rglob("*") if re.search(r"\.(rle|lif|mc)(\.gz)?$", path.name))
KINDS = "Generations|Larger than Life|rule table"
TWO_STATE_RULE = re.compile(rb"(?i)([BS][-0-8a-z]*[/_][BS][-0-8a-z]*|B?[0-8]+|[0-8]*/[0-8]*|W\d+)(:.*)?")


def load(path):
    with hearing_notes():
        return life.load(path)


def content_of(path):
    data = path.read_bytes()
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


def rule_of(path):
    """As the file spells it."""
    found = re.search(rb"(?m)^(?:x ?=.*rule ?= ?|#R )(\S+)", content_of(path))
    return found[1] if found else b"B3/S23"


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
        assert re.search(KINDS, str(error)) and not TWO_STATE_RULE.fullmatch(rule_of(path))
        return
    generation = universe.step(GENERATIONS).generation
    if universe.rule.startswith("B0"):  # which bgolly's HashLife refuses
        assert cells_of(universe) == golly.cells(path, generation, algorithm="QuickLife")
    else:
        saved = run_bgolly(in_two_states(path, tmp_path), generation, tmp_path)
        assert universe.population == golly.population(saved, generation)
        assert universe == load(saved)


def test_the_files_that_must_not_be_refused_are_found():
    """Golly 3.3 has 201, and later ones have more."""
    assert sum(bool(TWO_STATE_RULE.fullmatch(rule_of(path))) for path in FILES) >= 201
