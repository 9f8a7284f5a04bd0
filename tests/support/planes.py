"""Gestures on the views of rows, and what they draw as read from their saved figures."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd
from playwright.sync_api import expect
from scipy.spatial.distance import directed_hausdorff

SVG = "{http://www.w3.org/2000/svg}"


def point(locator, across, down):
    """A place in an element, as shares of its width and height."""
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(locator, *shares, shift=False):
    page = locator.page
    places = [point(locator, *each) for each in shares]
    if shift:
        page.keyboard.down("Shift")
    page.mouse.move(*places[0])
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*place, steps=2)
    page.mouse.up()
    page.keyboard.up("Shift")


def surface(panel, at=0):
    return panel.get_by_role("application").nth(at)


def lasso(plane, left=-0.02, right=1.02):
    """Loop a strip of a plane from top to bottom; by default, all of it."""
    start = (max(left, 0.002), 0.5)
    corners = [(left, 0.5), (left, -0.02), (right, -0.02), (right, 1.02), (left, 1.02), (left, 0.5)]
    drag(plane, start, *corners, shift=True)


def expect_selected(screen, count):
    button = screen.classes.get_by_title("Clear the selection")
    expect(button).to_have_text(f"{count:,} row{'' if count == 1 else 's'} selected")


def selected_ids(screen):
    button = "Download the class column by row id"
    table = pd.read_csv(screen.download(lambda: screen.press(button)))
    return set(table[table["selected"]].iloc[:, 0])


def saved_figure(screen, panel):
    def save():
        screen.press(f"Save {panel.get_attribute('aria-label')}", panel)
        screen.menu("Save as SVG")

    return ElementTree.parse(screen.download(save)).getroot()


def dots(figure):
    """For each layer of dots: their places in its pixels, and their colours."""
    layers = (group.findall(f"{SVG}circle") for group in figure.findall(f"{SVG}svg/{SVG}g"))
    return [
        (
            np.array([[float(dot.get("cx")), float(dot.get("cy"))] for dot in layer]),
            np.array([dot.get("fill") for dot in layer]),
        )
        for layer in layers
        if layer
    ]


def fitted_to(places, drawn):
    """The places, with y upward, scaled alike on both axes to span the pixels that were drawn."""
    flipped = places * [1, -1]
    scale = np.ptp(drawn[:, 0]) / np.ptp(flipped[:, 0])
    return (flipped - flipped.min(axis=0)) * scale + drawn.min(axis=0)


def mercator(places):
    lon, lat = np.radians(places).T
    return np.column_stack([lon, np.log(np.tan(np.pi / 4 + lat / 2))])


def farthest_apart(one, other):
    """The Hausdorff distance: small only if each set has a point near every point of the other."""
    return max(directed_hausdorff(one, other)[0], directed_hausdorff(other, one)[0])
