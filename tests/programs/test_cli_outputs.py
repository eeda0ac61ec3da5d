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
from support.census import running
from support.programs import EAGER_LIFE, LIFE, PATIENCE, call_life, run, run_life
from support.terminal import Terminal

import life
from life._binding.handle import Handle
from life._files import saving
from life.cli.outputs import Outputs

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


@pytest.mark.parametrize("text", ["0,1,0\n0,1,0\n0,1,0\n", "generation,population,mine\n0,5,1\n"])
@pytest.mark.parametrize("line", ['"$@" seed', '"$@" < seed', 'cat seed | "$@"', '"$@" glider'])
def test_the_csv_replaces_no_file_but_its_own(line, text, tmp_path):
    (tmp_path / "seed").write_text(text)
    result = run(["sh", "-c", line, "sh", *LIFE, "run", "--csv", "./seed"], cwd=tmp_path)
    assert result.returncode == 2 and "replaces only a file that it wrote" in result.stderr
    assert (tmp_path / "seed").read_text() == text


@pytest.mark.parametrize(
    "old", ["", "generation,population\n0,1\n", "\ufeffgeneration,population\r\n0,1\r\n"]
)
def test_the_csv_replaces_its_own_or_an_empty_one(old, tmp_path):
    (path := tmp_path / "a.csv").write_bytes(old.encode())
    assert call_life("run", "glider", "-g", 2, "--csv", path).returncode == 0
    assert path.read_text() == csv_of(life.pattern("glider"), 2)


@pytest.mark.parametrize("pick", [[], ["--pick", "1"], ["--pick", "2"]])
@pytest.mark.parametrize("line", ['"$@" post.rle', '"$@" link', '"$@" < post.rle', 'gzip < post.rle | "$@"'])
def test_one_pattern_does_not_replace_the_post_that_it_came_from(line, pick, tmp_path):
    (tmp_path / "post.rle").write_text(post := "x = 3, y = 1\n3o!\n\nand:\n\nx = 2, y = 2\n2o$2o!\n")
    (tmp_path / "link").symlink_to("post.rle")
    result = run(["sh", "-c", line, "sh", *LIFE, "run", *pick, "-o", "post.rle"], cwd=tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1) and "holds 2 patterns" in result.stderr
    assert (tmp_path / "post.rle").read_text() == post


