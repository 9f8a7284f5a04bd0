"""The report: one file, offline, with no more in it than was asked for."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import sweepscope as ss
from sweepscope.execution import Cancelled, listening
from sweepscope.explorer.report import write_report
from sweepscope.grouping.sweeping import read_request
from sweepscope.rounds.sweep import run_sweep
from tests.support.planted import planted_texts
from tests.support.reports import contents
from tests.support.screen import Screen

MARKUP = '</script><img src="x" onerror="document.title=1"><b>bold'


def visit_every_view(screen):
    rail = screen.page.get_by_role("navigation", name="Views").get_by_role("button")
    for title in rail.all_text_contents():
        expect(screen.view(title)).to_be_visible()
        expect(screen.page.locator('[aria-busy="true"]')).to_have_count(0)
        assert screen.page.get_by_role("alert").all_text_contents() == [], title


def test_a_report_opens_from_disk_and_requests_nothing(page, shop_sweep, tmp_path):
    address, requested = shop_sweep.report(tmp_path / "shops.html").as_uri(), []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: requested.append(message.text))
    page.goto(address)
    screen = Screen(page)
    expect(screen.panel("Round 1")).to_contain_text(shop_sweep.verdict().headline)
    held = screen.panel("What this file holds").locator("code")
    expect(held).to_have_text(["sales", "staff", "floor", "shop", "kind"])

    screen.press("Explore this round")
    screen.settle().show_only("k = 3", "k = 7")
    screen.click("3:0", "right")
    screen.menu("Transitions from")
    wanted = shop_sweep.transitions_from(3, 0, to=7)
    assert screen.class_counts(wanted.name) == wanted.value_counts().to_dict()
    screen.press("Violins")
    expect(screen.flows.locator(".violin.membership")).to_have_count(10)
    screen.view("Archetypes").get_by_role("slider").fill("6")
    screen.expect_complete(shop_sweep.archetypes(6).complete)
    visit_every_view(screen)
    expect(
        page.get_by_role("button", name=re.compile("^(New round|Choose|Rename)$"))
    ).to_have_count(0)
    assert requested == [address]


def test_text_from_the_data_stays_text(page, shops, tmp_path):
    formula = '=1+1,"x"'
    table = shops.rename(columns={"sales": MARKUP}).replace({"bakery": MARKUP, "S000": formula})
    sweep = ss.sweep(ss.load(table, id="shop", label="kind"), "kmeans", k=[3, 4, 5])
    sweep[4].rename(0, MARKUP)
    sweep.choose(4, MARKUP)
    page.goto(sweep.report(tmp_path / "odd.html").as_uri())
    screen = Screen(page)
    expect(screen.panel("Decisions and notes")).to_contain_text(MARKUP)
    screen.press("Explore this round")
    screen.settle().hover("4:0")
    expect(screen.tooltip).to_contain_text(MARKUP)
    visit_every_view(screen)
    expect(screen.view("Rows").get_by_role("cell", name=MARKUP, exact=True).first).to_be_visible()
    expect(page.locator("img")).to_have_count(0)
    assert page.title().endswith("Sweepscope")

    saved = screen.download(lambda: screen.press("Download the class column by row id"))
    assert list(pd.read_csv(saved)["shop"]) == ["'" + formula, *shops["shop"][1:]]


def test_columns_that_are_left_out_are_absent(page, shops, tmp_path):
    table = pd.concat([shops, shops[:1].assign(shop="S999")], ignore_index=True)
    data = ss.load(table, id="shop", label="kind", columns=["sales", "staff", "floor"])
    sweep = ss.sweep(data, "kmeans", k=range(2, 7))
    whole = contents(sweep.report(tmp_path / "whole.html"))
    path = sweep.report(tmp_path / "part.html", include="opened", exclude=["Sales", "shop", "kind"])
    for secret in (b"sales", b"S999", b"S017", b"florist", table["sales"].to_numpy()[5].tobytes()):
        assert secret in whole
        assert secret not in contents(path)
    page.goto(path.as_uri())
    screen = Screen(page)
    expect(screen.panel("What this file holds").locator("code")).to_have_text(
        ["staff", "floor", "opened"]
    )
    screen.press("Explore this round")
    visit_every_view(screen.settle())


@pytest.mark.parametrize("method", ["nmf", "kmeans"])
def test_no_word_of_a_text_that_is_left_out_remains(page, tmp_path, method):
    rng = np.random.default_rng(0)
    texts, topics = planted_texts(rng, 4, documents=160, length=25)
    table = pd.DataFrame(np.eye(4)[topics] + rng.normal(0, 0.1, (160, 4))).add_prefix("dim")
    table["body"] = [f"{text} <<ZZTOP>>" for text in texts]
    sweep = ss.sweep(ss.load(table, text="body"), method, k=range(2, 7))
    words = re.compile(
        b"|".join([b"ZZTOP", *(rb"\b%s\b" % w.encode() for w in set(" ".join(texts).split()))])
    )
    assert words.search(contents(sweep.report(tmp_path / "whole.html")))
    path = sweep.report(tmp_path / "part.html", exclude="body")
    assert words.findall(contents(path)) == []
    page.goto(path.as_uri())
    screen = Screen(page)
    screen.press("Explore this round")
    visit_every_view(screen.settle())


def test_imported_labels_cannot_be_half_left_out(shops, tmp_path):
    table = shops.assign(res_1=shops["kind"].str[0] < "g", res_2=shops["kind"])
    sweep = ss.sweep(table, "labels", prefix="res_")
    with pytest.raises(ss.InputError, match="compares label columns"):
        sweep.report(tmp_path / "labels.html", exclude=["res_2"])


def stopping_at(title, done):
    def listener(progress):
        if progress.title.startswith(title) and progress.done == done:
            raise Cancelled

    return listening(listener)


def test_a_report_that_is_cut_short_leaves_the_old_one(shop_sweep, tmp_path):
    path = tmp_path / "out" / "shops.html"
    before = shop_sweep.report(path).read_bytes()
    with pytest.raises(Cancelled), stopping_at("Writing", 3):
        write_report(shop_sweep._study, path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]


def test_unfinished_rounds_are_reported_as_far_as_they_got(page, shop_sweep, tmp_path):
    for done in (0, 2):
        with pytest.raises(Cancelled), stopping_at("Fitting", done):
            run_sweep(
                shop_sweep._study,
                shop_sweep.data,
                read_request("kmeans", {"k": range(9 + done, 40)}),
            )
    page.goto(ss.open_study(shop_sweep.path).report(tmp_path / "all.html").as_uri())
    screen = Screen(page)
    expect(screen.panel("Round 2")).to_contain_text("No setting of this round has finished")
    expect(screen.panel("Round 3")).to_contain_text("unfinished")
    expect(screen.panel("Round 3").locator(".flows .node").first).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_command_says_which_columns_it_embeds(shop_sweep, cli):
    for options, expected, words in [
        ("-o shops.html", 0, "every row of: shop, sales, staff, floor, kind. Left out: opened."),
        ("-o shops.html --include opened --exclude kind,s*", 0, "every row of: floor, opened."),
        ("-o shops.html --exclude salse", 2, "Did you mean 'sales'"),
        ("-o shops.html --round 2", 2, "no round 2"),
        ("-o rows.csv", 2, "must end in .html"),
    ]:
        code, *said = cli(f"report {shop_sweep.path.name} {options}")
        assert code == expected and words in "".join(said)
