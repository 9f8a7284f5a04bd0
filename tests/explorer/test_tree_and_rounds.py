"""The final groups, the tree, two rounds compared, and the strip of rounds."""

import re

import pandas as pd
from playwright.sync_api import expect
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from tests.support import planes
from tests.support.reports import contents
from tests.support.screen import Screen


def test_a_study_opens_on_its_groups_and_is_edited_in_the_tree(explore, towns):
    screen, sweep = Screen(explore(towns, view=None)), towns.round(1)
    table = screen.panel("Final groups").locator("tbody tr")
    expect(table).to_contain_text(list(towns.final.names.values()))
    expect(screen.panel("Map").get_by_role("application")).to_be_visible()

    screen.press("Coarser or finer…")
    nodes, rows = sweep.tree().groups, screen.panel("Tree").locator("tbody tr")
    expect(rows.locator(".number")).to_have_text([str(size) for size in nodes["size"]])
    for level in sweep.verdict().levels:
        marked = rows.filter(has=screen.page.get_by_role("img", name=level.name))
        sizes = sorted(map(int, marked.locator(".number").all_text_contents()))
        assert sizes == sorted(pd.Series(level.labels).value_counts())

    screen.press("Node 0")
    expect(screen.panel("Node 0")).to_contain_text(nodes["set_apart_by"][0])
    assert planes.selected_ids(screen) == set(sweep.tree().members(0))
    screen.press("Take…")
    screen.submit("Take", Name="<b>West</b>")
    assert set(towns.final.members("<b>West</b>")) == set(sweep.tree().members(0))
    screen.press("Name…")
    screen.submit("Save the name", Name="West")
    screen.press("Merge…")
    screen.dialog.get_by_role("checkbox").first.check()
    screen.submit("Merge", Name="Most")
    assert len(towns.final.names) == 3 and "Most" in towns.final.names.values()
    screen.press("Undo the merge")
    expect(screen.panel("Node 0")).to_contain_text(re.compile(r"is final group \d+, West"))
    screen.press("Split…")
    screen.submit("Start the round")
    expect(screen.page.locator(".strip [aria-current=true]")).to_contain_text("1, 150 rows")
    screen.press("Final groups")
    expect(table.filter(has_text="West:")).to_have_count(3)


def test_two_rounds_are_compared_in_the_page_and_the_report(explore, towns, tmp_path):
    towns.round(2).choose(3)
    towns.round(1).choose(6)
    own, other = (each.final for each in towns.rounds)
    shared = pd.crosstab(own.labels, other.labels).stack()
    sizes = [each.groups["size"] for each in (own, other)]
    same = sum(n / (sizes[0][a] + sizes[1][b] - n) >= 0.8 for (a, b), n in shared.items())
    screen = Screen(explore(towns, view="rounds"))
    panel = screen.panel("Rounds compared")
    ari = adjusted_rand_score(own.labels, other.labels)
    said = f"in common, of 6 and 3. Adjusted Rand index {ari:.2f}"
    expect(panel).to_contain_text(re.compile(f"{same} groups? {said}"))
    expect(panel.locator(".shared")).to_have_count(int((shared > 0).sum()))
    left, right = shared.idxmax()
    panel.get_by_label(f"{own.names[left]} → {other.names[right]}:").dispatch_event("click")
    planes.expect_selected(screen, shared.max())
    assert planes.selected_ids(screen) == set(own.members(left)) & set(other.members(right))

    report = towns.report(tmp_path / "r.html", exclude=["staff"])
    assert b"high staff" not in contents(report)
    screen.page.goto(f"{report.as_uri()}?view=rounds")
    expect(panel).to_contain_text(said)
    expect(screen.view("Tree").locator("tbody tr")).to_have_count(len(towns.round(1).tree()))


def test_many_rounds_stay_in_sight_and_a_stray_one_is_put_away(explore, shops):
    data = ss.load(shops, columns=["sales", "staff"])
    study = ss.open_study(ss.sweep(data, "kmeans", k=[2], refits=2))
    for k in range(3, 14):
        ss.sweep(data, "kmeans", k=[k], refits=2, out=study)
    ss.sweep(data.subset(range(100)), "kmeans", k=[2], refits=2, out=study)
    screen = Screen(explore(study))
    current = screen.page.locator(".strip [aria-current=true]")
    expect(current).to_have_text("12K-means · k 13")
    expect(current).to_be_in_viewport(ratio=1)
    screen.press("All rounds")
    screen.menu("Put round 12 away")
    expect(current).to_have_text("11K-means · k 12")
    assert study.final.summary().round == 11
    screen.open_round(13)
    expect(current).to_have_text("13K-means · k 2 · 100 rows")
    expect(current).to_be_in_viewport(ratio=1)
    screen.press("All rounds")
    screen.menu("12 · ")
    expect(current).to_have_text("12K-means · k 13")
    assert study.final.summary().round == 12
