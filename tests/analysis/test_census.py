import json
import math
import multiprocessing
import re
import shlex
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from support import golly
from support.kernels import KERNELS, forcing
from support.programs import run_life

import life
from life._binding.census import drawn_bits
from life._census import runner
from life._census.result import fields_of

# Percentages in Catagolue's census b3s23/C1.
CATAGOLUE = {
    "xs4_33": 30.8874,
    "xp2_7": 28.6852,
    "xs6_696": 16.3679,
    "xq4_153": 8.7913,
    "xs7_2596": 4.8289,
    "xs5_253": 4.4565,
    "xs6_356": 3.0761,
    "xs4_252": 0.9722,
    "xs8_6996": 0.9456,
    "xs7_25ac": 0.3131,
    "xp2_7e": 0.2189,
    "xs12_g8o653z11": 0.1589,
    "xp2_318c": 0.0684,
    "xs6_25a4": 0.0658,
    "xs14_g88m952z121": 0.0538,
}
CLUMPING = 2.24  # objects of one soup are correlated, which multiplies the binomial variance by up to this


def test_shares_are_those_of_catagolue():
    found = life.census(20_000, rng=1)
    total = sum(found.objects.values())
    for apgcode, percentage in CATAGOLUE.items():
        share = percentage / 100
        error = math.sqrt(CLUMPING * share * (1 - share) / total)
        assert found.objects[apgcode] / total == pytest.approx(share, abs=3 * error), apgcode
    assert found.unresolved < 5  # a soup seldom makes a switch engine


def population_range(apgcode):
    populations = life.parse(apgcode, format="apgcode").populations(60)
    return populations.min(), populations.max()


def test_each_soups_objects_add_up_to_the_population_that_bgolly_reaches():
    whole = life.census(200, rng=2)
    added = Counter()
    for index in range(whole.soups):
        soup = whole.soup(index)
        found = life.identify(soup)
        added.update(found.objects)
        # A beacon or a spaceship may be in any phase. Everything else common has one population.
        ranges = [population_range(code) for code in Counter(found.objects).elements()]
        reached = golly.population(soup.to_text(), found.settles_at + 6000, algorithm="HashLife")
        assert sum(low for low, _ in ranges) <= reached <= sum(high for _, high in ranges), index
        assert reached == found.population, index
    assert (dict(added), whole.unresolved) == (whole.objects, 0)


def test_counts_do_not_depend_on_how_the_work_is_shared(monkeypatch):
    def run(**options):
        return fields_of(life.census(1500, **{"rng": 3} | options))

    alone = run(workers=1)
    assert run(workers=3) == alone
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert run(executor=processes) == alone
    monkeypatch.setattr(runner, "BATCH_SECONDS", 0)
    assert run() == alone
    assert run(rng=4)["objects"] != alone["objects"]


def test_a_soup_is_the_same_in_every_release():
    rows = str(life.census(0, rng=1).soup(0)).splitlines()
    assert (len(rows), rows[1], rows[-1]) == (17, "##----##-##----#", "#--####--##----#")


@pytest.mark.parametrize("options", [{"rule": "B2/S"}, {"generations": 0}])
def test_soups_that_explode_or_do_not_settle_are_counted(options):
    found = life.census(5, rng=1, **options)
    assert (found.objects, found.unresolved, found.examples) == ({}, 5, {"unresolved": 0})
    assert found.unresolved_soups == [0, 1, 2, 3, 4] and set(found.records.values()) == {None}
    assert "5 soups unresolved" in str(found) and "\n  0 1 2 3 4\n" in str(found)


def test_unresolved_soups_are_listed_up_to_a_limit():
    found = life.census(1100, rng=1, rule="B1/S1")
    assert (found.unresolved, found.unresolved_soups) == (1100, list(range(1000)))
    assert "99 and 1,000 more" in " ".join(str(found).split())


