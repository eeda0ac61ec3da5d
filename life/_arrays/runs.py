"""Whole runs: every frame, or what was counted in each."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from life._arrays.batch_rules import is_one_rule
from life._arrays.chance import Chance, read_chance
from life._arrays.devices import device_for, fields_on
from life._arrays.fields import Copies, check_edges, read_batch
from life._arrays.rows import grid_for, rules_for
from life._arrays.source import Source, checked_out
from life._binding.rules import LIFE
from life._binding.values import box_of, default_memory, generation_count, whole_number
from life._errors import LifeAttributeError, LifeValueError
from life._foreign import gpu_of, on_host, taken_in
from life._geometry import Box, window_of
from life._ndarrays import cells_of, check_fits, is_lazy
from life._operands import handle_for, handle_in

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from life._arrays.batch_rules import Rules
    from life._arrays.cuda.device import Device
    from life._arrays.fields import RunOptions
    from life._universe.random import Rng
    from life._universe.universe import Universe

ADVICE = "keep fewer frames or cells with every= or window=, or give out= a memory-mapped file"


@dataclass(frozen=True, eq=False)
class Measures:
    """What `life.measure` counted. Time is the first axis of the first three, and the batch axes follow.

    Row i of `births` and `deaths` is the step from generation i to i + 1. `settles_at` is the first
    generation whose cells come again, in the same place, and `period` is how soon. They are -1 and 0 for a
    field that has not repeated within the run.

    >>> found = life.measure(life.pattern("blinker"), 3)
    >>> found.births.tolist(), int(found.settles_at), int(found.period)
    ([2, 2, 2], 0, 2)
    """

    __module__ = "life"

    population: NDArray[np.int64]
    births: NDArray[np.int64]
    deaths: NDArray[np.int64]
    settles_at: NDArray[np.int64]
    period: NDArray[np.int64]

    def columns(self) -> dict[str, NDArray[np.int64]]:
        """A table with a row for each generation of each field: `pandas.DataFrame(found.columns())`.

        `field` numbers a batch's fields, and with more batch axes there is `field_0`, `field_1` and so on.
        A row's births and deaths are those that led to its generation, so the first has none.

        >>> life.measure(life.pattern("r_pentomino"), 3).columns()["births"].tolist()
        [0, 2, 3, 4]
        """
        counts = {name: on_host(each).astype(np.int64, copy=False) for name, each in vars(self).items()}
        shape, none = counts["population"].shape, np.zeros_like(counts["population"][:1])
        check_fits((len(shape) + 5, *shape), 8, "measure fewer generations or fields at a time")
        axes = ["field"] if len(shape) == 2 else [f"field_{axis}" for axis in range(len(shape) - 1)]
        table: dict[str, NDArray[Any]] = {
            **dict(zip(["generation", *axes], np.indices(shape, np.int64, sparse=True), strict=True)),
            **counts,
            **{name: np.concatenate([none, counts[name]]) for name in ("births", "deaths")},
        }
        return {name: np.broadcast_to(column, shape).flatten() for name, column in table.items()}


class MeasuresOfGpu(Measures):
    """Only the counts."""

    def __init__(self, population: Any, births: Any, deaths: Any) -> None:
        vars(self).update(population=population, births=births, deaths=deaths)

    def __getattr__(self, name: str) -> Any:
        if name not in ("settles_at", "period"):
            raise AttributeError(f"'Measures' object has no attribute {name!r}")
        raise LifeAttributeError(f"{name} is found only on the processor, and these fields ran on a GPU")

    def __repr__(self) -> str:
        return f"Measures({', '.join(f'{name}={each!r}' for name, each in vars(self).items())})"


@overload
def trajectory(
    cells: NDArray[Any] | Sequence[Any] | Universe,
    generations: int,
    *,
    every: int = 1,
    window: Sequence[int] | None = None,
    rule: Rules | None = None,
    **options: Unpack[RunOptions],
) -> NDArray[Any]: ...
@overload
def trajectory(
    cells: object,
    generations: int,
    *,
    every: int = 1,
    window: Sequence[int] | None = None,
    rule: Rules | None = None,
    **options: Unpack[RunOptions],
) -> Any: ...
def trajectory(
    cells: Any,
    generations: int,
    *,
    every: int = 1,
    window: Sequence[int] | None = None,
    out: Any = None,
    edges: str | None = None,
    rule: Rules | None = None,
    marks: bool = True,
    synchrony: float = 1.0,
    noise: float = 0.0,
    rng: Rng | None = None,
    threads: int | None = None,
    device: object = None,
) -> Any:
    """Returns the cells at generations 0, `every` and so on, up to `generations`. Time is the first axis.

    `cells` is an array, which the other arguments treat as in `life.step`, or a universe, which is left as it
    is. `window` is (left, top, right, bottom), inclusive: by default the whole field, or on the plane the
    least that holds every frame. `out` is filled and returned, and may be memory-mapped.

    >>> life.trajectory(life.pattern("blinker"), 1).astype(int).tolist()
    [[[0, 0, 0], [1, 1, 1], [0, 0, 0]], [[0, 1, 0], [0, 1, 0], [0, 1, 0]]]
    """
    stride = generation_count(whole_number(every, "every", least=1))
    kept = range(0, generation_count(generations) + 1, stride)
    cells = _computed_if_on_gpu(cells)
    with device_for(cells, device, out) as gpu:
        cells, kind = taken_in(cells)
        source = _source(cells, edges, rule, marks, threads, read_chance(synchrony, noise, rng), gpu)
        frames = _film(source, kept, window, out)
        return out if out is not None else kind.of_cells(frames, source.states) if kind else frames


def measure(
    cells: ArrayLike,
    generations: int,
    *,
    edges: str | None = None,
    rule: Rules | None = None,
    marks: bool = True,
    synchrony: float = 1.0,
    noise: float = 0.0,
    rng: Rng | None = None,
    threads: int | None = None,
    device: object = None,
) -> Measures:
    """Counts the population, births and deaths in each generation, and finds when each field repeats.

    The arguments are those of `life.trajectory`, but no frame is kept. With `synchrony` or `noise`, no field
    counts as repeating. A GPU gives only the counts.

    >>> life.measure(life.pattern("r_pentomino"), 5).population.tolist()
    [5, 6, 7, 9, 8, 9]
    """
    count = generation_count(generations)
    cells = _computed_if_on_gpu(cells)
    with device_for(cells, device) as gpu:
        cells, kind = taken_in(cells)
        source = _source(cells, edges, rule, marks, threads, read_chance(synchrony, noise, rng), gpu)
        source.check_room((3 * count + 3, *source.shape), 8, "measure fewer generations or fields at a time")
        # One field gives plain numbers, as a NumPy sum does.
        arrays: list[Any] = [kind.of_counts(array) if kind else array[()] for array in source.count(count)]
    return MeasuresOfGpu(*arrays) if gpu else Measures(*arrays)


def _computed_if_on_gpu(cells: Any) -> Any:
    """Chunks on a GPU are computed first, so that the array says where the run is to be."""
    return cells.compute() if is_lazy(cells) and gpu_of(cells._meta) is not None else cells


def _source(
    cells: ArrayLike,
    edges: str | None,
    rule: Rules | None,
    marks: bool,
    threads: int | None,
    chance: Chance | None,
    gpu: Device | None,
) -> Source:
    if handle_in(cells):
        own = rule if rule is None or is_one_rule(rule) else None
        is_sweep, handle = own is not rule, handle_for(cells, edges, own, marks)
        info = handle.info()
        is_plain = info.is_field and not info.is_twisted and info.states == 2
        if gpu:
            from life._arrays.cuda.law import check_grid

            check_grid(info)
        elif not chance and not (is_sweep and is_plain):  # as an array, a sweep is bit-sliced
            return Copies(handle, rule if is_sweep else None, marks)
        elif not is_plain:
            raise LifeValueError(
                "synchrony and noise need two states, on a plain torus or with dead edges, "
                f"but the universe has {info.rule:.80} on the {info.space}"
            )
        cells = cells_of(handle).view(bool if info.states == 2 else np.uint8)
        edges, rule = info.edges, rule if is_sweep else handle.rule()
    check_edges(edges)
    rules = rules_for(cells, LIFE if rule is None else rule, marks)
    numbers = read_batch(cells, edges, rules, on_gpu=bool(gpu))
    return fields_on(gpu, numbers, grid_for(numbers.shape, edges, rules), rules, threads, chance)


# ---- The arrays that a run fills ----


def _film(source: Source, generations: range, window: object, given: object) -> Any:
    """The frames at those generations."""
    leading = (generations[-1] // generations.step + 1, *source.shape)
    out = None if given is None else _out_for(given, source, leading)
    if out is None:
        source.check_room(leading, source.dtype.itemsize, ADVICE)
        most_cells = default_memory() // source.dtype.itemsize
    else:
        most_cells = out.size
    pictures = max(math.prod(leading), 1)
    box = (
        source.bounds(generations, most_cells // pictures)
        if window is None
        else _window_on(window, source.size)
    )
    x, y, width, height = window_of(box)
    shape = (*leading, width) if source.is_row else (*leading, height, width)
    if out is None:
        source.check_room(shape, source.dtype.itemsize, ADVICE)
        out = source.new_frames(shape)
    elif out.shape != shape:
        more = "" if window is not None or all(source.size) else " or more: window= sets the last two"
        raise LifeValueError(f"out has the shape {out.shape}, but the frames need {shape}{more}")
    source.fill(out, generations, (x, y, width, height))
    return out


def _out_for(given: object, source: Source, leading: tuple[int, ...]) -> Any:
    out, axes = checked_out(given, source.states), ["columns"] if source.is_row else ["rows", "columns"]
    if out.shape[: -len(axes)] != leading:
        sides = ", ".join([*map(str, leading), *axes])
        raise LifeValueError(f"out has the shape {out.shape}, but the frames need ({sides})")
    return out


def _window_on(window: Any, size: tuple[int, int]) -> Box:
    left, top, right, bottom = box_of(window, "window")
    for least, most, side in ((left, right, size[0]), (top, bottom, size[1])):
        if side and (least < 0 or most >= side):
            raise LifeValueError(
                f"the window runs from {least} to {most}, but the field from 0 to {side - 1}"
            )
    return left, top, right, bottom
