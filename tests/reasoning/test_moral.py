import pickle
from itertools import combinations, islice

import pytest
from hypothesis import given

import perpend as pp
from tests.oracles import separation as oracle
from tests.oracles.graphs import Plain, random_graph, random_question, seeded


@given(seeded())
def test_the_moral_graph_and_its_cliques(both_ways, rng):
    plain = random_graph(rng, most=7)
    g, right = plain.build(), oracle.moral_pairs(plain.ruled())
    moral = pp.moralize(g)
    assert (moral.nodes, moral.latent, moral.selected) == (g.nodes, g.latent, g.selected)
    assert Plain.of(moral).skeleton == right
    assert {mark for _, mark, _ in moral.edges} <= {"--"}
    assert {frozenset((m.a, m.b)) for m in moral.marriages} == right - plain.skeleton
    for m in moral.marriages:
        if shared := plain.children(m.a) & plain.children(m.b):
            assert set(m.children) == shared
        else:
            assert (m.a, *m.children, m.b) in [
                path[0]
                for path in oracle.all_paths(plain, [m.a], [m.b])
                if {role for _, role in oracle.inner_nodes(path)} == {"collider"}
            ]
    found = list(pp.cliques(g))
    assert len(found) == len(set(found))
    assert set(found) == oracle.cliques(plain.nodes, right)


@given(seeded())
def test_the_steps_of_the_route(both_ways, rng):
    plain = random_graph(rng, ["dag", "admg"])
    g, (x, y, z) = plain.build(), random_question(rng, plain)
    route = pp.moral_route(g, x, y, z)
    assert set(route.kept) == plain.ancestors({*x, *y, *z, *plain.selected})
    assert set(route.deleted) == {*z, *plain.selected}
    assert route.moral_graph == pp.moralize(g, ancestors_of=x + y + z)
    moral = Plain.of(route.moral_graph)
    piece = {node: members for members in route.components for node in members}
    assert set(piece) == set(route.kept) - set(route.deleted)
    for a, b in combinations(piece, 2):
        assert (piece[a] != piece[b]) == oracle.separated(moral, [a], [b], z)
    assert pp.separated(route.moral_graph, x, y, z) == oracle.separated(plain, x, y, z)


def test_the_route_as_it_is_printed():
    assert str(pp.moral_route(pp.example("diamond"), "B", "C", ["A", "D"])).splitlines() == [
        "1. Keep the nodes of the question and their ancestors.",
        "     A, B, C, D",
        "     dropped: E",
        "2. Marry the parents of each child.",
        "     B — C, because of D",
        "3. Drop the arrows.",
        "     A — B, A — C, B — D, C — D, B — C",
        "4. Delete the given nodes.",
        "     A, D",
        "5. Look at the components that are left.",
        "     {B, C}",
        "One component holds both sides, so B and C are d-connected given A, D.",
    ]


def test_steps_with_nothing_to_do_say_so():
    said = str(pp.moral_route(pp.example("collider"), "quake", "truck"))
    assert all(
        words in said for words in ("no edge is added", "there is no edge", "nothing is given")
    )


def test_a_huge_family_is_decided_but_not_moralised():
    g = pp.graph((f"p{i}", "hub") for i in range(10_000))
    route = pp.moral_route(g, "p0", "p1", "hub")
    assert not route.separated
    assert "too many to list" in str(route)
    with pytest.raises(pp.PerpendError, match="family of hub has 10,001 members"):
        pp.moralize(g)


def test_cliques_are_lazy_and_do_not_recurse():
    nodes = range(60)  # 3^20 maximal cliques.
    edges = [(f"n{a}", "--", f"n{b}") for a, b in combinations(nodes, 2) if a // 3 != b // 3]
    assert [len(clique) for clique in islice(pp.cliques(pp.graph(edges)), 3)] == [20] * 3
    family = pp.graph((f"p{i}", "hub") for i in range(1100))
    assert len(next(pp.cliques(family))) == 1101


def test_a_moral_graph_keeps_its_marriages_when_pickled():
    moral = pp.moralize(pp.example("melon"))
    assert pickle.loads(pickle.dumps(moral)).marriages == (pp.Marriage("i1", "i2", ("i4",)),)
