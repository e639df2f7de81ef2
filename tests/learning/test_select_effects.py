"""Effects that a linear or tabular model misses, and tables that mislead one."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.metrics import roc_auc_score

import perpend as pp


def coin(rng, logit):
    return rng.random(len(logit)) < 1 / (1 + np.exp(-logit))


def normal_frame(rng, rows, columns):
    return pd.DataFrame(rng.normal(size=(rows, columns))).add_prefix("x")


def chosen(frame, target="y", **options):
    return set(pp.select(frame, target, **options).features)


@pytest.mark.parametrize("states", [list(range(5)), list("vwxyz")], ids=["numbers", "words"])
@pytest.mark.parametrize("rows", [2_000, 7_000, 10_000, 40_000])
def test_many_weak_causes_are_found_at_any_number_of_rows(rows, states):
    rng = np.random.default_rng(rows)
    codes = rng.integers(5, size=(rows, 14))
    frame = pd.DataFrame(np.array(states)[codes]).add_prefix("c")
    frame["y"] = coin(rng, 0.35 * (codes[:, :10] - 2).sum(axis=1))
    assert chosen(frame) == {f"c{k}" for k in range(10)}


@pytest.mark.parametrize(
    ("effect", "causes"),
    [
        (lambda x, e: 2 * x.x0 * x.x1 + x.x2 + e, {"x0", "x1", "x2"}),
        (lambda x, e: np.sign(x.x0 * x.x1), {"x0", "x1"}),
        (lambda x, e: 0.3 * x.x0**2 + e, {"x0"}),
        (lambda x, e: np.sin(3 * x.x0) + e, {"x0"}),
        (lambda x, e: np.exp(x.x0 / 2) * e, {"x0"}),
        (lambda x, e: np.where(x.x0 > 0, x.x1, -x.x1) + e, {"x0", "x1"}),
        (lambda x, e: np.exp(x.x0 + x.x1 + e), {"x0", "x1"}),
    ],
    ids=["product", "sign", "U shape", "wave", "variance", "changing sign", "skew"],
)
def test_effects_that_are_not_linear(effect, causes):
    found = []
    for rng in map(np.random.default_rng, range(4)):
        frame = normal_frame(rng, 1000, 20)
        found.append(chosen(frame.assign(y=effect(frame, rng.normal(size=1000)))))
    assert all(causes <= each for each in found)
    assert sum(len(each - causes) for each in found) <= 1


@pytest.mark.parametrize("seed", range(3))
def test_a_child_that_follows_the_square_of_the_target_is_found_with_its_parents(seed):
    """Such a child says nothing of the target's mean, and little of the size of its residuals."""
    rng = np.random.default_rng(seed)
    frame = normal_frame(rng, 2000, 100)
    frame["y"] = (frame.x0 + frame.x1 + frame.x4 + frame.x5 + rng.normal(size=2000)) / 2
    frame["child"] = 0.25 * frame.y**2 + frame.x2 + frame.x3 + rng.normal(size=2000) / 2
    assert chosen(frame) >= {"x0", "x1", "child", "x2", "x3"}


def test_an_absence_that_tells_of_the_target_is_named():
    rng = np.random.default_rng(2)
    frame = normal_frame(rng, 2000, 5).assign(income=rng.lognormal(size=2000))
    frame["y"] = coin(rng, frame.x0 - 1)
    frame.loc[rng.random(2000) < np.where(frame.y, 0.4, 0.1), "income"] = np.nan
    result = pp.select(frame, "y")
    assert set(result.features) == {"x0", "income"}
    assert result.informative_missing == ("income",)
    assert "For income, its absence is a signal" in str(result)


@pytest.mark.parametrize("seed", range(3))
def test_only_the_dummies_that_act_are_chosen(seed):
    rng = np.random.default_rng(seed)
    frame = pd.get_dummies(rng.integers(8, size=2000), prefix="k", prefix_sep="", dtype=int)
    frame["y"] = 2 * frame.k1 - 2 * frame.k5 + rng.normal(size=2000)
    assert chosen(frame) == {"k1", "k5"}


