"""A column that the caller names is used, whatever it looks like and however it is spelt."""

import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import perpend as pp
from perpend.cli._main import run

RNG = np.random.default_rng(0)
DOSE = np.arange(10, 301, 10)
TRIAL = pd.DataFrame(
    {"dose": DOSE, "effect": DOSE / 30 + RNG.normal(size=30), "noise": RNG.normal(size=30)}
)
COMPOSED, DECOMPOSED = "caf\u00e9", "cafe\u0301"


@pytest.fixture(params=["frame", "table", "file"])
def trial(request, tmp_path):
    if request.param == "frame":
        return TRIAL
    TRIAL.to_csv(tmp_path / "trial.csv", index=False)
    read = pp.table(TRIAL) if request.param == "table" else pp.read_table(tmp_path / "trial.csv")
    assert dict(read.left_out) == {"dose": "id"}
    return read


def test_every_job_uses_a_named_dose_as_a_number(trial):
    told, g = pp.table(TRIAL, numeric="dose"), pp.graph("dose -> effect; noise")
    for question in (("dose", "effect"), ("noise", "effect", "dose")):
        found = pp.ci_test(trial, *question)
        assert found.p_value == pytest.approx(pp.ci_test(told, *question).p_value)
    assert pp.falsify(pp.graph("dose; effect"), trial).rejected == (pp.Statement("dose", "effect"),)
    assert pp.bic(g, trial) == pytest.approx(pp.bic(g, told))
    assert len(pp.fit(pp.graph("dose"), trial).states["dose"]) == 30
    for rules in ({"required": "dose -> effect"}, {"tiers": ["dose", "effect"]}):
        assert ("dose", "->", "effect") in pp.learn(trial, **rules).cpdag.edges
    assert "dose" in pp.learn(trial, forbidden="effect -> dose").graph.nodes
    assert pp.select(trial, "dose").features == ("effect",)
    assert pp.select(trial, "effect", keep="dose").frequency["dose"] == 1
    assert pp.learn(trial).graph.nodes == ("effect", "noise")


@pytest.mark.parametrize(
    "words",
    [
        ["test", "trial.csv", "dose", "effect"],
        ["test", "dose -> effect; noise", "trial.csv"],
        ["learn", "trial.csv", "--tiers", "dose; effect"],
        ["learn", "trial.csv", "--require", "dose -> effect"],
        ["select", "trial.csv", "--target", "dose"],
        ["select", "trial.csv", "--target", "effect", "--keep", "dose"],
    ],
)
def test_so_does_every_command(words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    TRIAL.to_csv("trial.csv", index=False)
    assert run([*words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["table"]["columns"]["dose"]["kind"] == "numeric"


def test_a_selector_uses_what_it_is_to_keep():
    selector = pp.BlanketSelector(keep="dose").fit(TRIAL[["dose", "noise"]], TRIAL["effect"])
    assert selector.frequency_[0] == 1


@pytest.mark.parametrize(
    ("name", "values", "guess", "kind"),
    [
        ("x", np.arange(20240101, 20240121).repeat(5), "date", "numeric"),
        ("x", ["1.2.10", "1.3.10"] * 50, "date", "categorical"),
        ("x", np.array(["2024-01-01", "2024-06-01"] * 50, "M8[ns]"), "date", "categorical"),
        ("x", [f"a note {n % 60}" for n in range(100)], "text", "categorical"),
        ("x", [f"w{n % 60}" for n in range(100)], "id", "categorical"),
        ("x", 1_700_000_000 * 10**9 + (10**9 + 1) * np.arange(100), "id", "numeric"),
        ("lot_id", np.arange(100) % 25, "id", "categorical"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*repeated ID")
def test_each_guess_gives_way(name, values, guess, kind):
    rows = {name: values, "y": RNG.normal(size=100)}
    assert dict(pp.table(rows).left_out) == {name: guess}
    for source in (rows, pp.table(rows)):
        assert pp.falsify(pp.graph([(name, "y")]), source).table.kinds[name] == kind


def test_what_is_no_guess_stands():
    assert "ignored" in pp.ci_test(pp.table(TRIAL, ignore="dose"), "dose", "effect").reason
    rows = {"x": [f"w{n}" for n in range(1001)], "y": RNG.normal(size=1001)}
    assert "too many categories" in pp.ci_test(rows, "x", "y").reason


def test_missing_values_are_examined_with_the_named_column():
    rows = TRIAL.assign(effect=TRIAL["effect"].mask(DOSE % 70 == 0))
    found = pp.ci_test(rows, "dose", "effect")
    assert (found.rows, found.p_value < 0.001) == (26, True)


def test_a_pickled_selector_keeps_no_values_of_an_id():
    rows = TRIAL.assign(dose=DOSE + 123_000)
    with pytest.warns(pp.PerpendWarning, match="look like IDs"):
        selector = pp.BlanketSelector().fit(rows[["dose", "noise"]], rows["effect"])
    assert np.float64(123_010).tobytes() not in pickle.dumps(selector)


@pytest.mark.parametrize(
    "make",
    [
        list,
        pd.Series,
        pd.Categorical,
        pa.array,
        lambda words: pa.array(words).dictionary_encode(),
        lambda words: pl.Series(words, dtype=pl.Categorical),
    ],
)
@pytest.mark.parametrize("options", [{}, {"categorical": "x"}])
@pytest.mark.parametrize("others", [[], ["tea"], ["x", "X y"], [f"w{n}" for n in range(12)]])
def test_composed_and_decomposed_accents_are_one_category(make, options, others):
    read = pp.table({"x": make([DECOMPOSED, COMPOSED, *others] * 9)}, **options)
    assert sorted(read._dataset.columns["x"].states) == sorted([COMPOSED, *others])


def test_a_lone_spelling_stays_and_options_take_either():
    rows = {"x": [DECOMPOSED, "tea", "water"] * 2}
    assert pp.table(rows).to_dict()["columns"]["x"]["states"][0] == DECOMPOSED
    for word in (COMPOSED, DECOMPOSED):
        assert pp.table(rows, missing=word).to_dict()["columns"]["x"]["missing"] == 2
    visits = {"g": [COMPOSED, DECOMPOSED, "tea"], "x": [0.5, 1, 2]}
    assert pp.table(visits, groups="g").to_dict()["groups"]["count"] == 2


@pytest.mark.parametrize(("header", "asked"), [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)])
def test_a_column_is_found_under_either_spelling(header, asked):
    rows = pd.DataFrame({header: ["a", "b"] * 30, "y": ["u", "v"] * 30, "z": [0, 0, 1] * 20})
    for source in (rows, pp.table(rows)):
        assert pp.ci_test(source, asked, "y").p_value < 0.001
        assert pp.fit(pp.graph([(asked, "y")]), source).nodes == (asked, "y")
        assert pp.learn(source, required=[(asked, "y")]).graph.edges == ((asked, "->", "y"),)
        assert pp.select(source, asked).features == ("y",)
        with pytest.raises(pp.PerpendError, match="two Unicode forms"):
            pp.ci_test(source, asked, header)
    assert dict(pp.table(rows, ignore=asked).left_out) == {header: "ignored"}
    selector = pp.BlanketSelector(keep=asked).fit(rows[[header, "y"]], rows["z"])
    assert selector.get_support().tolist() == [True, False]
    with pytest.raises(pp.PerpendError, match="both called"):
        pp.table({header: [1, 2], asked: [3, 4]})
