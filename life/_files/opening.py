"""Makes a universe of any seed. The C library reads all but arrays and pictures."""

from __future__ import annotations

from life._core import formats
from life._core.values import code_of
from life._errors import SeedError, TooBigError, located, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from life._cells.raster import Raster
    from life._core.calls import Notes
    from life._core.formats import Request, Seed
    from life._core.handle import Handle
    from life._core.values import Settings

RASTER_FORMATS = {"npy": "a NumPy array", "png": "a PNG picture"}
READABLE_FORMATS = [*formats.READABLE_FORMATS, *RASTER_FORMATS]


def open_seed(seed: Seed, request: Request, settings: Settings, notes: Notes = warn) -> Handle:
    found, asked = formats.wrapping_of(seed.data), request.format
    if asked is not None:
        code_of(asked, dict.fromkeys(READABLE_FORMATS, 0), "format")
    if found not in RASTER_FORMATS:
        if asked in RASTER_FORMATS:
            raise SeedError(located(seed.source, 0, f"this is not {RASTER_FORMATS[asked]}: leave out --from"))
        return formats.load(seed, request, settings, notes)
    if asked not in (None, found) or request.alive is not None:
        option = "--from" if request.alive is None else "--alive"
        raise SeedError(located(seed.source, 0, f"this is {RASTER_FORMATS[found]}: leave out {option}"))
    if request.pick > 1:
        fault = f"there is no pattern {request.pick} to pick: the seed holds 1"
        raise SeedError(located(seed.source, 0, fault))
    from life._cells import raster  # NumPy would slow every start

    try:
        cells = _decode(seed, found, request, lambda text: notes(located(seed.source, 0, text)))
    except (SeedError, TooBigError) as error:
        raise type(error)(located(seed.source, 0, str(error))) from None
    return raster.load(cells, seed, request, settings, notes)


def _decode(seed: Seed, format: str, request: Request, notes: Notes) -> Raster:
    if format == "npy":
        from life._files import npy

        return npy.read(seed.data)
    from life._pictures import reading

    return reading.read(seed.data, (request.width, request.height), notes)
