"""Making a page: the command, the extra that it needs, and the cache."""

import gzip
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support.census import running, wait_until
from support.programs import LIFE, run, run_life

import life
from life._web import module


def test_the_command_writes_what_python_does(tmp_path):
    assert run_life("run", "glider", "-g", 8, "-o", tmp_path / "a.html").returncode == 0
    life.pattern("glider").step(8).save(tmp_path / "b.HTM")
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.HTM").read_bytes()
    assert (tmp_path / "a.html").stat().st_size < 500_000


@pytest.mark.parametrize("version", ["'0.15.2'", "m.distribution('no-such-package')"])
def test_without_the_extra_it_is_named_before_the_run(version, tmp_path):
    script = (
        f"import importlib.metadata as m, life.cli; m.version = lambda _: {version}; exit(life.cli.main())"
    )
    words = ["run", "acorn", "-g", "10^20", "--engine", "tiles", "-o", tmp_path / "a.html"]
    result = run([sys.executable, "-c", script, *words], env={"XDG_CACHE_HOME": str(tmp_path / "cache")})
    assert (result.returncode, result.stderr) == (
        1,
        'life: a page needs the web extra: pip install "ziglang>=0.16"\n',
    )
    assert list(tmp_path.iterdir()) == []


def test_another_zig_compiles_it_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(module, "_compile", lambda *_: module.metadata.version("ziglang").encode())
    for version in "0.16.0", "0.17.1":
        monkeypatch.setattr(module.metadata, "version", lambda _, version=version: version)
        assert gzip.decompress(module.compressed_module()) == version.encode()


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_a_killed_build_leaves_no_process_and_no_files(kill, tmp_path):
    options = {"env": os.environ | {"XDG_CACHE_HOME": str(tmp_path)}, "start_new_session": True}
    with running(*LIFE, "run", "glider", "-o", tmp_path / "a.html", **options) as process:
        wait_until(lambda: len(psutil.Process(process.pid).children(True)) > 2)  # ours, Zig, and its clang
        children = psutil.Process(process.pid).children(True)
        kill(process.pid, signal.SIGKILL)
    wait_until(lambda: not any(map(is_at_work, children)))
    assert [path.name for path in tmp_path.glob("*/*")] == ["lock"]


def is_at_work(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_those_who_come_at_once_share_one_build(tmp_path, monkeypatch, capsys):
    builds = []

    def compile_(sources, scratch):
        builds.append(scratch)
        os.rmdir(scratch)
        return b"engine"

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(module, "_compile", compile_)
    with ThreadPoolExecutor(8) as pool:
        results = set(pool.map(lambda _: module.compressed_module(), range(8)))
    assert (len(results), len(builds), len(list(tmp_path.glob("*/*")))) == (1, 1, 2)
    assert "compiling" in capsys.readouterr().err


def test_a_failed_build_leaves_nothing_to_be_used(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(module, "FLAGS", ["--no-such-flag"])
    with pytest.raises(life.LifeError, match=r"could not be compiled.*no-such-flag"):
        life.pattern("glider").save(tmp_path / "a.html")
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["lock"]


def test_a_cache_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    with pytest.raises(OSError, match="file/life-engine: cannot keep"):
        life.view(life.pattern("glider"))
