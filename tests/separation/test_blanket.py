import pickle

import pytest
from hypothesis import given, settings

import perpend as pp
from tests.oracles import separation as oracle
from tests.oracles.graphs import random_graph, seeded


@settings(max_examples=200)
@given(seeded())
def test_the_blanket_is_the_smallest_screen(both_ways, rng):
    plain = random_graph(rng, most=7)
    node = rng.choice(plain.askable)
    found = pp.blanket(plain.build(), node)
    assert found == oracle.blanket(plain.ruled(), node)
    for role, right in (("parent", plain.parents(node)), ("child", plain.children(node))):
        assert {m for m in found if found.roles[m] == role} == right & set(plain.observed)
    assert all(f"  {member} " in str(found) for member in found)


def test_each_role_is_shown_with_its_tie():
    g = pp.graph("p -> x -> c <- s; x <-> w; x <- h -> far; h [latent]")
    assert str(pp.blanket(g, "x")).splitlines()[1:] == [
        "  p    parent      x ← p",
        "  c    child       x → c",
        "  w    confounded  x ↔ w",
        "  s    spouse      x → c ← s",
        "  far  indirect    x ← h → far",
        "Latent, and so never a member: h.",
    ]


def test_a_blanket_is_a_frozenset_that_keeps_its_roles():
    found = pickle.loads(pickle.dumps(pp.blanket(pp.example("diamond"), "B")))
    assert found | {"E"} == {"A", "C", "D", "E"}
    assert (found.node, found.roles["C"]) == ("B", "spouse")


def test_a_blanket_does_not_carry_its_graph():
    assert len(pickle.dumps(pp.blanket(pp.hidden_markov_chain(5000), "z9"))) < 1000


def test_a_selected_node_has_no_blanket():
    with pytest.raises(pp.PerpendError, match="s is a selected node"):
        pp.blanket(pp.graph("a -> s; s [selected]"), "s")
