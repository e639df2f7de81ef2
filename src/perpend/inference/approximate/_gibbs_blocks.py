"""Which variables a Gibbs sampler updates together.

A table with zeros can leave a lone variable with no other possible state, and so trap the chain.
Variables that such tables tie together therefore form a block, which is drawn from the list of its
possible joint states. If each tied group is one block, every possible state can be reached. A group
with too many states is covered by overlapping blocks, which may not be enough.
"""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from perpend._support.arrays import Flags, Longs
from perpend.graphs import components
from perpend.models import Factors, cuts_of, spans

_NEARLY_ZERO = 1e-5
"""Beside a table's largest entry. So rare a way out is as good as none."""
_MOST_WHOLE, _MOST_PARTIAL = 1_024, 32
"""The joint states of a block that is a whole group, and of one that is a part."""
_MOST_JOINED = 1 << 22

_Block = tuple[list[int], Longs]
"""Variables, and a row for each of their joint states."""


class Blocks(NamedTuple):
    member_cuts: Longs
    members: Longs
    choice_cuts: Longs
    """A block's *choices* are its joint states."""
    setting_cuts: Longs
    settings: Longs
    """For each choice of each block, the state of each member."""
    whole: bool
    """Whether every group that zeros tie together is one block."""


def blocks_of(factors: Factors) -> Blocks:
    """For factors with no variable of one state in a scope."""
    sizes, values = factors.sizes, factors.values
    least, tops = factors.each(np.minimum, values), factors.each(np.maximum, values)
    ties = (least <= _NEARLY_ZERO * tops) & (np.diff(factors.scope_cuts) > 1)
    joint, whole = _Joiner(factors, ties).blocks() if ties.any() else ([], True)
    lone = sizes > 1
    lone[[variable for members, _ in joint for variable in members]] = False
    singles = np.flatnonzero(lone)
    widths = np.concatenate([np.ones_like(singles), [len(m) for m, _ in joint]]).astype(np.int64)
    choices = np.concatenate([sizes[singles], [len(rows) for _, rows in joint]]).astype(np.int64)
    members = np.concatenate([singles, *(members for members, _ in joint)]).astype(np.int64)
    settings = [spans(np.zeros_like(singles), sizes[singles]), *(rows.ravel() for _, rows in joint)]
    cuts = cuts_of(widths), cuts_of(choices), cuts_of(widths * choices)
    return Blocks(cuts[0], members, cuts[1], cuts[2], np.concatenate(settings), whole)


class _Joiner:
    def __init__(self, factors: Factors, ties: Flags) -> None:
        self._factors, self._ties = factors, ties
        self._scopes = {tie: factors.scope(tie) for tie in np.flatnonzero(ties).tolist()}
        self._ties_at: dict[int, list[int]] = {}
        for tie, scope in self._scopes.items():
            for variable in scope:
                self._ties_at.setdefault(variable, []).append(tie)

    def blocks(self) -> tuple[list[_Block], bool]:
        factors = self._factors
        tied = self._ties[factors.owners]
        firsts = factors.scopes[factors.scope_cuts[factors.owners[tied]]]
        group_of = components(len(factors.sizes), firsts, factors.scopes[tied])
        groups: dict[int, list[int]] = {}
        for tie, scope in self._scopes.items():
            groups.setdefault(group_of.item(scope[0]), []).append(tie)

        blocks, whole = [], True
        for group in groups.values():
            if self._choices(group[0]) <= _MOST_WHOLE:
                block, covered = self._grow(group[0], _MOST_WHOLE)
                if len(covered) == len(group):
                    blocks.append(block)
                    continue
            whole, covered = False, set()
            for tie in group:
                if self._choices(tie) > _MOST_WHOLE:
                    blocks += self._in_pairs(tie)
                elif tie not in covered:
                    block, more = self._grow(tie, _MOST_PARTIAL)
                    blocks.append(block)
                    covered |= more
        return blocks, whole

    def _choices(self, tie: int) -> int:
        return int(np.count_nonzero(self._factors.table(tie)))

    def _in_pairs(self, tie: int) -> list[_Block]:
        """For a table that is too large by itself: its last variable with each of the others."""
        *others, last = self._scopes[tie]
        sizes = self._factors.sizes
        return [([other, last], np.argwhere(np.ones(sizes[[other, last]]))) for other in others]

    def _grow(self, first: int, most: int) -> tuple[_Block, set[int]]:
        """From one table outward, take in each that leaves at most `most` joint states."""
        members = list(self._scopes[first])
        rows = np.argwhere(self._factors.table(first) > 0)
        covered, seen, queue, refused = {first}, {first}, deque(members), 0
        while queue and refused < _MOST_PARTIAL:
            for tie in self._ties_at[queue.popleft()]:
                if tie in seen or refused >= _MOST_PARTIAL:
                    continue
                seen.add(tie)
                new, wider = self._join(members, rows, tie)
                if wider is None or len(wider) > max(most, len(rows)):
                    refused += 1
                    continue
                members, rows = members + new, wider
                covered.add(tie)
                queue += new
        return (members, rows), covered

    def _join(self, members: list[int], rows: Longs, tie: int) -> tuple[list[int], Longs | None]:
        scope, table = self._scopes[tie], self._factors.table(tie)
        old = [axis for axis, variable in enumerate(scope) if variable in members]
        new = [axis for axis in range(len(scope)) if axis not in old]
        if len(rows) * math.prod(table.shape[axis] for axis in new) * len(members) > _MOST_JOINED:
            return [], None
        at = tuple(rows[:, members.index(scope[axis])] for axis in old)
        found = np.argwhere(table.transpose(old + new)[at] > 0)
        return [scope[axis] for axis in new], np.hstack([rows[found[:, 0]], found[:, 1:]])
