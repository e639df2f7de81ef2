"""What Bayesian and Markov networks share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from types import MappingProxyType
from typing import Any, Self, TypeVar

import numpy as np

from perpend._support.arrays import Floats
from perpend._support.names import show
from perpend._support.results import Result
from perpend.errors import PerpendError
from perpend.graphs import Graph, Scene, core_of
from perpend.messages import Text, table
from perpend.models._factors import Factors
from perpend.models._states import States

T = TypeVar("T")

_MOST_TABLES, _MOST_ROWS, _MOST_COLUMNS = 20, 32, 25


class Model(Result):
    """An immutable graph with tables. It stands in for its graph in every question."""

    _graph: Graph
    _states: Sequence[States]
    _factors: Factors
    _derived: dict[object, Any]

    def _hold(self, graph: Graph, states: Sequence[States], factors: Factors) -> None:
        self._graph, self._states, self._factors, self._derived = graph, states, factors, {}

    @classmethod
    def _of(cls, graph: Graph, states: Sequence[States], factors: Factors) -> Self:
        """From parts that are known to be sound. Variables are numbered as the graph's nodes."""
        model = cls.__new__(cls)
        model._hold(graph, states, factors)
        return model

    @property
    def graph(self) -> Graph:
        return self._graph

    @property
    def nodes(self) -> tuple[str, ...]:
        return self._graph.nodes

    @cached_property
    def states(self) -> Mapping[str, States]:
        """The names of each node's states, in the order of the tables' axes."""
        return MappingProxyType(dict(zip(self.nodes, self._states, strict=True)))

    def _derive(self, make: Callable[["Model"], T]) -> T:
        """`make(self)`, computed once. Threads share the value, so it must not be changed."""
        if make not in self._derived:
            self._derived[make] = make(self)
        value: T = self._derived[make]
        return value

    def _label(self, factor: int) -> str:
        """The factor as it stands in a formula."""
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "states"} | {
            "_derived": {}
        }

    def _identity(self) -> tuple[object, ...]:
        factors = self._factors
        tables = sorted(
            (core_of(self._graph).named(factors.scope(f)), (factors.table(f) + 0.0).tobytes())
            for f in range(len(factors))
        )
        return self._graph, dict(self.states), tables

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Model):
            return NotImplemented
        return self is other or self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._graph)

    def _picture_(self) -> Scene:
        return self._graph._picture_()

    def _picture_of_nodes_(self, nodes: list[str]) -> Scene:
        return self._graph._picture_of_nodes_(nodes)

    def __repr__(self) -> str:
        counts = f"{len(self.nodes):,} nodes, {len(self._factors):,} tables"
        return f"<{type(self).__name__}: {counts}>"

    def __str__(self) -> str:
        return "\n".join(self._table_blocks(_MOST_TABLES, _MOST_ROWS))

    def _listed(self) -> list[dict[str, Any]]:
        """The tables as JSON values."""
        factors, named = self._factors, core_of(self._graph).named
        every = range(len(factors))
        return [
            {"nodes": named(factors.scope(f)), "values": factors.table(f).tolist()} for f in every
        ]

    def _table_blocks(self, most: int, most_rows: int | None) -> Iterator[str]:
        count = len(self._factors)
        for factor in range(min(count, most)):
            yield from [""] * bool(factor)
            yield from self._table_lines(factor, most_rows)
        if count > most:
            yield str(Text("list.more", rest=count - most))

    def _table_lines(self, factor: int, most: int | None) -> Iterator[str]:
        *above, last = self._factors.scope(factor)
        columns = self._states[last]
        rows = self._factors.table(factor).reshape(-1, len(columns))
        more = ["…"] * (len(columns) > _MOST_COLUMNS)
        names = [show(self.nodes[node]) for node in above]
        heads = [f"{show(self.nodes[last])}={show(state)}" for state in columns[:_MOST_COLUMNS]]
        keys = product(*(map(show, self._states[node]) for node in above))
        cells = [
            [*key, *(f"{value:.6g}" for value in row[:_MOST_COLUMNS]), *more]
            for row, key in zip(rows[:most], keys, strict=False)
        ]
        yield self._label(factor)
        yield from table([names + heads + more, *cells])
        if len(rows) > len(cells):
            yield f"  {Text('list.more', rest=len(rows) - len(cells))}"


def factors_of(model: Model) -> Factors:
    """The array form, through which other packages read a model."""
    return model._factors


def states_of(model: Model) -> Sequence[States]:
    """The names of each variable's states, by the variable's number."""
    return model._states


def with_graph(model: Model, graph: Graph) -> Model:
    """The same factors on a graph that has the same nodes, such as one with other flags."""
    return model._of(graph, model._states, model._factors)


def with_labels(value: Any) -> Any:
    """A pandas Series, or the rows of a DataFrame, as a mapping, so that the labels count."""
    if not (hasattr(value, "to_dict") and getattr(getattr(value, "index", 0), "is_unique", False)):
        return value
    return value.to_dict("index") if hasattr(value, "columns") else value.to_dict()


def numbers_in(value: object, label: object) -> Floats:
    """A user's table as an array."""
    if hasattr(value, "to_dict"):
        raise PerpendError(Text("table.labelled", table=label))
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biufO" and array.size:
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise PerpendError(Text("table.not_numbers", table=label))
