"""csrc/game_of_life.c is what it says: the work is done there."""

import re

from support.programs import GAME_OF_LIFE, require, run


def test_most_instructions_of_a_run_are_in_the_core_file(tmp_path):
    game = ["--random=0.5", "--rng=1", "--size=512x512", "-g1000", "--last"]
    counter = [require("valgrind"), "--tool=callgrind", f"--callgrind-out-file={tmp_path / 'counts'}"]
    assert run([*counter, *GAME_OF_LIFE, *game]).returncode == 0
    table = run([require("callgrind_annotate"), "--auto=no", tmp_path / "counts"]).stdout
    assert sum(map(float, re.findall(r"\(\s*([\d.]+)%\) .*csrc/game_of_life\.c:", table))) > 50
