"""What programs may rely on. Once released, a line here may grow but never goes."""

import dataclasses
import importlib
import inspect
import json

import pytest
from support.programs import ROOT, run_life

import life
from life._universe.loading import Options

API = """
Animation
Animation.save(path)
Bounds
Bounds.bottom
Bounds.left
Bounds.right
Bounds.top
Census
Census.examples
Census.generations
Census.listed_from
Census.objects
Census.records
Census.rng
Census.root
Census.rule
Census.samples
Census.soup(index)
Census.soups
Census.symmetry
Census.unresolved
Census.unresolved_soups
Identity
Identity.apgcode
Identity.box
Identity.displacement
Identity.heat
Identity.kind
Identity.max_population
Identity.max_rule
Identity.min_population
Identity.min_rule
Identity.mod
Identity.name
Identity.objects
Identity.period
Identity.population
Identity.rotor
Identity.seen_growth
Identity.settles_at
Identity.speed
Identity.stator
Identity.strict_volatility
Identity.symmetry
Identity.tail_displacement
Identity.volatility
LifeError: Exception
LifeWarning: UserWarning
Match
Match.col
Match.orientation
Match.phase
Match.row
Measures
Measures.births
Measures.columns()
Measures.deaths
Measures.period
Measures.population
Measures.settles_at
Object
Object.apgcode
Object.cells
Object.displacement
Object.name
Object.period
Object.phase
Rule(text, *, marks=True)
Rule.alternates
Rule.family
Rule.from_function(f, states=2)
Rule.from_table(table)
Rule.grid
Rule.isotropic
Rule.names
Rule.range
Rule.rule
Rule.state_names
Rule.states
Rule.tiling
RuleError: LifeError, ValueError
SeedError: LifeError, ValueError
TooBigError: LifeError, ValueError
Universe(width=None, height=None, *, edges=None, rule=None, marks=True, engine='auto', \
threads=None, memory=None)
Universe.advanced(generations=1)
Universe.bounds
Universe.clear()
Universe.comments
Universe.copy()
Universe.cropped(bounds)
Universe.digest(*, position=False, orientation=False)
Universe.edges
Universe.engine
Universe.find(pattern, *, margin=1, orientations=True, phases=False)
Universe.flipped(axis, *, about=None)
Universe.from_array(array, *, edges=None, **options)
Universe.from_cells(pairs, **options)
Universe.generation
Universe.generations(count=None, *, every=1)
Universe.grid
Universe.height
Universe.live_cells()
Universe.name
Universe.objects()
Universe.occupied
Universe.place(pattern, row=None, col=None)
Universe.population
Universe.populations(generations)
Universe.random(width, height, density=0.5, *, rng=None, **options)
Universe.replace(old, new, *, margin=1, orientations=True, phases=False)
Universe.rotated(turns=1, *, about=None)
Universe.rule
Universe.save(path, format=None, *, cell=None, theme=None, crop=None, caption=None, explain=False)
Universe.shifted(rows=0, cols=0)
Universe.states
Universe.step(generations=1)
Universe.to_image(pixels=1024, *, cell=None, theme=None, crop=None)
Universe.to_text(format='rle')
Universe.width
Verdict
Verdict.cause
Verdict.col
Verdict.correct
Verdict.edges
Verdict.frames
Verdict.generation
Verdict.height
Verdict.reason
Verdict.row
Verdict.unseen
Verdict.verdict
Verdict.width
animate(universe=None, generations=None, *, frames=300, fps=20, pixels=640, cell=None, theme=None, \
crop=None, follow=False, loop=False, edges=None, rule=None, marks=True)
census(soups, *, rng=None, root=None, symmetry='C1', rule='B3/S23', generations=None, workers=None, \
executor=None, checkpoint=None)
check(text, *, seed=None, edges=None, rule=None, alive=None, width=None, height=None)
identify(universe, generations=None, *, edges=None, rule=None, marks=True)
load(file, **options)
measure(cells, generations, *, edges=None, rule=None, marks=True, synchrony=1.0, noise=0.0, rng=None, \
threads=None, device=None)
neighbours(cells, *, edges=None, rule=None, marks=True)
parse(text, **options)
pattern(name, **options)
patterns()
search.Result
search.Result.complete
search.Result.orphan
search.Result.patterns
search.Result.status
search.oscillator(period, size=None, **options)
search.parent(seed, generations=1, *, margin=2, edges=None, **options)
search.spaceship(speed, size=None, *, width=None, memory=None, checkpoint=None, **options)
search.still_life(size=None, **options)
search.template(file, **options)
step(array, generations=1, *, out=None, edges=None, rule='B3/S23', marks=True, synchrony=1.0, noise=0.0, \
rng=None, threads=None, device=None)
trajectory(cells, generations, *, every=1, window=None, out=None, edges=None, rule=None, marks=True, \
synchrony=1.0, noise=0.0, rng=None, threads=None, device=None)
view(universe, *, height=520, edges=None, rule=None, marks=True)
"""
LOAD_OPTIONS = "width height edges rule marks format alive pick engine threads memory"
SEED_FLAGS = "--size --edges --rule --marks --no-marks --random --rng --from --alive --pick"
SEED_FLAGS += " --engine --threads --memory"
FLAGS = {
    "play": f"-g --generations --speed --step --last --style --blank {SEED_FLAGS}",
    "run": f"-g --generations -o --output --to --csv --csv-from --device --json {SEED_FLAGS} "
    "--cell --theme --crop --fps --follow --loop --caption --explain",
    "identify": f"-g --generations --json {SEED_FLAGS}",
    "find": f"--margin --phases --as-is -g --generations --json {SEED_FLAGS}",
    "explain": f"-g --generations --at --json {SEED_FLAGS}",
    "census": "--soups --soup --rng --root --symmetry --rule -g --generations --workers --scheduler "
    "--checkpoint --json",
    "search": "--size --known --symmetry --rule --max-population --smallest --count --all --timeout "
    "--workers --rng -o --output --json -g --generations --margin --edges --from --alive --pick --width "
    "--memory --checkpoint",
    "check": "--run --input --timeout --seed --edges --rule --alive --size --csv --json --board --to",
    "patterns": "--json",
    "rules": "--json --marks --no-marks",
}
JSON_KEYS = {
    "run glider": "generation population occupied bounds rule states edges width height grid engine",
    "identify glider": "kind period displacement speed apgcode name settles_at population objects "
    "heat volatility strict_volatility mod rotor stator min_population max_population box symmetry "
    "min_rule max_rule seen_growth tail_displacement",
    "explain glider": "row col alive neighbours fate",
    "explain glider --at 0,1": "alive neighbours fate",
    "explain glider --at 0,1 --rule /2/3": "alive neighbours fate state next_state note",
    "census --soups 1 --workers 1": "rng rule generations soups objects unresolved examples symmetry root "
    "samples unresolved_soups records",
    "search spaceship c/2 --width 3": "status patterns complete orphan",
    "patterns glider": "name title class discoverer description",
    "rules tlife": "rule family states range state_names grid tiling alternates isotropic names",
}


