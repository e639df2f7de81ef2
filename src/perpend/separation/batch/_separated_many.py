"""`separated_many`: choose between the two kernels, and share the questions among the cores."""

import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from perpend._jit import HOT, usable_cores
from perpend._support.arrays import Bytes, Mask
from perpend.graphs import Core, GraphLike, queryable_core
from perpend.graphs.arrays import work_of
from perpend.separation._verdict import (
    INVALID,
    SEPARATED,
    UNDECIDED,
    Sides,
    decide_rest,
    take_scratch,
)
from perpend.separation.batch._questions import Questions
from perpend.separation.batch._sweep import BYTES_A_NODE, WORD, sweep

_PROBES = 8
"""So many questions, spread over the batch, are searched one by one to learn what that costs."""
_SWEEP_STEPS = 1
"""Sweeping one word of questions takes as long as about this many search steps per node or edge."""
_SLICE = 10_000_000
"""The steps in one call of a kernel, which Ctrl-C cannot interrupt."""
_LARGEST_PART = 16_384
_WORTH_A_THREAD = 100_000
"""The steps that repay starting a thread."""
_MEMORY = 1 << 29
"""The bytes that all the threads together keep within."""


def separated_many(g: GraphLike, x: Any, y: Any, given: Any = None) -> Mask:
    """Answer many separation questions on one graph at once.

    Parameters
    ----------
    g : Graph, model or networkx graph
        The graph.
    x, y : list, numpy.ndarray or str
        One entry for each question: a node, or a set of nodes. A lone string is that node in
        every question. An array of integers holds positions in ``g.nodes``; a 2-D one has a set
        in each row, padded with -1.
    given : list, numpy.ndarray or str, optional
        The nodes that are conditioned on, in the same forms. An entry may be empty or None.

    Returns
    -------
    numpy.ndarray of bool
        Entry i is ``separated(g, x[i], y[i], given[i])``.

    Raises
    ------
    PerpendError
        If the arguments differ in length, or `separated` would refuse a question. The message
        gives that question's index.

    Notes
    -----
    Arrays of int64 are fastest, since they are read in place. Where it is quicker than searching
    for each, 64 questions at a time are answered by a few sweeps over the graph, with one bit for
    each. Large batches use every core. As with `separated`, the first call loads compiled code.

    An array of integers always holds positions. Integers in a list are nodes if the graph came
    from networkx with integer nodes and no argument is such an array. Otherwise they are
    positions too, and one that is also the name of another node is refused.

    Examples
    --------
    >>> import perpend as pp
    >>> g = pp.example("asia")
    >>> pp.separated_many(g, "tub", ["smoke", "smoke"], [[], ["dysp"]]).tolist()
    [True, False]
    >>> import numpy as np
    >>> tub, smoke, dysp = map(g.nodes.index, ["tub", "smoke", "dysp"])
    >>> x, y, given = np.array([tub, tub]), np.array([smoke, smoke]), np.array([[-1], [dysp]])
    >>> pp.separated_many(g, x, y, given).tolist()
    [True, False]
    """
    core = queryable_core(g)
    questions = Questions(core, x, y, given)
    verdicts = _Batch(core, questions).run()
    if len(verdicts) and verdicts.max() == INVALID:
        raise questions.fault(int(verdicts.argmax()))
    answers: Mask = verdicts == SEPARATED
    return answers


class _Batch:
    """One run of `separated_many`, with the verdicts that its threads fill in."""

    def __init__(self, core: Core, questions: Questions) -> None:
        self._core = core
        self._questions = questions
        self._verdicts = np.full(questions.count, UNDECIDED, np.uint8)
        self._abandoned = threading.Event()

    def run(self) -> Bytes:
        count = self._questions.count
        if count <= _PROBES:
            self._search(self._questions.part(0, count), self._verdicts)
            return self._verdicts

        search_steps = self._mean_search_steps()
        sweep_steps = _SWEEP_STEPS * work_of(self._core.csr) / min(WORD, count)
        sweeping = sweep_steps < search_steps
        steps = min(search_steps, sweep_steps) + 4
        workers = min(
            usable_cores(),
            int(count * steps / _WORTH_A_THREAD),
            _MEMORY // (BYTES_A_NODE * len(self._core.names)),
        )
        size = min(_LARGEST_PART, _SLICE / steps, count / max(1, 4 * workers))
        size = WORD * (1 + int(size) // WORD)
        starts = list(reversed(range(0, count, size)))

        with ThreadPoolExecutor(max(1, workers - 1)) as pool:
            try:
                helpers = [
                    pool.submit(self._work, starts, size, sweeping) for _ in range(1, workers)
                ]
                self._work(starts, size, sweeping)
                for helper in helpers:
                    helper.result()
            finally:
                self._abandoned.set()
        return self._verdicts

    def _mean_search_steps(self) -> float:
        total = 0
        for probe in range(_PROBES):
            place = self._questions.count * probe // _PROBES
            sides = self._questions.part(place, place + 1)
            total += self._search(sides, self._verdicts[place : place + 1])
        return total / _PROBES

    def _work(self, starts: list[int], size: int, sweeping: bool) -> None:
        """Take parts off the shared list until none is left."""
        while not self._abandoned.is_set():
            try:
                start = starts.pop()
            except IndexError:
                return
            verdicts = self._verdicts[start : start + size]
            sides = self._questions.part(start, start + len(verdicts))
            if sweeping:
                sweep(self._core, sides, verdicts)
            self._search(sides, verdicts)

    def _search(self, sides: Sides, verdicts: Bytes) -> int:
        """Settle the undecided questions one by one, and count the steps."""
        scratch, decide = take_scratch(self._core), decide_rest.for_work(HOT)
        space = self._core.csr, scratch.marks, scratch.queue
        done = total = 0
        while done < len(verdicts) and not self._abandoned.is_set():
            done, steps = decide(*space, *sides, verdicts, done, _SLICE)
            total += steps
        self._core.scratch.append(scratch)
        return total
