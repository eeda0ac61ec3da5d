"""A program written against the first release, which uses each public name. Never change it: add another."""

import copy
import io
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import life

warnings.simplefilter("ignore", life.LifeWarning)


def state(u):
    return u.generation, u.population, u.bounds, u.rule, u.edges, u.width, u.height


def failure(action):
    try:
        action()
    except life.LifeError as error:
        kinds = life.SeedError, life.RuleError, life.TooBigError, ValueError, TypeError, IndexError, OSError
        return [kind.__name__ for kind in kinds if isinstance(error, kind)]


field = life.Universe(width=8, height=6, edges="dead", rule="HighLife", engine="field", threads=1, memory=64)
field[1, 0:3] = True
field.place(life.parse("bo$2bo$3o!").rotated(turns=1), row=2, col=4)
field.name, field.comments, field.generation = "Name", "A comment", 40
print(field, repr(field), field[1, 0], field[2:4, ::2].tolist(), field.live_cells().tolist(), sep="\n")
print(state(field.flipped(axis=0)), state(field.shifted(rows=1, cols=1)), state(field.copy().clear()))
print([later.population for later in field.generations(count=4, every=2)], field.populations(3).tolist())
for format in ("rle", "mc", "cells", "life105", "life106", "board"):
    print(field.to_text(format=format))
field.save("field.rle.gz")
print(life.load("field.rle.gz") == field == pickle.loads(pickle.dumps(field)) == copy.deepcopy(field))

gun = life.pattern("Gosper gun", engine="hashlife").step(generations=10**30)
print(state(gun), gun.engine, gun.bounds.left, "acorn" in life.patterns())
gun.rule, gun.engine = "23/36", "auto"
print(gun.rule, state(life.load(io.StringIO("x.\n.x\n"), alive="x", format="board", width=4, height=4)))
print(state(life.parse("3o!".encode("utf-16"), edges="torus")), state(life.parse("xq4_153")))

soup = life.Universe.random(width=20, height=10, density=0.3, rng=7, edges="torus")
cells = np.asarray(soup)
print(state(soup), cells.dtype, life.Universe.from_array(cells, edges="torus", rule="B3/S23") == soup)
batch = life.step(
    np.stack([cells, ~cells]).astype(float), generations=3, edges="dead", rule="B2/S", threads=1
)
print(batch.dtype, batch.sum(axis=(1, 2)).tolist())

film = life.animate(life.pattern("glider"), generations=20, frames=5, fps=10, pixels=64)
film.save("glider.gif")
print(isinstance(film, life.Animation), film.generations, soup.to_image(pixels=100).size)

for name in ("glider", "r_pentomino", "gosper_gun"):
    found = life.identify(life.pattern(name), generations=2000)
    print(isinstance(found, life.Identity), found.kind, found.period, found.displacement, found.speed)
    print(found.apgcode, found.settles_at, found.population, found.objects)
print(life.identify(life.pattern("glider")).name)

with ThreadPoolExecutor(1) as pool:
    counted = life.census(
        soups=20, rng=1, rule="B3/S23", generations=30000, executor=pool, checkpoint="c.json"
    )
print(isinstance(counted, life.Census), counted == life.census(20, rng=1, workers=1), counted.objects)
print(counted.soups, counted.rng, counted.rule, counted.generations, counted.unresolved, counted.examples)
print(state(counted.soup(index=3)))

print(failure(lambda: life.parse("Only words here.")), failure(lambda: life.Universe(rule="B9/S")))
print(failure(lambda: gun.step(10**110)), failure(lambda: field[9, 9]), failure(lambda: life.load("absent")))
print(failure(lambda: field.step("one")), failure(lambda: field.shifted(100)))
