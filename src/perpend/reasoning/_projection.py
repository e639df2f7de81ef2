"""Latent projection (Verma and Pearl 1990): the same separations, without the latent nodes.

A directed path through latent nodes becomes an arrow. A path through them with no collider and an
arrowhead at both ends becomes `<->`. Between lines, a path through them becomes a line.
"""

import numpy as np

from perpend._jit import Kernel, helper
from perpend._support.arrays import Flags, Ints
from perpend.errors import PerpendError
from perpend.graphs import Graph, GraphLike, graph_of, queryable_core, rewired
from perpend.graphs.arrays import (
    ARROW,
    BIDIRECTED,
    CHILDREN,
    CONFOUNDED,
    MAX_EDGES,
    NEIGHBOURS,
    UNDIRECTED,
    Edges,
    work_of,
)
from perpend.messages import Text

_MOST_WORK = 30_000_000
"""Of one call of the kernel, which Ctrl-C cannot interrupt."""


def project_latents(g: GraphLike) -> Graph:
    """The graph without its latent nodes that says the same about the others.

    A hidden common cause turns into `<->`. Selected nodes stay.

    >>> import perpend as pp
    >>> pp.project_latents(pp.graph("a <- h -> b; a -> m -> b", latent=["h", "m"])).edges
    (('a', '<->', 'b'), ('a', '->', 'b'))
    """
    core = queryable_core(g)
    kept = core.observed.copy()
    kept[core.selected] = True
    if kept.all():
        return graph_of(g)
    if core.kind == "pdag":
        raise PerpendError(Text("project.pdag"))
    if not kept.any():
        raise PerpendError(Text("project.nothing"))

    count = len(kept)
    stamps, queue = np.full(2 * count, -1, np.int32), np.empty(2 * count + 1, np.int32)
    found, parts, node = np.empty((3 * count + 4096, 3), np.int32), [], 0
    while node < count:
        trace = _trace.for_work(min(_MOST_WORK, count * work_of(core.csr) // 8))
        node, size = trace(core.csr, kept, node, stamps, queue, found)
        parts.append(found[:size].copy())
        if sum(map(len, parts)) > MAX_EDGES:
            raise PerpendError(Text("project.too_large", limit=MAX_EDGES))
    first, mark, second = np.concatenate(parts).T
    return rewired(graph_of(g), Edges(first, mark.astype(np.uint8), second), kept)


@helper
def _note(found: Ints, size: int, first: int, mark: int, second: int) -> int:
    found[size, 0], found[size, 1], found[size, 2] = first, mark, second
    return size + 1


@Kernel
def _trace(
    csr: Ints, kept: Flags, node: int, stamps: Ints, queue: Ints, found: Ints
) -> tuple[int, int]:
    """Note the edges into each kept node from `node` on. Gives where to go on, and their number.

    A ball goes up from the node, or along lines, and may turn down once it has left it.
    """
    size = work = 0
    while node < len(kept) and size + 2 * len(kept) <= len(found) and work < _MOST_WORK:
        stamps[2 * node] = stamps[2 * node + 1] = node
        queue[0], done, end = 2 * node, 0, int(kept[node])
        while done < end:
            row, going_down = 4 * (queue[done] >> 1), queue[done] & 1
            start = csr[row + CHILDREN] if going_down else csr[row]
            stop = csr[row + 4] if done else csr[row + CHILDREN]
            done += 1
            work += int(stop - start)
            for slot in range(start, stop):
                state, other = csr[slot], csr[slot] >> 1
                if stamps[state] == node:
                    continue
                stamps[state] = node
                if not kept[other]:
                    queue[end] = state
                    end += 1
                elif slot < csr[row + CONFOUNDED]:
                    size = _note(found, size, other, ARROW, node)
                elif other < node:
                    along_line = csr[row + NEIGHBOURS] <= slot < csr[row + CHILDREN]
                    size = _note(found, size, other, UNDIRECTED if along_line else BIDIRECTED, node)
        node += 1
    return node, size
