"""`identify` against what the Life Lexicon says of its own diagrams."""

import re
from fractions import Fraction

from support import golly, lexicon

import life

# The diagram is a short piece of something endless, so its ends decay.
PIECES = {"ants", "baker", "beacon maker", "boat maker", "cow", "harvester", "washerwoman"}
# The diagram is only the mechanism, without the spaceships that push it.
MECHANISMS = {"PPS"}
# The diagram adds a glider to show what the object is for. The period is that of what stays behind.
WITH_A_GLIDER = {
    "boojum reflector",
    "buckaroo",
    "eater5",
    "natural Heisenburp",
    "p4 bumper",
    "p5 bouncer",
    "p6 bouncer",
    "p6 bumper",
    "p7 bouncer",
    "p7 bumper",
    "p11 bumper",
}
# A snake stops one stream by holding every other glider as a boat, so the cells take twice as long to repeat.
WITH_A_BOAT_BIT = {"Simkin glider gun", "p256 gun"}


def identified(entry):
    return life.identify(life.parse(golly.rle(entry.cells)))


def stated(pattern, text=lambda entry: entry.facts):
    return [(entry, match) for entry in lexicon.entries() if (match := re.search(pattern, text(entry)))]


def test_periods():
    claims = stated(r"\bp(\d+)") + stated(r"^p(\d+) .*gun$", lambda entry: entry.name)
    assert len(claims) > 300
    exceptions = set()
    for entry, match in claims:
        found, period = identified(entry), int(match[1])
        if found.period != period or found.kind == "settles":
            exceptions.add(entry.name)
        if entry.name in WITH_A_GLIDER:
            periods = {life.identify(life.parse(code, format="apgcode")).period for code in found.objects}
            assert period in periods, entry.name
        if entry.name in WITH_A_BOAT_BIT:
            assert (found.kind, found.period) == ("gun", 2 * period), entry.name
    assert exceptions == PIECES | MECHANISMS | WITH_A_GLIDER | WITH_A_BOAT_BIT


def test_speeds():
    claims = stated(r"^(\d*)c/(\d+) (orthogonal|diagonal)ly")
    assert len(claims) > 40
    for entry, match in claims:
        if entry.name not in MECHANISMS:
            found = identified(entry)
            speed = Fraction(max(map(abs, found.displacement)), found.period)
            assert speed == Fraction(int(match[1] or 1), int(match[2])), entry.name
            assert found.speed.endswith(match[3]), entry.name


def test_lifespans():
    claims = stated(r"stabilizes at time (\d+)")
    assert len(claims) > 10
    for entry, match in claims:
        assert identified(entry).settles_at == int(match[1]), entry.name


def test_guns_and_puffers_go_on_as_they_were_proved_to():
    def populations(apgcode):
        return life.parse(apgcode, format="apgcode").populations(60)

    proved = 0
    for entry, _ in stated(r"gun|puffer|rake|switch engine", lambda entry: entry.name):
        universe = life.parse(golly.rle(entry.cells))
        found = life.identify(universe, 10_000)
        if found.kind in ("gun", "puffer") and found.objects:
            periods = 120_000  # a multiple of every period in the output
            before = universe.step(periods * found.period).population
            gain = (universe.step(periods * found.period).population - before) / periods
            phases = [count * populations(apgcode) for apgcode, count in found.objects.items()]
            assert sum(map(min, phases)) <= gain <= sum(map(max, phases)), entry.name
            proved += 1
    assert proved > 25
