"""What tends to differ between systems must not: names, line ends, pipes, devices and the shell's words."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.programs import GAME_OF_LIFE, LIFE, PATIENCE, PATTERNS, run, run_life

import life
from life._system import system

ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"
WORDS = st.text(st.sampled_from([*" \t\"'\\&|<>^(),;*é生-=a1"]), max_size=8)


@pytest.mark.parametrize("program", [LIFE, GAME_OF_LIFE], ids=["python", "c"])
def test_a_seed_and_its_rule_open_in_a_folder_of_any_name(program, tmp_path):
    folder = tmp_path / "Zoë 生命"
    folder.mkdir()
    table = "@RULE Stay\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
    (folder / "Stay.rule").write_text(table, newline="\r\n")
    (folder / "жизнь.rle").write_text("x = 2, y = 1, rule = Stay:T3,1\n2o!\n", newline="\r\n")
    result = run([*program, folder / "жизнь.rle", "-g", "5", "--last"])
    assert result.stdout.startswith("Generation 5, population 2, rule Stay:T3,1\n"), result.stderr
    missing = run([*program, "生命.rle"], cwd=tmp_path, env={"LC_ALL": "C.UTF-8"})
    assert missing.returncode == 1 and "生命.rle: no such file" in missing.stderr


@pytest.mark.parametrize("words", ["glider -g 1", "run glider", "identify glider", "patterns", "--help"])
def test_a_line_ends_in_a_line_feed(words):
    result = run_life(*words.split())
    assert result.stdout.endswith("\n") and "\r" not in result.stdout


def test_bytes_pass_through_pipes_unchanged():
    """Windows's text mode would add carriage returns, and end the input at a Ctrl-Z."""
    soup = ["run", "--random", "0.5", "--rng", "1", "--size", "300x300"]
    packed = run_life(*soup, "--to", "pbm", text=False).stdout
    assert b"\x1a" in packed and b"\r" in packed
    assert run_life("run", "--json", stdin=packed).stdout == run_life(*soup, "--json").stdout


@pytest.mark.parametrize("program", [LIFE, GAME_OF_LIFE], ids=["python", "c"])
def test_the_null_device_is_no_terminal(program):
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    result = subprocess.run([*program, PATTERNS / "glider.txt"], **quiet, timeout=PATIENCE, check=False)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_file_can_be_sent_to_the_null_device(tmp_path):
    result = run_life("run", "glider", "-g", 4, "--to", "rle", "-o", os.devnull, cwd=tmp_path)
    assert (result.returncode, result.stderr, os.listdir(tmp_path)) == (0, "", [])


@pytest.mark.parametrize(
    "words", ["run acorn -g 100000 --csv -", "run --random .5 --size 3000x3000 --to rle"]
)
def test_a_closed_pipe_ends_a_run_quietly(words):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*LIFE, *words.split(), *["--rng", "1"] * ("random" in words)], **pipes) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")


def test_a_seed_that_is_redirected_from_a_file_is_known_as_that_file(tmp_path):
    life.pattern("glider", rule="HighLife").save(seed := tmp_path / "a.txt")
    before = seed.read_bytes()
    result = run_life("run", "--to", "life106", "-o", seed, stdin=seed)
    assert result.returncode == 1 and "it is the seed" in result.stderr and seed.read_bytes() == before


def test_a_save_waits_for_a_reader_of_the_old_file(tmp_path, monkeypatch):
    life.pattern("block").save(path := tmp_path / "a.rle")
    with path.open() as reader:
        monkeypatch.setattr("time.sleep", lambda _: reader.close())
        life.pattern("glider").save(path)
    assert life.load(path).population == 5 and os.listdir(tmp_path) == ["a.rle"]


def test_quoted_words_reach_a_program_whole():
    words = []
    given(WORDS)(lambda word: words.append(word))()
    line = " ".join(map(system.quote, [sys.executable, "-c", ECHO, *words]))
    echoed = subprocess.run(line, shell=True, capture_output=True, input=b"", timeout=PATIENCE, check=True)
    assert json.loads(echoed.stdout) == words
