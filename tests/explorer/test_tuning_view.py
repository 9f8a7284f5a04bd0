"""The tuning's history in a real browser."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import cdist

import sweepscope as ss
from tests.support import planes
from tests.support.model_server import MODELS, ModelServer
from tests.support.screen import Screen
from tests.support.tuning import NAMES, advice, labelled, report

MARKUP = "<img src=x onerror=alert(1)> is fair."


@pytest.fixture(scope="module")
def tuning():
    """A model asks for more neighbours, expects recall to go both ways, and likes the result."""
    more = advice("n_neighbors", "40", ("neighbor_recall", "up"), ("stress", "down"))
    with ModelServer(report(more, score=4), report(score=9, rationale=MARKUP)) as server:
        options = {"base_url": server.url, "vision": False, "max_trials": 2, "guard": False}
        return ss.tune(labelled(), "pacmap", model=MODELS["openai"], **options)


def laid_on_baseline(tuning):
    before, after = (each.embedding - each.embedding.mean(axis=0) for each in tuning.trials)
    return before, after @ orthogonal_procrustes(after, before)[0]


def test_a_report_opens_on_the_maps_before_and_after(page, tuning, tmp_path):
    page.goto(tuning.report(tmp_path / "tuning.html").as_uri())
    screen = Screen(page)
    expect(screen.panel("Round 1")).to_contain_text("Trial 1 is the best of 2 trials: 9.00")
    panel = screen.panel("Before and after")
    expect(panel.locator("canvas")).to_have_count(2)
    layers = planes.dots(planes.saved_figure(screen, panel))
    for (drawn, colours), wanted in zip(layers, laid_on_baseline(tuning), strict=True):
        assert planes.farthest_apart(drawn, planes.fitted_to(wanted, drawn)) < 2.5
        assert len(set(colours)) == len(NAMES)


def test_a_report_offers_the_best_trial_for_each_purpose(page, tuning, tmp_path):
    page.goto(tuning.report(tmp_path / "tuning.html").as_uri())
    panel = Screen(page).panel("The trade")
    expect(panel.locator("canvas")).to_have_count(3)
    for purpose, trial in tuning.trade.items():
        offer = panel.get_by_role("region", name=f"Best for {purpose}")
        expect(offer).to_contain_text(f"Trial {trial.index}" if trial.index else "Baseline")
        expect(offer).to_contain_text(f"Spearman {trial.metrics.spearman:.3f}")


def test_a_click_in_a_report_shows_a_rows_true_neighbours_on_both_maps(page, tuning, tmp_path):
    page.goto(tuning.report(tmp_path / "tuning.html").as_uri())
    screen = Screen(page)
    screen.press("Explore this round")
    maps = screen.panel("Maps")
    expect(maps.get_by_role("application")).to_have_count(2)
    (drawn, _), _ = planes.dots(planes.saved_figure(screen, maps))
    places = planes.fitted_to(laid_on_baseline(tuning)[0], drawn)
    row = np.sort(cdist(places, places))[:, 1].argmax()
    planes.surface(maps).click(position=dict(zip("xy", places[row].tolist(), strict=True)))

    expect(maps.locator(".neighbours path")).to_have_count(20)
    features = tuning.data.features
    nearest = cdist(features[[row]], features)[0].argsort()[:11]
    assert planes.selected_ids(screen) == set(tuning.data.ids[nearest])
    for chart, trial in zip(maps.get_by_role("figure").all(), tuning.trials, strict=True):
        kept = cdist(trial.embedding[[row]], trial.embedding)[0].argsort()[1:11]
        expect(chart).to_contain_text(f"{np.isin(kept, nearest).sum()} of its 10 true neighbours")


def test_each_trial_tells_what_changed_and_whether_it_worked(explore, tuning):
    screen = Screen(explore(tuning))
    baseline, trial = tuning.trials
    changed = screen.panel("What changed")
    expect(changed).to_contain_text(f"n_neighbors{baseline.params['n_neighbors']} → 40")
    cards = screen.panel("Expected impact").locator(".card")
    expect(cards).to_have_count(2)
    for card, impact in zip(cards.all(), trial.impacts, strict=True):
        expect(card).to_contain_text(f"{impact.before:.3f} → {impact.after:.3f}")
        assert (card.locator(".badge").inner_text() == "came true") == impact.confirmed
    expect(screen.panel("Diagnosis")).to_contain_text(MARKUP)

    scores = screen.panel("Scores and metrics")
    expect(scores.locator(".gap")).to_be_visible()
    expect(scores.get_by_label("Stress")).to_contain_text(f"{trial.metrics.stress:.3f}")
    screen.press("Baseline", screen.panel("Trials"))
    expect(scores.get_by_label("Stress")).to_contain_text(f"{baseline.metrics.stress:.3f}")
    expect(screen.panel("Diagnosis")).to_contain_text(
        f"{baseline.composite:.2f} · Model's score 4.00"
    )


def test_maps_take_the_colour_of_a_score_or_a_column(explore, tuning):
    screen = Screen(explore(tuning))
    maps = screen.panel("Maps")
    for title, values in (
        ("LOF", tuning.trials[0].metrics.rows["lof"].to_numpy()),
        ("gene_a", tuning.data.table["gene_a"].to_numpy()),
    ):
        maps.get_by_label("Colour", exact=True).select_option(title)
        expect(maps.get_by_role("figure").first).to_contain_text(title)
        (drawn, _), _ = planes.dots(planes.saved_figure(screen, maps))
        places = planes.fitted_to(laid_on_baseline(tuning)[0], drawn)
        on_top = cdist(drawn[-1:], places).argmin()
        assert values[on_top] >= np.quantile(values, 0.95)


def test_moved_branches_are_marked(explore):
    names = tuple(f"kind {at}" for at in range(12))
    tuning = ss.tune(labelled(rows=240, names=names), "pacmap", max_trials=1)
    trees = tuning.best.dendrograms
    panel = Screen(explore(tuning)).view("Trees")
    expect(panel.locator(".leaf")).to_have_count(12)
    marked = panel.locator(".leaf.moved").evaluate_all("all => all.map(each => each.ariaLabel)")
    assert marked
    assert set(marked) == {f"{trees.leaves[move.leaf]}, moved" for move in trees.moved}


def test_a_tuning_is_started_continued_and_given_another_final_trial(explore, shop_sweep):
    screen = Screen(explore(shop_sweep)).settle()
    screen.press("New round")
    screen.press("Tune a map")
    screen.dialog.get_by_label("Method").select_option(label="PaCMAP")
    screen.dialog.get_by_label("Model").fill("nobody:nothing")
    screen.press("Start tuning")
    expect(screen.dialog.get_by_role("alert")).to_contain_text("nobody")
    screen.dialog.get_by_label("Model").fill("")
    screen.dialog.get_by_label("Trials").fill("2")
    screen.press("Start tuning")
    expect(screen.panel("Scores and metrics")).to_contain_text("The budget of 2 trials is spent")

    screen.press("Continue the tuning")
    screen.dialog.get_by_label("More trials").fill("1")
    screen.press("Continue", screen.dialog)
    expect(screen.panel("Scores and metrics")).to_contain_text("The budget of 3 trials is spent")
    cards = screen.panel("Trials").locator("button.trial")
    expect(cards).to_have_count(3)

    other = (ss.open_study(shop_sweep.path).rounds[1].best.index + 1) % 3
    cards.nth(other).click()
    screen.press("Make final")
    screen.dialog.get_by_label("Reason").fill("Clearer islands.")
    screen.press("Make final", screen.dialog)
    expect(cards.nth(other)).to_contain_text("final")
    stored = ss.open_study(shop_sweep.path).rounds[1]
    assert (stored.final.index, stored.journal[-1].text) == (other, "Clearer islands.")
