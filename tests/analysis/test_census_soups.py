"""Where soups come from: Catagolue's roots and symmetries, and the user's own arrays."""

import hashlib
import pickle
import re
import shlex
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import numpy as np
import pytest
from support.programs import run_life

import life
from life._binding.census import NO_RECORDS, SoupRunner
from life._census.own_soups import own_soups
from life._census.soups import Source
from life._symmetries import HEXAGONAL, SQUARE

SOUPS = "https://catagolue.hatsya.com/hashsoup"
# The population and fingerprint of Catagolue's soups k_anchor0 and l_anchor1.
FINGERPRINTS = {
    "C1": ("126 14e37460", "131 8f4ef22d"),
    "C2_1": ("252 d02cfea9", "261 28c81fdc"),
    "C2_2": ("252 e85a6aca", "262 44bbc1a2"),
    "C2_4": ("252 a430f35a", "262 bdca9c24"),
    "C4_1": ("496 4ad003e7", "513 13d24fcf"),
    "C4_4": ("504 8fa5a59d", "524 2d47f9a5"),
    "D2_+1": ("241 487c3d24", "256 83212b88"),
    "D2_+2": ("252 9bf10e50", "262 d05059c8"),
    "D2_+1_gO1s0": ("252 977eff15", "262 536973a3"),
    "D2_+1_gO1s1": ("252 75a0c0fd", "262 ed5c00b1"),
    "D2_+1_gO1s2": ("252 7720731d", "262 941fe9e5"),
    "D2_x": ("136 47d60c2d", "132 4cb127c9"),
    "D4_+1": ("472 87d5fbf8", "495 23ae38d1"),
    "D4_+2": ("482 3d0d6ec9", "512 ee352b79"),
    "D4_+4": ("504 ce836df6", "524 f56d72c6"),
    "D4_x1": ("496 d6e1e4cf", "513 0017504b"),
    "D4_x4": ("504 ccaad4f1", "524 46795d87"),
    "D8_1": ("500 22fa7607", "505 eac131d9"),
    "D8_4": ("544 aa349aa8", "528 f69f3a1c"),
    "8x32": ("126 5b4adbc7", "131 0db7aa8e"),
    "4x64": ("126 bfead4eb", "131 bddd1544"),
    "2x128": ("126 4f1a0293", "131 1bf39448"),
    "1x256": ("126 cba52c12", "131 b322b8be"),
}
# The same on hexagons, as lifelib 2.5.6 makes them.
HEXAGONAL_FINGERPRINTS = {
    "C1": ("126 16f42e5a", "131 4a94681d"),
    "C2_1": ("252 6814d534", "261 da6acc18"),
    "C2_4": ("252 2a5628a0", "262 77b4b027"),
    "C3_1": ("378 ddaa6531", "393 a6a87422"),
    "C6": ("744 f093ccae", "769 08309096"),
    "D2_x": ("136 f81bb385", "132 573eba65"),
    "D2_xo": ("136 e436f1f3", "132 c16d55af"),
    "D4_x1": ("496 c9f78e51", "513 dfdf8074"),
    "D4_x4": ("504 739229f0", "524 85410180"),
    "D6_1": ("408 a249f219", "396 0cefecbe"),
    "D6_1o": ("375 ec4d0add", "379 2d842d61"),
    "D12": ("792 37becf36", "780 11bd8b96"),
    "8x32": ("126 679e3a29", "131 83bc0843"),
    "4x64": ("126 26a76894", "131 38931442"),
    "2x128": ("126 e2f8dd47", "131 013ba951"),
    "1x256": ("126 e0ebdf18", "131 834e2a3e"),
}


def fingerprint(soup):
    cells = soup.live_cells()
    text = "".join(f"{x},{y};" for y, x in sorted((cells - cells.min(axis=0)).tolist()))
    return f"{len(cells)} {hashlib.sha256(text.encode()).hexdigest()[:8]}"


def identified(census):
    return dict(sum((Counter(life.identify(census.soup(n)).objects) for n in range(census.soups)), Counter()))


@pytest.mark.parametrize(
    ("rule", "symmetry"),
    [("b3s23", name) for name in SQUARE | FINGERPRINTS]
    + [("b2s34h", name) for name in HEXAGONAL | HEXAGONAL_FINGERPRINTS]
    + [("g4b3s23", "C4_1"), ("g3b2s34h", "C6")],  # in which two bits may give one cell
)
def test_soups_are_those_of_catagolue(rule, symmetry):
    found = life.census(4, root="k_anchor", symmetry=symmetry, rule=rule)
    other = life.census(0, root="l_anchor", symmetry=symmetry.lower(), rule=rule)
    expected = (HEXAGONAL_FINGERPRINTS if rule.endswith("h") else FINGERPRINTS)[symmetry]
    assert (fingerprint(found.soup(0)), fingerprint(other.soup(1))) == expected
    addresses = (f"{SOUPS}/{symmetry}/{seed}/{rule}" for seed in ("k_anchor0", "l_anchor1"))
    assert tuple(fingerprint(life.parse(address)) for address in addresses) == expected
    assert (found.objects, found.rng, other.symmetry) == (identified(found), None, symmetry)


def test_a_digest_is_read_from_its_high_bit():
    row = np.asarray(life.census(0, root="k_anchor").soup(0))[0]
    assert "".join(".o"[int(cell)] for cell in row) == ".o.ooo..oooooo.o"


