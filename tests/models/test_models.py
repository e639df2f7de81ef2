import math
import pickle
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import perpend as pp
from tests.oracles.graphs import random_graph, seeded
from tests.oracles.joint import Joint, random_model_and_joint

ROWS = [[0.9, 0.1], [0.8, 0.2], [0.7, 0.3], [0.6, 0.4], [0.5, 0.5], [0.3, 0.7]]
ROOTS = {"a": 0.25, "b": [0.2, 0.3, 0.5]}
KEYS = list(product(range(2), range(3)))


@pytest.mark.parametrize(
    "entry",
    [
        {"c | a, b": ROWS},
        {"c｜a，b": np.reshape(ROWS, (2, 3, 2))},
        {("c", ("a", "b")): [row[1] for row in ROWS]},
        {"c | a, b": np.reshape(ROWS, (2, 3, 2))[..., 1]},
        {"c | a, b": dict(reversed(list(zip(KEYS, ROWS, strict=True))))},
        {
            "c | a, b": {
                (str(a), b): {0: p, "1": q} for (a, b), (p, q) in zip(KEYS, ROWS, strict=True)
            }
        },
    ],
)
def test_every_way_to_write_a_cpt(entry):
    model = pp.BayesianNetwork(entry | ROOTS)
    assert model.graph == pp.graph("a -> c <- b")
    assert model.parents("c") == ("a", "b")
    assert model.table("c") == pytest.approx(np.reshape(ROWS, (2, 3, 2)))


def test_states_are_named_in_the_rows_or_beside_them():
    rows = {"晴": {"dry": 0.9, "wet": 0.1}, "雨": {"wet": 0.8, "dry": 0.2}}
    model = pp.BayesianNetwork({"天气": {"晴": 0.7, "雨": 0.3}, "wind speed | 天气": rows})
    cpts = {"天气": [0.7, 0.3], "wind speed | 天气": [[0.9, 0.1], [0.2, 0.8]]}
    assert model == pp.BayesianNetwork(cpts, {"天气": ["晴", "雨"], "wind speed": ["dry", "wet"]})
    assert model == pickle.loads(pickle.dumps(model)) != pp.BayesianNetwork(cpts)


def test_the_labels_of_pandas_count():
    rows = pd.DataFrame([[0.9, 0.1], [0.2, 0.8]], index=["rain", "sun"], columns=["wet", "dry"])
    cpts = {"sky": pd.Series({"rain": 0.3, "sun": 0.7}), "grass | sky": rows}
    model = pp.BayesianNetwork(cpts, {"sky": ["sun", "rain"]})
    assert model.table("grass").tolist() == [[0.2, 0.8], [0.9, 0.1]]
    result = pp.infer(model, {"sky": pd.Series({"rain": 1, "sun": 0})})
    assert result["grass"]["wet"] == pytest.approx(0.9)
    assert list(pd.DataFrame(pp.sample(model, 3))) == ["sky", "grass"]
    with pytest.raises(pp.PerpendError, match="labels"):
        pp.MarkovNetwork({"sky, grass": rows})


def test_a_model_is_immutable_and_stands_in_for_its_graph():
    table = np.array([0.5, 0.5])
    model = pp.BayesianNetwork({"a": table, "b": table})
    table[0] = 7
    assert model.table("a").tolist() == [0.5, 0.5]
    assert pp.separated(model, "a", "b")
    with pytest.raises(ValueError, match="read-only"):
        model.table("a")[0] = 1


def test_rounded_rows_are_rescaled():
    assert pp.BayesianNetwork({"a": [0.333] * 3}).table("a") == pytest.approx([1 / 3] * 3)
    with pytest.warns(pp.PerpendWarning, match="rescaled, in a"):
        pp.BayesianNetwork({"a": [0.33] * 3})


@pytest.mark.parametrize(
    ("cpts", "states", "cause"),
    [
        ({"b | a": [[0.5, 0.5], [0.5, 0.4]]}, None, r"p\(b \| a=1\) sums to 0.9"),
        ({"b | a": [0.5, 1.5]}, None, r"a=1\) holds 1.5"),
        ({"b | a": [0.5, -0.5]}, None, "negative number -0.5"),
        ({"b | a": [math.nan, 0.5]}, None, r"p\(b \| a=0\) holds nan"),
        ({"b | a": {0: 0.5}}, None, r"p\(b \| a=1\) is missing"),
        ({"b | a": {0: 0.5, "0": 0.5}}, None, "given twice"),
        ({"b | a": {"yes": 0.5}}, None, "Its states are 0, 1"),
        ({"b | a": {(0, 1): 0.5}}, None, "one state for each"),
        ({"b | a": [0.1, 0.2, 0.7]}, None, r"shape \(3,\), and needs \(2, 2\)"),
        ({"b | a": [[1], [0.5, 0.5]]}, None, "not a rectangular array"),
        ({"b": "0.5"}, None, "not a rectangular array"),
        ({"b": 0.5}, {"b": ["yes", "no"]}, "only for the states 0, 1"),
        ({"b": [0.5, 0.5]}, {"b": ["x", "x"]}, "distinct names"),
        ({}, {"q": 2}, "no node q"),
        ({"b | q": [0.5, 0.5]}, None, "has no CPT of its own"),
        ({"b | a, a": [0.5] * 4}, None, "distinct nodes"),
        ({" a": 0.5}, None, "two CPTs"),
        ({"b | c": [0, 1], "c | b": [0, 1]}, None, "cycle"),
        ({("b", "a"): [0, 1]}, None, "does not name"),
    ],
)
def test_bad_cpts(cpts, states, cause):
    with pytest.raises(pp.PerpendError, match=cause):
        pp.BayesianNetwork({"a": 0.5} | cpts, states)


