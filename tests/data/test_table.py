import datetime
import pickle
import re
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import perpend as pp

ROWS = 60
RNG = np.random.default_rng(0)
COLUMNS = {
    "insurance": ["None", "basic", "full", None] * 15,
    "dose": [None, *RNG.normal(size=ROWS - 1).tolist()],
    "grade": [1, 2, 3] * 20,
    "smokes": [True, False] * 30,
    "day": [datetime.date(2024, 1, 1) + datetime.timedelta(day) for day in range(ROWS)],
}


def kind(values, name="x", **options):
    read = pp.table({name: values}, **options)
    return (dict(read.kinds) | dict(read.left_out))[name]


@pytest.mark.parametrize(
    "make",
    [
        pd.DataFrame,
        lambda columns: pd.DataFrame(columns).convert_dtypes(),
        lambda columns: pd.DataFrame(columns).convert_dtypes(dtype_backend="pyarrow"),
        lambda columns: pd.DataFrame(columns).astype({"insurance": "category", "day": "M8[s]"}),
        lambda columns: pd.DataFrame(columns).to_dict("records"),
        lambda columns: pd.DataFrame(columns).to_records(index=False),
        pl.DataFrame,
        pl.LazyFrame,
        lambda columns: pl.DataFrame(columns).cast({"insurance": pl.Categorical}),
        lambda columns: pl.DataFrame(columns).to_dict(),
        pa.table,
        lambda columns: {name: pa.array(values) for name, values in columns.items()},
    ],
)
def test_every_kind_of_frame_reads_alike(make):
    read = pp.table(make(COLUMNS)).to_dict()
    assert read == pp.table(COLUMNS).to_dict()
    states = ["None", "basic", "full"]
    assert [tuple(each.values()) for each in read["columns"].values()] == [
        ("categorical", None, states, 15),
        ("numeric", None, None, 1),
        ("categorical", None, ["1", "2", "3"], 0),
        ("categorical", None, ["False", "True"], 0),
        (None, "date", None, None),
    ]


