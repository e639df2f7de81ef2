"""Weights and groups in every test, score and resample."""

import numpy as np
import pandas as pd
import pytest

import perpend as pp
from perpend.learning.search._sampling import resampled
from tests.oracles import statistics as oracle


def counted(kinds, seed=0):
    """A table with weights, and the rows that it stands for."""
    frame = pd.DataFrame(oracle.random_table(kinds, 300, seed)).sort_index(axis=1)
    weights = np.random.default_rng(seed).integers(0, 4, 300)
    names = [name for name, kind in zip(frame, kinds, strict=True) if kind == "c"]
    return (
        pp.table(frame.assign(Freq=weights), weights="Freq", categorical=names),
        pp.table(frame.loc[frame.index.repeat(weights)], categorical=names),
    )


@pytest.mark.filterwarnings("ignore::perpend.PerpendWarning")  # Repeated rows are neighbours.
class TestWeights:
    @pytest.mark.parametrize(
        ("kinds", "method"),
        [
            *(("cccc", method) for method in ("auto", "g2", "permutation", "linear", "nonlinear")),
            *((kinds, method) for kinds in ("nnnn", "cncn") for method in ("auto", "linear")),
        ],
    )
    def test_tests(self, kinds, method):
        ours, theirs = (
            pp.ci_test(table, "v0", "v3", ["v1", "v2"], method=method) for table in counted(kinds)
        )
        assert (ours.method, ours.rows, ours.df) == (theirs.method, theirs.rows, theirs.df)
        assert (ours.statistic, ours.p_value) == pytest.approx((theirs.statistic, theirs.p_value))

    @pytest.mark.parametrize("kinds", ["cccc", "nnnn", "cncn"])
    def test_searches(self, kinds):
        ours, theirs = (pp.learn(table, resamples=5) for table in counted(kinds))
        assert ours.graph.edges
        assert (ours.cpdag, dict(ours.strength)) == (theirs.cpdag, dict(theirs.strength))
        assert ours.score == pytest.approx(theirs.score)
        ours, theirs = (pp.select(table, "v2", 12) for table in counted(kinds))
        assert ours.features
        assert ours.features == theirs.features
        assert ours.frequency == theirs.frequency | {"Freq": 0}

    def test_fit(self):
        ours, theirs = (pp.fit(pp.graph("v0 -> v1 <- v2"), table) for table in counted("cccc"))
        assert pp.infer(ours)["v1"] == pytest.approx(pp.infer(theirs)["v1"])


def test_a_table_of_counts():
    frame = pd.DataFrame({"a": list("xxyy"), "b": list("uvuv"), "Freq": [900, 100, 200, 800]})
    rows = frame.loc[frame.index.repeat(frame.Freq)]
    found = pp.ci_test(pp.table(frame, weights="Freq"), "a", "b")
    assert found.statistic == pytest.approx(oracle.g_squared(rows.a, rows.b, [0] * 2000)[0])
    assert found.p_value < 1e-200
    with pytest.warns(pp.PerpendWarning, match="weights='Freq'"):
        pp.ci_test(frame, "a", "b")


def schools(seed, kind, effect=0.0):
    """40 schools of 15 pupils. Each column differs by school, independently of the others."""
    rng, school = np.random.default_rng(seed), np.arange(600) % 40
    values = rng.normal(size=(5, 40))[:, school] + 0.7 * rng.normal(size=(5, 600))
    values[1] += effect * values[0]
    frame = pd.DataFrame(values.T if kind == "numbers" else values.T > 0, columns=list("abcde"))
    return frame.assign(school=school)


@pytest.mark.parametrize(
    ("kind", "method"),
    [
        *(("numbers", method) for method in ("auto", "linear")),
        *(("classes", method) for method in ("auto", "g2", "permutation")),
    ],
)
def test_every_test_holds_its_level_in_groups(kind, method):
    def rejects(table):
        return pp.ci_test(table, "a", "b", "c", method=method).p_value <= 0.05

    frames = [schools(seed, kind) for seed in range(60)]
    assert sum(rejects(pp.table(frame, groups="school")) for frame in frames) <= 8
    assert sum(rejects(frame.drop(columns="school")) for frame in frames) >= 18
    assert rejects(pp.table(schools(0, kind, effect=1), groups="school"))


@pytest.mark.parametrize(
    ("kind", "score"), [("numbers", "bic"), ("numbers", "regression"), ("classes", "bic")]
)
def test_every_score_counts_groups(kind, score):
    def false_edges(table):
        pairs = [{a, b} for a, _, b in pp.learn(table, score=score).graph.edges]
        pairs.remove({"a", "b"})
        return len(pairs)

    frames = [schools(seed, kind, effect=1) for seed in range(6)]
    assert sum(false_edges(pp.table(frame, groups="school")) for frame in frames) <= 3
    assert sum(false_edges(frame.drop(columns="school")) for frame in frames) >= 10


@pytest.mark.parametrize("bootstrap", [False, True])
def test_a_resample_takes_whole_groups(bootstrap):
    groups = np.arange(200) % 20
    times = np.bincount(resampled(200, groups, bootstrap, np.random.default_rng(0)), minlength=200)
    assert (times.reshape(10, 20) == times[:20]).all()
    assert 0 < np.count_nonzero(times) < 200


def test_compare_keeps_a_group_in_one_fold():
    """A forest that had seen a pupil's classmates would recognise the school."""
    frame = schools(0, "numbers")
    frame[list("bcde")] = frame.groupby("school")[list("bcde")].transform("mean")
    ways = pp.select(pp.table(frame, groups="school"), "a", 10, compare=True).comparison
    assert ways["all"]["score"] < 0.1


@pytest.mark.parametrize("method", ["auto", "linear"])
def test_a_paired_design_ignores_the_differences_between_pairs(method):
    def p_value(seed, effect):
        rng, treated = np.random.default_rng(seed), np.tile([0, 1], 100)
        y = 5 * rng.normal(size=100).repeat(2) + effect * treated + 0.3 * rng.normal(size=200)
        table = pp.table({"pair": np.arange(200) // 2, "t": treated, "y": y}, groups="pair")
        return pp.ci_test(table, "t", "y", method=method).p_value

    assert p_value(0, 0.5) < 1e-6
    assert sum(p_value(seed, 0) < 0.05 for seed in range(100)) <= 12


def test_columns_that_are_constant_within_groups_get_no_edges():
    edges = 0
    for rng in map(np.random.default_rng, range(4)):
        frame = pd.DataFrame(rng.normal(size=(200, 5))).add_prefix("n")
        frame = frame.assign(**{f"c{k}": rng.choice(list("abc"), 200) for k in range(5)})
        repeated = frame.loc[frame.index.repeat(10)].reset_index(names="unit")
        edges += len(pp.learn(pp.table(repeated, groups="unit")).graph.edges)
    assert edges <= 2


def test_copied_rows_get_a_hint():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 4)), columns=list("abcd"))
    with pytest.warns(pp.PerpendWarning, match="Only 60 of the 300 rows differ"):
        pp.select(pd.concat([frame] * 5), "a")
    dice = pd.DataFrame(np.random.default_rng(0).integers(12, size=(20_000, 3)) / 2)
    assert pp.ci_test(dice.add_prefix("x"), "x0", "x1", "x2").notes == ()


def test_few_groups_cannot_clear_the_columns_left_out():
    frame = schools(0, "numbers").assign(school=lambda each: each.school % 5)
    result = pp.select(pp.table(frame, groups="school"), "a", max_features=1)
    assert result.to_dict()["left_out_p_value"] is None
    assert "too few to test" in str(result)
