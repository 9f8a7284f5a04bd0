"""What is shared, hidden or selected belongs to a round, and every tab knows the study."""

from playwright.sync_api import expect

from tests.support import planes
from tests.support.screen import Screen


def test_classes_filters_and_selections_stay_with_their_round(explore, towns):
    towns.round(1).choose(2)
    screen = Screen(explore(towns)).settle()
    hidden = screen.classes.locator(".hidden-class")
    screen.class_menu(0, "Hide this class")
    screen.open_round(2)
    screen.look_at("k = 2")
    expect(screen.classes.get_by_role("heading")).to_have_text("Groups at k = 2")
    expect(hidden).to_have_count(0)
    screen.open_round(1)
    expect(hidden).to_have_count(1)
    screen.click("6:0", button="right")
    screen.menu("Share colours")
    expect(screen.classes.get_by_role("listitem")).to_have_count(6)
    screen.open_round(2)
    expect(screen.classes.get_by_role("listitem")).to_have_count(2)


def test_a_round_on_a_selection_starts_with_none(explore, towns):
    screen = Screen(explore(towns)).settle()
    screen.class_menu(0, "Select its rows")
    size = len(towns.final.members(0))
    screen.press("New round")
    screen.dialog.get_by_label("k", exact=True).fill("2")
    screen.dialog.get_by_label(f"Only the {size} selected rows").check()
    screen.submit("Start the round")
    expect(screen.page.locator(".strip [aria-current=true]")).to_contain_text(f"{size} rows")
    expect(screen.settle().classes).not_to_contain_text("selected")
    screen.open_round(1)
    planes.expect_selected(screen, size)


def test_a_tab_learns_of_changes_elsewhere_and_survives_a_reload(explore, towns):
    screen = Screen(explore(towns, view=None))
    table = screen.panel("Final groups")
    expect(table).to_contain_text("Six towns")
    towns.rename({1: "Harbour"})
    expect(table).to_contain_text("Harbour")

    screen.press("Edit group 0")
    screen.menu("Name")
    towns.rename({0: "Theirs"})
    screen.dialog.get_by_label("Name").fill("Mine")
    screen.press("Save the name")
    expect(screen.dialog.get_by_role("alert")).to_contain_text("a new name, “Theirs”")
    assert towns.final.names[0] == "Theirs"
    screen.submit("Save the name")
    assert towns.final.names[0] == "Mine"

    screen.open_round(2)
    screen.view("Journal")
    screen.press("Use the dark theme")
    screen.page.reload()
    expect(screen.page.locator(".strip [aria-current=true]")).to_contain_text("Ward")
    expect(screen.panel("Journal")).to_be_visible()
    expect(screen.page.locator(".sweepscope")).to_have_attribute("data-theme", "dark")
