"""Our jobs as others do them, and the forms in which two answers are compared."""

import io
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

import life
from bench.sweep.inputs import Array

Call = Callable[..., Any]  # its parameters are named for attributes of an Input


class Yardstick(NamedTuple):
    name: str
    call: Call
    agrees_on: Callable[[Any], object] | None = None  # what must be equal in the two answers
    at_most: float = 3


def lifelib(call: Call, agrees_on: Callable[[Any], object] | None = None) -> Yardstick:
    return Yardstick("lifelib", call, agrees_on, at_most=1)


def numpy(call: Call, agrees_on: Callable[[Any], object] | None = None) -> Yardstick:
    return Yardstick("NumPy", call, agrees_on)


def moving(call: Call) -> Yardstick:
    return Yardstick("moving its data", call)


# ---- Comparing ----


def value(answer: Any) -> object:
    return np.asarray(answer).tolist()


def array(answer: Any) -> object:
    cells = np.asarray(answer)
    return cells.shape, cells.astype(np.uint8).tobytes()


def _pairs(answer: Any) -> Array:
    if isinstance(answer, life.Universe):
        return answer.live_cells()
    if hasattr(answer, "coords"):
        return np.asarray(answer.coords()[:, ::-1])
    return np.argwhere(answer)


def _checksum(pairs: Array) -> object:
    """The same in any order."""
    return len(pairs), int(((pairs[:, 0] * 1_000_003 + pairs[:, 1]) ** 3).sum())


def places(answer: Any) -> object:
    """Of the live cells of a universe, a lifelib pattern or an array."""
    return _checksum(_pairs(answer))


def shape(answer: Any) -> object:
    """The live cells, wherever they are."""
    pairs = _pairs(answer)
    return _checksum(pairs - pairs.min(axis=0)) if len(pairs) else None


def last_population(output: str) -> int:
    """In what bgolly or either of our programs printed."""
    return int(re.findall(r"(?:population|\d:) ([\d,]*\d)", output)[-1].replace(",", ""))


# ---- NumPy, on a torus ----

SQUARE = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
HEXAGON = [(dy, dx) for dy, dx in SQUARE if dy != -dx]
BOTH_TRIANGLES = [*SQUARE, (0, -2), (0, 2)]


def _counts(cells: Array, steps: list[tuple[int, int]]) -> Array:
    (height, width), padded = cells.shape, np.pad(cells.view(np.uint8), 2, "wrap")
    return np.asarray(sum(padded[2 + dy : 2 + dy + height, 2 + dx : 2 + dx + width] for dy, dx in steps))


def neighbours(cells: Array) -> Array:
    alive = cells.view(np.uint8)
    columns = alive + np.roll(alive, 1, -2) + np.roll(alive, -1, -2)
    return np.asarray(columns + np.roll(columns, 1, -1) + np.roll(columns, -1, -1) - alive)


def stepped(cells: Array) -> Array:
    return np.asarray((neighbours(cells) | cells) == 3)


def hexagons_stepped(cells: Array) -> Array:
    """B2/S34H"""
    counts = _counts(cells, HEXAGON)
    return np.asarray(((counts == 2) & ~cells) | ((counts - 3 < 2) & cells))


def triangles_stepped(cells: Array) -> Array:
    """B456/S34L"""
    counts = _counts(cells, BOTH_TRIANGLES)
    above, below = (_counts(cells, [(dy, -2), (dy, 2)]) for dy in (-1, 1))
    for row, col in (0, 0), (0, 1), (1, 0), (1, 1):
        counts[row::2, col::2] += (above if row == col else below)[row::2, col::2]
    return np.asarray(((counts - 4 < 3) & ~cells) | ((counts - 3 < 2) & cells))


def alternately_stepped(cells: Array) -> Array:
    """Life, and then HighLife."""
    counts = neighbours(cells := stepped(cells))
    return np.asarray(((counts | cells) == 3) | ((counts == 6) & ~cells))


def trajectory(cells: Array, n: int) -> Array:
    frames = np.empty((n + 1, *cells.shape), bool)
    frames[0] = cells
    for generation in range(n):
        frames[generation + 1] = stepped(frames[generation])
    return frames


def scattered(pairs: Array) -> Array:
    cells = np.zeros(pairs[:, 0].max() + 1, (bool, pairs[:, 1].max() + 1))
    cells[pairs[:, 0], pairs[:, 1]] = True
    return cells


def rule_table(spelling: str) -> Array:
    birth, survival = (list(map(int, part[1:])) for part in spelling.split("/"))
    bits = np.arange(512)[:, None] >> np.arange(9) & 1
    counts = bits.sum(axis=1) - bits[:, 4]
    return np.where(bits[:, 4], np.isin(counts, survival), np.isin(counts, birth))


