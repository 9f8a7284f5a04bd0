"""Values that are easily misread give the clean result, or an error that names the option."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from sweepscope.data.columns import dates as short_dates
from sweepscope.data.guess import guess_roles
from sweepscope.data.selection import basis as choosing
from sweepscope.errors import InputError

GROUPS = np.repeat([0, 1, 2], 40)


@pytest.fixture
def table():
    noise = np.random.default_rng(0).normal(0, 0.4, (120, 3))
    centres = np.array([[24, 5, 40], [28, 15, 30], [32, 10, 50]])
    return pd.DataFrame((centres[GROUPS] + noise).round(2), columns=["temp", "dose", "size"])


def saved(tmp_path, table):
    pd.DataFrame(table).to_csv(tmp_path / "rows.csv", index=False)
    return tmp_path / "rows.csv"


def test_points_that_may_group_thousands_need_the_mark(tmp_path, cli):
    (tmp_path / "a.tsv").write_text("sales\tn\n1.234\t1\n980\t5\n12.500\t3\n")
    with pytest.raises(InputError, match="--decimal"):
        ss.load(tmp_path / "a.tsv")
    code, _, error = cli("check a.tsv")
    assert code and "--decimal" in error
    assert ss.load(tmp_path / "a.tsv", decimal=",").table.sales.tolist() == [1234, 980, 12500]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        *(
            ([form.format(n) for n in (12, 7.5, 30)], [12, 7.5, 30])
            for form in ("R$ {}", "US$ {}", "CHF {}", "₩{}", "{} ₽", "{} EUR", "{} zł", "Rs. {}")
        ),
        (["$12", "7.50 USD", "-US$ 30", "(USD 4)"], [12, 7.5, -30, -4]),
        (["€1,234.50", "1.234,50 €", "2.500 €", "€2,500"], [1234.5, 1234.5, 2500, 2500]),
        (["$3.499", "$3.519", "$3.6"], [3.499, 3.519, 3.6]),
        (["1.2k", "3k", "950", "$2M"], [1200, 3000, 950, 2e6]),
        (["300 K", "280 K", "290 K"], [300, 280, 290]),
        (["12%", "0.15", "30 %"], [0.12, 0.15, 0.3]),
        (["12%", "15", "30 %"], [12, 15, 30]),
    ],
)
def test_notations(tmp_path, cells, expected):
    for source in (saved(tmp_path, {"v": cells, "w": 0.5}), {"v": cells, "w": 0.5}):
        np.testing.assert_allclose(ss.load(source, scale="none").features[:, 0], expected)


def test_codes_are_not_money_and_currencies_are_not_converted(tmp_path):
    data = ss.load(saved(tmp_path, {"item": ["SKU 1", "SKU 7", "SKU 3"], "v": ["$1", "€2", "$3"]}))
    assert data.basis.columns == ("v",) and "mixes $, €" in data.notes[0]


def test_a_bound_is_taken_at_its_value(tmp_path, table, cli):
    path = saved(tmp_path, table.assign(dose=["<0.01", *table.dose[1:]]))
    data = ss.load(path, scale="none")
    assert data.features[0, 1] == 0.01 and data.table.dose[0] == "<0.01"
    assert "1 value of dose" in json.loads(cli("check rows.csv --json")[1])["notes"][0]


@pytest.mark.parametrize("kind", [np.float32, float])
@pytest.mark.parametrize("code", [-999, 9999, 999.9])
def test_nines_stand_for_missing_values(table, code, kind):
    coded, empty = (
        table.mask(table.index.to_series() % 9 == 0, table.assign(temp=each))
        for each in (code, np.nan)
    )
    coded, empty = coded.astype(kind), empty.astype(kind)
    data = ss.load(coded)
    np.testing.assert_array_equal(data.features, ss.load(empty).features)
    np.testing.assert_array_equal(data.profile_matrix()[1], ss.load(empty).profile_matrix()[1])
    np.testing.assert_array_equal(data.like(coded[:1]).features, data.features[:1])
    np.testing.assert_array_equal(ss.load(coded.values).features, ss.load(empty.values).features)
    assert f"{code} in temp" in data.notes[0]
    assert ss.load(data, missing="none", scale="none").features[0, 0] == kind(code)


def test_missing_on_the_command_line(tmp_path, table, cli):
    table.loc[3, ["temp", "dose"]] = -999, -1
    saved(tmp_path, table)
    assert "-999 in temp." in cli("check rows.csv")[1]
    assert "-1 in dose" in cli("check rows.csv --missing -1")[1]
    assert "Taken as missing" not in cli("check rows.csv --missing none")[1]


@pytest.mark.parametrize("values", [[18, 45, 70, 99], [9, 19, 29, 99], [0, 999], [-99, -40, 3, 60]])
def test_ordinary_nines_stay(values):
    assert not ss.load({"v": values * 5}).notes


def test_codes_are_features_only_when_named(tmp_path, table, cli):
    rng = np.random.default_rng(0)
    days = pd.Timestamp("2024") + pd.to_timedelta(rng.integers(300, size=120), "D")
    codes = ("Zip Code", "postal_code", "CUSTOMERID", "store_code", "order no", "account number")
    amounts = ("lines of code", "amount paid", "uric acid", "population", "number of visits")
    wide = table.assign(
        **{name: rng.integers(10_000, 99_999, 120) for name in (*codes, *amounts)},
        phone=rng.integers(2e9, 9e9, 120),
        has_phone=rng.integers(2, size=120),
        joined=days.strftime("%Y%m%d").astype(int),
    )
    assert ss.load(saved(tmp_path, wide)).basis.columns == (*table, *amounts, "has_phone")
    assert "phone (id)" in cli("check rows.csv")[1]
    assert ss.load(wide, columns="phone,joined").prepared.names == ("phone", "joined")


def dates_of(values, name="when", **options):
    times = ss.load({name: values, "v": 1.0}, time=name, **options).times
    return times.astype("datetime64[D]").astype(str).tolist()


@pytest.mark.parametrize("form", ["%y-%m-%d", "%y/%m/%d", "%d/%m/%y", "%m/%d/%y", "%d.%m.%y"])
def test_a_column_of_short_dates_shows_its_order(form):
    days = pd.date_range("2023-11-20", periods=60)
    assert dates_of(days.strftime(form)) == days.strftime("%Y-%m-%d").tolist()


def test_short_dates(tmp_path, cli):
    dates = ["24-01-23", "24-02-10"]
    with pytest.raises(InputError, match=r"24-01-23.*--dayfirst.*--yearfirst"):
        dates_of(dates)
    assert dates_of(dates, yearfirst=True) == ["2024-01-23", "2024-02-10"]
    assert dates_of(dates, dayfirst=True) == ["2023-01-24", "2010-02-24"]
    assert dates_of(["13/01/60", "02/03/04"]) == ["1960-01-13", "2004-03-02"]
    assert dates_of([2024.01, 2024.1, 2024.12]) == ["2024-01-01", "2024-10-01", "2024-12-01"]
    for unclear in (["13/01/38", "13/01/42"], [2024.1, 2024.2, 2024.4]):
        with pytest.raises(InputError, match="ambiguous"):
            dates_of(unclear)
    saved(tmp_path, {"date": dates, "v": [0.5, 2]})
    assert "--yearfirst" in cli("check rows.csv")[1]
    assert "Times are in date" in cli("check rows.csv --yearfirst")[1]


@pytest.mark.parametrize("months", [[3, 12], ["Mar", "december"]])
def test_months_have_no_year(months):
    data = ss.load({"month": months, "v": 1.0}, time="month")
    assert data.timing.counts == "month" and "no year" in data.notes[0]
    assert (data.times.astype("datetime64[M]").astype(int) + 1).tolist() == [3, 12]


@pytest.mark.parametrize("form", [np.array, pd.DataFrame])
@pytest.mark.parametrize(("size", "kind"), [(1e-200, float), (1e18, np.float32)])
def test_extreme_magnitudes(table, form, size, kind):
    data = ss.load(form((table * size).astype(kind)))
    sweep = ss.sweep(data, "kmeans", k=[2, 3, 4])
    assert adjusted_rand_score(GROUPS, sweep[3].labels) == 1 and sweep.verdict().setting == 3


def test_identical_rows_are_one_distinct_row():
    verdict = str(ss.sweep(np.ones((240, 4)), "kmeans").verdict())
    assert "1 distinct row" in verdict and "240 distinct" not in verdict


@pytest.mark.parametrize("scale", [None, "standard", "none"])
def test_survey_groups_do_not_depend_on_row_order(scale):
    rng = np.random.default_rng(0)
    leanings = rng.uniform(1, 5, (3, 6))[rng.integers(3, size=600)]
    answers = pd.DataFrame(rng.normal(leanings, 0.8).round().clip(1, 5), columns=list("abcdef"))
    order = rng.permutation(600)
    first, second = (
        ss.sweep(ss.load(rows, scale=scale), "hdbscan", min_cluster_size=[5])[5].labels
        for rows in (answers, answers.iloc[order])
    )
    assert first.max() > 0 and adjusted_rand_score(first[order], second) == 1


def test_a_given_option_beats_every_guess(tmp_path, table, cli):
    rng = np.random.default_rng(0)
    posts = table.assign(
        serial=rng.permutation(120) * 3,
        text=[" ".join(f"w{word}" for word in rng.integers(99, size=8)) for _ in GROUPS],
        lon=rng.uniform(0, 1, 120),
        lat=rng.uniform(50, 51, 120),
    ).rename(columns={"serial": "post_id"})

    def basis(source=posts, **options):
        return guess_roles(source, **options)[0].basis

    assert basis().columns == tuple(table)
    assert basis(text="text").kind == "none"
    assert basis(lon="lon", lat="lat").kind == "places"
    assert guess_roles(posts, columns="post_id,temp")[0].roles.id is None
    assert not guess_roles(posts, exclude="text,lon")[0].roles.text
    assert basis(posts[["text", "temp"]], scale="standard").columns == ("temp",)
    saved(tmp_path, posts)
    assert "compared by text" in cli("check rows.csv --text text")[1]


def test_a_stored_round_keeps_its_columns_and_dates_when_the_rules_change(
    table, tmp_path, monkeypatch
):
    rows = table.assign(store_code=GROUPS * 7, plan=np.array(list("abc"))[GROUPS], day="24-01-23")
    with monkeypatch.context() as earlier:
        earlier.setattr(choosing, "_sorts_rows", lambda column: False)
        earlier.setattr(choosing.names, "names_an_id", lambda name: False)
        earlier.setattr(short_dates, "_orders", lambda *_: ["day"])
        first = ss.sweep(ss.load(rows, time="day"), "kmeans", k=[3], out=tmp_path / "s")
    (reopened,) = ss.open_study(tmp_path / "s").rounds
    assert reopened.data.profile_matrix()[0] == (*table, "store_code")
    assert reopened.data.times[0] == np.datetime64("2023-01-24")
    np.testing.assert_array_equal(reopened[3].predict(rows), first[3].labels)
