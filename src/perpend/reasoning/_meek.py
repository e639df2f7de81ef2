"""Meek's rules (1995): the arrows that are forced if no cycle and no new v-structure may arise.

Once no rule applies, each undirected edge that is left can point either way.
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
        self.undirected: Sets = defaultdict(set)
        self.adjacent: Sets = defaultdict(set)
        self._trail: list[tuple[int, int]] = []
        """Every arrow, in the order in which it was made."""
        for a, mark, b in zip(*(column.tolist() for column in edges), strict=True):
            self.adjacent[a].add(b)
            self.adjacent[b].add(a)
            if mark == UNDIRECTED:
                self.undirected[a].add(b)
                self.undirected[b].add(a)
            elif mark == ARROW:
                self._point(a, b)
        self._close(0)

    def orient(self, a: int, b: int) -> int:
        """Orient `a -- b` as `a -> b`, with all that follows. Returns a checkpoint for `undo`."""
        checkpoint = len(self._trail)
        self._point(a, b)
        self._close(checkpoint)
        return checkpoint

    def undo(self, checkpoint: int) -> None:
        """Take back every arrow that was made since the checkpoint."""
        while len(self._trail) > checkpoint:
            a, b = self._trail.pop()
            self.children[a].remove(b)
            self.parents[b].remove(a)
            self.undirected[a].add(b)
            self.undirected[b].add(a)

    def _point(self, a: int, b: int) -> None:
        self.undirected[a].discard(b)
        self.undirected[b].discard(a)
        self.children[a].add(b)
        self.parents[b].add(a)
        self._trail.append((a, b))

    def _close(self, done: int) -> None:
        """Apply the rules to each arrow of the trail from position `done` on."""
        while done < len(self._trail):
            for a, b in list(self._forced_by(*self._trail[done])):
                if b in self.undirected[a]:
                    self._point(a, b)
            done += 1

    def _forced_by(self, u: int, v: int) -> Iterator[tuple[int, int]]:
        """The arrows given by a rule in whose premise `u -> v` takes part."""
        parents, children = self.parents, self.children
        undirected, adjacent = self.undirected, self.adjacent
        for w in undirected[v] - adjacent[u]:  # Rule 1: u -> v -- w, with no new v-structure.
            yield v, w
        for w in children[v] & undirected[u]:  # Rule 2: u -> v -> w, with no cycle.
            yield u, w
        for w in parents[u] & undirected[v]:  # Rule 2: w -> u -> v.
            yield w, v
        for a in undirected[v] & adjacent[u]:
            # Rule 3: a -- u -> v and a -- w -> v, where u and w are not adjacent.
            third = a in undirected[u] and (parents[v] & undirected[a]) - adjacent[u] - {u}
            # Rule 4: w -> u -> v, where w is adjacent to a and not to v.
            if third or (parents[u] & adjacent[a]) - adjacent[v]:
                yield a, v
        if children[v] and (shared := adjacent[u] & adjacent[v]):
            for b in children[v] - adjacent[u]:  # Rule 4: u -> v -> b.
                for a in undirected[b] & shared:
                    yield a, b
