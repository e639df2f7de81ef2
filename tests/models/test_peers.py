import warnings

import networkx as nx
import numpy as np
import pytest

import perpend as pp
from tests.formats.samples import MODEL, C

with warnings.catch_warnings(action="ignore"):
    import pyagrum
    from pgmpy.base import ADMG, MAG, PDAG
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork

MARKOV = pp.MarkovNetwork([("a, b", C[:, :, 0]), ("b, a", C[:, :, 1].T), ("c, b", C[:, :, 1])])


def test_networkx_both_ways():
    g = pp.graph('u [latent, pos="1,2"]; u -> a; lone')
    made = pp.to_networkx(g)
    assert (type(made), list(made.edges)) == (nx.DiGraph, [("u", "a")])
    assert (pp.graph(made), pp.graph(made).positions) == (g, g.positions)
    assert type(pp.to_networkx(pp.graph("a -- b"))) is nx.Graph
    mixed = pp.graph("a -> b; a <-> b; x -- y")
    with pytest.warns(pp.PerpendWarning, match="each way"):
        assert pp.graph(pp.to_networkx(mixed)) == mixed


def test_functions_take_the_objects_of_peers():
    for peer in (nx.DiGraph([("a", "c"), ("b", "c")]), pp.to_pgmpy(MODEL), pp.to_pyagrum(MODEL)):
        assert pp.separated(peer, "a", "b")
        assert list(pp.explain(peer, "a", "b", "c").path) == ["a", "c", "b"]
        assert pp.blanket(peer, "a") == {"b", "c"}
        assert pp.verify(peer, "a", "b").separated
        assert pp.equivalent(peer, MODEL)
    for peer in (pp.to_pgmpy(MODEL), pp.to_pyagrum(MODEL)):
        assert dict(pp.infer(peer)["c"]) == dict(pp.infer(MODEL)["c"])
        assert pp.gap(peer, "a", "c") == pp.gap(MODEL, "a", "c")
        assert pp.factorize(peer).parameters == 9
        assert pp.sample(peer, 3)["c"].tolist() == pp.sample(MODEL, 3)["c"].tolist()


def test_mixed_graphs_of_pgmpy():
    assert pp.graph(PDAG([("a", "b")], [("c", "d")])) == pp.graph("a -> b; c -- d")
    assert pp.graph(ADMG([("a", "b")], [("b", "c")])) == pp.graph("a -> b <-> c")


@pytest.mark.parametrize("model", [MODEL, MARKOV], ids=["bayesian", "markov"])
def test_peers_compute_the_same(model):
    state = model.states["c"][1]
    right = pytest.approx(list(pp.infer(model, {"c": state})["b"].values()))
    with warnings.catch_warnings(action="ignore"):
        values = VariableElimination(pp.to_pgmpy(model)).query(["b"], {"c": state}).values
    assert values / values.sum() == right
    assert pyagrum.getPosterior(pp.to_pyagrum(model), target="b", evs={"c": 1}).tolist() == right
    for made in (pp.to_pgmpy(model), pp.to_pyagrum(model)):
        assert list(pp.infer(pp.model(made), {"c": state})["b"].values()) == right
        assert model is MARKOV or pp.model(made) == model


def test_a_model_built_in_pyagrum():
    peer = pyagrum.fastBN("a[3]->c[4]<-b{u|v}")
    row = pp.full_conditional(pp.model(peer), "c", {"a": 2, "b": "u"})
    assert list(row.values()) == pytest.approx(peer.cpt("c")[{"a": 2, "b": "u"}])


def test_pgmpy_may_order_the_states_anew_in_each_cpt():
    peer = DiscreteBayesianNetwork([("a", "b")])
    peer.add_cpds(TabularCPD("a", 2, [[0.3], [0.7]], state_names={"a": ["t", "f"]}))
    with pytest.raises(pp.PerpendError, match="b has no CPT"):
        pp.model(peer)
    names = {"a": ["f", "t"], "b": [0, 1]}
    peer.add_cpds(TabularCPD("b", 2, [[0.1, 0.8], [0.9, 0.2]], ["a"], [2], names))
    assert np.array_equal(pp.model(peer).table("b"), [[0.8, 0.2], [0.1, 0.9]])


def test_an_object_says_what_its_file_would():
    peer = nx.DiGraph([("u", "x", {"weight": 2.5}), ("u", "y"), ("x", "y")])
    peer.nodes["u"]["observed"] = "no"
    assert list(pp.adjustment_sets(peer, "x", "y")) == []
    assert pp.to_networkx(peer).edges["u", "x"] == {"weight": 2.5}


def test_graphs_whose_edges_would_be_misread_are_refused():
    ancestral = MAG(ebunch=[("a", "c", "-", ">")])
    undirected = nx.Graph([("b", "a", {"type": "directed"})])
    for peer in (ancestral, pyagrum.DAG(), undirected):
        with pytest.raises(pp.PerpendError, match=r"not supported|which way|no direction"):
            pp.graph(peer)
