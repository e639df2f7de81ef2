"""Is X separated from Y given Z? One question at a time, in time linear in its ancestors.

A path is open when every collider on it is in Z or has a descendant there, and no other inner
node is in Z. The same rule, over walks, is the Bayes ball (Shachter 1998): search the states
(node, arrived by an arrowhead or not), and let the state decide which edges the ball leaves by.
`<->` has an arrowhead at both ends and a line at neither, so the one search is d-separation,
m-separation and plain separation.

Open paths never leave the ancestors of X, Y and Z, so the search does not either. Among them it
may pass every collider: one with no descendant in Z has one in X or Y, and the path can be
rerouted that way.
"""

from typing import NamedTuple

import numpy as np

from perpend._jit import FAR, NEAR, Kernel, helper
from perpend._jit.intrinsics import prefetch
from perpend._support.arguments import Nodes
from perpend._support.arrays import Bytes, Ints, Longs, ints
from perpend.errors import PerpendError
from perpend.graphs import (
    Core,
    Graph,
    GraphLike,
    Question,
    ask,
    core_of,
    nearest_descendants,
    queryable_core,
)
from perpend.graphs.arrays import CONFOUNDED, NEIGHBOURS

CONNECTED, SEPARATED, UNDECIDED, INVALID = range(4)

# The bits of a node's mark; the first two are its states. The last two are facts of the graph.
_BY_TAIL, _BY_HEAD, _IN_Y, _IN_Z, _ANCESTOR, _SELECTED, _ALWAYS_ANCESTOR = (
    1 << i for i in range(7)
)
_CONDITIONED = _IN_Z | _SELECTED
_KEPT = _ANCESTOR | _ALWAYS_ANCESTOR
_LASTING = _SELECTED | _ALWAYS_ANCESTOR

_ROOM = 64


class Sides(NamedTuple):
    """A batch: the X of question q is x[x_cuts[q] : x_cuts[q + 1]], and so on. -1 is padding."""

    x: Longs
    x_cuts: Longs
    y: Longs
    y_cuts: Longs
    z: Longs
    z_cuts: Longs


def separated(g: GraphLike, x: Nodes, y: Nodes, given: Nodes = ()) -> bool:
    """Whether every path between `x` and `y` is blocked by `given` and the selected nodes.

    If so, they are independent in every distribution that fits the graph. If not, they are
    dependent in almost every one. Threads may ask one graph at the same time.

    >>> import perpend as pp
    >>> g = pp.example("collider")
    >>> pp.separated(g, "quake", "truck"), pp.separated(g, "quake", "truck", given="shake")
    (True, False)
    """
    core = core_of(g) if type(g) is Graph else queryable_core(g)
    try:  # `take_scratch`, written out: here a call is a twentieth of the whole time.
        scratch = core.scratch.pop()
    except IndexError:
        scratch = Scratch(queryable_core(g))
    verdict = INVALID
    if type(given) is str:
        given = [given]
    # The common shape goes straight to the kernel. `ask` takes the rest, and words the errors.
    if type(given) in scratch.set_types:
        index, cells = core.index, scratch.cells
        try:
            cells[0] = index[x]  # type: ignore[index]
            cells[1] = index[y]  # type: ignore[index]
            end = 2
            for name in given:
                cells[end] = index[name]
                end += 1
        except (KeyError, TypeError, IndexError):
            pass
        else:
            verdict = scratch.decide(core.csr, scratch.marks, scratch.queue, scratch.ids, 1, 2, end)
    if verdict == INVALID:
        try:
            verdict = scratch.answer(core, ask(core, x, y, given))
        except PerpendError:
            core.scratch.append(scratch)
            raise
    core.scratch.append(scratch)
    return verdict == SEPARATED


class Scratch:
    """One thread's work space. A search leaves it as it found it, so nothing is ever cleared."""

    __slots__ = ("cells", "decide", "ids", "marks", "queue", "set_types")

    def __init__(self, core: Core) -> None:
        self.marks = core.derived(_lasting_marks).copy()
        self.set_types = core.set_types
        self.queue = np.empty(3 * len(core.names), np.int32)
        self.ids = np.empty(len(core.names), np.int32)
        self.cells = self.ids.data  # Three times as quick to fill as the array.
        self.decide = _decide_one.for_types(core.csr, self.marks, self.queue, self.ids, 1, 2, 2)

    def answer(self, core: Core, question: Question) -> int:
        x, y = len(question.x), len(question.y)
        ids = ints(question.x + question.y + question.given)
        return self.decide(core.csr, self.marks, self.queue, ids, x, x + y, len(ids))


def take_scratch(core: Core) -> Scratch:
    """Work space that no other thread holds. Hand it back to `core.scratch` after use."""
    try:
        scratch: Scratch = core.scratch.pop()
    except IndexError:
        scratch = Scratch(core)
    return scratch


def _lasting_marks(core: Core) -> Bytes:
    marks = np.zeros(len(core.names), np.uint8)
    if core.kind == "undirected":
        marks[:] = _ALWAYS_ANCESTOR
    elif len(core.selected):
        marks[nearest_descendants(core.csr, core.selected) >= 0] = _ALWAYS_ANCESTOR
    marks[core.selected] |= _SELECTED
    return marks


