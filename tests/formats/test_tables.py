import gzip
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import perpend as pp

RNG = np.random.default_rng(0)
HEADER = ["group", "dose mg", "count"]
BODY = [
    [str(RNG.choice(["低", "mid", "None"])), f"{RNG.normal(50, 20):.2f}", str(RNG.integers(99))]
    for _ in range(40)
]
BODY[3][1], BODY[7][0] = "NA", ""


def lines(separator=",", body=BODY, header=HEADER):
    return "".join(separator.join(row) + "\n" for row in [header, *body] if row)


def content(table):
    return [(c.name, c.states, np.nan_to_num(c.values).tolist()) for c in table._dataset.usable()]


@pytest.fixture
def read(tmp_path):
    def run(data, name="t.csv", **options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return pp.read_table(tmp_path / name, **options)

    return run


CLEAN = content(pp.table(dict(zip(HEADER, zip(*BODY, strict=True), strict=True))))
QUOTED = [[f'"{cell}"' for cell in row] for row in [HEADER, *BODY]]


@pytest.mark.parametrize(
    "data",
    [
        lines(),
        lines("\t"),
        lines("|"),
        lines(" , "),
        lines("，"),
        lines(";").replace(".", ","),
        "sep=;\n" + lines(";"),
        lines(",", QUOTED[1:], QUOTED[0]),
        lines(",", QUOTED[1:], QUOTED[0]).replace(".", ","),
        lines("   ", QUOTED[1:], QUOTED[0]),
        lines().replace("\n", "\r\n"),
        lines().replace("\n", ",\n"),
        lines().replace("\n", ",\n").replace(",\n", "\n", 1),
        lines().replace("\n", "\n\n,,\n"),
        lines().rstrip(),
        "Trial 7\n\n" + lines(),
        "Trial 7,,\n,,\n" + lines(),
        "Trial 7, Berlin\n" + lines(),
        "# made on Monday, by hand, in a hurry, at night\n" + lines(),
        "".join(f",{line}\n" for line in ["Trial 7,,", *lines().splitlines()]),
        lines() + "\nSource: the clinic\n",
        lines() + ",,\nSource: the clinic,,\nall rights reserved,,\n",
        "".join(f"{n - 1 if n else ''},{line}\n" for n, line in enumerate(lines().splitlines())),
        "".join(f"{n}," * bool(n) + f"{line}\n" for n, line in enumerate(lines().splitlines())),
        lines().encode("utf-8-sig"),
        lines("\t").encode("utf-16"),
        gzip.compress(lines().encode()),
    ],
    ids=range(27),
)
def test_a_file_as_people_save_it(read, data):
    assert content(read(data)) == CLEAN


def test_what_is_passed_over_is_reported(read):
    doses = [float(dose) for _, dose, _ in BODY if dose != "NA"]
    foot = f"Total (n=40),{sum(doses):.1f},-\n平均值,50,50\n\nSource: the clinic\n"
    table = read("Trial 7\n" + lines() + foot)
    assert content(table) == CLEAN
    assert "above line 2" in str(table)
    assert "Line 44 was taken for a summary" in str(table)
    assert "from line 46" in str(table)


def test_rows_that_only_look_like_a_foot_are_data(read):
    assert len(read("a,b\n" + "mean,1\nmax,2\n" * 5 + "mean,3\n")) == 11
    assert len(read("a,b\n" + "flu,1\n" * 5 + "acute viral infection,\ncold,\n")) == 7


GRADES = "grade,score,pay\n" + "poor,1,10.5\ngood,5,30.25\npoor,2,12.5\ngood,4,27\n"


@pytest.mark.parametrize(
    "foot",
    [
        "average,3,21.5\n",
        "average,3,\n",
        "average,3,20.1\naverage,2,18\n",
        "Total,4,20\n",
        "mean,2,11\ntotal,3,14\n",
    ],
)
def test_last_rows_whose_category_reads_like_a_summary_are_kept(read, foot):
    table = read(GRADES + foot)
    assert len(table) == 4 + foot.count("\n")
    assert "taken for a summary" not in str(table)
    assert ("Line 6 is labelled" in str(table)) == (foot.count("average") < 2)


@pytest.mark.parametrize(
    "text",
    [
        GRADES + "average,3,20.06\n",
        GRADES + "Total,12,80.25\n",
        GRADES + "Total,12,\n",
        GRADES + "Total,12,81.00\n",
        GRADES + "Mean,3,20.06\nSD,1.83,10.0\n",
        GRADES + "Total,80.25\n",
        (GRADES + "均值,3,20.1\n").replace(",", ";").replace(".", ","),
        "no,x\n1,5.5\n2,6\n3,7\n4,9\nTotal,1000\n",
        "a,b\nx,p\ny,q\nx,q\ny,p\nTotal,4\n",
    ],
)
def test_a_summary_is_told_by_evidence_and_reported(read, text):
    table = read(text)
    assert len(table) == 4
    assert "Line 6 was taken for a summary" in str(table)


@pytest.mark.parametrize(
    ("separator", "cell"), [(",", "0|1"), (",", "a;b"), (",", "\tx"), ("|", "a;b"), ("，", "1,5")]
)
def test_another_separator_within_a_cell_of_every_row(read, separator, cell):
    body = [["p", cell, "1"], ["q", cell + "1", "2"]] * 10
    table = read(lines(separator, body, ["a", "b", "c"]))
    assert (len(table), table.columns) == (20, ("a", "b", "c"))


def test_long_rows_with_semicolons_and_decimal_commas(read):
    body = [
        [f"{value:.4f}".replace(".", ",") for value in row]
        for row in np.random.default_rng(1).normal(size=(12, 1000))
    ]
    assert len(read(lines(";", body, [f"gene_{k}" for k in range(1000)])).columns) == 1000


def test_a_real_category_above_a_real_summary(read):
    table = read(GRADES + "average,3,21.5\nTotal,15,101.75\n")
    assert len(table) == 5
    assert "Line 7 was taken for a summary" in str(table)


def test_units_and_headings_around_the_header(read):
    table = read(lines(body=[["", "mg/m2", "-"], *BODY]))
    assert content(table) == CLEAN
    assert "Line 2 was taken for the units" in str(table)
    assert content(read("Patient,Measured,\n" + lines())) == CLEAN
    for first in (["", "about 3", ""], ["mid", "-", "-"], ["", "?", "?"]):
        assert len(read(lines(body=[first, *BODY]))) == 41


def test_spaces_in_names_are_no_separators(read):
    rows = "New York City,John Smith\nSan Luis Obispo,Ann Lee\n" * 3
    assert read("home town,full name\n" + rows).columns == ("home town", "full name")


def test_a_doubtful_separator_is_named(read):
    assert "taken to be ' '" in str(read("a b\n1 x\n2 y\n"))
    with pytest.raises(pp.PerpendError, match=r"line 42: .*taken to be ';'.*separator="):
        read(lines(";") + "mid;1;2;3\n")


@pytest.mark.parametrize("rows", [3, 1000])
def test_ordered_categories_in_parquet(tmp_path, rows):
    order = ["low", "mid", "high"]
    column = pd.Categorical(["high"] * 3 + ["mid"] * 3 + ["low"] * 3, order, ordered=True)
    pd.DataFrame({"dose": column}).to_parquet(file := tmp_path / "t.parquet", row_group_size=rows)
    assert content(pp.read_table(file)) == [("dose", tuple(order), [2] * 3 + [1] * 3 + [0] * 3)]


def test_skip(read):
    assert content(read("Exported by:,Anna,\n" + lines(), skip=1)) == CLEAN


def test_no_header(read):
    with pytest.warns(pp.PerpendWarning, match="Line 1 looks like data"):
        table = read(lines(header=[]))
    assert (table.columns, len(table)) == (("V1", "V2", "V3"), 40)
    assert content(read(lines(header=[]), header=False)) == content(table)
    assert read("2019,2020\n1.5,2\n3,4\n5,7\n", header=True).columns == ("2019", "2020")


def test_a_header_over_words_alone(read):
    assert read("smoker,sex\n" + "smoker,f\nnever,m\n" * 9).columns == ("smoker", "sex")
    assert read("a,b\nx,y\nz,w\n").columns == ("a", "b")
    assert read("wind speed\n1.5\n2\n4\n").columns == ("wind speed",)


def test_a_cell_may_hold_a_line_break(read):
    table = read('a,b\n"one\ntwo",1\nthree,inf\n')
    assert "line 4, column b" in str(table)
    assert len(read('a,b,c\nx,"Flat 2\n12 Main St, Leeds, UK",4\ny,z,5\n')) == 2


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (lines() + "mid,1\n" + lines(header=[]), "line 42: .* is 2, but the table has 3"),
        (lines() + "mid,1,2,3\n", "line 42: .* is 4"),
        (lines() + "mid\n", "line 42: .* is 1"),
        (lines(header=["a", "b", "c", "d"]), "line 2: .* is 3, but the table has 4"),
        (lines(header=["a", "b"]), "line 2: .* is 3, but the table has 2"),
        (lines(header=["a", "b", " a"]), "Columns 1 and 3 are both called a"),
        (lines() + lines(), "line 42: This repeats the header"),
        (lines() + '"mid,1,2\n' + lines(header=[]), "line 42: A quote"),
        ("a,b,c,d\n" + "1,2,3\n" * 30, "line 2: .* is 3, but the table has 4"),
        ("a,b\n" + "x,p,u\ny,q,v\n" * 15, "line 2: .* is 3, but the table has 2"),
        (lines(body=[]), "no rows"),
        (",,\n,,\n", "no rows"),
        ("", "empty"),
        (b"\0\1\2", "binary"),
    ],
    ids=range(14),
)
def test_a_broken_file(read, data, said):
    with pytest.raises(pp.PerpendError, match=rf"t\.csv: .*{said}"):
        read(data)


