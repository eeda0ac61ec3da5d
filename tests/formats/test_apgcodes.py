"""Apgcodes with their rules and addresses, read by both programs, and written."""

import pytest
from support.programs import run_game_of_life, run_life
from support.reference import cells_from_picture
from support.seeds import cells_of, read, read_quietly, write

import life

GLIDER = cells_from_picture("### --# -#-")
PAGE = "https://catagolue.hatsya.com/object"
SPELLINGS = {
    "xq4_153/b3s23": "B3/S23",
    "xq4_153/": "B3/S23",
    "xq4_153/b36s23": "B36/S23",
    "xq4_153/B36/S23": "B36/S23",
    "xq4_153/HighLife": "B36/S23",
    "xq4_153/b3s2-i34q": "B3/S2-i34q",
    f"{PAGE}/xq4_153": "B3/S23",
    f"{PAGE}/xq4_153/b38s23": "B38/S23",
    f"{PAGE}/xq4_153/b38s23/": "B38/S23",
    f"{PAGE}/xq4_153/b38s23?offset=1#comments": "B38/S23",
    f"{PAGE}?rule=b38s23&apgcode=xq4_153": "B38/S23",
    f"<{PAGE}/xq4_153/b38s23>": "B38/S23",
    "catagolue.appspot.com/object/xq4_153/b38s23": "B38/S23",
}


@pytest.mark.parametrize(("text", "rule"), SPELLINGS.items())
def test_the_code_and_the_rule_are_read(text, rule):
    universe = read_quietly(text)
    assert (cells_of(universe), universe.rule, universe.edges) == (GLIDER, rule, "plane")


@pytest.mark.parametrize("text", ["xq4_153/b2s", f"{PAGE}/xq4_153/b2s"])
def test_both_programs_take_it_as_the_operand_a_file_or_stdin(text, tmp_path):
    (tmp_path / "seed.txt").write_bytes(f"\ufeff {text}\r\n".encode())
    asked = "--size", "9x9", "-g", 1, "--last"
    expected = run_life("xq4_153", "--rule", "B2/S", *asked).stdout
    assert expected != run_life("xq4_153", *asked).stdout
    for program in (run_life, run_game_of_life):
        for operand, stdin in ((text, ""), (tmp_path / "seed.txt", ""), ("-", text)):
            result = program(operand, *asked, stdin=stdin)
            assert (result.stdout, result.stderr) == (expected, "")


@pytest.mark.parametrize("program", [run_life, run_game_of_life])
@pytest.mark.parametrize(
    "path", ["xq4_153.rle", "xq4_153/a.rle", "my/object/xq4_153", "../object/xq4_153/b3s23"]
)
def test_a_missing_file_is_not_taken_for_a_code(program, path):
    assert "no such file" in program(path, "-g", 0).stderr


def test_a_file_comes_before_a_code_of_its_name(tmp_path):
    (tmp_path / "xq4_153").write_text("3o!")
    assert "population 3" in run_game_of_life("xq4_153", "-g", 0, cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The glider\nxq4_153/b38s23", "line 1: skipped the text above the apgcode"),
        (f"Look at this one:\n\n{PAGE}/xq4_153/b38s23\nIs it known?", "line 4: skipped the text after"),
        (f"It is at {PAGE}/xq4_153/b38s23.", "skipped the words round the address"),
        (f"[url={PAGE}/xq4_153/b38s23]this one[/url]", "skipped the words round the address"),
        (f"[the glider]({PAGE}/xq4_153/b38s23)", "skipped the words round the address"),
        ("`xq4_153/b38s23`", ""),
    ],
)
def test_words_and_markup_round_it_are_skipped(text, words):
    universe, notes = read(text)
    assert (cells_of(universe), universe.rule) == (GLIDER, "B38/S23")
    assert words in notes if words else notes == ""


@pytest.mark.parametrize("cells", ["x = 3, y = 3\nbo$2bo$3o!", "bo$2bo$3o!", "-#-\n--#\n###", ".O\n..O\nOOO"])
def test_an_address_above_a_pattern_is_its_title(cells):
    assert read(f"{PAGE}/xs4_33/b3s23\n{cells}")[0].population == 5


def test_the_rule_that_is_asked_for_wins():
    assert read_quietly("xq4_153/nonesuch", rule="B36/S23").rule == "B36/S23"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("xq4_153/b9s23", "rule= overrides"),
        ("xs5_33/b3s23", "promises 5 cells"),
        ("xq4_1?3/b3s23", "is not an apgcode"),
        (f"{PAGE}/yl144_1_16m_afb5f3db909e60548f086e22ee3353ac/b3s23", "only xs, xp and xq codes do"),
        ("xq1_03_3", "needs its rule after a slash"),
        ("xq1_03_3/b2s", "states that are not those of its rule"),
        ("xq1_3_3/g3b2s", "states that are not those of its rule"),  # alive and dying at once
        ("xq1_11_66_22/g3b2s", "states that are not those of its rule"),
        ("xq1_03_3/LifeHistory", "states that are not those of its rule"),
        ("xq1_03_/g3b2s", "is not an apgcode"),
        ("xq1__3/g3b2s", "is not an apgcode"),
        (f"xq1_1{'_1' * 40}/g3b2s", "is not an apgcode"),
    ],
)
def test_what_cannot_be_read_is_refused(text, words):
    with pytest.raises(life.LifeError, match=words):
        life.parse(text)


@pytest.mark.parametrize(
    ("name", "options", "code"),
    [
        ("block", {}, "xs4_33"),
        ("pentadecathlon", {}, "xp15_4r4z4r4"),
        ("lwss", {}, "xq4_6frc"),
        ("glider", {"rule": "HighLife"}, "xq4_153/b36s23"),
        ("glider", {"rule": "tlife"}, "xq4_153/b3s2-i34q"),
        ("block", {"rule": "23/3/5"}, "xs4_33/g5b3s23"),
        ("hexagonal_ship", {}, "xq10_hakid/b245s3h"),
    ],
)
def test_every_phase_is_written_as_one_code_that_opens_again(name, options, code):
    universe = life.pattern(name, **options)
    assert {write(universe.step(1), "apgcode") for _ in range(5)} == {(f"{code}\n", "")}
    again = read_quietly(code)
    assert (again.rule, again.to_text("apgcode")) == (universe.rule, f"{code}\n")


def test_a_field_is_dropped_with_a_note():
    text, notes = write(life.parse("-#-\n--#\n###"), "apgcode")
    assert (text, "drops the 80x25 torus" in notes) == ("xq4_153\n", True)


@pytest.mark.parametrize(
    ("seed", "words"),
    [
        ("r_pentomino", "it settles after 1,103 generations"),
        ("diehard", "it dies after 130 generations"),
        ("diehard -g 130", "no cell is alive"),
        ("r_pentomino -g 1103", "its objects move apart"),
        ("gosper_gun", "it grows"),
        ("glider --rule W30", "needs one isotropic rule"),
        ("wireworld_diodes", "of two states"),
    ],
)
def test_a_pattern_with_no_code_is_refused_in_one_line(seed, words):
    result = run_life("run", *seed.split(), "--to", "apgcode")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "has no apgcode" in result.stderr and words in result.stderr


def test_a_refusal_leaves_the_file_as_it_was(tmp_path):
    life.pattern("glider").save(path := tmp_path / "code.txt", "apgcode")
    with pytest.raises(life.LifeError, match="has no apgcode"):
        life.pattern("acorn").save(path, "apgcode")
    assert path.read_text() == "xq4_153\n"
