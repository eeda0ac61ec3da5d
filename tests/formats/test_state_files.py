"""Files with many states: RLE, macrocell, MCell, frames, marks, and a rule below the cells."""

import os
import re

import numpy as np
import pytest
from support import golly
from support.programs import GAME_OF_LIFE, require, run, run_game_of_life
from support.seeds import hearing_notes, read, read_quietly, shape_of, write
from support.terminal import Terminal

import life

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
HISTORY_TABLE = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"


def swap_rule(name="Swap", states=3):
    """A lone cell in state 1 goes to the last state, and back."""
    table = f"n_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{states - 1}\n"
    return f"@RULE {name}\nx = 1, y = 1 is prose!\n@TABLE\n{table}{states - 1},0,0,0,0,1\n"


def states_of(universe):
    left, top, right, bottom = universe.bounds
    return universe[top : bottom + 1, left : right + 1].astype(int).tolist()


def soup(rule, states, **options):
    rng = np.random.default_rng(states)
    cells = rng.integers(states, size=(70, 50)).repeat(3, axis=1) * (rng.random((70, 150)) < 0.7)
    return life.Universe.from_array(cells.astype(np.uint8), rule=rule, **options)


def as_saved(text):
    yield from (text, text.replace("\n", "\r\n"), text.replace("\n", "\r"), f"\ufeff{text}\n\n")
    yield f"[code]{text}[/code]"
    yield "\n".join(f"> {line}" for line in text.splitlines())


@pytest.mark.parametrize(
    ("text", "rule", "states"),
    [
        ("x = 3, y = 2, rule = /2/3\n.AB$2BA!", "/2/3", [[0, 1, 2], [2, 2, 1]]),
        ("x = 3, y = 2, rule = /2/3 .AB$2BA!", "/2/3", [[0, 1, 2], [2, 2, 1]]),
        ("x = 5, y = 1, rule = /2/256\nX2pAyOo!", "/2/256", [[24, 25, 25, 255, 1]]),
        ("x = 3, y = 1, rule = WireWorld\nABC!", "WireWorld", [[1, 2, 3]]),
        ("x = 3, y = 1\n#r WireWorld\nCbo!", "WireWorld", [[3, 0, 1]]),
        ("x = 2, y = 1, rule = R2,C4,S2-4,7,B5-6,N+,\nAC!", "R2,C4,S2-4,7,B5-6,N+", [[1, 3]]),
        (
            "[M2]\n#R /2/4\n1 1 2 0 3\n2 1 0 0 1",
            "/2/4",
            [[1, 2, 0, 0], [0, 3, 0, 0], [0, 0, 1, 2], [0, 0, 0, 3]],
        ),
        ("[M2]\n#R /2/4\n1 0 2 3 0", "/2/4", [[0, 2], [3, 0]]),
        ("[M2]\n#R /2/4\n*$\n1 3 0 0 0\n2 2 0 0 0\n3 3 0 0 0\n4 1 4 0 0", "/2/4", [[1, *[0] * 7, 3]]),
        (
            "#MCell 4.20\n#GAME Generations\n#RULE 2/2/99\n#L B.2\n#L aA$d\n#L B",
            "2/2/99",
            [[2, 0, 25, 25], [98, 0, 0, 0]],
        ),
        (
            "#MCell 4.20\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,\n#RULE 0,3\n#L CA",
            "WireWorld",
            [[3, 1]],
        ),
        ("#MCell 4.20\n#GAME Life\n#RULE 23/36\n#SPEED 9\n#L A.A", "B36/S23", [[1, 0, 1]]),
        (f"x = 2, y = 1, rule = Swap\nAB!\n\n{swap_rule()}", "Swap", [[1, 2]]),
        (f"x = 2, y = 1, rule = Map of mine\nAB!\n{swap_rule('Map of mine')}", "Map of mine", [[1, 2]]),
        (f"x = 1, y = 1, rule = WireWorld\nH!\n{swap_rule('WireWorld', 9)}", "WireWorld", [[8]]),
    ],
)
def test_states_are_read_however_the_file_was_saved(text, rule, states):
    for saved in as_saved(text):
        universe = read_quietly(saved)
        assert (universe.rule, states_of(universe), universe.comments) == (rule, states, "")


def test_runs_of_states_need_no_header():
    assert states_of(read_quietly(".A$2B!", rule="/2/3")) == [[0, 1], [2, 2]]
    assert states_of(read_quietly("#R /2/3\n.A$\n2B!")) == [[0, 1], [2, 2]]


