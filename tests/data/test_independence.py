import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats

import perpend as pp
from benchmarks.levels import SMALL_NULLS, rejections
from tests.oracles import statistics as oracle

SEEDS = st.integers(0, 10**6)


def from_counts(*strata):
    rows = [
        (i, j, z)
        for z, counts in enumerate(strata)
        for (i, j), count in np.ndenumerate(counts)
        for _ in range(count)
    ]
    return dict(zip("xyz", np.transpose(rows), strict=True))


@pytest.mark.usefixtures("both_ways")
class TestCategories:
    def test_an_empty_stratum_has_no_degrees_of_freedom(self):
        table = from_counts(*[[[8, 2], [2, 8]]] * 3)
        table["a"], table["b"] = divmod(table.pop("z"), 2)
        found = pp.ci_test(table, "x", "y", ["a", "b"])
        assert (found.method, found.df) == ("g2", 3)
        assert found.statistic == pytest.approx(23.129, abs=1e-3)
        assert found.p_value == pytest.approx(3.80e-5, rel=2e-3)

    @settings(max_examples=40)
    @given(SEEDS, st.integers(1, 2), st.integers(0, 3), st.sampled_from([2, 4, 40]))
    def test_g_squared_is_scipys(self, seed, width, depth, states):
        rng = np.random.default_rng(seed)
        values = rng.integers(states, size=(width + 1 + depth, 150)) // rng.integers(1, 3, 150)
        gaps = rng.random(values.shape) < 0.03
        names = [f"c{place}" for place in range(len(values))]
        table = dict(zip(names, np.where(gaps, np.nan, values), strict=True))
        sides = names[:width], names[width], names[width + 1 :]
        found = pp.ci_test(pp.table(table, categorical=names), *sides, method="g2")
        rows = [tuple(row) for row in values.T[~gaps.any(axis=0)]]
        statistic, df = oracle.g_squared(
            [r[:width] for r in rows], [r[width] for r in rows], [r[width + 1 :] for r in rows]
        )
        assert (found.df or 0, found.rows) == (df, len(rows))
        if df:
            assert found.statistic == pytest.approx(statistic, abs=1e-8)
            assert found.p_value == pytest.approx(stats.chi2.sf(statistic, df))

    @pytest.mark.parametrize(
        "strata",
        [
            ([[3, 0], [1, 3]], [[2, 1], [0, 2]]),
            ([[2, 0, 1], [0, 2, 0], [1, 0, 2]], [[3], [1]]),
            ([[2, 1], [1, 2]], [[1, 1, 0], [0, 1, 2]]),
        ],
    )
    def test_permutations_give_the_exact_p_value(self, strata):
        table = from_counts(*strata)
        read = pp.table(table, categorical=list(table))
        found = [pp.ci_test(read, "x", "y", "z", seed=seed) for seed in range(20)]
        assert {each.method for each in found} == {"permutation"}
        exact = oracle.exact_p(*(column.tolist() for column in table.values()))
        assert np.mean([each.p_value for each in found]) == pytest.approx(exact, rel=0.15)


@pytest.mark.parametrize("counts", [[[30, 1], [1, 30]], [[400, 3], [2, 12]], [[20, 0], [0, 20]]])
def test_a_p_value_beyond_the_permutations_is_an_upper_bound(counts):
    found = pp.ci_test(from_counts(counts), "x", "y", method="permutation")
    assert stats.fisher_exact(counts).pvalue <= found.p_value < 1e-7


def test_the_partial_correlation_of_the_known_case():
    w = np.arange(1, 9)
    table = {"w": w, "u": [1, 3, 2, 5, 4, 7, 6, 9], "v": [2, 3, 1, 6, 5, 6, 4, 9], "twice": 2 * w}
    shifted = {name: np.add(values, 100) for name, values in table.items()}
    for rows, base in ((table, "w"), (table, ["w", "twice"]), (shifted, "w")):
        found = pp.ci_test(rows, "u", "v", base)
        assert (found.statistic, found.p_value) == pytest.approx((0.80735, 0.02812), abs=1e-5)
        assert found.df == 5


@given(SEEDS, st.sampled_from([1e-150, 1, 1e150]))
def test_numbers_against_scipy(seed, scale):
    rng = np.random.default_rng(seed)
    x, y, w, z = rng.normal(size=(4, 4)) @ rng.normal(size=(4, 30))
    table = {"x": x * scale, "y": y, "w": w, "z": z + 1e4}
    plain, expected = pp.ci_test(table, "x", "y"), stats.pearsonr(x, y)
    assert (plain.statistic, plain.p_value) == pytest.approx(tuple(expected))
    partial = stats.pearsonr(oracle.residuals(x, [z]), oracle.residuals(y, [z])).statistic
    assert pp.ci_test(table, "x", "y", "z").statistic == pytest.approx(partial)
    before, after = ((oracle.residuals(x, each) ** 2).sum() for each in ([z], [z, y, w]))
    f = (before - after) / 2 / (after / 26)
    joint = pp.ci_test(table, ["y", "w"], "x", "z")
    assert (joint.statistic, joint.p_value) == pytest.approx((f, stats.f.sf(f, 2, 26)))


@given(SEEDS)
def test_a_number_against_a_category_is_the_analysis_of_variance(seed):
    rng = np.random.default_rng(seed)
    group = np.arange(90) % 3
    table = {"group": group, "x": rng.normal(size=90) + 0.2 * group}
    expected = stats.f_oneway(*(table["x"][group == each] for each in range(3))).pvalue
    found = pp.ci_test(table, "x", "group", method="linear")
    assert found.p_value == pytest.approx(expected, rel=0.01)


