"""The result of `learn`."""

import math
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from perpend._support.frames import frame_of
from perpend._support.names import listing
from perpend._support.results import Result
from perpend.data import Dataset, Table, as_table
from perpend.errors import PerpendError, UnknownKey
from perpend.graphs import Graph, Scene, chain, core_of, graph_scene, queryable_core, rewired
from perpend.graphs.arrays import UNDIRECTED
from perpend.learning._bic import bic
from perpend.learning.regression import Pair
from perpend.messages import Listing, Text
from perpend.reasoning import Pattern
from perpend.reasoning.equivalence import cpdag

_OFTEN = 0.5


class Resampled(NamedTuple):
    resamples: int
    arrows: Counter[Pair]
    """How many resamples had each arrow."""


class Strengths(Mapping[tuple[str, str], float]):
    """Edge strengths by pair of names, asked for either way round or as an edge with its mark."""

    def __init__(self, shares: dict[tuple[str, str], float]) -> None:
        self._shares = shares

    def __getitem__(self, edge: Sequence[str]) -> float:
        if isinstance(edge, tuple | list) and len(edge) in (2, 3):
            for pair in ((edge[0], edge[-1]), (edge[-1], edge[0])):
                if pair in self._shares:
                    return self._shares[pair]
        raise UnknownKey(Text("learn.no_edge", edge=repr(edge)[:80]))

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self._shares)

    def __len__(self) -> int:
        return len(self._shares)

    def __repr__(self) -> str:
        return repr(self._shares)


def pattern_of(dag: Graph, settled: Iterable[Pair]) -> Pattern:
    """The DAG's Markov equivalence class, with these arrows and all that follow from them."""
    pattern = Pattern(core_of(cpdag(dag)).written)
    for a, b in settled:
        if b in pattern.undirected[a]:
            pattern.orient(a, b)
    return pattern