def test_a_comma_that_may_mean_two_things(read):
    text = "a;b\n1,234;x\n2,500;y\n17;x\n"
    assert "line 2, column a: The mark" in str(read(text))
    assert "line 2, column a: The mark" in str(read(text.replace(",", ".")))
    assert read("a;b\n1.234;0.5\n2.500;1\n17;2\n").kinds["a"] == "numeric"
    assert content(read(text, decimal=","))[0][2] == [1.234, 2.5, 17]
    assert content(read(text, decimal="."))[0][2] == [1234, 2500, 17]
    assert content(read("a;b\n1.234;0,5\n2.500;1\n17;2\n"))[0][2] == [1234, 2500, 17]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "trial"
    typed = [[group, None if dose == "NA" else float(dose), int(n)] for group, dose, n in BODY]
    for row in [["Trial 7"], [], HEADER, *typed]:
        book.active.append(row)
    book.create_sheet("notes")
    book.save(file := tmp_path / "T.XLSX")
    with pytest.warns(pp.PerpendWarning, match="also has notes"):
        assert content(pp.read_table(file)) == CLEAN
    with pytest.raises(pp.PerpendError, match="Did you mean trial"):
        pp.read_table(file, sheet="trail")


def test_parquet(tmp_path):
    pd.DataFrame(BODY, columns=HEADER, index=[0.5] * 40).to_parquet(file := tmp_path / "t.parquet")
    assert content(pp.read_table(file)) == CLEAN