def test_a_first_soup_leaves_what_apgsearch_finds():
    assert life.census(1, root="k_anchor", symmetry="D8_1").objects == {"xp2_7": 32, "xs6_696": 16}


def test_rng_soups_take_a_symmetry_too():
    found = life.census(10, rng=1, symmetry="D4_+4")
    cells, plain = np.asarray(found.soup(0)), np.asarray(life.census(0, rng=1).soup(0))
    assert np.array_equal(cells, np.block([[plain[::-1, ::-1], plain[::-1]], [plain[:, ::-1], plain]]))
    assert found.objects == identified(found)


@pytest.mark.parametrize("root", ["k_anchor", "--it's $odd; né"])
def test_each_printed_command_replays_its_soup(root):
    report = run_life("census", "--soups", "60", f"--root={root}", "--symmetry", "D2_+1").stdout
    found = life.census(60, root=root, symmetry="D2_+1")
    commands = re.findall(r"^  life (census .* --soup (\d+)) \| life identify$", report, re.MULTILINE)
    assert {holder["soup"] for holder in found.records.values() if holder} <= {int(n) for _, n in commands}
    assert len(commands) >= 3
    for command, number in commands[:2]:
        replayed = life.parse(run_life(*shlex.split(command)).stdout)
        assert fingerprint(replayed) == fingerprint(found.soup(int(number)))


def block_of(height, width):
    """A still life under B/S012345678, like any other pattern."""
    return np.ones((height, width), bool)


def outline(height, width):
    """An L, whose code is short beside its box."""
    cells = np.zeros((height, width), bool)
    cells[0] = cells[:, 0] = True
    return cells


@pytest.mark.parametrize(
    ("cells", "has_code", "has_code_on_catagolue"),
    [
        (outline(198, 198), True, True),  # 200 x 200 is just 40,000
        (outline(198, 199), True, False),
        (outline(256, 256), True, False),
        (outline(3, 257), False, True),
        (block_of(5, 1280), False, True),  # a symbol for each column
        (block_of(5, 1281), False, False),
        (block_of(90, 90), True, False),
    ],
)
def test_oversized_objects(cells, has_code, has_code_on_catagolue):
    """No root is known to give such soups, so this hands them to the core as a root's would be."""
    for is_catagolue, expected in (False, has_code), (True, has_code_on_catagolue):
        runner = SoupRunner("B/S012345678", is_catagolue)
        [(code, _, _)], _ = runner.run(own_soups(cells[None]).soup_batch(range(1)), 100, NO_RECORDS, None)
        assert code.startswith(f"xs{cells.sum()}_") if expected else code == f"ov_s{cells.sum()}"


def test_only_a_root_has_catagolues_limits(monkeypatch):
    wide = own_soups(outline(3, 257)[None]).soup_batch(range(1))
    monkeypatch.setattr(Source, "soup_batch", lambda source, numbers: wide)
    for options, prefix in ({"root": "k_a"}, "xs259_"), ({"rng": 1}, "ov_s259"):
        [code] = life.census(1, rule="B/S012345678", **options).objects
        assert code.startswith(prefix)


def test_an_array_of_soups_counts_as_the_same_random_ones_do():
    random = life.census(300, rng=2)
    soups = np.zeros((300, 16, 16), np.int64)
    for number, soup in enumerate(soups):
        soup[tuple(random.soup(number).live_cells().T)] = 7
    with ThreadPoolExecutor(2) as pool:
        found = life.census(soups.reshape(3, 100, 16, 16), executor=pool)
    assert asdict(found) == asdict(random) | {"rng": None, "symmetry": None}
    assert pickle.loads(pickle.dumps(found)).soup(299) == random.soup(299)
    command = re.search(r"life\.identify.*", str(found))[0]
    assert list(found.objects)[-1] in eval(command, {"life": life, "soups": soups}).objects
    with pytest.raises(life.LifeError, match="no soup 300"):
        found.soup(300)


def test_arrays_of_odd_sizes():
    assert life.census([[[1, 1, 1]], [[0, 0, 0]], [[1, 1, 1]]]).samples == {"xp2_7": [0, 2]}
    assert life.census(np.zeros((0, 4, 4))).soups == 0
    wide = np.zeros((1, 2, 5000), bool)  # too wide for the quick way
    wide[0, :, :2] = wide[0, :, -2:] = True
    assert life.census(wide).objects == {"xs4_33": 2}


@pytest.mark.parametrize(
    ("soups", "options", "words"),
    [
        (np.ones((4, 4)), {}, r"array\[None\]"),
        ([1, 2], {}, "has the shape"),
        (np.ones((2, 0, 4)), {}, "needs rows and columns"),
        (np.ones((1, 2049, 2048), bool), {}, "at most 4,194,304 cells"),
        (np.full((1, 2, 2), np.nan), {}, "NaN"),
        (np.ones((1, 2, 2)), {"rng": 1}, "leave out rng"),
        (np.ones((1, 2, 2)), {"symmetry": "D8_1"}, "leave out rng"),
        (np.full((1, 2, 2), 2), {"rule": "/2/3"}, "no dying cells"),
        (1, {"rng": 1, "root": "k_a"}, "either rng or root"),
        (1, {"root": 7}, "must be a str"),
        (1, {"root": "two\nlines"}, "printable"),
        (1, {"symmetry": None}, "must be a str"),
    ],
)
def test_bad_requests(soups, options, words):
    with pytest.raises(life.LifeError, match=words):
        life.census(soups, **options)
