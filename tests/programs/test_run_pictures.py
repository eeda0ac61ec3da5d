"""The options of `life run` for pictures."""

import shlex

import pytest
from PIL import Image
from support.pictures import frames_in
from support.programs import call_life

import life

ENDLESS = "--random 0.4 --rng 1 --size 3000x3000 -g 10^12"


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def life_run(line):
    return call_life("run", *shlex.split(line))


@pytest.mark.parametrize(
    ("name", "words", "keywords"),
    [
        (
            "a.png",
            "--cell 9 --theme Dark --crop -4,-3,9,5",
            {"cell": 9, "theme": "dark", "crop": (-4, -3, 9, 5)},
        ),
        ("a.png", "'--crop=[-9, -9, -1, -1]'", {"crop": (-9, -9, -1, -1)}),
        ("a.svg", "--explain --caption '-1 & <2>'", {"explain": True, "caption": "-1 & <2>"}),
    ],
)
def test_a_still_is_the_same_as_from_python(name, words, keywords, tmp_path):
    assert life_run(f"acorn -g 9 -o {name} {words}").returncode == 0
    life.pattern("acorn").step(9).save(tmp_path / f"python-{name}", **keywords)
    assert (tmp_path / name).read_bytes() == (tmp_path / f"python-{name}").read_bytes()


def test_a_film_is_the_same_as_from_python(tmp_path):
    result = life_run("lwss -g 40 --follow --fps 2.5 --cell 6 --theme print -o a.gif --csv a.csv")
    assert result.stdout.startswith("Generation 40,") and len((tmp_path / "a.csv").read_text().split()) == 42
    life.animate(life.pattern("lwss"), 40, follow=True, fps=2.5, cell=6, theme="print").save(
        tmp_path / "b.gif"
    )
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "b.gif").read_bytes()
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.info["duration"] == 400


def test_a_loop_says_what_it_shows(tmp_path):
    result = life_run("gosper_gun -g 300 --loop --crop -2,-2,45,25 -o a.gif")
    assert result.stderr == "life: note: the loop has a period of 30, from generation 300, in 30 frames\n"
    assert len(frames_in(tmp_path / "a.gif")) == 30


@pytest.mark.parametrize(
    ("words", "status", "complaint"),
    [
        ("--cell 4", 2, "--cell applies only to a picture saved as .png, .svg, .gif or .mp4"),
        ("--theme dark --to rle", 2, "--theme applies only"),
        ("--crop 0,0,1,1 -o a.rle", 2, "--crop applies only"),
        ("--fps 5 -o a.png", 2, "--fps applies only to a picture saved as .gif"),
        ("--follow -o a.svg", 2, "--follow applies only"),
        ("--loop --json", 2, "--loop applies only"),
        ("--caption '' -o a.png", 2, "--caption applies only to a picture saved as .svg"),
        ("--explain -o a.gif", 2, "--explain applies only"),
        ("--fps 0 -o a.gif", 2, "fps must be a number from 0.01 to 50"),
        ("--fps nan -o a.gif", 2, "fps must be a number"),
        ("--fps fast -o a.gif", 2, "'fast' is not a number"),
        ("--crop 1,2,3 -o a.png", 2, "write LEFT,TOP,RIGHT,BOTTOM"),
        ("-o a.png --crop", 2, "as in --crop LEFT,TOP,RIGHT,BOTTOM"),
        ("--crop 3,3,1,1 -o a.png", 2, "ends before it starts"),
        ("--crop -1,0,5,5 -o a.png", 1, "columns are 0 to 2999"),
        ("--cell 6 -o a.png", 1, "a cell of at most 5"),
        ("--explain -o a.svg", 1, "explains at most"),
        ("--follow --edges dead -o a.gif", 1, "follow needs the plane"),
        ("--loop --cell 6 -o a.gif", 1, "a cell of at most 5"),
        ("-o a.svg.gz", 1, "neither gzipped"),
    ],
)
def test_a_refusal_is_one_line_and_comes_before_the_run(words, status, complaint, tmp_path):
    result = life_run(f"{ENDLESS} {words}")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert complaint in result.stderr and list(tmp_path.iterdir()) == []
