"""In a browser, every kind of rule and grid gives the cells, and the fates, that it gives here."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect
from support.programs import run_life

import life

pytestmark = pytest.mark.filterwarnings("ignore::life.LifeWarning")

WORLDS = [
    *("B3/S23", "B3/S23:T131,67", "B36/S23:P70,40", "B2-a/S12:K70*,40", "B2/S34H:C70,40", "B3/S23:S50"),
    *("B3/S23:T0,40", "B013/S23", "345/2/4:T70+3,40", "WireWorld", "LifeHistory:T70,40", "JvN29"),
    *("R3,C4,M1,S6..14,B7..10,NM", "R2,C0,S2-5,B3-4,NL:T70,40", "R9,C0,M1,S90..200,B100..150,NM:T70,40"),
]


def soup(rule, side=None):
    u, draw = (
        life.Universe(rule=rule, edges=None if ":" in rule else "plane"),
        np.random.default_rng(1),
    )
    shape = (side or u.height or 40, side or u.width or 70)
    return u.place(draw.integers(1, u.states, shape) * (draw.random(shape) < 0.4), 0, 0)


@pytest.mark.parametrize("rule", WORLDS)
def test_it_runs_as_it_does_here(visit, rule):
    u = soup(rule).step(3)
    tab = visit(u, at=40)
    tab.shows(u.step(37))
    assert tab.copied(marks=True) == u


@pytest.mark.parametrize(("width", "edges"), [(None, "tube"), (5, "torus")])
def test_a_small_or_open_grid_under_a_long_range_is_kept(visit, width, edges):
    u = life.Universe(width, 12, edges=edges, rule="R3,C0,S6-14,B7-10").place(soup("B3/S23", side=12), 0, 0)
    tab = visit(u, at=9)
    tab.shows(u.step(9))
    expect(tab["rule"]).to_have_text(u.rule + u.grid)
    assert tab.copied() == u


def test_the_vector_kernel_runs_a_large_field_and_many_tiles(visit):
    for u in life.Universe.random(1500, 700, rng=2), soup("B3/S23", side=500):
        visit(u, at=200).shows(u.step(200))


def test_it_reaches_generation_10_to_the_30_and_comes_back(visit):
    gun = life.pattern("gosper_gun")
    tab = visit(gun, at="10^30")
    tab.shows(gun.advanced(10**30))
    tab.press("b")
    tab.shows(gun.advanced(10**30 - 1))
    tab.until(lambda pixels: len(np.unique(pixels)) > 2)


def test_a_rule_of_the_users_own_travels_with_the_page(visit, tmp_path):
    (rule := tmp_path / "Drift.rule").write_text(
        "@RULE Drift\n</script><script>document.title='broken'</script><!--\n"
        "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,2,2\n2,0,0,0,0,1\n"
    )
    u = life.Universe.from_array([[2]], rule=rule, edges="plane")
    tab = visit(u, at=2)
    rule.unlink()
    tab.shows(u.step(2))
    assert tab.copied() == u
    assert tab.page.title() == "The Game of Life"


SPY_ON_MARKS = """
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        this.addEventListener("message", ({ data: { value } }) => {
            if (value && value.fates instanceof Float64Array) window.marked = value;
        });
        post.call(this, message);
    };
"""


@pytest.mark.parametrize(
    "rule",
    [
        "B3/S23",
        "B2-a/S12:K9*,7",
        "B3/S23:S8",
        "B2/S34H:T9+2,7",
        "B013/S23",
        "345/2/4:P9,7",
        "WireWorld",
        "B3/S23:T0,7",
        "LifeHistory:C9,7",
        "R2,C0,M1,S6..9,B5..7,NM:T9,7",
        "R1,C0,S2-5,B3-4,NL",
    ],
)
def test_the_fates_are_those_of_life_explain(visit, rule, tmp_path):
    u = soup(rule, side=None if ":" in rule and "T0" not in rule else 7)
    u.save(tmp_path / "seed.rle")
    expected = json.loads(run_life("explain", tmp_path / "seed.rle", "--marks", "--json").stdout)
    tab = visit(u)
    tab.page.evaluate(f"() => {{ {SPY_ON_MARKS} }}")
    tab.press("y")
    expect(tab["legend"]).to_be_visible()
    tab.page.wait_for_function("() => window.marked")
    x, y, width, fates = tab.page.evaluate(
        "() => [marked.area.x, marked.area.y, marked.area.width, [...marked.fates]]"
    )
    height, columns = np.shape(expected["fate"])
    shown = np.reshape(fates, (-1, width, 2))[expected["row"] - y :, expected["col"] - x :][:height, :columns]
    assert shown[..., 0].tolist() == expected["neighbours"]
    assert (
        np.take(["empty", "survives", "born", "lonely", "crowded"], shown[..., 1]).tolist()
        == expected["fate"]
    )
