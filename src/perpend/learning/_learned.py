"""The result of `learn`."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from perpend.data import Table
from perpend.graphs import Graph, chain, core_of, listing, rewired
from perpend.graphs.arrays import LINE
from perpend.learning._bic import bic
from perpend.learning._gaps import Pair
from perpend.messages import Listing, Readable, Text
from perpend.reasoning import Pattern
from perpend.reasoning.equivalence import cpdag


class LearnedGraph(Readable):
    """What `learn` gives. It stands in for its graph in every question."""

    def __init__(self, graph: Graph, settled: Iterable[Pair], table: Table, rows: int) -> None:
        self._graph, self._settled, self._table, self._all_rows = graph, list(settled), table, rows

    @property
    def graph(self) -> Graph:
        """One DAG. Those that turn its `reversible` edges as `cpdag` allows fit just as well."""
        return self._graph

    @property
    def table(self) -> Table:
        """The rows that were used, as they were read."""
        return self._table

    @cached_property
    def score(self) -> float:
        """The graph's `bic` on the table, whatever penalty the search had."""
        return bic(self._graph, self._table)

    @cached_property
    def cpdag(self) -> Graph:
        """The graph with a line for each direction that the data and the rules leave open."""
        first, mark, second = edges = core_of(self._graph).edges
        pattern = Pattern(cpdag(self._graph)._edges)
        for a, b in self._settled:
            if b in pattern.lines[a]:
                pattern.orient(a, b)
        mark = mark.copy()
        mark[
            [b in pattern.lines[a] for a, b in zip(first.tolist(), second.tolist(), strict=True)]
        ] = LINE
        return rewired(self._graph, edges._replace(mark=mark))

    @property
    def reversible(self) -> tuple[tuple[str, str], ...]:
        """Those edges, as `(parent, child)` in `graph`."""
        return tuple((a, b) for a, mark, b in self.cpdag.edges if mark == "--")

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        return {
            "graph": self._graph.to_dict(),
            "reversible": [list(edge) for edge in self.reversible],
            "score": self.score,
            "rows": len(self._table),
            "rows_read": self._all_rows,
            "table": self._table.to_dict(),
        }

    def __repr__(self) -> str:
        return f"<LearnedGraph: {len(self._graph.nodes):,} nodes, {len(self._graph.edges):,} edges>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines(200)))

    def _lines(self, most: int) -> list[object]:
        columns, edges = self._table._usable(), self.cpdag.edges
        kinds = {column.kind for column in columns}
        model = Text(f"learn.{kinds.pop() if len(kinds) == 1 else 'mixed'}")
        lines: list[object] = [Text("learn.title", edges=len(edges), score=self.score, model=model)]
        for key, wanted in (("learn.directed", "->"), ("learn.open", "--")):
            some = [chain([a, b], [mark]) for a, mark, b in edges if mark == wanted]
            lines += [Text(key), *Listing(some, len(some), most).lines()] if some else []
        joined = {name for a, _, b in edges for name in (a, b)}
        if lone := [name for name in self._graph.nodes if name not in joined]:
            lines += [Text("learn.lone"), *listing(lone, most).lines()]
        lines += [Text("learn.caution")] * bool(edges)
        lines += [Text("learn.linear")] * any(not column.states for column in columns)
        lines += [Text("data.used", used=len(self._table), rows=self._all_rows)]
        lines += self._table._lines()
        return lines + [f"  {Text('learn.filled')}"] * any(column.missing for column in columns)
