"""Judges the output in a file, in a pipe that may never end, or of a program that it runs."""

import os
import queue
import re
import stat
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from io import FileIO
from typing import TYPE_CHECKING, NamedTuple

from life._analysis.wording import counted
from life._check.output import MAX_BYTES, TooFewFrames
from life._check.verdict import Exercise, Verdict, check_bytes, undecided
from life._errors import LifeError, file_error, located, printable
from life._files import seeds
from life._system.signals import signals_held

if TYPE_CHECKING:
    from life._system.child import Child

ENDLESS_BYTES = 4 << 20  # from a pipe or a program
PIPE_SECONDS, MOST_PIPE_SECONDS = 5, 30  # the second for a program that has printed too little by the first
QUIET_SECONDS = 1  # after these, a user at a terminal is told what the wait is for

LOOK_SECONDS, LOOK_BYTES = 0.25, 1 << 17  # between two looks at a running program's output
SILENT_SECONDS = 2  # or twice the program's longest pause so far
BUSY_SECONDS = 0.02  # of the processor's time, while a key is offered
LEAST_FRAMES = 3  # since one that never keeps its new board shows two
END_OF_INPUT = re.compile(r"EOFError|NoSuchElementException")  # as Python and Java report it
MORE_INPUT = "give its answers and keys in the file of --input"


class Wait(NamedTuple):
    """A verdict is final after so many frames and seconds, or else after the most frames."""

    frames: int
    seconds: float
    most_frames: int


FOR_MISTAKE, FOR_UNNAMED_MISTAKE = Wait(6, 1, 50), Wait(6, 3, 500)  # more frames may suggest another
FOR_PASS, FOR_PASS_WITHOUT_EDGES = Wait(12, 1, 50), Wait(12, 10, 500)  # a glider takes long to reach an edge


@dataclass
class Result:
    """A verdict, or the error in its place, with what was assumed."""

    verdict: Verdict
    notes: list[str] = field(default_factory=list)
    error: LifeError | None = None


def failure(error: LifeError, source: str) -> Result:
    reason = re.sub(rf"^{re.escape(printable(source))}(?::(\d+))?: ", _line_of, str(error))
    return Result(Verdict(correct=None, frames=0, reason=reason), [], error)


def _line_of(place: re.Match[str]) -> str:
    return f"line {place[1]}: " if place[1] else ""


def judged(data: bytes, exercise: Exercise, source: str) -> Result:
    notes: list[str] = []
    try:
        return Result(check_bytes(data, exercise, notes.append, source), notes)
    except LifeError as error:
        return failure(error, source)


def _with_cause(result: Result, cause: str, source: str) -> Result:
    """What the program did is why there is no verdict, unless a frame is wrong."""
    verdict = result.verdict
    if verdict.correct is False:
        return replace(result, notes=[*result.notes, cause])
    if result.error:
        is_plain = isinstance(result.error, TooFewFrames)
        found = re.sub(r"^found (.*?): .*", r"it had printed \1", verdict.reason or "")
        return failure(LifeError(located(source, 0, f"{cause}; {'' if is_plain else 'and '}{found}")), source)
    return replace(
        result, verdict=undecided(verdict, f"{cause}; {verdict.reason}" if verdict.reason else cause)
    )


# ---- Files and pipes ----


def check_file(path: str | None, exercise: Exercise, waiting: Callable[[str], object]) -> Result:
    """None is stdin. `waiting` hears why a pipe takes long."""
    source = seeds.STDIN if path is None else path
    try:
        file = FileIO(0 if path is None else path, closefd=path is not None)
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            return _check_pipe(Listener(file), exercise, source, waiting)
        with file:
            return judged(file.read(MAX_BYTES + 4), exercise, source)
    except OSError as error:
        return failure(file_error(error, source, "read"), source)


