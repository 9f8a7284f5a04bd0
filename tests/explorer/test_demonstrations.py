"""The flow, violin and archetype steps of SmartIterator's sections 5.1 to 5.3, by real clicks."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import sweepscope as ss
from sweepscope.api.examples.outbreak import outbreak
from tests.support.screen import Screen

AGES = ["pct_female", "pct_0_14", "pct_15_24", "pct_25_44", "pct_45_64"]


def counts(classes):
    return classes.value_counts().to_dict()


def check_archetypes(screen, sweep, thresholds):
    panel = screen.view("Archetypes")
    for threshold in thresholds:
        found = sweep.archetypes(threshold)
        panel.get_by_role("slider").fill(str(threshold))
        summary = panel.get_by_role("heading", name=re.compile(f"^{found.count} archetypes?; "))
        shown = float(re.search(r"([\d.]+)%", summary.text_content())[1])
        assert shown == pytest.approx(found.noise_pct, abs=0.5)
        screen.expect_complete(found.complete)
    setting, lacks = max(found.lacking.items(), key=lambda pair: len(pair[1]))
    screen.look_at(f"{sweep.parameter} = {setting:g}")
    if lacks:
        lacking = panel.get_by_role("region", name=re.compile(f"{setting:g} lacks {len(lacks)} "))
        expect(lacking.locator("b")).to_have_text([f"A{each}" for each in lacks])


def check_violin(screen, iteration, group):
    screen.press("Violins")
    expect(screen.flows.locator(".violin").first).to_be_attached()
    screen.hover(f"{iteration.setting}:{group}")
    for score in ("membership", "outlier"):
        written = re.search(
            rf"Median {score}(\S+) \(quartiles (\S+) to (\S+)\)", screen.tooltip.text_content()
        )
        wanted = np.quantile(
            getattr(iteration, score)[iteration.labels == group], [0.5, 0.25, 0.75]
        )
        assert list(map(float, written.groups())) == pytest.approx(wanted, abs=0.006)


def widest_flow(sweep, left, right):
    flows = sweep.flows(left, right).query("source >= 0 and target >= 0")
    return flows.loc[flows["count"].idxmax()]


def test_rows_that_fall_to_noise_at_a_stricter_density(explore):
    sweep = ss.sweep(outbreak().data, "dbscan", eps=200, min_samples=range(20, 121, 10))
    screen = Screen(explore(sweep)).settle()
    check_archetypes(screen, sweep, [3, 8])

    screen.show_only("min_samples = 80", "min_samples = 50")
    screen.click("80:noise", "right")
    screen.menu("Transitions to 80:noise")
    fallen = sweep.transitions_to(80, -1, origin=50)
    assert screen.class_counts(fallen.name) == counts(fallen)
    assert fallen.nunique() > 2

    screen.view("Group map")
    screen.click("80:noise")
    flows = sweep.flows(50, 80).query("target == -1")
    arrows = screen.page.locator(".pointer-layer .web.incoming")
    expect(arrows).to_have_count(len(flows))
    drawn = arrows.evaluate_all("all => all.map(each => each.getAttribute('aria-label'))")
    assert set(drawn) == {f"{name}: {count:,}" for name, count in counts(fallen).items()}
    screen.click("80:noise")
    expect(arrows).to_have_count(0)

    check_violin(screen, sweep[80], 0)
    expect(screen.flows.locator('.node[aria-label="80:noise"] .violin')).to_have_count(0)


def test_regions_that_one_group_loses_from_20_to_24(explore, shared_data):
    path = shared_data / "regions" / "nuts3_age_structure_2019.csv"
    sweep = ss.sweep(ss.load(path, id="nuts_id", columns=AGES), "kmeans", k=range(12, 29))
    screen = Screen(explore(sweep)).settle()
    check_archetypes(screen, sweep, [4, 12])

    screen.show_only("k = 20", "k = 24")
    expect(screen.flows.locator(".node")).to_have_count(44)
    source, target, shared, kind = widest_flow(sweep, 20, 24)
    screen.click(f"20:{source}", "right")
    screen.menu(f"Transitions from 20:{source}")
    losses = sweep.transitions_from(20, source, to=24)
    assert screen.class_counts(losses.name) == counts(losses)
    inks = screen.classes.locator(".swatch").evaluate_all("all => all.map(s => s.style.background)")
    assert len(set(inks)) == losses.nunique()

    band = screen.hover_band(f"20:{source}", f"24:{target}")
    expect(screen.tooltip).to_contain_text(f"· {shared} rows{kind}")
    screen.page.mouse.click(*band, button="right")
    screen.menu("Transition details")
    details = sweep.transition_details((20, source), (24, target))
    assert screen.class_counts(details.name) == counts(details)
    button = "Download the class column by row id"
    saved = pd.read_csv(screen.download(lambda: screen.press(button)), index_col="nuts_id")
    assert saved[details.name].dropna().to_dict() == details.dropna().to_dict()

    check_violin(screen, sweep[20], source)
    check_violin(screen, sweep[24], target)


def test_seeds_are_put_in_order_of_similarity_or_of_a_metric(explore, shops):
    sweep = ss.sweep(shops[["sales", "staff", "floor"]], "kmeans", k=7, seed=range(1, 11))
    screen = Screen(explore(sweep)).settle()
    screen.press("Options")
    for title, by in [("Similarity", "similarity"), ("SSE", "sse"), ("Silhouette", "silhouette")]:
        screen.page.get_by_label("Order axes by").select_option(label=title)
        labels = screen.flows.locator(".setting-labels > g > text:not(.asterisk)")
        expect(labels).to_have_text([str(seed) for seed in sweep.order(by)])
    left, right = sweep.order("silhouette")[:2]
    source, target, shared, _ = widest_flow(sweep, left, right)
    screen.hover_band(f"{left}:{source}", f"{right}:{target}")
    expect(screen.tooltip).to_contain_text(f"· {shared} rows")


def test_terms_that_a_topic_loses_from_15_to_16(explore, shared_data):
    papers = pd.read_csv(shared_data / "text" / "ieee_vis_papers.csv.gz").query("year <= 2024")
    data = ss.load(papers, text=["title", "abstract"])
    sweep = ss.sweep(data, "nmf", k=range(13, 19), remove="<<ETX>>")
    screen = Screen(explore(sweep)).settle()
    check_archetypes(screen, sweep, [2, 5])

    screen.show_only("k = 15", "k = 16")
    source, target, shared, _ = widest_flow(sweep, 15, 16)
    screen.hover(f"15:{source}")
    terms = sweep[15].terms(8).query("group == @source")
    expect(screen.tooltip.locator(".terms dt")).to_have_text(list(terms["term"]))
    expect(screen.tooltip.locator(".terms dd")).to_have_text([f"{w:.3f}" for w in terms["weight"]])

    screen.hover_band(f"15:{source}", f"16:{target}")
    sizes = sweep[15].groups["size"][source], sweep[16].groups["size"][target]
    expect(screen.tooltip).to_contain_text(f"Lost{sizes[0] - shared} row")
    expect(screen.tooltip).to_contain_text(f"Gained{sizes[1] - shared} row")
    changes = sweep.term_changes((15, source), (16, target), 8).set_index("term")["change"]
    expect(screen.tooltip.locator(".lost dt")).to_have_text(list(changes.nsmallest(8).index))
    expect(screen.tooltip.locator(".gained dt")).to_have_text(list(changes.nlargest(8).index))

    screen.click("16:15", "right")
    screen.menu("Transitions to 16:15")
    parents = sweep.transitions_to(16, 15)
    assert screen.class_counts(parents.name) == counts(parents)
    check_violin(screen, sweep[15], source)
