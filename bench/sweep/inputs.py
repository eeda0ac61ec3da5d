"""One random input, in every form that a case may ask for. None of this is timed."""

import io
import zipfile
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import life
from life import Universe

Array = NDArray[Any]

UNKNOWN = object()
DENSITY = 0.4
OBJECTS = "block", "beehive", "loaf", "boat", "blinker", "toad", "beacon"
OBJECT_SPACING = 10
GLIDER_OFFSETS = 100, 2000  # lifelib's `apgcode` raises a TypeError for some that are near the origin


class Size(NamedTuple):
    side: int
    kind: str = "soup"  # or "ash", a lattice of common objects; "glider"; or what a case makes itself
    n: int = 1  # of generations, fields or soups
    unit: str = "generations"

    def __str__(self) -> str:
        cells = "a glider" if self.kind == "glider" else f"{self.side}x{self.side} {self.kind}"
        return cells if self.n == 1 else f"{cells}, {self.n:,} {self.unit}"


@cache
def lifelib_tree() -> Any:
    import lifelib

    return lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=2000)


def in_lifelib(universe: Universe) -> Any:
    return lifelib_tree().pattern(universe.shifted(1, 0).to_text("mc"))  # Golly's rows are one off


@cache
def stamps() -> Array:
    """Each object in each turn, on a square of the lattice."""
    turns = [np.rot90(life.pattern(name)[:, :], turn) for name in OBJECTS for turn in range(4)]
    return np.array([np.pad(each, [(0, OBJECT_SPACING - side) for side in each.shape]) for each in turns])


