import pickle
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings

import perpend as pp
from tests.oracles import logic, separation
from tests.oracles.graphs import Plain, all_dags, random_graph, seeded, subsets


def random_statement(rng, names):
    names = rng.sample(names, len(names))
    sides = [names.pop()], [names.pop()], [], []
    for name in names:
        rng.choices(sides, [1, 1, 4, 3])[0].append(name)
    return pp.Statement(*sides[:3])


def holds(statements, statement):
    return all(
        (frozenset((a, b)), statement.given) in statements for a in statement.x for b in statement.y
    )


def check_proof(proof, premises, goal, positive):
    for number, step in enumerate(proof, 1):
        assert all(used < number for used in step.uses)
        if step.rule == "premise":
            assert step.statement in premises
        else:
            used = [proof[line - 1].statement for line in step.uses]
            assert tuple(step.statement) in logic.one_step(step.rule, *used)
        assert positive or step.rule != "intersection"
    assert proof[-1].statement == goal


@cache
def every_graph():
    """The statements of each DAG and each undirected graph on four nodes."""
    possible = [(a, "--", b) for a, b in combinations("abcd", 2)]
    undirected = [Plain(tuple("abcd"), edges) for edges in subsets(possible)]
    kinds = {"dag": all_dags(4), "undirected": undirected}
    return {kind: {frozenset(separation.statements(g)) for g in kinds[kind]} for kind in kinds}


@settings(max_examples=120)
@given(seeded())
def test_implication_against_the_rules_on_whole_sets(rng):
    names, positive = list("abcde"[: rng.choice([4, 4, 5])]), rng.random() < 0.4
    premises = [random_statement(rng, names) for _ in range(rng.randint(2, 2 * len(names) - 3))]
    derived = logic.closure(premises, positive)
    news = sorted((pp.Statement(*s) for s in derived), key=str)
    for goal in [
        *rng.sample(news, min(6, len(news))),
        *(random_statement(rng, names) for _ in range(4)),
    ]:
        result = pp.implies(premises, goal, positive=positive)
        assert (result.status == "proved") == (tuple(goal) in derived)
        if result.status == "proved":
            check_proof(result.proof, premises, goal, positive)
        elif result.status == "refuted":
            graph = Plain.of(result.counterexample)
            assert all(separation.separated(graph, *premise) for premise in premises)
            assert not separation.separated(graph, *goal)
        elif len(names) == 4:
            models = set.union(*every_graph().values())
            assert all(holds(m, goal) for m in models if all(holds(m, p) for p in premises))


@settings(max_examples=10)
@given(seeded())
def test_a_dags_statements_are_proved_from_its_local_ones(rng):
    graph = random_graph(rng, ["dag"], most=10, flags=False)
    g = graph.build()
    premises = list(pp.independencies(g, "local"))
    for goal in (random_statement(rng, list(g.nodes)) for _ in range(8)):
        result = pp.implies(premises, goal)
        assert result.status == ("proved" if pp.separated(g, *goal) else "refuted")
        if result.proof:
            check_proof(result.proof, premises, goal, False)


def test_a_markov_chain_of_twelve():
    premises = list(
        pp.independencies(pp.graph([(f"x{i}", f"x{i + 1}") for i in range(11)]), "local")
    )
    goal = pp.Statement(["x0", "x2"], ["x9", "x11"], "x5")
    check_proof(pp.implies(premises, goal).proof, premises, goal, False)
    assert len(pp.implies(premises, "x0 ⊥ x11").counterexample.edges) == 11


def test_intersection_needs_positivity():
    premises = "a ⊥ b | c; a ⊥ c | b"
    assert "positive=True" in str(pp.implies(premises, "a ⊥ b"))
    assert pp.implies(premises, "a ⊥ b").status == "unknown"
    assert pp.implies(premises, "a ⊥ b", positive=True).status == "proved"


def test_a_hidden_common_cause_may_be_the_only_counterexample():
    g = pp.implies("c, d ⊥ a; d ⊥ b | a", "a ⊥ d | b, c").counterexample
    assert g.kind == "admg"
    assert separation.separated(Plain.of(g), "cd", "a", "")
    assert separation.separated(Plain.of(g), "d", "b", "a")
    assert not separation.separated(Plain.of(g), "a", "d", "bc")


def test_a_variable_that_no_premise_names():
    assert "No premise names Y. The premises name X, YW" in str(pp.implies("X ⊥ YW", "X ⊥ Y"))
    with pytest.raises(pp.PerpendError, match="'no' is not one of True, False"):
        pp.implies("a ⊥ b", "a ⊥ b", positive="no")


