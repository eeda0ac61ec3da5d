"""Making a page: the command, the extra that it needs, and the cache."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.programs import run, run_life

import life
from life._web import module


def test_the_command_writes_what_python_does(tmp_path):
    assert run_life("run", "glider", "-g", 8, "-o", tmp_path / "a.html").returncode == 0
    life.pattern("glider").step(8).save(tmp_path / "b.HTM")
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.HTM").read_bytes()
    assert (tmp_path / "a.html").stat().st_size < 500_000


def test_without_the_extra_it_is_named_before_the_run(tmp_path):
    script = "import sys; sys.modules['ziglang'] = None; from life.cli import main; sys.exit(main())"
    words = ["run", "acorn", "-g", "10^20", "--engine", "tiles", "-o", tmp_path / "a.html"]
    result = run([sys.executable, "-c", script, *words], env={"XDG_CACHE_HOME": str(tmp_path / "cache")})
    assert (result.returncode, result.stderr) == (
        1,
        'life: a page needs the web extra: pip install "life-engine[web]"\n',
    )
    assert list(tmp_path.iterdir()) == []


def test_those_who_come_at_once_share_one_build(tmp_path, monkeypatch, capsys):
    builds = []

    def compile_(sources, output):
        builds.append(output)
        output.write_bytes(b"engine")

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
