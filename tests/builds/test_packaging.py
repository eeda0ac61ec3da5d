"""Each way of installing gives a working `life`. Nothing is fetched: the dependencies are borrowed."""

import json
import os
import shutil
import sys
import sysconfig
import tarfile
import venv

import pytest
from support.programs import ROOT, require, run

import life

BUILD_SECONDS = 600
FOLDERS = ("bench", "csrc", "docs", "life", "materials", "patterns", "tests")
SOURCES = (
    *FOLDERS,
    "pyproject.toml",
    "setup.py",
    "MANIFEST.in",
    "Makefile",
    "README.md",
    "CHANGELOG.md",
    ".clang-format",
)


def succeed(*command, **options):
    result = run(command, timeout=BUILD_SECONDS, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(autouse=True)
def quick_compiler(tmp_path, monkeypatch):
    compiler = tmp_path / "cc"
    compiler.write_text(f'#!/bin/sh\nexec {os.environ.get("CC", "cc")} "$@" -O0 -g0\n')
    compiler.chmod(0o755)
    monkeypatch.setenv("CC", str(compiler))


@pytest.fixture
def checkout(tmp_path):
    """The sources, with nothing built, and no symbolic links."""

    def unwanted(folder, names):
        built = shutil.ignore_patterns("*.so", "__pycache__")(folder, names)
        return set(names) - set(SOURCES) if folder == str(ROOT) else built

    return shutil.copytree(str(ROOT), tmp_path / "checkout", ignore=unwanted)


@pytest.fixture
def scripts(tmp_path):
    """The bin folder of an environment that sees our dependencies, but not our editable install."""
    venv.create(tmp_path / "env", symlinks=True)
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("platlib"))
    return tmp_path / "env/bin"


def install(scripts, source, **options):
    flags = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--ignore-installed"]
    succeed(scripts / "python", "-m", "pip", "install", *flags, source, **options)


def assert_works(scripts):
    elsewhere = {"cwd": scripts}
    report = succeed(scripts / "life", "run", "acorn", "-g", "5206", "--json", **elsewhere)
    assert json.loads(report)["population"] == 633
    library = json.loads(succeed(scripts / "life", "patterns", "--json", **elsewhere))
    assert [entry["name"] for entry in library] == life.patterns()
    assert "Generation 1," in succeed(scripts / "life", "glider", "-g", "1", **elsewhere)
    assert "population 8" in succeed(scripts / "life", "run", "pond", **elsewhere)
    assert "Langtons-Ant" in succeed(scripts / "life", "run", "langtons_ant", **elsewhere)
    assert list(scripts.parent.glob("lib/*/site-packages/life/py.typed"))
    assert list(scripts.parent.glob(f"lib/*/site-packages/life_engine-{life.__version__}.dist-info"))
    # It finds the checkout's engine in the cache only if it has the very same sources.
    life.pattern("glider").save(scripts / "ours.html")
    assert run([scripts / "life", "run", "glider", "-o", "theirs.html"], **elsewhere).stderr == ""
    assert (scripts / "theirs.html").read_text() == (scripts / "ours.html").read_text()


def test_the_sdist_has_every_source_and_builds_a_wheel_that_works(checkout, scripts):
    sources = {path.relative_to(checkout).as_posix() for path in checkout.rglob("*") if path.is_file()}
    succeed(sys.executable, "-m", "build", "--no-isolation", cwd=checkout)  # the wheel is made from the sdist
    with tarfile.open(*checkout.glob("dist/*.tar.gz")) as sdist:
        assert sources - {name.partition("/")[2] for name in sdist.getnames()} == set()
    (wheel,) = checkout.glob("dist/*-abi3-*.whl")
    install(scripts, wheel)
    assert_works(scripts)


def test_a_git_address_installs(checkout, scripts):
    git = [require("git"), "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for words in ("init", "add .", "commit --message=All --no-gpg-sign"):
        succeed(*git, *words.split(), cwd=checkout)
    install(scripts, f"git+file://{checkout}")
    assert_works(scripts)


def test_the_checkout_runs_once_it_is_installed(checkout, scripts):
    command = [scripts / "python", "-m", "life", "run", "glider"]
    unbuilt = run(command, cwd=checkout)
    assert unbuilt.returncode == 1 and unbuilt.stderr.count("\n") == 1 and "pip install ." in unbuilt.stderr
    install(scripts, ".", cwd=checkout)
    assert "population 5" in succeed(*command, cwd=checkout)


def test_with_no_compiler_it_says_what_to_install(checkout, scripts):
    flags = ["--no-index", "--no-deps", "--no-build-isolation"]
    failed = run([scripts / "python", "-m", "pip", "install", *flags, "."], cwd=checkout, env={"CC": "no-cc"})
    assert failed.returncode == 1 and "Traceback" not in failed.stderr
    assert "xcode-select --install" in failed.stderr and "apt install gcc python3-dev" in failed.stderr
