"""Directions that a v-structure does not settle, but the regression score does.

A curve, a change of variance, a product or noise that is not normal is simple in one direction
only. So an edge that the Markov equivalence class leaves open is settled if the nearest DAG of the
class that turns it scores clearly worse.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from perpend.learning.regression import Pair
from perpend.learning.scores import Scorer
from perpend.reasoning import Pattern

MARGIN, _MARGIN_A_ROW = 10.0, 0.01
"""The first allows for chance, and the second for a model that is only nearly right."""


def settled_by_score(
    scorer: Scorer, parents: Sequence[Sequence[int]], pattern: Pattern, rows: int
) -> Iterator[Pair]:
    """`pattern` is the class of the DAG, with what is known beforehand."""

    @cache
    def family(node: int, own: frozenset[int]) -> float:
        return scorer.family(node, own)

    open_edges = [(a, b) for b, own in enumerate(parents) for a in own if a in pattern.lines[b]]
    for a, b in open_edges:
        moment, component = pattern.orient(b, a), _component(open_edges, a)
        for parent, child in component:
            if parent in pattern.lines[child]:
                pattern.orient(parent, child)
        loss = sum(
            family(node, frozenset(parents[node])) - family(node, frozenset(pattern.parents[node]))
            for node in {end for edge in component for end in edge}
        )
        pattern.undo(moment)
        if loss > MARGIN + _MARGIN_A_ROW * rows:
            yield a, b


def _component(edges: list[Pair], node: int) -> list[Pair]:
    reached, size = {node}, 0
    while size < len(reached):
        size = len(reached)
        reached.update(end for a, b in edges if a in reached or b in reached for end in (a, b))
    return [(a, b) for a, b in edges if a in reached]
