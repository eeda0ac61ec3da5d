"""The library's names, and what is said of guns, puffers and rakes."""

import pytest
from support import golly, lexicon, reference
from support.seeds import cells_of

import life
from life import _library as library

pytestmark = pytest.mark.filterwarnings("ignore:.*under a B0 rule")


def from_lexicon(name):
    return life.parse(golly.rle(next(entry.cells for entry in lexicon.entries() if entry.name == name)))


@pytest.mark.parametrize("name", [seed.source for seed in library.file_seeds()])
def test_every_file_in_the_library_is_named(name):
    pattern = life.pattern(name).shifted(4, -(10**20))
    found = life.identify(pattern.rotated() if pattern.rule == "B3/S23" else pattern, 400)
    common = library.named_objects().get(found.apgcode) if pattern.rule == "B3/S23" else None
    assert found.name == (common.name if common else library.entry(name).title) and found.name in str(found)


@pytest.mark.parametrize(
    "name", ["relay", "sir_robin", "hexagonal_ship", "gosper_gun", "space_rake", "puffer"]
)
@pytest.mark.parametrize("generation", [1, 17, 1003])
def test_in_any_phase(name, generation):
    assert life.identify(life.pattern(name).step(generation)).name == library.entry(name).title


def test_an_object_among_others_has_the_librarys_name():
    both = life.pattern("relay").step(7).place(life.pattern("block"), 100, 100)
    assert "1  Relay  xp60_" in str(life.identify(both)) and life.identify(both).name is None
    assert [each.name for each in both.objects()] == ["Relay", "block"]


@pytest.mark.parametrize(
    "pattern",
    [
        lambda: life.pattern("r_pentomino").step(),
        lambda: life.pattern("r_pentomino", rule="HighLife"),
        lambda: life.pattern("gosper_gun").place(life.pattern("block"), -50, 0),
        lambda: from_lexicon("p30 gun"),
        lambda: life.pattern("hexagonal_ship").flipped(1),
    ],
)
def test_what_is_only_like_one_has_no_name(pattern):
    assert life.identify(pattern(), 2000).name is None


@pytest.mark.parametrize(("name", "noun"), [("space_rake", "rake"), ("switch_engine", "puffer")])
def test_a_rake_is_a_puffer_of_spaceships(name, noun):
    found = life.identify(life.pattern(name))
    assert found.kind == "puffer" and str(found).startswith(f"It is a {noun} with period")
    assert (found.settles_at, found.population) == (None, None) and "complete" not in str(found)


def test_a_gun_with_a_block_to_fill_in():
    gun = life.pattern("gosper_gun")
    gun[gun.bounds.top + 4, gun.bounds.left] = False
    gun.generation = 100
    found = life.identify(gun)
    assert (found.kind, found.name, found.settles_at) == ("gun", "Gosper glider gun", 101)
    assert f"It is complete at generation 101, with {gun.step().population} cells." in str(found)


@pytest.mark.parametrize("name", ["p44 gun", "inline inverter"])
def test_a_gun_is_complete_once_all_its_cells_come_back(name):
    found, phases = life.identify(from_lexicon(name)), [cells_of(from_lexicon(name))]
    while len(phases) < 200:
        phases.append(reference.step(phases[-1]))
    last = max(n for n in range(100) if not phases[n] <= phases[n + found.period])
    assert (found.settles_at, found.population) == (last + 1, len(phases[last + 1]))


def test_a_gun_is_complete_once_gliders_have_made_its_block():
    synthesis = life.parse(
        "24bo$22bobo9bo$12b2o6b2o10bobo$11bo3bo4b2o11b2o$2o8bo5bo3b2o8b2o$2o8bo3bob2o4bobo4bobo$"
        "10bo5bo7bo6bo$11bo3bo$12b2o!"
    )
    gun = life.pattern("gosper_gun")
    complete = next(n for n in range(30) if synthesis.advanced(n) == gun.advanced(n))
    assert life.identify(synthesis).settles_at == complete > 0


def test_a_puffer_from_a_soup_is_complete_from_then_on():
    soup = from_lexicon("soup")
    complete = life.identify(soup).settles_at
    assert life.identify(soup.copy().step(complete - 1)).settles_at == complete
    assert life.identify(soup.step(complete)).settles_at is None


@pytest.mark.parametrize(
    ("file", "period", "speed"),
    [
        ("Life-Like/Day-and-Night-gun-and-antigun.rle", 400, "c/2 orthogonal"),
        ("Non-Totalistic/intergalactic-cruise-ship-factory.rle", 192, "c orthogonal"),
    ],
)
def test_a_gun_whose_spaceship_falls_into_pieces(file, period, speed):
    gun = life.load(golly.patterns_folder() / file)
    found = life.identify(gun)
    [(ship, count)] = found.objects.items()
    assert (found.kind, found.period, count) == ("gun", period, 1)
    assert life.identify(life.parse(ship, rule=gun.rule)).speed == speed
