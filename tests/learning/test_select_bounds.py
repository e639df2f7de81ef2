"""`keep`, the bounds on a selection, the check of what is left out, and what a selector stores."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import perpend as pp
from tests.learning.test_select_effects import normal_frame, visits


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(0)
    x = normal_frame(rng, 1000, 8)
    return x.assign(y=2 * x.x0 + x.x1 + 0.5 * x.x2 + rng.normal(size=1000))


def test_the_votes_stop_once_they_are_decided(frame):
    result = pp.select(frame, "y")
    assert (set(result.features), result.still_predictive) == ({"x0", "x1", "x2"}, ())
    assert result.resamples_used < 30
    assert f"of {result.resamples_used} subsamples" in str(result)
    rows = result.to_frame()
    assert rows.feature[rows.selected].tolist() == list(result.features)
    assert dict(zip(rows.feature, rows.frequency, strict=True)) == result.frequency


def test_keep_and_the_minimum(frame):
    result = pp.select(frame, "y", keep="x7", min_features=5)
    assert {"x0", "x1", "x2", "x7"} < set(result.features)
    assert (len(result.features), sorted(result.added.values())) == (5, ["kept", "minimum"])


def test_the_maximum_keeps_the_strongest_and_says_what_it_loses(frame):
    result = pp.select(frame, "y", keep="x7", max_features=3)
    assert set(result.features) == {"x0", "x1", "x7"}
    assert result.still_predictive[0] == "x2"
    assert "still predict the target, above all x2" in str(result)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"keep": "y"}, "is the target"),
        ({"keep": "x9"}, "no column x9"),
        ({"keep": ["x0", "x1"], "max_features": 1}, "^keep names 2 features, but max_features"),
        ({"min_features": 3, "max_features": 2}, "^min_features is 3"),
        ({"min_features": 9}, "only 8 usable"),
        ({"max_features": 0}, "max_features"),
    ],
)
def test_bounds_that_cannot_hold(frame, options, said):
    with pytest.raises(pp.PerpendError, match=said):
        pp.select(frame, "y", **options)


def test_the_selector_takes_bounds_and_groups(frame):
    x = frame.drop(columns="y")
    selector = pp.BlanketSelector(keep=["x7"], max_features=2).fit(x, frame.y)
    assert selector.get_feature_names_out().tolist() == ["x0", "x7"]
    x = visits(0)
    y, patients = x.pop("y"), x.pop("patient")
    assert pp.BlanketSelector().fit(x, y).get_support().sum() > 5
    assert not pp.BlanketSelector().fit(x, y, groups=patients).get_support().any()


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
def test_an_empty_selection_keeps_the_rows(frame, kind):
    x = kind({name: frame[name].to_numpy() for name in ("x4", "x5")})
    with pytest.warns(pp.PerpendWarning, match="No features"):
        assert pp.BlanketSelector().fit_transform(x, frame.y).shape == (1000, 0)


def test_a_pickled_selector_holds_no_rows(frame):
    x = frame.drop(columns="y")
    selector = pp.BlanketSelector().fit(x, frame.y)
    stored = pickle.dumps(selector)
    assert len(stored) < frame.y.nbytes
    assert not any(cell.tobytes() in stored for cell in frame.to_numpy()[:50].ravel())
    opened = pickle.loads(stored)
    assert opened.transform(x).equals(selector.transform(x))
    assert str(opened.selection_) == str(selector.selection_)


def test_a_u_shape_that_gives_way_to_the_maximum_is_named(frame):
    result = pp.select(
        frame.assign(y=frame.y + frame.x5**2 / 2), "y", keep=["x0", "x1", "x2"], max_features=3
    )
    assert result.still_predictive == ("x5",)


def test_a_substitute_that_is_added_stands_for_itself(frame):
    result = pp.select(frame[["x0", "y"]].assign(copy=frame.x0), "y", min_features=2)
    assert (result.features, result.substitutes) == (("x0", "copy"), ())
