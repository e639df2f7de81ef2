"""All that the semigraphoid rules derive from some statements.

A semigraphoid is fixed by its elementary statements (Matúš 1992), and on those all the rules come
down to one: a ⊥ b | Z and a ⊥ c | Z, b give a ⊥ b, c | Z, and so the same with b and c swapped.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple

from perpend.reasoning.logic._triplets import Triplet, bits, ordered, subsets


class Reason(NamedTuple):
    """`rule` derives `joined` from the two elementary statements `uses`.

    The statements that have this reason follow from `joined` by decomposition or weak union.
    """

    rule: str
    joined: Triplet
    uses: tuple[Triplet, Triplet]


class Closure:
    """All that follows from the premises; with `positive`, by intersection too."""

    def __init__(self, variables: int, positive: bool, premises: Iterable[Triplet]) -> None:
        self._variables, self._positive = variables, positive
        self.reasons: dict[Triplet, Reason | None] = {}
        """Each elementary statement with its shallowest reason; None for a part of a premise."""
        self.assume(premises)

    def copy(self) -> "Closure":
        other = copy(self)
        other.reasons = dict(self.reasons)
        return other

    def __contains__(self, triplet: Triplet) -> bool:
        x, y, z = triplet
        # Contraction builds it from these, one variable at a time.
        for a in bits(x):
            for b in bits(y):
                earlier = (x & (a - 1)) | (y & (b - 1))
                if ordered(a, b, z | earlier) not in self.reasons:
                    return False
        return True

    def assume(self, premises: Iterable[Triplet]) -> None:
        """Add premises, and derive all that follows, breadth first."""
        reasons = self.reasons
        parts = dict.fromkeys(part for premise in premises for part in _parts(premise))
        queue = deque(part for part in parts if part not in reasons)
        reasons.update(dict.fromkeys(queue))
        while queue:
            for reason, results in self._consequences(*queue.popleft()):
                for result in results:
                    if result not in reasons:
                        reasons[result] = reason
                        queue.append(result)

    def _consequences(self, x: int, y: int, z: int) -> Iterator[tuple[Reason, list[Triplet]]]:
        """The new statements that x ⊥ y | z gives together with one that is known."""
        known = self.reasons
        for a, b in ((x, y), (y, x)):
            for c in bits(self._variables ^ a ^ b):
                without_c, with_c = z & ~c, z | c
                partner, other = ordered(a, c, without_c), ordered(a, c, without_c | b)
                if not z & c:
                    rule, uses = "contraction", ((a, b, z), (a, c, z | b))
                    found, results = other in known, [partner, ordered(a, b, with_c)]
                elif self._positive and other in known and partner not in known:
                    rule, uses = "intersection", ((a, b, z), (a, c, without_c | b))
                    found, results = True, [partner, ordered(a, b, without_c)]
                else:
                    rule, uses = "contraction", ((a, c, without_c), (a, b, z))
                    found, results = partner in known, [other, ordered(a, b, without_c)]
                if found and not (results[0] in known and results[1] in known):
                    yield Reason(rule, (a, b | c, without_c), uses), results


def _parts(triplet: Triplet) -> Iterator[Triplet]:
    """The elementary statements that decomposition and weak union give."""
    x, y, z = triplet
    for a in bits(x):
        for b in bits(y):
            yield from (ordered(a, b, z | moved) for moved in subsets(x ^ a | y ^ b))
