import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import perpend as pp
from perpend.cli._main import run


def counted(seed):
    """Columns that are read differently in 12 rows than in the rows that these stand for."""
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "code": np.arange(12) % 6,
            "word": rng.choice(["u", "v", "w", None], 12),
            "x": rng.normal(size=12),
            "y": np.where(np.arange(12) == 3, np.nan, rng.normal(size=12)),
            "site_id": [f"s{row}" for row in range(12)],
            "Freq": rng.integers(10, 40, 12) * (np.arange(12) != 5),
        }
    )


def expanded(frame):
    return frame.loc[frame.index.repeat(frame["Freq"])].drop(columns="Freq")


@pytest.mark.parametrize("seed", range(3))
def test_weights_give_what_the_expanded_rows_give(seed):
    frame = counted(seed)
    weighted, plain = pp.table(frame, weights="Freq"), pp.table(expanded(frame))
    assert weighted.kinds == plain.kinds != pp.table(frame, ignore="Freq").kinds
    assert (len(weighted), weighted._dataset.total) == (11, len(plain))
    for name in plain.columns:
        assert weighted._dataset.columns[name].states == plain._dataset.columns[name].states
    for arrows in ("code -> word", "x -> y", "code -> x -> y <- word"):
        g = pp.graph(arrows)
        assert pp.bic(g, weighted) == pytest.approx(pp.bic(g, plain), rel=1e-9)
    models = [pp.fit(pp.graph("code -> word"), read) for read in (weighted, plain)]
    assert models[0]._factors.values == pytest.approx(models[1]._factors.values)


def test_billions_are_never_expanded():
    read = pp.table({"a": ["x", "y"], "n": [3 * 10**9, 10**9]}, weights="n")
    assert read.to_dict()["weights"] == {"column": "n", "total": 4 * 10**9}
    assert pp.infer(pp.fit(pp.graph("a"), read))["a"]["x"] == pytest.approx(0.75)


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("label", [int, str, "p{:05}".format, lambda number: 10**17 + number])
def test_any_number_of_groups_in_sorted_order(kind, label):
    numbers = np.random.default_rng(0).permutation(3000) // 2
    read = pp.table(kind({"who": [label(n) for n in numbers.tolist()]}), groups="who")
    assert read._dataset.groups.tolist() == numbers.tolist()
    assert dict(read.left_out) == {"who": "groups"}


def test_groups_that_differ_only_in_case_are_doubted():
    with pytest.warns(pp.PerpendWarning, match="North, north differ only in letter case"):
        read = pp.table({"g": ["North", "north", "South"]}, groups="g")
    assert read.to_dict()["groups"]["count"] == 3


def test_parts_of_a_table_keep_their_weights_and_groups():
    rows = {"a": list("xyzx"), "b": list("uuvv"), "n": [1, 2, 3, 4], "g": list("pqrr")}
    read = pp.table(rows, weights="n", groups="g")
    taken = read._dataset.take(np.array([True, False, True, True])).only(["a"])
    assert (taken.weights.tolist(), taken.groups.tolist()) == ([1, 3, 4], [0, 1, 1])
    assert taken.to_dict()["groups"] == {"column": "g", "count": 2}
    assert taken.columns["a"].states == ("x", "z")
    assert pickle.loads(pickle.dumps(read))._dataset.total == 10


@pytest.mark.parametrize(
    ("role", "cells", "row", "said"),
    [
        ("weights", [1, -2, 3], 2, "-2 is negative"),
        ("weights", [1, 2, 0.5], 3, "0.5 is not a whole number"),
        ("weights", [1, 2, np.inf], 3, "inf is not a whole number"),
        ("weights", [1, None, 3], 2, "weight is missing"),
        ("weights", [1, "many", 3], 2, "many is not a number"),
        ("weights", [1, 1e300, 3], 2, "more than the limit"),
        ("groups", ["p", "q", None], 3, "group is missing"),
        ("groups", [1, np.nan, 2], 2, "group is missing"),
        ("groups", [7, 7, 7], 1, "same group"),
    ],
)
def test_a_bad_cell_is_named(role, cells, row, said, tmp_path):
    frame = pd.DataFrame({"a": [0.5, 1.5, 2.5], "w": cells})
    with pytest.raises(pp.PerpendError, match=f"row {row}, column w: .*{said}"):
        pp.table(frame, **{role: "w"})
    frame.to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(pp.PerpendError, match=f"line {row + 1}, column w: .*{said}"):
        pp.read_table(tmp_path / "t.csv", **{role: "w"})


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"weights": "zero"}, "Every weight in the column zero is 0"),
        ({"weights": "count", "groups": "count"}, "count is named twice"),
        ({"weights": "count", "numeric": "count"}, "count is named twice"),
        ({"weights": "cuont"}, "no column cuont.*count"),
        ({"groups": [1, 2, 3]}, "groups takes the name of one column"),
        ({"weights": "count", "groups": "g"}, "row 3, column g"),
    ],
)
def test_a_bad_choice_is_named(options, said):
    with pytest.raises(pp.PerpendError, match=said):
        pp.table({"zero": [0, 0, 0], "count": [0, 1, 2], "g": [None, "p", None]}, **options)


def test_the_command_line_shows_both(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("a,n,g\nx,1200,p\ny,0,q\ny,5,r\n")
    arguments = ["columns", str(tmp_path / "t.csv"), "--weights", "n", "--groups", "g"]
    assert run(arguments) == 0
    assert capsys.readouterr().out.splitlines()[-3:] == [
        "Each row counts as often as n says. Observations in all: 1,205.",
        "The rows fall into 2 groups by g.",
        "Rows of weight 0, which are left out: 1.",
    ]
    assert run([*arguments, "--json"]) == 0
    account = json.loads(capsys.readouterr().out)
    assert account["weights"] == {"column": "n", "total": 1205}
    assert account["groups"] == {"column": "g", "count": 2}
