"""Handing out jobs, to workers that answer when the test says so, by a clock that the test sets."""

import random
from concurrent.futures import Future

import pytest

import life
from life._census import handout
from life._census.handout import AHEAD_PER_THREAD, JOBS_PER_THREAD, LATE_SECONDS, Handout, Worker


class Desk:
    """A worker that squares numbers."""

    def __init__(self, name, threads=1, **options):
        self.worker = Worker(name, threads, self.take, **options)
        self.given, self.pile = [], []

    def take(self, job):
        self.given.append(job)
        self.pile.append((job, Future()))
        return self.pile[-1][1]

    def answer(self, count=None):
        for job, future in self.pile[:count]:
            if not future.cancelled():
                future.set_result(job * job)
        del self.pile[:count]


class Office:
    def __init__(self, jobs):
        numbers = iter(range(jobs))
        self.now, self.results = 0, []
        self.handout = Handout(lambda threads: next(numbers, None), lambda: self.now)

    def poll(self, *desks):
        self.results += self.handout.poll([desk.worker for desk in desks])

    def work(self, present, working, rounds=50):
        for _ in range(rounds):
            self.poll(*present)
            for desk in working:
                desk.answer()


def squares(count):
    return [number * number for number in range(count)]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(handout, "POLL_SECONDS", 0)


def test_the_jobs_in_flight_follow_the_threads():
    office, small, large = Office(100), Desk("small"), Desk("large", 3)
    office.poll(small)
    office.poll(small, large)
    assert (len(small.given), len(large.given)) == (JOBS_PER_THREAD, 3 * JOBS_PER_THREAD)


def test_a_few_jobs_are_spread():
    desks = [Desk(name) for name in "abc"]
    Office(3).poll(*desks)
    assert [desk.given for desk in desks] == [[0], [1], [2]]


def test_the_others_go_on_and_then_take_over_from_a_stalled_worker():
    office, stalled, healthy = Office(40), Desk("stalled"), Desk("healthy")
    office.work([stalled, healthy], [healthy])
    assert (office.results, len(healthy.given)) == ([], 40 - JOBS_PER_THREAD)
    office.now = LATE_SECONDS
    office.work([stalled, healthy], [healthy])
    assert (office.results, office.handout.is_done) == (squares(40), True)
    assert (len(stalled.given), sorted(healthy.given)) == (JOBS_PER_THREAD, list(range(40)))


def test_a_stalled_worker_that_wakes_works_again_and_nothing_counts_twice():
    office, stalled, healthy = Office(100), Desk("stalled"), Desk("healthy")
    office.poll(stalled, healthy)
    healthy.answer()
    office.now = LATE_SECONDS
    office.work([stalled, healthy], [healthy], 2)
    office.work([stalled, healthy], [stalled, healthy])
    assert (office.results, len(stalled.given) > JOBS_PER_THREAD) == (squares(100), True)


def test_the_work_runs_only_so_far_ahead():
    office, stalled, healthy = Office(10**6), Desk("stalled"), Desk("healthy")
    office.work([stalled, healthy], [healthy], AHEAD_PER_THREAD)
    assert len(stalled.given + healthy.given) == 2 * AHEAD_PER_THREAD


@pytest.mark.parametrize(("can_stall", "copies"), [(True, 7), (False, 1)])
def test_a_long_job_is_given_again_ever_more_seldom(can_stall, copies):
    office, only = Office(1), Desk("only", can_stall=can_stall)
    for tick in range(100):
        office.now = tick * LATE_SECONDS
        office.poll(only)
    assert only.given == [0] * copies


def test_a_job_that_ends_one_worker_after_another_is_an_error():
    office = Office(1)
    for name in "abcd":
        office.poll(Desk(name))
    with pytest.raises(life.LifeError, match="several workers in turn"):
        office.poll(Desk("e"))


def test_a_job_that_fails_raises():
    office, only = Office(1), Desk("only")
    office.poll(only)
    only.pile[0][1].set_exception(MemoryError())
    with pytest.raises(MemoryError):
        office.poll(only)


@pytest.mark.parametrize("seed", range(20))
def test_each_result_comes_once_and_in_order_whatever_the_workers_do(seed, monkeypatch):
    monkeypatch.setattr(handout, "MAX_LOST_WORKERS", 1000)
    rng, office = random.Random(seed), Office(150)
    desks = [Desk(name, rng.randint(1, 3)) for name in "abcd"]
    for _ in range(2000):
        office.now += rng.choice([0, 0, 1, 30])
        office.poll(*(desk for desk in desks if rng.random() < 0.95))
        rng.choice(desks).answer(rng.randrange(6))
    assert (office.results, office.handout.is_done) == (squares(150), True)
    assert sum(len(desk.given) for desk in desks) > 150
