"""Textbook answers, the slips of tutorials, and faults that users of other tools have met."""

from itertools import combinations

import pytest

import perpend as pp
from tests.oracles.graphs import subsets

DIAMOND = "A -> B -> D -> E; A -> C -> D"
MELON = "i3 <- i1 -> i4 <- i2 -> i5"


def statements(g):
    return {
        (a, b, given)
        for a, b in combinations(sorted(g.nodes), 2)
        for given in subsets(sorted(set(g.nodes) - {a, b}))
        if pp.separated(g, a, b, given)
    }


@pytest.mark.parametrize(
    ("text", "x", "y", "separating", "connecting"),
    [
        ("rain -> wet -> slip", "rain", "slip", ["wet"], [""]),
        ("income <- age -> health", "income", "health", ["age"], [""]),
        ("quake -> shake <- truck; shake -> a -> b", "quake", "truck", [""], ["shake", "a", "b"]),
        (DIAMOND, "A", "E", ["D"], [""]),
        (DIAMOND, "B", "C", ["A"], ["", "D", "E", "A D", "A E"]),
        (MELON, "i1", "i5", ["i2"], ["i4"]),
        (MELON, "i3", "i5", ["i2"], ["i4"]),
        ("X1 -- X2 -- X3 -- X4", "X1", "X4", ["X2", "X3", "X2 X3"], [""]),
        ("X -> P <- M -> Q <- Y", "X", "Y", ["P"], ["P Q"]),
        ("p -> k <-> q; k -> d", "p", "q", [""], ["k", "d"]),
        ("Drug -> Hosp <- Injury; Hosp [selected]", "Drug", "Injury", [], [""]),
        ("a <- h -> b; h [latent]", "a", "b", ["h"], [""]),
    ],
)
def test_verdicts(text, x, y, separating, connecting):
    g = pp.graph(text)
    assert all(pp.separated(g, x, y, given.split()) for given in separating)
    assert not any(pp.separated(g, x, y, given.split()) for given in connecting)


def test_the_diamond():
    g = pp.example("diamond")
    assert g == pp.graph(DIAMOND)
    assert len(list(pp.paths(g, "B", "C"))) == 2
    assert len(statements(g)) == 16
    assert statements(g) - statements(pp.moralize(g)) == {("B", "C", ("A",))}


def test_the_melon():
    g = pp.example("melon")
    assert g == pp.graph(MELON)
    moral = pp.moralize(g)
    assert moral.marriages == (pp.Marriage("i1", "i2", ("i4",)),)
    assert sorted(map(sorted, pp.cliques(g))) == [["i1", "i2", "i4"], ["i1", "i3"], ["i2", "i5"]]
    assert (len(statements(moral)), len(statements(g))) == (22, 31)
    assert statements(moral) < statements(g)


def test_the_square():
    square = pp.graph("A -- B -- C -- D -- A")
    assert statements(square) == {("A", "C", ("B", "D")), ("B", "D", ("A", "C"))}


def test_blankets():
    assert pp.blanket(pp.graph("A -> B -> C <- E; B -> D <- F"), "B") == set("ACDEF")
    assert pp.blanket(pp.graph("X1 -- X2 -- X3 -- X4"), "X2") == {"X1", "X3"}
    g = pp.graph("p -> k <- q; z")
    assert (pp.blanket(g, "k"), pp.blanket(g, "z")) == ({"p", "q"}, set())
    assert "z" in pp.moralize(g).nodes


def test_forty_diamonds_are_explained_without_their_paths():
    g = pp.graph(
        "; ".join(f"n{i} -> {{a{i} b{i}}} -> n{i + 1}" for i in range(40)) + "; n40 -> end"
    )
    result = pp.explain(g, "n0", "end", "n40")
    assert [(step.node, step.role) for step in result.stops] == [("n40", "chain")]
    assert "chain n40 is observed" in str(result)
    assert next(pp.paths(g, "n0", "end", "n40", open_only=True), None) is None
    assert len(next(pp.paths(g, "n0", "end")).nodes) == 82


def test_one_open_path_among_many_blocked():
    g = pp.graph("; ".join(f"s -> k{i} <- e" for i in range(120)) + "; s <- zz -> e")
    assert "s ← zz → e" in str(pp.explain(g, "s", "e"))
    assert [path.nodes for path in pp.paths(g, "s", "e", open_only=True)] == [("s", "zz", "e")]


def listed(statements):
    return sorted(map(str, statements))


@pytest.mark.parametrize(
    ("text", "every", "moral"), [(DIAMOND, 16, 15), (MELON, 31, 22), ("p -> k <- q; k -> d", 5, 4)]
)
def test_listed_statements_and_those_that_moralising_loses(text, every, moral):
    g = pp.graph(text)
    assert len(list(pp.independencies(g, "all"))) == every
    assert len(list(pp.moral_losses(g))) == every - moral


def test_one_statement_a_missing_edge():
    assert listed(pp.independencies(pp.graph("p -> k <- q; k -> d"))) == [
        "p ⊥ d | k",
        "p ⊥ q",
        "q ⊥ d | k",
    ]


def test_the_ring_and_the_collider_each_have_one_kind_of_graph():
    ring = pp.graph("A -- B -- C -- D -- A")
    claims = listed(pp.independencies(ring, "all"))
    assert claims == ["A ⊥ C | B, D", "B ⊥ D | A, C"]
    assert list(pp.graphs_for(claims)) == [ring]
    assert all(g.further for g in pp.graphs_for(claims, kind="dag"))
    assert set(pp.twin(ring).obstacle) == set("ABCD")
    assert list(pp.graphs_for("p ⊥ q", nodes="k")) == [pp.graph("p -> k <- q")]
    assert not pp.twin(pp.graph("p -> k <- q")).exact


@pytest.mark.parametrize(
    ("text", "x", "y", "minimal", "smallest"),
    [
        ("p -> k <- q", "p", "k", [], None),
        ("p -> k <- q", "p", "q", [""], set()),
        ("p -> m -> q; m <- r -> q", "p", "q", ["mr"], {"m", "r"}),
        ("h -> {a b} -> s; h -> t", "s", "t", ["ab", "h"], {"h"}),
    ],
)
def test_separators(text, x, y, minimal, smallest):
    g = pp.graph(text)
    assert sorted("".join(sorted(z)) for z in pp.minimal_separators(g, x, y)) == minimal
    assert pp.smallest_separator(g, x, y) == smallest


def test_a_given_node_cannot_be_dropped_from_a_statement():
    assert pp.implies(["u ⊥ v | w, h", "u ⊥ w"], "u ⊥ v").status == "refuted"


def test_adjustment():
    assert not pp.check_adjustment(pp.graph("t -> m -> o"), "t", "o", "m").valid
    assert not pp.check_adjustment(pp.graph("t -> o -> k <- t"), "t", "o", "k").valid
    g = pp.graph("t -> o; t <- a -> k <- b -> o")
    assert [z for z in subsets("abk") if not pp.check_adjustment(g, "t", "o", z).valid] == [("k",)]
    g = pp.graph("h [latent]; h -> t -> o; h -> w -> o")
    assert list(pp.adjustment_sets(g, "t", "o")) == [{"w"}]


def test_the_first_of_a_billion_adjustment_sets():
    g = pp.graph("t -> o; " + "; ".join(f"t <- c{i} -> m{i} -> o" for i in range(30)))
    first = next(pp.adjustment_sets(g, "t", "o"))
    assert sorted(int(name[1:]) for name in first) == list(range(30))
