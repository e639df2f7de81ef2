"""Many questions at once: Bayes-ball with one bit for each question.

Each state of each node holds a word, whose bit q says that the search of question q has reached
it. A round moves all 64 searches up the topological order and then down it, with a few word
operations for each edge, no queue and no branch. A walk needs one more round for each collider on
it. So the rounds are bounded, and the questions that are undecided after them are left for the
search that takes one question at a time.

Words are kept in rows. Cell 0 of a row takes the padding, node v has cell v + 1, and the last cell
takes the positions that are out of range.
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
"""For one edge after another, the cell that it leaves and the cell in `reached` that it enters."""

WORD = 64
BYTES_A_NODE = 40
_MOST_ROUNDS = 12


def sweep(core: Core, sides: Sides, verdicts: Bytes) -> None:
    """Fill in `verdicts`, of which some may stay undecided."""
    up, down = core.derived(_moves)
    _sweep.for_work(HOT)(len(core.names), up, down, core.selected, *sides, verdicts)


def _moves(core: Core) -> tuple[Moves, Moves]:
    """The edges of the upward pass, and those of the downward pass."""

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
    """Set bit q in the cells of the nodes of question `first` + q. Unsigned indices are faster."""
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
    given, target = words[2 * cells : 3 * cells], words[3 * cells :]
    sent = np.full(cells, ~none)  # What each node last sent up. Roots have nowhere to send to.
    for first in range(0, len(verdicts), WORD):
        questions = min(WORD, len(verdicts) - first)
        words[:] = none
        for node in selected:
            given[node + 1] = ~none
        _set_bits(by_tail, x, x_cuts, first, questions)
        _set_bits(target, y, y_cuts, first, questions)
        _set_bits(given, z, z_cuts, first, questions)

        # A question is invalid if a position is out of range, sets overlap, or a side is empty.
        invalid = by_tail[-1] | target[-1] | given[-1]
        by_tail[0] = target[0] = in_x = in_y = none
        for cell in range(cells):
            in_x |= by_tail[cell]
            in_y |= target[cell]
            invalid |= by_tail[cell] & (target[cell] | given[cell]) | target[cell] & given[cell]
        invalid |= ~(in_x & in_y)

        # A search is still moving while it has not arrived, and has more to send upward.
        arrived, moving, rounds = none, ~none, 0
        while moving and rounds < _MOST_ROUNDS:
            for move in range(len(up) // 2):
                source = up[2 * move]
                rising = by_tail[source] & ~given[source] | by_head[source] & given[source]
                sent[source] = rising
                reached[up[2 * move + 1]] |= rising
            for move in range(len(down) // 2):
                source = down[2 * move]
                reached[down[2 * move + 1]] |= (by_tail[source] | by_head[source]) & ~given[source]
            moving = none
            for cell in range(cells):
                arrived |= (by_tail[cell] | by_head[cell]) & target[cell]
                moving |= (by_tail[cell] & ~given[cell] | by_head[cell] & given[cell]) & ~sent[cell]
            moving &= ~arrived
            rounds += 1

        found = verdicts[first : first + questions]
        for q in range(questions):
            bit = one << np.uint64(q)
            verdict = CONNECTED if arrived & bit else SEPARATED
            verdict = UNDECIDED if moving & bit else verdict
            found[q] = INVALID if invalid & bit else verdict
