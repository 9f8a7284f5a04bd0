"""The verdict and its evidence on the screen."""

from playwright.sync_api import expect

import sweepscope as ss
from tests.support.cells import batched_cells
from tests.support.model_server import ModelServer
from tests.support.screen import Screen
from tests.support.shops import nested


def test_each_sentence_is_the_apis_and_opens_the_view_that_shows_it(explore, shop_sweep):
    screen, verdict = Screen(explore(shop_sweep)).settle(), shop_sweep.verdict()
    sentences = [
        *verdict.evidence,
        *verdict.against,
        *(each.why for each in (*verdict.alternatives, *verdict.rejected)),
    ]
    panels = {
        "flows": "Changes",
        "archetypes": "Archetypes",
        "groups": "Group",
        "metrics": "Changes",
    }
    panels |= dict.fromkeys(["stability", "separation"], "Stability")
    assert {"flows", "stability", "separation"} <= {sentence.view for sentence in sentences}
    screen.press("See why")
    expect(screen.panel("Verdict")).to_contain_text(verdict.headline)
    for sentence in sentences:
        screen.panel("Verdict").get_by_text(sentence.text).click()
        expect(screen.panel(panels.get(sentence.view, "Verdict"))).to_be_visible()
        expect(screen.classes).to_contain_text(f"Groups at k = {sentence.settings[0]}")
        if sentence.view == "flows":
            expect(screen.flows.locator(".node")).to_have_count(sum(sentence.settings))
        screen.press("Back to the verdict")


def test_stability_and_changes_equal_the_api(explore, shop_sweep):
    screen, verdict = Screen(explore(shop_sweep)).settle(), shop_sweep.verdict()
    screen.view("Stability")
    bars = screen.panel("Under resampling").locator(".bar")
    expect(bars).to_have_count(len(verdict.groups))
    groups = verdict.groups.itertuples()
    wanted = {
        f"{verdict.setting}:{each.Index}{each.trust} {f'{each.jaccard:.8f}'[:4]}" for each in groups
    }
    assert set(bars.all_text_contents()) == wanted

    screen.show_only("k = 2", "k = 4")
    screen.view("Changes")
    changes = shop_sweep.changes(2, 4).query("kind != 'persists'")
    cards = screen.panel("k = 2 → 4").get_by_role("button")
    expect(cards).to_contain_text([f"{each.kind}{each.rows} rows" for each in changes.itertuples()])
    expect(cards.first).to_contain_text(", ".join(changes["drivers"].iloc[0]))


def test_a_models_account_is_shown_unless_a_column_is_left_out(page, shop_sweep, tmp_path):
    phases = ["metrics", "transitions", "confidence", "content", "archetypes", "decision"]
    reply = {
        "names": [
            {"group": group, "name": f"Trade {'ABCDEFGH'[group]}"}
            for group in shop_sweep.verdict().groups.index
        ],
        "phases": dict.fromkeys(phases, "Takings tell the shops apart.")
        | {"metrics": "The silhouette is 0.1234."},
    }
    with ModelServer(always=reply) as server:
        shop_sweep.verdict(model="openai:stand-in", base_url=server.url)
    screen = Screen(page)
    page.goto(shop_sweep.report(tmp_path / "whole.html").as_uri())
    expect(screen.panel("Account")).to_contain_text("Content. Takings tell the shops apart.")
    expect(screen.panel("Account")).to_contain_text("“Trade B”")
    expect(screen.panel("Account").locator("del")).to_have_text("0.1234")
    page.goto(shop_sweep.report(tmp_path / "part.html", exclude=["sales"]).as_uri())
    expect(screen.panel("Why")).to_be_visible()
    expect(screen.panel("Account")).to_have_count(0)


def test_doubts_and_levels_are_listed_and_a_level_can_be_chosen(explore):
    sweep = ss.sweep(nested(), "kmeans", k=range(2, 5))
    screen, verdict = Screen(explore(sweep)).settle(), sweep.verdict()
    screen.view("Verdict")
    assert verdict.doubts and len(verdict.levels) > 1
    expect(screen.panel("Doubts").get_by_role("button")).to_contain_text(verdict.doubts)
    level = next(each for each in verdict.levels if not each.recommended)
    screen.page.get_by_title(f"Choose the {level.name} level").click()
    screen.dialog.get_by_label("Reason").fill("It suits the teams")
    screen.press("Choose", screen.dialog)
    expect(screen.panel("Verdict")).to_contain_text("It suits the teams")
    assert (sweep.final.labels == level.labels).all()


def test_a_proposed_round_keeps_its_batch_correction(explore):
    data = ss.load(batched_cells(450)[0], batch="donor")
    sweep = ss.sweep(data, "leiden", resolution=[0.2, 0.5], refits=2)
    screen = Screen(explore(sweep)).settle()
    expect(screen.view("Verdict")).to_contain_text("The groups follow the batch")
    screen.press("Set up this round…")
    screen.press("Start the round")
    expect(screen.panel("Verdict")).not_to_contain_text("The groups follow the batch")
    expect(screen.panel("Why")).to_be_visible()
    assert ss.open_study(sweep).round(2).data.recipe.correct == "harmony"
