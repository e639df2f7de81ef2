"""Which variables a blocked Gibbs sampler updates together.

A factor with zeros can leave a single variable with no other possible state, and so trap the chain.
Such a factor is a *constraint*. The variables that constraints connect form a block, which is drawn
from the list of its possible joint states. If each connected group is one block, the chain is
irreducible: it can reach every possible state. A group with too many joint states is covered by
overlapping blocks, which may not be enough.
"""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from perpend._support.arrays import Longs, Mask
from perpend.graphs import components
from perpend.models import Factors, cuts_of, spans

_NEARLY_ZERO = 1e-5
"""An entry this far below its factor's largest counts as zero: a chain would hardly pass it."""
_MOST_WHOLE, _MOST_PARTIAL = 1_024, 32
"""The most joint states of a block that is a whole group, and of one that is a part."""
_MOST_JOINED = 1 << 22
"""The most cells of the array that adds one constraint to a block."""

_Block = tuple[list[int], Longs]
"""Variables, and a row for each of their joint states."""


class Blocks(NamedTuple):
    """The blocks of a sampler. Each array of cuts tells where each block's part starts."""

    member_cuts: Longs
    members: Longs
    choice_cuts: Longs
    """A block's *choices* are its joint states."""
    setting_cuts: Longs
    settings: Longs
    """For each choice of each block, the state of each member."""
    irreducible: bool
    """Whether every group that constraints connect is one block."""


def blocks_of(factors: Factors) -> Blocks:
    """The blocks for some factors, whose scopes hold no variable with only one state."""
    sizes, values = factors.sizes, factors.values
    least, tops = factors.reduce(np.minimum, values), factors.reduce(np.maximum, values)
    constraints = (least <= _NEARLY_ZERO * tops) & (np.diff(factors.scope_cuts) > 1)
    joint: list[_Block] = []
    irreducible = True
    if constraints.any():
        joint, irreducible = _BlockFinder(factors, constraints).blocks()
    lone = sizes > 1
    lone[[variable for members, _ in joint for variable in members]] = False
    singles = np.flatnonzero(lone)
    single_sizes = sizes[singles]

    widths = np.append(np.ones_like(singles), [len(members) for members, _ in joint])
    choices = np.append(single_sizes, [len(rows) for _, rows in joint])
    members = np.concatenate([singles, *(members for members, _ in joint)]).astype(np.int64)
    single_settings = spans(np.zeros_like(singles), single_sizes)
    settings = np.concatenate([single_settings, *(rows.ravel() for _, rows in joint)])
    setting_cuts = cuts_of(widths * choices)
    return Blocks(cuts_of(widths), members, cuts_of(choices), setting_cuts, settings, irreducible)


class _BlockFinder:
    """Finds the blocks of several variables."""

    def __init__(self, factors: Factors, constraints: Mask) -> None:
        self._factors, self._constraints = factors, constraints
        self._scopes = {
            constraint: factors.scope(constraint)
            for constraint in np.flatnonzero(constraints).tolist()
        }
        self._constraints_at: dict[int, list[int]] = {}
        for constraint, scope in self._scopes.items():
            for variable in scope:
                self._constraints_at.setdefault(variable, []).append(constraint)

    def blocks(self) -> tuple[list[_Block], bool]:
        """The blocks, and whether each of them is a whole group."""
        factors = self._factors
        constrained = self._constraints[factors.owners]
        firsts = factors.scopes[factors.scope_cuts[factors.owners[constrained]]]
        group_of = components(len(factors.sizes), firsts, factors.scopes[constrained])
        groups: dict[int, list[int]] = {}
        for constraint, scope in self._scopes.items():
            groups.setdefault(group_of.item(scope[0]), []).append(constraint)

        blocks, irreducible = [], True
        for group in groups.values():
            if self._choices(group[0]) <= _MOST_WHOLE:
                block, covered = self._grow(group[0], _MOST_WHOLE)
                if len(covered) == len(group):
                    blocks.append(block)
                    continue
            irreducible, covered = False, set()
            for constraint in group:
                if self._choices(constraint) > _MOST_WHOLE:
                    blocks += self._in_pairs(constraint)
                elif constraint not in covered:
                    block, more = self._grow(constraint, _MOST_PARTIAL)
                    blocks.append(block)
                    covered |= more
        return blocks, irreducible

    def _choices(self, constraint: int) -> int:
        return int(np.count_nonzero(self._factors.array(constraint)))

    def _in_pairs(self, constraint: int) -> list[_Block]:
        """For a factor that is too large by itself: its last variable with each of the others."""
        *others, last = self._scopes[constraint]
        sizes = self._factors.sizes
        return [([other, last], np.argwhere(np.ones(sizes[[other, last]]))) for other in others]

    def _grow(self, first: int, most: int) -> tuple[_Block, set[int]]:
        """Grow a block from one constraint, adding each that leaves at most `most` states."""
        members = list(self._scopes[first])
        rows = np.argwhere(self._factors.array(first) > 0)
        covered, seen, queue, refused = {first}, {first}, deque(members), 0
        while queue and refused < _MOST_PARTIAL:
            for constraint in self._constraints_at[queue.popleft()]:
                if constraint in seen or refused >= _MOST_PARTIAL:
                    continue
                seen.add(constraint)
                new, wider = self._join(members, rows, constraint)
                if wider is None or len(wider) > max(most, len(rows)):
                    refused += 1
                    continue
                members, rows = members + new, wider
                covered.add(constraint)
                queue += new
        return (members, rows), covered

    def _join(
        self, members: list[int], rows: Longs, constraint: int
    ) -> tuple[list[int], Longs | None]:
        """The variables that a constraint adds to a block, and the joint states that it leaves."""
        scope, factor = self._scopes[constraint], self._factors.array(constraint)
        old = [axis for axis, variable in enumerate(scope) if variable in members]
        new = [axis for axis in range(len(scope)) if axis not in old]
        if len(rows) * math.prod(factor.shape[axis] for axis in new) * len(members) > _MOST_JOINED:
            return [], None
        at = tuple(rows[:, members.index(scope[axis])] for axis in old)
        found = np.argwhere(factor.transpose(old + new)[at] > 0)
        return [scope[axis] for axis in new], np.hstack([rows[found[:, 0]], found[:, 1:]])
