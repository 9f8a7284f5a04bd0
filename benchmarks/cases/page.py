"""The explorer in headless Chromium: the first view, the answer to a hand, and the report."""

import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import sweepscope as ss
from benchmarks.case import Case
from benchmarks.cases.density import LONDON, LONDON_EPS, LONDON_MIN_SAMPLES
from benchmarks.inputs import blobs
from tests.support.browser import SCREEN, launch

REPEATS = 7
# From an input event to the frame after the one that shows its result.
STOPWATCH = """type => {
  window.measured = new Promise(resolve => addEventListener(type, event => {
    const stop = () => resolve(performance.now() - event.timeStamp);
    requestAnimationFrame(() => requestAnimationFrame(stop));
  }, {capture: true, once: true}));
}"""
# Playwright's own waiting looks only every half second, which would be a third of the target.
APPEARANCE = """selector => new Promise(resolve => {
  const look = () => {
    const shown = document.getElementById("sweepscope-page")?.shadowRoot?.querySelector(selector);
    requestAnimationFrame(shown ? () => resolve(performance.now()) : look);
  };
  look();
})"""


def saved(data, method, **options):
    """A folder, kept until the process ends, with a study in it."""
    folder = TemporaryDirectory()
    ss.sweep(data, method, out=Path(folder.name) / "study", **options)
    return folder


def kmeans_study(rows, top=50):
    return saved(blobs(rows, 5), "kmeans", k=range(3, top + 1))


def london_study():
    data = ss.load(LONDON, lon="longitude", lat="latitude")
    return saved(data, "dbscan", eps=LONDON_EPS, min_samples=LONDON_MIN_SAMPLES)


@contextmanager
def new_page():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = launch(playwright)
        page = browser.new_page(viewport=SCREEN)
        yield page


@contextmanager
def opened(folder):
    """The study is opened afresh, and nothing but its round is stored in it."""
    study = ss.open_study(Path(folder.name) / "study")
    with new_page() as page, study.view(open_browser=False) as server:
        page.goto(f"{server.url}&view=explore", wait_until="commit")
        yield page


def seconds_until(page, selector):
    """Since the page was asked for."""
    return page.evaluate(APPEARANCE, selector) / 1000


def milliseconds(page, event, actions):
    times = []
    for action in actions:
        page.evaluate(STOPWATCH, event)
        action()
        times.append(page.evaluate("measured"))
    return round(median(times))


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def explore(folder):
    with opened(folder) as page:
        figures = {"seconds": seconds_until(page, ".flows .node")}
        figures["s to archetypes"] = seconds_until(page, ".metrics-panel .tools .badge")
        seconds_until(page, ".recommended")

        groups = page.locator(".flows .node")
        spread = range(0, groups.count(), groups.count() // REPEATS)
        moves = [partial(page.mouse.move, *centre(groups.nth(at))) for at in spread]
        figures["ms hover"] = milliseconds(page, "pointermove", moves)
        labels = page.locator(".metrics .setting-labels > g").all()[1 : 1 + REPEATS]
        clicks = [partial(page.mouse.click, *centre(label)) for label in labels]
        figures["ms hide"] = milliseconds(page, "click", clicks + clicks)
        page.get_by_role("navigation", name="Views").get_by_text("Archetypes").click()
        page.get_by_role("slider", name="Threshold").focus()
        presses = [partial(page.keyboard.press, "ArrowLeft")] * REPEATS
        figures["ms threshold"] = milliseconds(page, "keydown", presses)
    return figures


def report(folder):
    """The verdict has benchmarks of its own, so it is found before the clock starts."""
    study = ss.open_study(Path(folder.name) / "study")
    study.round(1).verdict()
    began = time.perf_counter()
    path = study.report(Path(folder.name) / "report.html")
    figures = {"seconds": time.perf_counter() - began, "MB": path.stat().st_size / 1e6}
    with new_page() as page:
        page.goto(path.as_uri(), wait_until="commit")
        return {**figures, "s to open": seconds_until(page, ".flows .node")}


INPUTS = [
    ("", "48 iterations of up to 50 groups, 1,500 rows", partial(kmeans_study, 1_500)),
    ("-london", "20 iterations of up to 500 groups, 849,409 rows", london_study),
]
CASES = [
    Case(
        name=f"{name}{suffix}",
        work=f"{work}: {size}",
        make=make,
        warm_up=partial(kmeans_study, 300, 22),
        ours=ours,
        target="" if suffix else target,
        large=bool(suffix),
    )
    for name, work, ours, target in [
        ("page", "The explorer's first view", explore, "1.5 s; 100 ms each"),
        ("report", "Writing the report", report, ""),
    ]
    for suffix, size, make in INPUTS
]
