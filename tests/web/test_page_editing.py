"""Undo, redo and changing the rule, by the cells that the page then holds."""

import pytest
from playwright.sync_api import expect
from support.browser import ink_box

import life

SIDE = 24  # of a cell, in pixels, when a small pattern is fitted
DRIFT = (
    "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{}\n2,0,0,0,0,1\n"
)


@pytest.fixture
def block(visit):
    """A tab that is ready to draw, with a block in the middle."""
    tab = visit(life.pattern("block"))
    tab.until(lambda pixels: ink_box(pixels)[2])
    tab.press("e")
    return tab


def stroke(tab, row, first, last):
    """Columns and rows count from the block's corner."""
    _, (x, y) = tab.middle()
    tab.page.mouse.move(x + (first - 0.5) * SIDE, y + (row - 0.5) * SIDE)
    tab.page.mouse.down()
    tab.page.mouse.move(x + (last - 0.5) * SIDE, y + (row - 0.5) * SIDE, steps=3)
    tab.page.mouse.up()


def change_rule(tab, text):
    tab["rule"].click()
    tab["spelling"].fill(text)
    tab["spelling"].press("Enter")


def runs_under(tab, rule):
    expect(tab["rules"]).to_be_hidden()
    expect(tab["rule"]).to_have_text(rule)


# ---- Undo ----


@pytest.mark.parametrize(
    ("undo", "redo"), [("u", "U"), ("Control+z", "Control+Shift+Z"), ("Meta+z", "Control+y")]
)
def test_each_stroke_is_one_undo(block, undo, redo):
    versions = [life.pattern("block") for _ in range(3)]
    versions[1][0, 5:9] = versions[2][0, 5:9] = versions[2][4, 0:3] = True
    stroke(block, 0, 5, 8)
    stroke(block, 4, 0, 2)
    for key, version in (undo, 1), (undo, 0), (redo, 1), (redo, 2):
        block.press(key)
        block.shows(versions[version])
        assert block.copied() == versions[version]
    block.press(redo)
    block.says("There is nothing to redo")


def test_an_undo_with_nothing_to_undo_shows_that_it_paused(visit):
    tab = visit(life.pattern("block"), at=None)
    expect(tab["play"]).to_have_text("Pause")
    tab.press("u")
    tab.says("There is nothing to undo")
    expect(tab["play"]).to_have_text("Play")


def test_a_new_edit_ends_the_redoing(block):
    expect(block["undo"]).to_be_disabled()
    stroke(block, 0, 5, 8)
    block["undo"].click()
    expect(block["undo"]).to_be_disabled()
    expect(block["redo"]).to_be_enabled()
    stroke(block, 0, 5, 5)
    expect(block["redo"]).to_be_disabled()
    expect(block["status"]).to_have_text("Generation 0, population 5")


def test_undo_goes_back_to_the_edit_and_takes_it_out_of_the_past(block):
    plain = life.pattern("block")
    drawn = plain.advanced(5)
    drawn[0, 5:8] = True
    block.go_to(5)
    block.shows(plain.advanced(5))
    stroke(block, 0, 5, 7)
    block.go_to(100)
    block.shows(drawn.advanced(95))
    block.press("u")
    block.shows(plain.advanced(5))
    block.press("r", *"n" * 6)
    block.shows(plain.advanced(6))
    block.press("U")
    block.shows(drawn.advanced(95))


def test_undo_brings_back_a_replaced_pattern_with_its_past_and_its_guard(block):
    block.press("n")
    block.shows(life.pattern("block").step())
    stroke(block, 0, 5, 7)
    block.paste("x = 3, y = 1, rule = B2/S34H:T9,9\n3o!")
    block["discard"].click()
    expect(block["rule"]).to_have_text("B2/S34H:T9,9")
    block.press("u")
    expect(block["status"]).to_have_text("Generation 1, population 7")
    expect(block["rule"]).to_have_text("B3/S23")
    block.paste("3o!")
    expect(block["loss"]).to_contain_text("generation 1")
    block["stay"].click()
    block.press("u", "r")
    block.shows(life.pattern("block"))
    block.paste("3o!")
    block.shows(life.parse("3o!"))


