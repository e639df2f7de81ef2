import random
import threading

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import perpend as pp
from perpend.separation._verdict import CONNECTED, UNDECIDED
from perpend.separation.batch import _separated_many
from perpend.separation.batch._questions import Questions
from tests.oracles import separation as oracle
from tests.oracles.graphs import random_graph, random_question, seeded


@pytest.fixture(scope="module", params=["swept", "searched"], autouse=True)
def _either_kernel(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_separated_many, "_SWEEP_STEPS", 0 if request.param == "swept" else 10**9)
        yield


def padded(g, sets, dtype=np.int64):
    width = max(map(len, sets))
    rows = [[g.nodes.index(node) for node in nodes] + [-1] * (width - len(nodes)) for nodes in sets]
    return np.array(rows, dtype).reshape(len(sets), width)


@settings(max_examples=60)
@given(seeded())
def test_names_and_arrays_against_paths(both_ways, rng):
    plain = random_graph(rng, most=7)
    g, ruled = plain.build(), plain.ruled()
    questions = [random_question(rng, plain) for _ in range(rng.choice([1, 9, 72, 80]))]
    right = [oracle.separated(ruled, *question) for question in questions]
    sides = list(zip(*questions, strict=True))
    assert pp.separated_many(g, *sides).tolist() == right
    assert pp.separated_many(g, *(padded(g, side) for side in sides)).tolist() == right


def test_more_colliders_than_rounds(both_ways):
    g = pp.graph("; ".join(f"t{i} -> c{i} <- t{i + 1}" for i in range(40)))
    given = [[f"c{i}" for i in range(40) if i != shut] for shut in range(-40, 40)]
    assert pp.separated_many(g, "t0", "t40", given).tolist() == [False] * 40 + [True] * 40


def test_a_sweep_gives_up_on_a_long_zigzag():
    g = pp.graph("; ".join(f"t{i} -> c{i} <- t{i + 1}" for i in range(40)))
    sides = Questions(g._core, "t0", ["t2", "t40"], [[f"c{i}" for i in range(40)]] * 2).part(0, 2)
    verdicts = np.empty(2, np.uint8)
    _separated_many.sweep(g._core, sides, verdicts)
    assert verdicts.tolist() == [CONNECTED, UNDECIDED]


def test_large_sets_and_searches_that_are_cut_into_slices(both_ways, monkeypatch):
    monkeypatch.setattr(_separated_many, "_SLICE", 1)
    readings = [f"x{i}" for i in range(1, 101)]
    given = [readings, [*readings, "z50"], [*readings, "z51"]] * 4
    answers = pp.separated_many(pp.hidden_markov_chain(100), "z1", "z100", given)
    assert answers.tolist() == [False, True, True] * 4


def test_a_large_batch_is_shared_among_the_cores(monkeypatch):
    meeting, work = threading.Barrier(3, timeout=60), _separated_many._Batch._work

    def work_together(*arguments):
        meeting.wait()
        work(*arguments)

    monkeypatch.setattr(_separated_many, "usable_cores", lambda: 3)
    monkeypatch.setattr(_separated_many._Batch, "_work", work_together)
    assert pp.separated_many(pp.example("collider"), "quake", np.full(200_000, 2)).all()


def test_what_is_masked_is_not_given():
    given = np.ma.masked_array([0, 0], mask=[False, True])
    assert pp.separated_many(pp.example("diamond"), "B", "C", given).tolist() == [True, False]


def test_any_number_of_workers_gives_the_same(monkeypatch):
    rng = random.Random(0)
    g = pp.pixel_grid(3, 4)
    rows = np.array([rng.sample(range(12), 8) for _ in range(50_000)])
    right = [
        pp.separated(g, g.nodes[x], g.nodes[y], [g.nodes[v] for v in z])
        for x, y, *z in rows.tolist()
    ]
    assert 0 < sum(right) < len(right)
    monkeypatch.setattr(_separated_many, "_WORTH_A_THREAD", 1)
    for cores in (1, 2, 7):
        monkeypatch.setattr(_separated_many, "usable_cores", lambda cores=cores: cores)
        assert pp.separated_many(g, rows[:, 0], rows[:, 1], rows[:, 2:]).tolist() == right


@pytest.mark.parametrize("dtype", ["int8", "int32", ">i4", "uint8", "uint64"])
def test_any_integer_array(dtype):
    g = pp.example("diamond")
    rows = np.asfortranarray(np.array([[1, 2, 0], [1, 2, 3]] * 20, dtype))
    rows.flags.writeable = False
    answers = pp.separated_many(g, rows[:, 0], rows[:, 1], rows[:, 2])
    assert answers.dtype == bool
    assert answers.tolist() == [True, False] * 20


