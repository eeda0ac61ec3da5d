"""A rule's name means just what it says, or is refused with both of its meanings."""

import pytest
from support.programs import run_game_of_life
from support.seeds import read_quietly

import life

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