def follows_life(screen: str) -> bool:
    """It is told the layout, the symbols and the edges."""
    frames = np.array([[list(row.encode()) for row in frame.split()] for frame in screen.split("\n\n")]) == 35
    return bool((stepped(frames[:-1]) == frames[1:]).all())


# ---- Files and pictures ----


def unzipped(file: Path) -> str:
    with zipfile.ZipFile(file) as archive:
        return archive.read("soup.rle").decode()


def decoded(file: Path | io.BytesIO) -> Image.Image:
    with Image.open(file) as image:
        image.load()
        return image


def enlarged(cells: Array, like: Image.Image) -> Image.Image:
    image = Image.fromarray(cells.view(np.uint8) * np.uint8(255))
    return image.resize(
        like.size, Image.Resampling.BOX if like.width < image.width else Image.Resampling.NEAREST
    )


def gif(frames: Array, out: Path) -> None:
    first, *rest = (Image.frombytes("P", frame.shape[::-1], frame.tobytes()) for frame in frames)
    for image in first, *rest:
        image.putpalette([255, 255, 255, 0, 0, 0])
    first.save(out, save_all=True, append_images=rest, optimize=False)


def mp4(frames: Array, out: Path) -> None:
    import imageio_ffmpeg

    writer = imageio_ffmpeg.write_frames(out, frames.shape[:0:-1], "gray", macro_block_size=2)
    writer.send(None)
    for frame in frames:
        writer.send(frame.view(np.uint8) * np.uint8(255))
    writer.close()


# ---- Processes ----


def output_of(*words: object) -> str:
    return subprocess.check_output(list(map(str, words)), stderr=subprocess.DEVNULL, text=True)


def start_python(*work: object) -> None:
    """The caller has done the `work`, so its time is added."""
    output_of(sys.executable, "-c", "pass")


def bgolly(file: Path, n: int, algorithm: str = "QuickLife") -> str:
    return output_of("bgolly", "-a", algorithm, "-m", n, "-i", n, file)


def generations_of(found: object) -> int:
    """How far `identify` went, by its report."""
    return int(re.findall(r"(?:generation|period) (\d+)|$", str(found))[0] or 1)


# ---- Searching: the usual 190 clauses a cell, on the solver that we use. Literal 1 is true. ----

AROUND = range(8)
CENTRE, NEXT = 8, 9


def _life_clauses() -> Iterator[list[tuple[int, int]]]:
    """Each has a sign for some of the ten cells."""
    yield from ([(NEXT, -1), *((n, -1) for n in live)] for live in combinations(AROUND, 4))
    yield from ([(NEXT, -1), *((n, 1) for n in dead)] for dead in combinations(AROUND, 7))
    for count, fates in (3, [[(NEXT, 1)]]), (2, [[(CENTRE, 1), (NEXT, -1)], [(CENTRE, -1), (NEXT, 1)]]):
        for live in combinations(AROUND, count):
            yield from ([*fate, *((n, -1 if n in live else 1) for n in AROUND)] for fate in fates)


def is_satisfiable(frames: list[Array], *more: list[int]) -> bool:
    from pysat.solvers import Cadical195

    before, after = np.array(frames[:-1]), np.array(frames[1:])
    literals = np.array([*(np.roll(before, step, (1, 2)) for step in SQUARE), before, after]).reshape(10, -1)
    with Cadical195(bootstrap_with=[[1], *more]) as solver:
        for clause in _life_clauses():
            solver.append_formula(np.array([sign * literals[n] for n, sign in clause]).T.tolist())
        return bool(solver.solve())


def has_parent(cells: Array) -> bool:
    return is_satisfiable([np.arange(2, cells.size + 2).reshape(cells.shape), np.where(cells, 1, -1)])


def recurs(width: int, height: int, period: int, move: tuple[int, int] = (0, 0)) -> bool:
    """Whether a box holds such a pattern. One that stays must have a period of 1, or a prime."""
    free = np.arange(2, 2 + (period + 1) * height * width).reshape(period + 1, height, width)
    frames = list(np.pad(free[:-1], [(0, 0), (2, 2), (2, 2)], constant_values=-1))
    frames[0][: 2 + move[0]] = frames[0][:, : 2 + move[1]] = -1
    frames.append(np.roll(frames[0], (-move[0], -move[1]), (0, 1)))
    wanted = [frames[0].ravel().tolist()]
    if period > 1 and not any(move):
        first, second, dies = free[[0, 1, -1]].reshape(3, -1)
        wanted = [dies.tolist(), *np.c_[-dies, first].tolist(), *np.c_[-dies, -second].tolist()]
    return is_satisfiable(frames, *wanted)


def is_found(answer: Any) -> bool:
    return answer if isinstance(answer, bool) else bool(answer.patterns)
