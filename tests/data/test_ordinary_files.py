"""A table saved in the ways that people save it gives the clean result, or a clear message."""

import csv
import io
import json
import subprocess
import sys
import unicodedata
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest

from sweepscope.data.load import load
from sweepscope.errors import InputError

HEADER = ["code", "town", "people", "share", "change"]
ROWS = [
    ["01001", "Flensburg", 89504, 50.25, -1.5],
    ["01002", "Kiel, Förde", 247548, 51.5, 0.125],
    ["01003", "Lübeck", 217198, 52.125, -0.75],
    ["02000", "Hamburg", 1841179, 49.0, 2.5],
    ["03101", "Göttingen", 948, 48.625, 3.25],
]
VALUES = np.array([row[2:] for row in ROWS])


def as_csv(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return buffer.getvalue()


def spelt(number_to_text):
    return [HEADER, *([*row[:2], *map(number_to_text, row[2:])] for row in ROWS)]


def german(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


CLEAN = [HEADER, *ROWS]
GRIDS = {
    "clean": CLEAN,
    "title": [["Towns of the north"], [], *CLEAN],
    "padded title": [["Towns", "", "", "", ""], ["Year", 2019, "", "", ""], *CLEAN],
    "two headers": [["Place", "", "Figures", "", ""], *CLEAN],
    "units": [HEADER, ["", "", "persons", "%", "%"], *ROWS],
    "empty rows": [*CLEAN[:3], [], [""] * 5, *CLEAN[3:], [""] * 5],
    "empty columns": [["", *row, ""] for row in CLEAN],
    "total": [*CLEAN, ["Total", "", *VALUES.sum(axis=0).tolist()]],
    "footnote": [*CLEAN, [], ["Source: a census"]],
    "repeated header": [*CLEAN[:3], HEADER, *CLEAN[3:]],
    "spaces": [[f" {cell} " for cell in row] for row in CLEAN],
    "capitals": [[name.upper() for name in HEADER], *ROWS],
    "decomposed accents": [[unicodedata.normalize("NFD", str(c)) for c in row] for row in CLEAN],
    "thousands": spelt(lambda number: f"{number:,}"),
    "thousands apart": spelt(lambda number: german(number).replace(".", "\xa0")),
    "apostrophes": spelt(lambda number: f"{number:,}".replace(",", "'")),
    "decimal comma": spelt(german),
    "percent": spelt(lambda number: f"{number} %"),
    "unit": spelt(lambda number: f"{number} kg"),
    "minus sign": spelt(lambda number: str(number).replace("-", "−")),
    "brackets": spelt(lambda number: f"({-number})" if number < 0 else number),
}


def assert_clean(path, **options):
    data = load(path, id="code", scale="none", **options)
    assert list(data.ids) == [row[0] for row in ROWS]
    assert list(data.table.iloc[:, 1]) == [row[1] for row in ROWS]
    np.testing.assert_array_equal(data.features, VALUES)


def saved(tmp_path, content, name="table.csv"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return tmp_path / name


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
@pytest.mark.parametrize("way", GRIDS)
def test_delimited_text(tmp_path, way, delimiter):
    assert_clean(saved(tmp_path, as_csv(GRIDS[way], delimiter=delimiter)))


@pytest.mark.parametrize("way", GRIDS)
def test_workbook(tmp_path, way):
    assert_clean(workbook(tmp_path, towns=GRIDS[way]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    assert_clean(saved(tmp_path, as_csv(CLEAN, lineterminator=line_end).encode(encoding)))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Isère", "Côte-d'Or", "Ariège"]),
        ("gbk", ["北京市", "上海市", "广州市"]),
        ("cp1251", ["Москва", "Новосибирск", "Екатеринбург"]),
        ("cp932", ["東京都", "大阪府", "ほっかいどう"]),
        ("utf-8", ["Ã©", "\x1b[31mDibër"]),
    ],
)
def test_a_few_letters_among_many_numbers(tmp_path, encoding, names):
    rows = [["name", "value"], *([["x", 1]] * 3000), *([name, 2] for name in names)]
    data = load(saved(tmp_path, as_csv(rows).encode(encoding)))
    assert list(data.table["name"][3000:]) == names


@pytest.mark.parametrize(
    ("country", "encoding"),
    [
        ("FR", "cp1252"),
        ("DK", "cp1252"),
        ("PL", "cp1250"),
        ("CZ", "cp1250"),
        ("EL", "cp1253"),
        ("TR", "cp1254"),
    ],
)
def test_real_names_in_windows_encodings(tmp_path, shared_data, country, encoding):
    regions = pd.read_csv(shared_data / "regions/nuts3_age_structure_2019.csv")
    content = regions[regions["country"] == country].to_csv().encode(encoding, "ignore")
    expected = pd.read_csv(io.BytesIO(content), encoding=encoding)["name"].str.strip()
    assert list(load(saved(tmp_path, content)).table["name"]) == list(expected)


def test_dotted_codes_stay_text(tmp_path):
    data = load(saved(tmp_path, "nace,firms\n01.10,5\n01.1,7\n10.20,9\n"), id="nace")
    assert list(data.ids) == ["01.10", "01.1", "10.20"]


def test_named_encoding(tmp_path):
    path = saved(tmp_path, "name,a\nŞişli,1\nIğdır,2\n".encode("cp1254"))
    assert list(load(path, encoding="cp1254").table["name"]) == ["Şişli", "Iğdır"]
    with pytest.raises(InputError, match="not text in utf-8"):
        load(path, encoding="utf-8")


@pytest.mark.parametrize(("ending", "codec"), [("GZ", "gzip"), ("bz2", "bz2"), ("zst", "zstd")])
def test_compressed(tmp_path, ending, codec):
    name = f"TABLE.CSV.{ending}"
    with pa.output_stream(tmp_path / name, codec) as file:
        file.write(as_csv(CLEAN).encode())
    assert_clean(tmp_path / name)
    for damaged in ((tmp_path / name).read_bytes()[:-9], as_csv(CLEAN).encode()):
        with pytest.raises(InputError, match="damaged or incomplete"):
            load(saved(tmp_path, damaged, name))


def test_zipped(tmp_path):
    with zipfile.ZipFile(tmp_path / "table.zip", "w") as archive:
        archive.writestr("table.csv", as_csv(CLEAN))
    assert_clean(tmp_path / "table.zip")


def test_json(tmp_path):
    records = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    assert_clean(saved(tmp_path, "\n".join(map(json.dumps, records)), "table.jsonl"))
    assert_clean(saved(tmp_path, json.dumps(records, indent=1), "table.json"))
    nested = saved(tmp_path, '{"a": {"b": 1}, "n": 9007199254740993}\n{"a": {"b": 2}}', "n.jsonl")
    assert load(nested).table["a.b"].tolist() == [1, 2]
    assert load(nested).table["n"][0] == 9007199254740993
    with pytest.raises(InputError, match="Line 2"):
        load(saved(tmp_path, '{"a": 1}\n{"a": }', "broken.jsonl"))


@pytest.mark.parametrize("cell", ["1,234", "1.234"])
def test_ambiguous_mark_names_the_option(tmp_path, cell):
    path = saved(tmp_path, f"name;size\na;{cell}\nb;12\nc;7\n")
    with pytest.raises(InputError, match=f"'size', '{cell}'.*--decimal"):
        load(path)
    other = "." if "," in cell else ","
    assert load(path, decimal=cell[1], scale="none").features[0, 0] == 1.234
    assert load(path, decimal=other, scale="none").features[0, 0] == 1234


@pytest.mark.parametrize("stray", ["n/a", ":", "", "#DIV/0!", "inf", "about 50"])
def test_stray_cell_keeps_its_row_and_column(tmp_path, stray):
    rows = [HEADER, [*ROWS[0][:3], stray, ROWS[0][4]], *ROWS[1:]]
    data = load(saved(tmp_path, as_csv(rows)), id="code", scale="none")
    np.testing.assert_array_equal(data.features[:, 1], [np.median(VALUES[1:, 1]), *VALUES[1:, 1]])
    assert any("median" in note and "share (1)" in note for note in data.prepared.notes)


def test_text_that_looks_like_something_else_is_kept(tmp_path):
    text = "country,long,hex,mixed,v\nNA,12345678901234567890,0x1F,1,1\nDE,2,0x20,2b,2\n"
    table = load(saved(tmp_path, text)).table
    assert table.iloc[0].tolist() == ["NA", "12345678901234567890", "0x1F", "1", 1]
    assert list(load(table, label="country").labels) == ["NA", "DE"]


@pytest.mark.parametrize(
    ("text", "columns", "ids"),
    [
        (
            "5.1,3.5,setosa\n4.9,3.0,setosa\n6.3,3.3,other\n",
            ["column 1", "column 2", "column 3"],
            [0, 1, 2],
        ),
        ("1 2.5\n3 4.5\n  5   6.5\n", ["column 1", "column 2"], [0, 1, 2]),
        ("# a,b\n1,2\n3,4\n", ["a", "b"], [0, 1]),
        ("land,2019,2020\nAT,1.5,2.5\nBE,3.5,1.0\n", ["land", "2019", "2020"], [0, 1]),
        ("0,1\n0.5,0.25\n0.1,0.7\n", ["0", "1"], [0, 1]),
        (",0,1,2\n0,0.5,0.2,1\n1,0.1,0.7,3\n", ["0", "1", "2"], [0, 1]),
        ('"","a"\n"r1",1\n"r2",2\n', ["a"], ["r1", "r2"]),
        ("a\tb\nr1\t1\t2\nr2\t3\t4\n", ["a", "b"], ["r1", "r2"]),
        ("a,a\n1,2\n3,4\n", ["a", "a_2"], [0, 1]),
        ("size\n1,5\n2,25\n", ["size"], [0, 1]),
        ("sep=;\na;b\n1;2\n", ["a", "b"], [0]),
    ],
)
def test_headers_and_row_names(tmp_path, text, columns, ids):
    data = load(saved(tmp_path, text))
    assert (list(data.table), list(data.ids)) == (columns, ids)


def test_header_option(tmp_path):
    path = saved(tmp_path, "7,3\n1,2\n5,4\n")
    assert [len(load(path, header=row)) for row in (None, 0, 1, 2)] == [3, 3, 2, 1]


def test_quotes(tmp_path):
    texts = ['She said "no", twice', "two\nlines", "plain"]
    for delimiter in ",\t":
        path = saved(tmp_path, as_csv([["n", "body"], *enumerate(texts)], delimiter=delimiter))
        assert load(path, text="body").texts == texts
    unquoted = saved(tmp_path, 'n\tbody\n1\t"opens\n2\tmiddle\n3\tcloses"\n', "posts.tsv")
    assert load(unquoted, text="body").texts == ['"opens', "middle", 'closes"']


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,b\n", "no rows"),
        ("a,b\n1,2\n3,4\n5,6,7\n8,9\n", "Line 4 .* 3 fields"),
        ('a,b\n1,x\n2,"open, and\n3,y\n4,z\n', "quote .* line 3"),
    ],
)
def test_broken_text(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(saved(tmp_path, content))


def test_short_row_is_kept_and_named(tmp_path):
    data = load(saved(tmp_path, "a,b,c\n1,2,3\n4,5,6\n7,8\n1,1,1\n"))
    assert len(data) == 4
    assert "line 4" in data.notes[0]


@pytest.mark.parametrize(
    "ending", ["xlsx", "parquet", "npy", "npz", "h5ad", "h5", "csv.gz", "mtx", "feather", "jsonl"]
)
def test_damaged_file(tmp_path, ending):
    with pytest.raises(InputError, match=f"data.{ending}"):
        load(saved(tmp_path, b"\x00\x01 not what the ending says", f"data.{ending}"))


def test_missing_file_and_unknown_format(tmp_path):
    saved(tmp_path, "a\n1\n", "regions.csv")
    with pytest.raises(InputError, match=r"Did you mean .*regions\.csv"):
        load(tmp_path / "region.csv")
    with pytest.raises(InputError, match=r"Cannot read \.rds"):
        load(saved(tmp_path, "x", "cells.rds"))


def test_sheets(tmp_path):
    assert_clean(workbook(tmp_path, about=[["Read me"], ["Figures are rounded."]], towns=CLEAN))
    path = workbook(tmp_path, old=CLEAN[:4], new=CLEAN)
    with pytest.raises(InputError, match=r"old, new.*--sheet"):
        load(path)
    assert_clean(path, sheet="New")
    assert_clean(path, sheet=2)


def test_workbook_keeps_small_numbers(tmp_path):
    small = [1.25e-12, 0.123456789012345, 3.5e-10, 2e-11]
    rows = [["a", "b"], *zip([*small, 1], [*small, "n/a"], strict=True)]
    table = load(workbook(tmp_path, values=rows)).table
    assert table["a"][:4].tolist() == table["b"][:4].tolist() == small


def test_folder_of_texts(tmp_path):
    (tmp_path / "news").mkdir()
    saved(tmp_path, "Première\r\nligne".encode("utf-16"), "news/b.txt")
    for name, text in {"a.txt": "First", "empty.md": "", "photo.png": "x", ".hidden": "x"}.items():
        saved(tmp_path, text, name)
    data = load(tmp_path)
    assert list(data.ids) == ["a.txt", "empty.md", "news/b.txt"]
    assert data.texts == ["First", "", "Première\nligne"]
    assert "photo.png" in data.notes[0]


def test_empty_documents_in_a_lone_column_are_kept(tmp_path):
    texts = ["one two", "", "three", ""]
    assert load(saved(tmp_path, as_csv([["text"], *zip(texts)]) + "\n")).texts == texts


def test_lines_of_prose(tmp_path):
    lines = ["One thing, then another.", "Nothing else happened", "Well, well, well."]
    assert load(saved(tmp_path, "\n".join(lines), "posts.txt")).texts == lines


def test_real_tables_equal_pandas(shared_data):
    for name in ("regions/nuts3_age_structure_2019.csv", "text/ieee_vis_papers.csv.gz"):
        expected, table = pd.read_csv(shared_data / name), load(shared_data / name).table
        assert table.shape == expected.shape
        pd.testing.assert_frame_equal(*(t.select_dtypes("number") for t in (table, expected)))


def test_small_csv_imports_nothing_heavy(tmp_path):
    code = (
        "import sys; from sweepscope.data.load import load; load(sys.argv[1]).features;"
        "print(*{'sklearn', 'anndata', 'numba', 'h5py'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, saved(tmp_path, as_csv(CLEAN))]
    assert subprocess.run(command, capture_output=True, check=True).stdout.strip() == b""


@pytest.mark.parametrize("title", ["Towns of the north, 2019", "Towns, by size"])
@pytest.mark.parametrize("table", ["town,size\nLeeds,5.5\nYork,2.5\n", "x,y\n1.5,5.5\n2.5,1.5\n"])
def test_a_title_with_a_comma_is_no_header_of_two_columns(tmp_path, title, table):
    found = load(saved(tmp_path, f"{title}\n{table}".encode())).table
    pd.testing.assert_frame_equal(found, pd.read_csv(io.StringIO(table)))


def test_a_header_typed_with_spaces_stays_the_header(tmp_path):
    found = load(saved(tmp_path, b"town, size\nLeeds,5.5\nYork,2.5\n")).table
    assert found.to_dict("list") == {"town": ["Leeds", "York"], "size": [5.5, 2.5]}


@pytest.mark.parametrize("late", ["007", '"007"', " 007"])
def test_a_padded_code_far_down_keeps_its_column_as_text(tmp_path, late):
    rows = [f"{100 + 3 * at},{at % 4}" for at in range(300)]
    table = load(saved(tmp_path, "\n".join(["zone,n", *rows, f"{late},1"]).encode())).table
    assert table["zone"].tolist()[-2:] == ["997", "007"] and table["n"].dtype == np.int64


def test_a_fraction_far_down_makes_whole_numbers_floats(tmp_path):
    rows = [f"{at % 7},{at % 4}" for at in range(300)]
    table = load(saved(tmp_path, "\n".join(["a,b", *rows, "2.5,1"]).encode())).table
    assert table["a"].tolist()[-2:] == [5, 2.5] and table["b"].dtype == np.int64


def test_json_that_quotes_every_number_is_read_as_numbers(tmp_path):
    rows = pd.DataFrame({"zone": ["01", "02", "13"], "shops": [4, 0, 4], "share": [0.5, 1.5, 2.0]})
    rows.astype(str).to_json(tmp_path / "all.jsonl", orient="records", lines=True)
    pd.testing.assert_frame_equal(load(tmp_path / "all.jsonl").table, rows)
    rows.astype({"shops": str}).to_json(tmp_path / "some.jsonl", orient="records", lines=True)
    assert load(tmp_path / "some.jsonl").basis.columns == ("share",)
