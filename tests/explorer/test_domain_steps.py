"""The domain steps of SmartIterator's sections 5.1 to 5.3, by real clicks."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy.ndimage import gaussian_filter1d

import sweepscope as ss
from sweepscope.api.examples.outbreak import outbreak
from tests.support import planes
from tests.support.screen import Screen

AGES = ["pct_female", "pct_0_14", "pct_15_24", "pct_25_44", "pct_45_64"]


def test_rows_that_fall_to_noise_on_the_map_and_in_the_cube(explore):
    data = outbreak().data
    sweep = ss.sweep(data, "dbscan", eps=200, min_samples=[50, 80])
    fallen = (sweep[50].labels >= 0) & (sweep[80].labels < 0)
    screen = Screen(explore(sweep)).settle()
    panel = screen.view("Map")
    screen.click("80:noise", "right")
    screen.menu("Transitions to 80:noise")
    screen.classes.get_by_role("button", name="50:noise → 80:noise").click()
    screen.menu("Hide this class")

    expect(panel).to_contain_text(f"{fallen.sum():,} of {len(data):,} rows in colour")
    ((drawn, _),) = planes.dots(planes.saved_figure(screen, panel))
    wanted = planes.fitted_to(data.places[fallen], drawn)
    assert planes.farthest_apart(drawn, wanted) < 2.5
    planes.lasso(planes.surface(panel))
    assert planes.selected_ids(screen) == set(data.ids[fallen])

    panel = screen.view("Cube")
    planes.drag(planes.surface(panel), (0.5, 0.5), (0.8, 0.6))
    planes.drag(panel.get_by_label("Periods to show"), (0.4, 0.5), (0.7, 0.5))
    first, last = map(
        pd.Period, panel.get_by_title("Show all times").inner_text()[:-2].split(" to ")
    )
    until = last.start_time + pd.Timedelta(1, "h" if ":" in str(last) else "D")
    during = (data.times >= first.start_time) & (data.times < until)
    assert 0 < (fallen & during).sum() < fallen.sum()
    planes.lasso(planes.surface(panel))
    planes.expect_selected(screen, (fallen & during).sum())
    assert planes.selected_ids(screen) == set(data.ids[fallen & during])


def test_one_groups_losses_on_the_map_and_in_parallel_coordinates(explore, shared_data):
    folder = shared_data / "regions"
    shapes = folder / "nuts3_2021_20M.geojson"
    data = ss.load(
        folder / "nuts3_age_structure_2019.csv", id="nuts_id", columns=AGES, shapes=shapes
    )
    sweep = ss.sweep(data, "kmeans", k=[20, 24])
    group = sweep.labels.loc["SE331", 20]
    losses = sweep.transitions_from(20, group, to=24)
    screen = Screen(explore(sweep)).settle()
    panel = screen.view("Map")
    panel.get_by_role("button", name="far rows").click()
    screen.click(f"20:{group}", "right")
    screen.menu(f"Transitions from 20:{group}")

    expect(panel).to_contain_text(f"{losses.count()} of 1,473 regions in colour")
    paths = planes.saved_figure(screen, panel).iter(f"{planes.SVG}path")
    filled = Counter(path.get("fill") for path in paths)
    wanted = Counter()
    for item in screen.classes.get_by_role("listitem").all():
        red_green_blue = re.findall(r"\d+", item.locator(".swatch").get_attribute("style"))
        colour = f"#{bytes(map(int, red_green_blue)).hex()}"
        wanted[colour] += (losses == item.locator(".name").text_content()).sum()
    assert len(wanted) > 1
    assert {colour: filled[colour] for colour in wanted} == wanted

    panel = screen.view("Profiles")
    expect(panel.locator(".profile")).to_have_count(losses.nunique())
    lost = losses.value_counts().index[1]
    panel.get_by_label(f"Mean of {lost}", exact=True).dispatch_event("pointermove")
    means = [float(each.split(" ± ")[0]) for each in screen.tooltip.locator("dd").all_inner_texts()]
    assert means == pytest.approx(data.table[AGES][losses == lost].mean(), abs=0.051)

    planes.drag(panel.get_by_label("Range of pct_0_14"), (0.5, 0.8), (0.5, -0.1))
    young = data.table["pct_0_14"]
    chosen = young.index.isin(planes.selected_ids(screen))
    assert young[chosen].min() > young[~chosen].max()
    assert young[chosen].min() == pytest.approx(young.min() + 0.2 * np.ptp(young), abs=0.3)


def test_a_topics_lost_and_gained_words_and_its_prevalence_by_year(explore, shared_data):
    papers = pd.read_csv(shared_data / "text" / "ieee_vis_papers.csv.gz").query("year <= 2024")
    data = ss.load(papers, text=["title", "abstract"], time="year")
    sweep = ss.sweep(data, "nmf", k=[15, 16], remove="<<ETX>>")
    topic = next(at for at, terms in sweep[15].groups["terms"].items() if "temporal" in terms[:4])
    heir = sweep.flows(15, 16).query("source == @topic").sort_values("count")["target"].iloc[-1]
    screen = Screen(explore(sweep)).settle()
    screen.look_at("k = 15")

    panel = screen.view("Time")
    years, labels = papers["year"].to_numpy(), sweep[15].labels
    table = pd.crosstab(years, labels)
    planes.drag(panel.get_by_label("Periods to select"), (10.1 / 35, 0.5), (14.9 / 35, 0.5))
    planes.expect_selected(screen, table.loc[2000:2004].sum().sum())
    screen.classes.get_by_title("Clear the selection").click()
    panel.get_by_label("Periods to select").hover()
    expect(screen.tooltip).to_contain_text("year2007")
    pointed = int(re.match(r"15:(\d+)", screen.tooltip.inner_text())[1])
    expect(screen.tooltip).to_contain_text(f"{table[pointed][2007]} of {table.loc[2007].sum()}")

    screen.press("Lines", panel)
    line = panel.get_by_label(re.compile(rf"^Prevalence of 15:{topic} ")).locator("path")
    heights = [float(step.split(",")[-1]) for step in line.get_attribute("d").split("C")[1:-1]]
    smooth = gaussian_filter1d(table.to_numpy(float), 1, axis=0, mode="constant")
    had = table.to_numpy() > 0
    smooth *= (had.cumsum(axis=0) > 0) & (had[::-1].cumsum(axis=0)[::-1] > 0)
    shares = smooth[:, table.columns.get_loc(topic)] / smooth.sum(axis=1)
    assert np.corrcoef(heights, shares)[0, 1] == pytest.approx(-1, abs=1e-6)

    panel = screen.view("Words")
    words = panel.get_by_label(re.compile(rf"^Words of 15:{topic} ")).locator(".words text")
    expect(words.first).to_have_text(sweep[15].groups["terms"][topic][0])
    screen.page.mouse.click(*screen.hover_band(f"15:{topic}", f"16:{heir}"), button="right")
    screen.menu("Transition details")
    words = panel.get_by_label("Words of shared").locator(".words text")
    changes = sweep.term_changes((15, topic), (16, heir), top=None).set_index("term")["change"]
    signed = {
        f"{'−' if change < 0 else '+'}{term}": abs(change) for term, change in changes.items()
    }
    expect(words.first).to_have_text(max(signed, key=signed.get))
    sizes = [signed[word] for word in words.all_text_contents()]
    assert sizes == sorted(sizes, reverse=True)
    assert {word[0] for word in words.all_text_contents()} == {"−", "+"}
