"""The map and the space-time cube in headless Chromium, with every row drawn."""

from functools import partial
from pathlib import Path

import pandas as pd

import sweepscope as ss
from benchmarks.case import Case
from benchmarks.cases.density import LONDON, LONDON_EPS, LONDON_MIN_SAMPLES
from benchmarks.cases.page import REPEATS, centre, milliseconds, new_page, saved, seconds_until
from tests.support.planes import drag


def london_study(rows=None):
    table = pd.read_parquet(LONDON)
    table = table if rows is None else table.sample(rows, random_state=0)
    data = ss.load(table, lon="longitude", lat="latitude", time="month")
    fewest = max(5, LONDON_MIN_SAMPLES * len(table) // 849_409)
    return saved(data, "dbscan", eps=LONDON_EPS, min_samples=fewest)


def dragging(page, plane):
    x, y = centre(plane)
    page.mouse.move(x, y)
    page.mouse.down()
    moves = [partial(page.mouse.move, x + 8 * step, y) for step in range(1, REPEATS + 1)]
    taken = milliseconds(page, "pointermove", moves)
    page.mouse.up()
    return taken


def map_and_cube(folder):
    """Timed from asking for the page. Nothing but the sweep itself is stored in the study."""
    study = ss.open_study(Path(folder.name) / "study")
    with new_page() as page, study.view(open_browser=False) as server:
        page.goto(server.url, wait_until="commit")
        rail = page.get_by_role("navigation", name="Views")
        rail.get_by_text("Map", exact=True).click()
        figures = {"seconds": seconds_until(page, '[aria-label^="Map of Groups"] .surface')}
        figures["s to colours"] = seconds_until(page, ".metrics-panel .tools .badge")
        seconds_until(page, ".recommended")

        plane = page.locator("aside .surface")
        figures["ms pan"] = dragging(page, plane)
        turns = [partial(page.mouse.wheel, 0, step) for step in (-100, 100) * REPEATS]
        figures["ms zoom"] = milliseconds(page, "wheel", turns)
        loop = partial(drag, plane, (0.3, 0.3), (0.7, 0.3), (0.7, 0.7), (0.3, 0.7), shift=True)
        figures["ms lasso"] = milliseconds(page, "pointerup", [loop] * 3)
        rail.get_by_text("Cube", exact=True).click()
        seconds_until(page, '[aria-label^="Space-time cube of"] .surface')
        figures["ms turn"] = dragging(page, plane)
    return figures


CASES = [
    Case(
        name=name,
        work=f"The map and the cube of {size} London points",
        make=partial(london_study, rows),
        warm_up=partial(london_study, 3_000),
        ours=map_and_cube,
        target=target,
        large=rows is None,
    )
    for name, size, rows, target in [
        ("map", "20,000", 20_000, ""),
        ("map-london", "849,409", None, "5 s"),
    ]
]
