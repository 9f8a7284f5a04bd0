"""The manual's examples run, and its links lead somewhere."""

import inspect
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import sweepscope as ss
from sweepscope.cli.app import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    """The blocks of a page that need no file of the reader's."""
    blocks = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    return [block for block in blocks if "ss.example(" in block]


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.ipynb")), ids=lambda path: path.name)
def test_a_notebook_runs_and_ends_in_the_explorer(path, tmp_path):
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    assert "application/vnd.jupyter.widget-view+json" in notebook.cells[-1].outputs[0].data


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda page: page.name)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in examples(page):
        exec(block, {"ss": ss})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_names_everything_public():
    reference = (ROOT / "docs/reference.md").read_text()
    members = [*dir(ss.Sweep), *dir(ss.Tuning), *dir(ss.Study)]
    names = [f"ss.{name}" for name in ss.__all__] + [f"sweepscope {name}" for name in COMMANDS]
    names += [f".{name}" for name in members if not name.startswith("_")]
    assert [name for name in names if name not in reference] == []


def test_every_public_call_has_a_signature_that_tools_can_read():
    members = [
        getattr(kind, name) for kind in (ss.Sweep, ss.Tuning, ss.Study) for name in dir(kind)
    ]
    members += [*vars(ss.Dataset).values(), *(getattr(ss, name) for name in ss.__all__)]
    public = [each for each in members if inspect.isfunction(each) and each.__name__[0] != "_"]
    signatures = {each.__qualname__: inspect.signature(each) for each in public}
    assert "settings" in signatures["Sweep.plot_flows"].parameters
