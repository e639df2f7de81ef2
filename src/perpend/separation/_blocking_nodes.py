"""Where the paths between separated X and Y are stopped, found without listing them.

Call a state *reached* if Bayes-ball gets there from X. Follow a path from X to Y, and take its last
reached state: the path is blocked at that node, or the next state would be reached too, and it
then goes on to Y through unreached states alone. So a search back from Y through the unreached
states meets a blocker of every path, and passes over the places where a walk merely ends.
"""

import numpy as np

from perpend._jit import Kernel, helper
from perpend._support.arrays import Bytes, Ints, Mask, ints
from perpend.graphs import Question
from perpend.graphs.arrays import NEIGHBOURS, work_of
from perpend.separation._path import Step, step_at
from perpend.separation._search import Evidence, Reach


def stops(question: Question, evidence: Evidence, inside: Mask) -> list[Step]:
    """Blockers that between them stop every path: the shorter of the lists seen from X and Y."""
    sides = (question.x, question.y), (question.y, question.x)
    roles = min((_seen_from(evidence, inside, *side) for side in sides), key=np.count_nonzero)
    nodes = np.flatnonzero(roles)
    observed: list[Step] = []
    colliders: list[Step] = []
    for node, found in zip(nodes.tolist(), roles[nodes].tolist(), strict=True):
        for arrowheads, steps in enumerate([observed, observed, colliders]):
            if found >> arrowheads & 1:
                steps.append(step_at(question.core, node, evidence.opener.item(node), arrowheads))
    return observed + colliders


def _seen_from(evidence: Evidence, inside: Mask, near: list[int], far: list[int]) -> Bytes:
    """For each node, bit k says that it stops paths which have k arrowheads at it."""
    csr = evidence.core.csr
    reached = Reach.of_nodes(csr, evidence.gates * inside, near).seen
    inner = inside.copy()
    inner[near] = inner[far] = False
    roles = np.zeros(len(inside), np.uint8)
    _search_back.for_work(2 * work_of(csr))(csr, inside, inner, reached, ints(far), roles)
    return roles


@helper
def _side(csr: Ints, node: int, by_head: int) -> tuple[int, int]:
    """The slots of the edges that have an arrowhead at the node, or of those that do not."""
    if by_head:
        return csr[4 * node], csr[4 * node + NEIGHBOURS]
    return csr[4 * node + NEIGHBOURS], csr[4 * node + 4]


@helper
def _has_other_entrance(csr: Ints, inside: Mask, node: int, by_head: int, way_out: int) -> bool:
    """Whether a path can enter the node in this state from a node other than `way_out`."""
    start, stop = _side(csr, node, by_head)
    for slot in range(start, stop):  # noqa: SIM110  (numba has no generator expressions)
        if csr[slot] >> 1 != way_out and inside[csr[slot] >> 1]:
            return True
    return False


@Kernel
def _search_back(
    csr: Ints, inside: Mask, inner: Mask, reached: Mask, far: Ints, roles: Bytes
) -> None:
    """Search from `far` through unreached states, and record the `roles` of those it meets."""
    queued = np.zeros(len(reached), np.bool_)
    queue = np.empty(len(reached), np.int32)
    size = 0
    for node in far:
        queue[size], queue[size + 1] = 2 * node, 2 * node + 1
        size += 2
    done = 0
    while done < size:
        after = queue[done] >> 1
        start, stop = _side(csr, after, queue[done] & 1)
        done += 1
        for slot in range(start, stop):
            node, leaves_by_head = csr[slot] >> 1, csr[slot] & 1
            if not inner[node]:
                continue
            for by_head in range(2):
                state, role = 2 * node + by_head, 1 << (by_head + leaves_by_head)
                if not reached[state]:
                    if not queued[state]:
                        queued[state] = True
                        queue[size] = state
                        size += 1
                elif not roles[node] & role and _has_other_entrance(
                    csr, inside, node, by_head, after
                ):
                    roles[node] |= role
