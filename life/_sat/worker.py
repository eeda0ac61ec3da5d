"""A short stint of solving, in whichever process is given it. The solver is kept, with what it has learnt."""

from __future__ import annotations

import pickle
import random
import signal
import sys
import threading
from functools import cached_property

from pysat.solvers import Cadical195

from life._geometry import middle_of
from life._sat.clauses import Encoder
from life._sat.pieces import history_in, least_piece, ruling_out, stands_apart
from life._sat.stint import Outcome, Stint
from life._sat.symmetry import leading_clauses, orbits_of
from life._sat.template import ALIVE, Template

# CaDiCaL tries dead cells first and seldom restarts. Simplifying these clauses costs more than it saves.
OPTIONS = {"phase": 0, "stabilizeonly": 1, "inprocessing": 0, "chrono": 0, "lucky": 0}
# Workers take these in turn: stay near the best assignment so far, or drop it now and then.
STRATEGIES = [{"rephase": 0}, {"walk": 0}]
CONFLICTS_PER_CELL = 3  # as long as it takes to encode one, or to rule out one placing of a find
NUDGE_CONFLICTS = 50
MAX_SOLVERS = 16

_solvers: dict[tuple[bytes, bytes], _Solver] = {}  # the last used is last
_lock = threading.Lock()


def run_stint(stint: Stint) -> Outcome:
    key = stint.search, stint.template
    with _lock:
        kept = _solvers.pop(key, None)  # so that no other thread has it meanwhile, nor anyone after an error
    solver = kept or _Solver(stint)
    outcome = solver.run(stint)
    with _lock:
        _solvers[key] = solver
        stale = [other for other in _solvers if other[0] != stint.search]
        for other in stale or list(_solvers)[:-MAX_SOLVERS]:
            del _solvers[other]
    return outcome if kept else outcome._replace(cost=outcome.cost + solver.first_cost, started_afresh=True)


def serve() -> None:
    """Answers the stints on stdin, until it ends."""

    def answer() -> None:
        try:
            while True:
                pickle.dump(run_stint(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
                sys.stdout.buffer.flush()
        except (EOFError, OSError):
            return

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=answer).start()  # on the main thread, the solver would catch Ctrl-C itself


class _Solver:
    def __init__(self, stint: Stint) -> None:
        self._template: Template = pickle.loads(stint.template)
        self._pickled_problem, template = stint.problem, self._template
        self._cadical = Cadical195()
        self._cadical.configure(OPTIONS | STRATEGIES[stint.worker % len(STRATEGIES)])
        self._encoder = Encoder(template, self._cadical.add_clause)
        orbits = orbits_of(template, with_phases=not stint.is_bounded)
        self._cadical.append_formula(leading_clauses(template, orbits, self._encoder.new_variable))
        self._leaders = [orbit[0] for orbit in orbits] if template.slides else []
        self._ruled_out = self._conflicts = 0
        self.first_cost = CONFLICTS_PER_CELL * sum(map(len, template.frames))
        if stint.rng or stint.worker:
            self._nudge(random.Random(f"{stint.rng} {stint.worker}"))

    @cached_property
    def _problem(self) -> Template:
        problem: Template = pickle.loads(self._pickled_problem)
        return problem

    def run(self, stint: Stint) -> Outcome:
        finds = map(pickle.loads, stint.ruled_out[self._ruled_out :])
        clauses = [each for find in finds for each in ruling_out(self._problem, find, self._template.frames)]
        self._cadical.append_formula(clauses)
        self._ruled_out = len(stint.ruled_out)
        if stint.most is not None:
            self._encoder.limit_population(stint.most)
        self._cadical.conf_budget(stint.conflicts)
        is_solved = self._cadical.solve_limited(stint.cube)
        before, self._conflicts = self._conflicts, self._cadical.accum_stats()["conflicts"]
        cost = self._conflicts - before + CONFLICTS_PER_CELL * len(clauses) + 1
        if is_solved is None:
            fork = self._fork(stint.cube)
            return Outcome(cost, fork=fork, forks_on_leader=self._is_before_leader(stint.cube))
        if not is_solved:
            return Outcome(cost, is_refuted=True)
        find = history_in(self._template, self._cadical.get_model())
        piece = least_piece(self._problem, find)
        return Outcome(cost + self.first_cost, finds=(piece,) if stands_apart(piece, find) else (piece, find))

    def _nudge(self, chance: random.Random) -> None:
        """The solver's own seed changes little. A moment spent on some cell sends it down another path."""
        free = sorted({abs(literal) for literal in self._template.frames[0].values()})
        self._cadical.conf_budget(NUDGE_CONFLICTS)
        self._cadical.solve_limited([chance.choice(free)])

    def _is_before_leader(self, cube: tuple[int, ...]) -> bool:
        return len(cube) < len(self._leaders) and all(literal < 0 for literal in cube)

    def _fork(self, cube: tuple[int, ...]) -> int | None:
        """The next leader. Failing that, the free cell that is nearest to the live one, or to the middle."""
        if self._is_before_leader(cube):
            return self._leaders[len(cube)]
        cells = [(cell, literal) for frame in self._template.frames for cell, literal in frame.items()]
        leader = next((literal for literal in cube if literal in self._leaders), None)
        x, y = min((cell for cell, each in cells if each == leader), default=middle_of(self._template.box))
        taken = {ALIVE, *map(abs, cube)}
        free = ((abs(a - x) + abs(b - y - 1), each) for (a, b), each in cells if abs(each) not in taken)
        return min(free, default=(0, None))[1]