@pytest.mark.parametrize(
    "text", ["3o!", "###", "0 0\n0 1\n0 2\n-1 -1", "[M2]\n***$", "P1 3 1 111", "#Life 1.05\n***"]
)
def test_a_two_state_seed_is_in_state_1(text):
    assert states_of(read_quietly(text, rule="WireWorld")) == [[1, 1, 1]]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "x = 1, y = 2, rule = /2/3\nA$\nC!",
            {},
            "line 3: a cell is in state 3, but the file's rule has only 3",
        ),
        ("x = 1, y = 1, rule = /2/256\nyP!", {}, "line 2: a cell is in state 256"),
        ("x = 1, y = 1, rule = /2/9\nD!", {"rule": "/2/4"}, "line 2: .* the rule asked for has only 4"),
        ("x = 1, y = 1, rule = /2/9\nAz!", {}, "line 2: 'z!' is not RLE"),
        ("[M2]\n#R /2/3\n1 0 3 0 0", {}, "line 3: a cell is in state 3"),
        ("[M2]\n*$\n#R /2/3\n1 0 2 0 0", {}, "line 4: a rule with many states must come before"),
        ("x = 3, y = 1, rule = LifeHistory\nAFA!", {"rule": "B3/S23"}, "line 2: .*walls"),
        (f"x = 1, y = 1, rule = Other\nA!\n{swap_rule()}", {}, "line 3: the file carries the rule Swap"),
        (f"x = 1, y = 1, rule = B3/S23\no!\n{swap_rule()}", {}, "line 3: the file carries the rule Swap"),
        (f"x = 1, y = 1, rule = Swap\nA!\n{swap_rule()}1,0,7,0,0,1", {}, "line 11: the rule's own text"),
        (swap_rule(), {}, "a rule file, not a seed"),
        ("#MCell 4.20\n#GAME Margolus\n#RULE MS,D0\n#L A", {}, "line 2: MCell's game 'Margolus'"),
        ("#MCell 4.20\n#BOARD 60\n#L A", {}, "line 2: '60' is not the size"),
        ("#MCell 4.20\n#L Aa.", {}, "line 2: .* is not MCell's runs"),
        ("Generation 0, population 2\n-2-\n--2", {}, "line 2: in a frame, '2' is a state above 1"),
        ("Generation 0, population 1\n-?-", {"rule": "/2/99"}, "line 2: .* any state from 62 up"),
        (
            "Generation 0, population 1\n-2-\nGeneration 1, population 0\n---",
            {"rule": "/2/3"},
            "line 3: a second",
        ),
    ],
)
def test_a_mistake_names_its_line(text, options, message):
    with pytest.raises(life.LifeError, match=message):
        read(text, **options)


def test_an_overridden_rule_need_not_be_found():
    assert states_of(read_quietly("x = 2, y = 1, rule = Nowhere\nAB!", rule="/2/3")) == [[1, 2]]
    assert read_quietly(f"x = 1, y = 1, rule = Swap\nA!\n{swap_rule()}1,0,7", rule="/2/3").rule == "/2/3"


def test_the_rule_asked_for_may_be_the_one_carried():
    assert states_of(read_quietly(f"o!\n{swap_rule()}", rule="Swap").step()) == [[2]]


@pytest.mark.parametrize(
    "layout",
    [
        "#C Kept\nx = 3, y = 1, rule = LifeHistory\nC{letter}A!",
        "[M2]\n#R LifeHistory\n#C Kept\n1 3 {number} 0 0\n1 1 0 0 0\n2 1 2 0 0",
        f"#MCell 4.20\n#GAME Rules table\n#RULE {HISTORY_TABLE}\n#D Kept\n#L C{{letter}}A",
    ],
)
def test_marks_are_dropped_if_asked_unless_there_are_walls(layout):
    marked, walled = layout.format(letter="D", number=4), layout.format(letter="F", number=6)
    universe = read_quietly(marked, marks=False)
    assert (universe.rule, states_of(universe)) == ("B3/S23", [[1, 0, 1]])
    assert states_of(read_quietly(marked)) == [[3, 4, 1]]
    for options in ({}, {"rule": "LifeHistory"}):
        universe, notes = read(walled, marks=False, **options)
        assert (universe.rule, states_of(universe), universe.comments) == ("LifeHistory", [[3, 6, 1]], "Kept")
        assert "has walls" in notes and "\n" not in notes


