import pickle

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.special import expit
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.utils.estimator_checks import parametrize_with_checks

import perpend as pp
from benchmarks.noise import NOISES, runs_with_a_feature
from perpend.data import dataset_of
from perpend.learning.selection import _compare

ROWS = 2000


def family(kind, seed=0, rows=ROWS, noise=8):
    """far -> parent -> y -> child <- spouse, child -> below, and noise."""
    rng = np.random.default_rng(seed)

    def after(*causes, as_class=kind == "classes"):
        total = sum((cause - cause.mean()) / cause.std() for cause in causes)
        return (
            (rng.random(rows) < expit(1.5 * total)) * 1
            if as_class
            else total + rng.normal(size=rows)
        )

    table = {"far": after(), "spouse": after()}
    table["parent"] = after(table["far"])
    table["y"] = after(table["parent"], as_class=kind != "numbers")
    table["child"] = after(table["y"], table["spouse"])
    table["below"] = after(table["child"])
    return table | {f"noise{k}": after() for k in range(noise)}


BLANKET = {"parent", "child", "spouse"}
KINDS = ["classes", "numbers", "mixed"]


@pytest.mark.parametrize("method", ["subsample", "bootstrap"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_blanket_with_its_roles(kind, method):
    found = pp.select(family(kind), "y", 30, method=method)
    assert set(found.features) == BLANKET
    assert [found.roles[name] for name in ("parent", "child", "spouse")] == [
        "neighbour",
        "child",
        "spouse",
    ]
    assert len(found.frequency) == 13
    assert pickle.loads(pickle.dumps(found)).to_dict() == found.to_dict()


@pytest.mark.parametrize("share", [0.08, 0.25])
@pytest.mark.parametrize("kind", KINDS)
def test_missing_values_invent_nothing(kind, share):
    rng, table = np.random.default_rng(1), family(kind, rows=8000)
    gappy = {name: np.where(rng.random(8000) < share, np.nan, v) for name, v in table.items()}
    found = pp.select(gappy, "y", 20)
    assert set(found.features) == BLANKET
    assert len(found.table) == np.count_nonzero(~np.isnan(gappy["y"]))


@pytest.mark.parametrize("kind", KINDS)
def test_gaps_that_depend_on_another_column_do_not_bring_it_in(kind):
    table = family(kind, rows=8000)
    lost = (table["noise0"] > 0) & (np.random.default_rng(1).random(8000) < 0.4)
    table["child"] = np.where(lost, np.nan, table["child"])
    assert set(pp.select(table, "y", 20).features) == BLANKET


@pytest.mark.parametrize("noise", NOISES)
def test_noise_gives_nothing(noise):
    """At 5%, more than 5 of 40 comes once in 70 times."""
    assert runs_with_a_feature(noise, 40, resamples=9) <= 5


def test_a_copy_of_the_target_is_pointed_out():
    table = family("numbers")
    assert "leak is nearly a copy" in str(pp.select(table | {"leak": 2.2 * table["y"]}, "y", 9))
    assert "nearly a copy" not in str(pp.select(table, "y", 9))


@pytest.mark.parametrize("classes", [False, True])
def test_a_u_shaped_effect(classes):
    table = family("numbers", 1)
    y = table["noise0"] ** 2 + table.pop("noise1")
    assert pp.select(table | {"y": y > 1 if classes else y}, "y", 20).features == ("noise0",)


def test_an_exclusive_or():
    table = family("classes")
    table["y"] = table["noise3"] ^ table["noise5"]
    assert set(pp.select(table, "y", 20).features) == {"noise3", "noise5"}


def test_a_weak_effect_beside_a_strong_one_and_outliers():
    table = family("numbers", 1)
    table["y"] = 50 * table["noise0"] + 0.3 * table["noise1"] + table.pop("noise2")
    table["noise3"][0] = table["noise4"][0] = 1e6
    assert set(pp.select(table, "y", 20).features) == {"noise0", "noise1"}
    assert pp.select(table, "noise3", 20).features == ()


@pytest.mark.parametrize("blur", [0, 0.005, 0.03])
@pytest.mark.parametrize("kind", KINDS)
def test_a_near_copy_is_a_substitute(kind, blur):
    rng, table = np.random.default_rng(2), family(kind)
    flips, noise = rng.random(ROWS) < blur, 5 * blur * rng.normal(size=ROWS)
    table["copy"] = table["parent"] ^ flips if kind == "classes" else table["parent"] + noise
    found = pp.select(table, "y", 40)
    ((kept, other),) = found.substitutes
    assert {kept, other} == {"parent", "copy"}
    assert set(found.features) == {kept, "child", "spouse"}


def test_alike_features_that_both_matter_are_both_kept():
    table = family("numbers")
    table["twin"] = table["noise0"] + 0.1 * table.pop("noise1")
    table["y"] = 10 * (table["twin"] - table["noise0"]) + table.pop("noise2")
    found = pp.select(table, "y", 20)
    assert (set(found.features), found.substitutes) == ({"twin", "noise0"}, ())


def test_a_row_number_in_a_sorted_table_is_left_out():
    frame = pd.DataFrame(family("classes")).sort_values("y").assign(n=range(ROWS))
    found = pp.select(frame, "y", 20)
    assert (set(found.features), found.frequency["n"]) == (BLANKET, 0)
    assert "n (an ID)" in str(found)


@pytest.mark.parametrize("kind", KINDS)
def test_the_workers_do_not_change_the_answer(kind):
    table = family(kind, rows=150)
    table["child"] = np.where(np.arange(150) % 9, table["child"], np.nan)
    alone = pp.select(table, "y", 20, n_jobs=1).to_dict()
    assert any(0 < share < 1 for share in alone["frequency"].values())
    assert pp.select(table, "y", 20, n_jobs=3).to_dict() == alone
    assert any(pp.select(table, "y", 20, seed).to_dict() != alone for seed in (1, 2, 3))


@pytest.mark.parametrize(
    ("context", "expected"), [({}, -1), ({"n_jobs": 5}, 5), ({"backend": "threading"}, -1)]
)
def test_all_cores_work_unless_joblibs_context_says_otherwise(monkeypatch, context, expected):
    backend, asked = joblib.parallel.ThreadingBackend, []
    configure = backend.configure

    def noting(self, n_jobs=1, **options):
        asked.append(n_jobs)
        return configure(self, n_jobs, **options)

    monkeypatch.setattr(backend, "configure", noting)
    with joblib.parallel_config(**context):
        pp.select(family("classes"), "y", 5)
    assert asked[0] == expected


@pytest.mark.parametrize(("kind", "metric"), [("mixed", "accuracy"), ("numbers", "r2")])
def test_compare(kind, metric):
    found = pp.select(family(kind, rows=300, noise=4), "y", 10, compare=True)
    scores = found.comparison
    assert list(scores) == ["blanket", "l1", "correlation", "boosting", "all", "none"]
    assert {each["metric"] for each in scores.values()} == {metric}
    assert scores["blanket"]["mean_features"] < 4 < scores["all"]["mean_features"] == 9
    assert scores.pop("none")["score"] + 0.15 < min(each["score"] for each in scores.values())
    assert "tuned L1" in str(found)


def test_compare_chooses_inside_each_fold():
    """Chosen on all the rows, the best of 300 noise columns would seem to predict."""
    table = dataset_of(family("numbers", rows=50, noise=300))
    seen = []
    scores = _compare.cross_validated(
        table, "noise0", lambda part: seen.append(part.rows) or table.names[:5], 0
    )
    assert seen == [40] * 5
    assert scores["correlation"].score < 0


@pytest.mark.parametrize(
    ("target", "options", "said"),
    [
        ("prent", {}, "Did you mean parent"),
        (["y"], {}, "name of a column"),
        ("one", {}, "only one class, yes"),
        ("rare", {}, "at least 10 rows, and 4 have the target rare"),
        ("blank", {}, "left out: empty"),
        ("y", {"resamples": 0}, "resamples"),
        ("y", {"threshold": 1.5}, "threshold"),
        ("y", {"method": "halves"}, "subsample, bootstrap"),
        ("y", {"n_jobs": 0}, "n_jobs"),
    ],
)
def test_bad_input(target, options, said):
    more = {"one": ["yes"] * 50, "rare": [0, 1] * 2 + [None] * 46, "blank": [None] * 50}
    with pytest.raises(pp.PerpendError, match=said):
        pp.select(family("classes", rows=50) | more, target, **options)


@pytest.mark.filterwarnings("ignore:No features were selected", "ignore::perpend.PerpendWarning")
@parametrize_with_checks([pp.BlanketSelector(5)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_many_classes():
    x = np.random.default_rng(0).integers(2, size=(2000, 6))
    y = np.random.default_rng(1).permutation(16)[x[:, :4] @ [1, 2, 4, 8]]
    with pytest.warns(pp.PerpendWarning, match="target_kind"):
        pp.BlanketSelector(5).fit(x, y)
    support = pp.BlanketSelector(5, target_kind="categorical").fit(x, y).get_support(indices=True)
    assert support.tolist() == [0, 1, 2, 3]


@pytest.mark.filterwarnings("ignore:These columns look like IDs")
def test_a_pipeline_on_a_raw_frame():
    x = pd.DataFrame(family("mixed", rows=600))
    y = x.pop("y").map({0: "well", 1: "ill"})
    x["parent"] = np.where(x["parent"] > 0, "high", "low")
    x.loc[::20, ["parent", "child"]] = None
    x["name"], x["seen"] = [f"P{n}" for n in range(600)], pd.date_range("2024", periods=600)
    words = OrdinalEncoder(), make_column_selector(dtype_exclude="number")
    pipeline = make_pipeline(
        pp.BlanketSelector(20),
        make_column_transformer(words, remainder="passthrough"),
        HistGradientBoostingClassifier(max_iter=20),
    )
    assert cross_val_score(pipeline, x, y, cv=3).mean() > 0.8
    selector = pipeline.fit(x, y)[0]
    assert set(selector.get_feature_names_out()) >= BLANKET
    pd.testing.assert_frame_equal(selector.transform(x), x.loc[:, selector.get_support()])
    other = pl.from_pandas(x)
    assert pp.BlanketSelector(20).fit_transform(other, y).columns == list(selector.transform(x))
