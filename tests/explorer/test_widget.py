"""The explorer as a notebook widget, in Python alone and in a real JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

import sweepscope as ss
from tests.support import planes
from tests.support.browser import PATIENCE_MS
from tests.support.screen import Screen

CELLS = [
    "import sweepscope as ss\nsweep = ss.open_study('shops.study').rounds[0]\nsweep",
    "print('ids', *sweep.widget().selection, 'end')",
    "sweep.widget().selection = ['S007', 'S003']",
    "ss.open_study('shops.study').rounds[0]",
]


def test_the_selection_is_row_ids_that_can_be_set_and_observed(shop_sweep):
    widget, seen = shop_sweep.widget(), []
    widget.observe(lambda change: seen.append(change.new), "selection")
    assert widget.selection == []
    widget.selection = {"S100", "S002"}
    with pytest.raises(ss.InputError, match="row ids, and these are not: S999"):
        widget.selection = ["S001", "S999"]
    assert widget.selection == ["S002", "S100"]
    widget.selection = None
    assert seen == [["S002", "S100"], []]


@pytest.fixture
def notebook_address(shop_sweep, tmp_path):
    """A notebook beside the study, in a JupyterLab that keeps its files there and asks no one."""
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [blank | {"source": source} for source in CELLS],
    }
    (tmp_path / "shops.ipynb").write_text(json.dumps(notebook))
    news = tmp_path / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    news.mkdir(parents=True)
    (news / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    token, runtime = secrets.token_hex(), tmp_path / "JUPYTER_RUNTIME_DIR"
    folders = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    environment = {name: str(tmp_path / name) for name in folders} | {"JUPYTER_TOKEN": token}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | environment) as server:
        try:
            # The page that opens a browser is written after the server's description.
            deadline = time.monotonic() + PATIENCE_MS / 1000
            while not any(runtime.glob("jpserver-*-open.html")):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.1)
            port = json.loads(next(runtime.glob("jpserver-*.json")).read_text())["port"]
            yield f"http://127.0.0.1:{port}/doc/tree/shops.ipynb?token={token}"
        finally:
            server.terminate()


def test_a_selection_travels_between_jupyterlab_and_python(browser, notebook_address, shop_sweep):
    with browser.new_context(viewport={"width": 1366, "height": 1900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto(notebook_address)
        cells = page.locator(".jp-Notebook .jp-CodeCell")
        expect(page.get_by_role("contentinfo")).to_contain_text("(ipykernel) | Idle")

        def run(at):
            cells.nth(at).locator(".cm-content").click()
            page.keyboard.press("Control+Enter")

        run(0)
        screen = Screen(page).settle()
        screen.look_at("k = 4")
        screen.classes.get_by_role("button", name="4:2").click()
        screen.menu("Select its rows")
        members = shop_sweep.data.ids[shop_sweep[4].labels == 2]
        planes.expect_selected(screen, len(members))
        screen.view("Rows").get_by_role("searchbox").press_sequentially("dd")
        expect(cells).to_have_count(len(CELLS))
        printed = cells.nth(1).locator(".jp-OutputArea-output")
        deadline = time.monotonic() + PATIENCE_MS / 1000
        # A cell may overtake the widget's messages, which have a thread of their own.
        while "S" not in "".join(printed.all_inner_texts()) and time.monotonic() < deadline:
            run(1)
            expect(printed).to_contain_text("end")
        expect(printed).to_have_text(f"ids {' '.join(members)} end")

        run(2)
        planes.expect_selected(screen, 2)
        assert planes.selected_ids(screen) == {"S003", "S007"}

        run(3)
        expect(screen.classes).to_have_count(2)
        expect(screen.classes.last).to_contain_text("Groups at")
        expect(screen.classes.get_by_title("Clear the selection")).to_have_count(1)
