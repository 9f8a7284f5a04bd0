"""Totals, headers, stray quotes and code pages: only the table's own rows are read, and all."""

import gzip
import tracemalloc

import numpy as np
import openpyxl
import pandas as pd
import pytest

from sweepscope import limits
from sweepscope.data.load import load
from sweepscope.data.readers import content
from sweepscope.errors import InputError
from tests.data.test_ordinary_files import as_csv, saved, workbook

RANDOM = np.random.default_rng(0)
HEADER = ["shop", "year", "units", "sales", "margin"]
ROWS = [
    [f"s{at}", 2024, int(RANDOM.integers(5, 90)), *RANDOM.uniform(9, [900, 40]).round(2).tolist()]
    for at in range(60)
]
CLEAN = pd.DataFrame(ROWS, columns=HEADER)
GROUPS = [ROWS[:12], ROWS[12:13], ROWS[13:31], ROWS[31:]]


def total(name, rows=ROWS):
    """As in a report: amounts are summed, a rate is averaged and the year is left out."""
    units, sales, margin = np.sum([row[2:] for row in rows], axis=0)
    return [name, "", int(units), round(sales, 2), round(margin / len(rows), 2)]


def closed(groups, name):
    return [row for group in groups for row in (*group, total(name, group))]


AVERAGE = ["Moyenne", "", *CLEAN.iloc[:, 2:].mean().round(2)]
BODIES = {
    "French": [*ROWS, total("Total général")],
    "unnamed": [*ROWS, total("")],
    "rounded": [*ROWS, ["合計", 2024, "", round(CLEAN["sales"].sum()), ""]],
    "on top": [total("Gesamtergebnis"), *ROWS],
    "then an average": [*ROWS, total("Razem"), AVERAGE],
    "after an average": [*ROWS, [], AVERAGE, total("Σύνολο")],
    "only an average": [*ROWS, AVERAGE],
    "subtotals": [*closed(GROUPS, "Zwischensumme"), total("Summe"), AVERAGE],
    "one subtotal": [*closed(GROUPS[:1], ""), *ROWS[12:]],
    "subtotals on top": [*(r for g in GROUPS for r in (total("Área", g), *g)), total("Todo")],
    "two levels": [
        *(*closed(GROUPS[:2], "a"), total("A", ROWS[:13])),
        *(*closed(GROUPS[2:], "b"), total("B", ROWS[13:]), total("All")),
    ],
}


@pytest.mark.parametrize("way", BODIES)
def test_totals_are_found_by_arithmetic(tmp_path, way):
    rows = [HEADER, *BODIES[way]]
    for path in (saved(tmp_path, as_csv(rows)), workbook(tmp_path, shops=rows)):
        data = load(path)
        pd.testing.assert_frame_equal(data.table, CLEAN)
        assert "totals or averages" in data.notes[-1]


def test_totals_are_named_by_row_and_can_be_kept(tmp_path, cli):
    path = saved(tmp_path, as_csv([["Shops"], HEADER, *BODIES["French"]]))
    assert len(load(path, keep_totals=True)) == 61
    assert "row 63" in " ".join(cli("check table.csv")[1].split())
    assert "61 rows" in cli("check table.csv --keep-totals")[1]


@pytest.mark.parametrize("count", [4, 8, 40])
def test_rows_that_add_up_by_chance_stay(tmp_path, count):
    random = np.random.default_rng(count)
    tables = [
        np.arange(1, count + 1)[:, None] * random.random(5),
        np.repeat(random.random((count, 3)), 2, axis=0),
        *(random.poisson(mean, (count, width)) for mean in (0.3, 3) for width in (1, 4, 30)),
        np.sort(random.lognormal(4, 2, (count, 3)).round(), axis=0),
    ]
    for values in tables:
        assert len(load(saved(tmp_path, pd.DataFrame(values).add_prefix("v").to_csv()))) == len(
            values
        )


def test_real_tables_lose_no_row(shared_data):
    for path in (shared_data / "tables").glob("*.csv.gz"):
        assert len(load(path).table) == gzip.decompress(path.read_bytes()).count(b"\n") - 1


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ([HEADER, ["Name of the shop", "Tax year", "Units sold", "Net sales", "In %"]], HEADER),
        ([HEADER, ["text", "int", "int", "float", "float"], ["", "", "n", "€", "%"]], HEADER),
        ([["shop", "year", "Figures", "", ""], ["", "", *HEADER[2:]]], HEADER),
        ([["Who", "When", "What", "What", "What"], HEADER], HEADER),
        (
            [["", "old", "", "new", ""], ["shop", "a", "b", "a", "b"]],
            ["shop", "old_a", "old_b", "new_a", "new_b"],
        ),
        (
            [["shop", "a", "a", "b", "b"], ["", 1990, 2000, 1990, 2000]],
            ["shop", "a_1990", "a_2000", "b_1990", "b_2000"],
        ),
        (
            [["", "a", "a", "b", "b"], ["", "x", "y", "x", "y"], ["shop", "", "", "", ""]],
            ["shop", "a_x", "a_y", "b_x", "b_y"],
        ),
    ],
)
def test_header_of_several_rows(tmp_path, header, names):
    paged = [*header, *ROWS[:20], *header, *ROWS[20:]]
    for path in (saved(tmp_path, as_csv([*header, *ROWS])), workbook(tmp_path, a=paged)):
        pd.testing.assert_frame_equal(load(path).table, CLEAN.set_axis(names, axis=1))


