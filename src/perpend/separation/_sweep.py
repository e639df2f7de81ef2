"""Many questions at once: the Bayes ball with one question a bit.

Each state of each node holds a word whose bit q says that question q's ball has been there. A
round sends all 64 balls up the topological order and then down it, with a few word operations an
edge and no queue. A ball needs one more round for each collider that it turns at, so the rounds
are bounded, and the questions still open after them are left for the one-by-one search.
"""

import numpy as np
from numpy.typing import NDArray

from perpend._jit import Kernel, helper
from perpend.graphs.arrays import CHILDREN, LINES, Bytes, Ints
from perpend.separation._verdict import CONNECTED, INVALID, SEPARATED, UNDECIDED

Words = NDArray[np.uint64]

WORD = 64
_MOST_ROUNDS = 12


@helper
def _set_bits(words: Words, stride: int, ids: Ints, start: int, stop: int, bit: np.uint64) -> None:
    for i in range(start, stop):
        if ids[i] >= 0:
            words[stride * ids[i]] |= bit


@helper
def _round(
    csr: Ints, order: Ints, reached: Words, held: Words, goal: Words, sent: Words
) -> tuple[np.uint64, np.uint64]:
    """One sweep up and one down: the balls that have reached Y, and those that can still move."""
    for place in range(len(order) - 1, -1, -1):
        node = order[place]
        rising = (reached[2 * node] & ~held[node]) | (reached[2 * node + 1] & held[node])
        sent[node] = rising
        for slot in range(csr[4 * node], csr[4 * node + CHILDREN]):
            reached[csr[slot]] |= rising
    arrived = moving = np.uint64(0)
    for node in order:
        by_tail, by_head = reached[2 * node], reached[2 * node + 1]
        arrived |= (by_tail | by_head) & goal[node]
        moving |= ((by_tail & ~held[node]) | (by_head & held[node])) & ~sent[node]
        falling = (by_tail | by_head) & ~held[node]
        for slot in range(csr[4 * node + LINES], csr[4 * node + 4]):
            reached[csr[slot]] |= falling
    return arrived, moving & ~arrived


@Kernel
def sweep(csr: Ints, order: Ints, selected: Ints, ids: Ints, cuts: Ints, verdicts: Bytes) -> None:
    """Fill in `verdicts`. Question q is cut out of `ids` by cuts[3q:3q+4]; -1 is padding."""
    count = len(order)
    reached = np.empty(2 * count, np.uint64)
    held = np.empty(count, np.uint64)
    goal = np.empty(count, np.uint64)
    sent = np.empty(count, np.uint64)
    none, one = np.uint64(0), np.uint64(1)
    for first in range(0, len(verdicts), WORD):
        questions = min(WORD, len(verdicts) - first)
        reached[:] = none
        held[:] = none
        goal[:] = none
        for node in selected:
            held[node] = ~none
        for q in range(questions):
            cut, bit = 3 * (first + q), one << np.uint64(q)
            _set_bits(reached, 2, ids, cuts[cut], cuts[cut + 1], bit)
            _set_bits(goal, 1, ids, cuts[cut + 1], cuts[cut + 2], bit)
            _set_bits(held, 1, ids, cuts[cut + 2], cuts[cut + 3], bit)

        clash = in_x = in_y = none
        for node in range(count):
            in_x |= reached[2 * node]
            in_y |= goal[node]
            clash |= reached[2 * node] & (goal[node] | held[node]) | goal[node] & held[node]
        invalid = clash | ~(in_x & in_y)

        arrived, moving, rounds = none, ~none, 0
        while moving and rounds < _MOST_ROUNDS:
            arrived, moving = _round(csr, order, reached, held, goal, sent)
            rounds += 1

        for q in range(questions):
            bit = one << np.uint64(q)
            verdict = CONNECTED if arrived & bit else SEPARATED
            verdict = UNDECIDED if moving & bit else verdict
            verdicts[first + q] = INVALID if invalid & bit else verdict
