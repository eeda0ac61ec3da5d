"""Hexagons, triangles, and colours from afar, by the canvas's pixels."""

import math

import numpy as np
import pytest
from support.browser import INK, PAPER, ink_box

import life

SIDE = 24  # from one column to the next, in pixels, when a small pattern is fitted
RISE = SIDE * math.sqrt(3) / 2
HEXAGONS, TRIANGLES = "B1/SH", "B1/SLE"  # each gives birth in the cells that share an edge
WIDTH, HEIGHT = 6, 4


def centre_and_corners(rule, row, col):
    """In pixels from the middle of the field, and then from that centre."""
    across, down = col - (WIDTH - 1) / 2, row - (HEIGHT - 1) / 2
    if rule == HEXAGONS:
        centre, reach, degrees = (SIDE * (across - down / 2), RISE * down), RISE * 2 / 3, range(30, 360, 60)
    else:
        points_down = 1 if (row + col) % 2 == 0 else -1
        centre = SIDE * across, RISE * (2 * down - points_down / 3)
        reach, degrees = RISE * 4 / 3, [90 * points_down + turn for turn in (0, 120, 240)]
    angles = np.radians(degrees)
    return np.array(centre), reach * np.stack([np.cos(angles), np.sin(angles)], axis=1)


def is_ink(pixels):
    return pixels.sum(axis=2) < (sum(INK) + sum(PAPER)) / 2


@pytest.mark.parametrize("rule", [HEXAGONS, TRIANGLES])
@pytest.mark.parametrize(("row", "col"), [(0, 0), (1, 2), (3, 5)])
def test_a_click_in_any_corner_fills_the_shape_under_it(visit, rule, row, col):
    u = life.Universe(WIDTH, HEIGHT, rule=rule)
    tab = visit(u)
    tab.until(lambda pixels: ink_box(pixels, PAPER)[2])
    tab.press("e")
    u[row, col] = True
    middle, mouse = tab.middle()
    centre, corners = centre_and_corners(rule, row, col)
    area = SIDE * RISE * (1 if rule == HEXAGONS else 2)
    for corner in corners:
        tab.page.mouse.click(*(mouse + centre + 0.8 * corner))
        ink = is_ink(tab.until(lambda pixels: is_ink(pixels).any()))
        assert tab.copied() == u
        assert all(ink[int(y), int(x)] for x, y in middle + centre + 0.8 * corners)
        assert ink.sum() == pytest.approx(area, rel=0.08)
        tab.press("u")
        tab.until(lambda pixels: not is_ink(pixels).any())


@pytest.mark.parametrize(("rule", "edges"), [(HEXAGONS, 6), (TRIANGLES, 3)])
@pytest.mark.parametrize("col", [0, 1, -(10**9) - 1])
def test_the_rules_neighbours_are_drawn_round_the_cell(visit, rule, edges, col):
    u = life.Universe(rule=rule, edges="plane")
    u[-4, col] = True
    tab = visit(u)
    cell = np.argwhere(is_ink(tab.until(lambda pixels: is_ink(pixels).any())))
    tab.press("n")
    ring = np.argwhere(is_ink(tab.until(lambda pixels: is_ink(pixels).sum() > 2 * len(cell))))
    assert len(ring) / len(cell) == pytest.approx(edges, rel=0.08)
    assert ring.mean(axis=0) == pytest.approx(cell.mean(axis=0), abs=1)
    assert ring[:, 0].std() == pytest.approx(ring[:, 1].std(), rel=0.05)


@pytest.mark.parametrize("rule", [HEXAGONS, TRIANGLES])
def test_a_field_has_its_shape_near_and_far(visit, rule):
    for side in 10, 3000:
        tab = visit(life.Universe(side, side, rule=rule))
        _, _, width, height = ink_box(tab.until(lambda pixels: ink_box(pixels, PAPER)[2]), PAPER)
        expected = 1.5 / (RISE / SIDE) if rule == HEXAGONS else SIDE / (2 * RISE)
        assert width / height == pytest.approx(expected, rel=0.12 if side == 10 else 0.01)


def test_a_new_rule_brings_its_shapes_and_undo_takes_them_away(visit):
    tab = visit(life.pattern("block"))
    (x, y), _ = tab.middle()
    tab.ink_comes_to(x - SIDE, y - SIDE, 2 * SIDE, 2 * SIDE)
    tab.press("R")
    tab["spelling"].fill(HEXAGONS)
    tab.press("Enter")
    tab.ink_comes_to(x - 1.25 * SIDE, y - RISE * 7 / 6, 2.5 * SIDE, RISE * 7 / 3 - 1)
    tab.press("u")
    tab.ink_comes_to(x - SIDE, y - SIDE, 2 * SIDE, 2 * SIDE)


@pytest.mark.parametrize(("engine", "side"), [("tiles", 512), ("hashlife", 512), ("hashlife", 2048)])
def test_from_afar_each_state_keeps_its_colour(visit, engine, side):
    states = np.tile(np.repeat([1, 2, 3, 0], side // 2).astype(np.uint8), (side, 1))
    states[::2, -side // 2 :], states[1::2, -side // 2 :] = 1, 3
    u = life.Universe.from_array(states, rule="WireWorld", edges="plane")
    u.engine = engine
    picture = life.Universe.from_array([[1, 2, 3]], rule="WireWorld").to_image(cell=1).convert("RGB")
    own = np.asarray(picture)[0].astype(float)
    tab = visit(u, at=None, reduced_motion="reduce")
    tab.until(lambda pixels: pixels.any())
    tab.press("o", "o")

    def shows_them(pixels):
        found = np.unique(pixels[pixels.shape[0] // 2], axis=0)
        is_far = (pixels != pixels[0, 0]).any(axis=(0, 2)).sum() < pixels.shape[1] / 3
        return is_far and all(
            (abs(found - colour) <= 1).all(axis=1).any() for colour in [*own, own[::2].mean(axis=0)]
        )

    tab.until(shows_them)