def call_form(function):
    signature = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature([each for each in parameters if each.name != "self"]))


def describe(name, thing):
    if inspect.ismodule(thing):
        for member in thing.__all__:
            yield from describe(f"{name}.{member}", getattr(thing, member))
    elif not inspect.isclass(thing):
        yield name + call_form(thing) if callable(thing) else name
    elif issubclass(thing, Exception):
        yield f"{name}: {', '.join(base.__name__ for base in thing.__bases__)}"
    else:
        yield name + call_form(thing) if thing in (life.Universe, life.Rule) else name
        fields = (
            [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
        )
        for member in sorted({*(dir if thing is life.Universe else vars)(thing), *fields}):
            if not member.startswith("_"):
                yield from describe(f"{name}.{member}", getattr(thing, member, None))


def test_the_python_api():
    found = [line for name in life.__all__ for line in describe(name, getattr(life, name))]
    assert found == API.strip().splitlines()
    assert list(Options.__annotations__) == LOAD_OPTIONS.split()


def test_the_cells_of_a_random_field():
    every_sixth = life.Universe.random(70, 2, 0.3, rng=1).live_cells()[::6]
    assert every_sixth.tolist() == [[0, 1], [0, 20], [0, 50], [0, 66], [1, 24], [1, 40]]


def flags_of(command):
    return set(importlib.import_module(f"life.cli.{command}").make_parser().flags) - {"-h"}


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags(command):
    assert flags_of(command) == {*FLAGS[command].split(), "--help", "--version"}


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_is_in_the_manual(command):
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert [flag for flag in flags_of(command) - {"--generations"} if flag not in manual] == []


@pytest.mark.parametrize("words", JSON_KEYS)
def test_the_json_keys(words):
    assert set(json.loads(run_life(*words.split(), "--json").stdout)) == set(JSON_KEYS[words].split())
