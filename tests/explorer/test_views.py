"""The views beside the flows, the keyboard, and saved figures."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

import sweepscope as ss
from tests.support.screen import Screen

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def screen(explore, shop_sweep):
    return Screen(explore(shop_sweep)).settle()


def test_metrics_give_real_values_and_a_drag_shows_a_range(screen, shop_sweep):
    def above(setting):
        box = screen.metrics.get_by_role("button", name=setting).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] - 30

    mouse = screen.page.mouse
    mouse.move(*above("k = 3"))
    expect(screen.tooltip).to_contain_text(f"Silhouette{shop_sweep.metrics.silhouette[3]:.3g}")
    mouse.down()
    mouse.move(*above("k = 5"))
    mouse.up()
    expect(screen.flows.locator(".node")).to_have_count(3 + 4 + 5)
    screen.press("k = 4", screen.flows)
    expect(screen.flows.locator(".node")).to_have_count(3 + 5)
    expect(screen.flows.locator(".hidden-axis").first).to_have_css("stroke-dasharray", "2px, 4px")


def test_the_group_panel_equals_the_api(screen, shop_sweep, shops):
    screen.click("3:1")
    panel, iteration = screen.view("Group"), shop_sweep[3]
    exemplars = iteration.exemplars().query("group == 1")
    expect(panel.locator(".row-link .link")).to_have_text(list(exemplars["id"]))
    markers = iteration.markers().query("group == 1")
    expect(panel.get_by_role("figure").first.locator(".bar-name")).to_have_text(
        list(markers["name"])
    )
    kinds = shops["kind"][iteration.labels == 1].value_counts()
    expect(screen.panel("Make-up").locator(".bar")).to_have_text(
        [f"{k}{n}" for k, n in kinds.items()]
    )

    panel.get_by_label("Make-up by").select_option("opened")
    expect(screen.panel("Make-up").locator(".bar").first).to_contain_text("1990 to ")
    parts = screen.panel("Make-up").locator(".bar text:last-child").all_text_contents()
    assert sum(map(int, parts)) == kinds.sum()


def test_the_table_searches_sorts_and_follows_the_selection(screen, shop_sweep, shops):
    panel = screen.view("Rows")
    ids = panel.locator("tbody td:first-child")
    panel.get_by_role("searchbox").fill("KIOSK")
    screen.press("sales", panel)
    screen.press(re.compile("^sales"), panel)
    kiosks = shops.query("kind == 'kiosk'").sort_values("sales", ascending=False)
    expect(ids).to_have_text(list(kiosks["shop"]))
    ids.first.click()
    expect(screen.dialog).to_contain_text(f"staff{kiosks['staff'].iloc[0]}")
    screen.press("Close")

    panel.get_by_role("searchbox").fill("")
    screen.click("8:2", "right")
    screen.menu("Select members")
    members = shops[shop_sweep[8].labels == 2].sort_values("sales", ascending=False)
    expect(panel).to_contain_text(f"{len(members)} selected rows")
    expect(ids).to_have_text(list(members["shop"][:50]))


def test_the_menu_is_reached_by_keyboard_and_by_button(screen, shop_sweep):
    screen.look_at("k = 5")
    screen.flows.get_by_role("application").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        screen.page.keyboard.press(key)
    expect(screen.page.get_by_role("menuitem").first).to_be_focused()
    group = int(screen.page.get_by_role("menu").get_attribute("aria-label").removeprefix("6:"))
    for key in ("ArrowDown", "Enter"):
        screen.page.keyboard.press(key)
    wanted = shop_sweep.transitions_from(6, group)
    assert screen.class_counts(wanted.name) == wanted.value_counts().to_dict()

    screen.press(f"Actions for 6:{group}…")
    screen.menu("Share colours")
    screen.look_at("k = 2")
    sizes = shop_sweep[6].groups["size"]
    assert screen.class_counts("Groups at k = 6") == {f"6:{g}": n for g, n in sizes.items()}


def test_colours_and_dot_sizes_follow_the_controls(screen, shop_sweep):
    screen.press("Dots")
    screen.press("Options")
    dots = screen.flows.locator('.node[aria-label^="8:"]')

    def drawn(attribute):
        pairs = "(all, name) => all.map(dot => [dot.ariaLabel, dot.getAttribute(name)])"
        return pd.Series({int(n[2:]): value for n, value in dots.evaluate_all(pairs, attribute)})

    expect(dots).to_have_count(8)
    assert drawn("fill").to_dict() == shop_sweep.colours().loc[8, "distinct"].to_dict()
    screen.flows.get_by_label("Colour").select_option("Similarity")
    assert drawn("fill").to_dict() == shop_sweep.colours().loc[8, "by_item"].to_dict()
    screen.flows.get_by_label("Size").select_option("Silhouette")
    by_radius = drawn("r").astype(float).sort_values().index
    assert list(by_radius) == list(shop_sweep[8].groups["silhouette"].sort_values().index)


def test_another_layout_is_computed_and_ranked(screen, shop_sweep):
    panel = screen.view("Group map")
    panel.get_by_label("Layout").select_option("Try PCA")
    expect(panel).to_contain_text("PCA: trustworthiness")
    titles = {"pca": "PCA", "pacmap": "PaCMAP"}
    ranked = [f"{at}. {titles[name]}" for at, name in enumerate(shop_sweep.layouts().index, 1)]
    assert panel.get_by_label("Layout").locator("option").all_text_contents()[:2] == ranked


def test_figures_are_saved_with_every_band_as_a_vector(screen, shop_sweep):
    def saved(format):
        screen.press("Save Flows")
        return screen.download(lambda: screen.menu(f"Save as {format}"))

    def bands():
        paths = ElementTree.parse(saved("SVG")).iter(f"{SVG}path")
        return sum(path.get("fill", "").startswith("url(") for path in paths)

    flows = pd.concat(shop_sweep.flows(k, k + 1) for k in range(2, 8))
    assert bands() == len(flows)
    screen.flows.get_by_role("slider").fill("5")
    expect(screen.flows).to_contain_text("Bands under 20 rows are hidden")
    assert bands() == (flows["count"] >= 20).sum() < len(flows)

    with saved("PNG").open("rb") as file:
        pixels = imread(file)[..., :3]
    assert pixels.shape[1] > 2000
    assert (np.ptp(pixels, axis=2) > 0.1).mean() > 0.3


def test_hundreds_of_groups_are_folded_and_no_row_is_lost(explore):
    points = np.random.default_rng(0).random((1500, 2))
    sweep = ss.sweep(points, "kmeans", k=[40, 137])
    screen = Screen(explore(sweep)).settle()
    expect(screen.flows.locator(".node")).to_have_count(40 + 30 + 1)
    box = screen.box("folded")
    screen.page.mouse.move(box["x"] + 2, box["y"] + box["height"] / 2)
    small = sweep[137].groups["size"].nsmallest(107).sum()
    expect(screen.tooltip).to_have_text(f"107 small groups, folded together: {small:,} rows")
    screen.press("Options")
    screen.page.get_by_label("Fold above").select_option("Never")
    expect(screen.flows.locator(".node")).to_have_count(40 + 137)


def test_every_phase_works_when_an_iteration_is_all_noise_or_one_group(explore, shops):
    sweep = ss.sweep(shops[["sales", "staff"]], "dbscan", eps=[1e-6, 0.3, 100], min_samples=5)
    screen = Screen(explore(sweep)).settle()
    opened = []
    for setting in ("eps = 1e-06", "eps = 100"):
        screen.look_at(setting)
        for phase in screen.page.get_by_role("navigation", name="Guide").locator("li").all():
            phase.click()
            expect(screen.page.locator('[aria-busy="true"]')).to_have_count(0)
            opened.append(screen.page.locator("aside h2").text_content())
            assert screen.page.get_by_role("alert").all_text_contents() == []
        screen.view("Group")
        expect(screen.page.locator('[aria-busy="true"]')).to_have_count(0)
        assert screen.page.get_by_role("alert").all_text_contents() == []
    assert len(set(opened)) == 7
