"""Judges an output: tries its views and their readings, until one is right or none is left."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, groupby

import numpy as np

from life._arrays.step import step
from life._binding.calls import ignore
from life._check import plane
from life._check.evidence import unseen_in
from life._check.frames import CUT_NOTE, MAX_CELLS, Frames, find_boxes, find_frames, refuse_other_sizes
from life._check.mistakes import EDGE_KINDS, Cells, Mistake, Run, Standard, find_mistake
from life._check.output import TooFewFrames, View, views_of
from life._check.readings import Reader, Reading, as_cells, cropped, live_symbols
from life._check.rows import LEAST_SIDE, Size
from life._check.sequence import counter_in, counts_on, is_announced, sort_out, starts_again
from life._check.start import Start, place_seed
from life._errors import SeedError

NEAREST_TRIED = 4  # readings that are searched for a known mistake
MOST_LIKE_BOXES = 20  # steps for which boxes on the plane may pass for a field
MOST_STRIDE, STRIDE_CELLS = 1000, 1 << 26  # generations between two frames, and cells stepped to find them
PLANE = "plane"
BOXES, WINDOW = "boxes", "window"  # the ways to show it


@dataclass(eq=False)
class Trial:
    """One reading, held to the rule."""

    runs: list[list[Run]]  # for each demonstration, one for each kind of edge that is accepted
    live: str  # in words
    frames: int
    first: int = 0  # the generation of the first frame
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # why there is no verdict, whatever the runs show
    misread: Cells | None = None  # the seed and the first frame, if that should be the same
    is_guess: bool = False
    is_counted: bool = False  # the titles number the frames one by one
    plane: str = ""  # BOXES or WINDOW, if the frames show it

    @cached_property
    def wrong_runs(self) -> list[Run]:
        """Those of the first demonstration that is wrong, with the likeliest first."""
        wrong = (runs for runs in self.runs if not any(run.is_right.all() for run in runs))
        return sorted([] if self.plane == WINDOW else next(wrong, []), key=Run.nearness, reverse=True)

    @cached_property
    def mistake(self) -> Mistake | None:
        return find_mistake(self.wrong_runs) if self.wrong_runs and not self.plane else None

    @property
    def is_right(self) -> bool:
        return self.misread is None and not self.wrong_runs

    @property
    def is_explained(self) -> bool:
        """By a mistake that confirms the reading. Almost any few frames follow some rule."""
        return self.is_lively and self.mistake is not None and self.mistake.cause != "rule"

    @property
    def is_lively(self) -> bool:
        return any(_changes(runs[0]) for runs in self.runs)

    @property
    def right_runs(self) -> list[Run]:
        """One for each demonstration. A window on the plane is right with no kind of edge."""
        return [next((run for run in runs if run.is_right.all()), runs[0]) for runs in self.runs]

    @property
    def edges(self) -> str | None:
        """Of a trial that is right: the one kind that the frames show."""
        kinds = set(EDGE_KINDS)
        for runs in self.runs:
            others = [replace(runs[0], edges=kind) for kind in kinds - {run.edges for run in runs}]
            kinds &= {run.edges for run in runs + others if run.is_right.all()}
        return PLANE if self.plane else kinds.pop() if len(kinds) == 1 else None

    @property
    def has_birth(self) -> bool:
        return any((runs[0].after & ~runs[0].before).any() for runs in self.runs)

    @property
    def has_settled(self) -> bool:
        """Of a trial that is right: the last frame came before, or will never change."""
        run = self.right_runs[-1]
        is_still = replace(run, frames=run.frames[[-1, -1]]).is_right.all()
        return bool(is_still) or any(np.array_equal(frame, run.frames[-1]) for frame in run.before)

    def nearness(self) -> tuple[int, ...]:
        return self.misread is None, *(self.wrong_runs[0].nearness() if self.wrong_runs else (self.frames, 0))

    def unseen(self, asks_edges: bool) -> list[str]:
        return unseen_in(self.right_runs, asks_edges, bool(self.plane))


@dataclass(frozen=True)
class Judge:
    standard: Standard
    start: Start | None
    alive: str
    size: Size | None

    @property
    def asks_edges(self) -> bool:
        return len(self.standard.edge_kinds) == 1

    def judge(self, data: bytes, source: str) -> tuple[Trial, View]:
        """A later view counts if it is right, or if no earlier one has a cell that changes."""
        tried: list[tuple[Trial, View]] = []
        errors: list[SeedError] = []
        for view in views_of(data, source):
            try:
                trial = self._judge_view(view)
            except SeedError as error:
                errors.append(error)
                continue
            if (trial.is_explained and view.is_sure) or (trial.is_right and trial.has_birth):
                return trial, view
            if view.is_sure or trial.is_right or (trial.is_explained and trial.misread is None):
                tried.append((trial, view))
            else:
                cause = (
                    "the screen does not show where a frame ends: clear it before each, or draw row by row"
                )
                errors.insert(0, view.error(None, cause))
        lively = [(trial, view) for trial, view in tried if trial.is_lively]
        telling = [error for error in errors if not isinstance(error, TooFewFrames)]
        if lively or (tried and not errors):
            return (lively or tried)[0]
        raise (telling or errors)[0]

    def _judge_view(self, view: View) -> Trial:
        try:
            trial = self._on_a_field(find_frames(view, self.alive, self.size))
        except SeedError:
            if boxes := self._as_boxes(view):
                return boxes
            raise
        if trial.is_right or trial.is_explained:
            return trial
        is_field = trial.wrong_runs and trial.wrong_runs[0].right_steps >= MOST_LIKE_BOXES
        boxes = None if is_field else self._as_boxes(view)
        return boxes if boxes and boxes.is_right else self._second_thoughts(trial)

    # ---- On a field ----

    def _on_a_field(self, found: Frames) -> Trial:
        """Frames of another size must be another demonstration."""
        if not found.frames:
            raise found.view.too_few("no whole frame", "print two generations or more")
        parts = [
            list(part) for _, part in groupby(found.frames, lambda frame: found.is_trimmed or frame.size)
        ]
        titles = [frame.title for frame in found.frames]
        starts = list(accumulate(map(len, parts[:-1])))
        counter = counter_in(titles) if starts else []
        is_marked = (starts_again(counter, at) or is_announced(titles, starts, at) for at in starts)
        if starts and not (min(map(len, parts)) > 1 and all(is_marked)):
            refuse_other_sizes(found)
        first, *others = (
            replace(self, start=None if at else self.start)._best_trial(
                replace(found, frames=part, is_open=found.is_open and part is parts[-1])
            )
            for at, part in enumerate(parts)
        )
        for other, at in zip(others, starts, strict=True):
            note = f"took frame {at + 1} for the start of another demonstration"
            notes, doubt = [*first.notes, note, *other.notes], first.doubt or other.doubt
            frames = first.frames + other.frames
            first = replace(first, runs=first.runs + other.runs, frames=frames, notes=notes, doubt=doubt)
        first.notes += [CUT_NOTE] * found.is_cut
        return first

    def _best_trial(self, found: Frames) -> Trial:
        """The first reading that is right, or else the one that comes nearest."""
        view = found.view
        reader = Reader(found, self.alive, self.size, self.start.size if self.start else None, self.standard)
        trials: list[Trial] = []
        errors: list[SeedError] = []
        doubts: list[str] = []
        narrower: list[Trial] = []  # without a line of blanks, which only edges that wrap round can confirm
        for reading in reader.readings():
            try:
                trial = self._try(reading, found)
            except SeedError as error:
                errors += [error] * (not reading.is_guess)
                continue
            if trial.is_right and (trial.has_birth or not reading.is_guess):
                if not reading.doubt or trial.edges == "torus":
                    return trial
                doubts.append(reading.doubt)
            elif not trial.is_right and reading.doubt:
                narrower = _shortlist([*narrower, trial])
            elif not trial.is_right:
                trials = _shortlist([*trials, trial])
        if doubts:
            raise view.error(None, f"{doubts[0]}: give the true --size")
        likely = max((trial for trial in trials if not trial.is_guess), key=Trial.nearness, default=None)
        if best := next((trial for trial in trials if trial.is_explained), likely):
            if not best.mistake:
                best = max([best, *filter(_wraps, narrower)], key=Trial.nearness)
            _refuse_miscounted_blanks(best, found)
            return best
        width, height = found.frames[0].size
        if errors:
            raise errors[0]
        if self.size:
            raise view.error(None, f"the frames are {width}x{height}, unlike --size")
        raise view.too_few(
            f"no frames of {LEAST_SIDE}x{LEAST_SIDE} cells or more", "print each row on a line"
        )

    def _try(self, reading: Reading, found: Frames) -> Trial:
        view = found.view
        if not self.start and not reading.cells.any():
            raise view.error(None, "no frame has a live cell, so there is nothing to check without --seed")
        sequence = sort_out(reading.cells, reading.titles, self.standard, view.is_redrawn, found.is_open)
        printed = sequence.demonstrations
        notes = [*reading.notes, *sequence.notes]
        frames, first, misread = sum(map(len, printed)), 0, None
        if self.start:
            seed = self.start.cells(printed[0].shape[1:], found.symbols, reading.live, notes.append)
            seed, first = place_seed(seed, printed[0][0], self.standard, notes.append)
            if first:
                printed[0] = np.concatenate([seed[np.newaxis], printed[0]])
            elif not np.array_equal(seed, printed[0][0]):
                misread = np.stack([seed, printed[0][0]])
        if len(printed[0]) < 2 and (misread is None or len(found.frames) == 1):
            advice = "print two generations or more, with a title above each"
            raise view.too_few(f"only one frame, of {reading.cells.shape[1]} rows", advice)
        runs = [self.standard.runs(cells) for cells in printed]
        counter = counter_in(reading.titles[:LEAST_SIDE])
        is_counted = len(counter) > 1 and counts_on(counter, len(counter) - 1)
        live = view.name(reading.live)
        trial = Trial(runs, live, frames, first, notes, "", misread, reading.is_guess, is_counted)
        trial.doubt = sequence.doubt * trial.is_right
        return trial

    def _second_thoughts(self, trial: Trial) -> Trial:
        """Frames that are wrong on a field may be from a right program that shows only some of its work."""
        if trial.misread is not None or not trial.wrong_runs:
            return trial
        run, rule = trial.wrong_runs[0], self.standard.rule
        if not trial.is_counted and (stride := max(map(_stride, trial.wrong_runs))):
            doubt = f"each frame is {stride} generations after the one before. Print every generation"
            return replace(trial, doubt=doubt)
        if self.asks_edges or rule.has_b0:
            return trial
        if all(plane.is_window(runs[0].frames, rule) for runs in trial.runs):
            return replace(trial, plane=WINDOW)
        is_whole = self.size or (self.start and self.start.size == run.frames.shape[:0:-1])
        if not is_whole and not trial.mistake and plane.may_hide_cells(trial.wrong_runs):
            doubt = (
                "the cells at the edges are wrong, unless the field is larger than what is shown. "
                "Show it all, and give --edges"
            )
            return replace(trial, doubt=doubt)
        return trial

    # ---- On the plane ----

    def _as_boxes(self, view: View) -> Trial | None:
        """Each frame as the box round the live cells, with any one margin."""
        rule = self.standard.rule
        if self.asks_edges or self.size or rule.has_b0:
            return None
        frames, symbols = find_boxes(view, self.alive)
        cells = sum(len(rows) * max(map(len, rows), default=0) for rows in frames)
        if len(frames) < 2 or not symbols or cells > MAX_CELLS:
            return None
        with suppress(SeedError):
            trials = list(self._boxes_in(frames, symbols, view))
            return max(trials, key=lambda trial: len(trial.runs) + trial.is_right, default=None)
        return None

    def _boxes_in(self, frames: list[list[str]], symbols: str, view: View) -> Iterator[Trial]:
        is_drawn = len(symbols) == 2
        if is_drawn and any(len(set(map(len, rows))) > 1 for rows in frames[:-1]):
            return
        for live, _ in live_symbols(symbols, (row for rows in frames for row in rows), self.alive, view):
            boxes = [as_cells([rows], live)[0] for rows in frames]
            margins = {plane.margins_of(box)[: 2 + 2 * is_drawn] for box in boxes[:-1] if box.any()}
            if len(margins) != 1:
                continue
            # A field's frames have one size, but for one that is damaged or cut off.
            is_plane = is_drawn and len({box.shape for box in boxes}) > 2
            first = 0
            if self.start:
                seed = cropped(self.start.cells(None, symbols, live, ignore))
                first = int(not np.array_equal(seed, cropped(boxes[0])))
                boxes = [seed] * first + boxes
            runs = plane.steps_of_boxes(boxes, self.standard.rule) or []
            is_cut = len(runs) == len(boxes) - 1 > 1 and _is_start_of(boxes[-1], runs[-1].expected[0])
            runs = runs[: len(runs) - is_cut]
            trial = Trial([[run] for run in runs], view.name(live), len(frames) - is_cut, first)
            trial = replace(trial, notes=[CUT_NOTE] * is_cut, plane=BOXES)
            if runs and (trial.is_right or is_plane):
                yield trial


def _shortlist(trials: list[Trial]) -> list[Trial]:
    """The first, then the nearest, and the nearest that are no guesses. Each may hold much memory."""
    nearest = sorted(trials, key=Trial.nearness, reverse=True)
    likely = [trial for trial in nearest if not trial.is_guess]
    return list(dict.fromkeys([trials[0], *nearest[:NEAREST_TRIED], *likely[:NEAREST_TRIED]]))


def _wraps(trial: Trial) -> bool:
    """Whether a known mistake on a torus explains a likely reading."""
    return not trial.is_guess and trial.mistake is not None and trial.mistake.edges == ["torus"]


def _changes(run: Run) -> bool:
    return not np.array_equal(run.before, run.after)


def _is_start_of(box: Cells, whole: Cells) -> bool:
    """Whether a box has fewer rows than it should, of which all but the last are right."""
    whole, rows = cropped(whole), len(box) - 1
    return len(box) < len(whole) and (rows < 1 or np.array_equal(box[:rows], whole[:rows]))


def _stride(run: Run) -> int:
    """The number above 1 of generations that every step takes, if there is one."""
    cells = run.frames[0]
    most = min(MOST_STRIDE, STRIDE_CELLS // cells.size)
    for stride in range(1, most + 1) if run.right_steps == 0 and run.frames[1].any() else ():
        cells = step(cells, 1, edges=run.edges, rule=run.rule)
        if np.array_equal(cells, run.frames[1]):
            is_even = np.array_equal(step(run.before, stride, edges=run.edges, rule=run.rule), run.after)
            return stride if is_even and _changes(run) else 0
    return 0


def _refuse_miscounted_blanks(trial: Trial, found: Frames) -> None:
    """Frames among blanks may be wrong only because their columns were miscounted."""
    if len(found.symbols) == 1 and trial.wrong_runs and not trial.is_explained:
        is_at_ends = any(not run.wrong_cells()[:, 2:-2].any() for run in trial.wrong_runs)
        if found.unsure_line is not None and is_at_ends:
            raise found.view.error(found.unsure_line, "a row is joined to other text: end that text's line")
        used = np.flatnonzero(trial.wrong_runs[0].frames.any(axis=(0, 1)))
        if len(used) >= LEAST_SIDE and np.diff(used).min() > 1:
            raise found.view.error(None, "the columns are unevenly spaced: print a symbol for dead cells too")
