"""Maps, the space-time cube and word clouds in headless Chromium, with every row drawn."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import sweepscope as ss
from benchmarks.case import Case
from benchmarks.cases.density import LONDON, LONDON_EPS, LONDON_MIN_SAMPLES
from benchmarks.cases.page import REPEATS, centre, milliseconds, opened, saved, seconds_until
from benchmarks.inputs import blobs, documents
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


def handling(page, plane):
    turns = [partial(page.mouse.wheel, 0, step) for step in (-100, 100) * REPEATS]
    loop = partial(drag, plane, (0.3, 0.3), (0.7, 0.3), (0.7, 0.7), (0.3, 0.7), shift=True)
    return {
        "ms pan": dragging(page, plane),
        "ms zoom": milliseconds(page, "wheel", turns),
        "ms lasso": milliseconds(page, "pointerup", [loop] * 3),
    }


def map_and_cube(folder):
    with opened(folder) as page:
        rail = page.get_by_role("navigation", name="Views")
        rail.get_by_text("Map", exact=True).click()
        figures = {"seconds": seconds_until(page, '[aria-label^="Map of Groups"] .surface')}
        figures["s to colours"] = seconds_until(page, ".metrics-panel .tools .badge")
        seconds_until(page, ".recommended")

        plane = page.locator("aside .surface")
        figures |= handling(page, plane)
        rail.get_by_text("Cube", exact=True).click()
        seconds_until(page, '[aria-label^="Space-time cube of"] .surface')
        figures["ms turn"] = dragging(page, plane)
    return figures


def topic_study(rows):
    return saved(ss.load(documents(rows), text="text"), "nmf", k=range(15, 26))


def word_clouds(folder):
    with opened(folder) as page:
        page.get_by_role("navigation", name="Views").get_by_text("Words", exact=True).click()
        return {"seconds": seconds_until(page, ".words text")}


def tuning_study(rows):
    folder = TemporaryDirectory()
    ss.tune(blobs(rows, 20), "pacmap", max_trials=3, out=Path(folder.name) / "study")
    return folder


def tuned_maps(folder):
    with opened(folder) as page:
        figures = {"seconds": seconds_until(page, '[aria-label="Maps"] .surface')}
        plane = page.locator('[aria-label="Maps"] .surface').first
        return figures | handling(page, plane)


CASES = [
    Case(
        name=name,
        work=work,
        make=partial(make, rows),
        warm_up=partial(make, 3_000),
        ours=ours,
        target="5 s" * (rows is None),
        large=name.count("-") > 0,
    )
    for name, work, make, rows, ours in [
        ("map", "The map and the cube of 20,000 London points", london_study, 20_000, map_and_cube),
        ("map-london", "The same, 849,409 points", london_study, None, map_and_cube),
        ("words", "Word clouds of 2,000 documents", topic_study, 2_000, word_clouds),
        ("words-large", "The same, 50,000 documents", topic_study, 50_000, word_clouds),
        ("trials", "A tuning's maps, 2,000 rows", tuning_study, 2_000, tuned_maps),
        ("trials-large", "The same, 100,000 rows", tuning_study, 100_000, tuned_maps),
    ]
]
