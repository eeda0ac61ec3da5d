"""`life run` with -o, --to and --csv: what is written, and that no work is lost."""

import os
import re
import select
import shlex
import signal
import subprocess
from contextlib import suppress

import pytest
from PIL import Image
from support.programs import EAGER_LIFE, LIFE, PATIENCE, run, run_life
from support.terminal import Terminal

import life
from life.cli.outputs import PopulationLog

ENDLESS = ["gosper_gun", "-g", "1e9", "--engine", "tiles"]
UNDER_WAY = re.compile(rb" [1-9][\d,]* of 1,000,000,000 generations")


def csv_of(universe, generations):
    rows = enumerate(universe.populations(generations), universe.generation)
    return "generation,population\n" + "".join(f"{generation},{count}\n" for generation, count in rows)


def test_a_saved_run_goes_on_where_it_stopped(tmp_path):
    first = run_life("run", "acorn", "-g", 1000, "-o", "a.mc.gz", cwd=tmp_path)
    assert first.stdout.startswith("Generation 1000, population")
    second = run_life("run", "a.mc.gz", "-g", 4206, "-o", "a.mc.gz", cwd=tmp_path)
    assert second.stdout.startswith("Generation 5206, population 633\n")
    assert life.load(tmp_path / "a.mc.gz") == life.pattern("acorn").step(5206)


@pytest.mark.parametrize("words", ["--to rle", "-o -", "-o /dev/stdout", "-o /dev/fd/1 --to rle"])
def test_a_file_on_stdout_takes_the_place_of_the_report(words):
    assert run_life("run", "glider", *words.split()).stdout == life.pattern("glider").to_text()


@pytest.mark.parametrize(
    ("words", "opening"),
    [
        ("langtons_ant --to board", "life: a board holds only two states"),
        ("langtons_ant -o ant.txt", "life: ant.txt: a board holds only two states"),
        ("glider -g 4 --to life106", "life: note: Life 1.06 drops the generation"),
    ],
)
def test_what_a_format_lacks_is_said_of_a_file_and_never_of_stdout(words, opening, tmp_path):
    assert run_life("run", *words.split(), cwd=tmp_path).stderr.startswith(opening)


def test_stdout_is_appended_to_where_the_shell_says_so(tmp_path):
    (tmp_path / "log").write_text("before\n")
    run(["sh", "-c", '"$@" >> log', "sh", *LIFE, "run", "glider", "-o", "/dev/stdout"], cwd=tmp_path)
    assert (tmp_path / "log").read_text() == "before\n" + life.pattern("glider").to_text()


def test_the_csv_has_every_generation_across_batches():
    seed = "#CXRLE Gen=50\nx = 4, y = 4\n2o$o$3bo$2b2o!"
    assert run_life("run", "-g", 40000, "--csv", "-", stdin=seed).stdout == csv_of(life.parse(seed), 40000)


def test_a_gif_and_a_csv_come_from_one_run(tmp_path):
    result = run_life("run", "acorn", "-g", 30, "-o", "a.gif", "--csv", "a.csv", cwd=tmp_path)
    assert result.stdout.startswith("Generation 30,")
    assert (tmp_path / "a.csv").read_text() == csv_of(life.pattern("acorn"), 30)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 31


def test_a_png_shows_the_last_generation(tmp_path):
    run_life("run", "gosper_gun", "-g", "1e30", "-o", "a.png", cwd=tmp_path)
    with Image.open(tmp_path / "a.png") as image:
        assert image.tobytes() == life.pattern("gosper_gun").step(10**30).to_image().tobytes()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o absent/a.rle", "absent/a.rle: cannot write: its folder does not exist"),
        ("--csv absent/a.csv", "absent/a.csv: cannot write"),
        ("-o . --to rle", "it is a folder"),
        ("-o a.doc", "the name gives no format"),
        ("-o a.rle --csv ./a.rle", "the same file"),
        ("--csv gun.rle", "a pattern's file"),
        ("--csv a.csv.gz", "plain text"),
    ],
)
def test_a_bad_output_is_reported_before_the_run(words, cause, tmp_path):
    result = run_life("run", *ENDLESS, *words.split(), cwd=tmp_path)
    assert result.returncode != 0 and cause in result.stderr
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("seed", [["board.csv"], []], ids=["named", "on stdin"])
def test_the_csv_never_replaces_the_seed(seed, tmp_path):
    (board := tmp_path / "board.csv").write_text("0,1,0\n0,1,0\n0,1,0\n")
    result = run_life("run", *seed, "--csv", "./board.csv", stdin=board, cwd=tmp_path)
    assert result.returncode == 2 and "a pattern's file" in result.stderr
    assert board.read_text() == "0,1,0\n0,1,0\n0,1,0\n"


