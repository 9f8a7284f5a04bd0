"""The page and the report lead with the final groups."""

from playwright.sync_api import expect

import sweepscope as ss
from tests.support.reports import contents
from tests.support.screen import Screen


def test_the_page_opens_on_the_edited_groups_and_never_argues(explore, shop_sweep, tmp_path):
    headline = shop_sweep.verdict().headline
    shop_sweep.choose(5, "Five teams")
    shop_sweep.merge([0, 1], "<b>Joined</b>")
    shop_sweep.split(2, k=[2])
    study = ss.open_study(shop_sweep)
    final = study.final
    screen = Screen(explore(study)).settle()
    expect(screen.page.get_by_role("navigation", name="Guide")).to_contain_text("k = 5, edited")
    expect(screen.classes.get_by_role("listitem")).to_contain_text(list(final.names.values()))
    expect(screen.view("Verdict").get_by_text(headline)).to_be_hidden()
    screen.look_at("k = 3")
    expect(screen.classes.get_by_role("listitem")).to_have_count(3)
    screen.press("Show these groups")
    expect(screen.classes).to_contain_text("<b>Joined</b>")

    screen.page.goto(study.report(tmp_path / "r.html").as_uri())
    first = screen.page.locator("article > section").first
    rows = first.locator("tbody tr")
    expect(rows).to_contain_text(list(final.names.values()))
    expect(rows).to_contain_text([f"{size:,}" for size in final.groups["size"]])
    expect(screen.page.get_by_text(headline).first).to_be_hidden()


def test_made_up_names_tell_nothing_of_a_column_that_is_left_out(shops, tmp_path):
    table = shops[["sales", "staff", "floor"]]
    table = table.rename(columns={table.columns[0]: "salary_band"})
    sweep = ss.sweep(table, "kmeans", k=[4])
    sweep.merge([0, 1])
    assert "salary_band" in str(sweep.final.groups["set_apart_by"].tolist())
    assert b"salary_band" not in contents(
        sweep.report(tmp_path / "r.html", exclude=["salary_band"])
    )
