"""Every pattern that comes with Golly runs as it does in bgolly, cell for cell. None is refused."""

import re
import shutil
import zipfile

import numpy as np
import pytest
from support import golly
from support.programs import require, run
from support.seeds import cells_of, hearing_notes

import life
from life._universe.universe import handle_of

GENERATIONS = 100
FOLDER = golly.patterns_folder()
PATTERN_NAME = re.compile(r"(?:^|/)[^./][^/]*\.(rle|lif|mc|mcl)(\.gz)?$")
ALGORITHMS = {
    "Generations": "Generations",
    "Larger than Life": "Larger than Life",
    "JvN": "JvN",
    "History": "RuleLoader",
    "table": "RuleLoader",
    "tree": "RuleLoader",
}


def members_of(archive):
    with zipfile.ZipFile(archive) as opened:
        return [(archive, name) for name in opened.namelist() if PATTERN_NAME.search(name)]


FILES = [(path, "") for path in sorted(FOLDER.rglob("*")) if PATTERN_NAME.search(path.name)]
FILES += [member for archive in sorted(FOLDER.rglob("*.zip")) for member in members_of(archive)]


def unpacked(path, member, folder):
    """As bgolly needs it: the pattern, with its zip's rule files beside it."""
    if not member:
        return path
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name == member or name.endswith(".rule"):
                (folder / name.rpartition("/")[2]).write_bytes(archive.read(name))
    return folder / member.rpartition("/")[2]


def load(path, **options):
    with hearing_notes():
        return life.load(path, **options)


def run_bgolly(path, universe, algorithm, folder):
    """Gives the population and the saved file. A macrocell keeps the position, and holds any pattern."""
    saved = folder / ("bgolly.rle" if algorithm == "Larger than Life" else "bgolly.mc")
    shipped = FOLDER.parent / "Rules" / f"{universe.rule}.rule"
    if algorithm == "RuleLoader" and not (folder / shipped.name).exists():
        shutil.copy(shipped, folder)
    options = "-a", algorithm, "-s", f"{folder}/", "-m", universe.generation, "-o", saved
    result = run([require("bgolly"), *options, path])
    assert result.returncode == 0 and "Warning:" not in result.stdout
    return int(re.findall(r"(?m)^[\d,]+: ([\d,]+)$", result.stdout)[-1].replace(",", "")), saved


def has_late_position(path):
    """Golly ignores a position that stands below other comments, and we obey it."""
    return (
        path.suffix == ".rle"
        and b"\n#CXRLE Pos" in path.read_bytes()
        and not path.read_bytes().startswith(b"#CXRLE")
    )


def cropped(universe):
    left, top, right, bottom = universe.bounds or (0, 0, 0, 0)
    return universe[top : bottom + 1, left : right + 1]


@pytest.mark.parametrize(("path", "member"), FILES, ids=[member or path.name for path, member in FILES])
def test_a_file_matches_bgolly(path, member, tmp_path):
    universe = load(path, pick=member or None).step(GENERATIONS)
    path = unpacked(path, member, tmp_path)
    algorithm = ALGORITHMS.get(handle_of(universe).rule().family, "HashLife")
    if universe.rule.startswith("B0"):  # which bgolly's HashLife refuses
        assert cells_of(universe) == golly.cells(path, universe.generation, algorithm="QuickLife")
        return
    population, saved = run_bgolly(path, universe, algorithm, tmp_path)
    assert universe.occupied == population
    if saved.suffix == ".mc" and not has_late_position(path):
        theirs = load(saved)
        assert handle_of(universe).same_cells(handle_of(theirs)) and universe.grid == theirs.grid
    else:
        assert np.array_equal(cropped(universe), cropped(load(saved)))


def test_the_whole_collection_is_found():
    """Golly 3.3 has 359, and later ones have more."""
    assert len(FILES) >= 359
