"""Directions that no v-structure settles, but the shape of the dependence does.

If a number is a curve or a product of its parents plus independent noise, or has noise that is not
normal or whose size they set, then as a rule no such model holds the other way round (Hoyer and
others 2009). So each edge that the Markov equivalence class leaves open is tried both ways, and is
settled if one way is clearly more likely.
"""

import math
from functools import cache

from perpend.learning.regression import LocationScale, Pair
from perpend.reasoning import Pattern

_MARGIN = 10.0
"""Scores that differ by less may do so by chance."""
_MISFIT = 0.05
"""The regressions are only nearly right, and may misjudge an edge by this share of its gain."""

Parents = list[frozenset[int]]


def directed_by_noise(
    model: LocationScale, dag: list[list[int]], pattern: Pattern, most: int
) -> tuple[list[list[int]], list[Pair]]:
    """The DAG of the class that agrees with the directions so settled, and those directions.

    `pattern` is the class of the DAG with what is known beforehand, and is oriented in place. No
    node gets over `most` parents.
    """
    family, has_density = cache(model.gain), cache(model.has_density)
    parents, settled = list(map(frozenset, dag)), []
    open_edges = [(a, b) for b, own in enumerate(dag) for a in own if a in pattern.undirected[b]]
    for edge in open_edges:
        a, b = edge if edge[0] in parents[edge[1]] else edge[::-1]
        if a not in pattern.undirected[b]:
            continue
        turned = _turned(parents, pattern, (a, b), _component(open_edges, a))
        nodes = [node for node, own in enumerate(parents) if own != turned[node]]
        if not all(map(has_density, nodes)):
            continue
        lead = sum(family(node, parents[node]) - family(node, turned[node]) for node in nodes)
        best = parents
        if not lead > 0:
            best, a, b = turned, b, a
        gain = family(b, best[b]) - family(b, best[b] - {a})
        chance = _MARGIN + math.sqrt(model.units) / 2  # The entropies are estimates too.
        if abs(lead) > chance + _MISFIT * gain and max(map(len, best)) <= most:
            parents = best
            settled.append((a, b))
            pattern.orient(a, b)
    return [sorted(own) for own in parents], settled


def _turned(parents: Parents, pattern: Pattern, arrow: Pair, component: list[Pair]) -> Parents:
    """The nearest DAG of the class that has this arrow the other way."""
    moment = pattern.orient(*arrow[::-1])
    for a, b in component:
        if a in pattern.undirected[b]:
            pattern.orient(*((a, b) if a in parents[b] else (b, a)))
    turned = parents.copy()
    for node in {end for edge in component for end in edge}:
        turned[node] = frozenset(pattern.parents[node])
    pattern.undo(moment)
    return turned


def _component(edges: list[Pair], node: int) -> list[Pair]:
    reached, size = {node}, 0
    while size < len(reached):
        size = len(reached)
        reached.update(end for a, b in edges if a in reached or b in reached for end in (a, b))
    return [(a, b) for a, b in edges if a in reached]
