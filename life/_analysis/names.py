"""The common names of objects in Conway's rule, as the Life Lexicon has them, or else the library."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from life import _library as library
from life._analysis.statistics import orientations_between
from life._binding.calls import ignore
from life._binding.edit import SCRATCH
from life._binding.formats import Request, Seed, load
from life._binding.rules import LIFE, CompiledRule, parse_rule
from life._binding.values import PLANE
from life._geometry import UPRIGHT

if TYPE_CHECKING:
    from life._binding.handle import Handle

KINDS = {"s": "still life", "p": "oscillator", "q": "spaceship"}
RULE_IN_HEADER = re.compile(rb"^x *=.*\brule *= *(\S+)", re.MULTILINE)
CLASSES = {"gun": ("gun",), "puffer": ("puffer", "rake")}  # the library's, for each kind that grows
LONGEST_SEARCH = 4096  # generations
STRIDE = 128


NAMES = {
    "xs4_33": "block",
    "xs4_252": "tub",
    "xs5_253": "boat",
    "xs6_39c": "aircraft carrier",
    "xs6_25a4": "barge",
    "xs6_696": "beehive",
    "xs6_356": "ship",
    "xs6_bd": "snake",
    "xs7_178c": "eater1",
    "xs7_2596": "loaf",
    "xs7_25ac": "long boat",
    "xs7_3lo": "long snake",
    "xs8_rr": "bi-block",
    "xs8_312ko": "canoe",
    "xs8_32qk": "hook with tail",
    "xs8_25ak8": "long barge",
    "xs8_31248c": "long long snake",
    "xs8_35ac": "long ship",
    "xs8_69ic": "mango",
    "xs8_6996": "pond",
    "xs8_3pm": "shillelagh",
    "xs8_178k8": "tub with tail",
    "xs9_178kc": "cis-boat with tail",
    "xs9_4aar": "hat",
    "xs9_31ego": "integral sign",
    "xs9_g0g853z11": "long canoe",
    "xs9_25ako": "long long boat",
    "xs9_312453": "long shillelagh",
    "xs9_178ko": "trans-boat with tail",
    "xs10_178kk8": "beehive with tail",
    "xs10_32qr": "block on table",
    "xs10_g8o652z01": "boat-tie",
    "xs10_4al96": "loaf siamese barge",
    "xs10_3542ac": "long integral",
    "xs10_g8ka52z01": "long long barge",
    "xs10_xg853z321": "long long canoe",
    "xs10_35ako": "long long ship",
    "xs10_69ar": "loop",
    "xs10_drz32": "snake siamese snake",
    "xs11_g0s453z11": "elevener",
    "xs11_g8o652z11": "ship tie boat",
    "xs11_ggm952z1": "trans-loaf with tail",
    "xs12_4ai3s4zx1": "cis fuse with two tails",
    "xs12_4alla4": "honeycomb",
    "xs12_g8o653z11": "ship-tie",
    "xs12_ck3123z11": "snake bridge snake",
    "xs12_raar": "table on table",
    "xs13_2ege1e8": "sesquihat",
    "xs14_g88m952z121": "half-bakery",
    "xs14_g88b96z123": "big S",
    "xs14_j1u066z11": "block and dock",
    "xs14_39e0e93": "bookends",
    "xs14_6970796": "cis-mirrored R-bee",
    "xs14_69bo8a6": "fourteener",
    "xs14_69bqic": "paperclip",
    "xs14_1no3tg": "sidewalk",
    "xs15_354cgc453": "moose antlers",
    "xs16_j1u0696z11": "beehive and dock",
    "xs16_g88m996z1221": "bi-pond",
    "xs16_0ggydgj3zop1yd11": "blockade",
    "xs16_69egmiczx1": "scorpion",
    "xs17_2ege1ege2": "twinhat",
    "xs18_rhe0ehr": "dead spark coil",
    "xs19_4aar0rbzx121": "eater2",
    "xs24_g8o653wggz11wokc321": "fleet",
    "xs24_y1696z2552wgw2552zy1343": "honey farm",
    "xs28_g88m952g8gz1218kid221": "bakery",
    "xp2_7": "blinker",
    "xp2_318c": "beacon",
    "xp2_2a54": "clock",
    "xp2_7e": "toad",
    "xp2_31ago": "bipole",
    "xp2_g0k053z11": "tripole",
    "xp2_0g0k053z32": "quadpole",
    "xp2_318c0f9": "cis-beacon on table",
    "xp2_882030kgz010602": "phoenix",
    "xp2_s01110szw222": "traffic light",
    "xp2_wbq23z32": "trans-beacon on table",
    "xp2_31egge13": "test tube baby",
    "xp2_g8gid1e8z1226": "great on-off",
    "xp2_ggg07y270gggzy0ey2e": "interchange",
    "xp2_rhewehr": "spark coil",
    "xp3_4hh186z07": "caterer",
    "xp3_695qc8zx33": "jam",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
    "xp4_ssj3744zw3": "mazing",
    "xp4_37bkic": "mold",
    "xp4_gg0g88bbgz11078c9a7066zy033": "pinwheel",
    "xp5_idiidiz01w1": "octagon II",
    "xp5_3pmwmp3zx11": "fumarole",
    "xp6_ccb7w66z066": "unix",
    "xp8_g3jgz1ut": "blocker",
    "xp8_gk2gb3z11": "figure-8",
    "xp8_4b23021eaz57840c4d2": "Kok's galaxy",
    "xp14_j9d0d9j": "tumbler",
    "xp15_4r4z4r4": "pentadecathlon",
    "xp30_32aczw8kqrqk8zzzy033": "queen bee shuttle",
    "xp46_66w33y133w66zzzx3547x7453zzy033": "twin bees shuttle",
    "xq3_mhqkzarahh0heezdhb5": "dart",
    "xq3_3u0228mc53bgzof0882d6koq1": "turtle",
    "xq4_153": "glider",
    "xq4_6frc": "LWSS",
    "xq4_27dee6": "MWSS",
    "xq4_27deee6": "HWSS",
    "xq4_027deee6z4eqscc6": "sidecar",
    "xq4_3518ow8c4624zwgc2e0kt288zw33": "Canada goose",
    "xq5_ug1hmgc865da808ad568cgmh1guz124w6yb6w421": "spider",
    "xq7_3nw17862z6952": "loafer",
    "xq7_7dfxg88gxfd7zw123u2222u321": "weekender",
    "xq10_o5995ozes88sezw33": "copperhead",
    "xq12_fh1i0i1hfzw8sms8zxfjf": "Schick engine",
    "xq16_gcbgzvgg826frc": "Coe ship",
}


def plane_of_code(apgcode: str, rule: CompiledRule) -> Handle:
    return load(Seed(apgcode.encode(), format="apgcode"), Request(rule=rule, grid=PLANE), SCRATCH, ignore)


def name_of(apgcode: str, rule: CompiledRule) -> str | None:
    """In another rule, an object keeps its common name only if it goes through the same phases."""
    if apgcode in NAMES and (
        rule.counts == LIFE or apgcode.startswith("xs") or _acts_as_in_life(apgcode, rule)
    ):
        return NAMES[apgcode]
    return title_of(plane_of_code(apgcode, rule), _period_of(apgcode)) if apgcode.startswith("x") else None


def _period_of(apgcode: str) -> int:
    return 1 if apgcode.startswith("xs") else int(apgcode[2 : apgcode.index("_")])


def _acts_as_in_life(apgcode: str, rule: CompiledRule) -> bool:
    in_life, other = plane_of_code(apgcode, parse_rule(LIFE)), plane_of_code(apgcode, rule)
    for _ in range(_period_of(apgcode)):
        in_life.advance(1)
        other.advance(1)
        if not in_life.same_cells(other):
            return False
    return True


def kind_of(apgcode: str) -> str:
    return KINDS[apgcode.removeprefix("ov_").removeprefix("x")[0]]


def label_of(apgcode: str, rule: CompiledRule) -> str:
    """The name, or else the kind."""
    return name_of(apgcode, rule) or f"({kind_of(apgcode)})"


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


# ---- The library's patterns, which are known by their cells, so that whatever it gains is named too ----


class LibraryPattern(NamedTuple):
    name: str
    cells: Handle
    population: int


@cache
def _library_patterns(rule: str) -> list[LibraryPattern]:
    """Only those in this rule are loaded, which keeps it to a few milliseconds."""
    found = []
    for seed in library.seeds():
        header = RULE_IN_HEADER.search(seed.data)
        if (header[1].decode() if header else LIFE) == rule:
            cells = load(seed, Request(), SCRATCH, ignore)
            found.append(LibraryPattern(seed.source, cells, cells.population()))
    return found


def _in_rule_of(pattern: Handle) -> list[LibraryPattern]:
    rule = pattern.rule()
    same_name = _library_patterns(rule.counts or rule.text)
    return [each for each in same_name if not rule.file or rule.counts or rule == each.cells.rule()]


def _is_like(pattern: Handle, plane: Handle) -> bool:
    """A lopsided rule makes another pattern of one that is turned."""
    first = next(orientations_between(pattern, plane), None)
    is_in_phase = pattern.is_in_odd_phase() == plane.is_in_odd_phase()
    return is_in_phase and first is not None and (first == UPRIGHT or plane.rule().is_isotropic)


def _populations(runner: Handle, generations: int) -> list[int]:
    """Before each of the generations by which it advances `runner`."""
    first, later = runner.population(), memoryview(bytearray(8 * generations)).cast("q")
    runner.series(later)
    return [first, *later[:-1]]


def title_of(pattern: Handle, period: int = 1) -> str | None:
    """That of the library's pattern which this is now, or in another phase."""
    candidates = _in_rule_of(pattern)
    has_phases = candidates and 1 < period <= LONGEST_SEARCH
    populations = _populations(pattern.copy(), period) if has_phases else [pattern.population()]
    for each in candidates:
        phases = (phase for phase, population in enumerate(populations) if population == each.population)
        if any(_is_like(pattern.after(phase) if phase else pattern, each.cells) for phase in phases):
            return library.entry(each.name).title
    return None


def title_of_growth(finished: Handle, kind: str) -> str | None:
    """That of the library's gun or puffer which comes to this."""
    for each in _in_rule_of(finished):
        if _classes()[each.name] in CLASSES[kind] and _comes_to(each.cells, finished):
            return library.entry(each.name).title
    return None


def _comes_to(source: Handle, later: Handle) -> bool:
    runner, population = source.copy(), later.population()
    for _ in range(LONGEST_SEARCH // STRIDE):
        start = runner.copy()
        counts = _populations(runner, STRIDE)
        if any(_is_like(later, start.after(age)) for age, count in enumerate(counts) if count == population):
            return True
        if min(counts) > 2 * population:
            break
    return False


@cache
def _classes() -> dict[str, str]:
    return {entry.name: entry.kind for entry in library.entries()}