def test_mcells_longer_history_table_numbers_its_marks_differently():
    text = f"#MCell 4.20\n#GAME Rules table\n#RULE {HISTORY_TABLE},0,2\n#L CEH"
    assert states_of(read_quietly(text)) == [[5, 3, 4]]


def test_mcell_reads_a_state_beyond_the_rule_as_1():
    universe, notes = read("#MCell 4.20\n#RULE 23/3\n#L ACD")
    assert states_of(universe) == [[1, 1, 1]] and "line 3: read state 3" in notes


@pytest.mark.parametrize(("wrap", "edges"), [(0, "dead"), (1, "torus")])
def test_mcell_centres_the_cells_on_its_board(wrap, edges):
    universe = read_quietly(f"#MCell 4.20\n#BOARD 10x7\n#WRAP {wrap}\n#L 3A$A")
    assert (shape_of(universe), universe.bounds) == ((edges, 10, 7), (4, 3, 6, 4))


@pytest.mark.parametrize(
    ("suffix", "shape"),
    [
        ("T4,30", ("torus", 10, 30)),
        ("T0,30", ("torus", 10, 30)),
        ("P30,0", ("dead", 30, 10)),
        ("P0,0", ("dead", 10, 10)),
    ],
)
def test_a_suffix_is_widened_to_twice_the_range(suffix, shape):
    for universe, notes in (
        read(f"x = 1, y = 1, rule = {BOSCO}:{suffix}\no!"),
        read("o!", rule=f"{BOSCO}:{suffix}"),
    ):
        assert shape_of(universe) == shape and "twice the range" in notes


def test_a_size_that_is_asked_for_stays():
    universe = read_quietly(f"x = 1, y = 1, rule = {BOSCO}:T4,4\no!", width=5, height=6)
    assert shape_of(universe) == ("torus", 5, 6)
    assert read_quietly(write(universe, "rle")[0]) == universe


RULES = [
    ("345/2/4", 4, "Generations"),
    ("2/2/256", 256, "Generations"),
    ("23/3/2", 2, "Generations"),
    ("WireWorld", 4, "RuleLoader"),
    ("LifeHistory", 7, "RuleLoader"),
    ("JvN29", 29, "JvN"),
    ("R2,C30,M1,S5..9,B6..8,NM", 30, "Larger than Life"),
]


@pytest.mark.parametrize("format", ["rle", "mc"])
@pytest.mark.parametrize("edges", ["plane", "torus"])
@pytest.mark.parametrize(("rule", "states", "algorithm"), RULES)
def test_a_saved_file_opens_whole_here_and_in_bgolly(rule, states, algorithm, edges, format, tmp_path):
    universe = soup(rule, states, edges=edges)
    text, notes = write(universe, format)
    copy = read_quietly(text)
    assert notes == "" and copy == universe and (copy.rule, copy.grid) == (universe.rule, universe.grid)
    assert max(map(len, text.splitlines())) <= 70
    if (algorithm, format) != ("Larger than Life", "mc"):  # which Golly has no engine for
        (tmp_path / "ours").write_text(text)
        rules = golly.patterns_folder().parent / "Rules"
        options = "-a", algorithm, "-s", f"{rules}/", "-m", 0, "-o", "theirs.rle"
        assert run([require("bgolly"), *options, "ours"], cwd=tmp_path).returncode == 0
        with hearing_notes():
            assert states_of(life.load(tmp_path / "theirs.rle")) == states_of(universe)


def test_runs_are_written_as_golly_writes_them():
    text = "x = 70, y = 3, rule = /2/256\n.2A65BXpA2$2yO.A!\n"
    assert write(read_quietly(text), "rle") == (text, "")


@pytest.mark.parametrize("states", [2, 3])
def test_a_file_carries_the_users_own_rule(states):
    universe = read_quietly(f"x = 1, y = 1, rule = Swap\no!\n{swap_rule(states=states)}")
    text, notes = write(universe, "rle")
    assert text.endswith(f"!\n{swap_rule(states=states)}") and notes == ""
    assert write(read_quietly(text), "rle")[0] == text
    text, notes = write(universe, "mc")
    assert read_quietly(text) == universe and re.search(r"(?m)^1 \d \d \d \d$", text)


