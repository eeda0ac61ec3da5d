"""Reading and writing seeds through the Python API, with the notes that come with them."""

import warnings
from contextlib import contextmanager

import life


@contextmanager
def hearing_notes():
    """Gives a list that holds the notes once the block has ended."""
    notes = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield notes
    notes.extend(str(warning.message) for warning in caught)


def read(text, **options):
    """The universe of a seed, and its notes as one text."""
    with hearing_notes() as notes:
        universe = life.parse(text, **options)
    return universe, "\n".join(notes)


def read_quietly(text, **options):
    """The universe of a seed that must give no note."""
    universe, notes = read(text, **options)
    assert notes == ""
    return universe


def write(universe, format):
    """The text of a universe, and its notes as one text."""
    with hearing_notes() as notes:
        text = universe.to_text(format)
    return text, "\n".join(notes)


def cells_of(universe):
    return {(x, y) for y, x in universe.live_cells().tolist()}


def shape_of(universe):
    return universe.edges, universe.width, universe.height
