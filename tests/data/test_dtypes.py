"""Every type of Arrow, polars and pandas, with or without nulls, is read as a list would be."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import perpend as pp

ROWS = range(40)
SMALL = [n * n % 23 for n in ROWS]
LONG = [2**60 + n for n in ROWS]
FRACTIONS = [n / 4 for n in SMALL]
WORDS = ["low", "high", "mid", "low"] * 10
MOMENTS = [datetime.datetime(2024, 1, 1 + n % 28, 6) for n in ROWS]
SPANS = [datetime.timedelta(seconds=n) for n in SMALL]
TIMES = [datetime.time(n % 24, 30) for n in ROWS]
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
CASES = [
    *((kind, SMALL, "numeric") for kind in INTEGERS),
    *((kind, LONG, "id") for kind in ("int64", "uint64")),
    ("int64", [-value for value in LONG], "id"),
    ("uint64", [2**64 - 1 - n for n in ROWS], "id"),
    ("int64", [2**60 + n % 3 for n in ROWS], "categorical"),
    ("int64", [10**16 * n for n in SMALL], "numeric"),
    *((kind, FRACTIONS, "numeric") for kind in ("float16", "float32", "float64")),
    (pa.decimal128(9, 2), list(map(Decimal, FRACTIONS)), "numeric"),
    (pa.decimal128(30, 0), list(map(Decimal, LONG)), "id"),
    ("bool", [True, False] * 20, "categorical"),
    *((kind, WORDS, "categorical") for kind in ("string", "large_string", "string_view")),
    *((kind, [w.encode() for w in WORDS], "categorical") for kind in ("binary", "large_binary")),
    *((kind, [each.date() for each in MOMENTS], "date") for kind in ("date32", "date64")),
    *((pa.timestamp(unit), MOMENTS, "date") for unit in ("s", "ms", "us", "ns")),
    (pa.timestamp("us", "UTC"), MOMENTS, "date"),
    *((pa.duration(unit), SPANS, "numeric") for unit in ("s", "ms", "us", "ns")),
    *((kind, TIMES, "date") for kind in ("time32[s]", "time64[us]", "time64[ns]")),
    (pa.dictionary(pa.int8(), pa.string()), WORDS, "categorical"),
    (pa.dictionary(pa.uint32(), pa.int64()), [n % 3 for n in ROWS], "categorical"),
    (pa.list_(pa.int8()), [[n % 2] for n in ROWS], "categorical"),
    (pa.struct({"a": pa.int8()}), [{"a": n % 2} for n in ROWS], "categorical"),
    ("null", [None] * 40, "empty"),
]


def readings(array, folder):
    """The column through each library."""
    whole = pa.table({"x": array})
    pq.write_table(whole, folder / "x.parquet", row_group_size=25)
    yield "Parquet", pp.read_table(folder / "x.parquet")
    yield "Arrow", pp.table(whole)
    yield "array", pp.table({"x": array})
    yield "chunks", pp.table({"x": pa.chunked_array([array[:7], array[7:]])})
    yield "polars", pp.table(pl.from_arrow(whole))
    yield "pandas on Arrow", pp.table(whole.to_pandas(types_mapper=pd.ArrowDtype))
    if not pa.types.is_dictionary(array.type) or array.type.ordered:  # Else pandas makes an order.
        yield "pandas", pp.table(whole.to_pandas(integer_object_nulls=True))


@pytest.mark.parametrize("nulls", [0, 1, 40])
@pytest.mark.parametrize(("dtype", "values", "kind"), CASES, ids=lambda each: str(each)[:20])
def test_every_type_of_arrow(dtype, values, kind, nulls, tmp_path):
    values = [None] * nulls + values[nulls:]
    expected = pp.table({"x": values})
    assert {**expected.kinds, **expected.left_out} == {"x": "empty" if nulls == 40 else kind}
    for way, read in readings(pa.array(values, dtype), tmp_path):
        assert read.to_dict() == expected.to_dict(), way
        assert read.to_frame().equals(expected.to_frame()), way


@pytest.mark.parametrize("nulls", [0, 1])
@pytest.mark.parametrize(
    ("make", "values"),
    [
        (lambda values: pd.Series(values, dtype="Int64"), LONG),
        (lambda values: pd.array(values, dtype="UInt64"), LONG),
        (lambda values: pd.Series(values, dtype="UInt8"), SMALL),
        (lambda values: pd.Series(values, dtype="Float32"), FRACTIONS),
        (lambda values: pd.Series(values, dtype="boolean"), [True, False] * 20),
        (lambda values: pd.Series(values, dtype="period[D]"), MOMENTS),
        (lambda values: pd.Series(values, dtype=pd.SparseDtype(float)), FRACTIONS),
        (pd.DatetimeIndex, MOMENTS),
        (lambda values: pl.Series(values, dtype=pl.Int128), [2**100 + n for n in ROWS]),
        (lambda values: pl.Series(values, dtype=pl.Int128), SMALL),
        (lambda values: pl.Series(values, dtype=pl.Object), WORDS),
        (lambda values: pl.Series(values, dtype=pl.Array(pl.Int8, 1)), [[n % 2] for n in ROWS]),
    ],
)
def test_the_types_that_arrow_lacks(make, values, nulls):
    values = [None] * nulls + values[nulls:]
    assert pp.table({"x": make(values)}).to_dict() == pp.table({"x": values}).to_dict()


@pytest.mark.parametrize("nulls", [0, 1])
def test_ordered_categories_keep_their_order(nulls, tmp_path):
    order, values = ["low", "mid", "unused", "high"], [None] * nulls + WORDS[::-1]
    frame = pd.DataFrame({"x": pd.Categorical(values, order, ordered=True)})
    enum = pl.DataFrame({"x": pl.Series(values, dtype=pl.Enum(order))})
    frame.to_parquet(tmp_path / "pandas.parquet")
    enum.write_parquet(tmp_path / "polars.parquet")
    found = dict(readings(pa.array(frame["x"]), tmp_path))
    found["polars"] = pp.table(enum)  # Its own conversion from Arrow forgets the order.
    for name in ("pandas", "polars"):
        found[f"written by {name}"] = pp.read_table(tmp_path / f"{name}.parquet")
    for way, read in found.items():
        column = read.to_frame()["x"]
        assert list(column.cat.categories) == ["low", "mid", "high"], way
        assert column.dropna().tolist() == WORDS[::-1], way


def test_long_integers_in_text_and_as_groups(tmp_path):
    (tmp_path / "x.csv").write_text("x,y\n" + "".join(f"{n},{2**60 + n % 2}\n" for n in LONG))
    read = pp.read_table(tmp_path / "x.csv")
    assert dict(read.left_out) == {"x": "id"}
    assert read.to_dict()["columns"]["y"]["states"] == [str(2**60), str(2**60 + 1)]
    rows = pa.table({"x": LONG, "y": np.arange(40) / 3})
    assert pp.table(rows, groups="x").to_dict()["groups"]["count"] == 40
    many = 2**60 + np.arange(3000) // 2
    for values in (many, many.tolist()):
        assert dict(pp.table({"x": values}).left_out) == {"x": "id"}
