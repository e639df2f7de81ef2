import json
from itertools import product

import networkx as nx
import pytest

from perpend.practice import TRAPS, exercise

POSED = [exercise(seed, number) for seed, number in product(range(14), range(24))]


def peer(posed):
    """networkx has the answer, once each `<->` is a parent of its own."""
    g = posed.graph
    if g.kind == "undirected":
        skeleton = nx.Graph(edge[::2] for edge in g.edges)
        return not nx.has_path(skeleton.subgraph(set(skeleton) - {*posed.given}), posed.x, posed.y)
    dag = nx.DiGraph()
    for a, mark, b in g.edges:
        dag.add_edges_from([(a, b)] if mark == "->" else [(a + b, a), (a + b, b)])
    if posed.y is None:
        return sorted(nx.moral_graph(dag)[posed.x])
    return nx.is_d_separator(dag, posed.x, posed.y, {*posed.given, *g.selected})


def test_every_answer_against_networkx():
    assert [posed.answer() for posed in POSED] == list(map(peer, POSED))


@pytest.mark.parametrize("trap", sorted(TRAPS.keys() - {"spouses"}))
def test_no_trap_gives_its_answer_away(trap):
    answers = [posed.answer() for posed in POSED if posed.trap == trap]
    assert 0.2 < sum(answers) / len(answers) < 0.8


def test_the_traps_are_sprung_and_the_graphs_grow():
    for posed in POSED:
        found = posed.solution()
        if posed.trap == "spouses":
            assert "spouse" in found.roles.values()
        elif posed.trap == "descendant" and not found.separated:
            assert all(
                any(s.observed not in (None, s.node) for s in p.steps)
                for p in found.paths
                if p.open
            )
    sizes = [sum(len(posed.graph.nodes) for posed in POSED[start::24]) for start in (1, 9, 17)]
    assert sizes == sorted(set(sizes))


def test_a_session(perpend):
    questions = json.loads(perpend("quiz", "--json", "--seed", 5).out)["questions"]
    replies = [
        {True: "是", False: "N"}.get(q["answer"]) if q["y"] else "".join(q["answer"]).lower()
        for q in questions
    ]
    replies[0] = "perhaps\n\n" + ("n" if questions[0]["answer"] else "y")
    code, out, err = perpend("quiz", "--seed", 5, stdin="\n".join(replies))
    assert (code, out.count("Wrong."), err) == (0, 1, "Answer y or n, or q to stop.\n")
    assert "Right: 7 of 8." in out
    assert "Right: 0 of 0." in perpend("quiz", stdin="q").out
    assert questions != json.loads(perpend("quiz", "--json").out)["questions"]