@pytest.mark.parametrize(
    ("made", "words", "lost"),
    [
        ("--random 0.5 -o a.npy", "--rule HighLife", "the rule B36/S23"),
        ("--random 0.5 -o a.npy", "--edges dead", "field with dead edges"),
        ("--random 0.5 -o a.npy", "--rule B3/S23:T80+1,25", "torus"),
        ("--random 0.5 -o a.npy", "", None),
        ("glider --rule HighLife -o a.lif", "--to life106", "the rule B36/S23"),
        ("glider -o a.lif", "--to life106", "its name and comments"),
        ("glider --to life106 -o a.lif", "--to life106", None),
        ("glider --size 9x9 -o a.rle", "--to apgcode", "9x9 torus"),
        ("glider -o a.png", "--crop 0,0,1,1", "its cells"),
        ("gosper_gun -o a.png", "-g 10000", "its cells"),
        ("glider -o a.png", "--theme dark", None),
    ],
)
def test_an_export_replaces_the_seed_only_if_it_loses_nothing(made, words, lost, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call_life("run", *made.split())
    (seed,) = tmp_path.iterdir()
    before, later = seed.read_bytes(), life.load(seed).step(4)
    result = call_life("run", seed, "-g", 4, *words.split(), "-o", seed)
    if lost:
        assert result.returncode == 1 and lost in result.stderr and seed.read_bytes() == before
    else:
        assert result.returncode == 0 and life.load(seed) == later


def test_a_closed_pipe_ends_the_csv_but_not_the_run_that_is_to_be_saved(tmp_path):
    line = '{ "$@"; echo $? > status; } | head -n 2'
    words = ["sh", "-c", line, "sh", *LIFE, "run", "glider", "-g", "1e9", "--csv", "-"]
    for more, status in ([], "141\n"), (["-o", "a.rle"], "0\n"):
        result = run([*words, *more], cwd=tmp_path)
        assert (result.stdout, result.stderr) == ("generation,population\n0,5\n", "")
        assert (tmp_path / "status").read_text() == status
    assert life.load(tmp_path / "a.rle") == life.pattern("glider").step(10**9)


@pytest.mark.posix
def test_ctrl_c_during_a_write_to_a_full_pipe_leaves_whole_lines_up_to_the_rescue(tmp_path):
    command = *LIFE, "run", "glider", "-g", "1e9", "--csv", "-", "-o", "a.rle"
    with running(*command, cwd=tmp_path, stdout=subprocess.PIPE, bufsize=0) as process:
        start = b""
        while b"\n1,5\n" not in start:  # the rest of that write is more than a pipe holds
            start += process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        text = (start + process.stdout.read()).decode()
        assert process.wait(PATIENCE) == 130
    (saved,) = tmp_path.iterdir()
    assert text == csv_of(life.pattern("glider"), life.load(saved).generation)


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
    assert (reached.generation + int(left), rest) == (10**9, ["--engine", "tiles", "-o", "my gun.rle"])
    assert (tmp_path / "my gun.rle").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == [f"my gun.gen{reached.generation}.rle", "my gun.rle"]


@pytest.mark.posix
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


@pytest.fixture
def stop_at(monkeypatch):
    """Takes a generation. A run that comes there gets Ctrl-C, in its steps or else in its save."""
    stops, advance, series, save = [], Handle.advance, Handle.series, saving.save

    def interrupt_if_due(handle):
        if stops and handle.generation() == stops[0]:
            stops.clear()
            signal.raise_signal(signal.SIGINT)

    def advance_singly(handle, generations, keep_going=None):
        for _ in range(generations):
            interrupt_if_due(handle)
            advance(handle, 1)

    def series_to_stop(handle, populations, keep_going):
        if stops and stops[0] - handle.generation() < len(populations):
            series(handle, memoryview(populations)[: stops[0] - handle.generation()])
            return interrupt_if_due(handle)
        return series(handle, populations, keep_going)

    monkeypatch.setattr(Handle, "advance", advance_singly)
    monkeypatch.setattr(Handle, "series", series_to_stop)
    monkeypatch.setattr(saving, "save", lambda it, *a, **k: interrupt_if_due(it) or save(it, *a, **k))
    return stops.append


@pytest.mark.parametrize(
    "line",
    [
        "acorn -o 'my a.rle' --csv a.csv --json --threads 1 --engine tiles",
        "acorn --csv=--a.csv",
        "acorn --rule HighLife --size 40x30 --edges klein -oa.mc.gz --csv a.csv",
        "--random 0.4 --rng 3 --size 30x20 --rule 345/2/4 --output a.npy",
        "glider --to cells -o=-a.txt",
        "glider --rule B013/S23 -o a.rle --csv a.csv",
        "langtons_loop -o a.png --cell 3 --theme dark --crop -1,-2,30,40",
        "glider -o a.svg --explain '--caption=--a b'",
        "lwss -o a.gif --loop --fps 0.5 --csv a.csv",
    ],
)
def test_going_on_gives_the_same_files_as_a_run_that_was_never_stopped(line, stop_at, tmp_path, monkeypatch):
    for name in "straight", "stopped":
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "straight")
    straight = call_life("run", "-g", 30, *shlex.split(line))
    monkeypatch.chdir(tmp_path / "stopped")
    words = ["life", "run", "-g", 30, *shlex.split(line)]
    for generation in (7, 18, 30) if re.search(r"\.(rle|mc|npy|txt|png|svg)", line) else (7, 18):
        stop_at(generation)
        stopped = call_life(*words[1:])
        assert stopped.returncode == 130
        words = shlex.split(stopped.stderr.split("to go on: ")[1])
    last = call_life(*words[1:])
    assert (last.returncode, straight.returncode) == (0, 0)
    assert last.stdout.splitlines()[:2] == straight.stdout.splitlines()[:2]  # the third names the engine
    files = list((tmp_path / "straight").iterdir())
    assert files and all(
        (tmp_path / "stopped" / file.name).read_bytes() == file.read_bytes() for file in files
    )


