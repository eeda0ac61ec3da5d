"""Works out the soup at Catagolue's address HOST/hashsoup/SYMMETRY/SEED/RULE. Nothing is fetched."""

from __future__ import annotations

import hashlib
import re
from urllib.parse import unquote

from life._errors import LifeValueError, SeedError, located
from life._symmetries import symmetry_name, symmetry_of

# A sentence or a link's markup may close right after it.
ADDRESS = re.compile(r"/hashsoup/([^/\s]+)/([^/\s]+)(?:/([\w-]*))?", re.ASCII | re.IGNORECASE)
FROM_GPU = {"G": "C", "H": "D"}  # a search on a GPU names the same symmetries so
MOST_DOUBLINGS = 6  # each i before a symmetry doubles the size of the cells


def as_rle(text: bytes | bytearray, source: str) -> bytes:
    """A pattern for each line's address."""
    patterns = []
    for number, line in enumerate(text.decode(errors="replace").splitlines(), 1):
        try:
            patterns += [_soup_on(line)] if line.strip() else []
        except LifeValueError as error:
            raise SeedError(located(source, number if text.strip().count(b"\n") else 0, str(error))) from None
    return "".join(patterns).encode()


def _soup_on(line: str) -> str:
    found = ADDRESS.search(line)
    if not found:
        raise LifeValueError("a soup's address ends as /hashsoup/C1/k_example12/b3s23 does")
    spelt, seed, rule = unquote(found[1]), unquote(found[2]), found[3] or "b3s23"
    if not seed.isprintable():
        raise LifeValueError(f"a soup's seed is printable text, and not {seed!r:.40}")
    rows = _rows_of(spelt, seed, is_hexagonal=rule.lower().endswith("h") and rule.lower()[0] in "bg")
    heading = f"#N Soup {seed} of {spelt}\nx = {len(rows[0])}, y = {len(rows)}, rule = {rule}\n"
    return heading + "$\n".join(rows) + "!\n"


def _rows_of(spelt: str, seed: str, *, is_hexagonal: bool) -> list[str]:
    name = spelt.lstrip("i")
    doublings = len(spelt) - len(name)
    try:
        name = symmetry_name(FROM_GPU.get(name[:1], name[:1]) + name[1:])
    except LifeValueError:
        fault = f"the soups of {spelt!r:.50} are not made here: save the soup's RLE, and open that"
        raise LifeValueError(fault) from None
    if doublings > MOST_DOUBLINGS:
        raise LifeValueError(f"a soup is inflated at most {MOST_DOUBLINGS} times, not {doublings}")
    symmetry = symmetry_of(name, seed, is_hexagonal=is_hexagonal)
    bits = "".join(f"{byte:08b}" for byte in hashlib.sha256(seed.encode()).digest())
    cells = {cell for bit, value in enumerate(bits) if value == "1" for cell in symmetry.cells_of(bit)}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    scale = 1 << doublings
    return ["".join("bo"[(x, y) in cells] * scale for x in columns) for y in rows for _ in range(scale)]
