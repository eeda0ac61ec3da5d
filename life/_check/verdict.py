"""Checks an output, from its text to the verdict."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from life._binding.formats import Request, Seed
from life._binding.rules import LIFE, CompiledRule, RuleLike, read_rule
from life._check import report
from life._check.judging import BOXES, PLANE, Judge, Trial
from life._check.mistakes import EDGE_KINDS, EDGE_WORDS, Cells, Standard
from life._check.output import MAX_BYTES
from life._check.rows import Size
from life._check.start import Start
from life._errors import LifeTypeError, LifeValueError, RuleError, warn
from life._files import seeds
from life._universe.universe import Universe

if TYPE_CHECKING:
    from life._binding.calls import Notes

OWN_RULE = re.compile(rb"Generation \d+, population \d+(?:, rule ([^:\s]+))?")  # as our players print it


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `check` found. It is true if the output is correct, and `str` gives the whole report.

    `verdict` is "correct", "wrong" or "inconclusive", for which `correct` is None. `reason` says why it is
    not correct, and `unseen` lists what a pass needs and no frame shows. `frames` is how many were checked,
    and `width` and `height` their size. `edges` is the kind that they were held to, or None if they do not
    show it. `generation`, `row` and `col` give the first wrong cell. `cause` is "edges", "negative-index",
    "in-place", "counts-itself", "skips-edge" or "rule" if that mistake explains every frame.
    """

    correct: bool | None
    frames: int
    edges: str | None = None
    generation: int | None = None
    row: int | None = None
    col: int | None = None
    cause: str | None = None
    reason: str | None = field(default=None, repr=False, compare=False)
    width: int | None = field(default=None, repr=False, compare=False)
    height: int | None = field(default=None, repr=False, compare=False)
    unseen: tuple[str, ...] = field(default=(), repr=False, compare=False)
    _words: str = field(default="", repr=False, compare=False)
    _has_settled: bool = field(default=False, repr=False, compare=False)  # so later frames show nothing new

    @property
    def verdict(self) -> str:
        if self.correct is None:
            return "inconclusive" if self.frames else "unreadable"
        return "correct" if self.correct else "wrong"

    def __bool__(self) -> bool:
        return bool(self.correct)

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

    def rule_for(self, output: bytes) -> CompiledRule:
        if self.rule is not None:
            return checkable_rule(self.rule)
        header = None if self.seed else OWN_RULE.search(output)
        usual = Start(self.seed, None).rule if self.seed else header and header[1]
        return checkable_rule(usual.decode(errors="replace") if isinstance(usual, bytes) else usual or LIFE)


def checkable_rule(given: RuleLike) -> CompiledRule:
    rule, grid = read_rule(given)
    if not rule.is_table:
        raise RuleError(
            f"only a single rule of two states and a range of 1 can be checked, unlike {rule.text}"
        )
    if grid:
        raise RuleError("the frames give the field's size: leave out the rule's suffix, and give --edges")
    return rule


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

    >>> blinker = life.check("...\n###\n...\n\n.#.\n.#.\n.#.\n")
    >>> blinker.verdict, blinker.unseen
    ('inconclusive', ('a survival with 3 neighbours', 'a crowded death'))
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


def check_bytes(data: bytes, exercise: Exercise, notes: Notes, source: str = "") -> Verdict:
    # Four bytes more show that the limit is passed, and are whole characters of UTF-16 or UTF-32.
    text = bytes(seeds.from_bytes(data[: MAX_BYTES + 4], source).data)
    standard = Standard(exercise.rule_for(text), [exercise.edges] if exercise.edges else list(EDGE_KINDS))
    start = Start(exercise.seed, exercise.alive or None) if exercise.seed else None
    trial, view = Judge(standard, start, exercise.alive or "", exercise.size).judge(text, source)
    for note in trial.notes:
        notes(note)
    verdict = _verdict_of(trial, exercise.edges)
    limit = f"{MAX_BYTES >> 20} MiB" if len(data) > MAX_BYTES else view.limit
    if limit and verdict.correct:
        return undecided(
            verdict, f"the frames are right up to the limit of {limit}, and the rest is not checked"
        )
    return verdict


def undecided(verdict: Verdict, reason: str) -> Verdict:
    """Inconclusive for that reason, whatever the frames showed."""
    words = f"{str(verdict).splitlines()[0]}\n{report.inconclusive(reason)}"
    return replace(verdict, correct=None, reason=reason, _words=words)


def _verdict_of(trial: Trial, edges: str | None) -> Verdict:
    shapes = (runs[0].frames.shape[1:] for runs in trial.runs)
    shape = None if trial.plane == BOXES else max(shapes, key=math.prod)
    if shape:
        found = report.found(trial.frames, shape, trial.live, trial.first, len(trial.runs))
        base = Verdict(correct=None, frames=trial.frames, width=shape[1], height=shape[0], _words=found)
    else:
        base = Verdict(correct=None, frames=trial.frames, _words=report.found_boxes(trial.frames))
    if trial.misread is not None:
        verdict = _wrong_start(replace(base, edges=edges), trial.misread)
    elif trial.doubt:
        return undecided(base, trial.doubt)
    elif not trial.is_right:
        verdict = _wrong_step(base, trial)
    else:
        rule, unseen = trial.runs[0][0].rule.text, trial.unseen(edges is not None)
        shown = trial.edges
        words = report.correct(rule, shown)
        verdict = replace(base, correct=True, edges=shown, _words=words, _has_settled=trial.has_settled)
        if unseen:
            words, reason = report.too_little(rule, unseen, shape), report.lacking(unseen)
            verdict = replace(verdict, correct=None, reason=reason, unseen=tuple(unseen), _words=words)
    return replace(verdict, _words=f"{base}\n{verdict}")


def _wrong_start(base: Verdict, pair: Cells) -> Verdict:
    row, col = _first_of(pair[0] != pair[1])
    words, reason = report.wrong_start(pair[0], pair[1], row, col), "generation 0 is not the seed"
    return replace(base, correct=False, generation=0, row=row, col=col, reason=reason, _words=words)


def _wrong_step(base: Verdict, trial: Trial) -> Verdict:
    runs, mistake = trial.wrong_runs, trial.mistake
    nearest = runs[0].nearness()
    likely = [run for run in runs if (run.edges in mistake.edges if mistake else run.nearness() == nearest)]
    run = likely[0]
    step, row, col = cell = _first_of(run.wrong_cells())
    generation = len(trial.runs) if trial.plane else step + 1
    where = "on the plane" if trial.plane else f"with {EDGE_WORDS[run.edges]}"
    reason = f"generation {generation} is wrong at row {row}, column {col}"
    return replace(
        base,
        correct=False,
        edges=PLANE if trial.plane else run.edges if len(likely) == 1 else None,
        generation=generation,
        row=row,
        col=col,
        cause=mistake.cause if mistake else None,
        reason=f"{reason} ({mistake.cause})" if mistake else reason,
        _words=report.wrong_step(run, cell, generation, where, mistake),
    )


def _first_of(cells: Cells) -> list[int]:
    return [int(index) for index in np.unravel_index(cells.argmax(), cells.shape)]
