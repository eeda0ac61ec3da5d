"""./game_of_life in a real pseudo-terminal."""

import math
import re
import signal

import pytest
from support.programs import GAME_OF_LIFE, PATTERNS, run_game_of_life
from support.terminal import CTRL_C, CTRL_D, CTRL_Z, DOWN, LEFT, RIGHT, UP, Terminal
from test_standalone import CLASSROOM, CLASSROOM_PAIRS, GLIDER

CURSOR, ALTERNATE_SCREEN = 25, 1049
QUOTE_NEXT = "\x16"  # Ctrl-V
STANDING_STILL = ("--speed", "0.001")


def play(*arguments, **options):
    return Terminal([*GAME_OF_LIFE, *arguments], **options)


def generation(terminal):
    return int(terminal.wait_for(lambda: re.match(r"Generation (\d+),", terminal.text))[1])


def rows_at(count, *arguments, stdin=""):
    return run_game_of_life(*arguments, "-g", count, "--last", stdin=stdin).stdout.splitlines()[1:]


def assert_restored(terminal):
    assert terminal.modes == terminal.initial_modes
    assert terminal.has_private_mode(CURSOR)
    assert not terminal.has_private_mode(ALTERNATE_SCREEN)


def test_typed_classroom_pairs_play_to_a_traffic_light():
    with play(*CLASSROOM, "--speed", "max", "-g", "13") as terminal:
        terminal.wait_for("rows 0 to 9, columns 0 to 24")
        terminal.send(CLASSROOM_PAIRS)
        assert terminal.wait_for_exit() == 0
        assert terminal.lines[0] == "Generation 13, population 12 | max speed | repeats from 11, period 2"
        assert terminal.lines[1:11] == rows_at(11, *CLASSROOM, stdin=CLASSROOM_PAIRS)
        assert_restored(terminal)


def test_a_bad_line_is_answered_at_once_and_the_rest_is_kept():
    with play(*CLASSROOM, "--last", "-g", "0") as terminal:
        terminal.send("1 1\n\n12 3\n")
        terminal.wait_for("note: stdin:3: ")
        terminal.send("one two\n")
        terminal.wait_for("game_of_life: stdin:4: ")
        terminal.send("2 2\n" + CTRL_D)
        assert terminal.wait_for_exit() == 0
        assert "Generation 0, population 2, rule B3/S23:P25,10" in terminal.lines
        assert terminal.text.count("game_of_life: ") == 2


def test_a_refused_line_does_not_close_the_list():
    with play("--last", "-g", "0") as terminal:
        terminal.send("7 -1 -1\n1 1\n-1 -1\n")
        assert terminal.wait_for_exit() == 0
        assert b"Generation 0, population 1" in terminal.output


def test_lines_typed_ahead_end_in_a_bare_return():
    with play("--last", "-g", "0") as terminal:
        terminal.send("1 1\rnonsense\r2 2\r".replace("\r", QUOTE_NEXT + "\r") + "-1 -1\n")
        assert terminal.wait_for_exit() == 0
        assert b"Generation 0, population 2" in terminal.output


def test_typing_nothing_is_an_error():
    with play() as terminal:
        terminal.send(CTRL_D)
        assert terminal.wait_for_exit() == 1
        assert "no pairs were typed" in terminal.text


def test_a_seed_of_a_named_format_can_be_pasted():
    with play("--from", "rle", *STANDING_STILL) as terminal:
        terminal.send("bo$2bo$3o!\n" + CTRL_D)
        terminal.wait_for("Generation 0, population 5")


def test_keys_work_while_stdin_is_a_file():
    with play(*STANDING_STILL, stdin=GLIDER) as terminal:
        terminal.wait_for("Generation 0,")
        terminal.send("nnn")
        terminal.wait_for("Generation 3, population 5 | paused")
        expected = rows_at(3, GLIDER)
        terminal.wait_for(lambda: terminal.lines[1:26] == expected)
        terminal.send("r")
        terminal.wait_for("Generation 0,")
        for keys, speed in [("+++a", "1 gen/s"), ("-z", "0.25 gen/s"), ("+" * 20, "max speed")]:
            terminal.send(keys)
            terminal.wait_for(f"paused, {speed}")
        terminal.send("?")
        terminal.wait_for("restart from the seed")
        terminal.send("x ")
        terminal.wait_for("repeats from 0, period 1600")
        assert terminal.output.isascii()


@pytest.mark.parametrize("speed", ["200", "500", "1000"])
def test_no_oscillator_looks_still_at_any_speed(speed):
    with play(PATTERNS / "pulsar.txt", "--speed", speed, "-g", "100") as terminal:
        assert terminal.wait_for_exit() == 0
        shown = [int(number) for number in re.findall(rb"Generation (\d+)", terminal.output)]
        assert math.gcd(shown[1], shown[2]) == 1


def test_a_narrow_window_never_shows_part_of_a_number():
    with play(PATTERNS / "pulsar.txt", *STANDING_STILL, size=(26, 10)) as terminal:
        terminal.wait_for("q quits")
        assert terminal.lines[0] == "Generation 0, population"


@pytest.mark.linux
def test_a_pause_is_silent_and_idle():
    with play(GLIDER, "--speed", "max") as terminal:
        terminal.wait_for("Generation")
        terminal.send(" ")
        terminal.wait_for("paused")
        terminal.wait_for_idle()
        before = terminal.cpu_seconds
        assert terminal.watch(1.5) == b""
        assert terminal.cpu_seconds - before < 0.015


