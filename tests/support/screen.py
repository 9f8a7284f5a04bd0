"""The explorer as a user handles it: by pointer, with what is written on the screen."""

import re

from playwright.sync_api import expect


class Screen:
    def __init__(self, page):
        self.page = page
        self.metrics = self.panel("Metrics")
        self.flows = self.panel("Flows")
        self.classes = self.panel("Class column")
        self.tooltip = page.get_by_role("tooltip")
        self.dialog = page.get_by_role("dialog")

    def panel(self, title):
        return self.page.get_by_role("region", name=title, exact=True)

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def view(self, title):
        """Open a view from the rail, and give its panel."""
        rail = self.page.get_by_role("navigation", name="Views")
        tab = rail.get_by_role("button", name=title, exact=True)
        if tab.get_attribute("aria-pressed") == "false":
            tab.click()
        return self.page.locator("aside > .panel").last

    def menu(self, title):
        self.page.get_by_role("menuitem", name=re.compile(f"^{re.escape(title)}")).click()

    def open_round(self, number):
        self.page.locator(".strip button").filter(
            has=self.page.locator(".round-number", has_text=re.compile(f"^{number}$"))
        ).click()

    def class_menu(self, position, title):
        self.classes.get_by_role("listitem").nth(position).get_by_role("button").click()
        self.menu(title)

    def submit(self, action, **fields):
        """Fill in the dialog's fields by their labels, and send it."""
        for label, text in fields.items():
            self.dialog.get_by_label(label, exact=True).fill(text)
        self.press(action, self.dialog)
        expect(self.dialog).to_have_count(0)

    def settle(self):
        """Wait for the archetypes, which reorder the groups, and for the rows' labels."""
        expect(self.page.locator(".flows .node:not([fill='#b4b9c2'])").first).to_be_attached()
        expect(self.classes.get_by_role("listitem").first).to_be_visible()
        return self

    def look_at(self, setting):
        self.page.get_by_label("Current setting").select_option(label=setting)

    def show_only(self, first, *others):
        self.look_at(first)
        self.flows.get_by_title("Choose the axes to show").click()
        self.menu(f"Only {first}")
        for setting in others:
            self.press(setting, self.metrics)
        expect(self.flows).to_contain_text(f"{1 + len(others)} of ")

    def box(self, group):
        """Where the bar, dot or violin of a group such as 20:10 is."""
        return self.flows.locator(f'.node[aria-label="{group}"]').bounding_box()

    def hover(self, group):
        box = self.box(group)
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(*place)
        expect(self.tooltip.get_by_role("heading").first).to_contain_text(group)
        return place

    def click(self, group, button="left"):
        self.page.mouse.click(*self.hover(group), button=button)

    def hover_band(self, source, target):
        """Move down beside the source's bar until the pointer is on its band to the target."""
        box = self.box(source)
        x = box["x"] + box["width"] + 3
        wanted = re.compile(rf"{source}\b.*→\s*{target}\b")
        for step in sorted(range(int(2 * box["height"]) + 1), key=lambda s: abs(s - box["height"])):
            self.page.mouse.move(x, box["y"] + step / 2)
            if wanted.search("".join(self.tooltip.all_text_contents())):
                return x, box["y"] + step / 2
        raise AssertionError(f"There is no band from {source} to {target}.")

    def class_counts(self, title):
        """The legend of the class column, once it has this title."""
        expect(self.classes.get_by_role("heading")).to_have_text(title)
        names = self.classes.locator("li .name").all_text_contents()
        counts = self.classes.locator("li small").all_text_contents()
        return {
            name: int(count.replace(",", "")) for name, count in zip(names, counts, strict=True)
        }

    def expect_complete(self, settings):
        marked = self.metrics.locator(".setting-labels > g", has_text="*")
        expect(marked).to_have_count(len(settings))
        labels = marked.evaluate_all("all => all.map(each => each.getAttribute('aria-label'))")
        assert [float(label.split(" = ")[1]) for label in labels] == settings
        expect(self.metrics.locator(".complete-line")).to_have_count(len(settings))

    def download(self, start):
        """The path of the file that `start` makes the page save."""
        with self.page.expect_download() as saving:
            start()
        return saving.value.path()
