"""What a worker is asked, and what it answers."""

from __future__ import annotations

from typing import NamedTuple

from life._sat.template import History


class Stint(NamedTuple):
    """All that a worker needs. The large parts stay pickled, so a worker that has them spends nothing."""

    search: bytes  # tells one search's solvers from another's
    problem: bytes  # a template
    template: bytes  # the same, or a guess
    cube: tuple[int, ...]  # literals that are assumed
    ruled_out: list[bytes]  # histories; each stint's list starts with those before
    is_bounded: bool  # whether the population ever has a limit
    most: int | None  # that limit, which only falls
    conflicts: int  # after which it gives up
    rng: int
    worker: int
    number: int  # no two are alike, since Dask answers a call that it has seen from memory


class Outcome(NamedTuple):
    cost: int  # in conflicts, or what takes as long
    is_refuted: bool = False
    finds: tuple[History, ...] = ()  # a least piece; then the whole find, unless the piece rules it out
    fork: int | None = None  # a literal on which the cube could be split
    forks_on_leader: bool = False
    started_afresh: bool = False
