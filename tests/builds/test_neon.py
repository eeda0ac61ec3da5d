"""The NEON kernel, cross-compiled for 64-bit ARM and run under qemu."""

import pytest
from support.programs import require, run, run_game_of_life

COMPILER = require("aarch64-linux-gnu-gcc")
QEMU = require("qemu-aarch64")


@pytest.fixture(scope="module")
def arm_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arm")
    settings = [f"CC={COMPILER}", "CFLAGS=-O1 -Werror", "LDFLAGS=-static", f"BUILD={folder}"]
    targets = [folder / "game_of_life", folder / "tests/c/test_kernels", folder / "tests/c/test_shapes"]
    result = run(["make", "--silent", "--jobs=2", *settings, *targets], env={"MAKEFLAGS": ""}, timeout=600)
    assert result.returncode == 0, result.stderr
    return targets


def test_neon_agrees_with_the_reference_and_with_this_machine(arm_build):
    """It is one test, so that parallel workers do not each make the build."""
    standalone, *kernel_tests = arm_build
    assert "kernel: neon" in run([QEMU, standalone, "--version"], env={"LIFE_KERNEL": ""}).stdout
    for program in kernel_tests:
        result = run([QEMU, program], timeout=600)
        assert result.returncode == 0, result.stdout + result.stderr
    for size in ("1x3", "127x9", "128x9", "129x9", "700x70"):
        for edges, rule in (("torus", "B3/S23"), ("dead", "B3/S23"), ("torus", "B3678/S34678")):
            game = ["--random=0.4", "--rng=5", f"--size={size}", f"--edges={edges}", f"--rule={rule}", "-g9"]
            emulated = run([QEMU, standalone, *game], env={"LIFE_KERNEL": "neon"})
            assert (emulated.returncode, emulated.stdout) == (0, run_game_of_life(*game).stdout), game
