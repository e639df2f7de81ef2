import pytest
from hypothesis import given, settings

import perpend as pp
from tests.oracles.graphs import random_graph, seeded


@settings(max_examples=150)
@given(seeded())
def test_relatives_against_their_definitions(both_ways, rng):
    plain = random_graph(rng)
    g = plain.build()
    definitions = {
        g.parents: plain.parents,
        g.children: plain.children,
        g.descendants: plain.descendants,
        g.ancestors: lambda node: plain.ancestors([node]),
        g.neighbours: lambda node: {v for v in plain.nodes if {v, node} in plain.skeleton},
    }
    several = rng.sample(plain.nodes, rng.randint(0, 3))
    for method, definition in definitions.items():
        for node in plain.nodes:
            assert method(node) == definition(node) - {node}
        assert method(several) == set().union(*map(definition, several)) - set(several)

    order = g.topological_order()
    assert sorted(order) == sorted(plain.nodes)
    assert all(order.index(a) < order.index(b) for a, mark, b in plain.edges if mark == "->")


def test_a_graph_that_answers_no_question_still_has_relatives():
    g = pp.graph("a -> b -- c <- d")
    assert (g.descendants("a"), g.neighbours("b")) == ({"b"}, {"a", "c"})
    assert g.topological_order() == ("a", "d", "b", "c")


@pytest.mark.parametrize("name", ["parents", "children", "ancestors", "descendants", "neighbours"])
def test_a_misspelt_node(name):
    with pytest.raises(pp.PerpendError, match="Did you mean smoke"):
        getattr(pp.example("asia"), name)("smok")
