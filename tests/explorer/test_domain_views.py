"""The views of rows on awkward data, and what links them."""

import io
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import sweepscope as ss
from tests.support import planes
from tests.support.browser import PATIENCE_MS
from tests.support.screen import Screen


@pytest.fixture(scope="module")
def islands():
    """Two groups, one on each side of the 180th meridian, with a few rows that have no time."""
    rng = np.random.default_rng(0)
    east = np.arange(120) < 70
    table = pd.DataFrame(
        {
            "lon": np.where(east, 179, -179) + rng.uniform(-0.2, 0.2, 120),
            "lat": -17 + rng.uniform(-0.2, 0.2, 120),
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 40, 120), "D"),
        }
    )
    table.loc[:2, "day"] = pd.NaT
    data = ss.load(table, lon="lon", lat="lat", time="day")
    return ss.sweep(data, "dbscan", eps=[30_000, 300_000], min_samples=5)


def rail(screen):
    return set(
        screen.page.get_by_role("navigation", name="Views").locator("button").all_inner_texts()
    )


def test_a_view_appears_only_with_its_roles(explore, islands, shop_sweep):
    domain = {"Map", "Cube", "Time", "Words", "Profiles", "Embedding"}
    assert rail(Screen(explore(islands)).settle()) & domain == {"Map", "Cube", "Time"}
    assert rail(Screen(explore(shop_sweep)).settle()) & domain == {"Profiles"}


def test_two_settings_share_a_camera_and_a_selection_across_the_180th_meridian(explore, islands):
    screen = Screen(explore(islands)).settle()
    screen.look_at("eps = 30000")
    panel = screen.view("Map")
    panel.get_by_label("Compare with").select_option(label="eps = 300000")
    expect(panel.get_by_role("application")).to_have_count(2)

    (places, apart), (same, merged) = planes.dots(planes.saved_figure(screen, panel))
    assert (len(set(apart)), len(set(merged))) == (2, 1)
    assert planes.farthest_apart(places, same) < 1.5
    length, kilometres = panel.locator(".scale-bar").first.evaluate(
        "bar => [bar.firstChild.getBBox().width, parseFloat(bar.textContent)]"
    )
    across = np.ptp(islands.data.places[:, 0] % 360) * 111.195 * np.cos(np.radians(17))
    assert np.ptp(places[:, 0]) * kilometres / length == pytest.approx(across, rel=0.01)

    planes.drag(planes.surface(panel, 1), (0.5, 0.5), (0.5, 0.6))
    (moved, _), _ = planes.dots(planes.saved_figure(screen, panel))
    shift = 0.1 * planes.surface(panel).bounding_box()["height"]
    assert planes.farthest_apart(moved, places + np.array([0, shift])) < 2
    planes.lasso(planes.surface(panel, 1), right=0.5)
    planes.expect_selected(screen, 70)
    expect(screen.view("Time")).to_contain_text("3 rows with no time")


