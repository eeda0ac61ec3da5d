"""`life rules`, and other rules and grids in both programs."""

import json

import pytest
from support.player import Player
from support.programs import GAME_OF_LIFE, LIFE, PATTERNS, run, run_life
from support.terminal import Terminal

import life
from life._binding.rule_files import RuleSearch
from life._binding.rules import read_rule
from life.cli.rules import FAMILIES, GRIDS
from life.player.events import LEFT, UP

TREE = "@RULE NAME\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"


def test_all_that_is_listed_runs(tmp_path):
    (tmp_path / "NAME.rule").write_text(TREE)
    listing = json.loads(run_life("rules", "--json").stdout)
    text = run_life("rules").stdout
    assert listing["names"]["tlife"] == "B3/S2-i34q"
    for name, rule in listing["names"].items():
        assert rule in text
        assert life.Rule(name).rule in (rule, name)  # Golly has files of a few
    search = RuleSearch(marks=True, near=(str(tmp_path),))
    for name, family in FAMILIES.items():
        assert f"{name}, such as {family.example}" in text
        assert read_rule(family.example.removesuffix(".rule"), search)[0].family == name
    assert [life.Universe(rule=f"Life{suffix}").grid for suffix in GRIDS] == list(GRIDS)


def test_one_rule_is_explained():
    assert json.loads(run_life("rules", "b2s34h:k40*,30", "--json").stdout) == {
        "rule": "B2/S34H",
        "family": "hexagonal",
        "states": 2,
        "range": 1,
        "state_names": ["dead", "alive"],
        "grid": ":K40*,30",
        "tiling": "hexagonal",
        "alternates": False,
        "isotropic": False,
        "names": ["Hexagonal Life"],
    }
    assert run_life("rules", "12/2-a").stdout.startswith("B2-a/S12\nKnown as: Just Friends\nFamily: Hensel\n")


def test_a_rule_is_isotropic_by_the_turns_of_its_own_grid():
    assert "not isotropic" in " ".join(run_life("rules", "W30").stdout.split())
    assert "not isotropic" not in " ".join(run_life("rules", "B2o/S2m34H").stdout.split())


def test_a_rule_that_loses_its_marks_says_so():
    assert "keeps all 26 states" in " ".join(run_life("rules", "LifeSuper", "--no-marks").stdout.split())
    assert "--marks" not in run_life("rules", "Life").stdout


def test_a_range_is_explained_on_the_grid_that_it_gets():
    assert "Grid: 10x30 torus" in run_life("rules", "Bosco:T0,30").stdout
    refused = run_life("rules", "Bosco:K40*,30")
    assert (refused.returncode, refused.stdout) == (1, "") and "a plain torus" in refused.stderr


def test_a_bad_rule_gets_one_line():
    result = run_life("rules", "B2z")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "no shape 2z" in result.stderr


@pytest.mark.parametrize(
    "rule", ["tlife:K12*,9", "B2-a/S12:S11", "B2/S34H:T12+5,9", "Life:T0,8", "B03/S23:P9,0"]
)
def test_both_programs_print_the_same_frames(rule):
    arguments = PATTERNS / "acorn.txt", "--rule", rule, "-g", 12
    python, c = (run([*program, *arguments]) for program in (LIFE, GAME_OF_LIFE))
    assert (python.returncode, c.returncode) == (0, 0)
    assert python.stdout == c.stdout and "Generation 12," in c.stdout


@pytest.mark.parametrize("program", [LIFE, GAME_OF_LIFE], ids=["python", "c"])
@pytest.mark.parametrize("rule", ["tlife:K30*,10", "tlife:S20", "tlife:T0,8", "tlife:P12,0"])
def test_both_programs_play_at_a_terminal(program, rule):
    with Terminal([*program, str(PATTERNS / "glider.txt"), "--rule", rule]) as terminal:
        terminal.wait_for(lambda: "population 5" in terminal.text)
        terminal.send(" f\x1b[C\x1b[B")
        terminal.wait_for(lambda: "paused" in terminal.text and "#" in terminal.text)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


def test_the_cursor_stays_within_a_tube_and_draws_along_it():
    player = Player(rule="Life:T0,4").type("e").press(*[UP] * 9)
    (start,) = player.type("x").cells
    assert start[1] == 0
    assert player.press(*[LEFT] * 200).type("x").cells == {start, (start[0] - 200, 0)}