@pytest.mark.parametrize("format", ["board", "cells", "life105", "life106", "pbm"])
def test_a_two_state_format_refuses_higher_states(format, tmp_path):
    with pytest.raises(life.LifeError, match="a cell is in state 2: save it as RLE"):
        read_quietly("x = 2, y = 1, rule = /2/3\nAB!").save(tmp_path / "saved", format)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", ["life105", "pbm"])
@pytest.mark.parametrize(
    "rule", ["345/2/4", "WireWorld", "R9,C3,S" + ",".join(map(str, range(1, 200, 2))) + ",B5"]
)
def test_a_two_state_format_names_any_rule(rule, format, tmp_path):
    universe = read_quietly(f"x = 3, y = 1, rule = {rule}\nA.A!")
    universe.save(tmp_path / "saved", format)
    copy = life.load(tmp_path / "saved")
    assert copy == universe and copy.rule == rule


def test_a_large_field_with_many_states_is_not_sent_to_pbm():
    with pytest.raises(life.LifeError, match="save it as a macrocell"):
        write(life.Universe(width=17_000, height=16_000, rule="/2/3"), "board")


def test_a_frame_shows_states_by_symbols_and_is_read_back():
    options = "--rule", "/2/99", "--size", "10x1", "-g", 0
    assert run_game_of_life(*options, stdin="x = 9, y = 1\nAB.IJpKpLqMqN!").stdout.endswith(
        "\n#2-9AZaz?-\n!States: 62\n"
    )
    frame = "Generation 7, population 7\n#2-9AZaz--\n"
    assert run_game_of_life(*options, stdin=frame).stdout == frame.replace("7\n", "7, rule /2/99:T10,1\n")
    assert read(frame, alive="#29AZaz")[0].population == 7


# ---- The standalone ----


def lone_cell_after_a_step(*arguments, **options):
    result = run_game_of_life(*arguments, "--size", "3x3", "-g", 1, "--last", **options)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()[2][1]


@pytest.mark.posix
def test_the_standalone_seeks_rule_files_in_order(tmp_path):
    seed = tmp_path / "seeds" / "one.rle"
    places = [seed.parent, tmp_path / "first", tmp_path / "second", tmp_path / ".golly" / "Rules"]
    for states, folder in enumerate(places, 3):
        folder.mkdir(parents=True)
        (folder / "Swap.rule").write_text(swap_rule(states=states))
    seed.write_text("x = 1, y = 1, rule = Swap\nA!")
    env = {"LIFE_RULES": f"{places[1]}::{places[2]}:", "HOME": str(tmp_path)}
    assert lone_cell_after_a_step(stdin=seed, cwd=places[2], env=env) == "4"
    assert lone_cell_after_a_step(seed, "--rule", places[3] / "Swap.rule", env=env) == "5"
    for state, folder in enumerate(places, 2):
        assert lone_cell_after_a_step(seed, env=env) == str(state)
        (folder / "Swap.rule").unlink()
        os.mkfifo(folder / "Swap.rule")
    result = run_game_of_life(seed, env=env)
    assert (
        result.returncode == 1
        and f"{places[1]}, {places[2]}, " in result.stderr
        and "life/_rules" in result.stderr
    )


def test_the_standalone_takes_marks_and_a_carried_rule(tmp_path):
    marked = "x = 1, y = 1, rule = LifeHistory\nC!"
    assert lone_cell_after_a_step("--no-marks", stdin=marked) == "-"
    assert lone_cell_after_a_step(stdin=marked) == lone_cell_after_a_step("--marks", stdin=marked) == "4"
    (tmp_path / "one.rle").write_text(f"o!\n{swap_rule()}")
    assert lone_cell_after_a_step(tmp_path / "one.rle", "--rule", "Swap") == "2"


@pytest.mark.parametrize(("no_colour", "colour"), [("", "ff0000"), ("1", "default")])
def test_the_standalone_colours_states_at_a_terminal(no_colour, colour, tmp_path):
    (tmp_path / "one.rle").write_text(f"x = 2, y = 1, rule = Swap\nAB!\n{swap_rule()}@COLORS\n2 255 0 0\n")
    command = [*GAME_OF_LIFE, tmp_path / "one.rle", "--size", "4x3"]
    with Terminal(command, env={"NO_COLOR": no_colour}) as terminal:
        terminal.wait_for("-#2-")
        assert [terminal.screen.buffer[2][x].fg for x in (2, 3)] == [colour, "default"]
