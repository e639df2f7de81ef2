"""`learn` on curves, interactions and mixed columns, and what it says of directions."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import perpend as pp
from benchmarks.levels import coin
from perpend.learning.regression import Basis, LocationScale


def pairs(g):
    return {frozenset((a, b)) for a, _, b in g.edges}


def settled(learned):
    return {(a, b) for a, mark, b in learned.cpdag.edges if mark == "->"} - {*learned.doubtful}


@pytest.mark.parametrize(
    ("child", "parents"),
    [
        (lambda a, b, e: a**2 + e, "a"),
        (lambda a, b, e: np.sin(2 * a) + np.abs(b) + e / 2, "ab"),
        (lambda a, b, e: a * b + e / 2, "ab"),
        (lambda a, b, e: (0.3 + np.abs(a)) * e, "a"),
        (lambda a, b, e: a + b + e > 0, "ab"),
    ],
    ids=["U shape", "two curves", "product", "variance", "class"],
)
def test_the_default_finds_and_directs_what_is_not_linear(child, parents):
    a, b, e = np.random.default_rng(0).normal(size=(3, 2000))
    learned = pp.learn({"y": child(a, b, e), "a": a, "b": b})
    assert learned.method == "regression"
    assert "curves" in str(learned)
    assert settled(learned) == {(parent, "y") for parent in parents}
    assert len(learned.graph.edges) == len(parents)


@pytest.mark.parametrize("cause", ["normal", "uniform", "lognormal"])
@pytest.mark.parametrize("rows", [300, 10_000])
def test_no_shape_settles_the_wrong_direction(cause, rows):
    rng = np.random.default_rng(rows)
    a, e = stats.zscore(getattr(rng, cause)(size=rows)).clip(max=5), rng.normal(size=rows)
    children = {
        "U shape": a**2 + e,
        "variance": np.exp(a / 2) * e,
        "exponential": np.exp(a + e),
        "skewed noise": 0.3 * a + np.exp(e),
        "mostly zero": (a + e).clip(0),
        "rounded": np.round(20 * (a + e)),
        "count": rng.poisson(np.exp(1 + a / 2)),
    }
    found = {shape: settled(pp.learn({"y": y, "a": a})) for shape, y in children.items()}
    assert [shape for shape, arrows in found.items() if ("y", "a") in arrows] == []
    assert rows < 1000 or any(found.values())


def test_the_location_scale_gain_is_the_mutual_information():
    """Against the true densities, with that of y integrated over a grid of a."""
    a, e = np.random.default_rng(0).normal(size=(2, 4000))

    def density(y, a):
        return stats.norm.pdf(y, np.sin(2 * a), np.exp(a / 3))

    y, grid = np.sin(2 * a) + np.exp(a / 3) * e, stats.norm.ppf((np.arange(500) + 0.5) / 500)
    expected = np.log(density(y, a) / density(y[:, None], grid).mean(axis=1)).sum()
    model = LocationScale(Basis(pp.table({"a": a, "y": y})._dataset.usable()), None)
    assert model.gain(1, [0]) == pytest.approx(expected, rel=0.05)


def test_a_common_cause_that_acts_through_a_curve_invents_an_edge_only_by_bic():
    z, x, y = np.random.default_rng(0).normal(size=(3, 1000))
    table = {"x": z**2 + x, "y": z**2 + y, "z": z}
    assert pairs(pp.learn(table).graph) == pairs(pp.graph("x <- z -> y"))
    by_bic = pp.learn(table, score="bic")
    assert frozenset("xy") in pairs(by_bic.graph)
    assert "Numbers enter linearly" in str(by_bic)


COHORT = {
    "age": {},
    "male": {},
    "exercise": {"age": -0.4},
    "smoker": {"male": 0.9, "age": -0.5},
    "bmi": {"exercise": -0.5, "age": 0.3},
    "diabetes": {"bmi": 1.0, "age": 0.6},
    "ldl": {"bmi": 0.4, "male": 0.5},
    "pressure": {"age": 0.5, "bmi": 0.4, "smoker": 0.5},
    "statin": {"diabetes": 1.5, "ldl": 0.9},
    "glucose": {"diabetes": 1.5},
    "creatinine": {"pressure": 0.4, "diabetes": 0.6},
    "infarct": {"pressure": 0.7, "ldl": 0.6, "smoker": 0.9, "statin": -0.9},
    "cost": {"infarct": 1.5, "statin": 0.5},
}
BINARY = "male", "smoker", "diabetes", "statin", "infarct"


def cohort(seed, rows=4000):
    rng, table = np.random.default_rng(seed), {}
    for name, causes in COHORT.items():
        total = np.zeros(rows) + sum(weight * table[cause] for cause, weight in causes.items())
        table[name] = coin(rng, total - 0.7) if name in BINARY else total + rng.normal(size=rows)
    return pd.DataFrame(table)[rng.permutation(list(table))]


@pytest.mark.parametrize("seed", range(4))
def test_the_settled_directions_of_a_cohort_are_right(seed):
    true = {(cause, name) for name, causes in COHORT.items() for cause in causes}
    learned = pp.learn(cohort(seed))
    found = settled(learned)
    assert ("diabetes", "->", "statin") in learned.cpdag.edges
    assert frozenset(("age", "bmi")) in pairs(learned.graph)  # They cancel given their effects.
    assert not {(b, a) for a, b in found} & true
    assert len(found & true) >= 8


def test_with_few_rows_most_wrong_arrows_are_called_doubtful(tmp_path):
    turned = {(name, cause) for name, causes in COHORT.items() for cause in causes}
    found = [pp.learn(cohort(seed, 500)) for seed in range(10)]
    wrong = sum(len(settled(learned) & turned) for learned in found)
    assert sum(len({*learned.doubtful} & turned) for learned in found) > wrong
    learned = found[0]
    assert "Doubtful" in str(learned)
    assert "so few independent rows" in learned.notes[0]
    assert learned.to_frame().settled.sum() == len(settled(learned))
    with pytest.warns(pp.PerpendWarning, match="are doubtful"):
        pp.write(learned, tmp_path / "g.txt")
    with pytest.warns(pp.PerpendWarning, match="are doubtful"):
        pp.adjustment_sets(learned, "statin", "infarct")


def test_a_few_blanks_change_little():
    frame = cohort(0, 690)
    blanks = np.random.default_rng(0).permutation(frame.size).reshape(frame.shape) < 67
    whole, gappy = (pairs(pp.learn(each).graph) for each in (frame, frame.mask(blanks)))
    assert len(whole) > 12
    assert len(whole ^ gappy) <= 2
    whole, gappy = (pp.select(each, "statin").features for each in (frame, frame.mask(blanks)))
    assert {"diabetes", "ldl"} <= {*whole} & {*gappy}


@pytest.mark.parametrize("states", [list(range(5)), list("vwxyz")], ids=["numbers", "words"])
def test_many_weak_causes(states):
    rng = np.random.default_rng(0)
    codes = rng.integers(5, size=(10_000, 12))
    frame = pd.DataFrame(np.array(states)[codes]).add_prefix("c")
    frame["y"] = coin(rng, 0.35 * (codes[:, :10] - 2).sum(axis=1))
    assert pairs(pp.learn(frame).graph) == {frozenset((f"c{k}", "y")) for k in range(10)}


def confounded():
    c, t, y = np.random.default_rng(0).normal(size=(3, 3000))
    return pd.DataFrame({"c": c, "t": c + t, "y": 3 * c + t + y})


@pytest.mark.parametrize("suffix", [".dot", ".txt"])
def test_a_saved_graph_keeps_its_open_directions(perpend, tmp_path, suffix):
    confounded().to_csv(table := tmp_path / "t.csv", index=False)
    perpend("learn", table, "--output", file := tmp_path / f"g{suffix}")
    assert pp.read_graph(file) == pp.graph("c -- t -- y -- c")
    _, out, error = perpend("adjust", file, "t", "y")
    assert "direction" in out + error
    assert "empty set" not in out


def test_tiers_settle_directions_and_with_them_the_adjustment():
    with pytest.raises(pp.PerpendError, match="leaves every direction open"):
        pp.adjustment_sets(pp.learn(confounded()), "t", "y")
    learned = pp.learn(confounded(), tiers=["c", "t", "y"])
    assert learned.cpdag == pp.graph("c -> t -> y <- c")
    assert list(pp.adjustment_sets(learned, "t", "y")) == [{"c"}]


def test_tiers_hold_against_the_data():
    a, e = np.random.default_rng(0).normal(size=(2, 1000))
    assert settled(pp.learn({"a": a, "y": a**2 + e}, tiers=["y", "a"])) == {("y", "a")}


def test_strengths_tell_a_firm_edge_from_a_faint_one():
    a, b, c = np.random.default_rng(0).normal(size=(3, 1000))
    c -= np.polyval(np.polyfit(a, c, 1), a)
    table = {"a": a, "b": a + b, "c": 0.1 * a + c}
    learned = pp.learn(table, resamples=40, n_jobs=2)
    assert learned.strength["a", "b"] == learned.strength["b", "a"] == 1
    assert 0.1 < learned.strength["a", "c"] < 0.9
    assert learned.to_dict() == pp.learn(table, resamples=40, n_jobs=1).to_dict()
    frame = learned.to_frame()
    assert frame.strength.tolist() == [learned.strength[edge] for edge in learned.graph.edges]
    assert pp.learn(table).strength is None
