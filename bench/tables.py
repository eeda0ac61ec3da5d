"""The rows as Markdown, and their places in the manual.

A page chooses its own rows: publishing renews the figures of those that it has, by their workload. So to show
another, add a line with that workload alone. A page with no table yet gets every row.
"""

import re
from collections.abc import Sequence

from bench.journal import ROOT
from bench.race import Row, figure

Line = list[str]  # a row's cells
Tables = dict[str, list[Line]]  # by title

COLUMNS = "Workload", "life-engine", "Against", "Ratio", "With AVX2", "Target"
MISSED = ", **missed**"
BETWEEN_MARKS = re.compile(r"(?s)(?<=<!-- make bench -->\n).*?(?=<!-- end -->)")
HEADLINE = (
    "One core steps a large field {} times [as fast](docs/performance.md) as Golly, "
    "and runs HashLife {} times as fast as lifelib.\n"
)
HEADLINE_WORKLOADS = "4096x4096 torus, 1,000 generations, whole process", "HashLife, mean of nine patterns"


class PublishingError(Exception):
    pass


def verdict_of(row: Row) -> str:
    return figure(row.ratio) + ("" if row.is_met() else MISSED)


def line_of(row: Row, with_avx2: Row | None) -> Line:
    second = verdict_of(with_avx2) if with_avx2 else ""
    return [row.workload, str(row.ours), str(row.theirs), verdict_of(row), second, row.target()]


def table_of(title: str, lines: Sequence[Line]) -> str:
    """Without the columns that are empty, as "With AVX2" is where that is the best kernel."""
    filled = [column for column in zip(COLUMNS, *lines, strict=True) if any(column[1:])]
    head, *body = (f"| {' | '.join(cells)} |\n" for cells in zip(*filled, strict=True))
    return "".join([f"### {title}\n\n", head, "|---" * len(filled) + "|\n", *body])


def without_target(line: Line) -> Line:
    return [*(cell.removesuffix(MISSED) for cell in line[:-1]), ""]


def line_for(workload: str, lines: Sequence[Line]) -> Line:
    found = [line for line in lines if line[0] == workload]
    if len(found) != 1:
        raise PublishingError(f"these groups have {len(found)} rows for one in the manual: {workload}")
    return found[0]


def chosen(shown: str, measured: Tables) -> Tables:
    lines = [line for table in measured.values() for line in table]
    tables = {}
    for title, table in re.findall(r"^### (.*)\n\n.*\n.*\n((?:\|.*\n)+)", shown, re.MULTILINE):
        workloads = re.findall(r"^\| (.*?) \|", table, re.MULTILINE)
        tables[title] = [line_for(workload, lines) for workload in workloads]
    return tables or measured


def fill_in(name: str, text: str) -> None:
    path = ROOT / name
    path.write_text(BETWEEN_MARKS.sub(lambda _: text, path.read_text("utf-8")), "utf-8")


def publish(page: str, machine: str, measured: Tables) -> None:
    name = f"docs/{page}.md"
    (shown,) = BETWEEN_MARKS.findall((ROOT / name).read_text("utf-8"))
    tables = {title: list(map(without_target, lines)) for title, lines in chosen(shown, measured).items()}
    fill_in(name, "\n".join(["", f"{machine}\n", *(table_of(*table) for table in tables.items()), ""]))
    if page == "performance":
        ratios = {line[0]: line[3] for lines in tables.values() for line in lines}
        fill_in("README.md", HEADLINE.format(*(ratios[workload] for workload in HEADLINE_WORKLOADS)))
