"""`infer`: one door to the three methods."""

import math
from numbers import Real

import numpy as np

from perpend._support.arguments import Nodes, generator, one_of, whole_number
from perpend._support.names import listing, show
from perpend.errors import PerpendError, warn
from perpend.graphs import core_of, positions
from perpend.inference._evidence import Evidence, Given
from perpend.inference._posterior import GibbsPosterior, LoopyPosterior, Posterior
from perpend.inference.approximate._gibbs import BATCHES, run_chains
from perpend.inference.approximate._initial_states import possible_states
from perpend.inference.approximate._loopy import believe
from perpend.inference.exact._cliques import TooLarge
from perpend.inference.exact._marginals import exact_marginals
from perpend.messages import Text
from perpend.models import (
    BayesianNetwork,
    Distribution,
    Model,
    factors_of,
    model_of,
    states_of,
)

METHODS = ("exact", "loopy", "gibbs")

_DEFAULTS: dict[str, dict[str, float]] = {
    "exact": {},
    "loopy": {"sweeps": 500, "damping": 0.3},
    "gibbs": {"sweeps": 10_000, "chains": 4},
}


def infer(
    model: Model,
    given: Given | None = None,
    method: str = "exact",
    seed: int = 0,
    *,
    nodes: Nodes | None = None,
    sweeps: int | None = None,
    chains: int | None = None,
    damping: float | None = None,
) -> Posterior:
    """The distribution of every node, given some evidence.

    `given` maps a node to its state, or to a likelihood for each state (soft evidence).

    - "exact": a junction tree, built at the first call on a model and kept for later ones.
    - "loopy": belief propagation for at most `sweeps` (500), keeping the share `damping` (0.3)
      of each old message.
    - "gibbs": so many `chains` (4) of `sweeps` (10,000) each, in parallel.

    An approximate method that has not converged warns. If only some `nodes` are needed, a Bayesian
    network whose tree is too large is cut down to their ancestors and those of the evidence.

    >>> import perpend as pp
    >>> model = pp.example_model("collider")
    >>> round(pp.infer(model, {"shake": 1, "quake": 1})["truck"][1], 3)
    0.109
    """
    model = model_of(model)
    evidence = Evidence(model, given)
    one_of(method, METHODS)
    needed = positions(core_of(model.graph), nodes)
    options = dict(_DEFAULTS[method])
    for option, value in (("sweeps", sweeps), ("chains", chains), ("damping", damping)):
        if value is not None:
            if option not in options:
                raise PerpendError(Text("method.option", option=option, method=method))
            options[option] = value
    if method == "exact":
        return _exact(evidence, given, needed)
    rng = generator(seed)
    if method == "loopy":
        return _loopy(
            evidence, options["damping"], whole_number("sweeps", options["sweeps"], 1), rng
        )
    count = whole_number("chains", options["chains"], 2)
    settings = count, whole_number("sweeps", options["sweeps"], BATCHES)
    result = GibbsPosterior(evidence, run_chains(evidence, *settings, rng), settings)
    if not result.converged:
        warn(Text("gibbs.warning", node=result._worst()["node"]))
    return result


def _exact(evidence: Evidence, given: Given | None, needed: list[int]) -> Posterior:
    try:
        log_mass, marginals = exact_marginals(evidence)
    except TooLarge:
        if not (needed and isinstance(evidence.model, BayesianNetwork)):
            raise
        evidence = Evidence(evidence.model._ancestral(evidence.relevant(needed)), given)
        log_mass, marginals = exact_marginals(evidence)
    return Posterior(evidence, marginals, log_mass)


def _loopy(evidence: Evidence, damping: object, sweeps: int, rng: np.random.Generator) -> Posterior:
    if not (isinstance(damping, Real) and 0 <= float(damping) < 1):
        raise PerpendError(Text("loopy.damping", value=repr(damping)[:60]))
    factors = evidence.absorbed()
    beliefs = believe(factors, float(damping), sweeps)
    if beliefs.log_z == -math.inf:
        raise evidence.impossible()
    if not (beliefs.exact or factors.values.all()):
        possible_states(evidence, 1, rng)  # Messages around a cycle can miss that there is none.
    result = LoopyPosterior(evidence, beliefs, (float(damping), sweeps))
    if not result.converged:
        warn(Text("loopy.warning", change=beliefs.change))
    return result


def full_conditional(model: Model, node: str, given: Given) -> Distribution:
    """What a Gibbs update draws `node` from: the product of just the tables that hold it.

    `given` needs a state for each node that shares a table with it, which is its Markov blanket.
    No other state is read.

    >>> import perpend as pp
    >>> pp.full_conditional(pp.example_model("chain"), "rain", {"wet": 1})
    {'0': 0.205882, '1': 0.794118}
    """
    model = model_of(model)
    evidence = Evidence(model, given)
    factors, core = factors_of(model), core_of(model.graph)
    place = core.position(node)
    cuts, entries = factors.entries
    own = factors.take(factors.owners[entries[cuts[place] : cuts[place + 1]]])
    states = evidence.states()
    states[place] = -1
    if missing := sorted(set(own.scopes[states[own.scopes] < 0].tolist()) - {place}):
        names = listing(core.named(missing))
        raise PerpendError(Text("conditional.missing", node=show(node), names=names))
    logs = own.at(states).logs().reshape(len(own), -1).sum(axis=0)
    if place in evidence.soft:
        with np.errstate(divide="ignore"):
            logs += np.log(evidence.soft[place])
    if logs.max() == -math.inf:
        raise evidence.impossible()
    chances = np.exp(logs - logs.max())
    return Distribution((node,), (states_of(model)[place],), chances / chances.sum())