def test_categories_given_a_number_are_a_logistic_regression():
    rng = np.random.default_rng(1)
    z = rng.normal(size=2000)
    x = (rng.random(2000) < special.expit(z)).astype(int)
    y = (rng.random(2000) < special.expit(z + 0.4 * x)).astype(int)

    def deviance(*columns):
        design = np.column_stack([np.ones(2000), *columns])
        start = np.zeros(design.shape[1])
        return optimize.minimize(
            lambda w: 2 * np.logaddexp(0, (1 - 2 * x) * (design @ w)).sum(), start
        ).fun

    found = pp.ci_test({"x": x, "y": y, "z": z}, "x", "y", "z", method="linear")
    assert found.statistic == pytest.approx(deviance(z) - deviance(z, y), rel=0.005)


def test_sets_are_tested_jointly():
    a, c = np.random.default_rng(0).integers(2, size=(2, 400))
    table = {"a": a, "b": a ^ c, "c": c, "n": (a ^ c) + np.random.default_rng(1).normal(size=400)}
    for other in "bn":
        assert min(pp.ci_test(table, one, other).p_value for one in "ac") > 0.01
        assert pp.ci_test(table, ["a", "c"], other).p_value < 1e-10


@given(SEEDS)
@settings(max_examples=20)
def test_neither_side_nor_order_matters(seed):
    table = pp.table(oracle.random_table("cncncn", 200, seed))
    a, b, c, d, e, f = np.random.default_rng(seed).permutation(table.columns).tolist()
    one, other = (
        pp.ci_test(table, [a, b], [c, d], [e, f]),
        pp.ci_test(table, [d, c], [b, a], [f, e]),
    )
    assert one.to_dict() | {"x": 0, "y": 0} == other.to_dict() | {"x": 0, "y": 0}


@pytest.mark.parametrize("null", SMALL_NULLS)
def test_the_level_holds_in_small_samples(null):
    """In 400 runs, a level of 5% gives 6 to 36 rejections all but once in 1,000. A state
    with a handful of rows makes the nonlinear test cautious."""
    least = 0 if "mostly rare" in null else 6
    assert least <= rejections(SMALL_NULLS[null], 400, seed=1)[0] * 400 <= 36


def test_many_small_states_can_still_show_an_effect():
    rejected = 0
    for rng in map(np.random.default_rng, range(30)):
        codes = rng.integers(20, size=100)
        y = np.exp(rng.normal(size=20)[codes] + rng.normal(size=100))
        rejected += pp.ci_test({"x": np.char.mod("s%d", codes), "y": y}, "x", "y").p_value < 0.05
    assert rejected >= 27


HALVES = [0] * 4 + [1] * 4


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({"x": HALVES, "y": [0, 1] * 4, "z": HALVES}, "one side never varies"),
        ({"x": [0, 1] * 4, "y": HALVES, "z": [None] * 8}, "z is left out: empty"),
        ({"x": [0, 1] * 4, "y": HALVES, "z": list("abcdefgh")}, "one side never varies"),
        ({"x": [1] * 8, "y": HALVES, "z": [0, 1] * 4}, "x is left out: constant"),
        ({"x": [0, 1, None, None], "y": [None, None, 0, 1], "z": [0, 1] * 2}, "No row"),
        ({"x": [0, 1, 0, 1], "y": [0, 1, 1, 0], "z": [0, 0, 1, 1]}, "too few rows"),
        ({"x": [1, 2, 4], "y": [3, 1, 2], "z": [0.5, 2, 1]}, "too few rows"),
        ({"x": range(0, 16, 2), "y": [1, 5, 2, 8, 3, 9, 4, 7], "z": range(8)}, "linear function"),
        ({"x": HALVES, "y": [1, 5, 2, 8, 3, 9, 4, 7], "z": HALVES}, "No stratum"),
    ],
)
def test_untestable(table, said):
    found = pp.ci_test(table, "x", "y", "z")
    assert (found.p_value, found.statistic, found.effect) == (None, None, None)
    assert said in found.reason
    assert "untestable" in str(found)


def test_a_given_constant_changes_nothing():
    table = from_counts([[30, 10], [10, 30]])
    assert pp.ci_test(table, "x", "y", "z").p_value == pytest.approx(
        pp.ci_test(table, "x", "y").p_value
    )


@pytest.mark.parametrize(
    ("arguments", "options", "said"),
    [
        (("dose", "gruop"), {}, "no column gruop .* Did you mean group"),
        (("dose", "dose"), {}, "dose"),
        (("dose", []), {}, "Y"),
        (("dose", "group"), {"method": "g2"}, "is for categories"),
        (("dose", "group"), {"method": "exact"}, "permutation"),
        (("dose", "group"), {"seed": -1}, "seed"),
    ],
)
def test_bad_questions(arguments, options, said):
    with pytest.raises(pp.PerpendError, match=said):
        pp.ci_test({"dose": [1, 2.5, 4, 3], "group": [0, 0, 1, 1]}, *arguments, **options)


def test_a_large_sparse_table_can_still_give_a_small_p_value():
    rng = np.random.default_rng(0)
    a, b = rng.integers(60, size=(2, 20_000))
    x, y = rng.integers(3, size=(2, 20_000))
    table = {"a": a, "b": b, "x": x, "y": y, "near": np.where(rng.random(20_000) < 0.2, x, y)}
    read = pp.table(table, categorical=["a", "b"])
    assert pp.ci_test(read, "x", "near", ["a", "b"]).p_value < 1e-6
    assert pp.ci_test(read, "x", "y", ["a", "b"]).p_value > 0.01