def test_mixed_arguments_and_empty_batches():
    g = pp.example("diamond")
    assert pp.separated_many(g, "B", np.array([2, 4]), [["A"], None]).tolist() == [True, False]
    assert pp.separated_many(g, np.array(["B", "E"]), ["C", 0], "D").tolist() == [False, True]
    assert pp.separated_many(g, ["A"], ["E"]).tolist() == [False]
    assert pp.separated_many(g, [], [], []).tolist() == []


@pytest.mark.parametrize("place", [0, 8, 150])
@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([1, 5, -1], "5 is not a position"),
        ([1, 2, -2], "-2 is not a position"),
        ([2**40, 2, 0], "1099511627776 is not a position"),
        ([-1, 2, 0], "X must hold"),
        ([1, -1, 0], "Y must hold"),
        ([1, 1, 0], "B is on both sides"),
        ([1, 2, 2], "C is both asked about and given"),
        ([4, 2, 0], "E is a selected node"),
    ],
)
def test_the_first_bad_question_is_named(place, row, message):
    rows = np.array([[1, 2, 0]] * 200)
    rows[place], rows[-1] = row, [1, 1, 1]
    with pytest.raises(pp.PerpendError, match=f"question {place}: {message}"):
        pp.separated_many(pp.graph(pp.example("diamond"), selected="E"), *rows.T)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("B", "C", "A"), "use separated"),
        ((["B"], ["C", "D"]), "x: 1, y: 2"),
        (({"B", "C"}, ["D", "E"]), "x must be a list"),
        ((np.array([1.0]), ["C"]), "1-D float64"),
        ((["B", "b"], "C"), "question 1: There is no node b"),
        (([True], "C"), "True is not one"),
        ((["B"], "C", np.array([2**64 - 1], np.uint64)), "18446744073709551615 is not"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(pp.PerpendError, match=message):
        pp.separated_many(pp.example("diamond"), *arguments)


def test_one_name_an_entry_and_entries_of_mixed_shapes():
    g = pp.example("diamond")
    given = [["A"], ("A", "E"), {"A"}, []]
    assert pp.separated_many(g, ["B"] * 4, ["C"] * 4, given).tolist() == [True, False, True, False]
    given = ["A", iter("AE"), ["A"], None]
    assert pp.separated_many(g, "B", "C", given).tolist() == [True, False, True, False]
    with pytest.raises(pp.PerpendError, match="question 1: There is no node AE"):
        pp.separated_many(g, "B", "C", [["A"], "AE"])


def test_integers_in_lists_are_nodes_and_in_arrays_positions():
    source = nx.DiGraph([(2, 0), (0, 1)])
    for g in (source, pp.graph(source), pp.moralize(source)):
        assert pp.separated_many(g, [2, 0], [1, np.int64(2)], [0, (1,)]).tolist() == [True, False]
        with pytest.warns(pp.PerpendWarning, match="holds positions"):
            verdicts = pp.separated_many(g, *np.array([[0, 2], [2, 1], [1, 0]]))
        assert verdicts.tolist() == [True, False]
    with pytest.raises(pp.PerpendError, match="question 0: There is no node 0"):
        pp.separated_many(nx.path_graph([1, 2, 3]), [0], [2])


@pytest.mark.filterwarnings("ignore:An integer array holds positions")
def test_an_integer_that_is_a_name_and_another_position_is_refused():
    with pytest.raises(pp.PerpendError, match=r"1 could be the node of that name, or .* node 0"):
        pp.separated_many(nx.DiGraph([(2, 0), (0, 1)]), np.array([0]), np.array([2]), [[1]])
    with pytest.raises(pp.PerpendError, match="could be the node of that name"):
        pp.separated_many(pp.graph("2 -> 0 -> 1"), [2], [1])
    assert pp.separated_many(pp.graph("0 -> 1 -> 2"), [0], [2], [1]).all()


def test_tuple_nodes():
    grid, given = nx.grid_2d_graph(3, 3), [[(0, 1), (1, 0)], (0, 1), ((0, 1), (1, 0)), ()]
    answers = pp.separated_many(grid, [(0, 0)] * 4, [(2, 2)] * 4, given)
    assert answers.tolist() == [True, False, True, False]
