"""game_of_life.exe under Wine, held to ./game_of_life. `make windows-c-tests` builds it."""

import re
import shutil
import subprocess

import pytest
from support.programs import PATTERNS, ROOT, require, run, run_game_of_life
from support.terminal import CTRL_C, CTRL_Z, DOWN, ENTER, RIGHT, Terminal
from support.wine import windows_path

WINE = require("wine")
EXE = ROOT / "build/windows/game_of_life.exe"
DRIVER = ROOT / "build/windows/tests/windows/console_driver.exe"
GLIDER = "patterns/glider.txt"
STANDING_STILL = ("--speed", "0.001")
SWAP = "@RULE {}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"


def run_exe(*arguments, **options):
    return run([WINE, EXE, *arguments], **options)


def outcome(result):
    return result.returncode, result.stdout, result.stderr


# ---- In a script ----


@pytest.mark.parametrize(
    "words",
    [
        "--version",  # which names the kernel, so the processor is recognised
        "--help",
        "patterns/pulsar.txt",
        "xq4_153 -g 2^40 --last",
        "--random 0.4 --rng 2^63 --size 3000x1700 --threads 3 -g 70 --last",
        "--random 1/3 --rng 5 --rule R5,C3,S34..58,B34..45 --edges KLEIN --size 70x50 -g 9",
        "--random 0.3 --rng 5 --rule /2/3 --edges dead -g=9",
        "--random 0.3 --rng 5 --size 9000x9000 --memory 1",
        "--size 5000000000x1 --random 0",
        "--gen 3",
        "-g",
        "-hx",
        "--size --last",
        "one -- --two",
        "patterns",
        "нет?.rle",
    ],
)
def test_it_prints_the_same_bytes_as_on_linux(words):
    assert outcome(run_exe(*words.split())) == outcome(run_game_of_life(*words.split()))


@pytest.mark.parametrize(
    ("words", "stdin", "status"),
    [
        ("-g 2", b"-#-\r\n--#\r\n###\r\n", 0),
        ("-g 0", b"P4\n8 5\n\r\n\x1a\x00\xff", 0),  # text mode would drop the CR, and stop at Ctrl-Z
        ("--size 9x9 --step", b"1 1\r\n1 2\r\n1 3\r\n-1 -1\r\ny\r\n\r\nn\r\n", 0),
        ("", b"", 1),
    ],
)
def test_stdin_is_read_as_it_is(words, stdin, status):
    result = run_exe(*words.split(), stdin=stdin)
    assert outcome(result) == outcome(run_game_of_life(*words.split(), stdin=stdin))
    assert result.returncode == status


