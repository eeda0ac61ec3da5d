"""Sorts frames into demonstrations, in each of which every frame should follow from the one before.

Only whole frames of a few kinds are left out, each with a note: a board that is being typed in, a frame that
is shown again, and a last one that was cut off. Each kind is drawn so narrowly that a program which stalls,
or goes wrong once and carries on, stays wrong.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from life._analysis.wording import counted
from life._check.frames import CUT_NOTE, form_of
from life._check.mistakes import Cells, Standard
from life._check.readings import overlap

TOKEN = re.compile(r"\d{1,9}|[^\W\d]+|\n")
RESEMBLANCE = 0.5  # the overlap above which a frame is a wrong generation, and no new board
MOST_RESTARTS = 2  # under one title, unless a counter shows them
LEAST_STEPS = 2  # that must remain for a repeat or a break to be believed


@dataclass
class Sequence:
    demonstrations: list[Cells] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # why the frames prove nothing, even if they are right


def _numbers_in(title: str) -> dict[str, int]:
    """By the word before each."""
    pairs = pairwise(["\n", *TOKEN.findall(title)])
    return {label: int(token) for label, token in pairs if token.isdecimal() and not label.isdecimal()}


def counter_in(titles: list[str]) -> list[int | None]:
    """For each title, the number that mostly goes up by one, if any does."""
    numbers = list(map(_numbers_in, titles))
    counts = Counter(
        label for one, other in pairwise(numbers) for label in one if other.get(label) == one[label] + 1
    )
    label = next((label for label, count in counts.most_common(1) if 3 * count >= len(titles) - 1), None)
    return [None if label is None else found.get(label) for found in numbers]


def counts_on(counter: list[int | None], at: int) -> bool:
    """Whether the title of that frame has the number after that of the frame before."""
    before = counter[at - 1]
    return before is not None and counter[at] == before + 1


def is_announced(titles: list[str], starts: list[int], at: int) -> bool:
    """Whether the text above a frame sets it apart from all but the other `starts`."""
    form = form_of(titles[at])
    alike = [other for other in range(1, len(titles)) if form_of(titles[other]) == form]
    return bool(form) and len(alike) <= MOST_RESTARTS and set(alike) <= set(starts)


def starts_again(counter: list[int | None], at: int) -> bool:
    """The counter may be printed below its frame, and so in the next one's title."""
    pairs = pairwise(counter[at - 1 : at + 2])
    return any(one is not None and other is not None and other < one and other <= 1 for one, other in pairs)


def sort_out(
    cells: Cells, titles: list[str], standard: Standard, is_redrawn: bool, is_open: bool
) -> Sequence:
    """`is_redrawn` is for the pages of a screen. With `is_open`, the last may be unfinished."""
    found = Sequence()
    if standard.right_steps(cells).all():
        return Sequence([cells])
    if typed := _typed_frames(cells, standard):
        cells, titles = cells[typed:], titles[typed:]
        found.notes.append(f"skipped {counted(typed, 'frame')} in which the board is being typed in")
    if is_redrawn:
        cells, titles = _with_merged_pages_parted(cells, titles, standard)
    is_right = standard.right_steps(cells)
    is_same = (cells[1:] == cells[:-1]).all(axis=(1, 2))
    is_repeat = is_same & ~is_right
    is_fault = ~is_right & ~is_repeat
    if is_open and is_fault[-1:].any() and (is_fault[:-1].any() or _is_unfinished(cells[-2:], standard)):
        cells, titles, is_right, is_repeat = cells[:-1], titles[:-1], is_right[:-1], is_repeat[:-1]
        found.notes.append(CUT_NOTE)
    counter = counter_in(titles)
    faults = [int(step) + 1 for step in np.flatnonzero(~is_right & ~is_repeat)]
    starts = _starts(cells, titles, counter, faults, standard, found)
    repeats = 0
    for start, stop in pairwise([0, *starts, len(cells)]):
        steps = slice(start, stop - 1)
        is_counted = len(cells) > 2 and all(counts_on(counter, at) for at in range(start + 2, stop))
        kept = _kept(is_same[steps], is_repeat[steps], is_redrawn, is_counted, found)
        found.demonstrations.append(cells[start:stop] if kept.all() else cells[start:stop][kept])
        repeats += int(np.count_nonzero(~kept))
    if repeats:
        found.notes.append(f"left out {counted(repeats, 'frame')} in which the board before is printed twice")
    return found