def test_the_oldest_versions_make_way(visit):
    tab = visit(life.Universe(9, 9))
    tab.page.evaluate(
        """() => {
            for (let n = 0; n < 1002; n++) {
                const dataTransfer = new DataTransfer();
                dataTransfer.setData("text/plain", `${n + 1}o!`);
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }
        }"""
    )
    expect(tab["status"]).to_have_text("Generation 0, population 1002")
    tab.page.evaluate(
        """() => {
            for (let n = 0; n < 1001; n++) document.dispatchEvent(new KeyboardEvent("keydown", { key: "u" }));
        }"""
    )
    tab.says("nothing to undo")
    expect(tab["status"]).to_have_text("Generation 0, population 2")


# ---- The rule ----


@pytest.mark.parametrize(
    "rule", ["HighLife", " b2s34h ", "345/2/4", "WireWorld", "B3/S23:T40,30", "LifeHistory"]
)
def test_a_rule_holds_from_now_on_and_can_be_undone(visit, rule):
    u = life.Universe.random(40, 30, rng=1)
    changed = u.advanced(3)
    changed.rule = rule
    tab = visit(u, at=3)
    tab.shows(changed)
    change_rule(tab, rule)
    runs_under(tab, changed.rule + u.grid)
    tab.press("r")
    runs_under(tab, u.rule + u.grid)
    tab.go_to(9)
    tab.shows(changed.step(6))
    assert tab.copied(marks=True) == changed
    expect(tab["pen"].locator("option")).to_have_count(changed.states - 1)
    tab.press("u")
    runs_under(tab, u.rule + u.grid)
    tab.go_to(9)
    tab.shows(u.step(9))


def test_a_refused_rule_stays_to_be_mended_and_changes_nothing(visit):
    wire = life.pattern("wireworld_diodes")
    tab = visit(wire)
    tab.press("R")
    expect(tab["spelling"]).to_have_value("WireWorld")
    expect(tab["names"].locator("option[value='HighLife'], option:text-is('HighLife')")).to_have_count(1)
    for text, why in (
        ("B9/S", "not a rule"),
        ("B3/S23", "state"),
        ("WireWorld:T9,9", "leave out :T9,9"),
        ("", "rule"),
    ):
        tab["spelling"].fill(text)
        tab["apply"].click()
        expect(tab["refusal"]).to_contain_text(why)
        assert "--" not in tab["refusal"].inner_text()
    tab["rules"].get_by_text("Cancel").click()
    expect(tab["undo"]).to_be_disabled()
    assert tab.copied() == wire


def test_it_plays_on_under_the_new_rule(visit):
    tab = visit(life.pattern("block"), at=None)
    expect(tab["play"]).to_have_text("Pause")
    change_rule(tab, "B3/S")
    expect(tab["status"]).to_contain_text("population 0")


def test_a_dropped_rule_file_can_be_chosen_and_revised(visit):
    tab = visit(life.parse("o!"))
    for next_state in 2, 0:
        tab.drop({"Drift.rule": DRIFT.format(next_state).encode()})
        tab.says("can now be chosen")
        change_rule(tab, "Drift")
        runs_under(tab, "Drift")
        tab.press("n")
        expect(tab["status"]).to_have_text(f"Generation 1, population {int(next_state > 0)}")
        tab.press("r")
        expect(tab["status"]).to_have_text("Generation 0, population 1")


def test_a_rule_in_the_past_asks_before_it_ends_a_later_drawing(block):
    block.press("n")
    block.shows(life.pattern("block").step())
    stroke(block, 0, 5, 7)
    block.press("r")
    block.shows(life.pattern("block"))
    block.press("R")
    block["stay"].click()
    expect(block["rules"]).to_be_hidden()
    block.press("n")
    expect(block["status"]).to_have_text("Generation 1, population 7")
