import math
import tracemalloc
from collections import deque
from itertools import islice

import pytest
from hypothesis import given, settings

import perpend as pp
from tests.oracles import sets as oracle
from tests.oracles.graphs import Plain, random_graph, random_terms, seeded
from tests.oracles.separation import all_paths

pytestmark = pytest.mark.usefixtures("both_ways")


@settings(max_examples=150)
@given(seeded())
def test_against_every_subset(rng):
    graph = random_graph(rng)
    g = graph.build()
    for _ in range(4):
        x, y, terms = random_terms(rng, graph)
        every = oracle.separators(graph, x, y, **terms)
        listed = list(pp.minimal_separators(g, x, y, **terms))
        assert len(listed) == len(set(listed))
        assert set(listed) == oracle.minimal(every)
        assert (pp.separator_obstacle(g, x, y, **terms) is None) == bool(every)

        prices = {node: rng.choice([0, 0.1, 0.7, 1, 3]) for node in graph.nodes}
        for cost in (None, prices):
            best = pp.smallest_separator(g, x, y, cost=cost, **terms)
            totals = {nodes: sum(cost[v] if cost else 1 for v in nodes) for nodes in listed}
            assert totals.get(best) == (pytest.approx(min(totals.values())) if every else None)


@settings(max_examples=40)
@given(seeded())
def test_many_separators_of_a_layered_graph(rng):
    layers = [["s"], *([f"v{i}{j}" for j in range(3)] for i in range(3)), ["t"]]
    mark = rng.choice(["->", "--"])
    pairs = [(a, b) for i in range(4) for a in layers[i] for b in layers[i + 1]]
    edges = [(a, mark, b) for a, b in pairs if rng.random() < 0.6]
    g = pp.graph(edges, nodes=["s", "t"])
    right = oracle.minimal(oracle.separators(Plain.of(g), ["s"], ["t"]))
    assert sorted(map(sorted, pp.minimal_separators(g, "s", "t"))) == sorted(map(sorted, right))
    cost = {node: rng.uniform(0, 1) for node in g.nodes}
    cheapest = min(right, key=lambda nodes: sum(map(cost.get, nodes)))
    assert pp.smallest_separator(g, "s", "t", cost=cost) == cheapest


@settings(max_examples=100)
@given(seeded())
def test_an_obstacle_is_a_path_and_its_remedy_is_least(rng):
    graph = random_graph(rng)
    x, y, terms = random_terms(rng, graph)
    obstacle = pp.separator_obstacle(graph.build(), x, y, **terms)
    if obstacle is None:
        return
    assert obstacle.path in [nodes for nodes, _ in all_paths(graph, x, y)]
    may = terms["may"] and [*terms["may"], *graph.latent]
    measured = oracle.separators(graph._replace(latent=frozenset()), x, y, terms["must"], may)
    needs = {nodes & graph.latent - set(terms["must"]) for nodes in measured}
    fewest = {nodes for nodes in needs if len(nodes) == min(map(len, needs))}
    assert obstacle.measure in (fewest or {None})
    assert "hidden" in obstacle.causes or not needs
    assert obstacle.path[0] in str(obstacle)


@pytest.mark.parametrize(
    ("text", "terms", "causes", "reason"),
    [
        ("a -> b", {}, ("structure",), "an edge joins them"),
        ("a <-> b", {}, ("hidden",), "hidden common cause"),
        ("a -> h -> b; h [latent]", {}, ("hidden",), "Measuring h would do"),
        ("a -> k <-> b; k -> b", {}, ("hidden",), "collider k leads on to b"),
        ("a -> k <- b; k -> s; s [selected]", {}, ("selection",), "descendant s is selected"),
        ("a -> k <- b", {"must": "k"}, ("restriction",), "must be in the set"),
        ("a -- m -- b", {"may": []}, ("restriction",), "m is not among"),
        ("a <-> s <- b; s [selected]", {}, ("hidden", "selection"), "Selection is at fault"),
    ],
)
def test_what_is_at_fault(text, terms, causes, reason):
    obstacle = pp.separator_obstacle(pp.graph(text), "a", "b", **terms)
    assert obstacle.causes == causes
    assert reason in str(obstacle)


def test_listing_holds_memory_flat():
    g = pp.graph("\n".join(f"t <- c{i} -> m{i} -> o" for i in range(11)))
    every = pp.minimal_separators(g, "t", "o")
    next(every)
    tracemalloc.start()
    try:
        last = deque(islice(every, 2_000), maxlen=1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert pp.separated(g, "t", "o", last[0])
    assert peak < 100_000


def test_a_long_ladder_does_not_recurse():
    g = pp.pixel_grid(2, 2_000)
    ends = ["x1_1", "x2_1"], ["x1_2000", "x2_2000"]
    assert pp.smallest_separator(g, *ends, cost={"x1_900": 0.5, "x2_901": 0.5}) == {
        "x1_900",
        "x2_901",
    }


@pytest.mark.parametrize("cost", [{"A": -1}, {"A": math.nan}, {"A": math.inf}, {"A": "2"}, [1]])
def test_a_bad_cost(cost):
    with pytest.raises(pp.PerpendError, match="cost"):
        pp.smallest_separator(pp.example("diamond"), "B", "C", cost=cost)


@pytest.mark.parametrize("terms", [{"may": "Q"}, {"must": "Q"}, {"must": "B"}])
def test_bad_terms_are_refused_before_the_first_set_is_asked_for(terms):
    with pytest.raises(pp.PerpendError, match=r"[QB]"):
        pp.minimal_separators(pp.example("diamond"), "B", "C", **terms)
