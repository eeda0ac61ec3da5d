"""Checks many submissions at once, and sets out their results."""

import csv
import io
import os
import signal
from collections.abc import Callable

from life._analysis.wording import table
from life._check.verdict import Verdict
from life._check.watching import Result
from life._errors import IN_COMMAND, LifeError, printable

KEYS = [
    "correct",
    "frames",
    "edges",
    "generation",
    "row",
    "col",
    "cause",
    "file",
    "verdict",
    "reason",
    "width",
    "height",
    "unseen",
]
COLUMNS = [
    "file",
    "verdict",
    "frames",
    "width",
    "height",
    "edges",
    "generation",
    "row",
    "col",
    "cause",
    "reason",
]
MOST_WORKERS = 60  # Windows waits for no more at once

Fields = dict[str, object]


def check_each(
    check: Callable[[str], Result], files: list[str], workers: int, progress: Callable[[int], object]
) -> list[Result]:
    """In order, from that many processes."""
    import multiprocessing  # slow to import, and a student has just one file
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    results: list[Result] = []
    with ProcessPoolExecutor(min(len(files), workers, MOST_WORKERS), initializer=_start_worker) as pool:
        try:
            for future in [pool.submit(_work, check, file) for file in files]:
                results.append(future.result())
                progress(len(results))
        except BrokenProcessPool:
            raise LifeError(
                f"a worker was killed, with {len(results)} of {len(files)} files checked"
            ) from None
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise
    return results


def _start_worker() -> None:
    """Only the command answers Ctrl-C, by ending the workers. Ignoring it would pass to their programs."""
    IN_COMMAND.set(True)
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _work(check: Callable[[str], Result], file: str) -> Result:
    """A worker that is ended stops its program first. An idle one may never get to run a handler."""

    def unwind(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the pool sends it again
        raise SystemExit

    signal.signal(signal.SIGTERM, unwind)
    try:
        return check(file)
    except SystemExit:
        os._exit(1)  # or the pool would hand it the next file
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def fields_of(file: str | None, verdict: Verdict) -> Fields:
    return {key: file if key == "file" else getattr(verdict, key) for key in KEYS}


def as_table(files: list[str], verdicts: list[Verdict]) -> str:
    rows = [["file", "verdict", "frames", "size", "edges", "reason"]]
    for file, each in zip(files, verdicts, strict=True):
        size = f"{each.width}x{each.height}" if each.width else ""
        cells = [file, each.verdict, str(each.frames or ""), size, each.edges or "", each.reason or ""]
        rows.append([printable(cell) for cell in cells])
    kinds = [each.verdict for each in verdicts]
    order = ("correct", "wrong", "inconclusive", "unreadable")
    totals = ", ".join(f"{kinds.count(kind)} {kind}" for kind in order if kind in kinds)
    return "\n".join([*table(rows, "<<>><"), "", f"{totals}."])


def as_csv(records: list[Fields]) -> str:
    text = io.StringIO()
    text.write(",".join(COLUMNS) + "\n")
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for record in records:
        record = record | {"file": _as_path(record["file"]), "reason": _as_text(record["reason"])}
        writer.writerow(record[column] for column in COLUMNS)
    return text.getvalue()


def _as_path(file: object) -> str:
    """To a spreadsheet `=1+1` is a formula, `007` a number and `MAR1` a date, but not after `./`."""
    name = printable(str(file or ""))
    is_plain = name[:1].isalpha() and any(mark in name for mark in "./\\")
    return (
        name if is_plain or not name or os.path.isabs(name) or name.startswith(("./", "../")) else f"./{name}"
    )


def _as_text(reason: object) -> str:
    """A reason may start with a program's name."""
    text = printable(str(reason or ""))
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
