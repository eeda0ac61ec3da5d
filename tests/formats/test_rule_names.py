"""A rule's name means just what it says, or is refused with both of its meanings."""

import pytest
from support.programs import run_game_of_life
from support.seeds import read_quietly

import life
from life._binding.rules import names_by_rule, restored_rule

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
LARGER_GNARL = "R1,C0,M1,S1..1,B1..1,NN"


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("Conway--", "B3/S2-ei3"),
        ("conway++", "B3/S234c"),
        ("Conway--History", "B3/S2-ei3History"),
        ("Conway\N{RIGHT SINGLE QUOTATION MARK}s  Life", "B3/S23"),
        ("game_of_life", "B3/S23"),
        ("3-4 Life", "B34/S34"),
        ("Day&Night", "B3678/S34678"),
        ("High-Life-History", "B36/S23History"),
        ("Life Super", "B3/S23Super"),
    ],
)
def test_only_what_joins_a_names_words_is_ignored(name, rule):
    assert life.Rule(name) == life.Rule(rule)


@pytest.mark.parametrize("name", ["Conway-", "Conway---", "-Life", "Life'", "Seeds_", "High--Life", "Bosco&"])
def test_any_other_sign_makes_another_name(name):
    with pytest.raises(life.RuleError):
        life.Rule(name)


@pytest.mark.parametrize(
    ("name", "meanings"), [("Bugs", f"B3567/S15678 and {BOSCO}"), ("gnarl", f"B1/S1 and {LARGER_GNARL}")]
)
def test_a_name_with_two_meanings_is_refused_with_both(name, meanings):
    seed = f"x = 3, y = 1, rule = {name}\n3o!"
    with pytest.raises(life.LifeError, match=meanings):
        life.parse(seed)
    refusal = run_game_of_life("--last", stdin=seed.encode())
    assert (refusal.returncode, meanings in refusal.stderr) == (1, True)


@pytest.mark.parametrize(
    ("game", "name", "rule"),
    [
        ("Larger than Life", "Bugs", BOSCO),
        ("Larger than Life", "Gnarl", LARGER_GNARL),
        ("Life", "Gnarl", "B1/S1"),
    ],
)
def test_in_an_mcell_file_it_has_mcells_meaning(game, name, rule):
    assert read_quietly(f"#MCell 4.20\n#GAME {game}\n#RULE {name}\n#L 3A").rule == str(life.Rule(rule))


def test_a_rule_file_may_have_such_a_name(tmp_path):
    table = "@RULE Bugs\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    (tmp_path / "Bugs.rule").write_text(table)
    (tmp_path / "seed.rle").write_text("x = 1, y = 1, rule = Bugs\nA!")
    assert life.load(tmp_path / "seed.rle").step(1)[0, 0] == 2


def test_every_listed_name_opens_in_a_header_as_its_canonical_rule():
    names = {name: rule for rule, several in names_by_rule().items() for name in several}
    assert len(names) > 600
    for name, rule in names.items():
        assert restored_rule(name, 3, b"").text == rule, name  # it looks in none of Golly's folders
        assert read_quietly(f"x = 1, y = 1, rule = {name}:P400,400\no!").rule in (rule, name), name


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("faders", "2/2/25"),
        ("Vote 4/5", "B4678/S35678"),
        ("9:43 at Knight", "237/34578/4"),
        ("Life 3446", "B456/S34L"),
        ("SnowLifeHistory", "B3/S1237History"),
        ("olife", "B2in3/S2-in3"),
        ("HexLife", "B3o/S234-o6H"),
        ("Hex Life", "B2o3m56/S2-p4oH"),
        ("Super", "LifeSuper"),
    ],
)
def test_lifeviewers_names_are_known(name, rule):
    assert life.Rule(name) == life.Rule(rule)
    assert life.parse(f"!Rule: {name}\nOO\n").rule == rule


def test_a_colon_in_a_name_opens_no_suffix():
    name, rule, block = "9:43 at Knight", "237/34578/4", [[1, 1], [1, 1]]
    assert life.Universe.from_array(block, rule=name).rule == rule
    assert life.Universe.from_array(block, rule=f"{name}:P2,2").edges == "dead"
    glider = life.pattern("glider")
    glider.rule = name
    assert glider.rule == rule


def test_a_name_that_only_its_case_tells_from_another_needs_that_case():
    with pytest.raises(life.RuleError, match="is the name of both"):
        life.Rule("hexlife")


@pytest.mark.parametrize("name", ["Faders", "History"])
def test_a_rule_file_comes_before_a_lesser_name(name, tmp_path):
    table = f"@RULE {name}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    (tmp_path / f"{name}.rule").write_text(table)
    (tmp_path / "seed.rle").write_text(f"x = 1, y = 1, rule = {name}\nA!")
    assert life.load(tmp_path / "seed.rle").step(1)[0, 0] == 2


@pytest.mark.parametrize(
    ("words", "rule"),
    [("Simple rules apply", "B3/S23"), ("Dance, for a change", "B34/S35"), ("Dance by somebody", "B34/S35")],
)
def test_a_name_that_is_a_plain_word_counts_only_where_it_stands_apart(words, rule):
    assert read_quietly(f"!Rule: {words}\nOO\n").rule == rule


@pytest.mark.parametrize("rule", ["History", "LifeHistory|HighLife"])
def test_marks_can_be_dropped_under_these_spellings_too(rule):
    universe = read_quietly(f"x = 3, y = 1, rule = {rule}\nABC!", marks=False)
    assert (universe.states, universe.population) == (2, 2)
