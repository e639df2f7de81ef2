"""Results as data frames."""

import pickle
import sys

import numpy as np
import pytest

import perpend as pp
from perpend.data import as_table, dataset_of

ROWS = {"a": ["x", None, "y", "x"], "b": [0.25, 1.5, None, 7.75], "n": [1, 2, 3, 4], "g": [*"qpqp"]}


def test_a_table_can_be_read_back():
    read = pp.table(ROWS, weights="n", groups="g")
    frame = read.to_frame()
    assert frame["a"].cat.codes.tolist() == [0, -1, 1, 0]
    assert (frame["n"].tolist(), frame["g"].tolist()) == ([1, 2, 3, 4], [1, 0, 1, 0])
    assert pp.table(frame, weights="n", groups="g").to_dict() == read.to_dict()
    frame.loc[0, "b"] = 9
    assert read.to_frame()["b"][0] == 0.25


def test_a_table_without_rows_keeps_only_its_summary():
    read = pp.table(ROWS | {"id": ["s1", "s2", "s3", "s4"]}, weights="n", groups="g")
    pickled = pickle.dumps(as_table(dataset_of(read).without_rows()))
    assert np.float64(7.75).tobytes() in pickle.dumps(read)
    assert np.float64(7.75).tobytes() not in pickled
    bare = pickle.loads(pickled)
    assert (len(bare), bare.to_dict()) == (4, read.to_dict())
    assert bare._dataset.brief_summary() == read._dataset.brief_summary()
    assert "1 missing" in str(bare)
    for job in (pp.Table.to_frame, pp.table, pp.learn, lambda t: pp.ci_test(t, "a", "b")):
        with pytest.raises(pp.PerpendError, match="keeps only the summary"):
            job(bare)


def test_posteriors_and_distributions():
    model = pp.example_model("asia")
    result = pp.infer(model, {"xray": "yes"})
    frame = result.to_frame().set_index(["node", "state"])
    assert frame["probability"].to_dict() == {
        (node, state): chance for node in result for state, chance in result[node].items()
    }
    joint = result.joint(["lung", "tub"])
    assert joint.to_frame().set_index(["lung", "tub"])["probability"].to_dict() == dict(joint)
    gibbs = pp.infer(model, method="gibbs")
    assert gibbs.to_frame()["standard_error"][0] == gibbs.standard_error["asia"]["yes"]


def test_a_node_named_probability():
    frame = pp.infer(pp.random_model(pp.graph("probability -> b")))["probability"].to_frame()
    assert list(frame) == ["probability", "probability_"]


def test_blankets_paths_proofs_and_audits():
    g = pp.example("diamond")
    members = [["A", "parent"], ["D", "child"], ["C", "spouse"]]
    assert pp.blanket(g, "B").to_frame().to_numpy().tolist() == members
    steps = next(pp.paths(pp.graph("a -> b <- c"), "a", "c")).to_frame()
    assert steps[["node", "role", "open"]].to_numpy().tolist() == [["b", "collider", False]]
    proof = pp.implies(["x ⊥ y", "x ⊥ w | y"], "x ⊥ w").to_frame()
    assert proof.iloc[2].tolist() == [3, "x ⊥ w, y", "contraction", (1, 2)]
    audit = pp.audit(pp.example_model("collider"), pp.graph("quake -> shake -> truck"))
    assert audit.to_frame()["gap"].tolist() == [finding.gap for finding in audit] != []


def test_without_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(pp.PerpendError, match="pip install pandas"):
        pp.blanket(pp.example("diamond"), "B").to_frame()


def test_a_summary_that_was_pickled_with_its_fields_on_the_table():
    read = pp.table(ROWS, weights="n", groups="g")
    bare = dataset_of(read).without_rows()
    fields = {"_columns": bare.columns, "_rows": 4, "_notes": bare.notes, "_has_rows": False}
    old = pp.Table.__new__(pp.Table)
    old.__setstate__(fields | {"_total": bare.total, "_group_count": bare.group_count})
    assert old.to_dict() == read.to_dict()
    with pytest.raises(pp.PerpendError, match="keeps only the summary"):
        old.to_frame()
