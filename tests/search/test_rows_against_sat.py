"""The two searches for spaceships share no code, so each is held to the other."""

import random

import pytest
from support.searching import cells_of, inline, shape_of
from support.tables import letters_of

import life

SPEEDS = {"c": 1, "c/2": 2, "2c/2": 2, "c/3": 3, "2c/3": 3, "2c/4": 4}
HEIGHT = 9


def rule_with_ships(chance):
    def terms(counts, share):
        chosen = {n: "".join(each for each in letters_of(n) if chance.random() < share) for n in counts}
        return "".join(f"{n}{letters}" for n, letters in chosen.items() if letters)

    return f"B{terms([2], 0.4)}{terms([3], 0.8)}{terms([4, 5], 0.2)}/S{terms([1, 2, 3, 4], 0.5)}"


def height_of(ship, period):
    rows = [y for later in ship.generations(period) for _, y in cells_of(later)]
    return max(rows) - min(rows) + 1


@pytest.mark.parametrize("symmetry", ["C1", "D2_+", "gutter", "glide"])
def test_they_agree_in_random_rules(symmetry):
    chance, answers = random.Random(symmetry), []
    while answers.count("found") < 4 or answers.count("none") < 8:
        speed = chance.choice(["2c/2", "2c/4"] if symmetry == "glide" else list(SPEEDS))
        width = chance.choice({"D2_+": [4, 5, 6], "gutter": [5, 7]}.get(symmetry, [3, 4]))
        options = {"rule": rule_with_ships(chance), "symmetry": symmetry}
        by_rows = life.search.spaceship(speed, width=width, workers=1, **options)
        if by_rows.status == "none" and answers.count("none") >= 8:
            continue
        height = max([HEIGHT, *(height_of(ship, SPEEDS[speed]) for ship in by_rows.patterns)])
        assert life.search.spaceship(speed, (width, height), **options, **inline()).status == by_rows.status
        answers.append(by_rows.status)


def test_ships_that_fly_side_by_side_are_listed_singly():
    ships = life.search.spaceship("2c/4", width=12, count=4, workers=1).patterns
    assert [len(ship.objects()) for ship in ships] == [1] * 4
    assert len({shape_of(map(cells_of, ship.generations(4))) for ship in ships}) == 4


def test_a_search_by_width_needs_no_solver(monkeypatch):
    monkeypatch.setattr("life.search.problems.find_spec", lambda name: None)
    assert life.search.spaceship("2c/4", width=5, symmetry="glide").patterns[0].name == "LWSS"
