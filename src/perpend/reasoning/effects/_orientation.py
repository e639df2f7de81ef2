"""Whether the DAGs of a partially directed graph agree on how causal paths leave the exposure.

If they do, the graph is amenable (Perković and others 2017), and a set that is valid in one of
them is valid in all. If they do not, the effect differs between them, and no set gives it.
"""

from collections import deque
from itertools import pairwise

from perpend.graphs import Graph, Question, core_of
from perpend.messages import Text
from perpend.reasoning._meek import Pattern
from perpend.separation import ShownPath

_Edge = tuple[int, int]


def undecided_start(graph: Graph, question: Question) -> ShownPath | None:
    """Find a path from exposure to outcome that starts undirected, and is causal in some DAG."""
    pattern = Pattern(core_of(graph).written)
    for x in question.x:
        for start in sorted(pattern.undirected[x].difference(question.x)):
            checkpoint = pattern.orient(x, start)
            path = _possibly_directed(pattern, start, question)
            pattern.undo(checkpoint)
            if path is not None:
                path = [x, *path]
                marks = ("--" if b in pattern.undirected[a] else "->" for a, b in pairwise(path))
                return ShownPath(
                    Text("obstacle.undecided"), question.core.named(path), tuple(marks)
                )
    return None


def _possibly_directed(pattern: Pattern, start: int, question: Question) -> list[int] | None:
    """Find a path from `start` to an outcome that some DAG of the pattern directs.

    It is enough to search the paths that have no arrow against them and no shortcut over a node.
    """
    exposure, outcome = set(question.x), set(question.y)
    came_from: dict[_Edge, _Edge] = {}
    queue = deque([(-1, start)])
    while queue:
        edge = before, node = queue.popleft()
        if node in outcome:
            path = [node]
            while edge in came_from:
                edge = came_from[edge]
                path.append(edge[1])
            return path[::-1]
        onward = (pattern.children[node] | pattern.undirected[node]) - pattern.adjacent[before]
        for other in sorted(onward - exposure - {before}):
            if (node, other) not in came_from:
                came_from[node, other] = edge
                queue.append((node, other))
    return None