@pytest.mark.parametrize(
    ("name", "said"), [("t.xlsx", "not xlsx"), ("t.parquet", "not Parquet"), ("t.xls", "Save it")]
)
def test_other_formats(read, name, said):
    with pytest.raises(pp.PerpendError, match=said):
        read(lines(), name)


@pytest.mark.filterwarnings("ignore::perpend.PerpendWarning")
@given(st.lists(st.sampled_from([*'a1,,;\n\n\t" .#', "NA", "Total", "inf", "2,5"]), max_size=40))
def test_any_text_gives_a_table_or_an_error(tmp_path_factory, pieces):
    file = tmp_path_factory.getbasetemp() / "any.csv"
    file.write_text("".join(pieces))
    try:
        said = str(pp.read_table(file))
    except pp.PerpendError as error:
        said = str(error)
    assert said.startswith(("Rows: ", str(file)))


def test_a_table_in_gbk(tmp_path):
    (tmp_path / "gbk.csv").write_bytes(lines().encode("gbk"))
    (tmp_path / "utf8.csv").write_bytes(lines().encode())
    with pytest.warns(pp.PerpendWarning, match="read as GBK"):
        assert str(pp.read_table(tmp_path / "gbk.csv")) == str(pp.read_table(tmp_path / "utf8.csv"))


def test_reading_text_loads_no_large_library(tmp_path):
    (tmp_path / "t.csv").write_text("a,n,g\nx,12,p\ny,5,q\n")
    arguments = ["columns", tmp_path / "t.csv", "--weights", "n", "--groups", "g"]
    command = [sys.executable, "-X", "importtime", "-m", "perpend", *arguments]
    report = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"narwhals", "numba", "pandas", "polars", "pyarrow", "scipy", "sklearn"}
