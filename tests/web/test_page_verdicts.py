"""The page's "What is it?" finds what `life.identify` does."""

import pytest
from playwright.sync_api import expect
from support import golly, lexicon

import life
from life._binding.analysis import speed_of
from life._library import named_objects

LIBRARY = """block pulsar glider lwss sir_robin copperhead diehard r_pentomino gosper_gun space_rake
switch_engine hexagonal_ship tlife_ship b0_knightship wireworld_diodes"""
GLIDER = "bo$2bo$3o!"
SEEDS = {
    "nothing": "x = 0, y = 0\n!",
    "a name that holds in another rule": f"x = 3, y = 3, rule = B36/S23\n{GLIDER}",
    "a name that does not": "x = 3, y = 1, rule = B2i3-i/S1e\n3o!",
    "marks": "x = 3, y = 4, rule = LifeHistory\n.A$2.A$3A$3B!",
    "the speed of light": "x = 2, y = 2, rule = /2/3\n2A$2B!",
    "2c/7": "xq7_7dfxg88gxfd7zw123u2222u321",
    "objects on hexagons": "x = 4, y = 3, rule = B2/S34H\n2obo$b3o$obo!",
    "a ship on triangles": "x = 6, y = 3, rule = B46/S246L\n4obo$o3bo$2o3bo!",
    "a long range": "x = 3, y = 1, rule = R2,C0,S2,B24\n3o!",
    "an object on a field": "x = 3, y = 1, rule = B3/S23:T9,9\n3o!",
    "a field that settles": "x = 4, y = 1, rule = B3/S23:P20,20\n4o!",
    "a field whose edges matter": "x = 3, y = 3, rule = B3/S23:T3,3\n3o!",
    "round a torus": f"x = 3, y = 3, rule = B3/S23:T12,12\n{GLIDER}",
    "an empty field": "x = 0, y = 0, rule = B3/S23:T9,9\n!",
}


def rows_of(tab, table):
    rows = tab[table].locator("tbody tr")
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")


def verdict_of(tab):
    tab["identify"].click()
    expect(tab["progress"]).to_be_hidden()
    facts, objects = dict(rows_of(tab, "facts")), rows_of(tab, "objects")
    tab["dismiss"].click()
    return facts, objects


def agrees(tab, u):
    facts, objects = verdict_of(tab)
    found = life.identify(u)
    is_later = found.settles_at != u.generation or found.kind in ("settles", "dies")
    known = named_objects().get(found.apgcode)  # the page lacks the titles of the library's files
    expected = {
        "Verdict": found.kind,
        "Name": known.name if found.name and known else None,
        "apgcode": found.apgcode,
        "Period": found.period,
        "Speed": found.speed,
        "Speed of its tail": found.tail_displacement and speed_of(found.tail_displacement, found.period),
        "From generation": found.settles_at if is_later else None,
        "Population": (u.population if found.population is None else found.population) or None,
        "Objects": "those that it makes in each period"
        if found.kind in ("gun", "puffer") and objects
        else None,
    }
    assert facts == {label: str(value) for label, value in expected.items() if value is not None}
    assert [(code, int(count)) for count, _, code in objects] == list((found.objects or {}).items())
    return objects


@pytest.mark.parametrize("name", LIBRARY.split())
def test_the_librarys_patterns(visit, name):
    agrees(visit(u := life.pattern(name)), u)


@pytest.mark.parametrize("seed", SEEDS.values(), ids=SEEDS)
def test_other_rules_and_grids(visit, seed):
    agrees(visit(u := life.parse(seed, marks=True)), u)


def test_a_growing_spaceship_has_two_speeds(visit):
    cells = next(entry.cells for entry in lexicon.entries() if entry.name == "blinker ship")
    facts, _ = verdict_of(visit(life.parse(golly.rle(cells))))
    assert (facts["Speed"], facts["Speed of its tail"]) == ("c/2 orthogonal", "6c/13 orthogonal")


def test_it_asks_about_the_present_and_names_the_objects(visit):
    u = life.pattern("r_pentomino")
    u.generation = 2**64 - 9
    tab = visit(u, at="+5")
    tab.shows(u.step(5))
    assert agrees(tab, u)[:2] == [["8", "block", "xs4_33"], ["6", "glider", "xq4_153"]]
    assert tab.copied() == u


def test_what_is_too_large_is_refused_with_the_limit(visit):
    tab = visit(gun := life.pattern("gosper_gun"), at="10^30")
    tab.shows(gun.step(10**30))
    facts, _ = verdict_of(tab)
    assert facts["Verdict"] == "unknown" and "1000000 cells" in facts["Limit"]


def test_a_long_search_holds_nothing_up_and_ends_with_its_dialog(visit):
    tab = visit(u := life.Universe.random(40, 40, rng=1, rule="R9,C0,M1,S1..180,B1..180,NM"))
    with tab.page.expect_worker() as started:
        tab.press("I")
    with started.value.expect_event("close"):
        tab.press("Escape")
    tab.press("n")
    tab.shows(u.step())
    tab.paste("2o$2o!")
    tab.shows(life.pattern("block"))
    assert verdict_of(tab)[0]["Name"] == "block"
