import math
from collections import defaultdict
from itertools import combinations, islice, permutations

import pytest
from hypothesis import given, settings

import perpend as pp
from tests.oracles import separation as oracle
from tests.oracles.graphs import Plain, all_dags, random_graph, seeded

pytestmark = pytest.mark.usefixtures("both_ways")


def as_pairs(statements):
    listed = [(s.x | s.y, s.given) for s in statements]
    assert len(listed) == len(set(listed))
    return set(listed)


def test_the_543_dags_on_four_nodes_fall_into_185_classes():
    classes = defaultdict(list)
    for graph in all_dags(4):
        classes[frozenset(oracle.statements(graph))].append(graph.build())
    assert (sum(map(len, classes.values())), len(classes)) == (543, 185)
    for members in classes.values():
        (pattern,) = {pp.cpdag(g) for g in members}
        arrows = set.intersection(*(set(g.edges) for g in members))
        assert {edge for edge in pattern.edges if edge[1] == "->"} == arrows
        for g in (members[0], pattern):
            listed = list(pp.equivalent_dags(g))
            assert pp.count_equivalent(g) == len(listed) == len(members)
            assert set(listed) == set(members)
            assert pp.equivalent(g, members[-1])


def random_chordal(rng, count):
    """Each node joins a part of some earlier clique."""
    cliques, edges = [["v0"]], []
    for node in (f"v{i}" for i in range(1, count)):
        clique = rng.choice(cliques)
        parents = rng.sample(clique, max(1, len(clique) - rng.choice([0, 0, 1, 1, 2])))
        edges += [(parent, "->", node) for parent in parents]
        cliques.append([*parents, node])
    return Plain(tuple(rng.sample([f"v{i}" for i in range(count)], count)), tuple(edges))


@settings(max_examples=40)
@given(seeded())
def test_a_class_against_every_order_of_the_nodes(rng):
    graph = random_chordal(rng, 6) if rng.random() < 0.6 else random_graph(rng, ["dag"], 6, False)
    oriented = {
        frozenset((a, "->", b) for a, b in combinations(order, 2) if {a, b} in skeleton)
        for skeleton in [graph.skeleton]
        for order in permutations(graph.nodes)
    }
    right = {edges for edges in oriented if Plain(graph.nodes, edges).colliders == graph.colliders}
    listed = [frozenset(dag.edges) for dag in pp.equivalent_dags(graph.build())]
    assert pp.count_equivalent(graph.build()) == len(listed) == len(right)
    assert set(listed) == right


@settings(max_examples=15)
@given(seeded())
def test_counting_agrees_with_listing_on_larger_graphs(rng):
    g = random_chordal(rng, rng.randint(8, 12)).build()
    count = pp.count_equivalent(g)
    assert min(count, 1_500) == sum(1 for _ in islice(pp.equivalent_dags(g), 1_500))
    assert count == pp.count_equivalent(pp.graph(sorted(pp.cpdag(g).edges, reverse=True)))


def test_large_classes():
    complete = pp.graph(list(combinations([f"v{i}" for i in range(40)], 2)))
    assert pp.count_equivalent(complete) == math.factorial(40)
    assert pp.equivalent(next(pp.equivalent_dags(complete)), complete)
    assert pp.count_equivalent(pp.hidden_markov_chain(2_000)) == 4_000


def altered(rng, graph):
    """A graph over the same observed nodes: one of any kind, or one that differs a little."""
    if rng.random() < 0.4:
        other = random_graph(rng, most=6, flags=False)
        names = dict(zip(other.nodes, graph.nodes, strict=False))
        edges = [(names[a], m, names[b]) for a, m, b in other.ruled().edges if {a, b} <= set(names)]
        return graph._replace(nodes=graph.nodes[::-1], edges=tuple(edges))
    graph = graph.ruled()
    choices = [lambda a, m, b: [(a, m, b)], lambda a, m, b: [(b, m, a)], lambda a, m, b: []]
    edges = [new for edge in graph.edges for new in rng.choices(choices, [8, 2, 1])[0](*edge)]
    other = graph._replace(nodes=graph.nodes[::-1], edges=tuple(edges))
    return other if other.acyclic else graph


