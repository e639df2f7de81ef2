"""Missing values in a search: fill them in, then strike the edges that the filling made.

Filling a column blurs it. A blurred column no longer screens its neighbours off from each other,
and a search would join them. Such an edge shows in the filled table and vanishes in the rows where
its ends, and the columns between them, are really known.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from perpend.data import Column, Table, outcome_of
from perpend.graphs import Claim

Parents = dict[int, list[int]]
Pair = tuple[int, int]

_SHOWS, _VANISHES, _FADED = 0.01, 0.001, 0.6
"""The p-values on the filled table and on the known rows, and the ratio of the effects."""
_ROUNDS = 4


def _filled(column: Column, rng: np.random.Generator) -> Column:
    """Numbers get their mean, and categories a random draw from the column."""
    if not column.missing:
        return column
    present, values = column.present(), column.values.copy()
    known = values[present]
    values[~present] = rng.choice(known, column.missing) if column.states else known.mean()
    return replace(column, values=values)


class Filled:
    def __init__(self, columns: Sequence[Column], rng: np.random.Generator) -> None:
        named = [replace(column, name=str(place)) for place, column in enumerate(columns)]
        self.columns = [_filled(column, rng) for column in named]
        self.rows = len(columns[0].values)
        self._gappy = {place for place, column in enumerate(columns) if column.missing}
        self._tables = Table._of(named, self.rows), Table._of(self.columns, self.rows)
        self._known: dict[Claim, float] = {}

    def without_inventions(
        self,
        find: Callable[[list[Pair]], Parents],
        children: Callable[[Parents], Iterable[int]],
        required: Collection[Pair] = (),
    ) -> Parents:
        """`find` gives a DAG that lacks some pairs. The edges into its `children` are checked."""
        struck: list[Pair] = []
        for _ in range(_ROUNDS):
            parents = find(struck)
            new = list(self._strike(parents, children(parents), required)) if self._gappy else []
            if not new:
                break
            struck += new
        return parents

    def _strike(
        self, parents: Parents, children: Iterable[int], required: Collection[Pair]
    ) -> Iterator[Pair]:
        """The most doubtful edge first, since its loss may clear another."""
        around = {node: set(own) for node, own in parents.items()}
        for node, own in parents.items():
            for parent in own:
                around[parent].add(node)

        def doubt(a: int, b: int) -> float:
            sets = _between(a, b, set(parents[b]) - {a}, around)
            return max(
                (self._doubt(a, b, given) for given in sets if self._gappy & {a, b, *given}),
                default=0,
            )

        edges = [(parent, child) for child in children for parent in parents[child]]
        for a, b in sorted(edges, key=lambda edge: -doubt(*edge)):
            if doubt(a, b) and (a, b) not in required:
                parents[b].remove(a)
                around[a].remove(b)
                around[b].remove(a)
                yield a, b

    def _doubt(self, a: int, b: int, given: Collection[int]) -> float:
        """The p-value on the known rows if the dependence is due to the filling, and else 0."""
        claim = Claim((str(min(a, b)),), (str(max(a, b)),), tuple(map(str, sorted(given))))
        if claim not in self._known:
            known, doubt = outcome_of(self._tables[0], claim, most=999), 0.0
            if (known.p_value or 0) > _VANISHES:
                filled = outcome_of(self._tables[1], claim, most=999)
                shows = filled.p_value is not None and filled.p_value < _SHOWS
                if shows and (known.effect or 0) < _FADED * (filled.effect or 0):
                    doubt = known.p_value or 0
            self._known[claim] = doubt
        return self._known[claim]


def _between(a: int, b: int, rivals: set[int], around: dict[int, set[int]]) -> Iterator[set[int]]:
    """Sets that might separate the ends of an edge: the other parents, and neighbours of one end
    that lie on a short detour to the other."""
    yield rivals
    for end, far in ((a, b), (b, a)):
        reached = {far}
        for _ in range(3):
            reached = reached.union(*(around[node] for node in reached)) - {end}
        detours = around[end] & reached - {far}
        yield from (detours, detours | rivals)
        yield from (given for node in detours for given in ({node}, rivals | {node}))
