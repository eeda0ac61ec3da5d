"""The rows as Markdown, and their places in the manual."""

import re
from collections.abc import Sequence
from pathlib import Path

from bench.journal import ROOT
from bench.race import Row

Line = list[str]  # a row's cells

COLUMNS = "Workload", "life-engine", "Against", "Ratio", "With AVX2", "Target"
# The README's words for a row, and for its peer.
HEADLINES = {
    "4096x4096 torus, 1,000 generations, whole process": ("a 4096x4096 torus", "Golly's `bgolly`"),
    "1024x1024 torus, 1,000 generations": ("a 1024x1024 torus", "NumPy"),
    "1024x1024 torus, 100 generations: Brian's Brain": ("the same in Brian's Brain", "Golly's `bgolly`"),
    "HashLife: geometric mean": ("nine patterns, far ahead", "python-lifelib"),
}


def line_of(row: Row, with_avx2: Row | None) -> Line:
    second = with_avx2.verdict() if with_avx2 else ""
    return [row.workload, str(row.ours), str(row.theirs), row.verdict(), second, row.target()]


def markdown(columns: Sequence[str], lines: Sequence[Line]) -> str:
    """Without the columns that are empty, as "With AVX2" is where that is the best kernel."""
    filled = [column for column in zip(columns, *lines, strict=True) if any(column[1:])]
    head, *body = (f"| {' | '.join(cells)} |\n" for cells in zip(*filled, strict=True))
    return "".join([head, "|---" * len(filled) + "|\n", *body])


def table_of(title: str, lines: Sequence[Line]) -> str:
    return f"### {title}\n\n{markdown(COLUMNS, lines)}"


def headlines_of(lines: Sequence[Line]) -> str:
    ratios = {line[0]: [cell.removesuffix(", **missed**") for cell in line[3:5]] for line in lines}
    columns = "Workload", "Times as fast as", "With the best kernel", "With AVX2"
    return markdown(columns, [[*words, *ratios[workload]] for workload, words in HEADLINES.items()])


def fill_in(page: Path, text: str) -> None:
    between_marks = r"(?s)(?<=<!-- make bench -->\n).*?(?=<!-- end -->)"
    page.write_text(re.sub(between_marks, lambda _: f"\n{text}\n", page.read_text("utf-8")), "utf-8")


def publish(page: str, machine: str, tables: dict[str, list[Line]]) -> None:
    sections = [f"{machine}\n", *(table_of(title, lines) for title, lines in tables.items())]
    fill_in(ROOT / "docs" / f"{page}.md", "\n".join(sections))
    if page == "performance":
        fill_in(ROOT / "README.md", headlines_of([line for lines in tables.values() for line in lines]))