class LearnedGraph(Result):
    """The network that `learn` found, with the directions that the data leave open.

    It stands in for its graph in every question. Adjustment and `write` take its `cpdag`.

    Attributes
    ----------
    graph : Graph
        One DAG.
    cpdag : Graph
        The same, with an undirected edge wherever the direction is open.
    reversible, doubtful : tuple of pairs
        The edges whose direction is open, and the arrows that a close rival turns or drops.
    method : str
        The score that was searched: "bic" or "regression".
    score : float
        The BIC of the graph.
    strength : mapping or None
        With `resamples`, the share of them that join each pair of nodes.
    notes : tuple of str
        The limits that the search reached, and doubts about the rows.
    table : Table
        The rows that were used.

    Examples
    --------
    >>> import perpend as pp
    >>> learned = pp.learn(pp.sample(pp.example_model("chain"), 2000))
    >>> learned.cpdag == pp.graph("rain -- wet -- slip")
    True
    >>> learned.method, len(learned.reversible)
    ('bic', 2)
    """

    def __init__(
        self,
        graph: Graph,
        settled: Iterable[Pair],
        doubtful: Iterable[Pair],
        table: Dataset,
        rows: int,
        model: str,
        resampled: Resampled | None,
        notes: Sequence[Text],
    ) -> None:
        self._graph, self._settled, self._table, self._all_rows = graph, list(settled), table, rows
        self._model, self._resampled, self._notes = model, resampled, tuple(notes)
        self._doubtful = {(graph.nodes[a], graph.nodes[b]) for a, b in doubtful}

    @property
    def graph(self) -> Graph:
        """One DAG. Those that turn its `reversible` edges as `cpdag` allows fit about as well."""
        return self._graph

    @property
    def table(self) -> Table:
        """The rows that were used, as they were read."""
        return as_table(self._table)

    @property
    def method(self) -> str:
        """The score that was searched: "bic" or "regression"."""
        return "regression" if self._model == "regression" else "bic"

    @property
    def notes(self) -> tuple[str, ...]:
        """The limits that the search reached, and doubts about the rows."""
        return tuple(map(str, self._notes))

    @cached_property
    def score(self) -> float:
        """The graph's `bic` on the table, whatever score and penalty the search had.

        It is NaN if a family has too few complete rows.
        """
        try:
            return bic(self._graph, self.table)
        except PerpendError:
            return math.nan

    @cached_property
    def cpdag(self) -> Graph:
        """The graph with an undirected edge wherever the data and rules leave a direction open."""
        first, mark, second = edges = queryable_core(self._graph).edges
        pattern, mark = pattern_of(self._graph, self._settled), mark.copy()
        for place, (a, b) in enumerate(zip(first.tolist(), second.tolist(), strict=True)):
            if b in pattern.undirected[a]:
                mark[place] = UNDIRECTED
        return rewired(self._graph, edges._replace(mark=mark))

    @property
    def reversible(self) -> tuple[tuple[str, str], ...]:
        """The undirected edges of `cpdag`, as `(parent, child)` in `graph`."""
        return tuple((a, b) for a, mark, b in self.cpdag.edges if mark == "--")

    @property
    def doubtful(self) -> tuple[tuple[str, str], ...]:
        """The arrows of `cpdag` that a graph which fits nearly as well turns or drops.

        Not all such graphs are tried, so other arrows may be in doubt too. With `resamples`, so is
        each arrow that most of them lack.
        """
        arrows = ((a, b) for a, mark, b in self.cpdag.edges if mark == "->")
        return tuple(arrow for arrow in arrows if arrow in self._doubtful)

    @cached_property
    def strength(self) -> Mapping[tuple[str, str], float] | None:
        """With `resamples`, the share of them in which two nodes are joined, in either direction.

        The graph's edges come first, as `(parent, child)`, then the other pairs that were joined.
        """
        if self._resampled is None:
            return None
        (count, arrows), names = self._resampled, self._graph.nodes
        first, _, second = queryable_core(self._graph).edges
        shares: dict[tuple[str, str], float] = {}
        in_graph = zip(first.tolist(), second.tolist(), strict=True)
        for a, b in [*in_graph, *(pair for pair, _ in arrows.most_common())]:
            if (names[b], names[a]) not in shares:
                shares[names[a], names[b]] = (arrows[a, b] + arrows[b, a]) / count
        return Strengths(shares)

    def to_frame(self) -> Any:
        """A pandas frame with a row for each edge: `parent`, `child`, `settled` and `strength`."""
        edges, strength, settled = self.cpdag.edges, self.strength, set(self._firm_arrows())
        return frame_of(
            {
                "parent": [a for a, _, _ in edges],
                "child": [b for _, _, b in edges],
                "settled": [edge in settled for edge in edges],
                "strength": [strength[a, b] if strength else float("nan") for a, _, b in edges],
            }
        )

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        strength = None
        if self.strength is not None:
            strength = [[a, b, share] for (a, b), share in self.strength.items()]
        return {
            "graph": self._graph.to_dict(),
            "reversible": [list(edge) for edge in self.reversible],
            "doubtful": [list(edge) for edge in self.doubtful],
            "score": None if math.isnan(self.score) else self.score,
            "method": self.method,
            "resamples": self._resampled.resamples if self._resampled else 0,
            "strength": strength,
            "notes": list(self.notes),
            "rows": self._table.rows,
            "rows_read": self._all_rows,
            "table": self._table.to_dict(),
        }

    def _picture_(self) -> Scene:
        scene = graph_scene(self.cpdag, Text("draw.learnt"))
        arrows = ((a, "->", b) for a, b in self.doubtful)
        scene.edges |= {arrow: "doubtful" for arrow in arrows if arrow in scene.edges}
        return scene

    def __repr__(self) -> str:
        return f"<LearnedGraph: {len(self._graph.nodes):,} nodes, {len(self._graph.edges):,} edges>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines_(200)))

    def _lines_(self, limit: int) -> list[object]:
        most = limit or sys.maxsize
        edges, lines = self.cpdag.edges, list[object]()
        if self.method == "regression":
            lines.append(Text("learn.title_regression", edges=len(edges)))
        else:
            model = Text(f"learn.{self._model}")
            lines.append(Text("learn.title", edges=len(edges), score=self.score, model=model))
        sections = {
            "learn.directed": self._firm_arrows(),
            "learn.doubtful": [(a, "->", b) for a, b in self.doubtful],
            "learn.open": [edge for edge in edges if edge[1] == "--"],
            "learn.also": self._often_missed(),
        }
        for key, some in sections.items():
            if some:
                lines += [Text(key), *Listing(map(self._edge, some), len(some), most).lines()]
        joined = {name for a, _, b in edges for name in (a, b)}
        if lone := [name for name in self._graph.nodes if name not in joined]:
            lines += [Text("learn.lone"), *listing(lone, most).lines()]
        if self._resampled:
            lines.append(Text("learn.strength", count=self._resampled.resamples))
        if edges:
            lines.append(Text("learn.caution"))
        if self._model in ("numeric", "mixed"):
            lines.append(Text("learn.linear"))
        lines += [*self._notes, Text("data.used", used=self._table.rows, rows=self._all_rows)]
        lines += self._table.brief_summary()
        if any(column.missing for column in self._table.usable()):
            lines.append(f"  {Text('learn.filled')}")
        return lines

    def _firm_arrows(self) -> list[tuple[str, str, str]]:
        arrows = (edge for edge in self.cpdag.edges if edge[1] == "->")
        return [(a, mark, b) for a, mark, b in arrows if (a, b) not in self._doubtful]

    def _often_missed(self) -> list[tuple[str, str, str]]:
        others = list((self.strength or {}).items())[len(self._graph.edges) :]
        return [(a, "--", b) for (a, b), share in others if share >= _OFTEN]

    def _edge(self, edge: tuple[str, str, str]) -> object:
        a, mark, b = edge
        if self.strength is None:
            return chain([a, b], [mark])
        return Text("data.aside", name=chain([a, b], [mark]), aside=f"{self.strength[a, b]:.0%}")