@pytest.mark.parametrize("rows", [4, 29, 30, 1200])
@pytest.mark.parametrize("options", [{}, {"missing": [3, "b"]}, {"categorical": "x"}])
@pytest.mark.parametrize(
    ("cells", "dtypes"),
    [
        (["b", "a", " a", "NA", "c"], ["str", "object", "string[python]", "string[pyarrow]"]),
        (["b", None, "a", "c"], ["str", "object", "string", pd.ArrowDtype(pa.string())]),
        (["1", "2", "?", "10"], ["str", "object"]),
        (["a\0b", "a\0c", "a"], ["str", "object"]),
        (["\ud800", "a", np.nan, pd.NA, 1.5], ["object"]),
        ([None], ["str", "object"]),
        ([0, 3, 7, 9], ["int8", "uint64", "Int64", "int32[pyarrow]", "float32", "object"]),
        ([*range(10)], ["int64", pd.SparseDtype(int)]),
        ([*range(11)], ["int64"]),
        ([-1, 0, 3], ["int64"]),
        ([4], ["int64"]),
        ([0, None, 3], ["Int8", "Float64", "float64", "int64[pyarrow]"]),
        ([True, False], ["bool", "boolean", "bool[pyarrow]", "object", pd.SparseDtype(bool)]),
        ([True, None, False], ["boolean", "bool[pyarrow]", "object"]),
        ([datetime.timedelta(n) for n in range(12)], ["m8[s]", "duration[s][pyarrow]"]),
    ],
)
def test_the_short_cuts_for_pandas_read_as_a_list_is_read(cells, dtypes, options, rows):
    values = (cells[:2] * rows)[: rows // 2] + (cells * rows)[: rows - rows // 2]
    plain = pp.table({"x": values}, **options)
    for dtype in dtypes:
        series = pd.Series(values, dtype=dtype)
        chunked = pd.concat([series[:2], series[2:]]).to_frame("x")
        for source in (series.to_frame("x"), chunked, {"x": series}):
            read = pp.table(source, **options)
            assert read.to_dict() == plain.to_dict(), dtype
            np.testing.assert_array_equal(
                read._dataset.columns["x"].values, plain._dataset.columns["x"].values
            )


@pytest.mark.parametrize("dtype", ["M8[ns]", "datetime64[s, UTC]", "timestamp[s][pyarrow]"])
def test_the_dates_of_pandas(dtype):
    days = pd.Series(pd.date_range("2024-01-01", periods=9, tz="UTC" if "UTC" in dtype else None))
    assert dict(pp.table(days.astype(dtype).to_frame("x")).left_out) == {"x": "date"}


def test_arrays_name_their_columns_and_masks_are_missing():
    array = np.ma.masked_greater(RNG.normal(size=(ROWS, 2)), 1)
    read = pp.table(array).to_dict()["columns"]
    assert [read[name]["missing"] for name in ("x0", "x1")] == array.mask.sum(axis=0).tolist()


@pytest.mark.parametrize(
    ("values", "name", "expected"),
    [
        (range(100), "x", "id"),
        (RNG.permutation(100) + 5000, "x", "id"),
        (range(1, 9), "w", "numeric"),
        (range(1, 9), "patient_id", "id"),
        (np.repeat(np.arange(30), 3), "学号", "id"),
        (np.arange(500) % 12, "hospital_id", "categorical"),
        (RNG.integers(200, size=500), "NO", "numeric"),
        (RNG.integers(10**9, size=50), "patientid", "id"),
        (1_700_000_000 + 3600 * np.arange(50), "x", "id"),
        ([f"0{1000 + n % 40}" for n in range(200)], "x", "categorical"),
        ([f"{n * n % 97 / 2} kg" for n in range(50)], "x", "numeric"),
        ([f"{n * n % 47}岁" for n in range(50)], "x", "numeric"),
        (RNG.integers(10**6, size=100), "income", "numeric"),
        (RNG.integers(20, 80, size=100), "paid", "numeric"),
        ([f"P{number}" for number in range(50)], "x", "id"),
        ([f"the patient felt well on day {number}" for number in range(50)], "x", "text"),
        (["7"] * 9 + ["7.0"], "x", "constant"),
        (["", "NA", "?", None], "x", "empty"),
        (["2024-01-05", "2024-11-30 12:00"] * 9, "x", "date"),
        (["5/1/2024", "30.11.2024", "5 Jan 2024", "March 3, 2024"], "x", "date"),
        (["2024年1月5日", "2024年11月30日"], "x", "date"),
        (np.arange(20240101, 20240115).repeat(2), "x", "date"),
        (["1-5", "6-10", "11-20"] * 9, "x", "categorical"),
        (["0", "1", "2", "3+"] * 9, "x", "categorical"),
        ([0.5, 1.5] * 9, "x", "categorical"),
        ([0.5, 1.5, 2.5] * 9, "x", "numeric"),
        ([f"c{number % 1500}" for number in range(6000)], "x", "many"),
        ([[1], [2]] * 9, "x", "categorical"),
    ],
)
def test_how_a_column_is_read(values, name, expected):
    assert kind(values, name) == expected


@pytest.mark.parametrize(
    "words",
    [
        ["1234.5", "-2", "0.25"],
        ["1,234.5", "−2", ".25"],
        ["1.234,5", "-2", "0,25"],
        ["1 234,5", "-2,0", "2,5e-1"],
        ["$1,234.50", "-$2", "$0.25"],
        ["1234.5", "(2)", "0.25"],
        ["１２３４．５", "－２", "０．２５"],
        ["1234.5%", "-2%", " 0.25 %"],
    ],
)
def test_spellings_of_numbers(words):
    assert pp.table({"x": words})._dataset.column("x").values.tolist() == [1234.5, -2, 0.25]


def test_options_override():
    assert kind([1, 2, 3] * 9, numeric="x") == kind(range(99), numeric="x") == "numeric"
    assert kind(range(99), categorical="x") == "categorical"
    assert kind([1, 2, 3] * 9, ignore="x") == "ignored"
    read = pp.table(
        {"a": [-999, 0.5, 1, 2], "b": ["NA", "EU", "-", "EU"]},
        missing=[-999, "-"],
        not_missing="NA",
    )
    columns = read.to_dict()["columns"]
    assert (columns["a"]["missing"], columns["b"]["states"]) == (1, ["EU", "NA"])
    assert kind([np.inf, -np.inf, 0.5, 1, 2], missing="inf") == "numeric"


def test_rising_whole_numbers_are_doubted():
    with pytest.warns(pp.PerpendWarning, match="rises with every row"):
        assert kind(np.sort(RNG.choice(10**6, 100, replace=False))) == "numeric"


def test_letter_case():
    with pytest.warns(pp.PerpendWarning, match="read as one category"):
        read = pp.table({"x": ["yes", "Yes", "yes", "no", "NO", "no"]})
    assert read.to_dict()["columns"]["x"]["states"] == ["no", "yes"]
    with pytest.warns(pp.PerpendWarning, match="kept apart"):
        read = pp.table({"x": ["AA", "Aa", "aa"] * 2})
    assert read.to_dict()["columns"]["x"]["states"] == ["AA", "Aa", "aa"]


@pytest.mark.parametrize("make", [dict, pd.DataFrame])
def test_full_width_letters(make):
    usual, other = "male", "ｍａｌｅ"
    with pytest.warns(pp.PerpendWarning, match="read as one category"):
        read = pp.table(make({"x": [other, usual, usual, "x2", "x²"]}))
    assert read.to_dict()["columns"]["x"]["states"] == [usual, "x2", "x²"]


@pytest.mark.parametrize(
    "make", ["w{}".format, "{}\0{}".format, lambda n, _: [n], lambda n, _: n / 4 if n else None]
)
def test_equal_objects_that_are_not_one_object(make):
    values = [make(row % 5, row % 2) for row in range(100)]
    read, plain = pp.table({"x": pd.Series(values, dtype=object)}), pp.table({"x": values})
    assert read.to_frame().equals(plain.to_frame())
    assert read.columns == ("x",)


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ([0.5, 1.5, np.inf, 2.5], "row 3, column x: The value is infinite"),
        (["0.5", "-Inf", "1", "2"], "row 2, column x: The value is infinite"),
        ([*np.arange(20) / 3, "twelve"], "row 21, column x: twelve is not a number"),
        (["1,234", "2,500", "17"], "row 1, column x: The mark"),
        (["1", "2", "3", "-"] * 5, "row 4, column x: .-. is not a number"),
        ([1, 2, 3, "#DIV/0!"] * 5, "row 4, column x: .* is not a number"),
    ],
)
def test_a_faulty_column_stops_only_the_jobs_that_need_it(values, said):
    rows = len(values)
    read = pp.table({"x": values, "a": RNG.normal(size=rows), "b": RNG.normal(size=rows)})
    assert re.search(said, str(read))
    assert pp.ci_test(read, "a", "b").rows == rows
    for job in (lambda: pp.ci_test(read, "a", "x"), lambda: pp.learn(read)):
        with pytest.raises(pp.PerpendError, match=said):
            job()


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (pd.DataFrame([[1, 2, 3]], columns=["a", "b", "a"]), "Columns 1 and 3 are both called a"),
        (pa.table([[1], [2]], names=["a", "a"]), "both called a"),
        ({"a": [1, 2], "b": [1]}, "b has 1 rows, but a has 2"),
        ({"a": 3}, "must be a sequence"),
        ({}, "no rows"),
        (pd.DataFrame({"a": []}), "no rows"),
        (np.zeros(5), "two dimensions"),
        ([[1, 2], [3]], "two dimensions"),
        (np.zeros((1, 20_001)), "at most 20,000 columns"),
        ("data.csv", "read_table"),
        (pd.Series([1, 2]), "type Series"),
        ([{"a": 1}, 3], "two dimensions"),
        (None, "type NoneType"),
    ],
)
def test_what_is_no_table(source, said):
    with pytest.raises(pp.PerpendError, match=said):
        pp.table(source)


def test_a_table_is_a_value():
    values = RNG.normal(size=9)
    read = pp.table({"x": values, "y": [0, 1, 1] * 3})
    before = str(read)
    values[:] = 99
    assert str(pickle.loads(pickle.dumps(read))) == before


def test_a_missing_extra_gives_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "narwhals", None)
    with pytest.raises(pp.PerpendError, match=r"pip install .*narwhals"):
        pp.table(pl.DataFrame(COLUMNS))
