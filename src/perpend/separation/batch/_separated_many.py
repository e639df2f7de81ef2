"""`separated_many`: choose between the two kernels, and share the questions among the cores."""

import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from perpend._jit import HOT, usable_cores
from perpend._support.arrays import Bytes, Flags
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
"""Sweeping one word of questions takes about as long as this many search steps a node and edge."""
_SLICE = 10_000_000
"""The steps in one call of a kernel, which Ctrl-C cannot interrupt."""
_LARGEST_PART = 16_384
_WORTH_A_THREAD = 100_000
_MEMORY = 1 << 29
"""The bytes that all the threads together keep within."""


def separated_many(g: GraphLike, x: Any, y: Any, given: Any = None) -> Flags:
    """Answer many questions at once: entry i is `separated(g, x[i], y[i], given[i])`.

    Each argument has one entry a question: a name or a set of names. A lone string is that node
    in every question. Integer arrays of positions in `g.nodes` are fastest; a 2-D one has a set
    in each row, padded with -1. Large batches use every core.

    >>> import perpend as pp
    >>> g = pp.example("diamond")
    >>> pp.separated_many(g, ["B", "B"], ["C", "C"], [["A"], ["A", "E"]]).tolist()
    [True, False]
    """
    core = queryable_core(g)
    questions = Questions(core, x, y, given)
    verdicts = _Batch(core, questions).run()
    if len(verdicts) and verdicts.max() == INVALID:
        raise questions.fault(int(verdicts.argmax()))
    answers: Flags = verdicts == SEPARATED
    return answers


class _Batch:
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

        probes = [count * i // _PROBES for i in range(_PROBES)]
        parts = ((self._questions.part(q, q + 1), self._verdicts[q : q + 1]) for q in probes)
        search_steps = sum(self._search(*part) for part in parts) / _PROBES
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
