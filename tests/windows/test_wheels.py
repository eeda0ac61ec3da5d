"""Each wheel in dist/ installs far from the checkout, and works with no compiler on the path."""

import json
import sys
import venv

import pytest
from support import wine
from support.programs import ROOT, run

import life

INSTALL = "-m", "pip", "install", "--quiet", "--only-binary", ":all:"
STEP_ARRAYS = """
import life, numpy
soups = numpy.random.default_rng(1).random((50, 64, 64)) < 0.5
print(life.step(soups, 100).sum(), life.census(300, rng=1, workers=2).objects["xs4_33"])
"""


def succeed(*command, **options):
    result = run(command, timeout=600, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def on_linux(folder):
    (wheel,) = ROOT.glob("dist/*-abi3-manylinux*.whl")
    venv.create(folder, with_pip=True)
    succeed(folder / "bin/python", *INSTALL, wheel, cwd=folder)
    return lambda name, *words: succeed(name, *words, cwd=folder, env={"PATH": str(folder / "bin")})


def on_windows(folder):
    (wheel,) = ROOT.glob("dist/*-abi3-win_amd64.whl")
    succeed(wine.PIPED, wine.PYTHON, "-m", "venv", wine.windows_path(folder))

    def call(name, *words):
        return succeed(wine.PIPED, folder / f"Scripts/{name}.exe", *words, cwd=folder)

    call("python", *INSTALL, "--no-index", "-f", wine.windows_path(wine.PACKAGES), wine.windows_path(wheel))
    return call


@pytest.mark.parametrize("install", [on_linux, on_windows])
def test_a_wheel_does_the_main_job(install, tmp_path):
    call = install(tmp_path / "Zoë's жизнь")
    call("life", "run", "acorn", "-g", "1000", "-o", "yōu 生命.rle")
    assert json.loads(call("life", "run", "yōu 生命.rle", "-g", "4206", "--json"))["population"] == 633
    assert [entry["name"] for entry in json.loads(call("life", "patterns", "--json"))] == life.patterns()
    assert "Langtons-Ant" in call("life", "run", "langtons_ant")
    assert call("python", "-c", STEP_ARRAYS).split() == succeed(sys.executable, "-c", STEP_ARRAYS).split()
