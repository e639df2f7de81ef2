import json
import pickle

import pytest
from hypothesis import given, settings

import perpend as pp
from perpend.separation import _explain
from tests.oracles import separation as oracle
from tests.oracles.graphs import random_graph, random_question, seeded

FIXED_KINDS = ("dag", "admg", "undirected")


@settings(max_examples=400)
@given(seeded())
def test_the_witness_is_a_shortest_open_path(both_ways, rng):
    plain = random_graph(rng, FIXED_KINDS)
    question = random_question(rng, plain)
    result = pp.explain(plain.build(), *question)
    open_paths = oracle.open_paths(plain, *question)
    assert result.separated == (not open_paths)
    if result.separated:
        assert result.path is result.witness is None
        return
    path = result.path, result.witness.marks
    assert path in open_paths
    assert len(result.path) == min(len(nodes) for nodes, _ in open_paths)
    steps = result.witness.steps
    assert [(step.node, step.role) for step in steps] == list(oracle.inner_nodes(path))
    for step in steps:
        openers = plain.descendants(step.node) & {*question[2], *plain.selected}
        assert step.observed in (openers if step.role == "collider" else {None})
        assert step.by_selection == (step.observed in plain.selected)


@pytest.mark.parametrize("listed", [True, False])
@settings(max_examples=400)
@given(rng=seeded())
def test_every_path_runs_into_a_stop(both_ways, listed, rng):
    plain = random_graph(rng, FIXED_KINDS)
    g = plain.build()
    for x, y, z in (random_question(rng, plain) for _ in range(6)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(_explain, "MOST_PATH_NODES", 20 if listed else 0)
            result = pp.explain(g, x, y, z)
            stops = {(step.node, step.role) for step in result.stops}
        assert not any(step.open for step in result.stops)
        if result.separated:
            blockers = [set(oracle.blockers(plain, p, z)) for p in oracle.all_paths(plain, x, y)]
            assert all(stops & found for found in blockers)
            assert bool(stops) == bool(blockers)
        else:
            assert not stops


@settings(max_examples=200)
@given(seeded())
def test_paths_are_all_the_paths_short_ones_first(both_ways, rng):
    plain = random_graph(rng, FIXED_KINDS, most=7)
    g, (x, y, z) = plain.build(), random_question(rng, plain)
    right = sorted((*p, not oracle.blockers(plain, p, z)) for p in oracle.all_paths(plain, x, y))
    for open_only in (False, True):
        found = [(p.nodes, p.marks, p.open) for p in pp.paths(g, x, y, z, open_only=open_only)]
        assert sorted(found) == [path for path in right if path[2] or not open_only]
        assert [len(path[0]) for path in found] == sorted(len(path[0]) for path in found)
    listed = pp.explain(g, x, y, z).paths
    if len(right) <= _explain.MOST_PATHS:
        assert sorted((p.nodes, p.marks, p.open) for p in listed) == right
    else:
        assert listed is None


@given(seeded())
def test_a_partially_directed_graph_shows_a_path_of_one_of_its_dags(rng):
    plain = random_graph(rng, ["pdag"], most=7)
    question = random_question(rng, plain)
    found = {(p.nodes, p.marks) for p in pp.paths(plain.build(), *question, open_only=True)}
    assert found in [set(oracle.open_paths(dag, *question)) for dag in plain.extensions()]


def test_the_wording_in_both_languages():
    result = pp.explain(pp.example("diamond"), "B", "C", given="A")
    assert str(result).splitlines() == [
        "B and C are d-separated given A.",
        "  blocked  B ← A → C   fork A is observed",
        "  blocked  B → D ← C   collider D is not observed, nor is any descendant",
    ]
    pp.set_language("zh")
    assert str(result).splitlines() == [
        "给定 A 时，B 与 C 是 d-分离的。",
        "  阻断  B ← A → C   分叉节点 A 已被观测",
        "  阻断  B → D ← C   对撞节点 D 及其后代均未被观测",
    ]


@pytest.mark.parametrize(
    ("text", "rule", "said"),
    [
        ("a -> m -> b", "d-separation", "are d-connected"),
        ("a <-> m -> b", "m-separation", "are m-connected"),
        ("a -- m -- b", "separation", "connected in the undirected graph"),
        ("a -- m -> b", "d-separation", "stands for the DAGs"),
        ("a -> m <- b; m [selected]", "d-separation", "opened by being selected"),
        ("a -> m -> b; m [adjusted]", "d-separation", "not conditioned on here: m"),
    ],
)
def test_the_answer_names_its_rule_and_the_marks(text, rule, said):
    result = pp.explain(pp.graph(text), "a", "b")
    assert (result.separated, result.rule) == (False, rule)
    assert said in str(result)


def test_a_long_chain_neither_recurses_nor_floods():
    g = pp.hidden_markov_chain(30_000)
    result = pp.explain(g, "x1", "x30000")
    assert len(result.path) == 30_002
    assert len(str(result).splitlines()) < 50
    assert "29,970 more" in str(result)
    assert next(pp.paths(g, "x1", "x30000")).nodes == result.path
    assert [step.node for step in pp.explain(g, "x1", "x30000", "z77").stops] == ["z77"]


def test_a_cut_keeps_the_collider():
    g = pp.graph([(f"a{i}", f"a{i + 1}") for i in range(99)] + [("b", "a99"), ("a99", "d")])
    assert "collider a99 is opened by its observed descendant d" in str(
        pp.explain(g, "a0", "b", "d")
    )


@pytest.mark.parametrize("ask", [pp.explain, pp.moral_route])
def test_a_result_is_no_bool(ask):
    with pytest.raises(pp.PerpendError, match=r"\.separated"):
        bool(ask(pp.example("chain"), "rain", "slip"))


def test_results_survive_json_and_pickle():
    result = pp.explain(pp.example("diamond"), "B", "C", ["A", "E"])
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
