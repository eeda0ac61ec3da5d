"""Every group of workloads."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bench import (
    array_rows,
    census_rows,
    cliff_rows,
    gpu_rows,
    page_rows,
    plane_rows,
    research_rows,
    rows,
    rule_rows,
    search_rows,
    ship_rows,
    workbench_rows,
)
from bench.contenders import Seeds
from bench.race import Row
from bench.sweep.timing import sweep


class Group(NamedTuple):
    rows: Callable[[Seeds], Iterator[Row]]
    title: str
    follows_kernel: bool = True
    page: str = "performance"  # of the manual, which has its figures


# It runs apart, on a machine that has one.
GPU = Group(gpu_rows.gpu, "The GPU", follows_kernel=False, page="gpu")
GROUPS = {
    group.rows.__name__: group
    for group in (
        Group(rows.field, "Fields"),
        Group(rows.shapes, "Other sizes, edges and B/S rules"),
        Group(rows.kernels, "The kernel against the processor"),
        Group(rows.threads, "Threads"),
        Group(rows.arrays, "Arrays"),
        Group(array_rows.calls, "Arrays of other types, shapes and rules"),
        Group(rows.runs, "Whole runs"),
        Group(research_rows.research, "Chance, and one dimension"),
        Group(plane_rows.tiles, "The plane, step by step"),
        Group(plane_rows.hashlife, "The plane, far ahead"),
        Group(plane_rows.hashlife_threads, "Far ahead, on two threads", follows_kernel=False),
        Group(plane_rows.streams, "Opposed streams of gliders"),
        Group(plane_rows.auto, "The choice of engine"),
        Group(cliff_rows.sparse, "Fields with little life"),
        Group(cliff_rows.cliffs, "Awkward patterns"),
        Group(rule_rows.rules, "Other rules with two states"),
        Group(rule_rows.states, "Many states, and long range"),
        Group(workbench_rows.workbench, "Finding and combining", follows_kernel=False),
        Group(census_rows.census, "The census"),
        Group(rows.responses, "Starting, and the explorer", follows_kernel=False),
        Group(page_rows.page, "The page", follows_kernel=False),
        Group(plane_rows.release, "Against the release", follows_kernel=False),
        Group(sweep, "Every call and command", follows_kernel=False),
        Group(search_rows.boxes, "Searches in a box", follows_kernel=False, page="search"),
        Group(ship_rows.ships, "Spaceships of any length", follows_kernel=False, page="search"),
    )
}