def stop_a_long_run(number, folder, *outputs):
    with Terminal([*EAGER_LIFE, "run", *ENDLESS, *outputs], cwd=folder, size=(200, 30)) as terminal:
        terminal.wait_for(lambda: UNDER_WAY.search(terminal.output))
        terminal.send_signal(number)
        terminal.watch(0.005)
        with suppress(ProcessLookupError):
            terminal.send_signal(number)  # as `timeout` does
        assert terminal.wait_for_exit() in (128 + number, -number)  # the echo may come as Python exits
        return terminal.text


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_the_generation_reached_and_says_how_to_go_on(number, tmp_path):
    (tmp_path / "my gun.rle").write_text("old")
    screen = stop_a_long_run(number, tmp_path, "-o", "my gun.rle")
    _, _, saved, _, left, *rest = shlex.split(screen.split("to go on: ")[1])
    reached = life.load(tmp_path / saved)
    assert reached == life.pattern("gosper_gun").step(reached.generation)
    assert (reached.generation + int(left), rest) == (10**9, ["-o", "my gun.rle"])
    assert (tmp_path / "my gun.rle").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == [f"my gun.gen{reached.generation}.rle", "my gun.rle"]


def test_a_closed_terminal_saves_the_generation_reached(tmp_path):
    master, slave = os.openpty()
    at_terminal = ["sh", "-c", 'exec "$@" <> "$0" >&0 2>&0', os.ttyname(slave)]
    command = [*at_terminal, *EAGER_LIFE, "run", *ENDLESS, "-o", "gun.rle"]
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True) as process:
        try:
            shown = b""
            while not UNDER_WAY.search(shown):
                assert select.select([master], [], [], PATIENCE)[0], "no progress bar came"
                shown += os.read(master, 4096)
            os.close(master)
            assert process.wait(PATIENCE) == 128 + signal.SIGHUP
        finally:
            process.kill()
            os.close(slave)
    (saved,) = tmp_path.iterdir()
    reached = life.load(saved)
    assert saved.name == f"gun.gen{reached.generation}.rle"
    assert reached == life.pattern("gosper_gun").step(reached.generation)


@pytest.mark.parametrize("share_written", [0, 0.5, 1])
def test_ctrl_c_while_populations_are_written_loses_and_repeats_none(share_written, tmp_path, monkeypatch):
    def write_and_be_interrupted(lines):
        monkeypatch.undo()
        log._file.write(lines[: int(len(lines) * share_written)])
        raise KeyboardInterrupt

    gun = life.pattern("gosper_gun")
    with pytest.raises(KeyboardInterrupt), PopulationLog(gun._handle, str(tmp_path / "a.csv")) as log:
        log.advance(10, lambda _: True)
        monkeypatch.setattr(log._file, "write", write_and_be_interrupted)
        log.advance(20, lambda _: True)
    assert (tmp_path / "a.gen30.csv").read_text() == csv_of(life.pattern("gosper_gun"), 30)


def test_ctrl_c_keeps_the_populations_so_far(tmp_path):
    stop_a_long_run(signal.SIGINT, tmp_path, "--csv", "a.csv")
    (saved,) = tmp_path.iterdir()
    lines = saved.read_text().splitlines()
    reached = life.pattern("gosper_gun").step(len(lines) - 2)
    assert saved.name == f"a.gen{reached.generation}.csv"
    assert lines[-1] == f"{reached.generation},{reached.population}"


def test_a_quick_run_that_the_format_cannot_hold_only_points_to_macrocell(tmp_path):
    result = run_life("run", "gosper_gun", "-g", "1e30", "-o", "a.cells", cwd=tmp_path)
    assert result.returncode == 1 and ".mc" in result.stderr
    assert not (tmp_path / "a.cells").exists()


def test_a_long_run_that_the_format_cannot_hold_is_kept(tmp_path):
    program = (
        "import life.cli.outputs as o; o.WORTH_KEEPING_SECONDS = 0; import life.cli as c; exit(c.main())"
    )
    result = run([LIFE[0], "-c", program, "run", "gosper_gun", "-g", "1e30", "-o", "a.cells"], cwd=tmp_path)
    assert result.returncode == 1 and f"is saved as a.gen{10**30}.mc" in result.stderr
    assert life.load(tmp_path / f"a.gen{10**30}.mc") == life.pattern("gosper_gun").step(10**30)


def test_running_out_of_memory_keeps_the_generation_reached(tmp_path):
    words = "spacefiller -g 1e6 --engine tiles --memory 2 -o a.rle"
    result = run_life("run", *words.split(), cwd=tmp_path)
    assert result.returncode == 1 and "out of memory" in result.stderr and "to go on" in result.stderr
    (saved,) = tmp_path.iterdir()
    reached = life.load(saved)
    assert reached == life.pattern("spacefiller").step(reached.generation)
