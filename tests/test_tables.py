import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from nettopo import NettopoError
from nettopo.data.tables import columns
from nettopo.data.tables import rows as sheets
from nettopo.data.tables.numbers import number
from nettopo.data.tables.reader import read_table

HEADER = ["kind", "length", "mass"]
ROWS = [[["ёж", "a<b", "$5"][k % 3], round(1.5 + 0.37 * k * k, 2), 900 + 77 * k] for k in range(12)]
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in [HEADER, *ROWS])
RUSSIAN_EXCEL = CLEAN.replace(",", ";").replace(".", ",")
SAVED_FORMS = {
    "clean": CLEAN,
    "russian excel": "\ufeff" + RUSSIAN_EXCEL.replace("\n", "\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "title": "Field notes, 2024\n\nsaved by me,,\n" + CLEAN,
    "sep line": "sep=;\n" + RUSSIAN_EXCEL,
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "spaces": CLEAN.replace(",", " , ").replace("\n", " \n "),
    "capitals": CLEAN.replace("kind,length,mass", "KIND,Length,MASS"),
    "index": "".join(f"{k - 1 if k else ''},{line}\n" for k, line in enumerate(CLEAN.splitlines())),
    "named index": "".join(f"{k or 'n'},{line}\n" for k, line in enumerate(CLEAN.splitlines())),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "grouped thousands": RUSSIAN_EXCEL.replace(";1054", ";1\u00a0054"),
}


def read(tmp_path, text, **options):
    (tmp_path / "t.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_table(tmp_path / "t.csv", **options)


def assert_is_the_table(reading, skipped=0):
    table = reading.table
    assert table.points.tolist() == [row[1:] for row in ROWS] and reading.skipped == skipped
    assert [table.names[label] for label in table.labels] == [row[0] for row in ROWS]
    assert [name.lower() for name in table.features] == HEADER[1:]


@pytest.mark.parametrize("text", SAVED_FORMS.values(), ids=SAVED_FORMS)
def test_saved_forms_read_like_the_clean_file(tmp_path, text, monkeypatch):
    assert_is_the_table(read(tmp_path, text))
    monkeypatch.setattr(columns, "CELLS_AT_ONCE", 10)
    assert_is_the_table(read(tmp_path, text, label="Kind", features=["length", " MASS"]))


def test_workbooks(tmp_path):
    book, path = Workbook(), tmp_path / "t.xlsx"
    for row in [[], [None, "A title"], *([None, *row] for row in [HEADER, *ROWS])]:
        book.active.append(row)
    book.save(path)
    assert_is_the_table(read_table(path))
    book.active["C5"] = "long"
    book.create_sheet("notes").append(["x"])
    book.save(path)
    with pytest.raises(NettopoError, match="--sheet"):
        read_table(path)
    with pytest.raises(NettopoError, match="row 5, column 'length'"):
        read_table(path, sheet="Sheet")


def test_other_encodings_are_named_not_guessed(tmp_path):
    for encoding in ("cp1251", "utf-16", "utf-16-le"):
        with pytest.raises(NettopoError, match="--encoding"):
            read(tmp_path, CLEAN.encode(encoding))
        assert_is_the_table(read(tmp_path, CLEAN.encode(encoding), encoding=encoding))


def test_rows_with_missing_values_are_counted(tmp_path):
    assert_is_the_table(read(tmp_path, CLEAN + "ёж,NA,3\n,2.5,3\nёж,1.5\nSource: me\n"), skipped=4)


def test_a_comma_that_could_be_either_mark_needs_the_option(tmp_path):
    text = CLEAN.replace(",1054", ',"1,054"')
    with pytest.raises(NettopoError, match=r"row 4, column 'mass'.*--decimal"):
        read(tmp_path, text)
    assert_is_the_table(read(tmp_path, text, decimal="."))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "ёж,12 cm,5\n", "row 14, column 'length': '12 cm'"),
        (CLEAN + "ёж,inf,5\n", "row 14"),
        (CLEAN + "ёж,1,5,900\n", "row 14: 4 cells"),
        (CLEAN + "Total,200,9000\n", "row 14.*'Total'"),
        (CLEAN + "Ёж,2,9\nЁж,3,9\n", "one class"),
        (CLEAN.split("\n", 1)[1], "header"),
        ("x,label\n1,a\n2,a\n", "only one class"),
        ("x,label\nu,a\nv,b\n", "no numeric column"),
        ("x,p,q\n" + "1.5,a,u\n2.5,b,v\n" * 2, "'p', 'q'.*--label"),
        ("x,label\n" + "".join(f"{k}.5,c{k % 11}\n" for k in range(44)), "11 classes"),
        (",".join(["x"] * 1001) + "\n" + ",".join(["1"] * 1001), "1,000 columns"),
        ("", "no rows"),
    ],
    ids=lambda value: value[-14:],
)
def test_what_cannot_be_read_is_named(tmp_path, text, cause):
    with pytest.raises(NettopoError, match=cause):
        read(tmp_path, text)


def test_too_many_rows_are_refused_before_parsing(tmp_path, monkeypatch):
    monkeypatch.setattr(csv, "reader", None)
    with pytest.raises(NettopoError, match="1,000,000 rows"):
        read(tmp_path, "x,label\n" + "1,a\n" * (sheets.MAX_ROWS + 200))


@given(st.integers(-(10**9), 10**9), st.sampled_from([("", "."), (",", "."), (" ", ","), (".", ","), ("'", ".")]))
def test_a_number_reads_back_in_each_style(cents, style):
    text = f"{cents / 100:,.2f}".translate(str.maketrans({",": style[0], ".": style[1]}))
    assert number(text, style[1], is_stated=False) == cents / 100


def test_every_class_is_held_out_and_survives_thinning(tmp_path):
    table = read(tmp_path, "x,label\n" + "0.5,common\n" * 9000 + "1.5,rare\n" * 2).table
    assert np.bincount(table.fresh().labels).tolist() == [1800, 1]
    assert np.bincount(table.thinned(100).labels).tolist() == [100, 2]
