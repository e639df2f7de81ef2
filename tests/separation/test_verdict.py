import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import perpend as pp
from tests.oracles import separation as oracle
from tests.oracles.graphs import all_dags, all_questions, random_graph, random_question, seeded


@pytest.mark.parametrize(("count", "dags"), [(2, 3), (3, 25), (4, 543)])
def test_every_question_on_every_small_dag(count, dags):
    every = all_dags(count)
    assert len(every) == dags
    questions = list(all_questions(every[0].nodes))
    for plain in every:
        g = plain.build()
        right = [oracle.separated(plain, *question) for question in questions]
        assert [pp.separated(g, *question) for question in questions] == right
        assert pp.separated_many(g, *zip(*questions, strict=True)).tolist() == right
        assert [pp.explain(g, *question).separated for question in questions] == right
        assert [pp.moral_route(g, *question).separated for question in questions] == right


@settings(max_examples=300)
@given(seeded())
def test_random_graphs_against_paths_and_the_moral_route(both_ways, rng):
    plain = random_graph(rng)
    g, ruled = plain.build(), plain.ruled()
    for _ in range(8):
        x, y, z = random_question(rng, plain)
        right = oracle.separated(ruled, x, y, z)
        assert pp.separated(g, x, y, z) == pp.moral_route(g, x, y, z).separated == right
        assert pp.separated(g, x[0], y[0], z) == oracle.separated(ruled, x[:1], y[:1], z)


@given(seeded())
def test_connected_is_all_that_is_not_separated(both_ways, rng):
    plain = random_graph(rng)
    x, _, z = random_question(rng, plain)
    rest, ruled = set(plain.askable) - {*x, *z}, plain.ruled()
    right = {node for node in rest if not oracle.separated(ruled, x, [node], z)}
    assert pp.connected(plain.build(), x, z) == right


def test_searches_with_a_wide_front_agree_with_networkx(both_ways):
    rng = random.Random(0)
    dag = nx.DiGraph()
    for strand in range(400):
        nx.add_path(dag, [f"top{strand % 3}", *(f"n{strand}_{i}" for i in range(4)), "hub"])
    g = pp.graph(dag)
    found = set()
    for _ in range(30):
        x, y = rng.sample(g.nodes[1:5] + g.nodes[6:], 2)
        z = {node for node in ("hub", "top0", "top1", "top2") if rng.random() < 0.6} - {x, y}
        found.add(answer := pp.separated(g, x, y, z))
        assert answer == nx.is_d_separator(dag, x, y, z)
    assert found == {True, False}


@pytest.mark.parametrize(
    "given", ["A", ["A"], ("A", "A"), {"A"}, frozenset("A"), {"A": 1}, ["A"] * 200]
)
def test_any_iterable_is_a_set(given):
    assert pp.separated(pp.example("diamond"), "B", "C", given)


def test_generators_none_and_models():
    g = pp.example("diamond")
    assert pp.separated(g, iter("B"), iter("C"), iter("A"))
    assert not pp.separated(g, "B", "C", None)
    assert pp.separated(g, np.array("B"), "C", np.array(["A"]))
    assert pp.separated(SimpleNamespace(graph=g), "B", "C", "A")


@pytest.mark.parametrize("ask", [pp.separated, pp.explain, pp.paths, pp.moral_route])
@pytest.mark.parametrize(
    ("question", "message"),
    [
        (("p", "k", "p"), "p is both asked about and given"),
        (("p", "k", ["k"]), "k is both asked about and given"),
        (("p", "p"), "p is on both sides"),
        (([], "p"), "X must hold at least one node"),
        (("p", ()), "Y must hold at least one node"),
        (("p", "smok"), "no node smok in the graph. Did you mean smoke"),
        (("p", "q", ["K"]), r"Did you mean k\?"),
        (("p", "q", "k, q"), 'no node "k, q"'),
        (("p", 1), "no node 1 in the graph"),
        (("p", "q", [["k"]]), r"\['k'\] is not one"),
        (("p", "s"), "s is a selected node"),
    ],
)
def test_bad_questions_name_the_cause(ask, question, message):
    g = pp.graph("p -> k <- q; smoke -> s; s [selected]")
    with pytest.raises(pp.PerpendError, match=message):
        ask(g, *question)
    assert pp.separated(g, "p", "q")
    assert not pp.separated(g, "p", "q", "k")


def test_text_is_not_taken_for_a_graph():
    with pytest.raises(pp.PerpendError, match=r"perpend\.graph\(\)"):
        pp.separated("a -> b", "a", "b")


def test_one_graph_from_many_threads():
    rng = random.Random(0)
    g = pp.hidden_markov_chain(3000)
    questions = [(x, y, z) for x, y, *z in (rng.sample(g.nodes, 4) for _ in range(2000))]

    def cut(x, y, z):
        low, high = sorted(int(node[1:]) for node in (x, y))
        return any(node[0] == "z" and low <= int(node[1:]) <= high for node in z)

    def ask(question):
        return pp.separated(g, *question), pp.explain(g, *question).separated

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, questions)) == [(cut(*q), cut(*q)) for q in questions]


def test_a_graph_that_was_asked_can_be_pickled():
    g = pp.example("diamond")
    assert pp.separated(g, "B", "C", "A")
    assert pp.separated(pickle.loads(pickle.dumps(g)), "B", "C", "A")
