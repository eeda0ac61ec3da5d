"""A page in Chromium, with no network, as a user sees it and handles it."""

import base64
import io
import re
from contextlib import contextmanager

import numpy as np
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import life
from support.programs import PATIENCE, require

LAPTOP = {"viewport": {"width": 1000, "height": 640}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
INK, PAPER = (16, 32, 72), (255, 255, 255)

expect.set_options(timeout=1000 * PATIENCE)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=require("chromium"))


class Tab:
    """`faults` are the page's errors, and whatever it asked the network for."""

    def __init__(self, browser, address, **device):
        self.context = browser.new_context(
            offline=True, permissions=["clipboard-read", "clipboard-write"], **device
        )
        self.context.set_default_timeout(1000 * PATIENCE)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page.on(
            "request", lambda asked: re.match("file|blob|data", asked.url) or self.faults.append(asked)
        )
        self.page.goto(address)

    def __getitem__(self, name):
        return self.page.locator(f"#{name}")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def go_to(self, text):
        self["target"].fill(str(text))
        self["target"].press("Enter")

    def shows(self, universe):
        expect(self["status"]).to_have_text(
            f"Generation {universe.generation}, population {universe.population}"
        )

    def says(self, words):
        expect(self["message"]).to_contain_text(words)

    def copied(self, **options):
        self["copy"].click()
        self.says("Copied as RLE")
        self["message"].evaluate("message => message.textContent = ''")
        return life.parse(self.page.evaluate("navigator.clipboard.readText()"), **options)

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("Control+v")

    def drop(self, files):
        """`files` maps names to bytes."""
        script = """files => {
            const dataTransfer = new DataTransfer();
            for (const [name, data] of files) dataTransfer.items.add(new File([new Uint8Array(data)], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
        self.page.evaluate(script, [[name, list(data)] for name, data in files.items()])

    def pixels(self):
        data = self["cells"].evaluate("canvas => canvas.toDataURL()").partition(",")[2]
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB"))

    def until(self, holds):
        """The canvas's pixels, once something holds of them. Frames come when they are ready."""
        for _ in range(20 * PATIENCE):
            if holds(pixels := self.pixels()):
                return pixels
            self.page.wait_for_timeout(50)
        raise AssertionError(f"the canvas never showed it: its ink is at {ink_box(pixels)}")

    def ink_comes_to(self, left, top, width, height):
        """Waits for that to be the box round the ink, to within a grid line and a rounding."""
        self.until(lambda pixels: np.allclose(ink_box(pixels), (left, top, width, height), atol=3))

    def middle(self):
        """In the canvas, and then in the window."""
        box = self["cells"].bounding_box()
        x, y = box["width"] / 2, box["height"] / 2
        return (x, y), (box["x"] + x, box["y"] + y)


def ink_box(pixels, ink=INK):
    rows, cols = np.nonzero((pixels == ink).all(axis=2))
    return (cols.min(), rows.min(), np.ptp(cols) + 1, np.ptp(rows) + 1) if rows.size else (0, 0, 0, 0)