@settings(max_examples=12)
@given(seeded())
def test_the_heuristic_finds_graphs_as_dense_as_the_exhaustive_search_does(rng):
    statements = [random_statement(rng, list("abcde")) for _ in range(3)]
    best = max(len(g.edges) for g in pp.graphs_for(statements, nodes=list("abcde")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("perpend.reasoning.logic._design.EXHAUSTIVE", 0)
        assert max(len(g.edges) for g in pp.graphs_for(statements, nodes=list("abcde"))) == best


def test_composition_is_not_proved():
    result = pp.implies(["b ⊥ a", "b ⊥ c"], "b ⊥ a, c", positive=True)
    assert result.status == "unknown"
    with pytest.raises(pp.PerpendError, match=r"\.status"):
        bool(result)


def test_dependence_is_proved_by_contradiction_or_refuted():
    proof = pp.implies(["not a ⊥ b", "a ⊥ c"], "not a ⊥ b | c").proof
    assert [step.rule for step in proof] == [
        "premise",
        "assumption",
        "contraction",
        "decomposition",
    ]
    g = pp.implies("not a ⊥ b; not a ⊥ c", "not a ⊥ b | c").counterexample
    assert (pp.separated(g, "a", "b"), pp.separated(g, "a", "b", "c")) == (False, True)


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr("perpend.reasoning.logic._counterexample._BUDGET", 0)
    assert "cut short" in str(pp.implies("a ⊥ b | c", "a ⊥ b"))
    with pytest.raises(pp.PerpendError, match="there may be one"):
        pp.graphs_for("a ⊥ b; a ⊥ c; not a ⊥ b | c; not d ⊥ e | f, g")


@settings(max_examples=100)
@given(seeded())
def test_graphs_for_against_every_graph(rng):
    statements = [random_statement(rng, list("abcd")) for _ in range(rng.randint(0, 3))]
    derived = logic.closure(statements)
    denied = [random_statement(rng, list("abcd")) for _ in range(rng.randint(0, 3))]
    denied = [statement for statement in denied if tuple(statement) not in derived]
    kind = rng.choice([None, None, "dag", "undirected"])
    fitting = {
        (family, model)
        for family, models in every_graph().items()
        for model in models
        if kind in (None, family)
        and all(holds(model, s) for s in statements)
        and not any(holds(model, s) for s in denied)
    }
    right = {(family, model) for family, model in fitting if not any(m < model for _, m in fitting)}

    found = list(
        pp.graphs_for([*statements, *(f"not {s}" for s in denied)], nodes=list("abcd"), kind=kind)
    )
    models = [frozenset(separation.statements(Plain.of(g))) for g in found]
    assert {model for _, model in right} == set(models)
    with_edges = [(g.kind, model) for g, model in zip(found, models, strict=True) if g.edges]
    assert len(with_edges) == len(set(with_edges))
    assert set(with_edges) == {each for each in right if len(each[1]) < 24}
    for g, model in list(zip(found, models, strict=True))[:3]:
        assert g.exhaustive
        assert logic.pairwise(logic.closure([*statements, *g.further])) == model
        assert bool(g.further) == (logic.pairwise(derived) != model)


@settings(max_examples=15)
@given(seeded())
def test_a_graph_is_found_again_from_its_statements(rng):
    g = random_graph(rng, ["dag", "undirected"], most=9, flags=False).build()
    found = list(pp.graphs_for(pp.independencies(g, "local"), nodes=g.nodes, positive=True))
    assert g.kind in [each.kind for each in found]
    assert all(each.exhaustive and not each.further and pp.equivalent(each, g) for each in found)


@pytest.mark.parametrize(("nodes", "exhaustive"), [("ef", True), ("efgh", False)])
def test_past_six_variables_the_search_is_heuristic(nodes, exhaustive):
    found = list(pp.graphs_for("a ⊥ b; a ⊥ c; not b ⊥ c | d", nodes=list(nodes)))
    assert found
    for g in found:
        assert g.exhaustive == exhaustive
        assert pp.separated(g, "a", ["b", "c"])
        assert not pp.separated(g, "b", "c", "d")
        assert pp.Statement("a", "b", "c") in g.further or pp.Statement("a", "c", "b") in g.further
    assert pickle.loads(pickle.dumps(found[0])).further == found[0].further


@pytest.mark.parametrize("nodes", ["", "defg"])
def test_no_graph_satisfies_an_exclusive_or(nodes):
    assert list(pp.graphs_for("a ⊥ b; a ⊥ c; not a ⊥ b, c", nodes=list(nodes))) == []


@pytest.mark.parametrize("ask", [pp.graphs_for, lambda given: pp.implies(given, "a ⊥ b")])
@pytest.mark.parametrize(
    ("statements", "cause"),
    [
        ("a ⊥ b, c; not a ⊥ b | c", r"(?s)contradict .* denies a ⊥ b \| c.*weak union of 1"),
        ("a ⊥ b | a", r"In a ⊥ b \| a: a is both"),
        ("a ⊥ b given c", "need a comma"),
        ("非 a ⊥ b", "need a comma"),
        ("a b c", "line 1, column 3"),
        ([("a", "b")], "is not a statement"),
        (7, "is not a statement"),
        ("a ⊥ " + ", ".join("bcdefghijklm"), "at most 12 variables, and name 13"),
    ],
)
def test_bad_statements(ask, statements, cause):
    with pytest.raises(pp.PerpendError, match=cause):
        ask(statements)


def test_text_may_hold_several_statements():
    text = '# premises\n"x;1" ⊥ y； "x;1" ⊥ w | y  # the second; the last\r\n\n'
    assert pp.implies(text, '"x;1" ⊥ w').status == "proved"
