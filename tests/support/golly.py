"""bgolly as a second opinion, and the collections installed with it. Without Golly, the caller skips.

A seed is the Path of a file or the text of one. bgolly reads almost anything as some pattern, so it is no
judge of whether a file is valid. Generations are absolute: a seed saved at 100 reaches 104 in four steps.
"""

import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.programs import require, run
from support.reference import LIFE, bounds

NUMBER = r"(-?[\d,]+)"


def population(seed, generation=0, *, algorithm="HashLife"):
    """The population at a generation. A B0 rule needs algorithm="QuickLife"."""
    with _as_file(seed) as path:
        output = _bgolly("-a", algorithm, "-m", generation, path)
    reached, count = _last_numbers(f"{NUMBER}: {NUMBER}", output)
    assert reached == generation
    return count


def cells(seed, generation=0, *, algorithm="HashLife"):
    """The set of live (x, y) at a generation. On a field, Golly's corner is (-(W // 2), -(H // 2))."""
    with _as_file(seed) as path:
        advance = _steps_to(generation, path, algorithm)
        output = _script(advance + "show\nedges\n", path, algorithm)
        reached, count = _last_numbers(f"{NUMBER}: {NUMBER}", output)
        assert reached == generation
        if count == 0:
            return set()
        left, top, right, bottom = _last_numbers(
            rf"Bounding box {NUMBER} {NUMBER} \.\. {NUMBER} {NUMBER}", output
        )
        output = _script(advance + f"copy {left} {top} {right} {bottom}\nshowcut\n", path, algorithm)
    found = {(left + int(x), top + int(y)) for x, y in re.findall(r"^(\d+) (\d+)$", output, re.MULTILINE)}
    assert len(found) == count
    return found


def rle(live_cells, rule=LIFE):
    """A seed that puts the cells exactly where they are. The rule may end in :Tw,h or :Pw,h."""
    left, top, right, bottom = bounds(live_cells) or (0, 0, -1, -1)
    rows = (
        "".join("o" if (x, y) in live_cells else "b" for x in range(left, right + 1))
        for y in range(top, bottom + 1)
    )
    header = f"#CXRLE Pos={left},{top}\nx = {right - left + 1}, y = {bottom - top + 1}, rule = {rule}\n"
    return header + "$\n".join(rows) + "!\n"


def patterns_folder():
    return _installed_folder("Patterns")


def lexicon_folder():
    return _installed_folder("Help/Lexicon")


def _installed_folder(name):
    """Packages keep Golly's data in share/golly under their prefix; Golly's own archive, beside bgolly."""
    programs = Path(require("bgolly")).resolve().parent
    for folder in (programs.parent / "share" / "golly" / name, programs / name):
        if folder.is_dir():
            return folder
    pytest.skip(f"Golly's {name} folder is not installed", allow_module_level=True)


def _steps_to(generation, path, algorithm):
    """The script that advances to a generation. On a field, `step n` takes one step whatever n is."""
    output = _script("show\nstep 2\n", path, algorithm)
    start, after = (_number(text) for text in re.findall(f"^{NUMBER}: ", output, re.MULTILINE))
    remaining = generation - start
    assert remaining >= 0, f"the seed is already at generation {start}"
    if after - start == 1 or remaining == 0:
        return "step 1\n" * remaining
    return f"step {remaining}\n"


def _script(commands, path, algorithm):
    with _as_file(commands) as script:
        return _bgolly("-a", algorithm, "--exec", script, path)


def _bgolly(*arguments):
    result = run([require("bgolly"), *arguments])
    # Some failures are only a warning, with status 0.
    assert result.returncode == 0 and "Warning:" not in result.stdout, result.stdout + result.stderr
    return result.stdout


@contextmanager
def _as_file(source):
    if isinstance(source, Path):
        yield source
    else:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "input")
            path.write_text(source)
            yield path


def _last_numbers(line_pattern, output):
    return [_number(text) for text in re.findall(f"^{line_pattern}$", output, re.MULTILINE)[-1]]


def _number(text):
    return int(text.replace(",", ""))
