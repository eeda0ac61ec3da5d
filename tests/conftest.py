"""Settings for every test: each run is like the last, however it is started, and CI may skip nothing."""

import gc
import os
import signal
import sys

import hypothesis
import pytest

pytest.register_assert_rewrite("support")

ON_WINDOWS = sys.platform == "win32"
# These drive Linux's own programs, or read the sources.
NOT_ON_WINDOWS = ["builds", "gpu", "web", "windows", "programs/test_valgrind.py", "*/test_*_terminal.py"]
NOT_ON_WINDOWS += [
    f"project/test_{name}.py" for name in ("benchmarks", "core_file", "docs", "layers", "style")
]
collect_ignore_glob = NOT_ON_WINDOWS if ON_WINDOWS else []

# The page's engine is compiled once for all tests, and not into the user's own cache.
os.environ["XDG_CACHE_HOME"] = os.path.join(os.path.dirname(os.path.dirname(__file__)), "build", "cache")

hypothesis.settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("repeatable")


def pytest_configure():
    """`nohup` and a shell's `&` ignore signals, and the programs under test would inherit that.

    A handler that does nothing protects pytest just as well, and is not inherited.
    """
    if ON_WINDOWS:
        return
    endings = {signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM}
    for number in endings:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, endings)


@pytest.fixture
def chunks_stay_apart(monkeypatch):
    """Small Dask chunks would be joined into one, which borrows no halo."""
    monkeypatch.setattr("life._arrays.dask.WORKING_CELLS", 1)


def pytest_runtest_setup(item):
    if ON_WINDOWS and item.get_closest_marker("posix"):
        pytest.skip("it needs POSIX")
    if sys.platform != "linux" and item.get_closest_marker("linux"):
        pytest.skip("it needs Linux")


def pytest_collection_finish():
    """The references make millions of tuples, which would keep the garbage collector busy."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests often wait for a terminal, a browser or a lock."""
    return (yield) + 1


def pytest_make_parametrize_id(val, argname):
    """Keeps bytes out of test names: gzip's hold the time, and pytest-xdist's workers must agree on names."""
    return argname if isinstance(val, bytes) else None


def fail_if_skipped_in_ci(report):
    """CI installs every outside program for Linux, so a skip there is a test that silently never runs."""
    if os.environ.get("CI") and not ON_WINDOWS and report.skipped and not hasattr(report, "wasxfail"):
        _path, _line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI. {reason}"
    return report


# Both hooks run where the report is made, which under pytest-xdist is in the worker.
@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))
