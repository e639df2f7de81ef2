"""The default test of numbers and mixtures: its level, its power, and its parts beside oracles."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import perpend as pp
from benchmarks import levels
from benchmarks.levels import NULLS, coin, rejections
from perpend.data.independence import _nonlinear
from perpend.data.independence._covariance import Covariances, Groups, Residuals
from perpend.data.independence._projection import Projection
from tests.oracles import statistics as oracle

SEEDS = st.integers(0, 10**6)


@given(SEEDS)
@settings(max_examples=20)
def test_a_projection_is_least_squares(seed):
    rng = np.random.default_rng(seed)
    strata, terms = np.arange(60) % 3, rng.normal(size=(4, 60))
    values = rng.normal(size=(2, 60)) + terms[:2]
    projection = Projection.on(strata).extended(terms[:3]).extended(terms[2:])
    design = [strata == 1, strata == 2, *terms]
    expected = np.array([oracle.residuals(each, design) for each in values])
    assert projection.residuals(values) == pytest.approx(expected, abs=1e-5)
    own = [1 - oracle.residuals(row, design) @ row for row in np.eye(60)]
    assert projection.leverage == pytest.approx(own, abs=1e-5)


@pytest.mark.parametrize("size", [1, 5], ids=["rows", "groups"])
@pytest.mark.parametrize("seed", range(4))
def test_the_tail_of_the_covariances_is_that_of_flipping_signs(seed, size):
    rng = np.random.default_rng(seed)
    units, scale = np.arange(3000) // size, rng.uniform(0.5, 2, 3000)
    x, y = rng.normal(size=(2, 3, 3)) @ rng.normal(size=(2, 3, 3000 // size))[..., units] * scale
    y += 0.01 * size * x
    projection = Projection.on(np.zeros(3000, np.int64))
    x, y, groups = projection.residuals(x), projection.residuals(y), Groups(units)
    sums = Covariances(None if size == 1 else 3000 // size)
    sums.add(*(Residuals.of(each, projection, groups) for each in (x, y)), groups)
    statistic, p_value = oracle.sign_flips(x, y, units, rng)
    assert sums.evidence().statistic == pytest.approx(statistic, rel=0.02)
    assert sums.evidence().p_value == pytest.approx(p_value, rel=0.15, abs=0.005)


def test_p_values_are_uniform_when_rows_are_shuffled_within_strata():
    """Shuffling makes the statement true exactly, whatever the columns are like."""
    rng = np.random.default_rng(0)
    z = rng.integers(25, size=600) / 5
    x, y = np.exp(np.sin(2 * z) + z / 4 * rng.normal(size=(2, 600)))
    order, p_values = z.argsort(), []
    for _ in range(300):
        y[order] = y[np.lexsort([rng.random(600), z])]
        p_values.append(pp.ci_test({"x": x, "y": y, "z": z}, "x", "y", "z").p_value)
    for level in (0.05, 0.2):
        count = int(np.less_equal(p_values, level).sum())
        assert stats.binomtest(count, 300, level).pvalue > 0.005


@pytest.mark.parametrize("null", NULLS)
def test_the_level_holds(null):
    """In 100 runs, a level of 5% gives at most 13 rejections all but once in 2,000."""
    assert rejections(NULLS[null], 100, seed=2)[0] <= 0.13


@pytest.mark.parametrize(
    "null",
    [
        "curve: z² + e",
        "curve: tanh(2z) + e",
        "counts: Poisson(exp(1 + 0.7z))",
        "skew: exp(z + e)",
        "outliers: one z is −999",
    ],
)
def test_the_true_diagram_passes_where_the_linear_test_rejects_it(null):
    table, g = NULLS[null](np.random.default_rng(0)), pp.graph("x <- z0 -> y")
    report = pp.falsify(g, table)
    assert (report.rejected, report.repairs) == ((), ())
    assert pp.falsify(g, table, method="linear").rejected


@pytest.mark.parametrize(
    ("effect", "kind"),
    [
        (lambda x, z, e: 0.25 * x + e, "monotone"),
        (lambda x, z, e: 0.15 * x**2 + e, "u_shape"),
        (lambda x, z, e: np.exp(0.2 * x) * e, "u_shape"),
        (lambda x, z, e: (0.5 + np.abs(x)) * e, "spread"),
        (lambda x, z, e: 0.4 * np.sin(5 * x) + e, "wave"),
        (lambda x, z, e: 0.25 * x * z + e, "sign_change"),
    ],
)
def test_each_kind_of_dependence_is_found_and_named(effect, kind):
    found = []
    for seed in range(10):
        x, z, e = np.random.default_rng(seed).normal(size=(3, 1000))
        found.append(pp.ci_test({"x": x, "y": z + effect(x, z, e), "z": z}, "x", "y", "z"))
    assert sum(test.p_value < 0.05 for test in found) >= 9
    assert sum(test.dependence == kind for test in found) >= 7


def test_blocks_of_rows_hold_the_level_and_pool_their_evidence(monkeypatch):
    monkeypatch.setattr(_nonlinear, "_BLOCK", 400)
    assert rejections(NULLS["curve: z² + e"], 100)[0] <= 0.13
    x, z, e = np.random.default_rng(0).normal(size=(3, 10_000))
    assert levels.tested({"x": x + z**2, "y": 0.06 * x + z**2 + e, "z": z}).p_value < 1e-4


def test_the_result_names_its_method_and_what_it_assumes():
    x, y, z = np.random.default_rng(0).normal(size=(3, 500))
    frame = pd.DataFrame({"x": x, "y": y, "z": z})
    default, linear = (pp.ci_test(frame, "x", "y", "z", method=m) for m in ("auto", "linear"))
    small = pp.ci_test(frame[:30], "x", "y", "z")
    assert default.method == "nonlinear"
    assert linear.method == small.method == "partial_correlation"
    assert "linear" in linear.assumptions[1]
    assert default.assumptions[1] != linear.assumptions[1]
    assert all(each in str(small) for each in (*small.assumptions, *small.notes))
    assert (len(small.notes), linear.notes) == (1, ())
    assert default.to_frame().loc[0, ["x", "p_value"]].tolist() == [("x",), default.p_value]


def collider_with_blanks(seed, direct=0.0):
    rng = np.random.default_rng(seed)
    a, b, e = rng.normal(size=(3, 3000))
    b += direct * a
    c = a + b + e
    return pd.DataFrame({"a": np.where(coin(rng, 1.5 * c - 1), np.nan, a), "b": b, "c": c})


@pytest.mark.parametrize("seed", range(5))
def test_blanks_that_follow_a_common_effect_are_blamed(seed):
    frame = collider_with_blanks(seed)
    found, report = pp.ci_test(frame, "a", "b"), pp.falsify(pp.graph("a -> c <- b"), frame)
    assert found.p_value < 1e-6
    assert found.explained_by == ("c",)
    assert (report.rejected, report.repairs, report.explained) == ((), (), (found.statement,))
    assert "missing values" in str(report)


@pytest.mark.parametrize("direct", [0.6, -0.3])
def test_blanks_do_not_excuse_a_real_dependence(direct):
    report = pp.falsify(pp.graph("a -> c <- b"), collider_with_blanks(0, direct))
    assert (len(report.rejected), report.explained) == (1, ())


@pytest.mark.parametrize("given", [[], ["age"]])
def test_a_category_with_one_state_in_the_complete_rows_is_untestable(given):
    rng, sex = np.random.default_rng(0), np.tile(["f", "m"], 200)
    psa = np.where(sex == "m", rng.lognormal(size=400), np.nan)
    found = pp.ci_test({"sex": sex, "psa": psa, "age": rng.normal(size=400)}, "sex", "psa", given)
    assert "never varies" in found.reason


def test_a_strong_trend_is_not_called_a_wave():
    age, e = np.arange(90) % 6, np.random.default_rng(0).normal(size=90)
    assert (
        pp.ci_test({"age": age, "height": 10 * age + e}, "age", "height").dependence
        == "association"
    )
    assert pp.ci_test({"x": age + e / 9, "y": 10 * age + e}, "x", "y").dependence == "monotone"


def test_too_many_rows_to_examine_the_blanks_are_noted():
    rows = (collider_with_blanks(0) > 0).where(collider_with_blanks(0).notna())
    found = pp.ci_test(pp.table(rows.assign(n=2000), weights="n"), "a", "b")
    assert "was not checked" in found.notes[0]
