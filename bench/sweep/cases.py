"""The table. A case's name has the public names that it times, and its parameters are those of an Input."""

import copy
import io
import operator
import pickle
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import life
from bench.sweep import yardsticks as by
from bench.sweep.inputs import Size
from bench.sweep.yardsticks import Call, Yardstick, array, lifelib, moving, numpy, places, shape, value
from life import Universe

SMALL, LARGE, GLIDER = Size(16), Size(2000), Size(3, "glider")
SOUPS, FROM_GLIDER, ASH = (SMALL, LARGE), (GLIDER, LARGE), (GLIDER, Size(500, "ash"))
RUNS = Size(16, n=100), Size(512, n=100)
FILMS = Size(16, n=10), Size(256, n=50)
BATCHES = Size(16, n=4, unit="fields"), Size(32, n=4000, unit="fields")
CENSUSES = Size(16, n=10, unit="soups"), Size(16, n=2000, unit="soups")
BOXES = Size(5, "box"), Size(16, "box")
ORIENTATIONS = "identity", "rot90", "rot180", "rot270", "flip_x", "flip_y", "swap_xy", "swap_xy_flip"


class Case(NamedTuple):
    name: str
    call: Call
    yardstick: Yardstick
    sizes: tuple[Size, ...] = SOUPS
    given: Mapping[str, Any] = {}  # to the Input


def _set(target: Any, key: Any, new: Any) -> Any:
    target[key] = new
    return target


def _life(*words: object) -> str:
    return by.output_of(Path(sys.executable).with_name("life"), *words)


def _started(name: str, call: Call, at_most: float = 3) -> Yardstick:
    """For a command. `call` ends in `by.start_python`."""
    return Yardstick(f"Python's start, and {name}" if name else "Python's start", call, at_most=at_most)


# A member that has no data to move is held to the cheapest thing that lifelib can be asked.
ONE_QUESTION = Yardstick("lifelib's `nonempty`", lambda p: p.nonempty())
WRITING = moving(lambda cells, out, saved: (np.packbits(cells), out.write_bytes(saved)))
READING = moving(lambda cells, file: (np.packbits(cells), file.read_bytes()))
STEPPING = Yardstick("our stepping as far", lambda u, answer: u.step(by.generations_of(answer)), at_most=10)
RULE_TABLE = numpy(lambda spelling: by.rule_table(spelling))


# A case to a line or two, which the formatter would spread over six.
# fmt: off
def _arrays() -> Iterator[Case]:
    yield Case("life.step", lambda cells: life.step(cells), numpy(by.stepped, array))
    yield Case("life.step, a batch", lambda batch: life.step(batch),
               numpy(lambda batch: by.stepped(batch), array), BATCHES)
    yield Case("life.step, hexagonal", lambda cells: life.step(cells, rule="B2/S34H"),
               numpy(by.hexagons_stepped, array))
    yield Case("life.step, triangular", lambda cells: life.step(cells, rule="B456/S34L"),
               numpy(by.triangles_stepped, array))
    yield Case("life.step, alternating", lambda cells: life.step(cells, 2, rule="Life|HighLife"),
               numpy(by.alternately_stepped, array))
    yield Case("life.neighbours", lambda cells: life.neighbours(cells), numpy(by.neighbours, array))
    yield Case("life.trajectory", lambda cells, n: life.trajectory(cells, n),
               numpy(by.trajectory, array), RUNS)
    yield Case("life.measure life.Measures", lambda cells, n: life.measure(cells, n).columns()["population"],
               numpy(lambda cells, n: list(map(np.count_nonzero, by.trajectory(cells, n))), value), RUNS)


