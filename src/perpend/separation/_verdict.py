"""Is X separated from Y given Z? One question at a time, in time linear in its ancestors.

`_bayes_ball` explains the search. This module gives it its work space and its arguments.
"""

from typing import NamedTuple

import numpy as np

from perpend._jit import Kernel, helper, lean
from perpend._support.arguments import Nodes
from perpend._support.arrays import Bytes, Ints, Longs, ints
from perpend.errors import PerpendError
from perpend.graphs import Core, Graph, GraphLike, Question, ask, core_of, queryable_core
from perpend.separation._bayes_ball import (
    ANCESTOR,
    BY_TAIL,
    FIXED,
    GIVEN,
    LASTING,
    TARGET,
    lasting_marks,
    mark_ancestors,
    search,
)

CONNECTED, SEPARATED, UNDECIDED, INVALID = range(4)

_USUAL_NODES = 64
"""Room for the nodes of one question of a batch. A larger question gets more."""


class Sides(NamedTuple):
    """A batch: the X of question q is x[x_cuts[q] : x_cuts[q + 1]], and so on. -1 is padding."""

    x: Longs
    x_cuts: Longs
    y: Longs
    y_cuts: Longs
    z: Longs
    z_cuts: Longs


def separated(g: GraphLike, x: Nodes, y: Nodes, given: Nodes = ()) -> bool:
    """Decide whether `x` and `y` are separated by `given`.

    The criterion is d-separation in a DAG, m-separation in a graph with bidirected edges, and plain
    separation in an undirected graph.

    Parameters
    ----------
    g : Graph, model or networkx graph
        The graph.
    x, y : node or iterable of nodes
        The two sides of the question. Neither may be empty.
    given : node or iterable of nodes, optional
        The nodes that are conditioned on, besides the graph's selected nodes.

    Returns
    -------
    bool
        True if every path between `x` and `y` is blocked. They are then independent given `given`
        in every distribution that fits the graph. Otherwise they are dependent in almost every
        one, and in all that are faithful to the graph.

    Raises
    ------
    PerpendError
        If a node is unknown, a side is empty or holds a selected node, the three sets overlap, or
        no separation criterion covers the graph.

    See Also
    --------
    explain : The same verdict, with its reason.
    separated_many : Many questions at once.

    Notes
    -----
    The search is Bayes-ball [1]_, and takes time linear in the ancestors of the question. Threads
    may ask one graph at the same time. A networkx graph is converted on every call, so convert it
    once with `graph` to ask many questions.

    It runs compiled code. Loading that takes about a second in each process, and compiling it a
    few seconds once for each installation.

    References
    ----------
    .. [1] R. D. Shachter, "Bayes-Ball: The Rational Pastime", Proceedings of UAI, 1998.

    Examples
    --------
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
            for name in given:  # type: ignore[union-attr]
                cells[end] = index[name]  # type: ignore[index]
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
        self.marks = core.derived(lasting_marks).copy()
        self.set_types = core.set_types
        self.queue = np.empty(3 * len(core.names), np.int32)
        self.ids = np.empty(len(core.names), np.int32)
        self.cells = self.ids.data  # Three times as quick to fill as the array.
        self.decide = _decide_one.for_types(core.csr, self.marks, self.queue, self.ids, 1, 2, 2)

    def answer(self, core: Core, question: Question) -> int:
        """The verdict on a question that has been checked."""
        y_start = len(question.x)
        z_start = y_start + len(question.y)
        ids = ints(question.x + question.y + question.given)
        return self.decide(core.csr, self.marks, self.queue, ids, y_start, z_start, len(ids))


def take_scratch(core: Core) -> Scratch:
    """Work space that no other thread holds. Hand it back to `core.scratch` after use."""
    try:
        scratch: Scratch = core.scratch.pop()
    except IndexError:
        scratch = Scratch(core)
    return scratch


@lean
def _decide(
    csr: Ints, marks: Bytes, queue: Ints, ids: Ints, y_start: int, z_start: int, end: int
) -> tuple[int, int]:
    """The verdict on the X, Y and Z that follow one another in `ids`, and the steps it took."""
    x, y, z = ids[:y_start], ids[y_start:z_start], ids[z_start:end]
    overlap = 0
    for i in range(len(z)):
        marks[z[i]] |= GIVEN
    for i in range(len(y)):
        overlap |= marks[y[i]] & (GIVEN | FIXED)
        marks[y[i]] |= TARGET
    for i in range(len(x)):
        overlap |= marks[x[i]] & (GIVEN | FIXED | TARGET)

    # The queue holds first the ancestors of X, of Y and of Z, and then the states of the search.
    verdict = INVALID
    ancestors = size = steps = 0
    if len(x) and len(y) and not overlap:
        # A directed path to X that avoids Z is open, so its nodes are reached already. If one of
        # them is in Y or has such a path to Y, no search is needed.
        of_x, connected = mark_ancestors(csr, marks, queue, 0, x, ANCESTOR | BY_TAIL, TARGET)
        ancestors = size = of_x
        if not connected:
            ancestors, connected = mark_ancestors(csr, marks, queue, of_x, y, ANCESTOR, BY_TAIL)
            size = ancestors
        if not connected:
            ancestors, _ = mark_ancestors(csr, marks, queue, ancestors, z, ANCESTOR, 0)
            for i in range(of_x):
                queue[ancestors + i] = 2 * queue[i]
            size, connected, steps = search(
                csr, marks, queue, ancestors, ancestors + of_x, GIVEN, 0
            )
        verdict = CONNECTED if connected else SEPARATED

    for i in range(ancestors):
        marks[queue[i]] &= LASTING
    for i in range(ancestors, size):
        marks[queue[i] >> 1] &= LASTING
    for i in range(end):
        marks[ids[i]] &= LASTING
    return verdict, steps + size


@Kernel
def _decide_one(
    csr: Ints, marks: Bytes, queue: Ints, ids: Ints, y_start: int, z_start: int, end: int
) -> int:
    return _decide(csr, marks, queue, ids, y_start, z_start, end)[0]


@helper
def _append(ids: Ints, end: int, side: Longs, cuts: Longs, question: int, count: int) -> int:
    """Append one question's nodes to `ids[:end]`. Returns the new end, or -1 for a bad node."""
    for i in range(cuts[question], cuts[question + 1]):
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
    ids = np.empty(_USUAL_NODES, np.int32)
    for question in range(first, len(verdicts)):
        if verdicts[question] != UNDECIDED:
            continue
        if spent > budget:
            return question, spent
        size = x_cuts[question + 1] + y_cuts[question + 1] + z_cuts[question + 1]
        size -= x_cuts[question] + y_cuts[question] + z_cuts[question]
        if size > len(ids):
            ids = np.empty(size, np.int32)
        in_x = _append(ids, 0, x, x_cuts, question, len(marks))
        in_xy = _append(ids, in_x, y, y_cuts, question, len(marks))
        end = _append(ids, in_xy, z, z_cuts, question, len(marks))
        verdicts[question] = INVALID
        if end >= 0:
            verdicts[question], steps = _decide(csr, marks, queue, ids, in_x, in_xy, end)
            spent += steps
    return len(verdicts), spent