class Listener:
    """Gathers what comes from a pipe. A thread reads it, since not every system can wait on one."""

    def __init__(self, file: FileIO) -> None:
        self.data = bytearray()
        self.stop = ""  # why the reading stopped before the end
        self.has_more = True
        self._chunks: queue.SimpleQueue[bytes | OSError] = queue.SimpleQueue()
        self._began = time.monotonic()
        threading.Thread(target=self._read, args=[file], daemon=True).start()

    def _read(self, file: FileIO) -> None:
        size = 0
        try:
            with file:
                while size <= ENDLESS_BYTES and (chunk := file.read(seeds.CHUNK_BYTES)):
                    size += len(chunk)
                    self._chunks.put(chunk)
            self._chunks.put(b"")
        except OSError as error:
            self._chunks.put(error)

    def listen(self, seconds: int) -> None:
        """Until so long after the start."""
        try:
            while self.has_more and (left := self._began + seconds - time.monotonic()) > 0:
                self._take(min(left, LOOK_SECONDS))  # Windows sees Ctrl-C only between waits
            is_long = len(self.data) > ENDLESS_BYTES
            limit = f"at a pipe's limit of {ENDLESS_BYTES >> 20} MiB" * is_long
            self.stop = f"after {seconds} seconds" if self.has_more else limit
        except KeyboardInterrupt:
            self.has_more, self.stop = False, "at Ctrl-C"

    def _take(self, seconds: float) -> None:
        with suppress(queue.Empty):
            chunk = self._chunks.get(timeout=seconds)
            if isinstance(chunk, OSError):
                raise chunk
            self.data += chunk
            self.has_more = bool(chunk)


def _check_pipe(
    listener: Listener, exercise: Exercise, source: str, waiting: Callable[[str], object]
) -> Result:
    listener.listen(QUIET_SECONDS)
    if listener.has_more:
        waiting(f"reading for {PIPE_SECONDS} seconds, unless the program ends; Ctrl-C checks what has come")
    for seconds in range(PIPE_SECONDS, MOST_PIPE_SECONDS + 1, PIPE_SECONDS):
        if listener.has_more:
            listener.listen(seconds)
        result = judged(bytes(listener.data), exercise, source)
        if not (listener.has_more and isinstance(result.error, TooFewFrames)):
            break
        if seconds == PIPE_SECONDS:
            waiting(f"waiting up to {MOST_PIPE_SECONDS} seconds for two frames: --run needs no flushing")
    if listener.stop and result.error:
        return _with_cause(result, f"stopped reading {listener.stop}", source)
    result.notes += [f"stopped reading {listener.stop}: the rest is not checked"] * bool(listener.stop)
    return result


# ---- Programs ----


def check_program(
    words: list[str], stdin: bytes | None, seconds: float, exercise: Exercise, source: str
) -> Result:
    """Runs it until it ends, or there is a verdict, or the time is up."""
    from life._system.child import Child, crash_of  # only --run needs what this imports

    with ExitStack() as stack:
        try:
            given = None if stdin is None else stack.enter_context(tempfile.TemporaryFile())
            if given:
                given.write(stdin or b"")
                given.seek(0)
            with signals_held():  # or one could come between the program's start and our hold on it
                child = Child(words, given)
                stack.callback(child.stop)
        except OSError as error:
            return failure(file_error(error, words[0], "run"), source)
        watch = Watch(lambda data: judged(data, exercise, source), seconds)
        while (printed := child.read(LOOK_SECONDS / 5)) is not None and watch.goes_on(printed):
            pass
        result = watch.look()
        if (status := child.status) is not None:
            return _after_its_end(result, status, crash_of(status), child.errors, source)
        if watch.is_silent:
            return _after_silence(result, child, watch.silence, source)
    if result.error and not isinstance(result.error, TooFewFrames):
        return result
    if result.verdict.correct is None:
        limit = f"{ENDLESS_BYTES >> 20} MiB of output" if watch.is_full else f"{seconds:g} seconds"
        return _with_cause(result, f"the program was stopped after {limit}", source)
    return replace(result, notes=[*result.notes, "stopped the program, which was still running"])


