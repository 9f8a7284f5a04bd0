"""Colours, names and search; and what is taken out of the page, judged by another renderer."""

import io
import re
from xml.etree import ElementTree

import anndata
import numpy as np
import pandas as pd
import pytest
import resvg_py
from matplotlib.colors import to_rgb
from PIL import Image
from playwright.sync_api import expect
from scipy.spatial.distance import cdist

import sweepscope as ss
from tests.support import planes
from tests.support.colours import ciede2000, least_difference
from tests.support.planted import planted_texts
from tests.support.screen import Screen


def pixels(figure):
    ElementTree.register_namespace("", planes.SVG.strip("{}"))
    png = resvg_py.svg_to_bytes(svg_string=ElementTree.tostring(figure, encoding="unicode"))
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")) / 255


def has(image, colour):
    return (np.abs(image - to_rgb(colour)).max(axis=-1) < 0.06).any()


def boxes(figure):
    charts = figure.findall(f"{planes.SVG}svg")
    return [
        [round(float(each.get(key))) for key in ("x", "y", "width", "height")] for each in charts
    ]


def test_groups_differ_in_colour_and_keep_it_across_rounds_and_edits(towns):
    # The first pair of Sharma's test data.
    blues = np.array([[[50, 2.6772, -79.7751]], [[50, 0, -82.7485]]])
    assert ciede2000(*blues) == pytest.approx(2.0425, abs=1e-4)
    many = ss.sweep(towns.round(1).data, "kmeans", k=[6, 12, 30], seed=5, out=towns)
    for _, inks in many.colours()["distinct"].groupby("k"):
        assert least_difference(inks) >= 15

    def worn(sweep, k):
        return sweep.colours().loc[k, "distinct"].to_numpy()[sweep[k].labels].tolist()

    first = towns.round(1)
    assert worn(many, 6) == worn(first, 6) and worn(towns.round(2), 2) == worn(first, 2)


def test_a_saved_comparison_has_both_maps_and_both_keys(explore, towns):
    towns.merge([0, 1])
    screen, colours = Screen(explore(towns, view="map")).settle(), towns.round(1).colours()
    panel = screen.panel("Map")
    panel.get_by_label("Compare with").select_option(label="k = 8")
    expect(screen.panel("Key to Groups at k = 8").locator(".swatch")).to_have_count(8)
    screen.press("Zoom out", panel.get_by_role("figure").last)
    figure = planes.saved_figure(screen, panel)
    image, (first, second) = pixels(figure), boxes(figure)
    untouched, eight = colours.loc[6, "distinct"][2:], colours.loc[8, "distinct"]
    for (x, y, width, height), inks in (first, untouched), (second, eight):
        assert all(has(image[y : y + height, x : x + width], ink) for ink in inks)
    key = image[second[1] + second[3] :]
    assert all(has(key, ink) for ink in (*untouched, *eight))
    assert "Gaussian smoothing" in "".join(
        planes.saved_figure(screen, screen.view("Time")).itertext()
    )

    screen.view("Rows").get_by_label("Search the rows").fill("koln")
    screen.press("Select these")
    planes.expect_selected(screen, 60)
    screen.class_menu(0, "Select its rows")
    saved = pd.read_csv(screen.download(lambda: screen.press("Download the selected rows")))
    wanted = towns.final.data.table[towns.final.labels == 0]
    assert saved["shop"].tolist() == towns.final.members(0).tolist()
    assert saved["sales"].to_numpy() == pytest.approx(wanted["sales"].to_numpy())
    assert saved["town"].tolist() == wanted["town"].astype(str).replace("=Bonn", "'=Bonn").tolist()


def test_clouds_keep_the_heaviest_words_and_are_saved_apart(explore):
    texts, _ = planted_texts(np.random.default_rng(0), 9, documents=180, length=25)
    sweep = ss.sweep(texts, "nmf", k=[9], refits=2)
    screen = Screen(explore(sweep, view="words")).settle()
    panel = screen.panel("Word clouds")
    for topic, terms in sweep[9].groups["terms"].items():
        words = panel.get_by_label(re.compile(f"^Words of 9:{topic} ")).locator(".words text")
        expect(words.first).to_have_text(terms[0])
        assert words.all_text_contents()[: len(terms)] == list(terms)[: words.count()]
    screen.class_menu(0, "Select its rows")
    figure = planes.saved_figure(screen, panel)
    clouds, of_selection = boxes(figure)
    assert of_selection[1] >= clouds[1] + clouds[3]
    assert "Size is the term's weight" in "".join(figure.itertext())


def test_names_stand_on_their_own_rows_and_a_gene_is_named_as_the_colour(explore):
    rng = np.random.default_rng(0)
    kinds = np.repeat(["upper", "lower", "far", "mixed a", "mixed b", "mixed c"], 150)
    centres = np.repeat([[0, 0.5], [0, -0.5], [9, 5], [9, -5], [9, -5], [9, -5]], 150, axis=0)
    places = centres + rng.uniform(-1, 1, (900, 2)) * [2, 0.5]
    cells = anndata.AnnData(rng.poisson(2.0, (900, 30)).astype("f4"), obsm={"X_umap": places})
    cells.obs["kind"], cells.var_names = kinds, [f"G{at}" for at in range(30)]
    sweep = ss.sweep(ss.load(cells, label="kind"), "kmeans", k=[2], refits=2)
    screen = Screen(explore(sweep, view="embedding")).settle()
    panel = screen.panel("Embedding")
    panel.get_by_label("Colour", exact=True).select_option(label="kind")
    names = panel.locator(".class-names > g")
    expect(names).to_have_text(["far", "lower", "upper"])
    ((drawn, _),) = planes.dots(planes.saved_figure(screen, panel))
    rows = planes.fitted_to(places, drawn)
    for name in names.all():
        text, leader = name.locator("text"), name.locator(".leader")
        at = [text.get_attribute(axis) for axis in "xy"]
        at = re.findall(r"[\d.]+", leader.get_attribute("d"))[:2] if leader.count() else at
        assert kinds[cdist([np.array(at, float)], rows).argmin()] == text.text_content()

    panel.get_by_label("Gene").fill("G7")
    panel.get_by_label("Gene").press("Enter")
    expect(screen.classes).to_contain_text("Dots shaded byG7")
    expect(panel.get_by_role("figure")).to_contain_text("log-normalised expression")
