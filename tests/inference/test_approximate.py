import math
from collections import Counter
from contextlib import nullcontext
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings

import perpend as pp
from perpend import _jit
from perpend._support import progress
from tests.oracles.graphs import seeded
from tests.oracles.joint import random_evidence, random_model_and_joint


def possible_case(rng, **shape):
    model, joint = random_model_and_joint(rng, zeros=rng.choice([0, 0.4]), **shape)
    evidence = random_evidence(rng, model)
    return model, joint, evidence if joint.weighted(evidence).any() else {}


def flooding(model, rounds=300):
    """Sum-product as textbooks give it: every message at once, in plain numbers."""
    factors = model.potentials
    sent = {(f, v): np.ones(len(model.states[v])) for f, (s, _) in enumerate(factors) for v in s}

    def heard(node, but=None):
        return np.prod(
            [m for (f, v), m in sent.items() if v == node and f != but]
            + [np.ones(len(model.states[node]))],
            0,
        )

    for _ in range(rounds):
        new = {}
        for f, node in sent:
            scope, table = factors[f]
            others = [x for i, v in enumerate(scope) if v != node for x in (heard(v, f), [i])]
            message = np.einsum(table, range(len(scope)), *others, [scope.index(node)])
            new[f, node] = (message / message.sum() + sent[f, node]) / 2
        sent = new
    return {node: heard(node) / heard(node).sum() for node in model.nodes}


@settings(max_examples=10)
@given(seeded())
def test_loopy_reaches_the_fixed_point_of_plain_sum_product(rng):
    model, joint = random_model_and_joint(rng, most=6, kind="markov")
    result = pp.infer(model, method="loopy")
    assert result.converged
    for node, belief in flooding(model, 120).items():
        assert result[node].array == pytest.approx(belief, abs=1e-6)
    assert result.log_z == pytest.approx(math.log(joint.array.sum()), abs=0.3)


def test_loopy_says_when_it_has_not_converged():
    with pytest.warns(pp.PerpendWarning, match="have not settled"):
        result = pp.infer(pp.random_model(pp.pixel_grid(4, 4)), method="loopy", sweeps=3)
    assert (result.converged, "did NOT converge" in str(result)) == (False, True)


@pytest.mark.parametrize("method", ["exact", "loopy", "gibbs"])
def test_evidence_that_is_impossible_only_around_a_cycle(method):
    cpts = dict.fromkeys("abc", 0.5) | {"far": 0.5}
    cpts |= {f"{a}{b} | {a}, {b}": [0, 1, 1, 0] for a, b in combinations("abc", 2)}
    with pytest.raises(pp.PerpendError, match="impossible"):
        pp.infer(pp.BayesianNetwork(cpts), {"ab": 1, "ac": 1, "bc": 1}, method)


@settings(max_examples=60)
@given(seeded())
def test_gibbs_against_the_full_joint(rng):
    model, joint, evidence = possible_case(rng, most=6)
    result = pp.infer(model, evidence, "gibbs", seed=rng.randrange(99), sweeps=3_000)
    for node in model.nodes:
        errors = np.array(list(result.standard_error[node].values()))
        miss = np.abs(result[node].array - joint.marginal([node], evidence))
        assert np.all(miss <= 6 * errors + 1e-9)
        assert errors.max() < 0.02


def test_standard_errors_and_effective_sizes_are_calibrated():
    model = pp.example_model("hmm-4")
    runs = [pp.infer(model, method="gibbs", seed=seed, sweeps=4_000) for seed in range(60)]
    spread = math.sqrt(np.mean([(run["z2"][1] - 0.5) ** 2 for run in runs]))
    assert np.mean([run.standard_error["z2"]["1"] for run in runs]) == pytest.approx(
        spread, rel=0.3
    )
    assert np.median([run.ess["z2"] for run in runs]) == pytest.approx(0.25 / spread**2, rel=0.5)


