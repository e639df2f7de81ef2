"""The pairwise statements that one graph implies and another does not.

Separation composes, so if all the local statements of a graph hold in another, all its statements
do (Sadeghi and Lauritzen 2014). Whether any is lost, and one that is, takes polynomial time.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, pairwise

import numpy as np

from perpend._support.arrays import ints
from perpend._support.names import listing
from perpend.errors import PerpendError
from perpend.graphs import Core, Question, Statement, positions, statement_of
from perpend.graphs.arrays import NEIGHBOURS, work_of
from perpend.messages import GaveUp, Text
from perpend.reasoning._independencies import local_questions
from perpend.separation import (
    COLLIDE,
    GOAL,
    THROUGH,
    Cuts,
    Reach,
    every_solution,
    reached_from,
    separable_pairs,
    way_to,
)

_PATIENCE = 30_000_000
"""The most work that a printed list spends on its next statement. A search counts 2,000 or more."""
_MOST_KEPT_IN_A_ROW = 500
"""The quick pass over the testable statements ends when so many in a row are not lost."""


def require_same_nodes(first: Core, second: Core) -> None:
    names = [core.named(np.flatnonzero(core.observed)) for core in (first, second)]
    causes = []
    for side, own, others in (("first", *names), ("second", *names[::-1])):
        shared = frozenset(others)
        if alone := [name for name in own if name not in shared]:
            causes.append(Text(f"compare.only_{side}", names=listing(alone, 12)))
    if causes:
        raise PerpendError(Text("compare.nodes", which=" ".join(map(str, causes))))


class Losses:
    """The pairwise statements of `source` that fail in `target`, which has its observed nodes."""

    def __init__(self, source: Core, target: Core, patient: bool = True) -> None:
        """Unless it is `patient`, it may raise `GaveUp` after the first statement."""
        self._most_steps = math.inf if patient else _PATIENCE // (work_of(source.csr) + 2_000)
        self._steps = 0
        self._source, self._target = source, target
        self._to_target = ints([target.index.get(name, -1) for name in source.names])
        self._to_source = ints([source.index.get(name, -1) for name in target.names])

    def witnesses(self) -> Iterator[Question]:
        """A lost statement for each local one that fails. There is none only if nothing is lost."""
        for question in local_questions(self._source):
            if (other := self._first_reached(question)) is not None:
                yield replace(question, y=[other])

    def __iter__(self) -> Iterator[Statement]:
        """Yield each lost statement once: first those quick to find, then all, pair by pair."""
        known: dict[tuple[int, int], list[int]] = {}
        seen: set[Statement] = set()
        for question in self._quick_losses():
            if (statement := statement_of(question)) not in seen:
                seen.add(statement)
                known.setdefault((question.x[0], question.y[0]), question.given)
                yield statement
        if not known:
            return
        pairs = combinations(np.flatnonzero(self._source.observed).tolist(), 2)
        for a, b in chain(known, (pair for pair in pairs if pair not in known)):
            for given in self._sets_for(a, b, known.get((a, b))):
                statement = statement_of(Question(self._source, [a], [b], given))
                self._steps = 0
                if statement not in seen:
                    yield statement

    def _quick_losses(self) -> Iterator[Question]:
        """The losses among the local and the testable statements, each in polynomial time."""
        source, any_lost = self._source, False
        for question in self.witnesses():
            any_lost = True
            a, b = sorted(question.x + question.y)
            yield self._shrunk(Question(source, [a], [b], question.given))
        if not any_lost:
            return
        kept_in_a_row = 0
        for statement in separable_pairs(source):
            question = Question(source, *(positions(source, side) for side in statement))
            kept_in_a_row += 1
            if self._first_reached(question) is not None:
                kept_in_a_row = 0
                yield question
            if kept_in_a_row > _MOST_KEPT_IN_A_ROW:
                return

    def _shrunk(self, question: Question) -> Question:
        """The question with a minimal part of its given nodes, if that statement is lost too."""
        cut = Cuts(replace(question, given=[]), may=question.given).closest()
        smaller = replace(question, given=cut or [])
        return question if self._first_reached(smaller) is None else smaller

    def _first_reached(self, question: Question) -> int | None:
        """A node of Y that the target connects to X."""
        x, given = (self._to_target[side].tolist() for side in (question.x, question.given))
        reached = reached_from(Question(self._target, x, [], given))[self._to_target[question.y]]
        return question.y[reached.argmax()] if reached.any() else None

    def _sets_for(self, a: int, b: int, first: list[int] | None) -> Iterator[list[int]]:
        """Every set that separates `a` from `b` in the source and not in the target."""
        cuts = Cuts(Question(self._source, [a], [b], []))

        def solve(taken: list[int], barred: list[int]) -> list[int] | None:
            """Decide the nodes of some walk that could be open, until one is or none can be."""
            stack = [(taken, barred)]
            while stack:
                self._steps += 1
                if self._steps > self._most_steps:
                    raise GaveUp
                taken, barred = stack.pop()
                found = cuts.completed(taken, barred)
                walk = None if found is None else self._undecided_on_walk(a, b, taken, barred)
                if walk is None:
                    continue
                if not walk:
                    return found
                node, collides = walk[0]
                choices = [([*taken, node], barred), (taken, [*barred, node])]
                stack += choices[::-1] if collides else choices
            return None

        return every_solution(cuts.usable, solve, solve([], []) if first is None else first)

    def _undecided_on_walk(
        self, a: int, b: int, taken: list[int], barred: list[int]
    ) -> list[tuple[int, bool]] | None:
        """Find a walk from `a` to `b` in the target that could still be opened; None if none can.

        Returns its nodes that are neither taken nor barred, each with whether it is a collider.
        """
        target, number, csr = self._target, self._to_target, self._target.csr
        either = THROUGH | COLLIDE
        gates = np.where(target.observed, np.uint8(either), np.uint8(THROUGH))
        gates[target.selected] = gates[number[taken]] = COLLIDE
        gates[number[barred]] = THROUGH
        gates[number[a]], gates[number[b]] = 0, GOAL
        reach = Reach.of_nodes(csr, gates, [number.item(a)])
        if not reach.found:
            return None
        undecided = []
        for came, goes in pairwise(way_to(reach.log)[1]):
            node = csr.item(came) >> 1
            if gates[node] == either:
                enters_by_arrowhead = bool(csr[came] & 1)
                leaves_by_arrowhead = bool(goes < csr[4 * node + NEIGHBOURS])
                collides = enters_by_arrowhead and leaves_by_arrowhead
                undecided.append((self._to_source.item(node), collides))
        return undecided
