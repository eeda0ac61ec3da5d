"""Tables too large for a tree, and those with slips that Golly tolerates, run as they do in bgolly."""

import pickle
import random

import numpy as np
import pytest
from support.programs import require, run

import life

SMALL = """@RULE T
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2}
var b=a
var c=a
var d=a
var h={1}
0,h,0,a,0,1
1,a,b,c,d,2
2,a,b,c,d,0
"""


def wide_table(states, symmetry):
    """Each line asks for two states, and lets the rest be anything. Where none matches, states count up."""
    rng = random.Random(states)
    lines = [f"@RULE T\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:{symmetry}"]
    lines += [f"var a{n}={{{','.join(map(str, range(states)))}}}" for n in range(9)]
    for _ in range(80):
        entries = [f"a{n}" for n in range(9)]
        for place in rng.sample(range(9), 2):
            entries[place] = str(rng.randrange(1, states))
        lines.append(f"{','.join(entries)},{rng.randrange(states)}")
    lines += [f"{n},a1,a2,a3,a4,a5,a6,a7,a8,{(n + 1) % states}" for n in range(1, states)]
    return "\n".join(lines) + "\n"


def soup(rule, **options):
    cells = np.random.default_rng(1).integers(0, rule.states, (30, 30), dtype=np.uint8)
    return life.Universe.from_array(cells, rule=rule, **options)


def by_bgolly(universe, generations, folder):
    """The rule's file must be in the folder."""
    seed, saved = folder / "seed.mc", folder / "bgolly.mc"
    universe.save(seed)
    result = run(
        [require("bgolly"), "-a", "RuleLoader", "-s", f"{folder}/", "-m", generations, "-o", saved, seed]
    )
    assert result.returncode == 0 and "Warning:" not in result.stdout
    return life.load(saved)


@pytest.mark.parametrize(("states", "symmetry"), [(96, "none"), (256, "rotate8reflect"), (40, "permute")])
@pytest.mark.parametrize(("edges", "engine"), [("plane", "tiles"), ("plane", "hashlife"), ("torus", "field")])
def test_many_states_with_few_transitions(states, symmetry, edges, engine, tmp_path):
    (tmp_path / "T.rule").write_text(wide_table(states, symmetry))
    start = soup(life.Rule(str(tmp_path / "T.rule")), edges=edges, engine=engine)
    ours = start.copy().step(20)
    assert ours.population > 100
    assert pickle.loads(pickle.dumps(start)).step(20) == ours
    assert by_bgolly(start, 20, tmp_path) == ours


@pytest.mark.filterwarnings("ignore::life.LifeWarning")
@pytest.mark.parametrize(
    ("tidy", "untidy", "note"),
    [
        ("{1}", "{1]", "line 10: read '1]' as 1"),
        ("{1}", "{1);", r"line 10: read '1\);' as 1"),
        ("0,a,0,1", "0.,a,0,1;", "line 11: read '0.' as 0"),
        ("n_states:3", "n_states:3 states", "line 3: read '3 states' as 3"),
        ("n_states:3", "n_states:2\nn_states:3", "line 4: this changes an earlier setting"),
        ("rotate4\nvar a={0,1,2}", "none\nvar a={0,1,2}\nsymmetries:rotate4", "line 7: this changes"),
    ],
)
def test_a_slip_is_read_as_golly_reads_it(tidy, untidy, note, tmp_path):
    path = tmp_path / "T.rule"
    path.write_text(SMALL)
    expected = soup(life.Rule(str(path))).step(9)
    path.write_text(SMALL.replace(tidy, untidy))
    with pytest.warns(life.LifeWarning, match=note) as heard:
        start = soup(life.Rule(str(path)))
    assert len(heard) == 1 and expected.population > 0
    assert np.array_equal(start.copy().step(9), expected)
    assert np.array_equal(by_bgolly(start, 9, tmp_path), expected)


def test_birth_in_empty_space_on_a_torus():
    """The population is bgolly's."""
    seed = "x = 7, y = 7, rule = T:T12,10\n2bo2b2o$b2ob3o$o2b2obo$2obo2bo$b3ob2o$o2bo$2b2obobo!\n"
    assert life.parse(f"{seed}{SMALL}0,0,0,0,0,2\n").step(20).population == 34


@pytest.mark.parametrize("first", ["", "A"])
def test_a_long_row_of_high_states_is_not_taken_for_words(first):
    row = first + "pA" * 60
    assert life.parse(f"x = 61, y = 2, rule = /2/99\nA$\n{row}!").occupied == 61 + len(first)