@pytest.mark.parametrize(
    "rule",
    ["B36/S23", "B3678/S34678", "B36/S125", "B368/S245", "tlife", "B2-a/S12", "B2/S013V", "B01245/S0125"],
)
@pytest.mark.filterwarnings("ignore:under a B0 rule")
def test_other_rules_agree_with_identify(rule):
    whole = life.census(30, rng=5, rule=rule, generations=2000)
    added = Counter()
    fates = [life.identify(whole.soup(index), 2000) for index in range(whole.soups)]
    for found in fates:
        added.update(found.objects if found.settles_at is not None else {})
    assert (dict(added), sum(found.settles_at is None for found in fates)) == (
        whole.objects,
        whole.unresolved,
    )


def test_a_rule_file_is_spelt_out_for_the_workers(tmp_path):
    path = tmp_path / "Crosses.rule"
    lines = "n_states:2", "neighborhood:vonNeumann", "symmetries:rotate4reflect", "0,1,1,0,0,1", "1,1,1,1,1,0"
    path.write_text("\n".join(["@RULE Crosses", "@TABLE", *lines]))
    found = life.census(20, rng=1, rule=path)
    assert found.rule.startswith("MAP") and found.objects
    soup = np.asarray(found.soup(3))
    steps = [life.Universe.from_array(soup, edges="plane", rule=rule).step(9) for rule in (path, found.rule)]
    assert np.array_equal(*(each.live_cells() for each in steps))


@pytest.mark.parametrize("kernel", KERNELS)
def test_each_kernel_counts_alike(kernel):
    with forcing(kernel):
        found = life.census(100, rng=8, workers=1)  # a new thread, and so a new choice of kernel
    assert found == life.census(100, rng=8)


def test_nothing_is_lost_when_the_memory_of_objects_fills_up():
    # In this rule a soup stays as it is, so nearly every one is a new still life.
    found = life.census(15_000, rng=1, rule="B/S012345678", workers=1)
    counted = sum(int(re.match(r"xs(\d+)_", code)[1]) * count for code, count in found.objects.items())
    assert counted == sum(
        int.from_bytes(drawn_bits(1, index), "big").bit_count() for index in range(found.soups)
    )


def test_the_printed_command_replays_the_rarest_object():
    report = run_life("census", "--soups", "300", "--rng", "6", "--rule", "HighLife").stdout
    rarest = re.findall(r"x[spq]\d+_\w+", report)[-1]
    making, identifying = (shlex.split(part)[1:] for part in re.search("life census.*", report)[0].split("|"))
    assert rarest in run_life(*identifying, stdin=run_life(*making).stdout).stdout


def test_json_and_a_fresh_rng():
    printed = json.loads(run_life("census", "--soups", "50", "--json").stdout)
    assert life.Census(**printed) == life.census(50, rng=printed["rng"])
    assert printed == fields_of(life.census(50, rng=printed["rng"]))


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("", 2, "how many soups"),
        ("--soups 0", 2, "1 or more"),
        ("--soup 100", 2, "needs its --rng"),
        ("--soup 1 --rng 1 --json", 2, "goes only with"),
        ("--soups 1 --workers 2 --scheduler tcp://127.0.0.1:1", 2, "leave out --workers"),
        ("--soups 1 --rule B3/S23:T20,20", 1, "on the plane"),
        ("--soups 1 --rule W30", 1, "isotropic"),
        ("--soups 1 --rule B2/S34H --symmetry D8_1", 1, "on hexagons has no symmetry D8_1"),
        ("--soups 1 --symmetry C6", 1, "on squares has no symmetry C6"),
        ("--soups 1 --rng 1 --root k_a", 2, "either --rng or --root"),
        ("--soups 1 --root=", 2, "printable text"),
        ("--soups 1 --symmetry D8_2", 2, "choose from C1, C2_1"),
        ("--soups 1 -g 1e9", 1, "at most 100,000,000"),
        ("--soups 1e30", 1, "at most 2^63"),
    ],
)
def test_bad_requests_get_one_line(arguments, status, words):
    result = run_life("census", *arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert words in result.stderr