@helper
def _decide(
    csr: Ints, marks: Bytes, queue: Ints, ids: Ints, y: int, z: int, end: int
) -> tuple[int, int]:
    """The verdict on X = ids[:y], Y = ids[y:z], Z = ids[z:end], and the steps that it took."""
    clash = 0
    for i in range(z, end):
        marks[ids[i]] |= _IN_Z
    for i in range(y, z):
        clash |= marks[ids[i]] & _CONDITIONED
        marks[ids[i]] |= _IN_Y
    for i in range(y):
        clash |= marks[ids[i]] & (_CONDITIONED | _IN_Y)
    verdict = SEPARATED if 0 < y < z and clash == 0 else INVALID

    # The queue first holds the ancestors of X, of Y and of Z, then the states of the search. Those
    # of X are reached already, and if the climb from Y meets one of them, no search is needed.
    ancestors = done = reached = 0
    for side in range(3):
        first, last = (0, y) if side == 0 else (y, z) if side == 1 else (z, end)
        fresh = _ANCESTOR | _BY_TAIL if side == 0 else _ANCESTOR
        goal = _IN_Y if side == 0 else _BY_TAIL if side == 1 else 0
        for i in range(first, last):
            if not marks[ids[i]] & (_ANCESTOR if side == 0 else _KEPT):
                marks[ids[i]] |= fresh
                queue[ancestors] = ids[i]
                ancestors += 1
        while done < ancestors and verdict == SEPARATED:
            if done + FAR < ancestors:
                prefetch(csr, 4 * queue[done + FAR])
                prefetch(csr, csr[4 * queue[done + NEAR]])
            row = 4 * queue[done]
            done += 1
            for slot in range(csr[row], csr[row + CONFOUNDED]):
                parent = csr[slot] >> 1
                mark = marks[parent]
                if mark & goal:
                    verdict = CONNECTED
                elif not mark & (_KEPT | _IN_Z):
                    marks[parent] = mark | fresh
                    queue[ancestors] = parent
                    ancestors += 1
        if side == 0:
            reached = ancestors

    size = ancestors
    for i in range(reached if verdict == SEPARATED else 0):
        queue[size] = 2 * queue[i]
        size += 1
    steps = 0
    while done < size and verdict == SEPARATED:
        if done + FAR < size:
            prefetch(csr, 4 * (queue[done + FAR] >> 1))
            prefetch(csr, csr[4 * (queue[done + NEAR] >> 1)])
        node, by_head = queue[done] >> 1, queue[done] & 1
        done += 1
        start, stop = csr[4 * node], csr[4 * node + 4]
        if marks[node] & _CONDITIONED:
            stop = csr[4 * node + NEIGHBOURS] if by_head else start
        steps += int(stop - start)
        for slot in range(start, stop):
            other = csr[slot] >> 1
            mark = marks[other]
            # How the ball arrives matters only at a conditioned node.
            state = (csr[slot] & 1) if mark & _CONDITIONED else 0
            if mark & _KEPT and not mark & (1 << state):
                if mark & _IN_Y:
                    verdict = CONNECTED
                    break
                marks[other] = mark | (1 << state)
                queue[size] = 2 * other + state
                size += 1

    for i in range(ancestors):
        marks[queue[i]] &= _LASTING
    for i in range(ancestors, size):
        marks[queue[i] >> 1] &= _LASTING
    for i in range(end):
        marks[ids[i]] &= _LASTING
    return verdict, steps + size


@Kernel
def _decide_one(csr: Ints, marks: Bytes, queue: Ints, ids: Ints, y: int, z: int, end: int) -> int:
    return _decide(csr, marks, queue, ids, y, z, end)[0]


@helper
def _append(ids: Ints, end: int, side: Longs, cuts: Longs, q: int, count: int) -> int:
    """Copy question q's nodes to ids[end:] and give the new end; -1 if one is out of range."""
    for i in range(cuts[q], cuts[q + 1]):
        if end < 0 or not -1 <= side[i] < count:
            return -1
        if side[i] >= 0:
            ids[end] = side[i]
            end += 1
    return end


@Kernel
def decide_rest(
    csr: Ints,
    marks: Bytes,
    queue: Ints,
    x: Longs,
    x_cuts: Longs,
    y: Longs,
    y_cuts: Longs,
    z: Longs,
    z_cuts: Longs,
    verdicts: Bytes,
    first: int,
    budget: int,
) -> tuple[int, int]:
    """Settle the undecided questions from `first` on, until the `budget` of steps is spent.

    Returns the question to go on from, and the steps.
    """
    spent = 0
    ids = np.empty(_ROOM, np.int32)
    for q in range(first, len(verdicts)):
        if verdicts[q] != UNDECIDED:
            continue
        if spent > budget:
            return q, spent
        size = x_cuts[q + 1] - x_cuts[q] + y_cuts[q + 1] - y_cuts[q] + z_cuts[q + 1] - z_cuts[q]
        if size > len(ids):
            ids = np.empty(size, np.int32)
        in_x = _append(ids, 0, x, x_cuts, q, len(marks))
        in_xy = _append(ids, in_x, y, y_cuts, q, len(marks))
        end = _append(ids, in_xy, z, z_cuts, q, len(marks))
        verdicts[q] = INVALID
        if end >= 0:
            verdicts[q], steps = _decide(csr, marks, queue, ids, in_x, in_xy, end)
            spent += steps
    return len(verdicts), spent
