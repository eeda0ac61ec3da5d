"""The player's game in time: pacing, jumping, going back, and finding a cycle. There is no screen here."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import reference
from support.player import Player, cells_of, finish, universe_of

from life import LifeError
from life.player import history
from life.player.game import MAX, RATES, Game, Pace

R_PENTOMINO = "b2o$2o$bo!"


def slow_game():
    """A soup that has no cycle within reach, so a long jump takes for ever."""
    universe = universe_of(width=1024, height=1024, rule="B2/S")
    universe.fill_random((0, 0, 1024, 1024), 0.3, 1)
    return Game(universe)


@pytest.mark.parametrize("rate", [rate for rate in RATES if rate != MAX] + [7, 61, 12345.6])
def test_steps_and_their_intervals_give_the_rate(rate):
    pace = Pace(rate)
    for _ in range(2):
        assert pace.step(0) / pace.interval == pytest.approx(rate)
        assert pace.interval >= 1 / 60
        pace.stepped(0, 0)


def next_steps(game, count):
    lengths = []
    for _ in range(count):
        start = game.generation
        game.pace.due, game.paused = 0, False
        game.work()
        game.paused = True  # so that this step ends and no other begins
        finish(game)
        lengths.append(game.generation - start)
    return lengths


@pytest.mark.parametrize("engine", ["tiles", "hashlife"])
@pytest.mark.parametrize("rate", [rate for rate in RATES if rate > 60])
def test_no_oscillator_looks_still_at_any_speed(rate, engine):
    game = Player("blinker", engine=engine).game
    game.pace.rate = rate
    assert math.gcd(*next_steps(game, 30)[-10:]) == 1


def test_zoomed_out_hashlife_keeps_to_steps_of_one_length():
    game = Player("blinker", engine="hashlife").type("o").game
    game.pace.rate = 1000
    assert set(next_steps(game, 4)) == {32}


def test_a_step_size_stays_for_both_ways_and_for_another_pattern():
    player = Player("gosper_gun").type("G30\nnnnb")
    assert player.game.generation == 60 and "paused (10 steps/s, step 30)" in player.text
    assert player.type("g+5\nbbb").game.generation == 0
    assert "nothing before generation 0" in player.type("b").text
    assert "at least 1" in player.type("G0\n").text
    player.type("\x1b").game.open(universe_of("glider"), "glider")
    player.game.pause()
    assert player.type("n").game.generation == 30
    assert player.type("G2^64\nrn").game.generation == 2**64
    assert "step" not in player.type("G1\n").text


@pytest.mark.parametrize(("rate", "exponential"), [(10, False), (1000, False), (MAX, False), (MAX, True)])
def test_at_any_speed_playing_takes_whole_steps(rate, exponential):
    game = Player("blinker").type("G7\n").game
    game.pace.rate, game.pace.exponential = rate, exponential
    assert math.gcd(*next_steps(game, 6)) == 7


def test_a_step_size_multiplies_the_speed():
    assert Pace(10, stride=30).interval == Pace(10).interval


def test_speeds_run_from_a_fraction_to_exponential_and_back():
    pace, names = Pace(0.1), []
    for _ in range(len(RATES) + 3):
        names.append(str(pace))
        pace.faster()
    assert names[0] == "0.1 gen/s"
    assert names[len(RATES) - 1 :] == ["max speed"] + ["exponential speed"] * 3
    assert pace.step(2**100) == 2**96
    for name in reversed(names[: len(RATES)]):
        pace.slower()
        assert str(pace) == name


def test_a_slow_stretch_is_not_made_up_for():
    pace = Pace(10)
    pace.wait_from(0)
    pace.stepped(started=0.13, now=0.14)
    assert pace.due == pytest.approx(0.2)
    pace.stepped(started=5, now=5.01)
    assert pace.due == pytest.approx(5.1)


@pytest.mark.parametrize("rate", [1e3, 1e6, math.inf])
def test_play_stops_exactly_at_the_generations_asked_for(rate):
    game = Game(universe_of("glider"), rate, generations=101)
    while not game.over:
        game.work()
    assert game.generation == 101
    assert cells_of(game.universe) == reference.step(cells_of(universe_of("glider")), 101)


ACTIONS = st.one_of(
    st.tuples(st.just("go"), st.integers(0, 30)),
    st.tuples(st.just("set"), st.tuples(st.integers(0, 4), st.integers(0, 4))),
)


@settings(max_examples=40)
@given(st.lists(ACTIONS, max_size=12), st.sampled_from(["tiles", "hashlife"]))
def test_any_mix_of_jumps_and_edits_is_exact(actions, engine):
    game = Game(universe_of(R_PENTOMINO, engine=engine))
    game.pause()
    origins = {0: cells_of(game.universe)}
    for kind, value in actions:
        if kind == "go":
            game.go_to(value)
            finish(game)
            origins = {generation: cells for generation, cells in origins.items() if generation <= value}
            assert game.generation == value
            assert cells_of(game.universe) == reference.step(origins[max(origins)], value - max(origins))
        else:
            origins[game.generation] = cells_of(game.universe) | {value}
            game.edit(lambda universe, cell=value: universe.set_cells((*cell, 1, 1), b"\1"))


def test_snapshots_stay_within_their_budget_and_going_back_stays_exact(monkeypatch):
    monkeypatch.setattr(history, "SECONDS_BETWEEN_SHORTCUTS", 0)
    monkeypatch.setattr(history, "WORK_PER_COPY", 0)
    game = Game(universe_of(R_PENTOMINO, width=40, height=40))
    game.history.budget = 5 * game.history.size
    seen = {}
    for generation in range(1, 60):
        game.step(1)
        finish(game)
        seen[generation] = cells_of(game.universe)
        assert game.history.size <= game.history.budget
    assert game.history.size > game.history.budget / 2
    for generation in range(58, 0, -1):
        game.step(-1)
        finish(game)
        assert cells_of(game.universe) == seen[generation]


def test_edits_past_the_budget_are_forgotten_oldest_first_and_it_says_so():
    player = Player("glider", width=20, height=20)
    player.game.history.budget = 4 * player.game.history.size
    player.type("e" + "nx" * 20)
    assert player.game.history.size <= player.game.history.budget
    assert f"nothing before generation {player.game.history.earliest}" in player.type("g0\n").text
    assert player.game.generation == 20


def test_a_long_jump_hands_back_control_and_can_be_cancelled():
    game = slow_game()
    game.go_to(10**12)
    while game.generation == 0:
        game.work()
    assert game.jump.target == 10**12
    game.pause()
    assert game.jump is None
    expected = slow_game().universe
    expected.advance(game.generation)
    assert 0 < game.generation < 10**12
    assert game.universe.same_cells(expected)


def test_a_cancelled_jump_backwards_leaves_the_game_where_it_was():
    game = slow_game()
    game.universe.set_generation(10**12)  # as if it had been played that far
    game.go_to(10**12)
    before = game.universe.copy()
    game.go_to(10**11)
    assert game.jump
    game.pause()
    assert game.generation == 10**12
    assert game.universe.same_cells(before)


def test_a_drawing_is_still_unsaved_after_it_has_died():
    player = Player(width=8, height=8).type("exn")
    assert player.game.population == 0
    assert "not saved" in player.type("q").text


def test_a_failed_edit_leaves_no_trace():
    game = Game(universe_of("glider"))

    def clear_then_fail(universe):
        universe.clear()
        universe.set_rule("B2z/S")

    with pytest.raises(LifeError):
        game.edit(clear_then_fail)
    assert game.universe.population() == 5
    assert not game.unsaved


@pytest.mark.parametrize(
    ("seed", "generation", "words"),
    [
        ("diehard", 130, "died at 130"),
        ("2o$o!", 2, "still since 1"),
        ("3o$bo!", 11, "repeats from 9, period 2"),
        ("pulsar", 3, "repeats from 0, period 3"),
    ],
)
def test_a_repeat_is_told_on_the_frame_that_proves_it(seed, generation, words):
    player = Player(seed, size=(120, 24))
    assert words.split()[0] not in player.type(f"g{generation - 1}\n").text
    assert words in player.type("n").text
    assert words in player.type("g1e6\n").text
    assert words.split()[0] not in player.type("r").text


def test_a_universe_too_large_to_watch_is_still_seen_to_die(monkeypatch):
    monkeypatch.setattr("life.player.game.LARGEST_SEARCHED", 0)
    assert Player("o!").type("n").text.count("| died ") == 1


def test_an_empty_field_that_comes_back_to_life_has_not_died():
    text = Player(width=8, height=8, rule="B0/S").type("nn").text
    assert "population 0" in text
    assert "period 2" in text


def test_an_edit_starts_the_search_for_a_cycle_afresh():
    player = Player("block", size=(120, 24)).type("g5\n")
    assert "still since 0" in player.text
    assert "still" not in player.type("ex").text
    assert "still since 6" in player.type("nn").text


def test_the_search_for_a_cycle_gives_up_on_a_growing_pattern():
    player = Player("gosper_gun").type("g1e30\n")
    assert player.game.population == 166666666666666666666666666713
    assert player.game.due == math.inf
