import pickle
from itertools import combinations, islice

import pytest
from hypothesis import given, settings

import perpend as pp
from tests.oracles import logic
from tests.oracles import separation as oracle
from tests.oracles.graphs import Plain, random_graph, seeded

pytestmark = pytest.mark.usefixtures("both_ways")


def as_pairs(statements):
    listed = [(s.x | s.y, s.given) for s in statements]
    assert len(listed) == len(set(listed))
    return set(listed)


@settings(max_examples=80)
@given(seeded())
def test_each_kind_against_every_subset(rng):
    graph = random_graph(rng, most=7)
    g, right = graph.build(), oracle.statements(graph)
    assert as_pairs(pp.independencies(g, "all")) == right

    testable = as_pairs(pp.independencies(g))
    assert sorted(sorted(pair) for pair, _ in testable) == sorted(map(sorted, dict(right)))
    assert testable <= right
    assert not any(p == pair and z < given for pair, given in testable for p, z in right)

    local = list(pp.independencies(g, "local"))
    assert {(frozenset((*s.x, b)), s.given) for s in local for b in s.y} <= right
    assert len(local) == len(set(local))


@settings(max_examples=30)
@given(seeded())
def test_all_follows_from_the_local_statements(rng):
    graph = random_graph(rng, kinds=("dag", "undirected", "pdag"), most=5, flags=False)
    g = graph.build()
    derived = logic.closure(pp.independencies(g, "local"), positive=g.kind == "undirected")
    assert logic.pairwise(derived) == oracle.statements(graph)


def test_local_statements_are_the_textbook_ones():
    assert list(map(str, pp.independencies(pp.example("diamond"), "local"))) == [
        "B ⊥ C | A",
        "D ⊥ A | B, C",
        "E ⊥ A, B, C | D",
    ]
    cycle = pp.graph("A -- B -- C -- D -- A")
    assert list(map(str, pp.independencies(cycle, "local"))) == ["A ⊥ C | B, D", "B ⊥ D | A, C"]


def test_a_list_longer_than_one_call_of_the_kernel():
    g = pp.hidden_markov_chain(20)
    statements = list(pp.independencies(g))
    joined = {frozenset(edge[::2]) for edge in g.edges}
    pairs = [pair for pair in map(frozenset, combinations(g.nodes, 2)) if pair not in joined]
    assert [s.x | s.y for s in statements] == pairs
    assert all(len(s.given) == 1 and pp.separated(g, *s) for s in statements)


@pytest.mark.parametrize("kind", ["testable", "local", "all"])
def test_the_lists_are_lazy(kind):
    g = pp.hidden_markov_chain(1_000)
    assert all(pp.separated(g, *s) for s in islice(pp.independencies(g, kind), 3))
    assert list(pp.independencies(pp.graph("a"), kind)) == []


def test_an_unknown_kind():
    with pytest.raises(pp.PerpendError, match="'basis' is not one of testable, local, all"):
        pp.independencies(pp.example("chain"), "basis")


def test_a_statement_is_a_symmetric_value():
    statement = pp.Statement("wind speed", ["b", "a"], "z")
    mirrored = pp.Statement({"a", "b"}, "wind speed", ["z"])
    assert {statement} == {mirrored} == {pickle.loads(pickle.dumps(statement))}
    assert (statement != mirrored, statement != pp.Statement("a", "b")) == (False, True)
    assert str(statement) == '"wind speed" ⊥ a, b | z'


@pytest.mark.parametrize(
    "parts", [("a", "a"), ("a", "b", "a"), ("a", ()), ("a b",), ("not a ⊥ b",)]
)
def test_what_is_no_statement(parts):
    with pytest.raises(pp.PerpendError):
        pp.Statement(*parts)


@settings(max_examples=80)
@given(seeded())
def test_projection_keeps_every_statement(rng):
    graph = random_graph(rng, kinds=("dag", "admg", "undirected"), most=7)
    spare = graph.observed[2:]
    graph = graph._replace(latent=graph.latent | set(rng.sample(spare, len(spare) // 2)))
    projected = Plain.of(pp.project_latents(graph.build()))
    assert set(projected.nodes) == set(graph.nodes) - graph.latent
    assert oracle.statements(projected) == oracle.statements(graph)

    right = set()
    for a, b in combinations(projected.nodes, 2):
        for path in oracle.all_paths(graph, [a], [b]):
            if all(
                v in graph.latent and role != "collider" for v, role in oracle.inner_nodes(path)
            ):
                heads = path[1][0][0] == "<", path[1][-1][-1] == ">"
                right.add((a, {(1, 1): "<->", (0, 1): "->", (1, 0): "<-", (0, 0): "--"}[heads], b))
    flagged = pp.graph(right, nodes=projected.nodes, selected=graph.selected)
    assert projected.build() == flagged


def test_what_projection_refuses(monkeypatch):
    with pytest.raises(pp.PerpendError, match="directions of its undirected edges"):
        pp.project_latents(pp.graph("a -- h -> b", latent="h"))
    with pytest.raises(pp.PerpendError, match="no observed node"):
        pp.project_latents(pp.graph("h", latent="h"))
    star = pp.graph([("h", f"c{i}") for i in range(120)], latent="h")
    assert len(pp.project_latents(star).edges) == 120 * 119 // 2
    monkeypatch.setattr("perpend.reasoning._projection.MAX_EDGES", 1_000)
    with pytest.raises(pp.PerpendError, match="more than 1,000 edges"):
        pp.project_latents(star)
