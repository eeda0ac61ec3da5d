"""Heat, volatility and the rest, against what the Life Lexicon says of its own diagrams."""

import re
from functools import cache

import pytest
from support import golly, lexicon

import life

# The entry that says so, its words, the diagrams that they are about, and what they mean.
STATEMENTS = [
    ("heat", "the heat of a glider is 4", "glider", {"heat": 4}),
    ("glider", "it is glide symmetric", "glider", {"mod": 2}),
    ("quad", "this is the only flipper", "quad", {"mod": 1}),
    ("quad", "fit in a 6x6 box", "quad", {"box": (6, 6)}),
    ("1-2-3", "only three cells in the rotor", "1-2-3, cuphook, stillater", {"rotor": 3}),
    ("cousins", "two copies of the stillater rotor", "cousins", {"rotor": 6}),
    ("babbling brook", "has a 6-cell rotor", "babbling brook", {"rotor": 6}),
    ("phoenix", "The following 12-cell oscillator", "phoenix", {"stator": 0, "heat": 24}),
    ("statorless p5", "statorless period 5", "statorless p5", {"stator": 0}),
    ("volatility", "Such an oscillator of period 3", "volatility", {"volatility": 1}),
    (
        "volatility",
        "Achim's p16, figure-8, Kok's galaxy, mazing, pentadecathlon, phoenix, relay, smiley and tumbler",
        "Achim's p16, figure-8, Kok's galaxy, mazing, pentadecathlon, phoenix, relay, smiley, tumbler",
        {"volatility": 1},
    ),
    (
        "strict volatility",
        "figure-8, Kok's galaxy, smiley, and pentadecathlon. A composite example is the following",
        "figure-8, Kok's galaxy, smiley, pentadecathlon, strict volatility",
        {"strict_volatility": 1},
    ),
    ("trivial p6", "period-2 cells in contact with period-3", "trivial p6", {"strict_volatility": 0}),
    ("25P3H1V0.1", "25 in all of its phases", "25P3H1V0.1", {"max_population": 25}),
    ("dragon", "With 102 cells", "dragon", {"min_population": 102}),
    ("sidecar", "a phase with only 24 cells", "sidecar", {"min_population": 24}),
    ("fox", "smallest asymmetric p2", "fox", {"symmetry": "C1"}),
]
# The same, with how the name of the symmetry may start.
SYMMETRIC = [
    ("mango", "180-degree rotationally symmetric", "mango, paperclip", "C2"),
    ("eater3", "This large symmetric eater", "eater3", "C[24]|D"),
    (
        "symmetric",
        "block, beehive, pond, loaf, clock, and blinker are symmetric. Some larger symmetric objects are "
        "Kok's galaxy, Achim's p16, cross, Eureka, and the pulsar",
        "block, beehive, pond, loaf, clock, blinker, Kok's galaxy, Achim's p16, cross, Eureka, pulsar",
        "C[24]|D",
    ),
    ("symmetric", "twin bees shuttle, centinal", "centinal", r"D[24]_\+"),
    ("symmetric", "Schick engine, blinker ship, and hivenudger", "Schick engine, hivenudger", r"D2_\+"),
    ("symmetric", "dart, 60P5H2V0, and 119P4H1V0", "dart, 60P5H2V0, 119P4H1V0", "D2"),
]


@cache
def identified(name):
    cells = next(entry.cells for entry in lexicon.entries() if entry.name == name)
    return life.identify(life.parse(golly.rle(cells)), 2000)


def about(pattern, text=lambda entry: entry.text):
    """The periodic diagrams whose entries match, each with the numbers there."""
    matches = ((entry, re.search(pattern, text(entry))) for entry in lexicon.entries())
    found = [(entry.name, [int(n) for n in match.groups() if n]) for entry, match in matches if match]
    return [(name, numbers) for name, numbers in found if identified(name).apgcode]


@pytest.mark.parametrize(("source", "words", "names", "figures"), STATEMENTS)
def test_what_is_said_in_words(source, words, names, figures):
    assert words in lexicon.text_of(source)
    for name in names.split(", "):
        assert {key: getattr(identified(name), key) for key in figures} == figures, name


@pytest.mark.parametrize(("source", "words", "names", "start"), SYMMETRIC)
def test_what_is_called_symmetric(source, words, names, start):
    assert words in lexicon.text_of(source)
    for name in names.split(", "):
        assert re.match(start, identified(name).symmetry), name


def test_the_three_statements_that_are_not_borne_out():
    assert identified("twin bees shuttle").symmetry == "C1"  # its diagram has different blocks at each end
    assert identified("blinker ship").symmetry is None  # it grows, so it has no period
    assert identified("Simkin glider gun").min_population is None  # a gun's would leave out its stream


def test_least_populations():
    in_words = about(r"minimum population of (\d+)|(\d+)-cell minimum population|a minimum of (\d+) cells")
    in_names = about(r"^(\d+)P\d+(?:H\d+V\d+)?", lambda entry: entry.name)
    of_still_lifes = about(r"^\(p1\) [^.]*?(\d+)-(?:cell|bit) still life")
    claims = dict(in_words + in_names + of_still_lifes)
    assert len(claims) > 20
    assert {name: [identified(name).min_population] for name in claims} == claims


def test_boxes():
    claims = dict(about(r"its (\d+)x(\d+) bounding box"))
    assert len(claims) > 3
    assert {name: sorted(identified(name).box) for name in claims} == claims


def test_the_laws_that_it_states():
    """Those under "heat", "strict volatility" and "mod"."""
    found = [identified(name) for name, _ in about(r"^p(\d+)$", lambda entry: entry.facts)]
    oscillators = [each for each in found if each.kind == "oscillator"]
    assert len(oscillators) > 150
    for each in oscillators:
        period, changes = each.period, round(each.heat * each.period)
        assert 2 * each.rotor <= changes <= each.rotor * (period - period % 2)
        assert period / each.mod in (1, 2, 4)
        if all(period % divisor for divisor in range(2, period)):
            assert each.strict_volatility == each.volatility