def test_a_stopped_film_offers_no_command_that_would_film_only_the_rest(stop_at, tmp_path):
    stop_at(7)
    result = call_life("run", "glider", "-g", 30, "-o", tmp_path / "a.gif")
    assert "to go on:" not in result.stderr and "run the same command again" in result.stderr
    assert life.load(tmp_path / "a.gen7.rle") == life.pattern("glider").step(7)


@pytest.mark.parametrize(
    "text", ["", "generation,population\n", "generation,population\n0,6\n", "x,y\n0,5\n"]
)
def test_earlier_populations_must_lead_up_to_the_seed(text, tmp_path):
    (tmp_path / "old.csv").write_text(text)
    result = call_life("run", "glider", "--csv", tmp_path / "a.csv", "--csv-from", tmp_path / "old.csv")
    assert result.returncode == 1 and "ends in 0,5" in result.stderr and os.listdir(tmp_path) == ["old.csv"]


def test_a_run_is_rescued_at_home_if_its_folder_has_gone(stop_at, tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr(Outputs, "_check_format_holds", lambda *_: (tmp_path / "out").rmdir())
    stop_at(7)
    assert call_life("run", "glider", "-g", 30, "-o", tmp_path / "out" / "a.rle").returncode == 130
    assert life.load(tmp_path / "a.gen7.rle") == life.pattern("glider").step(7)


def test_ctrl_c_keeps_the_populations_so_far(tmp_path):
    stop_a_long_run(signal.SIGINT, tmp_path, "--csv", "a.csv")
    saved, cells = sorted(tmp_path.iterdir())
    lines = saved.read_text().splitlines()
    reached = life.pattern("gosper_gun").step(len(lines) - 2)
    assert saved.name == f"a.gen{reached.generation}.csv" and life.load(cells) == reached
    assert lines[-1] == f"{reached.generation},{reached.population}"


def test_a_quick_run_that_the_format_cannot_hold_only_points_to_macrocell(tmp_path):
    result = run_life("run", "gosper_gun", "-g", "1e30", "-o", "a.cells", cwd=tmp_path)
    assert result.returncode == 1 and ".mc" in result.stderr
    assert not (tmp_path / "a.cells").exists()


def test_a_long_run_that_the_format_cannot_hold_is_kept(tmp_path):
    program = "import life.cli as c; c.console.WORTH_KEEPING_SECONDS = 0; exit(c.main())"
    result = run([LIFE[0], "-c", program, "run", "gosper_gun", "-g", "1e30", "-o", "a.cells"], cwd=tmp_path)
    assert result.returncode == 1 and f"is saved as a.gen{10**30}.mc" in result.stderr
    assert life.load(tmp_path / f"a.gen{10**30}.mc") == life.pattern("gosper_gun").step(10**30)


def test_running_out_of_memory_keeps_the_generation_reached(tmp_path):
    words = "spacefiller -g 1e6 --engine tiles --memory 2 -o a.rle"
    result = run_life("run", *words.split(), cwd=tmp_path)
    assert result.returncode == 1 and "out of memory" in result.stderr and "to go on" in result.stderr
    assert "--memory" not in result.stderr.split("to go on")[1]
    (saved,) = tmp_path.iterdir()
    reached = life.load(saved)
    assert reached == life.pattern("spacefiller").step(reached.generation)


def test_a_field_too_large_for_pbm_is_refused_before_the_run(tmp_path):
    seed = ("glider", "--rule", "Life:T1000000,1000000")
    result = run_life("run", *seed, "-g", "8", "-o", "out.pbm", cwd=tmp_path)
    assert result.returncode and result.stderr.count("\n") == 1 and "too big for PBM" in result.stderr
    assert not list(tmp_path.glob("out*"))
