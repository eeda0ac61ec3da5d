"""The page, in Chromium at 1280x720. Its times are taken inside the page, from what the status says."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

import life
from bench.contenders import LIFE, Seeds, golly_pattern, job, last_number
from bench.race import Contender, Row, Sample, race, speed_up

KILOBYTE = 1000
GESTURE_FRAMES = 180
SETTLING_MILLISECONDS = 1000  # for which a new tab's processes compete with the page for the cores

# Each painting of a frame that is new from the engine passes through putImageData.
SPIES = """
    window.frameCount = 0;
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...values) {
        window.frameCount++;
        put.apply(this, values);
    };
    window.statusComes = (pattern) => new Promise((resolve) => new MutationObserver(() => {
        const status = document.getElementById("status");
        if (status && pattern.test(status.textContent)) resolve([performance.now(), status.textContent]);
    }).observe(document, { subtree: true, childList: true }));
    window.playing = statusComes(/^Generation [1-9]/);
"""
JUMP = """async (generation) => {
    const [arrival, began] = [statusComes(new RegExp(`^Generation ${generation},`)), performance.now()];
    location.hash = `generation=${generation}`;
    const [ended, status] = await arrival;
    return [(ended - began) / 1000, status];
}"""
# An event in each of the browser's frames, as a hand gives. The wheel goes in to single cells, and back.
GESTURE = """async ([kind, frames]) => {
    const canvas = document.getElementById("cells");
    const [began, before] = [performance.now(), frameCount];
    for (let n = 0; n < frames; n++) {
        const way = n < frames / 2 ? 1 : -1;
        if (kind === "wheel") {
            canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -20 * way, clientX: 600, clientY: 330 }));
        } else {
            const key = n % 4 < 2 ? "ArrowLeft" : "ArrowRight";
            document.dispatchEvent(new KeyboardEvent("keydown", { key }));
        }
        await new Promise(requestAnimationFrame);
    }
    return (1000 * (frameCount - before)) / (performance.now() - began);
}"""


def _open(browser: Browser, path: Path, fragment: str = "") -> Page:
    tab = browser.new_page(viewport={"width": 1280, "height": 720}, offline=True)
    tab.add_init_script(SPIES)
    tab.goto(path.as_uri() + fragment)
    return tab


def _paused(browser: Browser, path: Path) -> Page:
    tab = _open(browser, path, "#generation=0")
    tab.wait_for_function("() => frameCount > 0")
    tab.wait_for_timeout(SETTLING_MILLISECONDS)
    return tab


def _starting(browser: Browser, path: Path) -> Contender:
    def run() -> Sample:
        with _open(browser, path) as tab:
            return Sample(tab.evaluate("playing")[0] / 1000)

    return run


def _jumping(browser: Browser, path: Path, generation: int) -> Contender:
    def run() -> Sample:
        with _paused(browser, path) as tab:
            seconds, status = tab.evaluate(JUMP, str(generation))
        return Sample(seconds, last_number(r"population (\d+)")(status))

    return run


def _gesturing(browser: Browser, path: Path, kind: str, zooms: int = 0) -> Contender:
    """Its seconds are those of one frame."""

    def run() -> Sample:
        with _paused(browser, path) as tab:
            for _ in range(zooms):
                tab.keyboard.press("i")
            return Sample(1 / tab.evaluate(GESTURE, [kind, GESTURE_FRAMES]))

    return run


def _rows(browser: Browser, seeds: Seeds) -> Iterator[Row]:
    path = seeds.folder / "page.html"
    life.pattern("gosper_gun").save(path)
    size = path.stat().st_size / KILOBYTE
    yield Row("page: the Gosper gun's size", f"{size:.0f} kB", "500 kB", size / 500, at_most=1)
    (start,) = race(_starting(browser, path))
    yield Row("... until it plays", start, "500 ms", start.seconds / 0.5, at_most=1)

    runs: dict[str, tuple[Path, int]] = {
        "Turing-Machine-3-state, 2^20": (golly_pattern("Turing-Machine-3-state.rle"), 2**20),
        "1024x1024 torus, 10,000": (seeds.soup(1024, "torus"), 10_000),
    }
    for name, (seed, generations) in runs.items():
        subprocess.run([LIFE, "run", seed, "-o", path], capture_output=True, check=True)
        options: dict[str, Any] = {"path": seed, "generations": generations, "engine": "auto"}
        ours, native = race(_jumping(browser, path, generations), job("seed", kernel="avx2", **options))
        yield speed_up(f"page: {name}", ours, "our avx2 kernel", native, 0.333)

    life.load(golly_pattern("metapixel-galaxy.mc.gz")).save(path)
    zooming, *panning = race(
        _gesturing(browser, path, "wheel"), *(_gesturing(browser, path, "keys", zooms) for zooms in (0, 2, 4))
    )
    for name, result in (
        ("zooms", zooming),
        ("pans, at its slowest scale", max(panning, key=lambda r: r.seconds)),
    ):
        rate = 1 / result.seconds
        yield Row(f"page: metapixel-galaxy {name}", f"{rate:.0f} frames/s", "30 frames/s", rate / 30, 1)


def page(seeds: Seeds) -> Iterator[Row]:
    with sync_playwright() as playwright:
        yield from _rows(playwright.chromium.launch(executable_path=shutil.which("chromium")), seeds)