def test_a_closed_pipe_ends_it_quietly():
    command = [WINE, EXE, "--random", "0.5", "--rng", "1", "-g", "1e9"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as program:
        assert program.stdout.readline().startswith(b"Generation 0,")
        program.stdout.close()
        assert (program.wait(), program.stderr.read()) == (141, b"")


def test_nul_is_not_taken_for_a_console():
    result = run([WINE, "cmd", "/c", f"{windows_path(EXE)} <NUL"])
    assert outcome(result) == outcome(run_game_of_life())


@pytest.mark.parametrize("place", ["seed", "drive", "list", "golly", "program"])
def test_a_rule_file_is_found_under_names_that_are_not_ascii(tmp_path, place):
    home = tmp_path / "Жизнь 生命"
    folders = {"list": "listed", "golly": "Golly/Rules", "program": "life/_rules"}
    rules = home / folders.get(place, "seeds")
    for folder in (rules, home / "seeds"):
        folder.mkdir(parents=True, exist_ok=True)
    (rules / "Échange.rule").write_text(SWAP.format("Échange"), newline="\r\n")
    (home / "seeds/种子.rle").write_text("x = 1, y = 1, rule = Échange:P3,1\nA!\n")
    program = shutil.copy(EXE, home)
    listed = f"C:\\absent;;{windows_path(home / 'listed')}"
    # Wine sets APPDATA itself, so its shell has to change that.
    script = f"set APPDATA={windows_path(home)}&& game_of_life.exe seeds\\种子.rle -g 1 --last"
    if place == "golly":
        result = run([WINE, "cmd", "/c", script], cwd=home)
    else:
        seed = "Z:种子.rle" if place == "drive" else windows_path(home / "seeds/种子.rle")
        result = run([WINE, program, seed, "-g", 1, "--last"], cwd=home / "seeds", env={"LIFE_RULES": listed})
    assert result.stdout.splitlines()[:2] == ["Generation 1, population 1, rule Échange:P3,1", "-2-"], (
        result.stderr
    )


def test_a_rule_may_be_a_path_with_a_drive(tmp_path):
    (tmp_path / "Swap.rule").write_text(SWAP.format("Swap"))
    result = run_exe(GLIDER, "--rule", windows_path(tmp_path / "Swap.rule"), "-g", 0)
    assert "rule Swap" in result.stdout.splitlines()[0]


@pytest.mark.parametrize("name", ["NUL", "CON", "what?"])
def test_a_device_or_an_impossible_name_is_no_rule_file(name):
    result = run_exe(stdin=f"x = 1, y = 1, rule = {name}\no!\n")
    assert result.returncode == 1
    assert "cannot read" not in result.stderr
    assert f"'{name}'" in result.stderr


# ---- In a console ----
#
# Wine's console obeys no escape code. It keeps each as so many characters, which reach the terminal with line
# breaks among them. So these tests read the codes, and not the screen.


def in_console(*command):
    """Ctrl-Z is left to the program, as on Windows."""
    shell = ["sh", "-c", 'stty susp undef && exec "$@"', "sh"]
    return Terminal([*shell, WINE, *command], size=(500, 30), env={"TERM": "xterm"})


def written(terminal):
    return re.sub(r"\r+\n", "", terminal.output.decode(errors="replace"))


def drawn_rows(terminal):
    rows = dict(re.findall(r"\x1b\[(\d+);1H([^\x1b]*)\x1b\[K", written(terminal)))
    return [rows.get(str(number), "") for number in range(1, 31)]


def frame(*arguments, **options):
    return run_game_of_life(*arguments, "--last", **options).stdout.splitlines()[1:]


def test_keys_work_while_stdin_is_a_file():
    command = f"{windows_path(EXE)} --speed 0.001 <{windows_path(PATTERNS / 'glider.txt')}"
    with in_console("cmd", "/c", command) as terminal:
        terminal.wait_for(lambda: drawn_rows(terminal)[0].startswith("Generation 0,"))
        terminal.send("nénn")
        expected = frame(GLIDER, "-g", 3)
        terminal.wait_for(lambda: drawn_rows(terminal)[1:26] == expected)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


def test_ctrl_c_leaves_the_full_screen():
    with in_console(EXE, GLIDER, *STANDING_STILL) as terminal:
        terminal.wait_for(lambda: "q quits" in written(terminal))
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 130
        terminal.wait_for(lambda: "\x1b[?1049l" in written(terminal))


def test_the_arrows_scroll():
    field = ("--random", "0.5", "--rng", "1", "--size", "600x40")
    expected = [row[100:] for row in frame(*field, "-g", 0)[12:]]
    with in_console(EXE, *field, *STANDING_STILL) as terminal:
        terminal.wait_for(lambda: "Generation" in written(terminal))
        terminal.send((DOWN + RIGHT) * 5)
        terminal.wait_for(lambda: "rows 12-39 of 40 | columns 100-599 of 600" in written(terminal))
        terminal.wait_for(lambda: f"\x1b[29;1H{expected[-1]}" in written(terminal))


def test_it_follows_the_window_and_restores_the_console_after_an_interrupt():
    with in_console(DRIVER, f"{windows_path(EXE)} {GLIDER} --speed 0.001") as terminal:
        assert terminal.wait_for_exit() == 0
        terminal.wait_for(lambda: re.search(r"restored=\d", terminal.text))
        assert "status=130,restored=1" in terminal.text


def test_the_classroom_dialogue():
    with in_console(EXE, "--size", "9x5", "--edges", "dead", "--step") as terminal:
        terminal.wait_for("rows 0 to 4, columns 0 to 8")
        terminal.send(f"2 3{ENTER}2 4{ENTER}один{ENTER}")
        terminal.wait_for("game_of_life: stdin:3: ")
        terminal.send(f"2 5{ENTER}-1 -1{ENTER}")
        terminal.wait_for("Go on?")
        assert "---###---" in terminal.lines
        terminal.send(ENTER)
        terminal.wait_for(lambda: terminal.text.count("Go on?") == 2)
        assert terminal.lines.count("----#----") == 3
        terminal.send("n" + ENTER)
        assert terminal.wait_for_exit() == 0


def test_a_typed_picture_and_a_message_need_not_be_ascii():
    with in_console(EXE, "--alive", "Ж", "-g", "0", "--last") as terminal:
        terminal.wait_for("then Ctrl-Z and Enter")
        terminal.send(f"Ж.Ж{ENTER}.Ж.{ENTER}{CTRL_Z}{ENTER}")
        assert terminal.wait_for_exit() == 0
        terminal.wait_for(lambda: "Generation 0, population 3" in written(terminal))
    with in_console(EXE, "нет.rle") as terminal:
        assert terminal.wait_for_exit() == 1
        terminal.wait_for("нет.rle: no such file")
