"""Checks an output, from its text to the verdict."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from life._arrays.step import step
from life._binding.calls import ignore
from life._binding.formats import Request, Seed
from life._binding.rules import CompiledRule, RuleLike, read_rule
from life._check import report
from life._check.frames import Frames, Size, find_frames, own_frames, own_rule
from life._check.mistakes import EDGE_KINDS, Cells, Run, Standard, find_mistake
from life._check.output import MAX_BYTES, Output
from life._check.readings import Reader, cropped, picture_of, place_seed, read_rows, read_seed, rule_of_seed
from life._errors import LifeTypeError, LifeValueError, RuleError, warn
from life._files import seeds
from life._universe.universe import Universe

if TYPE_CHECKING:
    from life._binding.calls import Notes


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `check` found. It is true if the output is correct, and `str` gives the whole report.

    `frames` is how many were checked. `edges` is the kind that they were held to, or None if they do not show
    it. `generation`, `row` and `col` give the first wrong cell. `cause` is "edges", "in-place",
    "counts-itself", "skips-edge" or "rule" if that mistake explains every frame.
    """

    correct: bool
    frames: int
    edges: str | None = None
    generation: int | None = None
    row: int | None = None
    col: int | None = None
    cause: str | None = None
    _words: str = field(default="", repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return self._words


Verdict.__module__ = "life"


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """What the user says that the program was to do."""

    seed: Seed | None
    edges: str | None
    rule: RuleLike | None
    alive: str | None
    size: Size | None


def check(
    text: str | bytes,
    *,
    seed: str | bytes | Universe | None = None,
    edges: str | None = None,
    rule: RuleLike | None = None,
    alive: str | None = None,
    width: int | None = None,
    height: int | None = None,
) -> Verdict:
    r"""Finds the frames in what a Life program printed, and the first that is wrong.

    `seed` is what the program started from: a universe, or a text as for `parse`. `edges` is "torus" or
    "dead", and by default either. `rule` is by default the seed's own, or else Life. `alive` names the live
    symbols, and `width` with `height` gives the field's size, where the text does not show them. An output
    that cannot be judged raises SeedError, and whatever is assumed gives a LifeWarning.

    >>> life.check("...\n###\n...\n\n.#.\n.#.\n.#.\n")
    Verdict(correct=True, frames=2, edges='dead', generation=None, row=None, col=None, cause=None)
    """
    if edges not in (None, *EDGE_KINDS):
        raise LifeValueError(f"edges must be one of {', '.join(EDGE_KINDS)}, not {edges!r:.40}")
    if not isinstance(alive, str | None):
        raise LifeTypeError(f"alive must be a str, not {type(alive).__name__}")
    sides = Request(width=width, height=height)
    seed = seed.to_text("rle") if isinstance(seed, Universe) else seed
    exercise = Exercise(
        seed=None if seed is None else seeds.from_bytes(_as_bytes(seed, "seed"), "seed"),
        edges=edges,
        rule=rule,
        alive=alive,
        size=(sides.width, sides.height) if sides.width else None,
    )
    return check_bytes(_as_bytes(text, "output"), exercise, warn)


def _as_bytes(text: object, name: str) -> bytes:
    if not isinstance(text, str | bytes):
        raise LifeTypeError(f"the {name} must be str or bytes, not {type(text).__name__}")
    return text.encode(errors="replace") if isinstance(text, str) else text


def check_bytes(data: bytes, exercise: Exercise, notes: Notes, source: str = "", cut: str = "") -> Verdict:
    """`cut` says why the reading stopped before the output's end, if it did."""
    # Four bytes more show that the limit is passed, and are whole characters of UTF-16 or UTF-32.
    output = Output(bytes(seeds.from_bytes(data[: MAX_BYTES + 4], source).data), source, cut)
    assumed: list[str] = []  # held back, so that an error is all that is said
    verdict = _judge(output, exercise, assumed.append)
    if output.cut:
        assumed.append(f"stopped reading {output.cut}: the rest is not checked")
    for note in assumed:
        notes(note)
    return verdict


def _judge(output: Output, exercise: Exercise, notes: Notes) -> Verdict:
    standard = Standard(_rule_of(exercise, output), [exercise.edges] if exercise.edges else list(EDGE_KINDS))
    if verdict := _on_the_plane(output, exercise, standard.rule):
        return verdict
    frames = find_frames(output, exercise.alive or "", exercise.size)
    _check_enough(frames, 1 if exercise.seed else 2, output)
    picture = picture_of(exercise.seed)
    seed_size = picture.size if picture else None
    printed, live = Reader(output, exercise.alive or "", exercise.size, seed_size, standard, notes).read(
        frames
    )
    if not exercise.seed and not printed.any():
        raise output.error(0, "no frame has a live cell, so there is nothing to check without --seed")
    if standard.has_echo(printed):
        notes("the first frame is printed twice: counted it once")
        printed = printed[1:]
    seed, first = printed[0], 0
    if exercise.seed:
        alive = exercise.alive if picture and picture.symbols == frames.symbols else None
        given = read_seed(exercise.seed, alive, printed[0].shape, notes)
        seed, first = place_seed(given, printed[0], standard, notes)
    _check_enough(frames, 2 - first, output)
    if first == 0 and not np.array_equal(seed, printed[0]):
        verdict = _wrong_start(seed, printed[0], exercise.edges)
    else:
        verdict = _compare(standard.runs(np.concatenate([seed[np.newaxis], printed[1 - first :]])))
    found = report.found(len(printed), printed.shape, live, first)
    return replace(verdict, frames=len(printed), _words=f"{found}\n{verdict}")


def _rule_of(exercise: Exercise, output: Output) -> CompiledRule:
    usual = rule_of_seed(exercise.seed) if exercise.seed else own_rule(output)
    rule, grid = read_rule(usual if exercise.rule is None else exercise.rule)
    if not rule.is_table:
        raise RuleError(f"only a rule of two states and a range of 1 can be checked, unlike {rule.text}")
    if grid:
        raise RuleError("the frames give the field's size: leave out the rule's suffix, and give --edges")
    return rule


def _check_enough(frames: Frames, least: int, output: Output) -> None:
    if len(frames.rows) < least:
        found = f"only one frame, of {len(frames.rows[0])} rows" if frames.rows else "no whole frame"
        advice = "print two generations or more, with a title or an empty line between them"
        if frames.is_trimmed:
            advice = "an empty line may be a row of blank cells, so print a title above each frame"
        raise output.too_few(found, advice)


def _on_the_plane(output: Output, exercise: Exercise, rule: CompiledRule) -> Verdict | None:
    """Our players print only the bounding box of the plane. Any other frames are left to be a field's."""
    boxes = own_frames(output)
    if len(boxes) < 2 or exercise.edges or exercise.size or exercise.alive or rule.has_b0:
        return None
    cells = cropped(read_rows(boxes[0], "#")) if boxes[0] else np.zeros((0, 0), bool)
    if exercise.seed and not np.array_equal(cells, cropped(read_seed(exercise.seed, None, None, ignore))):
        return None
    for rows in boxes:
        if rows != [report.drawn(row) for row in cells]:
            return None
        cells = cropped(step(np.pad(cells, 1), 1, edges="dead", rule=rule))
    words = report.correct_on_the_plane(len(boxes), rule.text)
    return Verdict(correct=True, frames=len(boxes), edges="plane", _words=words)


def _wrong_start(seed: Cells, first: Cells, edges: str | None) -> Verdict:
    row, col = _first_of(seed != first)
    words = report.wrong_start(seed, first, row, col)
    return Verdict(correct=False, frames=0, edges=edges, generation=0, row=row, col=col, _words=words)


def _compare(runs: list[Run]) -> Verdict:
    """There is a run for each kind of edge that is accepted."""
    if right := [run.edges for run in runs if not run.wrong_cells().any()]:
        edges = right[0] if len(right) == 1 else None
        words = report.correct(runs[0].rule.text, edges, runs[0].frames)
        return Verdict(correct=True, frames=0, edges=edges, _words=words)
    runs = sorted(runs, key=_nearness, reverse=True)
    mistake = find_mistake(runs)
    nearest = _nearness(runs[0])
    likely = [run for run in runs if (run.edges in mistake.edges if mistake else _nearness(run) == nearest)]
    run = likely[0]
    step, row, col = _first_of(run.wrong_cells())
    return Verdict(
        correct=False,
        frames=0,
        edges=run.edges if len(likely) == 1 else None,
        generation=step + 1,
        row=row,
        col=col,
        cause=mistake.cause if mistake else None,
        _words=report.wrong_step(run, step, row, col, mistake),
    )


def _nearness(run: Run) -> tuple[int, int]:
    """The likelier edges stay right for longer, and then have fewer wrong cells."""
    return run.right_steps(), -int(run.wrong_cells().sum())


def _first_of(cells: Cells) -> list[int]:
    return [int(index) for index in np.unravel_index(cells.argmax(), cells.shape)]
