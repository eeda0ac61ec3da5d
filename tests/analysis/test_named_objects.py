"""Proves each row of the table of named objects, by the reference Life and by the Life Lexicon."""

import json
import re

import pytest
from support import golly, lexicon, reference
from support.programs import run_life
from support.seeds import cells_of

import life
from life import _library as library

ROWS = list(library.named_objects().values())
each_row = pytest.mark.parametrize("row", ROWS, ids=[row.name for row in ROWS])
# The Lexicon draws these under another heading.
HEADINGS = {"half-bakery": "bi-loaf", "3-engine Cordership": "Cordership"}
# A diagram there that comes back, but is the example of a general term, or shows several objects.
NOT_NAMES = """
    antstretcher, arm, branching spaceship, c/6 spaceship, edge-repair spaceship, flotilla, lone dot agar,
    non-monotonic, phase change, puff suppressor, pushalong, Snark, still life, still life tagalong,
    strict volatility, tagalong, thumb, trivial, tubeater, Venetian blinds, volatility, zebra stripes
"""
NAMES_IN_0_1 = """
    block, tub, boat, aircraft carrier, barge, beehive, ship, snake, eater1, loaf, long boat, long snake,
    bi-block, canoe, hook with tail, long barge, long long snake, long ship, mango, pond, shillelagh,
    tub with tail, cis-boat with tail, hat, integral sign, long canoe, long long boat, long shillelagh,
    trans-boat with tail, beehive with tail, block on table, boat-tie, loaf siamese barge, long integral,
    long long barge, long long canoe, long long ship, loop, snake siamese snake, elevener, ship tie boat,
    trans-loaf with tail, cis fuse with two tails, honeycomb, ship-tie, snake bridge snake,
    table on table, sesquihat, half-bakery, big S, block and dock, bookends, cis-mirrored R-bee,
    fourteener, paperclip, sidewalk, moose antlers, beehive and dock, bi-pond, blockade, scorpion,
    twinhat, dead spark coil, eater2, fleet, honey farm, bakery, blinker, beacon, clock, toad, bipole,
    tripole, quadpole, cis-beacon on table, phoenix, traffic light, trans-beacon on table, test tube baby,
    great on-off, interchange, spark coil, caterer, jam, pulsar, mazing, mold, pinwheel, octagon II,
    fumarole, unix, blocker, figure-8, Kok's galaxy, tumbler, pentadecathlon, queen bee shuttle,
    twin bees shuttle, dart, turtle, glider, LWSS, MWSS, HWSS, sidecar, Canada goose, spider, loafer,
    weekender, copperhead, Schick engine, Coe ship
"""


def listed(text):
    return set(re.split(r",\s+", text.strip()))


def identified(cells):
    return life.identify(life.parse(golly.rle(cells)), 400)


def in_lexicon(row):
    return next(entry for entry in lexicon.entries() if entry.name == HEADINGS.get(row.name, row.name))


@each_row
def test_a_name_opens_the_object_that_gets_that_name(row):
    for name in filter(None, [row.name, library.find(row.name), *row.other_names.split(", ")]):
        found = life.identify(life.pattern(name).step(5).rotated())
        assert (found.name, found.apgcode) == (row.name, row.apgcode)


@each_row
def test_an_object_does_what_the_library_says(row):
    entry, first = library.entry(row.name), cells_of(life.parse(row.apgcode))
    number = int(re.search(r"\d+", row.apgcode)[0])
    cells, period = reference.step(first), 1
    while reference.at_origin(cells) != reference.at_origin(first) and period < number:
        cells, period = reference.step(cells), period + 1
    assert reference.at_origin(cells) == reference.at_origin(first)
    kind = "spaceship" if cells != first else "oscillator" if period > 1 else "still life"
    assert (entry.kind, number) == (kind, period if period > 1 else len(cells))
    if entry.apgcode:
        assert entry.description.startswith(
            f"It has period {period}." if period > 1 else f"It has {number} c"
        )


@each_row
def test_the_lexicon_has_the_same_facts(row):
    entry = in_lexicon(row)
    assert identified(entry.cells).apgcode == row.apgcode
    for fact in re.findall(r"\d{4}|[A-Z][\w.]*(?: [A-Z][\w.]*)*", row.discoverer):
        assert fact in entry.text
    for other in filter(None, row.other_names.split(", ")):
        assert other == entry.name or f"= {entry.name}" in lexicon.text_of(other)


def test_every_object_in_the_lexicon_has_a_name():
    found = {entry.name: identified(entry.cells) for entry in lexicon.entries()}
    assert {name for name, each in found.items() if each.apgcode and not each.name} == listed(NOT_NAMES)
    assert len(ROWS) >= 300


def test_no_name_is_taken_away():
    assert listed(NAMES_IN_0_1) <= {row.name for row in ROWS}


def test_a_discoverer_is_given_in_one_place():
    assert [row.name for row in ROWS if row.discoverer and not library.entry(row.name).apgcode] == []


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("POND", "pond"),
        ("Achim\N{RIGHT SINGLE QUOTATION MARK}s p16", "achims_p16"),
        ("figure 8", "figure_8"),
        ("$rats", "rats"),
        ("25P3H1V0.1", "25p3h1v0_1"),
        ("eater/block frob", "eater_block_frob"),
        ("fishhook", "eater1"),
        ("hive", "beehive"),
        ("eater", "eater"),
        ("./pond", None),
        ("long/boat", None),
        ("pond.rle", None),
    ],
)
def test_a_name_as_people_type_it(typed, name):
    assert library.find(typed) == name


def test_a_saved_object_keeps_its_name_and_credit():
    assert life.pattern("fireship").to_text("rle").startswith("#N Fireship\n#O Simon Ekström, 2016\n")
    assert life.pattern("pond").to_text("rle").startswith("#N Pond\nx = 4,")


def test_an_object_takes_the_usual_options():
    pond = life.pattern("pond", width=8, height=8, rule="HighLife")
    assert (pond.edges, pond.rule, pond.bounds) == ("torus", "B36/S23", (2, 2, 5, 5))


def test_the_command_runs_one_unless_a_file_has_its_name(tmp_path):
    assert "population 8" in run_life("run", "pond", cwd=tmp_path).stdout
    (tmp_path / "pond").write_text("3o!")
    assert "population 3" in run_life("run", "pond", cwd=tmp_path).stdout


@pytest.mark.parametrize("typed", ["big beacon", "xp8_gk2gb3z11"])
def test_the_command_looks_one_up_by_name_or_by_code(typed):
    assert json.loads(run_life("patterns", typed, "--json").stdout) == {
        "name": "figure_8",
        "title": "Figure-8",
        "class": "oscillator",
        "discoverer": "Simon Norton, 1970",
        "description": "It has period 8. Also called: big beacon.",
    }


def test_a_misspelt_object_gets_a_hint():
    assert "did you mean the pattern weekender?" in run_life("run", "weekendr").stderr


def test_the_census_gives_the_names():
    assert "cuphook" in str(life.census([life.pattern("cuphook")]))