def test_only_the_rows_that_change_are_sent():
    with play(PATTERNS / "blinker.txt", *STANDING_STILL) as terminal:
        terminal.wait_for("q quits")
        terminal.wait_for_idle()
        start = len(terminal.output)
        terminal.send("n")
        terminal.wait_for("Generation 1,")
        terminal.wait_for_idle()
        assert re.findall(rb"\x1b\[(\d+);1H", terminal.output[start:]) == [b"1", b"13", b"14", b"15"]
        assert b"\x1b[2J" not in terminal.output


@pytest.mark.parametrize(
    ("arguments", "steps", "ending"),
    [
        (("--random", "1", *CLASSROOM), 1, "gen/s"),
        (("--random", "1", *CLASSROOM), 2, "died at 2"),
        (("--random", "0"), 0, "died at 0"),
        (("--random", "0", "--rule", "B0/S"), 2, "repeats from 0, period 2"),
        ((PATTERNS / "eater.txt",), 52, "gen/s"),
        ((PATTERNS / "eater.txt",), 53, "still since 52"),
        ((PATTERNS / "pulsar.txt",), 3, "repeats from 0, period 3"),
    ],
)
def test_the_status_line_tells_the_fate_when_it_comes(arguments, steps, ending):
    with play(*arguments, "--speed", "100", "-g", steps) as terminal:
        assert terminal.wait_for_exit() == 0
        assert generation(terminal) == steps
        assert terminal.lines[0].endswith(ending)


def test_the_fate_counts_from_the_seeds_own_generation(tmp_path):
    seed = tmp_path / "late.rle"
    seed.write_text("#CXRLE Gen=1000\nx = 2, y = 2\n2o$o!\n")
    with play(seed) as terminal:
        terminal.wait_for("still since 1001")


def test_a_note_is_not_hidden_by_the_full_screen():
    with play("--random", "0.5") as terminal:
        terminal.wait_for(lambda: re.search(r"q quits \| --rng \d+", terminal.text))


def test_the_arrows_reach_every_corner_of_a_field_that_does_not_fit():
    field = ("--random", "0.5", "--rng", "1", "--size", "100x40")
    rows = rows_at(0, *field)
    with play(*field, *STANDING_STILL, size=(80, 24)) as terminal:
        terminal.wait_for("arrows scroll")
        terminal.send((UP + LEFT) * 20)
        terminal.wait_for("rows 0-21 of 40 | columns 0-79 of 100")
        assert terminal.lines[1:23] == [row[:80] for row in rows[:22]]
        terminal.send((DOWN + RIGHT) * 20)
        terminal.wait_for("rows 18-39 of 40 | columns 20-99 of 100")
        assert terminal.lines[1:23] == [row[20:] for row in rows[18:]]
        terminal.send("\x1bOA")
        terminal.wait_for("rows 15-36")


def test_f_fits_a_large_field_into_the_window_and_loses_no_cell():
    corners = "0 0\n0 999\n299 0\n299 999\n-1 -1\n"
    with play("--size", "1000x300", *STANDING_STILL, size=(80, 24)) as terminal:
        terminal.send(corners)
        terminal.wait_for("f fits")
        assert set("".join(terminal.lines[1:23])) == {"-"}
        terminal.send("f")
        terminal.wait_for("a character is 14x14 cells")
        assert terminal.lines[1:23] == ["+" + "-" * 70 + "+", *["-" * 72] * 20, "+" + "-" * 70 + "+"]
        terminal.send("f")
        terminal.wait_for("columns 460-539 of 1000")


def test_resizing_down_to_one_cell_and_back():
    expected = rows_at(0, GLIDER)
    with play(GLIDER, *STANDING_STILL) as terminal:
        terminal.wait_for("q quits")
        terminal.resize(1, 1)
        terminal.wait_for(lambda: terminal.lines == ["G"])
        terminal.resize(80, 26)
        terminal.wait_for(lambda: terminal.lines[1:] == expected)


@pytest.mark.parametrize(("key", "status"), [("q", 0), ("?q", 0), (CTRL_C, 130)])
def test_leaving_at_max_speed_restores_the_terminal(key, status):
    with play("--random", "0.4", "--size", "2000x2000", "--speed", "max") as terminal:
        terminal.wait_for(lambda: generation(terminal) > 0)
        assert terminal.modes != terminal.initial_modes
        terminal.send(key)
        assert terminal.wait_for_exit() == status
        assert_restored(terminal)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_a_signal_restores_the_terminal(number):
    with play(GLIDER) as terminal:
        terminal.wait_for("Generation")
        terminal.send_signal(number)
        assert terminal.wait_for_exit() == 128 + number
        assert_restored(terminal)


def test_ctrl_z_hands_the_terminal_back_and_fg_takes_it_again():
    with play(GLIDER, *STANDING_STILL) as terminal:
        terminal.wait_for("q quits")
        terminal.wait_for_idle()
        picture = terminal.text
        terminal.send(CTRL_Z)
        terminal.wait_for_stop()
        assert_restored(terminal)
        terminal.resume()
        terminal.wait_for(lambda: terminal.text == picture)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert_restored(terminal)


def test_a_dumb_terminal_gets_no_escape_codes():
    with play(GLIDER, "-g", "2", env={"TERM": "dumb"}) as terminal:
        assert terminal.wait_for_exit() == 0
        assert re.findall(rb"Generation (\d+)", terminal.output) == [b"0", b"1", b"2"]
        assert b"\x1b" not in terminal.output
