"""Decisions that last, and rounds that are started from the page."""

from contextlib import suppress

import numpy as np
from playwright.sync_api import expect

import sweepscope as ss
from sweepscope.execution import Cancelled, listening
from tests.support.planted import planted_texts
from tests.support.screen import Screen


def start_round(screen, number):
    screen.press("Start the round")
    current = screen.page.locator('[aria-current="true"] .round-number')
    expect(current).to_have_text(str(number))
    screen.settle()


def test_decisions_survive_a_restart_and_reach_the_report(explore, shop_sweep, tmp_path):
    screen = Screen(explore(shop_sweep)).settle()
    for setting, verb, reason in [
        ("k = 4", "Choose", "Four kinds"),
        ("k = 5", "Reject", "A shard"),
    ]:
        screen.look_at(setting)
        screen.press(verb, screen.metrics)
        screen.dialog.get_by_label("Reason").fill(reason)
        screen.press(verb, screen.dialog)
        expect(screen.dialog).to_have_count(0)
    screen.click("4:2")
    screen.press("Rename", screen.view("Group"))
    screen.dialog.get_by_label("Name").fill("Corner shops")
    screen.page.keyboard.press("Enter")
    expect(screen.classes).to_contain_text("4:2 Corner shops")
    screen.view("Journal").get_by_label("Note").fill("Ask about the floor area")
    screen.press("Add the note")
    expect(screen.page.get_by_label("Note", exact=True)).to_have_value("")

    study = ss.open_study(shop_sweep.path)
    assert [(each.kind, each.setting, each.group, each.text) for each in study.journal] == [
        ("choice", 4, None, "Four kinds"),
        ("rejection", 5, None, "A shard"),
        ("name", 4, 2, "Corner shops"),
        ("note", None, None, "Ask about the floor area"),
    ]
    explore(study)
    expect(screen.metrics.get_by_text("chosen")).to_be_visible()
    expect(screen.classes).to_contain_text("4:2 Corner shops")
    screen.page.goto(study.report(tmp_path / "shops.html").as_uri())
    entries = screen.panel("Decisions and notes").get_by_role("listitem")
    expect(entries).to_contain_text(["Chose k = 4", "Rejected k = 5", "Corner shops", "floor area"])


def test_a_seed_check_of_the_selected_rows(explore, shop_sweep):
    screen = Screen(explore(shop_sweep)).settle()
    screen.click("2:0", "right")
    screen.menu("Select members")
    screen.look_at("k = 3")
    screen.press("New round")
    screen.press("Sweep seed, as the verdict suggests")
    screen.dialog.get_by_label("Only the").check()
    start_round(screen, 2)

    added = ss.open_study(shop_sweep.path).round(2)
    assert (added.parameter, added.settings, added.params["k"]) == ("seed", list(range(1, 21)), 3)
    assert list(added.data.ids) == list(shop_sweep.data.ids[shop_sweep[2].labels == 0])
    screen.page.get_by_role("navigation", name="Rounds").get_by_text("k 2–8").click()
    expect(screen.classes).to_contain_text("Members of 2:0")


def test_a_narrower_range_and_then_the_other_parameter(explore, shops):
    data = ss.load(shops, columns=["sales", "staff", "floor"])
    sweep = ss.sweep(data, "dbscan", eps=[0.1, 0.3, 0.5, 0.7, 0.9], min_samples=10)
    screen = Screen(explore(sweep)).settle()
    screen.look_at("eps = 0.5")
    screen.press("New round")
    screen.dialog.get_by_label("eps", exact=True).fill("0.9:0.1")
    screen.press("Start the round")
    expect(screen.dialog.get_by_role("alert")).to_contain_text("from low to high")
    screen.dialog.get_by_label("min_samples", exact=True).fill("4,8")
    screen.dialog.get_by_label("eps", exact=True).fill("0.3:0.7:0.05")
    screen.press("Start the round")
    expect(screen.dialog.get_by_role("alert")).to_contain_text("One parameter is swept at a time")
    screen.dialog.get_by_label("min_samples", exact=True).fill("10")
    start_round(screen, 2)
    screen.look_at("eps = 0.45")
    screen.press("New round")
    screen.press("Sweep min_samples, as the verdict suggests")
    start_round(screen, 3)
    tabs = screen.page.locator(".strip").get_by_role("button")
    expect(tabs).to_contain_text(["eps 0.1–0.9", "eps 0.3–0.7", "min_samples 5–20"])
    expect(screen.view("Data check")).to_contain_text("eps0.45")