@dataclass
class Input:
    """A universe or a lifelib pattern is made anew for each who asks, so a case may change it."""

    size: Size
    seed: int
    folder: Path
    rule: str = "B3/S23"
    ending: str = ".rle"
    format: str = "rle"  # of `text`
    answer: Any = UNKNOWN  # ours, for a yardstick that must go as far, or move as much

    def _generator(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, purpose])

    def _draw(self, generator: np.random.Generator) -> Array:
        side = self.size.side
        if self.size.kind == "glider":
            phase, turns = generator.integers(4, size=2).tolist()
            return life.pattern("glider").step(phase).rotated(turns)[:, :]
        if self.size.kind == "ash":
            chosen = generator.integers(len(stamps()), size=[side // OBJECT_SPACING] * 2)
            return stamps()[chosen].swapaxes(1, 2).reshape(side, side)
        return generator.integers(100, size=(side, side), dtype=np.uint8) < 100 * DENSITY

    # ---- Numbers and arrays ----

    @property
    def rng(self) -> int:
        return self.seed

    @property
    def side(self) -> int:
        return self.size.side

    @property
    def n(self) -> int:
        return self.size.n

    @property
    def dx(self) -> int:
        return int(self._generator(0).integers(1, 100))

    @cached_property
    def cells(self) -> Array:
        return self._draw(self._generator(1))

    @cached_property
    def others(self) -> Array:
        return self._draw(self._generator(2))

    @property
    def batch(self) -> Array:
        return self._generator(3).random((self.n, self.side, self.side), np.float32) < DENSITY

    @property
    def pairs(self) -> Array:
        return np.argwhere(self.cells)

    @property
    def box(self) -> tuple[int, int]:
        width, height = self.side + self._generator(9).integers(2, size=2)
        return int(width), int(height)

    @property
    def child(self) -> Array:
        return np.asarray(life.step(self.cells, 2, edges="torus"))

    @property
    def template(self) -> str:
        """Of a still life in the box."""
        width, height = self.box
        grid = "".join(" ".join(f"c{y}_{x}" for x in range(width)) + "\n" for y in range(height))
        return f"{grid}\n{grid}"

    @property
    def table(self) -> Array:
        """Of a rule, for each of the 512 neighbourhoods."""
        return (self._generator(4).random(512) < DENSITY) & (np.arange(512) > 0)

    @property
    def spelling(self) -> str:
        birth, survival = (np.flatnonzero(self._generator(each).random(8) < 0.5) + 1 for each in (5, 6))
        return f"B{''.join(map(str, birth))}/S{''.join(map(str, survival))}"

    @property
    def compiled(self) -> life.Rule:
        return life.Rule(self.spelling)

    @property
    def name(self) -> str:
        return str(self._generator(7).choice(life.patterns()))

    # ---- Universes: `u` and `v` on the plane, and `p` and `q` the same in lifelib ----

    def _on_plane(self, cells: Array) -> Universe:
        universe = Universe.from_array(cells, edges="plane", rule=self.rule)
        if self.size.kind == "glider":  # or lifelib would have seen it before
            return universe.shifted(*self._generator(8).integers(*GLIDER_OFFSETS, 2).tolist())
        return universe

    @property
    def u(self) -> Universe:
        return self._on_plane(self.cells)

    @property
    def v(self) -> Universe:
        return self._on_plane(self.others)

    @property
    def p(self) -> Any:
        return in_lifelib(self.u)

    @property
    def q(self) -> Any:
        return in_lifelib(self.v)

    same_u, same_p = u, p

    @property
    def tree(self) -> Any:
        return lifelib_tree()

    @property
    def torus(self) -> Universe:
        return Universe.from_array(self.cells, rule=self.rule)

    @property
    def other_torus(self) -> Universe:
        return Universe.from_array(self.others, rule=self.rule)

    @property
    def table_torus(self) -> Universe:
        return Universe.from_array(self.cells, rule=life.Rule.from_table(self.table))

    @property
    def wanted(self) -> Universe:
        """What to find."""
        return life.parse(self.u.to_text()) if self.size.kind == "glider" else life.pattern("loaf")

    @property
    def lifelib_wanted(self) -> Any:
        return in_lifelib(self.wanted)

    @property
    def halo(self) -> Any:
        return lifelib_tree().pattern("3o$3o$3o!").centre()

    @property
    def census(self) -> life.Census:
        return life.census(self.n, rng=self.rng, workers=1)

    @property
    def soups(self) -> list[Universe]:
        return list(map(self.census.soup, range(self.n)))

    # ---- Texts, pictures and files ----

    @property
    def stem(self) -> Path:
        return self.folder / str(self.seed)

    @property
    def rle(self) -> str:
        return self.u.to_text()

    @property
    def text(self) -> str:
        rows = "".join(self.rle.split("rule = B3/S23")[1].split()).rstrip("!").replace("$", "$\n").split()
        if self.format == "mcell":
            runs = (row.replace("b", ".").replace("o", "A") for row in rows)
            return "#MCell 4.20\n" + "".join(f"#L {row}\n" for row in runs)
        if self.format == "dblife":
            return "\n".join(row.rstrip("$0123456789").replace("b", ".").replace("o", "O") for row in rows)
        text = self.u.to_text("life106")
        return text if self.format == "life106" else text.partition("\n")[2]

    @property
    def library_rle(self) -> str:
        return life.pattern(self.name).to_text()

    @property
    def screen(self) -> str:
        """What a student's program prints."""
        frames = np.where(life.trajectory(self.cells, self.n), ord("#"), ord(".")).astype(np.uint8)
        return "\n\n".join(b"\n".join(map(bytes, frame)).decode() for frame in frames) + "\n"

    @property
    def frames(self) -> Array:
        return np.asarray(life.trajectory(self.cells, self.n))

    @property
    def image(self) -> Image.Image:
        return Image.fromarray(~self.cells)

    @property
    def out(self) -> Path:
        """Each side has its own."""
        return self.stem.with_suffix(f".{'ours' if self.answer is UNKNOWN else 'theirs'}{self.ending}")

    @property
    def saved(self) -> bytes:
        """What we wrote to `out`."""
        return self.stem.with_suffix(f".ours{self.ending}").read_bytes()

    @property
    def picture(self) -> Image.Image:
        return self.u.to_image()

    @cached_property
    def file(self) -> Path:
        path = self.stem.with_suffix(self.ending)
        if self.ending == ".zip":
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr("soup.rle", self.rle)
        else:
            self.u.save(path, cell=1 if self.ending == ".png" else None)
        return path

    @property
    def their_png(self) -> bytes:
        """Black and white, as Pillow writes it."""
        file = io.BytesIO()
        self.image.save(file, "png", compress_level=1)
        return file.getvalue()

    @cached_property
    def torus_file(self) -> Path:
        self.torus.save(path := self.stem.with_suffix(".torus.rle"))
        return path

    @cached_property
    def screen_file(self) -> Path:
        (path := self.stem.with_suffix(".screen")).write_text(self.screen)
        return path
