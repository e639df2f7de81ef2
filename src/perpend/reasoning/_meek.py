"""Meek's rules (1995): the arrows that follow when no cycle and no new collider may arise.

Once none applies, each line that is left can point either way.
"""

from collections import defaultdict
from collections.abc import Iterator

from perpend.graphs.arrays import ARROW, UNDIRECTED, Edges

Sets = defaultdict[int, set[int]]


class Pattern:
    """A partially directed graph that stands for some DAG, kept closed under the rules."""

    def __init__(self, edges: Edges) -> None:
        self.parents: Sets = defaultdict(set)
        self.children: Sets = defaultdict(set)
        self.lines: Sets = defaultdict(set)
        self.adjacent: Sets = defaultdict(set)
        self._trail: list[tuple[int, int]] = []
        for a, mark, b in zip(*(column.tolist() for column in edges), strict=True):
            self.adjacent[a].add(b)
            self.adjacent[b].add(a)
            if mark == UNDIRECTED:
                self.lines[a].add(b)
                self.lines[b].add(a)
            elif mark == ARROW:
                self._point(a, b)
        self._close(0)

    def orient(self, a: int, b: int) -> int:
        """Turn a line into `a -> b`, with all that follows. Gives the moment to `undo` to."""
        moment = len(self._trail)
        self._point(a, b)
        self._close(moment)
        return moment

    def undo(self, moment: int) -> None:
        while len(self._trail) > moment:
            a, b = self._trail.pop()
            self.children[a].remove(b)
            self.parents[b].remove(a)
            self.lines[a].add(b)
            self.lines[b].add(a)

    def _point(self, a: int, b: int) -> None:
        self.lines[a].discard(b)
        self.lines[b].discard(a)
        self.children[a].add(b)
        self.parents[b].add(a)
        self._trail.append((a, b))

    def _close(self, done: int) -> None:
        while done < len(self._trail):
            for a, b in list(self._forced_by(*self._trail[done])):
                if b in self.lines[a]:
                    self._point(a, b)
            done += 1

    def _forced_by(self, u: int, v: int) -> Iterator[tuple[int, int]]:
        """The arrows that some rule gives in which `u -> v` takes part."""
        parents, children, lines, adjacent = self.parents, self.children, self.lines, self.adjacent
        yield from ((v, w) for w in lines[v] - adjacent[u])
        yield from ((u, w) for w in children[v] & lines[u])
        yield from ((w, v) for w in parents[u] & lines[v])
        for a in lines[v] & adjacent[u]:
            rivals = (parents[v] & lines[a]) - adjacent[u] - {u} if a in lines[u] else None
            if rivals or (parents[u] & adjacent[a]) - adjacent[v]:
                yield a, v
        if shared := children[v] and adjacent[u] & adjacent[v]:
            for b in children[v] - adjacent[u]:
                yield from ((a, b) for a in lines[b] & shared)
