"""Whether the DAGs of a partially directed graph agree on how causal paths leave the exposure.

If they do, the graph is amenable (Perković and others 2017), and a set that is valid in one of
them is valid in all. If they do not, the effect differs between them, and no set gives it.
"""

from collections import deque
from itertools import pairwise

from perpend.graphs import Graph, Question, core_of
from perpend.messages import Text
from perpend.reasoning._meek import Pattern
from perpend.separation import Exhibit

_Edge = tuple[int, int]


def undecided_start(graph: Graph, question: Question) -> Exhibit | None:
    """A path that starts with a line, and that some DAG directs from exposure to outcome."""
    pattern = Pattern(core_of(graph).written)
    for x in question.x:
        for start in sorted(pattern.lines[x].difference(question.x)):
            moment = pattern.orient(x, start)
            way = _possibly_directed(pattern, start, question)
            pattern.undo(moment)
            if way is not None:
                way = [x, *way]
                marks = ("--" if b in pattern.lines[a] else "->" for a, b in pairwise(way))
                return Exhibit(Text("obstacle.undecided"), question.core.named(way), tuple(marks))
    return None


def _possibly_directed(pattern: Pattern, start: int, question: Question) -> list[int] | None:
    """Some DAG directs a path exactly if it has no shortcut and no arrow against it."""
    exposure, outcome = set(question.x), set(question.y)
    came_from: dict[_Edge, _Edge] = {}
    queue = deque([(-1, start)])
    while queue:
        edge = before, node = queue.popleft()
        if node in outcome:
            way = [node]
            while edge in came_from:
                edge = came_from[edge]
                way.append(edge[1])
            return way[::-1]
        onward = (pattern.children[node] | pattern.lines[node]) - pattern.adjacent[before]
        for other in sorted(onward - exposure - {before}):
            if (node, other) not in came_from:
                came_from[node, other] = edge
                queue.append((node, other))
    return None
