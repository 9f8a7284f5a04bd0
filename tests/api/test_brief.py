"""The page with no rows, and the paragraph for a paper."""

import re
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
import shapely

import sweepscope as ss
from sweepscope.api.brief.outline import outlines
from tests.support.customers import customers

TABLE, _ = customers(400)


def page(result, tmp_path, **options):
    return result.report(tmp_path / "page.html", rows=False, **options).read_text()


def rows_of(text, table):
    body = re.findall(r"<table>(.*?)</table>", text)[table]
    cells = (re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", row) for row in body.split("<tr>")[1:])
    return [[re.sub("<.*?>", "", cell) for cell in row] for row in cells]


def swept(table=TABLE, k=4):
    sweep = ss.sweep(ss.load(table, id="customer_id"), "kmeans", k=sorted({2, 3, k}))
    sweep.choose(k, "One for each team")
    return sweep


def test_the_page_has_each_groups_size_and_averages_and_the_decisions(tmp_path):
    sweep = swept(TABLE.assign(note=[f"secret {at}" for at in range(400)]))
    sweep.reject(2, "Too coarse")
    sweep.note("Call C0-0007")
    text, groups = page(sweep, tmp_path), sweep.final.groups
    assert [row[1:5] for row in rows_of(text, 0)[1:]] == [
        [each.name, str(each.size), f"{each.share:.1%}", each.trust] for each in groups.itertuples()
    ]
    header, *rows, _ = rows_of(text, 1)
    for name in ("age", "income", "spend"):
        shown = [float(row[header.index(name) + 1].replace(",", "")) for row in rows]
        np.testing.assert_allclose(shown, TABLE[name].groupby(sweep.final.labels).mean(), 0.005)
    assert "k = 2: Too coarse." in text and "One for each team." in text
    assert text.count("<path") == 4 and len(text) < 20_000
    assert not re.search("C0-|secret|<script", text)
    assert "income" not in page(sweep, tmp_path, exclude=["income"])


def test_a_few_rows_cannot_be_read_from_the_page(tmp_path):
    def pages(income):
        rich = TABLE[:2].assign(customer_id=["A", "B"], income=income, age=99, visits=300)
        sweep = swept(pd.concat([TABLE, rich.assign(channel="yacht")]), k=5)
        assert sweep.final.groups["size"].min() == 2
        return page(sweep, tmp_path)

    text = pages(9e8)
    assert "Too small to describe" in text and "yacht" not in text and text.count("<path") == 4
    assert rows_of(text, 1)[-1] == rows_of(pages(3e8), 1)[-1]


def test_terms_of_a_few_documents_are_left_out(tmp_path):
    texts = ["card", "loan mortgage"] * 6
    sweep = ss.sweep([*texts, *["zebulon quimby card"] * 3], "nmf", k=[2, 3])
    sweep.choose(2)
    assert "zebulon" in "".join(sweep.final.groups.set_apart_by)
    text = page(sweep, tmp_path)
    assert "mortgage" in text and "zebulon" not in text and "quimby" not in text


def test_outlines_hold_most_rows_and_no_lone_one():
    places = np.r_[np.random.default_rng(0).normal(size=(300, 2)), [[0, 2.9], [40, 0]]]
    moved = np.r_[places[:-1], [[55, 1]]]
    drawn = [outlines(each, np.zeros(302, int), {0: "red"}) for each in (places, moved)]
    first, second = (each.values[2][0].values[0] for each in drawn)
    assert first.count("M") == 1
    shapes = [
        shapely.Polygon(np.array(re.findall(r"[\d.]+", each), float).reshape(-1, 2))
        for each in (first, second)
    ]
    assert shapes[0].symmetric_difference(shapes[1]).area < 0.02 * shapes[0].area


def test_users_text_stays_text(cli, tmp_path):
    odd = '<img src=x onerror="alert(1)">'
    sweep = swept(TABLE.rename(columns={"age": odd}).replace({"online": f"{odd}!"}))
    sweep.merge([0, 1], odd, odd)
    sweep.save(tmp_path / "s.study")
    code, out, _ = cli("report s.study --no-rows")
    text = (tmp_path / "s-summary.html").read_text()
    assert code == 0 and "no rows" in out and "<img" not in text and text.count("&lt;img") >= 5
    assert cli("report s.study --no-rows -o page.txt")[0] == 2


def test_the_methods_tell_what_was_done(cli, tmp_path):
    sweep = swept().save(tmp_path / "s")
    sweep.rename({0: "First"})
    sweep.split("First", "ward", k=range(2, 6)).choose(2, "Two will do.")
    ss.tune(sweep.data, "pca", max_trials=1, out=sweep.path)
    text = ss.open_study(sweep).methods()
    paragraph, references = text.split("\n\nReferences\n")
    for said in (
        f"400 rows with Sweepscope {ss.__version__}",
        "log scale",
        "K-means (Lloyd, 1982) was run with k = 2, 3, 4",
        "We chose k = 4, with 4 groups: One for each team.",
        "“First”",
        "4 values of k, from 2 to 5",
        "Two will do. This gave 5 groups",
        "The map is PCA",
        f"numpy {version('numpy')}",
    ):
        assert said in paragraph
    assert "--" not in paragraph and "\n" not in paragraph
    cited = {f"{who} ({year})" for who, year in re.findall(r"\((\w+), (\d{4})\)", paragraph)}
    assert cited == {line.split(". ")[0] for line in references.splitlines()} and len(cited) == 4
    assert cli("methods s")[1].strip() == text


def test_a_study_with_only_a_map_has_methods_but_no_page(tmp_path):
    study = ss.open_study(ss.tune(TABLE, "pca", max_trials=1))
    assert "PCA" in study.methods()
    with pytest.raises(ss.InputError, match="needs a sweep"):
        page(study, tmp_path)