@pytest.mark.filterwarnings("ignore:The chains have not mixed")
def test_the_same_chains_interpreted_compiled_untabulated_and_on_any_cores(monkeypatch):
    def run():
        result = pp.infer(pp.example_model("asia"), {"dysp": "yes"}, "gibbs", sweeps=64)
        return [dict(result[node]) for node in result]

    monkeypatch.setattr(_jit, "ALLOWANCE", math.inf)
    first = run()
    monkeypatch.setattr(_jit, "ALLOWANCE", -1)
    monkeypatch.setattr("perpend.inference.approximate._gibbs.usable_cores", lambda: 1)
    monkeypatch.setattr("perpend.inference.approximate._gibbs_updates._MOST_PRECOMPUTED", 0)
    assert run() == first


def test_gibbs_says_when_it_has_not_mixed():
    model = pp.MarkovNetwork({pair: [[30, 1], [1, 30]] for pair in combinations("abcdef", 2)})
    with pytest.warns(pp.PerpendWarning, match="have not mixed"):
        result = pp.infer(model, method="gibbs", chains=8)
    assert (result.converged, "did NOT mix" in str(result)) == (False, True)
    assert result.r_hat["a"] > 2
    assert result.ess["a"] < 20


@pytest.mark.parametrize(
    ("prior", "rows"), [(0.01, [0.1, 0.5]), (0.5, [0.5, 0.999]), (0.2, [0.001, 0.999])]
)
@pytest.mark.parametrize("seed", range(4))
def test_the_modes_of_naive_bayes_are_found(prior, rows, seed):
    model = pp.BayesianNetwork({"c": prior} | {f"f{i} | c": rows for i in range(100)})
    with pytest.warns(pp.PerpendWarning, match="have not mixed"):
        pp.infer(model, method="gibbs", seed=seed, sweeps=1_000)


def test_too_few_draws_are_not_called_mixed():
    with pytest.warns(pp.PerpendWarning, match="have not mixed"):
        assert pp.infer(pp.BayesianNetwork({"a": 0.3}), method="gibbs", sweeps=50).r_hat["a"] == 1


def test_a_near_copy_is_a_block_and_a_huge_cpt_is_not():
    near = pp.BayesianNetwork({"a": 0.3, "b | a": [1e-7, 1 - 1e-7]})
    assert pp.infer(near, method="gibbs")["b"][1] == pytest.approx(0.3)
    causes = [f"c{i}" for i in range(12)]
    either = {("or", tuple(causes)): np.arange(1 << 12) > 0}
    result = pp.infer(pp.BayesianNetwork(dict.fromkeys(causes, 0.1) | either), method="gibbs")
    assert result["or"][0] == pytest.approx(0.9**12, abs=0.02)
    assert "may be out of reach" in str(result)


def test_damping_settles_messages_that_would_swing():
    rng = np.random.default_rng(3)
    couplings = {
        pair: np.exp(rng.normal() * np.array([[1, -1], [-1, 1]]))
        for pair in combinations("abcde", 2)
    }
    model = pp.MarkovNetwork(couplings | {"a": [1, 2]})
    with pytest.warns(pp.PerpendWarning):
        assert pp.infer(model, method="loopy", damping=0).log_z is None
    assert "Bethe approximation" in str(pp.infer(model, method="loopy"))


def test_a_long_chain_of_copies_is_one_block():
    model = pp.BayesianNetwork({"v0": 0.3} | {f"v{i + 1} | v{i}": [0, 1] for i in range(60)})
    assert pp.infer(model, method="gibbs", sweeps=200)["v60"][1] == pytest.approx(0.3)


