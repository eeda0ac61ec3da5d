"""`python -m life` in a real pseudo-terminal."""

import os
import re
import signal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.programs import LIFE, PATTERNS
from support.terminal import CTRL_C, CTRL_D, CTRL_Z, DOWN, ENTER, ESCAPE, RIGHT, UP, Terminal

import life
from life.player import events
from life.player.events import Mouse, decode

UTF8 = {"LC_ALL": "C.UTF-8", "NO_COLOR": ""}
SLOW = ("--speed", "0.001")  # so only keys move time
ENDLESS_SOUP = ("--random", "0.3", "--rng", "1", "--size", "1024x1024", "--rule", "B2/S")
CURSOR, MOUSE_DRAGS, ALTERNATE_SCREEN = 25, 1002, 1049
WHEEL_UP, LEFT_BUTTON, LEFT_DRAG, RELEASE = 64, 0, 32, 3


def play(*arguments, env=None, size=(80, 24), **options):
    return Terminal([*LIFE, *arguments], env=UTF8 | (env or {}), size=size, **options)


def generation(terminal):
    found = re.search(r"Gen(?:eration)? (\d+),", terminal.text)
    return int(found[1]) if found else -1


def live(terminal):
    return {(x, y) for y, line in enumerate(terminal.lines) for x, glyph in enumerate(line) if glyph == "#"}


def mouse(button, column, row):
    return f"\x1b[<{button};{column + 1};{row + 1}M"


def assert_restored(terminal):
    assert terminal.modes == terminal.initial_modes
    assert terminal.has_private_mode(CURSOR)
    assert not terminal.has_private_mode(MOUSE_DRAGS)
    assert not terminal.has_private_mode(ALTERNATE_SCREEN)
    assert b"Traceback" not in terminal.output


def test_keys_work_while_stdin_is_a_file():
    with play("--speed", "20", stdin=PATTERNS / "gosper_gun.txt") as terminal:
        terminal.wait_for(lambda: generation(terminal) >= 3)
        terminal.send(" r")
        terminal.wait_for("Generation 0, population 36 | paused")
        terminal.send("nnnb+")
        terminal.wait_for("Generation 2, population 43 | paused (50 gen/s)")
        terminal.wait_for(lambda: len(live(terminal)) == 43)
        assert terminal.output.isascii()


@pytest.mark.parametrize("stdin", [None, Path(os.devnull)])
def test_with_no_seed_it_plays_a_library_pattern_and_says_which(stdin):
    with play(stdin=stdin) as terminal:
        terminal.wait_for(lambda: generation(terminal) >= 1)
        assert terminal.output.count(b"this is gun_and_eater") >= 2  # on stderr, then on the full screen