@pytest.mark.parametrize(("levels", "rows"), [(10, 180), (300, 300_000)])
@pytest.mark.parametrize("with_number", [True, False])
def test_a_category_that_determines_another(levels, rows, with_number):
    rng = np.random.default_rng(3)
    codes = rng.integers(levels, size=rows)
    noise = rng.normal(size=rows)
    frame = pd.DataFrame(
        {
            "a": np.array([f"a{k}" for k in rng.permutation(levels)])[codes],
            "b": np.array([f"b{k}" for k in range(levels)])[codes],
            "noise": noise if with_number else noise > 0,
        }
    )
    assert chosen(frame, "a") == {"b"}
    assert [{a, b} for a, _, b in pp.learn(frame).graph.edges] == [{"a", "b"}]


def modules(rng, rows):
    """3,000 columns in correlated modules of 50, four of which drive the class."""
    hidden = rng.normal(size=(rows, 60))
    values = 0.7 * hidden.repeat(50, axis=1) + 0.7 * rng.normal(size=(rows, 3000))
    return pd.DataFrame(values).add_prefix("x"), coin(rng, 1.5 * hidden[:, :4].sum(axis=1))


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_far_more_columns_than_rows_predict_about_as_well_as_by_l1():
    ours, theirs = [], []
    for seed in range(4):
        rng = np.random.default_rng(seed)
        (x, y), (new_x, new_y) = modules(rng, 100), modules(rng, 1000)
        lasso = LogisticRegressionCV(
            Cs=[0.1, 0.3, 1], l1_ratios=(1,), solver="liblinear", cv=3, random_state=0
        )
        theirs.append(roc_auc_score(new_y, lasso.fit(x, y).decision_function(new_x)))
        names = sorted(chosen(x.assign(y=y)))
        model = LogisticRegression().fit(x[names], y)
        ours.append(roc_auc_score(new_y, model.decision_function(new_x[names])))
    assert np.mean(ours) > max(np.mean(theirs) - 0.05, 0.75)


@pytest.mark.parametrize("columns", [1250, 5000])
def test_wide_noise_gives_nothing_and_no_warning(columns):
    frame = normal_frame(np.random.default_rng(columns), 200, columns)
    result = pp.select(frame, "x0")
    assert result.features == result.still_predictive == ()


def visits(seed):
    """100 patients with 10 visits each, and 20 facts about a patient that tell nothing."""
    rng = np.random.default_rng(seed)
    frame = normal_frame(rng, 100, 20).assign(patient=[f"p{k}" for k in range(100)])
    frame = frame.assign(y=rng.normal(size=100)).loc[frame.index.repeat(10)]
    frame = frame.assign(y=frame.y + 0.5 * rng.normal(size=1000))
    return frame.sample(frac=1, random_state=seed, ignore_index=True)


@pytest.mark.parametrize("seed", range(3))
def test_facts_about_patients_count_patients_and_not_visits(seed):
    assert chosen(pp.table(visits(seed), groups="patient")) == set()


def test_an_effect_within_groups_is_still_found():
    frame = visits(0).assign(dose=np.random.default_rng(9).normal(size=1000))
    frame["y"] += 0.3 * frame.dose
    assert chosen(pp.table(frame, groups="patient")) == {"dose"}


def test_a_repeated_id_gets_a_hint():
    with pytest.warns(pp.PerpendWarning, match="groups='patient'"):
        result = pp.select(visits(0), "y")
    assert any("patient" in note for note in result.notes)


@pytest.mark.parametrize("classes", [16, 60])
def test_a_target_with_many_classes(classes):
    rng = np.random.default_rng(0)
    frame, codes = normal_frame(rng, 6000, 6), rng.integers(classes, size=6000)
    frame["x0"] += 2 * (codes % 2 if classes == 16 else codes == 7)
    assert chosen(frame.assign(y=np.char.mod("k%02d", codes))) == {"x0"}


@pytest.mark.parametrize("seed", range(4))
def test_columns_that_are_nearly_empty_are_not_chosen(seed):
    rng = np.random.default_rng(seed)
    frame = normal_frame(rng, 340, 6)
    frame["y"] = frame.x0 + rng.normal(size=340)
    for name in ("x1", "x2", "x3", "x4", "x5"):
        frame.loc[rng.permutation(340)[5:], name] = np.nan
    assert chosen(frame) == {"x0"}


def test_regressions_that_would_not_fit_in_memory_are_refused(monkeypatch):
    monkeypatch.setattr("perpend.learning.search._sampling._MOST_BYTES", 1000)
    with pytest.raises(pp.PerpendError, match="would take"):
        pp.select(normal_frame(np.random.default_rng(0), 100, 5), "x0")
