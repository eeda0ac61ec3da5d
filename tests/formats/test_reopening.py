"""What is saved or printed reopens, with no options, as the same universe. Or else the save is refused."""

import warnings

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import golly
from support.programs import run_game_of_life, run_life
from support.seeds import cells_of, read

import life

OWN_RULE = """@RULE {name}
  a comment with an escape \x1b[31m, a tab\t, and blanks at its end \t
Name: not the pattern's

@TABLE
n_states:{states}
neighborhood:vonNeumann
symmetries:none
0,0,0,0,1,1
1,0,0,0,0,{last}
"""
TWO_STATES = [
    "B3/S23",
    "B36/S23",
    "B2-a/S12",
    "B2/S34H",
    "B13/S012V",
    "MAPHmlphg",
    "W30",
    "E30",
    "E1",
    "B0123478/S01234678",  # the background stays alive
    "B017/S1",  # it blinks
    "B01/S2V",
    "R3,C0,M1,S4..12,B5..8,NM",
    "R2,C0,M0,S1..3,B0..2,NN",
    "R1,C0,S1-2,B2,NL",  # triangles, so that a shift by one changes the future
    "own:Own:2",
]
MANY_STATES = [
    "345/2/4",
    "23/3/256",
    "R2,C70,S2-4,7,B3-6,N+",
    "LifeHistory",
    "B36/S23Super",
    "LifeInvestigator",
    "JvN29",
    "WireWorld",
    "own:Own:3",
    "own:WireWorld:3",
]
FILES = [".rle", ".mc", ".lif", ".cells", ".txt", ".pbm", ".png", ".rle.gz"]
pytestmark = pytest.mark.filterwarnings("ignore:.*empty space comes alive")
HOLD_STATES = {".rle", ".mc", ".png", ".rle.gz", "frame"}
sides = st.sampled_from([1, 2, 3, 5, 8, 12, 25, 70, 80, 90])
FIELDS = [":T{},{}", ":P{},{}", ":K{}*,{}", ":K{},{}*", ":C{},{}", ":S{}", ":T{}+1,{}"]
TUBES = [":T0,{}", ":T{},0", ":P0,{}", ":P{},0"]
suffixes = st.sampled_from(["", ":T80,25"]) | st.builds(
    str.format, st.sampled_from(FIELDS + TUBES), sides, sides
)
comments = st.sampled_from(
    ["", "", "Rule: B2/S", "Generation: 7", "Position: 1,2", "Background: alive", "Grid: :T9,9"]
)


def rule_of(text, folder):
    if text.startswith("own:"):
        _, name, states = text.split(":")
        (path := folder / "own.rule").write_text(
            OWN_RULE.format(name=name, states=states, last=int(states) - 1)
        )
        text = str(path)
    return text


def make(rule, suffix):
    """A suffix that is too small for a rule's range would be widened, so the size is given as well."""
    usual = life.Universe(rule=f"B3/S23{suffix}") if suffix else life.Universe(edges="plane")
    size = (
        {"width": usual.width, "height": usual.height}
        if usual.edges != "dead" or (usual.width and usual.height)
        else {}
    )
    return life.Universe(rule=rule + suffix, edges=usual.edges, **size)


@st.composite
def universes(draw, folder):
    rule = rule_of(draw(st.sampled_from(TWO_STATES + MANY_STATES)), folder)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            universe = make(rule, draw(suffixes))
    except life.LifeError:
        assume(False)  # a long range does not run on a twisted grid
    rng = np.random.default_rng(draw(st.integers(0, 99)))
    height, width = universe.height or draw(sides), universe.width or draw(sides)
    top, left = (0 if side else draw(st.integers(-99, 99)) for side in (universe.height, universe.width))
    states = rng.integers(1, draw(st.sampled_from([2, universe.states])), (height, width))
    density = draw(st.sampled_from([0, 0.03, 0.4, 1]))
    universe[top : top + height, left : left + width] = states * (rng.random((height, width)) < density)
    universe.step(draw(st.sampled_from([0, 0, 1, 2])))
    universe.generation += draw(st.sampled_from([0, 0, 1, 10**30]))
    universe.name, universe.comments = draw(st.sampled_from(["", "A name"])), draw(comments)
    return universe


def facts_of(universe, with_position):
    """Now, and a few generations on."""
    later = universe.advanced(3)
    cells = [(np.asarray(each).tolist(), with_position and each.bounds) for each in (universe, later)]
    return universe.rule, universe.states, universe.grid, universe.generation, cells


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """Where a rule's file is written, and where others of the same names wait beside the saved file."""
    home, elsewhere = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("elsewhere")
    (elsewhere / "Own.rule").write_text(OWN_RULE.format(name="Own", states=3, last=0))
    return home, elsewhere


