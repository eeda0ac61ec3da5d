"""Reading a command line. argparse differs between versions of Python, and what users type must not."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support.programs import run_life

from life.cli import explain, find, run
from life.cli.arguments import COMMANDS
from life.cli.console import UsageError


@pytest.mark.parametrize(
    "line",
    [
        "block gun -g 9",
        "-g9 block gun",
        "block -g=9 gun",
        "block --generations 9 gun",
        "--generations=9 -- block gun",
        "block -g 1 -g 9 -- gun",
    ],
)
def test_options_go_anywhere_in_any_spelling(line):
    options = find.make_parser().parse(line.split())
    assert (options.pattern, options.seed, options.generations) == ("block", "gun", 9)


def test_after_two_dashes_every_word_is_an_operand():
    options = find.make_parser().parse(["--", "--json", "--"])
    assert (options.pattern, options.seed, options.json) == ("--json", "--", False)


@pytest.mark.parametrize("value", ["-", "-#", "-g", "-1,1", "-a b", "=", "a=b", ""])
@pytest.mark.parametrize(("flag", "name"), [("-o", "output"), ("--alive", "alive")])
def test_a_value_is_taken_as_it_is_typed(flag, name, value):
    assert getattr(run.make_parser().parse([flag, value, "-"]), name) == value


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("--gen 4", "unknown option --gen: did you mean --generations?"),
        ("--jsno", "unknown option --jsno: did you mean --json?"),
        ("--sise=3x3", "unknown option --sise: did you mean --size?"),
        ("-x", "unknown option -x: see `life explain --help`"),
        ("-5", "unknown option -5: see `life explain --help`"),
        ("--at", "--at needs a value, as in --at ROW,COL"),
        ("--at --json", "--at needs a value, as in --at ROW,COL"),
        ("--at -- 1,1", "--at needs a value, as in --at ROW,COL"),
        ("--threads 0", "--threads: it must be 1 or more"),
        ("a --json b", "unexpected argument 'b': see `life explain --help`"),
    ],
)
def test_a_mistake_is_named(line, complaint):
    with pytest.raises(UsageError) as refusal:
        explain.make_parser().parse(line.split())
    assert refusal.value.args == (complaint,)


PIECES = st.sampled_from(
    ["-", "--", "=", " ", "-g", "-o", "--alive", "--crop", "--json", "1", ",", "%s", "é"]
)


@given(st.lists(st.lists(PIECES, max_size=3).map("".join), max_size=4))
@example(["--alive=--"])
@example(["-g--"])
def test_any_words_are_read_or_refused(words):
    try:
        options = run.make_parser().parse(words)
    except UsageError as error:
        assert str(error)
    else:
        assert isinstance(options.generations, int)
        assert all(isinstance(text, str | None) for text in (options.seed, options.output, options.alive))


def test_a_file_never_takes_the_place_of_a_command(tmp_path):
    for name in COMMANDS:
        (tmp_path / name).write_text("3o!")
    frames = run_life("./check", "--size", "5x5", "-g", 4, cwd=tmp_path).stdout
    assert frames.startswith("Generation 0, population 3, rule B3/S23:T5,5\n")
    assert run_life("check", stdin=frames, cwd=tmp_path).stdout.startswith("Found 5 frames")
    assert run_life("rules", cwd=tmp_path).stdout.startswith("Names")
    late = run_life("--size", "5x5", "check", stdin=frames, cwd=tmp_path)
    assert (late.returncode, late.stdout) == (2, "") and "plays as ./check" in late.stderr