def test_markup_that_the_check_finds_is_removed_in_a_new_round(explore, tmp_path):
    texts, _ = planted_texts(np.random.default_rng(0), 3, documents=120, length=25)
    marked = [text + " <<ETX>>" * 4 * (at % 4 == 0) for at, text in enumerate(texts)]
    sweep = ss.sweep(marked, "nmf", k=[3, 4], out=tmp_path / "texts.study")
    screen = Screen(explore(sweep)).settle()
    screen.press("Run without it…", screen.view("Data check"))
    start_round(screen, 2)
    assert "etx" in sweep.dimensions
    assert "etx" not in ss.open_study(sweep.path).round(2).dimensions

    screen.view("Rows").locator("tbody tr").nth(4).click()
    expect(screen.dialog).to_contain_text(marked[4])


def test_a_round_is_cancelled_and_keeps_what_had_finished(explore, shop_sweep):
    screen = Screen(explore(shop_sweep)).settle()
    screen.press("New round")
    screen.dialog.get_by_label("k", exact=True).fill("30")
    screen.dialog.get_by_label("seed", exact=True).fill("1:300")
    screen.dialog.get_by_text("More parameters").click()
    screen.dialog.get_by_label("n_init").fill("100")
    screen.press("Start the round")
    expect(screen.page.locator(".job")).to_contain_text("s left")
    screen.press("Cancel")
    expect(screen.page.locator(".notice")).to_contain_text("Cancelled")
    kept = ss.open_study(shop_sweep.path).round(2)
    assert 0 < len(kept) < 300
    screen.page.get_by_text("unfinished").click()
    expect(screen.page.get_by_label("Current setting").locator("option")).to_have_count(len(kept))


def test_a_cancelled_sweep_is_resumed_and_not_repeated(explore, shop_sweep):
    def cancel(progress):
        if progress.done:
            raise Cancelled

    with listening(cancel), suppress(Cancelled):
        ss.sweep(shop_sweep.data, "kmeans", k=range(3, 7), out=shop_sweep.path, n_jobs=1)
    screen = Screen(explore(ss.open_study(shop_sweep.path).round(2)))
    settings = screen.page.get_by_label("Current setting").locator("option")
    expect(settings).to_have_count(1)
    screen.press("New round")
    expect(screen.dialog.get_by_label("k", exact=True)).to_have_value("3:6")
    screen.press("Close")
    screen.press("Resume")
    expect(settings).to_have_count(4)
    assert [len(each) for each in ss.open_study(shop_sweep.path).rounds] == [7, 4]


def test_a_round_on_another_scale_without_an_outlier_and_one_by_jaccard(explore, tmp_path):
    counts = np.random.default_rng(0).poisson(2.0, (90, 6)).astype(float)
    counts[4, 1] = 7000
    sweep = ss.sweep(counts, "kmeans", k=[2, 3], out=tmp_path / "counts.study")
    screen = Screen(explore(sweep)).settle()
    screen.press("Run without it…", screen.view("Data check"))
    screen.dialog.get_by_label("Scale").select_option(label="Robust to outliers")
    start_round(screen, 2)
    screen.press("New round")
    screen.dialog.get_by_label("Distance").select_option(label="Jaccard, for baskets")
    start_round(screen, 3)
    _, robust, sets = (each.data for each in ss.open_study(sweep.path).rounds)
    assert robust.prepared.unit == "interquartile ranges" and robust.features.max() < 10
    assert sets.prepared.unit == "jaccard distance"


def test_months_are_shown_with_no_year(explore, shops):
    monthly = shops.assign(month=np.arange(len(shops)) % 12 + 1)
    data = ss.load(monthly, columns=["sales", "staff", "floor"], time="month")
    screen = Screen(explore(ss.sweep(data, "kmeans", k=[2, 3]))).settle()
    panel = screen.view("Time")
    expect(panel).to_contain_text("Jan")
    panel.get_by_label("Periods to select").hover(position={"x": 3, "y": 30})
    expect(screen.tooltip).to_contain_text("Jan")
    expect(screen.page.locator("body")).not_to_contain_text("1970")
