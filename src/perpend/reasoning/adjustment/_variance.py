"""The adjustment set whose estimate has the least asymptotic variance.

A set is at least as good as another if, given it, the other's extra nodes tell nothing about the
outcome, and given the other, its own extra nodes tell nothing about the exposure (Henckel, Perković
and Maathuis 2022). With every node usable, the parents of the causal nodes meet that against every
valid set. Otherwise the outcome's blanket among the usable nodes meets the first half. Its
ancestral members meet the second half too; of its other members that has to be shown.
"""

import numpy as np

from perpend.errors import PerpendError
from perpend.graphs import GraphLike, Nodes, listing
from perpend.graphs.arrays import Flags
from perpend.messages import Text
from perpend.reasoning.adjustment._effect import Effect
from perpend.separation import COLLIDE, THROUGH, Reach


def optimal_adjustment_set(
    g: GraphLike,
    exposure: Nodes | None = None,
    outcome: Nodes | None = None,
    *,
    must: Nodes | None = None,
    may: Nodes | None = None,
) -> frozenset[str] | None:
    """The valid set of lowest asymptotic variance in every linear model; None if no set is valid.

    It is an error to ask where there is no causal path, or where hidden nodes keep the graph from
    showing one set to be best. The arguments are as in `adjustment_sets`.

    >>> import perpend as pp
    >>> g = pp.graph("t -> o; t <- c -> m -> o <- p")
    >>> sorted(pp.optimal_adjustment_set(g, "t", "o"))
    ['m', 'p']
    """
    effect = Effect(g, exposure, outcome, must, may)
    cuts, question = effect.cuts, effect.question
    ancestral = cuts.closest(to_y=True, trim=False)
    if ancestral is None or effect.undecided:
        return None
    if unaffected := [node for node in question.y if not effect.causal[node]]:
        names = listing(effect.core.named(unaffected))
        raise PerpendError(Text("optimal.no_effect", names=names))

    usable = cuts.usable
    while True:
        blanket = _reached(effect, question.y, usable, COLLIDE)
        blanket[ancestral] = False
        extra = np.flatnonzero(blanket).tolist()
        useless = [node for node in extra if cuts.closest([node]) is None]
        if not useless:
            break
        usable[useless] = False
    telling = _reached(effect, question.x, usable, THROUGH | COLLIDE)
    if doubtful := [node for node in extra if telling[node]]:
        raise PerpendError(Text("optimal.undecided", names=listing(effect.core.named(doubtful))))
    return cuts.named(ancestral + extra)


def _reached(effect: Effect, start: list[int], usable: Flags, gate: int) -> Flags:
    """The usable nodes that a ball meets in the back-door graph, passing them as `gate` allows."""
    question = effect.cuts.question
    gates = np.where(usable, np.uint8(gate), np.uint8(THROUGH))
    gates[question.conditioned] = gates[question.x] = COLLIDE
    seen = Reach.of_nodes(question.core.csr, gates, start).seen
    return np.asarray((seen[0::2] | seen[1::2]) & usable)
