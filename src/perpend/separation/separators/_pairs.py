"""A small separator for each pair of observed nodes, and the neighbourhood of one node."""

from collections.abc import Iterator

import numpy as np

from perpend._support.arrays import ints
from perpend.graphs import Core, Statement, unchecked_statement
from perpend.graphs.arrays import work_of
from perpend.separation._bayes_ball import lasting_marks
from perpend.separation.separators._closest import closest_cut, pair_cuts, work_space

_FIRST_PAIRS, _MOST_PAIRS = 64, 4096
_MOST_WORK = 30_000_000
"""The nodes and edges visited in one call of the kernel, which Ctrl-C cannot interrupt."""


def separable_pairs(core: Core) -> Iterator[Statement]:
    """A statement for each pair that has a separator, with a minimal one, in the order of nodes."""
    nodes, work = ints(np.flatnonzero(core.observed)), work_of(core.csr)
    marks = core.derived(lasting_marks).copy()
    space, members = work_space(marks), np.empty(len(marks) + 8 * _MOST_PAIRS, np.int32)
    names = core.names
    singletons = _Singletons(core.named(nodes))
    next_pair, pairs = ints([0, 1]), _FIRST_PAIRS
    most = max(1, min(_MOST_PAIRS, _MOST_WORK // work, len(nodes) ** 2 // 2))
    while next_pair[1] < len(nodes):
        found = np.empty((min(pairs, most), 3), np.int32)
        find = pair_cuts.for_loops(len(found) * work // 2)
        rows = find(core.csr, marks, space, nodes, next_pair, found, members)
        first, second, ends = found[:rows].T.tolist()
        given = list(map(names.__getitem__, members[: ends[-1] if rows else 0].tolist()))
        # These maps cut `given` at the `ends` and make the statements without a loop in Python.
        sets = map(frozenset, map(given.__getitem__, map(slice, [0, *ends], ends)))
        sides = map(singletons.__getitem__, first), map(singletons.__getitem__, second)
        yield from map(unchecked_statement, zip(*sides, sets, strict=True))
        pairs = min(4 * pairs, most)


class _Singletons(dict[int, frozenset[str]]):
    """The set of just one node, by its place. Each is made once, and shared by its statements."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names

    def __missing__(self, place: int) -> frozenset[str]:
        made = self[place] = frozenset([self._names[place]])
        return made


def boundary(core: Core, node: int, among: list[int]) -> list[int]:
    """The blanket of `node` within the ancestors of itself, `among` and the selected nodes."""
    marks = core.derived(lasting_marks).copy()
    space = work_space(marks)
    find = closest_cut.for_loops(work_of(core.csr))
    size = find(core.csr, marks, space, ints([node, *among]), 1, 1, False)
    return sorted(space[:size].tolist())