@pytest.mark.parametrize(
    ("ending", "status"), [("q", 0), (CTRL_C, 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_the_terminal_is_restored_at_the_end(ending, status):
    with play(*ENDLESS_SOUP, "--speed", "max", env={"TERM": "xterm"}) as terminal:
        terminal.wait_for(lambda: b"max speed" in terminal.output)
        assert terminal.has_private_mode(ALTERNATE_SCREEN)
        assert terminal.has_private_mode(MOUSE_DRAGS)
        (terminal.send if isinstance(ending, str) else terminal.send_signal)(ending)
        assert terminal.wait_for_exit() == status
        assert_restored(terminal)


def test_ctrl_z_restores_the_terminal_and_fg_takes_it_back():
    with play("glider", *SLOW) as terminal:
        terminal.wait_for("q quit")
        for count in (1, 2):
            terminal.send(CTRL_Z)
            terminal.wait_for_stop()
            assert_restored(terminal)
            terminal.screen.reset()
            terminal.resume()
            terminal.wait_for("q quit")
            terminal.send("n")
            terminal.wait_for(f"Generation {count}, population 5")
            assert terminal.has_private_mode(MOUSE_DRAGS)


def test_ctrl_s_does_not_freeze_the_screen_and_ctrl_l_redraws_it():
    with play("glider", *SLOW) as terminal:
        terminal.wait_for("q quit")
        terminal.send("\x13n")
        terminal.wait_for("Generation 1,")
        terminal.wait_for_idle()
        terminal.screen.reset()
        terminal.send("\x0c")
        terminal.wait_for("Generation 1,")


def test_a_stopped_game_can_be_killed():
    with play("glider") as terminal:
        terminal.wait_for("q quit")
        terminal.send(CTRL_Z)
        terminal.wait_for_stop()
        terminal.send_signal(signal.SIGTERM)
        terminal.resume()
        assert terminal.wait_for_exit() == 128 + signal.SIGTERM
        assert_restored(terminal)


def test_resizing_down_to_one_character_and_back():
    with play("blinker", "--speed", "max", env={"LINES": "5", "COLUMNS": "20"}) as terminal:
        terminal.wait_for("period 2")
        for size in ((10, 3), (1, 1), (2, 40), (120, 40)):
            terminal.resize(*size)
            terminal.wait_for(lambda: any(line.startswith("G") for line in terminal.lines[-2:]))
        terminal.wait_for(lambda: "q quit" in terminal.lines[39] and len(live(terminal)) == 3)


@pytest.mark.linux
def test_paused_it_writes_nothing_and_hardly_runs():
    with play("acorn", *SLOW) as terminal:
        terminal.wait_for("q quit")
        terminal.send("n")
        terminal.wait_for("Space play")
        terminal.wait_for_idle()
        before = terminal.cpu_seconds
        assert terminal.watch(1.2) == b""
        assert terminal.cpu_seconds - before < 0.012


def test_a_frame_sends_only_what_changed():
    with play("blinker", *SLOW, size=(200, 50)) as terminal:
        terminal.wait_for("q quit")
        terminal.send("nn")
        terminal.wait_for("period 2")
        terminal.wait_for_idle()
        start = len(terminal.output)
        terminal.send("n")
        terminal.wait_for("Generation 3")
        terminal.wait_for_idle()
        assert len(terminal.output) - start < 200


def test_generations_end_the_game_and_leave_the_last_screen():
    with play("glider", "-g", "8", "--speed", "100") as terminal:
        assert terminal.wait_for_exit() == 0
        assert_restored(terminal)
        assert terminal.output.rstrip().splitlines()[-1].startswith(b"Generation 8, population 5")


def test_keys_answer_during_an_endless_jump():
    with play(*ENDLESS_SOUP, *SLOW) as terminal:
        terminal.wait_for("q quit")
        terminal.send("g1e12" + ENTER)
        terminal.wait_for("going to 1e12: 0%")
        terminal.send("p")
        terminal.wait_for("-- Population")
        terminal.send(ESCAPE)
        terminal.wait_for("the jump is cancelled")


def test_arrows_dragging_and_the_wheel_move_the_view():
    with play("block", *SLOW) as terminal:
        terminal.wait_for("q quit")
        assert min(live(terminal)) == (39, 10)
        terminal.send(RIGHT + UP + UP + DOWN)
        terminal.wait_for(lambda: min(live(terminal), default=None) == (29, 12))
        terminal.send(mouse(LEFT_BUTTON, 5, 5) + mouse(LEFT_DRAG, 9, 4) + mouse(LEFT_DRAG, 15, 2))
        terminal.wait_for(lambda: min(live(terminal), default=None) == (39, 9))
        terminal.send(mouse(RELEASE, 15, 2) + mouse(WHEEL_UP, 39, 9))
        terminal.wait_for(lambda: len(live(terminal)) == 16)


@pytest.mark.parametrize(
    ("sent", "event"),
    [
        (b"\x1b[A", events.UP),
        (b"\x1bOD", events.LEFT),
        (b"\x1b[1;5C", events.RIGHT),
        (b"\x1b[6~", events.PAGE_DOWN),
        (b"\x1b[4~", events.END),
        (b"\x1b", events.ESCAPE),
        (b"\r", events.ENTER),
        (b"\x1b[<16;300;2M", Mouse("press", 299, 1)),
        (b"\x1b[<0;3;2m", Mouse("release", 2, 1)),
        (b"\x1b[Ma\xe9!", Mouse("wheel down", 200, 0)),
        (b"\x1b[<34;3;2M", Mouse("right drag", 2, 1)),
        (b"\x1b[3~", events.DELETE),
        (b"\x1b[<1;3;2M", None),
        (b"\x1b[?1;2c", None),
        (b"\x1b[15~", None),
        (b"\x1b[[A", None),
    ],
)
def test_a_sequence_is_one_event_or_none(sent, event):
    assert decode(sent) == (event, b"")
    assert decode(sent + b"n") == (event, b"n")


@given(st.lists(st.sampled_from([b"\x1b", b"[", b"O", b"<", b"M", b";", b"1", b"~"]) | st.binary(max_size=2)))
def test_any_bytes_are_used_up_as_events(pieces):
    unread = b"".join(pieces)
    while unread:
        event, rest = decode(unread)
        assert len(rest) < len(unread) and unread.endswith(rest)
        assert not isinstance(event, Mouse) or min(event.column, event.row) >= 0
        unread = rest


def test_drawing_on_a_blank_field_and_saving_it(tmp_path):
    with play("--blank", "--size", "20x10") as terminal:
        terminal.wait_for("Enter toggle")
        terminal.send(mouse(LEFT_BUTTON, 35, 9) + mouse(LEFT_DRAG, 37, 9) + mouse(RELEASE, 37, 9))
        terminal.wait_for(lambda: live(terminal) == {(35, 9), (36, 9), (37, 9)})
        terminal.send("q")
        terminal.wait_for("not saved")
        terminal.send(f"w{tmp_path}/é.rle{ENTER}q")
        assert terminal.wait_for_exit() == 0
    assert life.load(tmp_path / "é.rle").population == 3


@pytest.mark.parametrize(("no_color", "colours"), [("", {"green", "default"}), ("1", {"default"})])
def test_colour_marks_births_on_the_theme_s_own_background(no_color, colours):
    with play("blinker", *SLOW, env={"NO_COLOR": no_color}) as terminal:
        terminal.wait_for("q quit")
        terminal.send("n")
        terminal.wait_for("Space play")
        terminal.wait_for_idle()
        characters = [terminal.screen.buffer[y][x] for x, y in live(terminal)]
        assert {character.fg for character in characters} == colours
        assert {character.bg for character in characters} == {"default"}


def test_a_key_cycles_the_styles():
    with play("block", *SLOW, "--style", "blocks") as terminal:
        terminal.wait_for(lambda: set(terminal.text) & set("▀▄█"))
        terminal.send("s")
        terminal.wait_for(lambda: re.search("[\u2801-\u28ff]", terminal.text))
        terminal.send("s")
        terminal.wait_for("##")


@pytest.mark.parametrize("env", [{"LC_ALL": "C"}, {"LC_ALL": "xx_XX.ISO-8859-1"}])
def test_without_utf8_it_falls_back_to_ascii(env, tmp_path):
    (tmp_path / "a.rle").write_text("#N Café\nx = 2, y = 2\n2o$2o!")
    with play(tmp_path / "a.rle", *SLOW, "--style", "braille", env=env) as terminal:
        terminal.wait_for(
            lambda: all(text in terminal.text for text in ("needs a UTF-8 locale", "##", "Caf?"))
        )
        assert terminal.output.isascii()


@pytest.mark.parametrize("term", ["dumb", "no-such-terminal", ""])
def test_a_dumb_terminal_gets_no_escape_codes(term):
    with play("glider", *SLOW, env={"TERM": term}) as terminal:
        terminal.wait_for("q quit")
        terminal.send("n")
        terminal.wait_for("Generation 1, population 5")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert_restored(terminal)
        assert b"\x1b" not in terminal.output


def test_escapes_in_a_file_and_in_its_name_never_reach_the_terminal(tmp_path):
    path = tmp_path / "\x1b]0;title\x07.rle"
    path.write_text("#C a remark \x1b]0;title\x07 \u009b2J\nx = 2, y = 2\n2o$2o!")
    with play(path, *SLOW) as terminal:
        terminal.wait_for("q quit")
        terminal.send("d")
        terminal.wait_for("a remark")
        terminal.wait_for_idle()
        assert terminal.screen.title == ""
        assert b"\x07" not in terminal.output
        assert "\u009b".encode() not in terminal.output


def test_a_bad_typed_pair_is_answered_at_once_and_the_rest_goes_on():
    with play("-", "--size", "10x5", *SLOW, size=(140, 24)) as terminal:
        terminal.wait_for("rows 0-4, columns 0-9")
        terminal.send("1 1\n7 3\n")
        terminal.wait_for("stdin:2:")
        terminal.send("1 x\n")
        terminal.wait_for("stdin:3:")
        terminal.send("1 2\n-1 -1\n")
        terminal.wait_for("Generation 0, population 2")


def test_a_file_can_be_pasted_in_place_of_pairs():
    with play("-", *SLOW) as terminal:
        terminal.wait_for("-1 -1")
        terminal.send("x = 3, y = 3\nbo$2bo$3o!\n" + CTRL_D)
        terminal.wait_for("Generation 0, population 5")


def test_typing_nothing_is_an_error():
    with play("-") as terminal:
        terminal.send(CTRL_D)
        assert terminal.wait_for_exit() == 1
        assert "no pairs were typed" in terminal.text
