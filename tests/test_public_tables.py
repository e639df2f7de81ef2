"""The tables in ../shared/data, read as they stand."""

import re

import pytest

import perpend as pp

pytestmark = pytest.mark.filterwarnings("ignore:Line 1 looks like data")


@pytest.mark.parametrize(
    ("name", "rows", "categorical", "numeric", "target", "telling"),
    [
        ("coronary.csv", 1841, 6, 0, "Family", "M. Work"),
        ("german.data", 1000, 18, 3, "V21", "V1"),
        ("marks.csv", 88, 0, 5, "STAT", "ALG"),
        ("processed.cleveland.data", 303, 9, 5, "Target", "Thal"),
        ("sachs.2005.continuous.txt", 7466, 0, 11, "raf", "mek"),
        ("sachs.2005.discrete.txt", 5400, 11, 0, "raf", "mek"),
    ],
)
def test_every_table(data, name, rows, categorical, numeric, target, telling):
    table = pp.read_table(data / "tables" / name)
    kinds = list(table.kinds.values())
    assert (len(table), kinds.count("categorical"), kinds.count("numeric")) == (
        rows,
        categorical,
        numeric,
    )
    assert telling in pp.select(table, target, 20).features
    assert pp.learn(table, score="bic").score > pp.bic(pp.graph([], nodes=table.columns), table)
    learned = pp.learn(table)
    assert {telling, target} in [{a, b} for a, _, b in learned.graph.edges]
    assert len(pp.falsify(learned, table).tests) == len(list(pp.independencies(learned)))


@pytest.mark.parametrize("name", ["coronary.csv", "marks.csv"])
def test_bnlearns_scores(data, name):
    line = next(each for each in (data / "EXPECTED.tsv").read_text().splitlines() if name in each)
    score, model = re.search(r"BIC\S* (\S+): (.*\])", line).groups()
    families = re.findall(r"\[([^|\]]+)\|([^\]]+)", model)
    g = pp.graph([(parent, node) for node, parents in families for parent in parents.split(":")])
    table = pp.read_table(data / "tables" / name)
    assert pp.bic(g, table) == pytest.approx(float(score), abs=1e-3)
    assert pp.learn(table).score >= float(score) - 1e-3


def test_the_heart_report(data, perpend):
    code, out, err = perpend(
        "select", data / "tables" / "processed.cleveland.data", "--target", "Target"
    )
    assert (code, err) == (0, "")
    chosen = out.split("Not chosen")[0]
    assert [name for name in ("Thal", "NOMV", "CPT", "Oldpeak") if name not in chosen] == []
    assert "Rows used: 303 of 303" in out
    assert "NOMV (4), Thal (2)" in out


def test_alarm_passes_its_own_sample_and_a_cut_edge_is_found(data):
    model = pp.read_model(data / "networks" / "alarm.bif.gz")
    table = pp.table(pp.sample(model, 5000))
    assert pp.falsify(model, table).rejected == ()
    cut = pp.graph([edge for edge in model.graph.edges if edge != ("TPR", "->", "BP")])
    assert ("TPR", "->", "BP") in pp.falsify(cut, table).repairs[0].edges