@pytest.mark.parametrize("figures", [["withheld"] * 4, [""] * 4, ["n/a"] * 4, [1, "few", 2, 3]])
def test_a_first_row_without_figures_is_data(tmp_path, figures):
    assert len(load(saved(tmp_path, as_csv([HEADER, ["new", *figures], *ROWS]))).source.table) == 61


def test_a_first_row_of_numbers_is_never_lost(tmp_path, cli):
    body = np.random.default_rng(0).normal(20, 1, (30, 6)).round(1).tolist()
    assert len(load(saved(tmp_path, as_csv([[3.3, 0.5, 0.7, 1.2, 0.1, 4.5], *body])))) == 31
    assert len(load(saved(tmp_path, as_csv([range(400, 700, 50), *body])))) == 30
    path = saved(tmp_path, as_csv([[0.1, 0.5, 0.7, 1.2, 3.3, 4.5], *body]))
    with pytest.raises(InputError, match=r"Row 1 could be.*--header 1.*--header 0"):
        load(path)
    assert "31 rows" in cli("check table.csv --header 0")[1]


def test_texts_without_a_header_are_refused(tmp_path):
    rows = [[("ham", "spam")[at % 2], f"message {at}"] for at in range(8)]
    with pytest.raises(InputError, match="--header 0"):
        load(saved(tmp_path, as_csv(rows, delimiter="\t")))


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("column", [0, 2, 4])
@pytest.mark.parametrize(("first", "closing"), [(9, '5"'), (0, '5" nail'), (28, '5"'), (9, "no")])
def test_a_stray_quote_swallows_no_row(tmp_path, delimiter, column, first, closing):
    names = CLEAN["shop"].replace({f"s{first}": '"open', "s29": closing})
    table = CLEAN.drop(columns="shop")
    table.insert(column, "shop", names)
    lines = (delimiter.join(map(str, row)) for row in [table.columns, *table.to_numpy()])
    pd.testing.assert_frame_equal(load(saved(tmp_path, "\n".join(lines))).table, table)


def test_quoted_lines_with_a_comma_each_stay_one_text(tmp_path):
    texts = ["Dear Sam,\nthanks, as ever", "One, two\nthree, four\nfive, six\n7, 8", "plain"]
    assert (
        load(saved(tmp_path, as_csv([["n", "body"], *enumerate(texts)])), text="body").texts
        == texts
    )


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łódź", "Częstochowa", "Białystok", "Gdańsk"]),
        ("cp1250", ["Plzeň", "České Budějovice", "Přerov", "Žďár"]),
        ("cp1257", ["Šiauliai", "Panevėžys", "Klaipėda", "Marijampolė"]),
        ("cp1257", ["Rīga", "Liepāja", "Jūrmala", "Rēzekne"]),
        ("cp949", ["서울특별시", "부산광역시", "대구", "인천"]),
        ("cp1255", ["ירושלים", "תל אביב", "חיפה", "באר שבע"]),
        ("cp1252", ["£5 off", "12 €", "£7 off", "£8 off"]),
    ],
)
def test_windows_code_pages(tmp_path, cli, encoding, names):
    rows = [HEADER, *ROWS * 150, *([name, *ROWS[0][1:]] for name in names)]
    data = load(saved(tmp_path, as_csv(rows).encode(encoding)))
    assert list(data.table["shop"][-4:]) == names
    assert data.notes[0].startswith(f"Text was read as {encoding}. If")
    assert encoding in cli("check table.csv")[1]


def test_notes_quote_nothing_from_the_file(tmp_path):
    rows = [["SECRÈT"], HEADER, *ROWS, total("SECRÈT"), [], ["SECRÈT : é"]]
    notes = load(saved(tmp_path, as_csv(rows).encode("cp1252"))).notes
    assert len(notes) >= 4 and "SECR" not in str(notes)


def test_oversized_files_are_refused_unread(tmp_path, monkeypatch):
    text = b"a,b\n" + b"1.5,2\n" * 2_000_000
    paths = [saved(tmp_path, text), saved(tmp_path, gzip.compress(text, 1), "table.csv.gz")]
    paths.append(workbook(tmp_path, shops=[["x" * 30_000 + str(at)] for at in range(300)]))
    monkeypatch.setattr(content, "UNCHECKED_BYTES", 100)
    assert len(load(saved(tmp_path, gzip.compress(text[:604]), "small.csv.gz"))) == 100
    monkeypatch.setattr(limits, "TEXT_BYTES", 2**23)
    load(workbook(tmp_path.parent, warm=[HEADER, *ROWS]))
    tracemalloc.start()
    for path in paths:
        with pytest.raises(InputError, match="more than the limit"):
            load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**21


def test_a_value_far_outside_a_sheet_is_refused_but_a_format_is_not(tmp_path):
    book = openpyxl.Workbook()
    for row in [HEADER, *ROWS]:
        book.active.append(row)
    book.active["XFD1048576"].number_format = "0.00"
    book.save(tmp_path / "book.xlsx")
    assert len(load(tmp_path / "book.xlsx")) == 60
    book.active["XFD1048576"] = 1
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(InputError, match="outside the table"):
        load(tmp_path / "book.xlsx")


def test_the_command_line_reads_and_refuses_alike(tmp_path, cli, monkeypatch):
    rows = [["Who", "When", "What", "", ""], HEADER, *BODIES["subtotals"]]
    saved(tmp_path, as_csv(rows).replace("s9,", '"s9,').replace("s29,", '5",'))
    code, said, _ = cli("check table.csv")
    assert code == 0 and "60 rows" in said and "units, sales, margin" in said
    monkeypatch.setattr(limits, "TEXT_BYTES", 100)
    code, _, error = cli("check table.csv")
    assert code and "more than the limit" in error