def _making() -> Iterator[Case]:
    yield Case("life.Universe", lambda side: Universe(side, side),
               numpy(lambda side: np.zeros((side, side), bool), array))
    yield Case("life.Universe, the plane", lambda: Universe(edges="plane"),
               lifelib(lambda tree: tree.pattern(), places), (SMALL,))
    yield Case("Universe.random", lambda side, rng: Universe.random(side, side, rng=rng),
               numpy(lambda side, rng: np.random.default_rng(rng).bytes(side * side // 8)))
    yield Case("Universe.from_array", lambda cells: Universe.from_array(cells),
               numpy(lambda cells: np.packbits(cells, axis=1)))
    yield Case("Universe.from_cells", lambda pairs: Universe.from_cells(pairs), numpy(by.scattered, places))
    yield Case("life.parse", lambda rle: life.parse(rle), lifelib(lambda tree, rle: tree.pattern(rle), shape))
    yield Case("life.pattern glider", lambda: life.pattern("glider"),
               Yardstick("our `parse`", lambda: life.parse("bo$2bo$3o!"), shape), (GLIDER,))
    yield Case("life.pattern, any", lambda name: life.pattern(name),
               Yardstick("our `parse`", lambda library_rle: life.parse(library_rle), shape), (SMALL,))
    yield Case("life.patterns", lambda: life.patterns(), moving(lambda answer: sorted(answer)), (SMALL,))


def _members() -> Iterator[Case]:
    yield Case("Universe.population", lambda u: u.population, lifelib(lambda p: p.population, value))
    yield Case("Universe.occupied", lambda u: u.occupied, lifelib(lambda p: p.population, value))
    yield Case("Universe.bounds life.Bounds", lambda u: u.bounds[:2],
               lifelib(lambda p: p.getrect()[:2], value))
    yield Case("Universe.rule", lambda u: u.rule, lifelib(lambda p: p.getrule()))
    yield Case("Universe.__repr__", lambda u: repr(u), lifelib(lambda p: (repr(p), p.population)))
    for name in "width", "height", "edges", "grid", "generation", "states", "engine", "name", "comments":
        yield Case(f"Universe.{name}", _reading(name), ONE_QUESTION, (SMALL,))
    yield Case("Universe.generation, set", lambda u, dx: setattr(u, "generation", dx), ONE_QUESTION, (SMALL,))
    yield Case("Universe.name, set", lambda u, name: setattr(u, "name", name), ONE_QUESTION, (SMALL,))
    yield Case("Universe.rule, set", lambda u, spelling: setattr(u, "rule", spelling), RULE_TABLE)
    yield Case("Universe.engine, set", lambda u: setattr(u, "engine", "hashlife"),
               Yardstick("lifelib's `shift`", lambda p, dx: p.shift(dx, dx)))


def _reading(name: str) -> Call:
    read = operator.attrgetter(name)
    return lambda u: read(u)


def _time() -> Iterator[Case]:
    yield Case("Universe.step", lambda u, n: u.step(n), lifelib(lambda p, n: p[n], places), (GLIDER, *RUNS))
    yield Case("Universe.advanced", lambda u, n: u.advanced(n), lifelib(lambda p, n: p[n], places),
               (GLIDER, *RUNS))
    yield Case("Universe.advanced, back", lambda u: u.advanced(-40),
               Yardstick("forwards", lambda u: u.advanced(40), shape), ASH)
    yield Case("Universe.generations", lambda u, n: list(u.generations(n))[-1],
               lifelib(lambda p, n: [p := p[1] for _ in range(n)][-1], places), FILMS)
    yield Case("Universe.populations", lambda u, n: u.populations(n)[1:],
               lifelib(lambda p, n: [(p := p[1]).population for _ in range(n)], value), FILMS)
    table = Yardstick("our table of 512", lambda table_torus, n: table_torus.step(n))
    rules = {"hexagonal": "B2o/S2m34H", "triangular": "B456/S34L", "alternating": "Life|HighLife"}
    for kind, rule in rules.items():
        yield Case(f"Universe.step, {kind}", lambda torus, n: torus.step(n), table, RUNS, {"rule": rule})


def _cells() -> Iterator[Case]:
    yield Case("Universe.__getitem__, a cell", lambda u: u[3, 5], lifelib(lambda p: p[5, 3], bool))
    yield Case("Universe.__setitem__, a cell", lambda u: _set(u, (3, 5), True),
               lifelib(lambda p: _set(p, (5, 3), 1), places))
    yield Case("Universe.__getitem__, a slice", lambda torus: torus[1:-1, 1:-1],
               numpy(lambda cells: cells[1:-1, 1:-1].copy(), array))
    yield Case("Universe.__setitem__, a slice", lambda torus, others: _set(torus, np.s_[1:], others[1:]),
               numpy(lambda cells, others: _set(cells, np.s_[1:], others[1:]), array))
    yield Case("Universe.__array__", lambda torus: np.asarray(torus),
               numpy(lambda cells: cells.copy(), array))
    yield Case("Universe.live_cells", lambda u: u.live_cells(),
               numpy(lambda cells: np.argwhere(cells), array))
    yield Case("Universe.clear", lambda torus: torus.clear(), numpy(lambda cells: _set(cells, ..., 0), array))
    yield Case("Universe.place", lambda u, v: u.place(v), lifelib(lambda p, q: p.__ior__(q), places))
    yield Case("Universe.__str__", lambda torus: str(torus),
               numpy(lambda cells: np.where(cells, b"#", b"-").tobytes().decode()), (SMALL, Size(100)))


def _copies() -> Iterator[Case]:
    copying = lifelib(lambda p: copy.copy(p), places)
    yield Case("Universe.copy", lambda u: u.copy(), copying)
    yield Case("Universe.__copy__ Universe.__deepcopy__", lambda u: copy.copy(u), copying, (SMALL,))
    yield Case("Universe.shifted", lambda u, dx: u.shifted(7, dx), lifelib(lambda p, dx: p(dx, 7), places),
               FROM_GLIDER)
    yield Case("Universe.rotated", lambda u: u.rotated(), lifelib(lambda p: p("rccw"), shape), FROM_GLIDER)
    yield Case("Universe.flipped", lambda u: u.flipped(1), lifelib(lambda p: p("flip_x"), shape), FROM_GLIDER)
    yield Case("Universe.cropped", lambda u, side: u.cropped((3, 3, side - 4, side - 4)),
               lifelib(lambda p, side: p[3 : side - 3, 3 : side - 3], places))
    for name in "__or__", "__and__", "__xor__", "__sub__":
        yield _operation(name)
    xor = numpy(lambda cells, others: cells ^ others, places)
    yield Case("Universe.__xor__, torus", lambda torus, other_torus: torus ^ other_torus, xor)
    yield Case("Universe.__xor__, plane", lambda u, v: u ^ v, xor, (LARGE,))
    yield Case("Universe.__eq__", lambda u, same_u: u == same_u,
               lifelib(lambda p, same_p: p == same_p, value))
    yield Case("Universe.digest", lambda u: u.digest(), lifelib(lambda p: p.octodigest()), FROM_GLIDER)
    pickling = "Universe.__getstate__ Universe.__setstate__"
    yield Case(f"{pickling}, torus", lambda torus: pickle.loads(pickle.dumps(torus)),
               Yardstick("our PBM", lambda torus, out: (torus.save(out), life.load(out))[1], places),
               given={"ending": ".pbm"})
    yield Case(f"{pickling}, plane", lambda u: pickle.loads(pickle.dumps(u)),
               Yardstick("our PBM", lambda torus, out: (torus.save(out), life.load(out))[1], places),
               given={"ending": ".pbm"})


def _operation(name: str) -> Case:
    operate = getattr(operator, name)
    return Case(f"Universe.{name}", lambda u, v: operate(u, v), lifelib(lambda p, q: operate(p, q), places),
                FROM_GLIDER)


def _analysis() -> Iterator[Case]:
    yield Case("Universe.find life.Match", lambda u, wanted: u.find(wanted),
               Yardstick("lifelib's one `match`", lambda p, lifelib_wanted: p.match(lifelib_wanted),
                         at_most=1), (GLIDER,))
    yield Case("Universe.find, as it is", lambda u, wanted: u.find(wanted, orientations=False),
               lifelib(lambda p, lifelib_wanted, halo: p.match(lifelib_wanted, halo=halo).coords(), len), ASH)
    yield Case("Universe.replace", lambda u, wanted: u.replace(wanted, wanted),
               lifelib(lambda p, lifelib_wanted, halo: p.replace(
                   lifelib_wanted, lifelib_wanted, halo=halo, orientations=ORIENTATIONS), places), ASH)
    yield Case("Universe.objects life.Object", lambda u: u.objects(),
               lifelib(lambda p: p.components("5o$5o$5o$5o$5o!"), len), ASH)
    yield Case("life.identify life.Identity", lambda u: life.identify(u).apgcode,
               lifelib(lambda p: p.apgcode, value), (GLIDER,))
    yield Case("life.identify", lambda u: life.identify(u), STEPPING, (SMALL, Size(1000)))
    yield Case("life.identify, each", lambda soups: [life.identify(soup) for soup in soups],
               Yardstick("our census", lambda n, rng: life.census(n, rng=rng, workers=1)),
               (CENSUSES[0], Size(16, n=200, unit="soups")))
    yield Case("life.census life.Census", lambda n, rng: str(life.census(n, rng=rng, workers=1)),
               Yardstick("our stepping, 1,000 generations", lambda soups: [u.step(1000) for u in soups]),
               CENSUSES)
    yield Case("life.check life.Verdict", lambda screen: life.check(screen), numpy(by.follows_life, bool),
               (Size(16, n=10), Size(80, n=100)))


def _rules() -> Iterator[Case]:
    yield Case("life.Rule", lambda spelling: life.Rule(spelling), RULE_TABLE, (SMALL,))
    yield Case("Rule.from_table", lambda table: life.Rule.from_table(table), RULE_TABLE, (SMALL,))
    yield Case("Rule.from_function",
               lambda dx: life.Rule.from_function(lambda cells: cells.sum() == dx % 9 + 1),
               numpy(lambda dx: [cells.sum() == dx % 9 + 1 for cells in np.ones((512, 3, 3), bool)]),
               (SMALL,))
    for name in (name for name, member in vars(life.Rule).items() if isinstance(member, property)):
        yield _about_rule(name, operator.attrgetter(name))
    yield _about_rule("__eq__", lambda rule: operator.eq(rule, rule))
    for name, call in ("__hash__", hash), ("__str__", str), ("__repr__", repr):
        yield _about_rule(name, call)
    yield Case("Rule.__getstate__ Rule.__setstate__", lambda compiled: pickle.loads(pickle.dumps(compiled)),
               numpy(lambda table: pickle.loads(pickle.dumps(table))), (SMALL,))


def _about_rule(name: str, ask: Call) -> Case:
    return Case(f"Rule.{name}", lambda compiled: ask(compiled), ONE_QUESTION, (SMALL,))


def _files() -> Iterator[Case]:
    in_lifelib = (
        lifelib(lambda p, out: p.save(str(out), tempfile=f"{out}~")),
        lifelib(lambda tree, file: tree.load(str(file), tempfile=f"{file}~"), shape),
    )
    formats = {
        **dict.fromkeys([".rle", ".mc"], in_lifelib),
        **dict.fromkeys([".cells", ".txt", ".lif"], (WRITING, READING)),
        ".pbm": (Yardstick("Pillow", lambda image, out: image.save(out)),
                 Yardstick("Pillow", lambda file: by.decoded(file))),
        ".npy": (numpy(lambda cells, out: np.save(out, cells)), numpy(lambda file: np.load(file), shape)),
    }
    for ending, (saving, loading) in formats.items():
        yield Case(f"Universe.save {ending}", lambda u, out: u.save(out), saving, given={"ending": ending})
        yield Case(f"life.load {ending}", lambda file: life.load(file), loading, given={"ending": ending})
    gzipped = (SMALL, Size(500)), {"ending": ".rle.gz"}
    yield Case("Universe.save .rle.gz", lambda u, out: u.save(out), in_lifelib[0], *gzipped)
    yield Case("life.load .rle.gz", lambda file: life.load(file), in_lifelib[1], *gzipped)
    yield Case("life.load .zip", lambda file: life.load(file),
               lifelib(lambda tree, file: tree.pattern(by.unzipped(file)), shape), given={"ending": ".zip"})
    yield Case("Universe.to_text rle", lambda u: u.to_text(), lifelib(lambda p: p.rle_string()))
    yield Case("Universe.to_text apgcode", lambda u: u.to_text("apgcode").strip(),
               lifelib(lambda p: p.apgcode, value), (GLIDER,))
    yield Case("life.parse apgcode", lambda: life.parse("xq4_153"),
               lifelib(lambda tree: tree.pattern("xq4_153", verify_apgcode=False), shape), (GLIDER,))
    yield Case("Universe.save life106", lambda u, out: u.save(out, "life106"), WRITING, (SMALL, Size(1000)))
    for name in "life106", "xy", "rowcol", "mcell", "dblife":
        yield Case(f"life.parse {name}", lambda text, format: life.parse(text, format=format, edges="plane"),
                   moving(lambda cells, text: (np.packbits(cells), text.encode())), (SMALL, Size(1000)),
                   {"format": name})


def _pictures() -> Iterator[Case]:
    png, drawing = {"ending": ".png"}, Yardstick("Pillow", lambda cells, answer: by.enlarged(cells, answer))
    yield Case("Universe.save .png, a pixel a cell", lambda torus, out: torus.save(out, cell=1),
               Yardstick("Pillow", lambda image, out: image.save(out)), given=png)
    yield Case("life.load .png", lambda file: life.load(file),
               Yardstick("Pillow", lambda their_png: by.decoded(io.BytesIO(their_png))), given=png)
    yield Case("life.load .png, black and white", lambda their_png: life.parse(their_png, alive="black"),
               Yardstick("Pillow", lambda their_png: ~np.asarray(by.decoded(io.BytesIO(their_png))), shape))
    yield Case("Universe.to_image", lambda u: u.to_image(), drawing)
    yield Case("Universe.to_image, hexagonal", lambda u: u.to_image(), drawing, (SMALL, Size(200)),
               {"rule": "B2/S34H"})
    yield Case("Universe.save .png", lambda u, out: u.save(out),
               Yardstick("Pillow", lambda cells, out, picture: by.enlarged(cells, picture).save(out)),
               given=png)
    yield Case("Universe.save .svg", lambda u, out: u.save(out),
               WRITING, (SMALL, Size(500)), {"ending": ".svg"})
    for ending, yardstick in (".gif", Yardstick("Pillow", by.gif)), (".mp4", Yardstick("ffmpeg", by.mp4)):
        yield Case(f"life.animate life.Animation {ending}",
                   lambda frames, out: life.animate(frames=frames, cell=1).save(out), yardstick, FILMS,
                   {"ending": ending})
    yield Case("life.animate, a run", lambda torus, n, out: life.animate(torus, n, cell=1).save(out),
               Yardstick("Pillow", by.gif), FILMS, {"ending": ".gif"})
    yield Case("Universe.save .html, the page", lambda u, out: u.save(out),
               WRITING, given={"ending": ".html"})
    yield Case("life.view, the page", lambda u: life.view(u)._repr_html_(),
               moving(lambda cells, answer: (np.packbits(cells), answer.encode())))


def _searches() -> Iterator[Case]:
    def solver(call: Call) -> Yardstick:
        return Yardstick("190 clauses a cell", call, by.is_found)

    yield Case("life.search search.parent search.Result",
               lambda child, rng: life.search.parent(child, edges="torus", rng=rng),
               solver(lambda child: by.has_parent(child)), BOXES)
    yield Case("search.still_life", lambda box, rng: life.search.still_life(box, rng=rng),
               solver(lambda box: by.recurs(box[0], box[1], 1)), BOXES)
    yield Case("search.oscillator", lambda box, rng: life.search.oscillator(2, box, rng=rng),
               solver(lambda box: by.recurs(box[0], box[1], 2)), BOXES)
    yield Case("search.spaceship", lambda box, rng: life.search.spaceship("c/4d", box, rng=rng),
               solver(lambda box: by.recurs(box[0], box[1], 4, (1, 1))), (BOXES[0], Size(7, "box")))
    yield Case("search.spaceship, of any length", lambda side: life.search.spaceship("c/4", width=side),
               solver(lambda side: by.recurs(side, 8, 4, (1, 0))), (Size(4, "box"), Size(5, "box")))
    yield Case("search.template", lambda template, rng: life.search.template(template, rng=rng),
               solver(lambda box: by.recurs(box[0], box[1], 1)), BOXES)


def _commands() -> Iterator[Case]:
    start = _started("", lambda: by.start_python())
    copying = _started("its data", lambda file, answer: by.start_python(file.read_bytes(), answer.encode()))
    yield Case("life run", lambda file, n: _life("run", file, "-g", n),
               Yardstick("bgolly", lambda file, n: by.bgolly(file, n), by.last_population),
               (Size(1000, n=1000),))
    yield Case("life run", lambda file, n: _life("run", file, "-g", n), copying, RUNS[:1])
    yield Case("life run --to", lambda file: _life("run", file, "--to", "mc"), copying)
    yield Case("life run -o .png", lambda file, out: _life("run", file, "-o", out.with_suffix(".png")),
               copying)
    gun = "run", "gosper_gun", "--csv", "-", "-g"
    yield Case("life run gosper_gun --csv", lambda n: _life(*gun, n),
               Yardstick("--engine hashlife", lambda n: _life(*gun, n, "--engine", "hashlife"), value),
               (Size(36, "gun", 100), Size(36, "gun", 300_000)))
    yield Case("life play, into a pipe", lambda torus_file, n: _life(torus_file, "-g", n),
               _started("its data", lambda answer: by.start_python(answer.encode())), RUNS)
    yield Case("life identify", lambda file: _life("identify", file),
               _started("stepping", lambda u, answer: by.start_python(u.step(by.generations_of(answer))), 10),
               (SMALL, Size(200)))
    yield Case("life find", lambda file: _life("find", "loaf", file), copying, ASH)
    yield Case("life explain", lambda file: _life("explain", file), copying, (SMALL, Size(50)))
    yield Case("life census", lambda n, rng: _life("census", "--soups", n, "--rng", rng),
               _started("our call", lambda n, rng: by.start_python(life.census(n, rng=rng))), CENSUSES)
    yield Case("life search", lambda box: _life("search", "oscillator", 2, "--size", f"{box[0]}x{box[1]}"),
               _started("190 clauses a cell", lambda box: by.start_python(by.recurs(box[0], box[1], 2))),
               BOXES)
    yield Case("life check", lambda screen_file: _life("check", screen_file),
               _started("NumPy", lambda screen: by.start_python(by.follows_life(screen))),
               (Size(16, n=10), Size(80, n=100)))
    yield Case("life patterns", lambda: _life("patterns"), start, (SMALL,))
    yield Case("life patterns NAME", lambda name: _life("patterns", name), start, (SMALL,))
    yield Case("life rules", lambda: _life("rules"), start, (SMALL,))
    yield Case("life rules RULE", lambda spelling: _life("rules", spelling), start, (SMALL,))
    program = Path(__file__).parents[2] / "game_of_life"
    yield Case("./game_of_life", lambda torus_file, n: by.output_of(program, torus_file, "-g", n, "--last"),
               Yardstick("bgolly", lambda torus_file, n: by.bgolly(torus_file, n), by.last_population), RUNS)
# fmt: on


GROUPS = _arrays, _making, _members, _time, _cells, _copies, _analysis, _rules, _files, _pictures, _searches
CASES = [case for group in (*GROUPS, _commands) for case in group()]
