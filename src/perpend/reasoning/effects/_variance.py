"""The adjustment set whose estimate has the least asymptotic variance.

A set is at least as good as another if, given it, the other's extra nodes tell nothing about the
outcome, and given the other, its own extra nodes tell nothing about the exposure (Henckel, Perković
and Maathuis 2022). With every node usable, the parents of the causal nodes meet that against every
valid set. Otherwise the outcome's blanket among the usable nodes meets the first half. Its
ancestral members meet the second half too; of its other members that has to be shown.
"""

from itertools import islice
from typing import NamedTuple

import numpy as np

from perpend._support.arguments import Nodes
from perpend._support.arrays import Mask
from perpend._support.names import listing
from perpend.errors import PerpendError
from perpend.graphs import GraphLike, Question
from perpend.messages import Text
from perpend.reasoning.effects._effect import Effect
from perpend.separation import COLLIDE, THROUGH, Reach, every_solution, reached_from

_MOST_COMPARED = 512


def optimal_adjustment_set(
    g: GraphLike,
    exposure: Nodes | None = None,
    outcome: Nodes | None = None,
    *,
    must: Nodes | None = None,
    may: Nodes | None = None,
) -> frozenset[str] | None:
    """Find the adjustment set that gives the most precise estimate of a total effect.

    Among the valid sets, it gives least squares the lowest asymptotic variance in every linear
    model of the graph.

    Parameters
    ----------
    g : Graph
        The graph. A model stands in for its graph.
    exposure, outcome : str or iterable of str, optional
        The two ends of the effect. By default, the nodes with those flags.
    must : str or iterable of str, optional
        Nodes that every set holds. By default, those flagged adjusted.
    may : str or iterable of str, optional
        The nodes from which the others are chosen. By default, all. A latent node is never
        chosen.

    Returns
    -------
    frozenset of str or None
        The set; None if no set is valid.

    Raises
    ------
    PerpendError
        If no causal path leads to some outcome, or if, with latent or barred nodes, no set can be
        shown to be best in every model. Also for the faults that `adjustment_sets` refuses.

    Notes
    -----
    In a DAG with every node usable, the set is the parents of the nodes on causal paths, less
    those nodes and the exposure. Otherwise a sufficient condition is checked, and where it fails,
    up to 512 valid sets are compared.

    References
    ----------
    .. [1] L. Henckel, E. Perković and M. H. Maathuis (2022). Graphical criteria for efficient
       total effect estimation via adjustment in causal linear models. Journal of the Royal
       Statistical Society, Series B 84(2), 579-599.

    Examples
    --------
    >>> import perpend as pp
    >>> g = pp.graph("t -> o; t <- c -> m -> o <- p")
    >>> sorted(pp.optimal_adjustment_set(g, "t", "o"))
    ['m', 'p']
    """
    best = optimum(Effect(g, exposure, outcome, must, may))
    if best.doubt:
        raise PerpendError(best.doubt)
    return best.nodes


class Optimum(NamedTuple):
    """The set of lowest variance, or in `doubt` the reason why none is named."""

    status: str
    """One of "found", "none", "no_effect" and "undecided"."""
    nodes: frozenset[str] | None = None
    doubt: Text | None = None


def optimum(effect: Effect) -> Optimum:
    cuts, question = effect.cuts, effect.question
    ancestral = cuts.closest(to_y=True, trim=False)
    if ancestral is None or effect.undecided:
        return Optimum("none")
    if unaffected := [node for node in question.y if not effect.causal[node]]:
        names = listing(effect.core.named(unaffected))
        return Optimum("no_effect", doubt=Text("optimal.no_effect", names=names))

    usable = cuts.usable
    while True:
        blanket = _reached(effect, question.y, usable, COLLIDE)
        blanket[ancestral] = False
        extra = np.flatnonzero(blanket).tolist()
        useless = [node for node in extra if cuts.closest([node]) is None]
        if not useless:
            break
        usable[useless] = False
    predicts_exposure = _reached(effect, question.x, usable, THROUGH | COLLIDE)
    best = _by_comparison(effect, usable) if predicts_exposure[extra].any() else ancestral + extra
    if best is None:
        return Optimum("undecided", doubt=Text("optimal.undecided"))
    return Optimum("found", cuts.named(best))


def _by_comparison(effect: Effect, usable: Mask) -> list[int] | None:
    """If the valid sets are few, find one that a chain of comparisons puts above all others."""
    cuts, question = effect.cuts, effect.question
    sets = list(islice(every_solution(usable, cuts.completed, cuts.closest()), _MOST_COMPARED + 1))
    if len(sets) > _MOST_COMPARED:
        return None

    def reached(start: list[int], given: list[int]) -> Mask:
        return reached_from(Question(effect.core, start, [], given + question.given))

    member = np.array([np.isin(np.flatnonzero(usable), nodes) for nodes in sets])
    of_outcome = np.array([reached(question.y, nodes + question.x)[usable] for nodes in sets])
    of_exposure = np.array([reached(question.x, nodes)[usable] for nodes in sets])
    as_good = ~(of_outcome @ member.T | member @ of_exposure.T)
    for middle in range(len(sets)):  # The transitive closure.
        as_good |= np.outer(as_good[:, middle], as_good[middle])
    return next((nodes for nodes, row in zip(sets, as_good, strict=True) if row.all()), None)


def _reached(effect: Effect, start: list[int], usable: Mask, gate: int) -> Mask:
    """The usable nodes that Bayes-ball reaches in the back-door graph, passing them by `gate`."""
    question = effect.cuts.question
    gates = np.where(usable, np.uint8(gate), np.uint8(THROUGH))
    gates[question.conditioned] = gates[question.x] = COLLIDE
    seen = Reach.of_nodes(question.core.csr, gates, start).seen
    return np.asarray((seen[0::2] | seen[1::2]) & usable)
