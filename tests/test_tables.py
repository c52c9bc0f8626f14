import numpy as np
import pytest
from helpers import CASES
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from nettopo import NettopoError
from nettopo.data.outliers import outlying
from nettopo.data.tables import columns, text_files
from nettopo.data.tables.numbers import Notation, number
from nettopo.data.tables.reader import read_table
from nettopo.data.tables.sheet import MAX_CELLS, MAX_ROWS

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
    "lined up with spaces": CLEAN.replace(",", "   "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "tabs under a title of three words": "Survey of 2024\n" + CLEAN.replace(",", "\t"),
    "row names from R": "".join(f"{f'{k},' if k else ''}{line}\n" for k, line in enumerate(CLEAN.splitlines())),
    "line break in a note": CLEAN.replace("\n", ',"a,\nb, c, d, e"\n'),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "grouped thousands": RUSSIAN_EXCEL.replace(";1054", ";1\u00a0054"),
}


def read(tmp_path, text, **options):
    (tmp_path / "t.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_table(tmp_path / "t.csv", **options)


def assert_is_the_table(reading, skipped=0):
    table = reading.table
    assert table.points.tolist() == [row[1:] for row in ROWS] and len(reading.skipped) == skipped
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


@pytest.mark.parametrize(("columns", "rows", "limit"), [(2, MAX_ROWS, "rows"), (1000, MAX_CELLS // 1000, "cells")])
def test_too_large_a_table_is_refused_before_parsing(tmp_path, monkeypatch, columns, rows, limit):
    monkeypatch.setattr(text_files, "numbered_rows", None)
    with pytest.raises(NettopoError, match=f"limit of [0-9,]+ {limit}"):
        read(tmp_path, ("1," * (columns - 1) + "a\n") * (rows + 200))


def test_a_workbook_with_a_cell_far_away_is_refused_before_it_fills_the_memory(tmp_path):
    book = Workbook()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(NettopoError, match="10,000,000 cells"):
        read_table(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("name", "rows", "label", "features", "second_row", "left_out"),
    [
        ("mixed_text_numbers.xlsx", 20, "class", "x y", [1.125, 1.5], ""),
        ("class_column_leak.csv", 40, "class", "recovered hours score", [1, 5.21, 4.72], "ward"),
        ("id_as_feature.csv", 40, "label", "hours score", [5.21, 4.72], "Pupil ID"),
        ("counter_as_feature.csv", 40, "label", "width height", [5.21, 4.72], "batch Specimen Number"),
        ("same_number_labels.csv", 20, "class", "x y", [1.5, 1], ""),
        ("no_header.data", 40, "x3", "x1 x2", [5.21, 4.72], ""),
        ("spaces.txt", 40, "kind", "u v", [5.21, 4.72], ""),
        ("row_names.tsv", 20, "class", "x y", [1.5, 1], ""),
        ("tiny.arff", 40, "class", "u v", [5.21, 4.72], ""),
        ("one_numeric_header.csv", 20, "label", "age 2020", [1.5, 1], ""),
        ("mixed_code_column.csv", 40, "label", "hours score", [5.21, 4.72], "seat"),
        ("hidden_sheet.xlsx", 40, "label", "x1 x2", [3.79, 2.33], ""),
        ("merged_labels.xlsx", 40, "label", "x1 x2", [3.79, 2.33], ""),
        ("error_cell.xlsx", 37, "label", "x1 x2", [3.79, 2.33], ""),
    ],
)
def test_files_that_courses_publish(name, rows, label, features, second_row, left_out):
    reading = read_table(CASES / name)
    table = reading.table
    assert (len(table.labels), reading.label, " ".join(table.features)) == (rows, label, features)
    assert table.points[1].tolist() == second_row and " ".join(reading.left_out) == left_out
    assert len(table.names) == (3 if "leak" in name else 2)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("open_quote.csv", "row 11: a quote"),
        ("ditto_quote.csv", "row 11: a quote"),
        ("semi_thousands.csv", "row 3.*'1,250'.*--decimal"),
        ("text_column_steals_label.csv", "'hand', 'passed'"),
        ("hint_omits_label.csv", "'hand', 'town', 'passed'"),
        ("utf16.txt", "--encoding utf-16"),
    ],
)
def test_real_doubt_stops_the_reading(name, cause):
    with pytest.raises(NettopoError, match=cause):
        read_table(CASES / name)


def test_options_settle_the_doubt():
    assert read_table(CASES / "mixed_text_numbers.xlsx", decimal=",").table.points[1].tolist() == [1.125, 1.5]
    assert [read_table(CASES / "semi_thousands.csv", decimal=mark).table.points[1, 1] for mark in ".,"] == [1250, 1.25]
    assert read_table(CASES / "id_as_feature.csv", features=["pupil id"]).table.points[0] == [548068]
    assert read_table(CASES / "utf16.txt", encoding="utf-16").table.features == ("x", "y")


@pytest.mark.parametrize(("mark", "cell"), [(".", "12,34"), (",", "12.34"), (".", "1 234,5"), (".", "1.234.567")])
def test_a_number_that_contradicts_the_stated_mark_stops(tmp_path, mark, cell):
    with pytest.raises(NettopoError, match=f"row 3.*--decimal {mark}"):
        read(tmp_path, f"x;label\n1;a\n{cell};a\n3;b\n4;b\n", decimal=mark)


def test_an_error_cell_is_a_missing_value_in_csv_too(tmp_path):
    reading = read(tmp_path, CLEAN + "ёж,#DIV/0!,3\n#REF!,1.5,3\n")
    assert_is_the_table(reading, skipped=2)
    assert reading.skipped.tolist() == [14, 15] and reading.gaps == ["length", "kind"]


def test_merged_labels_hold_for_each_of_their_rows():
    assert read_table(CASES / "merged_labels.xlsx").table.labels.tolist() == [0] * 20 + [1] * 20


@pytest.mark.parametrize("first", ["1.5,900,ёж", ",900,ёж", "?,900,ёж"])
def test_a_first_row_of_data_is_never_taken_for_a_header(tmp_path, first):
    reading = read(tmp_path, "\n".join([first, *(f"{a},{b},{kind}" for kind, a, b in ROWS)]))
    assert len(reading.rows) + len(reading.skipped) == 13 and reading.table.features == ("x1", "x2")


def test_years_may_name_all_the_features(tmp_path):
    assert read(tmp_path, CLEAN.replace("length,mass", "2019,2020")).table.features == ("2019", "2020")


def test_a_measure_is_not_taken_for_an_identifier(tmp_path):
    lines = [f"{k % 4},{k + 1990},{k * k % 7}.5,{'' if k % 4 else k},{'ab'[k % 2]}" for k in range(24)]
    reading = read(tmp_path, "\n".join(["Number of rooms,year,Body mass index,bonus,label", *lines]))
    assert reading.table.dimension == 3 and reading.left_out == {"bonus": "mostly missing"}


def test_a_class_with_no_complete_row_is_reported(tmp_path):
    assert read(tmp_path, CLEAN + "yak,,3\nyak,,4\n").lost_classes == ["yak"]


def test_only_a_value_far_from_every_class_is_an_outlier():
    wild, rare = read_table(CASES / "outlier.csv"), read_table(CASES / "rare_class.csv").table
    assert wild.rows[outlying(wild.table).any(axis=1)].tolist() == [6]
    rare.points[rare.labels == 0] *= 1000
    assert not outlying(rare).any()


@given(st.integers(-(10**9), 10**9), st.sampled_from([("", "."), (",", "."), (" ", ","), (".", ","), ("'", ".")]))
def test_a_number_reads_back_in_each_style(cents, style):
    text = f"{cents / 100:,.2f}".translate(str.maketrans({",": style[0], ".": style[1]}))
    assert number(text, Notation(style[1])) == cents / 100


def test_every_class_is_held_out_and_survives_thinning(tmp_path):
    table = read(tmp_path, "x,label\n" + "0.5,common\n" * 9000 + "1.5,rare\n" * 3).table
    assert np.bincount(table.fresh().labels).tolist() == [1800, 1]
    assert np.bincount(table.thinned(100).labels).tolist() == [100, 2]


def table_text(header, row, separator=",", rows=40):
    lines = [
        separator.join(map(str, row(k, round(5 + np.sin(k), 2), round(3 + np.cos(2 * k), 2)))) for k in range(rows)
    ]
    return "\n".join([*filter(None, [header]), *lines]) + "\n"


@pytest.mark.parametrize(
    ("text", "label", "features"),
    [
        (table_text("# height weight sex", lambda k, a, b: [a, b, "MF"[k % 2]], " "), "sex", "height weight"),
        (
            table_text("# 40 rows, 2 features, 2 classes, no gaps\na,b,class", lambda k, a, b: [a, b, k % 2]),
            "class",
            "a b",
        ),
        (table_text("Lab one data\na b kind", lambda k, a, b: [a, b, k % 2], " "), "kind", "a b"),
        (table_text("", lambda k, a, b: [842302 + k**3, "MB"[k % 2], a, b]), "x2", "x3 x4"),
        (table_text("", lambda k, a, b: [a, f"{b}\t" if k == 7 else b, k % 3], "\t"), "x3", "x1 x2"),
        (table_text("Student,userid,a,label", lambda k, a, b: [101 + k, k**2, a, k % 2]), "label", "a"),
        (table_text("CO,NO,,class", lambda k, a, b: [a, b, a * b, k % 2]), "class", "CO NO x3"),
        (table_text("400,500,600,class", lambda k, a, b: [a, b, a * b, "ab"[k % 2]]), "class", "400 500 600"),
        (table_text("a,b,kind", lambda k, a, b: [k * 7 % 40, a, b, k % 2]), "kind", "a b"),
        ("p,q,label\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n", "label", "p q"),
    ],
    ids=lambda value: value[:12],
)
def test_headers_and_identifiers_as_tools_write_them(tmp_path, text, label, features):
    reading = read(tmp_path, text)
    assert (reading.label, " ".join(reading.table.features)) == (label, features) and len(reading.rows) in (4, 40)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table_text("body mass  height  sex", lambda k, a, b: [a, b, "MF"[k % 2]], "  "), "4 names over 3 columns"),
        (table_text("passed,x,y", lambda k, a, b: [k % 2, k % 7, k % 5]), "'passed', 'x', 'y'"),
        (table_text("category,amount,is_fraud", lambda k, a, b: ["abc"[k % 3], a, k % 2]), "'category', 'is_fraud'"),
        (table_text("", lambda k, a, b: [k % 2 + 1, a, b, k % 3]), "'x1', 'x4'"),
    ],
    ids=lambda value: value[:12],
)
def test_a_plausible_rival_stops_the_guess(tmp_path, text, cause):
    with pytest.raises(NettopoError, match=cause):
        read(tmp_path, text)
