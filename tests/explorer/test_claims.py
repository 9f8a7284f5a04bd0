"""A view says only what it shows, and shows the figures that it is cited for."""

import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

import sweepscope as ss
from tests.support import planes
from tests.support.model_server import MODELS, Failure, ModelServer
from tests.support.screen import Screen
from tests.support.tuning import advice, labelled, report


def test_each_percentage_of_the_verdict_stands_in_the_view_that_it_opens(explore, towns):
    towns.undo()
    verdict = towns.round(1).verdict()
    screen = Screen(explore(towns, view="verdict&round=1")).settle()
    said = [*verdict.evidence, *(each.why for each in (*verdict.alternatives, *verdict.rejected))]
    checked = 0
    for sentence in said:
        screen.panel("Verdict").get_by_text(sentence.text).click()
        # A sum of shares is not listed beside its parts.
        for figure in re.findall(r"\d+%(?! of the rows)", sentence.text):
            expect(screen.page.locator("aside > .panel")).to_contain_text(figure)
            checked += 1
        screen.press("Back to the verdict")
    assert checked >= 10

    screen.look_at("k = 3")
    expect(screen.view("Stability").get_by_label("Separation").locator(".bar")).to_have_count(3)
    screen.show_only("k = 5", "k = 6")
    screen.look_at("k = 2")
    expect(screen.view("Changes").get_by_role("region")).to_have_count(1)
    change = towns.round(1).changes(5, 6).query("kind != 'persists'").iloc[0]
    screen.panel("k = 5 → 6").get_by_role("button").first.click()
    planes.expect_selected(screen, change["rows"])


def test_time_shows_a_lone_class_only_once_it_has_rows_and_names_the_zone(explore, towns):
    final = towns.final
    late = int(final.labels[-1])
    screen = Screen(explore(towns, view="time")).settle()
    panel = screen.panel("Prevalence over time")
    expect(panel).to_contain_text("Times are in UTC")
    screen.press("Lines", panel)
    panel.get_by_label("By", exact=True).select_option("year")

    def heights():
        line = panel.get_by_label(f"Prevalence of 6:{late}").locator("path").get_attribute("d")
        found = np.array([float(step.split(",")[-1]) for step in line.split("C")[1:-1]])
        return found.max() - found

    screen.class_menu(late, "Select its rows")
    expect(panel).to_contain_text("Selected, as a share of all rows")
    assert heights().max() > 200
    screen.class_menu(late, "Show only this class")
    screen.classes.get_by_title("Clear the selection").click()
    assert (heights() > 0).tolist() == [year >= 2016 for year in range(2010, 2021)]
    expect(panel).not_to_contain_text("100%")
    screen.class_menu(late, "Select its rows")
    most = pd.Series(final.data.times[final.labels == late]).value_counts().max()
    expect(screen.view("Cube")).to_contain_text(re.compile(rf"Selected rows per \w+, up to {most}"))


def test_profile_means_are_those_of_the_table(explore, shops):
    table = shops[["sales", "staff", "floor"]].copy()
    table.loc[:29, "sales"] = np.nan
    sweep = ss.sweep(table, "kmeans", k=[2], refits=2)
    group = sweep[2].labels[0]
    screen = Screen(explore(sweep, view="profiles")).settle()
    panel = screen.panel("Parallel coordinates")
    expect(panel).to_contain_text("leave out 30 missing values")
    panel.get_by_label(f"Mean of 2:{group}").dispatch_event("pointermove")
    shown = screen.tooltip.locator("dd").first.inner_text().split(" ±")[0].replace("−", "-")
    wanted = table["sales"][sweep[2].labels == group].mean()
    assert abs(float(shown) - wanted) <= 0.005 * abs(wanted)


def test_a_tuning_claims_only_what_was_tested_and_cancels_at_once(explore):
    more = advice("n_neighbors", "40")
    script = [
        report(more, score=3),
        report(advice("n_neighbors", "25"), score=4, rationale="Its trustworthiness is 0.123."),
    ]
    with ModelServer(*script, always=Failure(503, headers={"Retry-After": "50"})) as server:
        options = {"base_url": server.url, "vision": False, "max_trials": 2, "scoring": "implicit"}
        tuning = ss.tune(labelled(), "pacmap", model=MODELS["openai"], **options)
        outcome, asked = tuning.summary().confirmation.summary, len(server.requests)
        screen = Screen(explore(tuning))
        expect(screen.panel("Diagnosis").locator("del")).to_have_text("0.123")
        screen.press("Continue the tuning")
        screen.dialog.get_by_role("textbox").last.fill(server.url)
        screen.dialog.locator("[type=submit]").click()
        expect(screen.page.locator(".job")).to_contain_text("Waiting for the model")
        screen.press("Cancel")
        expect(screen.page.locator(".notice")).to_contain_text("Cancelled", timeout=20_000)
        assert len(server.requests) == asked + 1
    expect(screen.panel("Scores and metrics")).to_contain_text(outcome)
    expect(screen.panel("Trials").locator("b")).to_have_text(["3.00", "4.00", "–"])

    ss.open_study(tuning).round(1).choose(2, "It looks best")
    expect(screen.panel("Scores and metrics")).to_contain_text("Trial 2 was not tested")
    screen.press("Summary")
    expect(screen.panel("Round 1")).to_contain_text("Trial 2 was not tested")
    expect(screen.panel("Round 1")).not_to_contain_text(outcome)


def test_derived_labels_are_named_as_such_and_dubious_rows_are_selected(explore):
    noise = np.random.default_rng(0).normal(size=(200, 40))
    tuning = ss.tune(noise, "pacmap", max_trials=1)
    screen = Screen(explore(tuning))
    shown = screen.panel("Maps").get_by_label("Colour", exact=True).locator("option:checked")
    expect(screen.classes.get_by_role("heading")).to_have_text("derived labels")
    expect(shown).to_have_text("derived labels")
    dubious = np.flatnonzero(tuning.trials[0].metrics.rows["dubious"])
    screen.press(f"{len(dubious)} dubious rows")
    assert planes.selected_ids(screen) == set(dubious)
