"""The page's controls, by what its status says and its canvas shows."""

import base64
import gzip
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from support.browser import INK, PAPER, PHONE, Tab, ink_box

import life

SIDE = 24  # of a cell, in pixels, when a small pattern is fitted
NASTY = "</script><img src=x onerror=alert(1)> $title & \"'<!--"


@pytest.fixture
def glider():
    return life.pattern("glider")


def cells_shown(pixels):
    left, top, width, height = ink_box(pixels)
    middles = pixels[top + SIDE // 2 : top + height : SIDE, left + SIDE // 2 : left + width : SIDE]
    return (middles == INK).all(axis=2)


def comes_to_show(tab, universe):
    tab.shows(universe)
    tab.until(lambda pixels: np.array_equal(cells_shown(pixels), universe))


# ---- Time ----


def test_it_plays_by_itself_and_pauses(visit, glider):
    tab = visit(glider, at=None)
    expect(tab["status"]).to_have_text(re.compile(r"Generation [1-9]\d*, population 5"))
    tab["play"].click()
    expect(tab["play"]).to_have_text("Play")
    tab["fit"].click()
    tab.press(" ")
    expect(tab["play"]).to_have_text("Pause")
    tab.press("r", "n")
    comes_to_show(tab, glider.step())


def test_it_waits_for_someone_who_asks_for_less_motion(visit, glider):
    tab = visit(glider, at=None, reduced_motion="reduce")
    tab.shows(glider)
    expect(tab["play"]).to_have_text("Play")


def test_steps_go_both_ways(visit):
    u = life.pattern("r_pentomino")
    tab = visit(u)
    comes_to_show(tab, u)
    tab.press("n", "n", "n", "n", "b")
    comes_to_show(tab, u.advanced(3))
    for text, generation in ("1e3", 1000), ("-30", 970), ("+2^4", 986), ("2.5e1", 25), ("1_0", 10):
        tab.go_to(text)
        tab.shows(u.advanced(generation))
    tab.page.evaluate("location.hash = 'generation=7'")
    tab.shows(u.advanced(7))


def test_a_bad_generation_gets_its_reason(visit, glider):
    tab = visit(glider.step(9))
    for text, why in (
        ("1,000", "not a count"),
        ("1.5", "not a count"),
        ("8", "starts at generation 9"),
        ("9^9999999999", "below 10^110"),
    ):
        tab.go_to(text)
        tab.says(why)
    tab.shows(glider)


def test_the_speed_has_steps_of_its_own(visit, glider):
    tab = visit(glider)
    tab.press("-")
    expect(tab["rate"]).to_have_text("8 a second")
    tab.press(*"+" * 20, " ")
    expect(tab["rate"]).to_have_text("2^40 a second")
    expect(tab["status"]).to_have_text(re.compile(r"Generation \d{11,}, population 5"))


def test_an_endless_step_can_be_watched_and_cancelled(visit):
    tab = visit(life.Universe.random(300, 300, rng=1, rule="B2/S"), at="10^20")
    expect(tab["aim"]).to_be_visible()
    tab.press("f")
    tab["stop"].click()
    expect(tab["busy"]).to_be_hidden()
    reached = tab.copied()
    tab.shows(reached)
    tab.press("n")
    tab.shows(reached.step())


# ---- The view ----


def test_the_keys_and_the_mouse_pan_and_zoom(visit):
    tab = visit(life.pattern("block"))
    (x, y), (mouse_x, mouse_y) = tab.middle()
    tab.ink_comes_to(x - SIDE, y - SIDE, 2 * SIDE, 2 * SIDE)
    tab.press("i", "ArrowRight")
    tab.ink_comes_to(x - 2 * SIDE - y / 4, y - 2 * SIDE, 4 * SIDE, 4 * SIDE)
    tab["fit"].click()
    tab.ink_comes_to(x - SIDE, y - SIDE, 2 * SIDE, 2 * SIDE)
    tab.page.mouse.move(mouse_x, mouse_y)
    tab.page.mouse.down()
    tab.page.mouse.move(mouse_x + 100, mouse_y - 50, steps=3)
    tab.page.mouse.up()
    tab.page.mouse.wheel(0, 240)
    tab.ink_comes_to(x + 100 - SIDE / 2, y - 50 - SIDE / 2, SIDE, SIDE)


def test_fingers_pan_and_pinch_on_a_phone(visit):
    tab = visit(life.pattern("block"), device=PHONE)
    (x, y), (_, finger_y) = tab.middle()
    tab.ink_comes_to(x - SIDE, y - SIDE, 2 * SIDE, 2 * SIDE)
    screen = tab.context.new_cdp_session(tab.page)
    for kind, places in ("Start", (x - 30, x + 30)), ("Move", (x - 20, x + 100)), ("End", ()):
        points = [{"x": place, "y": finger_y, "id": n} for n, place in enumerate(places)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    tab.ink_comes_to(x + 40 - 2 * SIDE, y - 2 * SIDE, 4 * SIDE, 4 * SIDE)


def test_everything_fits_a_phone(visit, glider):
    glider.name = "A very long name " * 9
    tab = visit(glider.step(10**100), device=PHONE)
    boxes = [
        control.bounding_box() for control in tab.page.locator("button:visible, input:visible, #status").all()
    ]
    assert all(0 <= box["x"] <= 360 - box["width"] and 0 <= box["y"] <= 640 - box["height"] for box in boxes)
    assert tab["cells"].bounding_box()["height"] > 320


def test_following_keeps_a_spaceship_in_view_however_far_it_goes(visit, glider):
    tab = visit(glider)
    tab["follow"].click()
    tab.go_to("10^50")
    comes_to_show(tab, glider.step(10**50))


def test_the_dark_has_its_own_colours_and_states_have_the_rules(visit, glider):
    tab = visit(glider, color_scheme="dark")
    tab.until(lambda pixels: np.median(pixels) < 40 and pixels.max() > 200)
    tab.page.emulate_media(color_scheme="light")
    tab.until(lambda pixels: (np.median(pixels, axis=(0, 1)) == PAPER).all())
    wire = life.pattern("wireworld_diodes")
    colours = {tuple(colour) for _, colour in wire.to_image().convert("RGB").getcolors()}
    visit(wire).until(
        lambda pixels: len(colours & set(map(tuple, pixels[::3, ::3].reshape(-1, 3).tolist()))) == 4
    )


# ---- Drawing ----


def test_a_drawing_is_part_of_the_past(visit):
    u = life.pattern("block")
    tab = visit(u, at=5)
    tab.shows(u.step(5))
    comes_to_show(tab, u)
    tab["draw"].click()
    _, (x, y) = tab.middle()
    tab.page.mouse.move(x + 4.5 * SIDE, y - SIDE / 2)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 7.5 * SIDE, y - SIDE / 2)
    tab.page.mouse.up()
    tab.page.mouse.click(x + 4.5 * SIDE, y - SIDE / 2)
    u[0, 6:9] = True
    comes_to_show(tab, u)
    tab.press("b")
    tab.shows(life.pattern("block").step(4))
    tab.press("n", "n")
    comes_to_show(tab, u.step())


def draw_beside_block(tab):
    """Adds a lone cell, which the next generation lacks, and returns the universe with it."""
    drawn = life.pattern("block").step(5)
    comes_to_show(tab, drawn)
    tab["draw"].click()
    _, (x, y) = tab.middle()
    tab.page.mouse.click(x + 4.5 * SIDE, y - SIDE / 2)
    drawn[0, 5] = True
    tab.shows(drawn)
    return drawn


def downloaded(tab, button):
    with tab.page.expect_download() as download:
        tab[button].click()
    return life.load(download.value.path())


def open_by_dialog(tab, text):
    tab["open"].click()
    tab["text"].fill(text)
    tab["take"].click()


def open_by_chooser(tab, text):
    tab["file"].set_input_files({"name": "a.rle", "mimeType": "text/plain", "buffer": text.encode()})


@pytest.mark.parametrize(
    "opens",
    [Tab.paste, lambda tab, text: tab.drop({"a.rle": text.encode()}), open_by_dialog, open_by_chooser],
)
def test_opening_asks_before_it_replaces_a_drawing(visit, glider, opens):
    tab = visit(life.pattern("block"), at=5)
    drawn = draw_beside_block(tab)
    opens(tab, glider.to_text())
    expect(tab["loss"]).to_be_visible()
    tab.press("Enter")
    assert tab.copied() == drawn
    opens(tab, "not a pattern")
    tab["discard"].click()
    tab.says("Could not open")
    opens(tab, glider.to_text())
    tab["discard"].click()
    tab.shows(glider)
    opens(tab, "3o!")
    tab.shows(life.parse("3o!"))


def test_only_the_drawing_itself_counts_as_saving_it(visit, glider):
    tab = visit(life.pattern("block"), at=5)
    drawn = draw_beside_block(tab)
    tab.press("n")
    assert downloaded(tab, "save") == drawn.advanced(1) != drawn
    tab.paste(glider.to_text())
    saved = downloaded(tab, "keep")
    assert (saved, saved.generation) == (drawn, 5)
    tab.shows(glider)


def test_a_stroke_in_the_past_asks_before_it_ends_a_later_drawing(visit):
    tab = visit(life.pattern("block"), at=5)
    drawn = draw_beside_block(tab)
    _, (x, y) = tab.middle()
    tab.press("r")
    tab.shows(life.pattern("block"))
    tab.page.mouse.click(x - 4.5 * SIDE, y - SIDE / 2)
    assert downloaded(tab, "keep") == drawn
    tab.says("in your downloads")
    tab.page.mouse.click(x - 4.5 * SIDE, y - SIDE / 2)
    expect(tab["status"]).to_have_text("Generation 0, population 5")


def test_the_browser_asks_before_it_leaves_an_unsaved_drawing(visit):
    tab = visit(life.pattern("block"), at=5)
    drawn = draw_beside_block(tab)
    with tab.page.expect_event("dialog") as asked:
        tab.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    assert downloaded(tab, "save") == drawn
    tab.says("in your downloads")
    with tab.page.expect_event("close"):
        tab.page.on("dialog", lambda dialog: (tab.faults.append(dialog), dialog.accept()))
        tab.page.close(run_before_unload=True)


def test_a_finger_draws_in_any_state_but_not_off_the_field(visit):
    u = life.Universe(3, 3, rule="WireWorld")
    tab = visit(u, device=PHONE)
    tab["draw"].tap()
    tab["pen"].select_option("3")
    _, (x, y) = tab.middle()
    tab.page.touchscreen.tap(x - 3 * SIDE, y)
    tab.page.touchscreen.tap(x + SIDE, y)
    u[1, 2] = 3
    tab.shows(u)
    assert tab.copied() == u


def test_explaining_colours_the_fates_or_says_why_not(visit, glider):
    tab = visit(glider)
    tab["explain"].click()
    tab.until(lambda pixels: all(ink_box(pixels, fate)[2] for fate in ((191, 232, 198), (154, 91, 0))))
    tab.press("o", "o")
    expect(tab["hint"]).to_contain_text("Zoom in")


def test_fates_that_cannot_be_worked_out_are_not_shown_at_a_second_look(visit, glider):
    glider.generation = 10**110 - 1
    tab = visit(glider)
    tab["explain"].click()
    for zoom in "io":
        expect(tab["hint"]).to_contain_text("10^110")
        tab.press(zoom)
        tab.page.evaluate(
            "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
    expect(tab["legend"]).to_be_hidden()


# ---- Text and files ----


def test_a_patterns_text_stays_text(visit, glider):
    glider.name, glider.comments = NASTY, f"First\n{NASTY}"
    tab = visit(glider)
    tab.press("d")
    assert (tab.page.title(), tab["name"].text_content(), tab["comments"].inner_text()) == (
        NASTY,
        NASTY,
        glider.comments,
    )
    assert tab.page.locator("img").count() == 0
    tab.press("Escape")
    assert tab.copied().name == NASTY


def test_pasted_text_and_dropped_files_open(visit, glider):
    tab = visit(glider)
    tab.paste("[code]x = 3, y = 1, rule = B36/S23\r\n3o![/code]")
    comes_to_show(tab, life.parse("3o!"))
    expect(tab["rule"]).to_have_text("B36/S23")
    tab.drop({"gun.mc.gz": gzip.compress(life.pattern("gosper_gun").to_text("mc").encode())})
    tab.shows(life.pattern("gosper_gun"))
    for name, encoding in ("pulsar", "utf-16-be"), ("acorn", "utf-16-le"):
        tab.drop({"a.rle": ("\ufeff" + life.pattern(name).to_text()).encode(encoding)})
        expect(tab["name"]).to_have_text(life.pattern(name).name)
    tab["open"].click()
    tab["text"].fill(life.pattern("langtons_loop").to_text())
    tab["take"].click()
    tab.shows(life.pattern("langtons_loop"))


def test_what_does_not_open_leaves_the_pattern_there(visit, glider, tmp_path):
    tab = visit(glider)
    odd = b"x = 1, y = 1, rule = Odd\nB!"
    for name, data, why in (
        (f"{NASTY}.png", glider._repr_png_(), f"Could not open {NASTY}.png"),
        ("cut.rle.gz", gzip.compress(odd)[:-9], "damaged or cut short"),
        ("odd.rle", odd, "Odd"),
    ):
        tab.drop({name: data})
        tab.says(why)
    assert tab.copied() == glider
    (tmp_path / "odd.rle").write_bytes(odd)
    (tmp_path / "Odd.rule").write_text("@RULE Odd\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n")
    tab["file"].set_input_files([tmp_path / "odd.rle", tmp_path / "Odd.rule"])
    expect(tab["rule"]).to_have_text("Odd")


def test_its_messages_name_no_flags(visit, glider):
    tab = visit(glider)
    for text, cause in (
        ("xox\nxxo\nooo", "could be alive"),
        ("x = 1, y = 1, rule = B9/S\no!", "is not a rule"),
        ("1 2\n300 4\n5 6", "off the field"),
        ("2o$2o!\n\nbo$2bo$3o!", "holds 2 patterns"),
    ):
        tab.paste(text)
        tab.says(cause)
        assert "--" not in tab["message"].inner_text()


def test_in_a_notebook_it_needs_no_kernel(browser, glider, tmp_path):
    glider.name = NASTY
    (path := tmp_path / "notebook.html").write_text(life.view(glider)._repr_html_() * 2)
    tab = Tab(browser, path.as_uri())
    first, second = (tab.page.frame_locator(f"iframe >> nth={n}") for n in (0, 1))
    first.locator("#target").fill("10^9")
    first.locator("#target").press("Enter")
    expect(first.locator("#status")).to_have_text(f"Generation {10**9}, population 5")
    expect(second.locator("#name")).to_have_text(NASTY)
    assert tab.faults == []


def test_a_notebook_that_strips_the_frame_shows_a_picture_instead(browser, glider, tmp_path):
    (path := tmp_path / "notebook.html").write_text(life.view(glider)._repr_html_())
    page = Tab(browser, path.as_uri()).page
    expect(page.locator("img")).to_be_hidden()
    page.locator("iframe").evaluate("frame => frame.remove()")
    expect(page.locator("img")).to_be_visible()
    picture = base64.b64decode(page.locator("img").get_attribute("src").partition(",")[2])
    assert life.parse(picture) == glider


def test_in_a_notebook_a_drawing_is_guarded_and_can_be_saved(browser, tmp_path):
    (path := tmp_path / "notebook.html").write_text(life.view(life.Universe(9, 9))._repr_html_())
    tab = Tab(browser, path.as_uri())
    frame = tab.page.frame_locator("iframe")
    expect(frame.locator("#status")).to_contain_text("population 0")
    frame.locator("#draw").click()
    frame.locator("#cells").click()
    expect(frame.locator("#status")).to_contain_text("population 1")
    with tab.page.expect_event("dialog") as asked:
        tab.page.close(run_before_unload=True)
    asked.value.dismiss()
    with tab.page.expect_download() as download:
        frame.locator("#save").click()
    assert life.load(download.value.path()).population == 1