def test_overlapping_blocks_from_a_searched_start(monkeypatch):
    """No two neighbours are both 1. One block cannot hold the grid, and no tree is allowed."""
    model = pp.MarkovNetwork({edge[::2]: [[1, 1], [1, 0]] for edge in pp.pixel_grid(5, 5).edges})
    right = pp.infer(model)
    monkeypatch.setattr("perpend.inference.approximate._initial_states._MOST_CELLS", 0)
    monkeypatch.setattr("perpend.inference.approximate._initial_states._MOST_LIKELY_CELLS", 0)
    result = pp.infer(model, method="gibbs", sweeps=3_000)
    assert [result[v][1] for v in right] == pytest.approx([right[v][1] for v in right], abs=0.02)
    assert "may be out of reach" in str(result)
    odd_ring = pp.MarkovNetwork({pair: [[0, 1], [1, 0]] for pair in combinations("abc", 2)})
    with pytest.raises(pp.PerpendError, match="No state was found"):
        pp.infer(odd_ring, method="gibbs")


@settings(max_examples=40)
@given(seeded())
def test_a_conditional_needs_just_the_blanket(rng):
    model, joint = random_model_and_joint(rng)
    node = rng.choice(model.nodes)
    rest = {v: rng.randrange(len(model.states[v])) for v in model.nodes if v != node}
    near = {member: rest[member] for member in pp.blanket(model, node)}
    assert pp.full_conditional(model, node, near).array == pytest.approx(
        joint.marginal([node], rest)
    )
    if near:
        del near[(member := min(near))]
        with pytest.raises(pp.PerpendError, match=f"Missing: {member}"):
            pp.full_conditional(model, node, near)


@settings(max_examples=30)
@given(seeded())
def test_samples_against_the_full_joint(rng):
    model, joint, evidence = possible_case(rng, most=5)
    table, count = pp.sample(model, 20_000, seed=1, given=evidence), 20_000
    seen = np.zeros(joint.array.shape)
    for row, times in Counter(zip(*(table[node] for node in joint.nodes), strict=True)).items():
        seen[tuple(map(int, row))] = times
    expected = count * joint.marginal(joint.nodes, evidence)
    assert not seen[expected == 0].any()
    assert np.all(np.abs(seen - expected) <= 5 * np.sqrt(expected) + 3)


def test_a_sample_honours_flags_and_does_not_depend_on_its_pages(monkeypatch):
    cpts = {"a": 0.5, "h": 0.5, "s | a, h": [0, 0, 0.5, 0.5], "b | h": [0.2, 0.7]}
    model = pp.BayesianNetwork(cpts, latent="h", selected="s")
    table = pp.sample(model, 300)
    assert (list(table), set(table["a"])) == (["a", "b"], {"1"})
    monkeypatch.setattr("perpend.inference._sample._PAGE_CELLS", 1)
    assert (
        list(pp.sample(model, 300)["b"]) == list(table["b"]) != list(pp.sample(model, 300, 1)["b"])
    )
    with pytest.raises(pp.PerpendError, match="would take"):
        pp.sample(model, 10**12)


@pytest.fixture
def tasks(monkeypatch):
    """The tasks that showed their progress."""
    shown = []
    monkeypatch.setattr(progress, "_shown", lambda task: nullcontext(shown.append(task)))
    return shown


def counts_of(tasks):
    return [str(task).partition(": ")[2] for task in tasks]


@pytest.mark.parametrize(
    ("work", "last"),
    [
        (lambda m: pp.infer(m, method="gibbs", chains=2, sweeps=5_000), "12,000 of 12,000"),
        (lambda m: pp.sample(m, 700), "700 of 700"),
    ],
)
def test_long_work_counts_its_progress(work, last, tasks):
    work(pp.random_model(pp.pixel_grid(3, 3)))
    assert counts_of(tasks) == [last]


def test_belief_propagation_counts_its_sweeps_on_a_tree_and_with_cycles(tasks):
    pp.infer(pp.example_model("hmm-3"), method="loopy")
    with_cycles = pp.infer(pp.random_model(pp.pixel_grid(3, 3)), method="loopy", sweeps=900)
    assert counts_of(tasks) == ["2 of 2", f"{with_cycles.to_dict()['sweeps']} of 900"]
