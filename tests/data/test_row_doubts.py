"""Hints at counts, repeated IDs and series, and silence on ordinary tables."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter
from sklearn.datasets import load_iris, load_wine

import perpend as pp
from perpend.data import as_table, dataset_for, dataset_of, row_doubts


def doubts(source, names=None):
    read = dataset_for(source, names) if names else dataset_of(source)
    return [str(doubt) for doubt in row_doubts(read, names or read.names)]


def keys(source, names=None):
    read = dataset_for(source, names) if names else dataset_of(source)
    return [doubt.key for doubt in row_doubts(read, names or read.names)]


def counts(name="Freq"):
    cells = itertools.product(["black", "brown", "red"], ["blue", "green", "grey"], ["f", "m"])
    frame = pd.DataFrame(cells, columns=["Hair", "Eye", "Sex"])
    return frame.assign(**{name: np.random.default_rng(0).integers(0, 70, len(frame))})


def visits(label="patient", labels=None):
    rng = np.random.default_rng(0)
    who = np.repeat(np.arange(100), 10)
    return pd.DataFrame(
        {
            "age": rng.integers(20, 80, 100)[who],
            label: who if labels is None else list(map(labels, who)),
            "x": rng.normal(size=100)[who],
            "y": rng.normal(size=1000),
        }
    )


def series(seed, rows=500, memory=0.8):
    noise = np.random.default_rng(seed).normal(size=(rows, 3))
    frame = pd.DataFrame(lfilter([1], [1, -memory], noise, axis=0), columns=["x", "y", "z"])
    return frame.assign(z=noise[:, 2])


@pytest.mark.parametrize("name", ["Freq", "count", "n", "weight", "频数", "人数"])
def test_counts(name):
    frame = counts(name)
    for source in (frame, pp.table(frame), as_table(dataset_of(frame).only(["Hair", "Eye"]))):
        [hint] = doubts(source, ["Hair", "Eye"])
        assert f"weights={name!r}" in hint
    assert dataset_for(frame, ["Hair", "Eye"]).names == ("Hair", "Eye")
    assert doubts(pp.table(frame, weights=name)) == doubts(pp.table(frame, ignore=name)) == []


def test_the_counts_of_a_two_by_two_table():
    assert keys({"a": list("xxyy"), "b": list("uvuv"), "Freq": [90, 10, 10, 90]}) == ["rows.counts"]


def test_a_weight_in_kilograms_is_no_count():
    rng = np.random.default_rng(0)
    for width in (2, 11):
        frame = pd.DataFrame(rng.choice(list("abc"), (60, width))).add_prefix("c")
        assert doubts(frame.assign(weight=rng.integers(50, 100, 60))) == []


@pytest.mark.parametrize("labels", [None, "P{:03}".format])
@pytest.mark.parametrize("label", ["patient", "id", "PatientID", "school_code", "患者编号"])
def test_an_id_by_its_name(label, labels):
    frame = visits(label, labels).sample(frac=1, random_state=0)
    for source in (frame, pp.table(frame), pp.table(frame, ignore=label)):
        [hint] = doubts(source, ["x", "y"])
        assert "100 values in 1,000 rows" in hint
        assert f"groups={label!r}" in hint
    assert doubts(pp.table(frame, groups=label)) == []
    assert doubts(frame.drop_duplicates(label)) == []


@pytest.mark.parametrize("labels", [None, "P{:03}".format])
def test_an_id_by_its_runs(labels):
    [hint] = doubts(visits("v1", labels))
    assert "groups='v1'" in hint


def test_the_unit_of_a_panel():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        itertools.product(range(1990, 1998), [f"s{n}" for n in range(30)]), columns=["year", "v1"]
    ).assign(x=rng.normal(size=240), y=rng.poisson(9, 240))
    [hint] = doubts(frame.sample(frac=0.9, random_state=0))
    assert "groups='v1'" in hint
    assert doubts(frame.assign(v1=rng.permutation(frame["v1"]))) == []


def test_quantities_and_postcodes_are_no_ids():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({name: rng.integers(1, 19, 900) for name in ("school", "family", "count")})
    frame["zip"] = rng.choice([f"{code:05}" for code in range(2100, 2160)], 900)
    assert doubts(frame) == doubts(frame.sort_values("zip")) == []
    assert keys(frame.rename(columns={"school": "school_id"})) == ["rows.repeated_id"]


def test_a_factor_named_n_is_no_count():
    frame = pd.DataFrame(itertools.product([0, 1], repeat=3), columns=["N", "P", "K"])
    assert doubts(frame.assign(N=0 + (frame["P"] == frame["K"]), block=frame["N"])) == []


def test_steady_growth_needs_no_date():
    steps = np.random.default_rng(0).normal(1, [0.2, 1, 1], (200, 3))
    assert keys(steps.cumsum(axis=0)) == ["rows.series"]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("rows", "memory"), [(200, 0.9), (1000, 0.5), (5000, 1)])
def test_two_series(seed, rows, memory):
    frame = series(seed, rows, memory).assign(date=pd.date_range("2000-01-01", periods=rows))
    for source in (frame, pp.table(frame)):
        [hint] = doubts(source, ["x", "y", "z"])
        assert "correlated in x, y, as" in hint
        assert doubts(source, ["x", "z"]) == []
    assert doubts(pp.table(frame.assign(g=np.arange(rows) // 50), groups="g")) == []


def test_categories_are_a_series_only_beside_dates():
    frame = series(0, 1000, 0.9) > 0
    assert doubts(frame) == []
    assert keys(frame.assign(day=range(1000)), ["x", "y"]) == ["rows.series"]


@pytest.mark.parametrize("noise", [0.001, 0.1, 1])
@pytest.mark.parametrize("rows", [100, 3000])
def test_sorting_makes_no_series(rows, noise):
    x, *errors = np.random.default_rng(0).normal(size=(5, rows))
    curves = np.array([x, -x, x**2, np.sin(x)]) + noise * np.array(errors)
    frame = pd.DataFrame(curves.T, columns=list("abcd")).assign(x=x, age=(10 * x).round())
    assert doubts(frame.sort_values("x"), ["a", "b"]) == []
    assert doubts(frame.sort_values("x").drop(columns="age")) == []
    assert doubts(frame.assign(band=frame["age"] // 3).sort_values("age").drop(columns="x")) == []


def test_a_table_sorted_by_place_and_year():
    frame = pd.DataFrame(
        itertools.product("ab", [2007, 2008, 2009], "pq", range(25)),
        columns=["species", "year", "island", "mass"],
    )
    assert doubts(frame.assign(mass=np.random.default_rng(0).normal(size=300))) == []


def test_tables_sorted_by_their_class():
    assert doubts(load_iris(as_frame=True).frame) == []
    assert "rows.repeated_id" not in keys(load_wine(as_frame=True).frame)
    frame = counts()
    assert doubts(frame.loc[frame.index.repeat(frame.pop("Freq"))]) == []


def test_public_tables(data):
    for name in ("coronary.csv", "marks.csv"):
        assert doubts(pp.read_table(data / "tables" / name)) == []


def test_no_false_alarm_in_wide_noise():
    rng = np.random.default_rng(0)
    shape = 200, 5000
    kinds = [rng.normal(size=shape), rng.standard_cauchy(shape), rng.poisson(9, shape)]
    assert doubts(np.hstack([*kinds, rng.normal(size=shape) * (rng.random(shape) < 0.1)])) == []


def test_the_command_line_gives_a_hint_once(perpend, tmp_path):
    counts().to_csv(tmp_path / "t.csv", index=False)
    run = perpend("test", tmp_path / "t.csv", "Hair", "Eye")
    assert (run.out + run.err).count("give --weights Freq") == 1