@pytest.fixture
def tile_requests(monkeypatch):
    """What a tile server on loopback is asked: each path with its headers."""
    asked, tile = [], io.BytesIO()
    Image.new("RGB", (256, 256), "black").save(tile, "png")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append((self.path, str(self.headers)))
            self.send_response_only(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()
            self.wfile.write(tile.getvalue())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("SWEEPSCOPE_TILES", address + "/{z}/{x}/{y}.png")
        yield asked
        server.shutdown()


def test_street_tiles_are_fetched_only_on_request(explore, islands, tile_requests):
    screen = Screen(explore(islands)).settle()
    panel = screen.view("Map")
    expect(panel).to_contain_text("Natural Earth")
    assert not tile_requests
    screen.press("Streets", panel)
    expect(panel).to_contain_text("© 127.0.0.1")
    painted = """canvas => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.every((value, at) => at % 4 < 3 || value > 0);
    }"""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not panel.locator("canvas").first.evaluate(painted):
        assert time.monotonic() < deadline

    paths = [path[1:-4].split("/") for path, _ in tile_requests]
    levels, columns, rows = np.array(paths, int).T
    count = 2 ** levels[0]
    assert {0, count - 1} <= set(columns)
    assert int((1 - planes.mercator([[0, -17]])[0, 1] / np.pi) / 2 * count) in rows
    assert not any("token" in headers for _, headers in tile_requests)
    assert planes.saved_figure(screen, panel).find(f".//{planes.SVG}image") is not None


def test_lines_drawn_from_a_sample_say_so_and_a_brush_still_takes_every_row(explore):
    values = np.random.default_rng(0).normal(size=(5_000, 3))
    screen = Screen(explore(ss.sweep(pd.DataFrame(values, columns=[*"abc"]), "kmeans", k=[2, 3])))
    panel = screen.settle().view("Profiles")
    expect(panel).to_contain_text("Lines are a sample of 2,000")
    planes.drag(panel.get_by_label("Range of b"), (0.5, 0.001), (0.5, 1.1))
    planes.expect_selected(screen, 5_000)


def test_word_clouds_in_any_script_work_in_a_report(page, tmp_path):
    themes = [["नदी", "पहाड़", "जंगल"], ["école", "élève", "cahier"], ["море", "волна", "берег"]]
    rng = np.random.default_rng(0)
    kinds = np.repeat([0, 1, 2], [10, 30, 20])
    texts = [" ".join(rng.choice(themes[kind], 12, p=[0.6, 0.3, 0.1])) for kind in kinds]
    sweep = ss.sweep(ss.load(pd.DataFrame({"text": texts}), text="text"), "nmf", k=[3], bigrams=0)
    page.goto(sweep.report(tmp_path / "words.html").as_uri())
    screen = Screen(page)
    screen.press("Explore this round")
    panel = screen.view("Words")
    expect(panel.locator(".words text")).to_have_count(9)
    screen.press("Frequency", panel)
    panel.get_by_label("Order by").select_option("size")
    expect(panel.locator(".words text")).to_have_text([*themes[1], *themes[2], *themes[0]])

    rare = panel.locator(".words text", has_text="जंगल")
    rare.hover()
    expect(screen.tooltip).to_contain_text(f"occurrences{' '.join(texts).count('जंगल')}Click")
    rare.click()
    planes.expect_selected(screen, sum("जंगल" in text for text in texts))


def test_a_tuning_of_some_rows_maps_a_sweep_of_all(explore, shop_sweep):
    some = shop_sweep.data.subset(np.arange(40, 240))
    tuning = ss.tune(some, "pacmap", max_trials=1, out=shop_sweep.path)
    screen = Screen(explore(shop_sweep)).settle()
    panel = screen.view("Embedding")
    expect(panel).to_contain_text("40 rows not on this map")
    ((drawn, _),) = planes.dots(planes.saved_figure(screen, panel))
    wanted = planes.fitted_to(tuning.best.embedding, drawn)
    assert planes.farthest_apart(drawn, wanted) < 2.5
    planes.lasso(planes.surface(panel), right=0.5)
    middle = planes.surface(panel).bounding_box()["width"] / 2
    chosen = np.isin(some.ids, list(planes.selected_ids(screen)))
    assert wanted[chosen, 0].max() < middle + 2
    assert wanted[~chosen, 0].min() > middle - 2


def test_a_report_draws_map_and_cube_with_no_request_and_offers_no_tiles(page, islands, tmp_path):
    address, requested = islands.report(tmp_path / "islands.html").as_uri(), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(address)
    screen = Screen(page)
    screen.press("Explore this round")
    panel = screen.settle().view("Map")
    planes.lasso(planes.surface(panel), left=0.5)
    planes.expect_selected(screen, 50)
    expect(panel.get_by_role("button", name="Streets")).to_have_count(0)
    before = panel.locator(".scale-bar").text_content()
    screen.press("Zoom to the selection", panel)
    expect(panel.locator(".scale-bar")).not_to_have_text(before)
    ((drawn, colours),) = planes.dots(planes.saved_figure(screen, panel))
    assert (len(drawn), len(set(colours))) == (50, 1)
    expect(screen.view("Cube")).to_contain_text("50 rows in the cube")
    assert [url for url in requested if not url.startswith("blob:")] == [address]


def test_the_embedding_names_a_stable_group_that_the_map_tears(explore, tmp_path):
    rng = np.random.default_rng(0)
    centres = np.repeat([[0, 0, 0], [12, 0, 0], [100, 0, 0]], 60, axis=0)
    data = ss.load(centres + rng.normal(size=centres.shape))
    sweep = ss.sweep(data, "kmeans", k=[2, 3], out=tmp_path / "study")
    sweep.choose(2)
    ss.tune(data, "pacmap", max_trials=1, out=sweep.path)
    screen = Screen(explore(sweep)).settle()
    torn = screen.view("Embedding").get_by_role("listitem").filter(has_text="lies in 2 pieces")
    screen.press("Show", torn)
    assert planes.selected_ids(screen) == set(range(120))