def _typed_frames(cells: Cells, standard: Standard) -> int:
    """How many come before the board is whole. An edit changes one cell, or only adds some.

    One edit to a board that has cells may be a wrong step. And a program that kills no cell only adds too, so
    after several at once the game must start rightly.
    """
    typed, edits, is_slow = 0, 0, True
    least_edits = LEAST_STEPS if np.count_nonzero(cells[0]) > 1 else 1
    for at, (before, after) in enumerate(pairwise(cells)):
        changed = int(np.count_nonzero(before != after))
        if changed > 1 and (before & ~after).any():
            break
        edits += changed > 0
        is_slow = is_slow and (changed <= 1 or not before.any())
        if (
            changed
            and edits >= least_edits
            and (is_slow or standard.right_steps(cells[at + 1 : at + 3]).any())
        ):
            typed = at + 1
    return typed


def _with_merged_pages_parted(cells: Cells, titles: list[str], standard: Standard) -> tuple[Cells, list[str]]:
    """Nothing ends a page if the next one's changes all come after its own. The screen did show both."""
    between: dict[int, Cells] = {}
    for at in map(int, np.flatnonzero(~standard.right_steps(cells))):
        for run in standard.runs(cells[at : at + 2]):
            middle = run.expected[0]
            first, second = np.flatnonzero(middle != cells[at]), np.flatnonzero(middle != cells[at + 1])
            is_ordered = first.size and second.size and first[-1] < second[0]
            if is_ordered and standard.right_steps(np.stack([middle, cells[at + 1]])).all():
                between[at + 1] = middle
        if at + 1 not in between and not np.array_equal(cells[at], cells[at + 1]):
            break  # a true fault, so the rest makes no difference
    if between:
        cells = np.insert(cells, list(between), list(between.values()), axis=0)
        titles = [title for at, title in enumerate(titles) for _ in range(1 + (at in between))]
    return cells, titles


def _is_unfinished(pair: Cells, standard: Standard) -> bool:
    """Whether the second is right up to some cell, and from there on is blank or still the first."""
    before, last = pair[0].ravel(), pair[1].ravel()
    rests = (slice(int(run.wrong_cells().argmax()), None) for run in standard.runs(pair))
    return any(not last[rest].any() or np.array_equal(last[rest], before[rest]) for rest in rests)


def _starts(
    cells: Cells,
    titles: list[str],
    counter: list[int | None],
    faults: list[int],
    standard: Standard,
    found: Sequence,
) -> list[int]:
    """The faults at which a new demonstration starts. Each must have a step of its own."""

    def is_new(at: int) -> bool:
        others = [cells[at - 1], *(run.expected[0] for run in standard.runs(cells[at - 1 : at + 1]))]
        return bool(cells[at].any()) and all(overlap(cells[at], other) < RESEMBLANCE for other in others)

    starts: list[int] = []
    forms = Counter(map(form_of, titles[1:]))
    for at in faults:
        if at - (starts[-1] if starts else 0) < 2 or at + 1 == len(cells):
            continue
        if counts_on(counter, at):  # as a counter that is printed below its frame still does
            is_start = starts_again(counter, at) and is_new(at)
        else:
            is_titled = forms[form_of(titles[at])] <= MOST_RESTARTS and is_announced(titles, faults, at)
            is_start = starts_again(counter, at) or (is_titled and is_new(at))
        starts += [at] * is_start
    if starts:
        found.notes.append(f"took frame {starts[0] + 1} for the start of another demonstration")
        found.notes[-1] += f", and {len(starts) - 1:,} more" * (len(starts) > 1)
    is_apart = all(b - a > LEAST_STEPS for a, b in pairwise([0, *faults, len(cells)]))
    unmarked = [at for at in faults if at not in starts]
    if unmarked and is_apart and all(is_new(at) and not counts_on(counter, at) for at in unmarked):
        found.doubt = (
            f"frame {unmarked[0] + 1} is nothing like the one before. If it starts another demonstration, "
            "number the generations of each"
        )
        return faults
    return starts


def _kept(is_same: Cells, is_repeat: Cells, is_redrawn: bool, is_counted: bool, found: Sequence) -> Cells:
    """Which frames to keep, given the steps that change nothing, and those that do so wrongly.

    The first board may be shown many times, and the last once more. The others must all be shown twice, as
    the new board and then as the old, or else be drawn again on a screen. Counted frames are generations.
    """
    kept = np.concatenate([[True], ~is_repeat])
    if kept.all():
        return kept
    firsts = np.flatnonzero(np.concatenate([[True], ~is_same]))
    times = np.diff(firsts, append=len(kept))
    inner = times[1:-1]
    if len(times) == 1:
        return np.ones_like(kept)
    if is_repeat[firsts[1] : firsts[-1]].any() and (is_counted or not (is_redrawn or (inner > 1).all())):
        kept[firsts[1] :] = True
    elif is_repeat[-1] and times[-1] > inner.max(initial=1) + 1 + is_redrawn:
        kept[firsts[-1] :] = True
    elif is_repeat[-1] and len(times) <= LEAST_STEPS and times[0] == 1:
        found.doubt = "the last frame is the same as the one before, and may be stuck. Print more generations"
    return kept
