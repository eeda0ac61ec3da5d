"""Handing out jobs, to workers that answer when the test says so, by a clock that the test sets."""

import random
from concurrent.futures import Future

import pytest

import life
from life._census import dispatcher
from life._census.dispatcher import AHEAD_PER_THREAD, JOBS_PER_THREAD, LATE_SECONDS, Dispatcher, Worker


class FakeWorker:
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


class Jobs:
    def __init__(self, count):
        numbers = iter(range(count))
        self.now, self.results = 0, []
        self.dispatcher = Dispatcher(lambda threads: next(numbers, None), lambda: self.now)

    def poll(self, *fakes):
        self.results += self.dispatcher.poll([fake.worker for fake in fakes])

    def work(self, present, working, rounds=50):
        for _ in range(rounds):
            self.poll(*present)
            for fake in working:
                fake.answer()


def squares(count):
    return [number * number for number in range(count)]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(dispatcher, "POLL_SECONDS", 0)


def test_the_jobs_in_flight_follow_the_threads():
    jobs, small, large = Jobs(100), FakeWorker("small"), FakeWorker("large", 3)
    jobs.poll(small)
    jobs.poll(small, large)
    assert (len(small.given), len(large.given)) == (JOBS_PER_THREAD, 3 * JOBS_PER_THREAD)


def test_a_few_jobs_are_spread():
    fakes = [FakeWorker(name) for name in "abc"]
    Jobs(3).poll(*fakes)
    assert [fake.given for fake in fakes] == [[0], [1], [2]]


def test_the_others_go_on_and_then_take_over_from_a_stalled_worker():
    jobs, stalled, healthy = Jobs(40), FakeWorker("stalled"), FakeWorker("healthy")
    jobs.work([stalled, healthy], [healthy])
    assert (jobs.results, len(healthy.given)) == ([], 40 - JOBS_PER_THREAD)
    jobs.now = LATE_SECONDS
    jobs.work([stalled, healthy], [healthy])
    assert (jobs.results, jobs.dispatcher.is_done) == (squares(40), True)
    assert (len(stalled.given), sorted(healthy.given)) == (JOBS_PER_THREAD, list(range(40)))


def test_a_stalled_worker_that_wakes_works_again_and_nothing_counts_twice():
    jobs, stalled, healthy = Jobs(100), FakeWorker("stalled"), FakeWorker("healthy")
    jobs.poll(stalled, healthy)
    healthy.answer()
    jobs.now = LATE_SECONDS
    jobs.work([stalled, healthy], [healthy], 2)
    jobs.work([stalled, healthy], [stalled, healthy])
    assert (jobs.results, len(stalled.given) > JOBS_PER_THREAD) == (squares(100), True)


def test_the_work_runs_only_so_far_ahead():
    jobs, stalled, healthy = Jobs(10**6), FakeWorker("stalled"), FakeWorker("healthy")
    jobs.work([stalled, healthy], [healthy], AHEAD_PER_THREAD)
    assert len(stalled.given + healthy.given) == 2 * AHEAD_PER_THREAD


@pytest.mark.parametrize(("can_stall", "copies"), [(True, 7), (False, 1)])
def test_a_long_job_is_given_again_ever_more_seldom(can_stall, copies):
    jobs, only = Jobs(1), FakeWorker("only", can_stall=can_stall)
    for tick in range(100):
        jobs.now = tick * LATE_SECONDS
        jobs.poll(only)
    assert only.given == [0] * copies


def test_a_job_that_ends_one_worker_after_another_is_an_error():
    jobs = Jobs(1)
    for name in "abcd":
        jobs.poll(FakeWorker(name))
    with pytest.raises(life.LifeError, match="several workers in turn"):
        jobs.poll(FakeWorker("e"))


def test_a_job_that_fails_raises():
    jobs, only = Jobs(1), FakeWorker("only")
    jobs.poll(only)
    only.pile[0][1].set_exception(MemoryError())
    with pytest.raises(MemoryError):
        jobs.poll(only)


@pytest.mark.parametrize("seed", range(20))
def test_each_result_comes_once_and_in_order_whatever_the_workers_do(seed, monkeypatch):
    monkeypatch.setattr(dispatcher, "MAX_LOST_WORKERS", 1000)
    rng, jobs = random.Random(seed), Jobs(150)
    fakes = [FakeWorker(name, rng.randint(1, 3)) for name in "abcd"]
    for _ in range(2000):
        jobs.now += rng.choice([0, 0, 1, 30])
        jobs.poll(*(fake for fake in fakes if rng.random() < 0.95))
        rng.choice(fakes).answer(rng.randrange(6))
    assert (jobs.results, jobs.dispatcher.is_done) == (squares(150), True)
    assert sum(len(fake.given) for fake in fakes) > 150
