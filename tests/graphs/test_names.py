"""Nodes that are not strings, and names that are nearly the same."""

import networkx as nx
import numpy as np
import pytest

import perpend as pp


@pytest.mark.parametrize("convert", [pp.graph, lambda source: source])
@pytest.mark.parametrize("number", [int, np.int64, np.uint8])
def test_integer_nodes(convert, number):
    g = convert(nx.DiGraph([(2, 0), (0, 1)]))
    zero, one, two = map(number, range(3))
    assert not pp.separated(g, two, one)
    for given in (zero, [zero], (zero,), {zero}, np.array([zero]), range(1), "0"):
        assert pp.separated(g, two, one, given)
    assert pp.explain(g, two, one).path == ("2", "0", "1")
    assert pp.connected(g, two, zero) == set()
    assert (pp.blanket(g, two).node, pp.blanket(g, two)) == ("2", {"0"})
    assert pp.smallest_separator(g, two, one, may=[zero], cost={zero: 2}) == {"0"}
    assert pp.graph(g, latent=zero).latent == {"0"}
    assert pp.moralize(g, ancestors_of=zero).neighbours(zero) == {"2"}


@pytest.mark.parametrize("convert", [pp.graph, lambda source: source])
def test_tuple_nodes(convert):
    grid = convert(nx.grid_2d_graph(3, 3))
    assert pp.separated(grid, (0, 0), (2, 2), given=[(0, 1), (1, 0)])
    assert pp.separated(grid, (0, 0), ((2, 2), (1, 1)), given=((0, 1), (np.int64(1), 0)))
    assert not pp.separated(grid, (0, 0), (2, 2), given=(0, 1))
    assert pp.blanket(grid, (0, 0)) == {"(0, 1)", "(1, 0)"}
    with pytest.raises(pp.PerpendError, match=r'no node "\(3, 3\)"'):
        pp.separated(grid, (0, 0), (3, 3))


@pytest.mark.parametrize("pair", [(0, 1), ("a", "b")])
def test_a_tuple_that_is_both_a_node_and_a_set_is_refused(pair):
    g = pp.graph(nx.Graph([("x", pair), (pair, "y"), pair]))
    with pytest.raises(pp.PerpendError, match="so is each of its members"):
        pp.separated(g, "x", "y", pair)
    assert pp.separated(g, "x", "y", [pair])
    assert not pp.separated(g, "x", "y", list(pair))


@pytest.mark.parametrize("node", [True, 1.0])
def test_what_merely_equals_an_integer_is_no_node(node):
    with pytest.raises(pp.PerpendError, match="is not one"):
        pp.separated(nx.path_graph(3), 0, 2, [node])


@pytest.mark.parametrize(
    "source",
    [
        "smoke -> lung; Lung -> xray",
        "smoke -> lung; ｌｕｎｇ -> xray",
        [("smoke", "lung"), ("LUNG", "肺")],
        nx.DiGraph([("smoke", "lung"), ("Lung", "xray")]),
    ],
)
def test_similar_names_get_one_warning(source):
    with pytest.warns(pp.PerpendWarning, match=r"different nodes: \{lung, \w+\}\.") as caught:
        g = pp.graph(source)
    assert len(caught) == 1
    assert len(pp.moralize(pp.graph(g, latent="smoke")).nodes) == 4


@pytest.mark.parametrize("suffix", ["dagitty", "dot", "gml", "graphml", "tetrad", "csv", "bif"])
def test_similar_names_in_a_file(suffix, tmp_path):
    with pytest.warns(pp.PerpendWarning):
        g = pp.graph("smoke -> lung; Lung -> xray")
    pp.write(pp.random_model(g) if suffix == "bif" else g, file := tmp_path / f"g.{suffix}")
    with pytest.warns(pp.PerpendWarning, match="only in case"):
        assert pp.read_graph(file) == g


def test_integer_nodes_in_adjustment_models_and_pictures():
    confounded = nx.DiGraph([(2, 0), (2, 1), (0, 1)])
    assert list(pp.adjustment_sets(confounded, 0, 1)) == [{"2"}]
    assert "Shown: 2 of the 3 nodes" in pp.draw(confounded, nodes=[0, 1]).svg
    marginal = pp.infer(pp.random_model(confounded, states={0: 3}))[0]
    assert (marginal.nodes, len(marginal)) == (("0",), 3)


@pytest.mark.parametrize("latent", [(), "a"])
def test_similar_names_in_a_model_warn(latent):
    with pytest.warns(pp.PerpendWarning, match="differ only in case"):
        pp.MarkovNetwork({("a", "A"): [[1, 2], [3, 4]]}, latent=latent)
    with pytest.warns(pp.PerpendWarning, match="differ only in case"):
        pp.BayesianNetwork({"a": 0.5, "A": 0.2}, latent=latent)


def test_similar_names_in_the_file_of_a_model_warn(tmp_path):
    pp.write(pp.BayesianNetwork({"lung": 0.5, "other": 0.2}), file := tmp_path / "m.bif")
    file.write_text(file.read_text().replace("other", "Lung"))
    with pytest.warns(pp.PerpendWarning, match="differ only in case"):
        pp.read_model(file)


def test_one_integer_or_tuple_node_for_a_whole_batch():
    grid, wall = nx.grid_2d_graph(2, 3), [(0, 1), (1, 1)]
    assert pp.separated_many(grid, (0, 2), [(1, 0)] * 2, [wall, []]).tolist() == [True, False]
    chain = nx.DiGraph([(10, 20), (20, 30)])
    assert pp.separated_many(chain, 10, [30, 30], [[20], []]).tolist() == [True, False]


def test_positions_that_are_not_the_integer_nodes_warn():
    collider = nx.DiGraph([(2, 0), (1, 0)])
    assert pp.separated_many(collider, [2], [1]).tolist() == [True]
    with pytest.warns(pp.PerpendWarning, match="holds positions"):
        assert pp.separated_many(collider, np.array([2]), np.array([1])).tolist() == [False]


def test_integer_nodes_in_evidence_and_blankets():
    model = pp.random_model(nx.DiGraph([(0, 1)]))
    assert pp.full_conditional(model, 0, {1: 0}) == pp.full_conditional(model, "0", {"1": 0})
    assert 0 in pp.blanket(model, 1)
    assert 1 not in pp.blanket(model, 1)
    for evidence in ({0: "nope"}, {0: [1, 2, 3]}, {0: "1", "0": "0"}):
        with pytest.raises(pp.PerpendError):
            pp.infer(model, evidence)