class Watch:
    """Looks at a running program's output from time to time, and says when there is no need of more."""

    def __init__(self, judge: Callable[[bytes], Result], seconds: float) -> None:
        self._judge = judge
        self._data = bytearray()
        self._now = self._heard = time.monotonic()
        self._deadline = self._now + seconds
        self._due, self._due_bytes = self._now + LOOK_SECONDS, LOOK_BYTES
        self._last: tuple[int, Result] | None = None  # with the length that was judged
        self._first_frames: float | None = None
        self._longest_silence = min(SILENT_SECONDS, seconds / 2)

    @property
    def silence(self) -> float:
        return self._now - self._heard

    @property
    def is_silent(self) -> bool:
        return self.silence >= self._longest_silence

    @property
    def is_full(self) -> bool:
        return len(self._data) > ENDLESS_BYTES

    def look(self) -> Result:
        if self._last is None or self._last[0] < len(self._data):
            self._last = len(self._data), self._judge(bytes(self._data))
        return self._last[1]

    def goes_on(self, printed: bytes) -> bool:
        self._now = time.monotonic()
        if printed and self._data:
            self._longest_silence = max(self._longest_silence, 2 * self.silence)
        self._data += printed
        self._heard = self._now if printed else self._heard
        if self._now >= self._deadline or self.is_full:
            return False
        is_due = self._now >= self._due or len(self._data) >= self._due_bytes
        if is_due:
            is_final = self._is_final(self.look().verdict)
            spent = time.monotonic() - self._now  # the program may have waited for us meanwhile
            self._deadline += spent
            self._due = self._now + max(LOOK_SECONDS, 4 * spent)
            self._due_bytes = 4 * len(self._data) + LOOK_BYTES
        return not (is_due and is_final)

    def _is_final(self, verdict: Verdict) -> bool:
        """A few frames are not enough: a wrong program's first may be right, or suggest another mistake."""
        if verdict.correct is None:
            return False
        self._first_frames = self._first_frames or self._now
        if self.is_silent:
            return verdict.frames >= LEAST_FRAMES
        if verdict.correct:
            wait = FOR_PASS if verdict.edges or verdict._has_settled else FOR_PASS_WITHOUT_EDGES
        else:
            wait = FOR_MISTAKE if verdict.cause else FOR_UNNAMED_MISTAKE
        is_long = self._now - self._first_frames >= wait.seconds
        return verdict.frames >= (wait.frames if is_long else wait.most_frames)


def _after_its_end(result: Result, status: int, crash: str, errors: bytes, source: str) -> Result:
    """A status alone is no crash: `void main` gives any."""
    lines = [line for line in errors.decode(errors="replace").splitlines() if line[:1].strip()]
    said = f"{printable(lines[-1].strip()):.200}" if lines else ""
    if status and END_OF_INPUT.search(said):
        cause = f"the program was waiting for more input when that ran out: {MORE_INPUT}"
    elif crash or (status and said):
        return _with_cause(result, f"the program crashed ({crash or said})", source)
    elif status:
        cause = f"the program ended with status {status}"
    elif said and isinstance(result.error, TooFewFrames):
        cause = f"the program wrote to stderr ({said}), where frames are not looked for"
    else:
        return result
    if result.verdict.correct is None:
        return _with_cause(result, cause, source)
    return replace(result, notes=[*result.notes, cause])


def _after_silence(result: Result, child: "Child", seconds: float, source: str) -> Result:
    """One that is busy has failed to make its next frame, unless its board has settled."""
    verdict, spent = result.verdict, child.cpu_seconds
    silence = f"it printed nothing for {counted(round(seconds), 'second')}"
    is_stuck = verdict.frames < LEAST_FRAMES
    if child.takes_key():
        cause, is_stuck = f"the program is waiting for a key: {MORE_INPUT}", is_stuck and child.status is None
    elif child.cpu_seconds - spent >= BUSY_SECONDS:
        cause, is_stuck = f"the program hangs: it is busy, but {silence}", True
    else:
        cause = f"the program hangs or sleeps: {silence}"
    if verdict.correct is None or (is_stuck and not verdict._has_settled):
        return _with_cause(result, cause, source)
    return replace(result, notes=[*result.notes, cause])
