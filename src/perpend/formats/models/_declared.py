"""A Bayesian network as a file declares it: variables and CPTs, each with its place in the file.

The readers of XMLBIF, NET and XDSL fill one in. The numbers of a CPT are read only when the model
is asked for, so the graph is available even where they are faulty or of an unsupported kind.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from perpend._support.arrays import Floats
from perpend._support.names import show, suggestion
from perpend.errors import PerpendError, warn
from perpend.formats.models._families import graph_of_families
from perpend.formats.models._numbers import numbers_in
from perpend.formats.models._original_names import NAME_NOTE, STATES_NOTE, originals_in, restored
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

ErrorAt = Callable[[object], PerpendError]
"""Makes an error of a cause, at some place in the file."""
CptReader = Callable[[list[States]], Floats]
"""Given the states of the parents and then of the child, gives the CPT, the child fastest."""

_INFLUENCE_KINDS = "decision", "utility", "mau"


class OnlyGraph(PerpendError):
    """A sound file that holds no discrete Bayesian network, such as an influence diagram."""


class _Family(NamedTuple):
    parents: Sequence[str]
    read_cpt: CptReader
    error_at: ErrorAt


class Declared:
    """The declarations of one file. Every name that it takes is spelt as in the file.

    Attributes
    ----------
    order_warning : Text or None
        A doubt about the order of the parents, which is told if some node has several.
    """

    def __init__(self) -> None:
        self._variables: dict[str, tuple[Sequence[str], ErrorAt]] = {}
        self._families: dict[str, _Family] = {}
        self._positions: dict[str, tuple[float, float]] = {}
        self._labels: dict[str, str] = {}
        self._original_names: dict[str, str] = {}
        self._original_states: dict[str, dict[str, str]] = {}
        self._other_kinds: dict[str, str] = {}
        self.order_warning: Text | None = None

    def variable(self, name: str, states: Sequence[str], error_at: ErrorAt) -> None:
        """Declare a discrete chance node."""
        if not name:
            raise error_at(Text("name.empty"))
        if name in self._variables:
            raise error_at(Text("declared.twice", name=show(name)))
        self._variables[name] = states, error_at

    def other_node(self, name: str, kind: str, error_at: ErrorAt) -> None:
        """Declare a node of any other kind, such as a decision. Only the graph can then be had."""
        self.variable(name, (), error_at)
        self._other_kinds[name] = kind[:60]

    def family(
        self, child: str, parents: Sequence[str], read_cpt: CptReader, error_at: ErrorAt
    ) -> None:
        """Declare a node's parents, and how to read its CPT."""
        if child in self._families:
            raise error_at(Text("cpt.twice", node=show(child)))
        self._families[child] = _Family(parents, read_cpt, error_at)

    def position(self, name: str, x: str, y: str, upward: bool = False) -> None:
        """Place a node. A position that makes no sense is passed over, as it harms no answer."""
        with suppress(ValueError):
            if name in self._variables and math.isfinite(float(x) + float(y)):
                self._positions[name] = float(x), 0 - float(y) if upward else float(y)

    def label(self, name: str, label: str) -> None:
        """Give a node the text that is displayed for it."""
        if label and name in self._variables:
            self._labels[name] = label

    def notes(self, name: str, attributes: Mapping[str, str]) -> None:
        """Take the original names of a node and its states from those attributes that hold them."""
        if NAME_NOTE in attributes:
            self._original_names[name] = originals_in(attributes[NAME_NOTE]).get(name, name)
        if STATES_NOTE in attributes:
            self._original_states[name] = originals_in(attributes[STATES_NOTE])

    def build(self) -> Graph:
        """The graph. In an influence diagram it has the decision and utility nodes too."""
        names = self._checked_names()
        # Some formats give a decision without parents no family at all.
        parents: dict[str, list[str]] = {names[word]: [] for word in self._other_kinds}
        for child, family in self._families.items():
            parents[names[child]] = [names[parent] for parent in family.parents]
        return graph_of_families(names.values(), parents, self._marks(names))

    def model(self) -> BayesianNetwork:
        """The network with its CPTs."""
        names = self._checked_names()
        if not names:
            raise PerpendError(Text("graph.empty"))
        self._refuse_other_kinds()
        states = [self._checked_states(word) for word in names]
        numbers = {word: node for node, word in enumerate(names)}
        families = [self._families[word] for word in names]
        scopes = [
            [*map(numbers.__getitem__, family.parents), node]
            for node, family in enumerate(families)
        ]
        if self.order_warning and any(len(scope) > 2 for scope in scopes):
            warn(self.order_warning)
        factors = Factors.of(list(map(len, states)), scopes, self._cpts(scopes, states))
        factors = self._as_probabilities(factors, list(names.values()))
        for word, originals in self._original_states.items():
            states[numbers[word]] = tuple(restored(states[numbers[word]], originals))
        index = {name: node for node, name in enumerate(names.values())}
        try:
            return network_of(index, states, factors, self._marks(names))
        except RowFault as fault:
            node, _, cause = fault.args
            raise families[node].error_at(cause) from None

    def _as_probabilities(self, cpts: Factors, names: list[str]) -> Factors:
        """The CPTs as probabilities. A format whose rows may be weights normalises them here."""
        return cpts

    def _checked_names(self) -> dict[str, str]:
        """The name of the node for each word of the file, once the families are found sound."""
        for child, (parents, _, error_at) in self._families.items():
            seen = set()
            for name in (child, *parents):
                if name not in self._variables:
                    hint = suggestion(name, self._variables)
                    raise error_at(Text("declared.not", name=show(name), hint=hint))
                if name in seen:
                    raise error_at(Text("declared.repeated", name=show(name)))
                seen.add(name)
        words = list(self._variables)
        return dict(zip(words, restored(words, self._original_names), strict=True))

    def _marks(self, names: Mapping[str, str]) -> Marks:
        marks = Marks()
        for word, position in self._positions.items():
            marks.positions[names[word]] = position
        for word, label in self._labels.items():
            if label != names[word]:
                marks.of_nodes[names[word]] = {"label": label}
        return marks

    def _refuse_other_kinds(self) -> None:
        for name, kind in self._other_kinds.items():
            key = "declared.influence" if kind in _INFLUENCE_KINDS else "declared.kind"
            _, error_at = self._variables[name]
            cause = error_at(Text(key, name=show(name), kind=kind))
            raise OnlyGraph(Text("declared.only_graph", cause=cause))

    def _checked_states(self, name: str) -> States:
        states, error_at = self._variables[name]
        if name not in self._families:
            raise error_at(Text("declared.no_cpt", name=show(name)))
        try:
            return declared(name, states)
        except PerpendError as error:
            raise error_at(error) from None

    def _cpts(self, scopes: list[list[int]], states: list[States]) -> Iterator[Floats]:
        """Read the CPTs, once it is known that all of them will fit in memory."""
        sizes, cells = [], 0
        for name, scope in zip(self._variables, scopes, strict=True):
            try:
                check_scope(len(scope))
                sizes.append(math.prod(len(states[node]) for node in scope))
                cells += sizes[-1]
                check_cells(cells, Text("what.cpts"))
            except PerpendError as error:
                raise self._families[name].error_at(error) from None
        for name, scope, size in zip(self._variables, scopes, sizes, strict=True):
            _, read_cpt, error_at = self._families[name]
            cpt = read_cpt([states[node] for node in scope])
            if cpt.size != size:
                raise error_at(Text("declared.count", name=show(name), wanted=size, found=cpt.size))
            yield cpt


def numbers_at(text: str, error_at: ErrorAt) -> Floats:
    """The numbers in a text that has only one place for all its errors, such as an XML element."""
    return numbers_in(text, lambda _, cause: error_at(cause))


def written(numbers: Floats) -> str:
    """Numbers as text, each with all the digits that tell it from its neighbours."""
    return " ".join(map(repr, numbers.ravel().tolist()))
