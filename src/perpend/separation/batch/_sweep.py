"""Many questions at once: the Bayes ball with one question a bit.

Each state of each node holds a word whose bit q says that question q's ball has been there. A
round sends all 64 balls up the topological order and then down it, with a few word operations an
edge, no queue and no branch. A ball needs one more round for each collider that it turns at, so
the rounds are bounded, and the questions still open after them are left for the one-by-one search.

Words are kept in rows. Cell 0 of a row swallows padding, node v has cell v + 1, and the last cell
catches positions that are out of range.
"""

import numpy as np
from numpy.typing import NDArray

from perpend._jit import HOT, Kernel, helper
from perpend._support.arrays import Bytes, Ints, Longs
from perpend.graphs import Core
from perpend.graphs.arrays import CHILDREN, NEIGHBOURS
from perpend.separation._verdict import CONNECTED, INVALID, SEPARATED, UNDECIDED, Sides

Words = NDArray[np.uint64]
Moves = NDArray[np.uint32]
"""The cell that a ball leaves and the cell in `reached` that it enters, pair after pair."""

WORD = 64
BYTES_A_NODE = 40
_MOST_ROUNDS = 12


def sweep(core: Core, sides: Sides, verdicts: Bytes) -> None:
    """Fill in `verdicts`, of which some may stay undecided."""
    up, down = core.derived(_moves)
    _sweep.for_work(HOT)(len(core.names), up, down, core.selected, *sides, verdicts)


def _moves(core: Core) -> tuple[Moves, Moves]:
    def along(order: Ints, first_row: int, end_row: int) -> Moves:
        starts = core.csr[4 * order + first_row]
        sizes = core.csr[4 * order + end_row] - starts
        slots = np.repeat(starts - (sizes.cumsum(dtype=np.int32) - sizes), sizes)
        states = core.csr[slots + np.arange(len(slots), dtype=np.int32)]
        moves = np.empty(2 * len(states), np.uint32)
        moves[0::2] = np.repeat(order + 1, sizes)
        moves[1::2] = (states >> 1) + 1 + (states & 1) * (len(order) + 2)
        return moves

    return along(core.order[::-1], 0, CHILDREN), along(core.order, NEIGHBOURS, 4)


@helper
def _set_bits(row: Words, ids: Longs, cuts: Longs, first: int, questions: int) -> None:
    last = np.uint64(len(row) - 1)
    bit, one = np.uint64(1), np.uint64(1)
    i = np.uint64(cuts[first])
    for q in range(first + 1, first + 1 + questions):
        stop = np.uint64(cuts[np.uint64(q)])
        while i < stop:
            row[min(np.uint64(ids[i] + 1), last)] |= bit
            i += one
        bit <<= one


@Kernel
def _sweep(
    count: int,
    up: Moves,
    down: Moves,
    selected: Ints,
    x: Longs,
    x_cuts: Longs,
    y: Longs,
    y_cuts: Longs,
    z: Longs,
    z_cuts: Longs,
    verdicts: Bytes,
) -> None:
    none, one = np.uint64(0), np.uint64(1)
    cells = count + 2
    words = np.empty(4 * cells, np.uint64)
    reached, by_tail, by_head = words[: 2 * cells], words[:cells], words[cells : 2 * cells]
    held, goal = words[2 * cells : 3 * cells], words[3 * cells :]
    sent = np.full(cells, ~none)  # What each node last sent up. Roots have nowhere to send to.
    for first in range(0, len(verdicts), WORD):
        questions = min(WORD, len(verdicts) - first)
        words[:] = none
        for node in selected:
            held[node + 1] = ~none
        _set_bits(by_tail, x, x_cuts, first, questions)
        _set_bits(goal, y, y_cuts, first, questions)
        _set_bits(held, z, z_cuts, first, questions)

        invalid = by_tail[-1] | goal[-1] | held[-1]
        by_tail[0] = goal[0] = in_x = in_y = none
        for cell in range(cells):
            in_x |= by_tail[cell]
            in_y |= goal[cell]
            invalid |= by_tail[cell] & (goal[cell] | held[cell]) | goal[cell] & held[cell]
        invalid |= ~(in_x & in_y)

        arrived, moving, rounds = none, ~none, 0
        while moving and rounds < _MOST_ROUNDS:
            for move in range(len(up) // 2):
                at = up[2 * move]
                rising = by_tail[at] & ~held[at] | by_head[at] & held[at]
                sent[at] = rising
                reached[up[2 * move + 1]] |= rising
            for move in range(len(down) // 2):
                at = down[2 * move]
                reached[down[2 * move + 1]] |= (by_tail[at] | by_head[at]) & ~held[at]
            moving = none
            for cell in range(cells):
                arrived |= (by_tail[cell] | by_head[cell]) & goal[cell]
                moving |= (by_tail[cell] & ~held[cell] | by_head[cell] & held[cell]) & ~sent[cell]
            moving &= ~arrived
            rounds += 1

        found = verdicts[first : first + questions]
        for q in range(questions):
            bit = one << np.uint64(q)
            verdict = CONNECTED if arrived & bit else SEPARATED
            verdict = UNDECIDED if moving & bit else verdict
            found[q] = INVALID if invalid & bit else verdict
