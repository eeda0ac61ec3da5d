"""The draws of csrc/kernels/chance.h in plain NumPy: each cell's whole fraction, with no early end."""

import numpy as np

DIGITS = 63
TO_UPDATE, TO_FLIP = 0, 1


def split_mix(state, position):
    state, position = np.asarray(state, np.uint64), np.asarray(position, np.uint64)
    with np.errstate(over="ignore"):
        z = state + (position + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> np.uint64(31)


def hits(chance, shape, seed, generation, purpose):
    """The cells of a batch of this shape that a chance from 0 to 1 hits, in the step from `generation`."""
    if chance in (0, 1):
        return np.full(shape, bool(chance))
    *batch, height, width = shape
    fields = np.arange(np.prod(batch, dtype=int)).reshape(*batch, 1, 1)
    keys = split_mix(split_mix(split_mix(seed, fields), generation), purpose)
    words = np.arange(height * -(-width // 64)).reshape(height, -1)
    columns = np.arange(width)
    fractions = np.zeros(shape, np.uint64)
    for digit in range(DIGITS):
        drawn = split_mix(keys, words * 64 + digit)[..., columns // 64]
        fractions = fractions << np.uint64(1) | drawn >> (columns % 64).astype(np.uint64) & np.uint64(1)
    return fractions < np.uint64(round(chance * 2**DIGITS))


def run_by_chance(cells, generations, step, *, synchrony=1, noise=0, rng):
    """Every frame, as bools. `step` gives a batch's next generation, and `cells` has the result's shape."""
    frames = [np.asarray(cells) != 0]
    for generation in range(generations):
        now = frames[-1]
        updated = hits(synchrony, now.shape, rng, generation, TO_UPDATE)
        frames.append(np.where(updated, step(now), now) ^ hits(noise, now.shape, rng, generation, TO_FLIP))
    return np.array(frames)
