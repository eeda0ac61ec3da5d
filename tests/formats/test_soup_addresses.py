"""The addresses of Catagolue's soups, as seeds. test_census_soups.py holds each symmetry to Catagolue's."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.programs import run_game_of_life, run_life
from support.seeds import read, read_quietly

import life

SOUPS = "https://catagolue.hatsya.com/hashsoup"
ADDRESS = f"{SOUPS}/D2_+1/k_anchor7/b36s23"


def soup(symmetry, number=7):
    return np.asarray(life.census(0, root="k_anchor", symmetry=symmetry).soup(number))


@pytest.mark.parametrize(
    "text",
    [
        ADDRESS,
        f"\ufeff {ADDRESS}/\r\n\r\n",
        f"{ADDRESS}\n".encode("utf-16"),
        f"It is at {ADDRESS}.",
        f"[url={ADDRESS}]this one[/url]",
        f"<{ADDRESS}>",
        "catagolue.appspot.com/hashsoup/D2_%2B1/k_anchor7/b36s23?x=1#top",
        f"{SOUPS}/H2_+1/k_anchor7/b36s23",
    ],
)
def test_an_address_opens_on_the_plane_in_its_rule(text):
    universe = read_quietly(text)
    assert np.array_equal(universe, soup("D2_+1")) and (universe.rule, universe.edges) == ("B36/S23", "plane")


def test_each_i_doubles_the_cells():
    assert np.array_equal(life.parse(f"{SOUPS}/iiC1/k_anchor7"), np.kron(soup("C1"), np.ones((4, 4))))


def test_one_of_a_list_is_picked():
    text = "".join(f"{SOUPS}/C1/k_anchor{number}/b3s23\n" for number in range(3))
    assert "holds 3 patterns" in read(text)[1]
    assert np.array_equal(life.parse(text, pick=3), soup("C1", 2))


@pytest.mark.parametrize("heading", [f"#C {ADDRESS}\n", f"{ADDRESS}\n"])
def test_an_address_above_a_pattern_is_only_its_comment(heading):
    assert read(f"{heading}x = 3, y = 1\n3o!")[0].population == 3


def test_the_command_takes_it_and_the_standalone_says_how(tmp_path):
    assert run_life("run", ADDRESS, "-o", tmp_path / "soup.rle").returncode == 0
    assert np.array_equal(life.load(tmp_path / "soup.rle"), soup("D2_+1"))
    result = run_game_of_life(ADDRESS, "-g", 0)
    assert result.returncode == 1 and "convert it with `life run ADDRESS" in result.stderr


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("C1", "a soup's address ends as"),
        ("Mateon1_Glider6_5_6_Test/k_a1/b3s23", "are not made here"),
        ("gliders_stdin/k_a1-bo$2bo$3o!/b3s23", "are not made here"),
        ("C6/k_a1/b3s23", "on squares has no symmetry C6"),
        ("D8_1/k_a1/b2s34h", "on hexagons has no symmetry D8_1"),
        (f"{'i' * 30}C1/k_a1/b3s23", "at most 6 times"),
        ("C1/k%0A3o!/b3s23", "printable"),
        ("C1/k_a1/b9s", "is not a rule"),
    ],
)
def test_what_cannot_be_made_is_refused(path, words):
    with pytest.raises(life.LifeError, match=words):
        life.parse(f"{SOUPS}/{path}")


@pytest.mark.filterwarnings("ignore::life.LifeWarning")
@given(
    st.lists(st.sampled_from(["/", "C1", "D12", "i", "G", "b2s34h", "%", "%ff", "\n"]) | st.text(max_size=3))
)
def test_any_address_is_a_soup_or_is_refused(parts):
    with suppress(life.LifeError):
        universe = life.parse(f"{SOUPS}/C1/{''.join(parts)}".replace("\n", f"\n{SOUPS}/"))
        assert universe.population > 0
