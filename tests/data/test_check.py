import json
import shlex

import numpy as np
import pandas as pd
import pytest
import typer
from scipy import sparse
from typer.testing import CliRunner

from sweepscope.cli.check import check as check_command
from sweepscope.data.check import check
from sweepscope.data.guess import guess_roles
from sweepscope.data.load import load


def prose(count, length=20):
    words = np.random.default_rng(0).integers(2_000, size=(count, length))
    return [" ".join(f"w{word}" for word in row) for row in words]


@pytest.fixture
def flawed():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 5)), columns=list("abcde"))
    table["a plus b"] = table["a"] + 2 * table["b"] + 7
    table["flat"] = 3.0
    table["ticket"] = np.cumsum(np.arange(200) % 9 // 8 + 1)
    table.loc[:29, ["d", "e"]] = np.nan
    return table


def test_clean_data_has_no_findings():
    values = np.random.default_rng(0).normal(size=(300, 6))
    assert check(load(pd.DataFrame(values))) == ()
    assert check(load(pd.DataFrame(values[:4]))) == ()
    assert check(load(prose(300))) == ()


def test_each_finding_is_removed_by_its_option(flawed):
    data = load(flawed)
    found = {each.kind: each for each in check(data)}
    assert {kind: each.options["exclude"] for kind, each in found.items()} == {
        "missing": ["d", "e"],
        "constant": ["flat"],
        "id_like": ["ticket"],
        "redundant": ["a plus b"],
    }
    assert "30 rows" in found["missing"].message and "of a, b," in found["redundant"].message
    for each in found.values():
        data = load(data, **each.options)
    assert check(data) == ()


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix, pd.DataFrame])
def test_duplicates_are_counted(form):
    seven = np.vstack([np.eye(3), -np.eye(3), np.zeros((1, 3))])
    data = load(form(np.tile(seven, (500, 1))))
    (found,) = check(data)
    assert "3,493 rows" in found.message and "7 distinct" in found.message
    assert list(load(data, **found.options).rows) == list(range(7))


@pytest.mark.parametrize(
    ("form", "kind", "phrase"),
    [
        ("{}.<<ETX>>", "markup", "<<ETX>>"),
        ("{} sent from my new phone", "boilerplate", "sent from my new phone"),
        ("{0}. Please do not reply here. {0}", "boilerplate", "Please do not reply here."),
    ],
)
def test_repeated_text(form, kind, phrase):
    texts = [form.format(text) if at % 5 == 0 else text for at, text in enumerate(prose(200))]
    (found,) = check(load(texts))
    assert (found.kind, found.options) == (kind, {"remove": [phrase]})
    assert "40 of 200" in found.message


def test_etx_is_found_unprompted(shared_data):
    data, _ = guess_roles(shared_data / "text/ieee_vis_papers.csv.gz")
    (found,) = [each for each in check(data) if "remove" in each.options]
    assert found.option == "--remove '&lt;&lt;ETX&gt;&gt;'" and "283" in found.message


def test_command_accepts_the_options_that_it_prints(tmp_path, flawed):
    flawed.to_csv(tmp_path / "table.csv", index=False)
    app = typer.Typer()
    app.command()(check_command)

    def run(*options):
        return CliRunner().invoke(app, [str(tmp_path / "table.csv"), *options]).stdout

    typed = [
        part for f in json.loads(run("--json"))["findings"] for part in shlex.split(f["option"])
    ]
    assert "--exclude 'a plus b'" in run()
    assert "Nothing to mend" in run(*typed)


def test_roles_are_guessed_and_stated():
    rng = np.random.default_rng(0)
    posts = pd.DataFrame(
        {
            "PostID": [f"p{at}" for at in range(40)],
            "Longitude": rng.uniform(-1, 1, 40),
            "Latitude": rng.uniform(50, 51, 40),
            "created": pd.date_range("2024", periods=40),
            "message": prose(40, 8),
            "category": ["a", "b"] * 20,
            "donor": ["x"] * 20 + ["y"] * 20,
        }
    )
    data, said = guess_roles(posts)
    roles = data.roles
    guessed = [roles.id, roles.lon, roles.lat, roles.time, *roles.text, roles.label, roles.batch]
    assert guessed == list(posts) and data.basis.kind == "places"
    assert all(name in " ".join(said) for name in posts)
    assert guess_roles(posts, label="donor")[0].roles.label == "donor"
    assert not guess_roles(posts.assign(message=prose(40, 80)))[0].has_features
    measured = posts.assign(**{name: rng.normal(size=40) for name in "abc"})
    assert guess_roles(measured)[0].basis.columns == ("a", "b", "c")


def test_misleading_names_are_not_taken():
    table = {"lat": [500.5, 600], "long": [1.5, 2], "date": ["01/02/2024", "03/04/2024"]}
    data, said = guess_roles(table)
    assert data.roles.lat is None and data.roles.time is None
    assert "--dayfirst" in said[0]
