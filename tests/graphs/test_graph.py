import pickle
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given, settings

import perpend as pp
from tests.oracles import separation as oracle
from tests.oracles.graphs import Plain, random_question, seeded


@pytest.mark.parametrize(
    ("text", "kind"),
    [("a", "dag"), ("a <-> b", "admg"), ("a -- b", "undirected"), ("a -- b -> c", "pdag")],
)
def test_kinds(text, kind):
    assert pp.graph(text).kind == kind


def test_a_graph_is_a_value():
    g = pp.graph("b <- a; c <-> b; a [latent]")
    assert (g.nodes, g.edges) == (("b", "a", "c"), (("a", "->", "b"), ("c", "<->", "b")))
    same = pp.graph([("b", "<->", "c"), ("a", "b")], latent="a")
    assert len({g, same, pickle.loads(pickle.dumps(g))}) == 1
    assert g != pp.graph(g, selected="c")
    assert not g.selected
    with pytest.raises(AttributeError):
        g.nodes = ()
    with pytest.raises(pp.PerpendError, match=r"perpend\.graph"):
        pp.Graph("a -> b")


def test_from_networkx():
    source = nx.DiGraph([(1, 2), (2, "c")])
    source.add_node("lone", latent=True, pos=(1, 2))
    g = pp.graph(source)
    assert g == pp.graph("1 -> 2 -> c; lone [latent]")
    assert g.positions["lone"] == (1, 2)
    source.add_node("lone", latent="maybe", pos=(1, 2, 3))
    with pytest.warns(pp.PerpendWarning, match="not read.*latent"):
        assert not pp.graph(source).latent
    assert pp.graph(nx.path_graph(3)) == pp.graph("0 -- 1 -- 2")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("z -> a -> b -> c -> a; c -> d", "cycle: a → b → c → a"),
        ("a -> a", "cycle: a → a"),
        ("a -> b; b -> a", "cycle: a → b → a"),
        ("a <-> a", "itself: a ↔ a"),
        ("a -- b; b -> a", "also joined by an undirected edge"),
        (nx.DiGraph([(1, "1")]), "both be named 1"),
        ([("a", "b"), ("a", "=>", "b")], "Item 1"),
        (["ab"], "Item 0"),
        ({"a": ["b"]}, "type dict"),
        (None, "type NoneType"),
    ],
)
def test_refusals(both_ways, source, message):
    with pytest.raises(pp.PerpendError, match=message):
        pp.graph(source)


def test_a_long_cycle_is_printed_in_short():
    with pytest.raises(pp.PerpendError, match="49,961 more nodes"):
        pp.graph((f"n{i}", f"n{(i + 1) % 50_000}") for i in range(50_000))


@settings(max_examples=300)
@given(seeded())
def test_partially_directed_graphs_are_answered_exactly_when_they_stand_for_a_dag(both_ways, rng):
    nodes = tuple(rng.sample("abcdef", 6))
    pairs = rng.sample(list(combinations(nodes, 2)), rng.randint(3, 9))
    marks = ["->", "--", *rng.choices(["->", "--", "--"], k=7)]
    plain = Plain(
        tuple("abcdef"), tuple((a, m, b) for (a, b), m in zip(pairs, marks, strict=False))
    )
    g, question = plain.build(), random_question(rng, plain)
    if dags := plain.extensions():
        assert {oracle.separated(dag, *question) for dag in dags} == {pp.separated(g, *question)}
    else:
        with pytest.raises(pp.PerpendError, match="stands for no DAG"):
            pp.separated(g, *question)


def test_undirected_edges_beside_hidden_causes():
    assert pp.separated(pp.graph("a -- b -> c <-> d"), "a", "d", "b")
    with pytest.raises(pp.PerpendError, match="at b an undirected edge meets an arrowhead"):
        pp.separated(pp.graph("a -- b <-> c"), "a", "c")


def test_the_builders():
    assert pp.example("hmm-2") == pp.graph("z1 -> {x1 z2}; z2 -> x2")
    assert pp.example("Grid-2x2") == pp.graph("x1_1 -- x1_2 -- x2_2 -- x2_1 -- x1_1")
    noisy = pp.pixel_grid(3, 3, noisy=True)
    assert pp.blanket(noisy, "x2_2") == {"x1_2", "x2_1", "x2_3", "x3_2", "y2_2"}


@pytest.mark.parametrize(
    ("name", "message"),
    [("dimond", "Did you mean diamond"), ("hmm-0", "from 1 up"), ("grid-99999x9999", "at most")],
)
def test_bad_examples(name, message):
    with pytest.raises(pp.PerpendError, match=message):
        pp.example(name)