@pytest.mark.parametrize("ending", [*FILES, "frame"])
@settings(max_examples=120)
@given(data=st.data())
def test_a_universe_reopens_as_it_was(ending, folders, data):
    home, elsewhere = folders
    universe, path = data.draw(universes(home)), elsewhere / f"saved{ending}"
    has_states = np.asarray(universe).max(initial=0) > 1
    if has_states and ending not in HOLD_STATES:
        with pytest.raises(life.LifeError, match="holds only two states"):
            universe.save(path)
        return
    if ending == "frame":
        path.write_text(universe.to_text("frame"))
    else:
        universe.save(path)
    try:
        copy = life.load(path)
    except life.SeedError as error:
        assert ending == ".png"
        assert "hexagons" in str(error) or "several states share" in str(error)  # so it is an export
        return
    assert facts_of(copy, ending != "frame") == facts_of(universe, ending != "frame")
    if ending not in ("frame", ".png"):
        assert (copy.name, copy.comments) == (universe.name, universe.comments)
        assert b"\x1b" not in path.read_bytes() or ending in (".pbm", ".rle.gz")


# ---- Frames ----


def test_a_run_goes_on_from_its_last_frame():
    frame = run_life("acorn", "-g", 300, "--last").stdout
    assert run_life("run", "-g", 700, stdin=frame).stdout.startswith("Generation 1000, population 457\n")


@pytest.mark.parametrize("program", [run_life, run_game_of_life])
def test_the_last_frame_brings_the_users_own_rule(program, folders):
    home, elsewhere = folders
    options = "--rule", rule_of("own:Own:3", home), "--size", "9x3"
    halfway = program(*options, "-g", 2, "--last", stdin="o!").stdout
    whole = program(*options, "-g", 4, "--last", stdin="o!").stdout
    assert program("-g", 2, "--last", stdin=halfway, cwd=elsewhere).stdout == whole
    assert "\x1b" not in whole and "2" in whole.splitlines()[2]


def test_a_frame_that_names_no_grid_is_placed_as_a_board():
    assert life.parse("Generation 1, population 3\n###").grid == ":T80,25"
    usual = life.pattern("glider", edges="torus")
    assert life.parse(str(usual)[: -8 * 81]) == usual


def test_a_printed_frame_never_opens_under_another_file_of_its_rules_name(folders):
    home, elsewhere = folders
    (path := elsewhere / "printed.txt").write_text(str(life.parse("o!", rule=rule_of("own:Own:3", home))))
    with pytest.raises(life.SeedError, match="printed under another rule file named Own"):
        life.load(path)


# ---- B0 on a field, as Golly has it ----


@pytest.mark.parametrize("format", ["rle", "life105"])
@pytest.mark.parametrize("rule", ["B0123478/S01234678", "B017/S1"])
@pytest.mark.parametrize("generation", [2, 3])
def test_golly_goes_on_from_a_b0_field_as_we_do(format, rule, generation):
    field = life.Universe.from_array(np.random.default_rng(1).random((8, 10)) < 0.5, rule=rule).step(
        generation
    )
    start = generation if format == "rle" else 0
    found = golly.cells(field.to_text(format), start + 2, algorithm="QuickLife")
    is_background_alive = rule.endswith("8") or start % 2 == 1
    rows, columns = np.nonzero(np.asarray(field.step(2)) != is_background_alive)
    assert found == set(zip((columns - 5).tolist(), (rows - 4).tolist(), strict=True)) != set()


def test_a_b0_field_is_read_as_golly_means_it_unless_an_earlier_release_could_have_written_it():
    antilife = "x = 1, y = 1, rule = B0123478/S01234678"
    assert read(f"{antilife}:T5,4\no!")[0].population == 19
    assert read("x = 1, y = 1, rule = AntiLife:T5,4\no!", rule="AntiLife")[0].population == 19
    assert read(f"{antilife}\no!", width=5, height=4)[0].population == 19
    assert read("[M2] (golly 3.3)\n#R B0123478/S01234678:T16,16\n*$\n4 0 0 0 1")[0].population == 255
    assert read("[M2] (life-engine)\n#R B0123478/S01234678:T16,16\n*$\n4 0 0 0 1")[0].population == 1
    stored, notes = read(f"#CXRLE Pos=0,0\n{antilife}:T5,4\no!")
    assert cells_of(stored) == {(2, 2)} and "version 0.1.0" in notes
