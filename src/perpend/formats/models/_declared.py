"""A Bayesian network as a file declares it: variables, and a table for each, with their places."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from perpend._support.arrays import Floats
from perpend._support.names import show, suggestion
from perpend.errors import PerpendError, warn
from perpend.formats.models._families import graph_of_families
from perpend.formats.models._numbers import numbers_in
from perpend.graphs import Graph, Marks
from perpend.messages import Text
from perpend.models import (
    BayesianNetwork,
    Factors,
    RowFault,
    States,
    check_cells,
    check_scope,
    declared,
    network_of,
)

Place = Callable[[object], PerpendError]
"""Makes an error of a cause, at some place in the file."""
Reader = Callable[[list[States]], Floats]
"""Given the states of the parents and then of the child, gives the table, the child fastest."""


class _Family(NamedTuple):
    parents: Sequence[str]
    read: Reader
    at: Place


class Declared:
    def __init__(self) -> None:
        self._variables: dict[str, tuple[Sequence[str], Place]] = {}
        self._families: dict[str, _Family] = {}
        self._marks = Marks()
        self.doubt: Text | None = None
        """About the order of the parents."""

    def variable(self, name: str, states: Sequence[str], at: Place) -> None:
        if not name or name in self._variables:
            raise at(Text("declared.twice", name=show(name)) if name else Text("name.empty"))
        self._variables[name] = states, at

    def family(self, child: str, parents: Sequence[str], read: Reader, at: Place) -> None:
        if child in self._families:
            raise at(Text("table.twice", node=show(child)))
        self._families[child] = _Family(parents, read, at)

    def place(self, name: str, x: str, y: str, upward: bool = False) -> None:
        """A position that makes no sense is no reason to refuse the tables."""
        with suppress(ValueError):
            if name in self._variables and math.isfinite(float(x) + float(y)):
                self._marks.positions[name] = float(x), 0 - float(y) if upward else float(y)

    def label(self, name: str, label: str) -> None:
        if label and label != name and name in self._variables:
            self._marks.of_nodes[name] = {"label": label}

    def _check_names(self) -> None:
        for child, (parents, _, at) in self._families.items():
            seen = set()
            for name in (child, *parents):
                if name not in self._variables:
                    hint = suggestion(name, self._variables)
                    raise at(Text("declared.not", name=show(name), hint=hint))
                if name in seen:
                    raise at(Text("declared.repeated", name=show(name)))
                seen.add(name)

    def build(self) -> Graph:
        self._check_names()
        parents = {child: family.parents for child, family in self._families.items()}
        return graph_of_families(self._variables, parents, self._marks)

    def model(self) -> BayesianNetwork:
        self._check_names()
        if not self._variables:
            raise PerpendError(Text("graph.empty"))
        index, states = {name: place for place, name in enumerate(self._variables)}, []
        for name, (names, at) in self._variables.items():
            if name not in self._families:
                raise at(Text("declared.no_table", name=show(name)))
            try:
                states.append(declared(name, names))
            except PerpendError as error:
                raise at(error) from None
        families = [self._families[name] for name in index]
        scopes = [[*map(index.__getitem__, f.parents), at] for at, f in enumerate(families)]
        if self.doubt and any(len(scope) > 2 for scope in scopes):
            warn(self.doubt)
        factors = Factors.of(list(map(len, states)), scopes, self._tables(scopes, states))
        try:
            return network_of(index, states, factors, self._marks)
        except RowFault as fault:
            raise families[fault.args[0]].at(fault.args[2]) from None

    def _tables(self, scopes: list[list[int]], states: list[States]) -> Iterator[Floats]:
        sizes, cells = [], 0
        for name, scope in zip(self._variables, scopes, strict=True):
            try:
                check_scope(len(scope))
                sizes.append(math.prod(len(states[node]) for node in scope))
                check_cells(cells := cells + sizes[-1], Text("what.tables"))
            except PerpendError as error:
                raise self._families[name].at(error) from None
        for name, scope, size in zip(self._variables, scopes, sizes, strict=True):
            _, read, at = self._families[name]
            table = read([states[node] for node in scope])
            if table.size != size:
                raise at(Text("declared.count", name=show(name), wanted=size, found=table.size))
            yield table


def numbers_at(text: str, at: Place) -> Floats:
    return numbers_in(text, lambda _, cause: at(cause))


def written(numbers: Floats) -> str:
    """With all the digits that tell each from its neighbours."""
    return " ".join(map(repr, numbers.ravel().tolist()))