@settings(max_examples=150)
@given(seeded())
def test_comparing_against_all_statements(rng):
    first = random_graph(rng, most=6, flags=rng.random() < 0.6)
    second = altered(rng, first)
    g, h = first.build(), second.build()
    ours, theirs = oracle.statements(first), oracle.statements(second)
    result = pp.compare(g, h)
    assert (as_pairs(result.lost), as_pairs(result.gained)) == (ours - theirs, theirs - ours)
    assert (pp.is_imap(h, of=g), pp.is_imap(g, of=h)) == (theirs <= ours, ours <= theirs)
    assert pp.equivalent(g, h) is result.equivalent is (ours == theirs)

    if result.edge:
        assert set(result.edge) in first.skeleton ^ second.skeleton
    elif result.collider:
        a, child, b = result.collider
        assert (frozenset((a, b)), child) in first.colliders ^ second.colliders
    else:
        assert ours == theirs or first.latent or first.selected or "admg" in (g.kind, h.kind)


def test_one_lost_statement_among_very_many_sets():
    colliders = "\n".join(f"x -> c{i} <- y" for i in range(12))
    result = pp.compare(pp.graph(colliders), pp.graph(colliders + "\nx -> y"))
    assert (list(result.lost), list(result.gained)) == ([pp.Statement("x", "y")], [])


def test_a_printed_list_gives_up_where_the_next_statement_is_far_to_seek(monkeypatch):
    monkeypatch.setattr("perpend.reasoning.equivalence._differences._PATIENCE", 20_000)
    text = "".join(f"x -> a{i} -> b{i} -> y; {{u v}} -> {{x y a{i} b{i}}};" for i in range(3))
    result = pp.compare(pp.graph(text), pp.graph(text + "u -> v"))
    assert "the search for more takes long" in str(result)
    assert (result.to_dict()["lost_complete"], list(result.lost)) == (
        False,
        [pp.Statement("u ⊥ v")],
    )


def test_a_graph_is_equivalent_to_its_projection():
    g = pp.graph("a -> b <- h -> c <- d", latent="h")
    assert pp.equivalent(g, pp.project_latents(g))


@settings(max_examples=60)
@given(seeded())
def test_what_moralising_loses(rng):
    graph = random_graph(rng, most=6)
    g = graph.build()
    moral, losses = pp.moralize(g), list(pp.moral_losses(g))
    right = oracle.statements(graph) - oracle.statements(Plain.of(moral))
    assert as_pairs(loss.statement for loss in losses) == right
    for loss in losses:
        assert loss.marriage in moral.marriages
        small = pp.moralize(g, frozenset.union(*loss.statement))
        assert {loss.marriage.a, loss.marriage.b} not in Plain.of(small).skeleton


@settings(max_examples=120)
@given(seeded())
def test_a_twin_is_exact_or_a_minimal_imap_with_an_obstacle(rng):
    graph = random_graph(rng, ("dag", "admg", "undirected", "undirected", "pdag"), most=6)
    g, truth = graph.build(), oracle.statements(graph)
    result = pp.twin(g)
    found = Plain.of(result.graph)
    assert {mark for _, mark, _ in found.edges} <= {"->" if g.kind == "undirected" else "--"}
    assert oracle.statements(found) <= truth
    assert result.exact == (oracle.statements(found) == truth) == (result.obstacle is None)
    for edge in found.edges:
        fewer = found._replace(edges=tuple(set(found.edges) - {edge}))
        assert not oracle.statements(fewer) <= truth
    if result.obstacle and g.kind == "undirected":
        cycle = result.obstacle
        sides = {frozenset((cycle[i - 1], cycle[i])) for i in range(len(cycle))}
        assert len(cycle) > 3
        assert sides == set(map(frozenset, combinations(cycle, 2))) - set(dict(truth))
    elif result.obstacle:
        assert frozenset((result.obstacle[0], result.obstacle[-1])) in dict(truth)


def test_a_grid_has_no_dag():
    g = pp.pixel_grid(6, 6)
    assert (pp.count_equivalent(g), list(pp.equivalent_dags(g))) == (0, [])
    assert pp.is_imap(pp.twin(g).graph, of=g)
    with pytest.raises(pp.PerpendError, match="has no chord"):
        pp.cpdag(g)


@pytest.mark.parametrize("ask", [pp.cpdag, pp.count_equivalent, pp.equivalent_dags])
def test_a_class_is_undefined_with_hidden_common_causes(ask):
    with pytest.raises(pp.PerpendError, match="↔ has no Markov equivalence class"):
        ask(pp.graph("a <-> b"))


@pytest.mark.parametrize("ask", [pp.compare, pp.equivalent, pp.is_imap])
def test_graphs_over_different_nodes(ask):
    with pytest.raises(pp.PerpendError, match=r"Only in .*: b\. Only in .*: c\."):
        ask(pp.graph("a -> b"), pp.graph("a -> c"))