@pytest.mark.parametrize(
    ("potentials", "cause"),
    [
        (
            {"a": [1, 2], "a, b": np.ones((3, 2))},
            r"ψ\(a, b\) has the shape \(3, 2\), and needs \(2, 2\)",
        ),
        ({"a, b": [1, 2]}, "has the shape"),
        ({"a": [1, -1]}, "from 0 up"),
        ({"a": [0, 0]}, "not all of them 0"),
        ({"a": [math.inf, 1]}, "finite"),
        ({}, "takes a dict"),
        ("a -- b", "takes a dict"),
    ],
)
def test_bad_potentials(potentials, cause):
    with pytest.raises(pp.PerpendError, match=cause):
        pp.MarkovNetwork(potentials)


@settings(max_examples=30)
@given(seeded())
def test_random_cpts_fit_any_graph_and_follow_the_seed(rng):
    g = random_graph(rng, most=6).build()
    model = pp.random_model(g, {g.nodes[0]: ["x", "y", "z"]}, seed=1)
    assert model == pp.random_model(
        g, model.states if g.kind != "admg" else {g.nodes[0]: list("xyz")}, 1
    )
    assert model != pp.random_model(g, {g.nodes[0]: ["x", "y", "z"]}, seed=2)
    assert pp.equivalent(model, g)
    if isinstance(model, pp.BayesianNetwork):
        assert Joint.of(model).array.sum() == pytest.approx(1)


@settings(max_examples=40)
@given(seeded())
def test_the_markov_network_has_the_same_joint(rng):
    model, joint = random_model_and_joint(rng, zeros=0.2, kind="bayesian")
    converted = pp.to_markov(model)
    assert Joint.of(converted).array == pytest.approx(joint.array)
    assert {frozenset(scope) for scope, _ in converted.potentials} == set(pp.cliques(model))
    assert all({v, *model.parents(v)} <= set(converted.cliques[v]) for v in model.nodes)


@settings(max_examples=40)
@given(seeded())
def test_parameters_of_an_undirected_graph_are_the_rank_of_its_indicators(rng):
    graph = random_graph(rng, ["undirected"], most=5, flags=False)
    sizes = {node: rng.randint(1, 3) for node in graph.nodes}
    result = pp.factorize(graph.build(), sizes)
    cells = [dict(zip(sizes, cell, strict=True)) for cell in product(*map(range, sizes.values()))]
    columns = [
        [tuple(cell[node] for node in scope) == state for cell in cells]
        for scope in result.factors
        for state in product(*(range(sizes[node]) for node in scope))
    ]
    assert result.parameters == np.linalg.matrix_rank(np.array(columns, float)) - 1
    assert result.joint_parameters == len(cells) - 1


def test_formulas():
    g = pp.graph('x1_2 -- "50% $a_b" -- B')
    assert str(pp.factorize(g)).startswith('p(x1_2, "50% $a_b", B) = (1/Z) ψ(x1_2, "50% $a_b") ψ(')
    assert r"\frac{1}{Z}\, \psi(x_{1,2}, \text{50\% \$a\_b})" in pp.factorize(g).latex
    assert pp.factorize(pp.graph("A -> B")).latex == r"p(A, B) = p(A)\, p(B \mid A)"
    with pytest.raises(pp.PerpendError, match="latent node"):
        pp.factorize(pp.graph("a <-> b"))


@pytest.mark.parametrize(
    "name",
    ["chain", "fork", "collider", "diamond", "melon", "asia", "hmm-3", "grid-2x3", "grid-1x1"],
)
def test_each_example_has_cpts_that_use_its_edges(name):
    model = pp.example_model(name)
    assert model.graph == pp.example(name)
    assert {finding.kind for finding in pp.audit(model, model)} <= (
        {"accident"} if name == "asia" else set()
    )
