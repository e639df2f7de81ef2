"""The UAI competition's models: a stream of numbers, in which line breaks mean nothing.

After `BAYES` or `MARKOV` come the sizes of the variables, the scopes, and a table for each scope
with its last variable changing fastest. Under `BAYES`, that variable is the child.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from perpend._support.names import listing
from perpend._support.text_positions import error_at
from perpend.errors import PerpendError, warn
from perpend.formats._changes import report_left_out
from perpend.formats.models._declared import written
from perpend.formats.models._numbers import Numbers
from perpend.graphs import Graph, Marks, check_size
from perpend.graphs.arrays import ARROW, UNDIRECTED, Edges
from perpend.messages import Text
from perpend.models import (
    MAX_STATES,
    BayesianNetwork,
    Factors,
    MarkovNetwork,
    Model,
    check_cells,
    check_scope,
    factors_of,
    numbered,
    states_of,
)

_HEADER = re.compile(r"(?:\s++|#[^\n]*+)*+(\S*+)")
_MOST_BARE = 1_000_000
_ROUNDING = 1e-5
"""Rows that miss a sum of 1 by more are left as they are, since Z would change with them."""


class Uai:
    def __init__(self, text: str) -> None:
        header = _HEADER.match(text)
        assert header is not None  # It may be empty.
        if header[1].upper() not in ("BAYES", "MARKOV"):
            found = header[1][:60] or Text("syntax.the_end")
            cause = Text("syntax.expected", what=Text("uai.a_header"), found=found)
            raise error_at(text, header.start(1), cause)
        self._directed = header[1].upper() == "BAYES"
        self._numbers = numbers = Numbers(text, header.end())
        count = numbers.whole("variables", 1, len(numbers))
        check_size(nodes=count)
        self._sizes = [numbers.whole("states", 1, MAX_STATES) for _ in range(count)]
        self._scopes: list[list[int]] = []
        self._factor_of: dict[int, int] = {}
        pairs = 0
        for factor in range(numbers.whole("factors", 0, len(numbers))):
            start, width = numbers.place, numbers.whole("scope", self._directed, count)
            scope = [numbers.whole("variable", 0, count - 1) for _ in range(width)]
            try:
                self._check(scope, factor)
                check_size(edges=(pairs := pairs + (0 if self._directed else math.comb(width, 2))))
            except PerpendError as error:
                raise numbers.error(error, start) from None
            self._scopes.append(scope)
        self._tables_start = numbers.place
        self._by_pyagrum = bool(re.search(r"(?m)^[\d ]++# \w", text))

    def _check(self, scope: list[int], factor: int) -> None:
        if len(set(scope)) < len(scope):
            raise PerpendError(Text("declared.repeated", name=Counter(scope).most_common(1)[0][0]))
        if self._directed and self._factor_of.setdefault(scope[-1], factor) != factor:
            raise PerpendError(Text("table.twice", node=scope[-1]))

    def build(self) -> Graph:
        if self._directed:
            pairs = [(parent, scope[-1]) for scope in self._scopes for parent in scope[:-1]]
        else:
            pairs = [(a, b) for s in self._scopes for at, a in enumerate(s) for b in s[at + 1 :]]
        index = {str(node): node for node in range(len(self._sizes))}
        return Graph(index, Edges.of_pairs(pairs, ARROW if self._directed else UNDIRECTED), Marks())

    def model(self) -> Model:
        graph, factors = self.build(), self._factors()
        if self._by_pyagrum and any(len(scope) > 2 for scope in self._scopes):
            warn(Text("file.pyagrum"))
        states = [numbered(size) for size in self._sizes]
        if not self._directed:
            return MarkovNetwork._of(graph, states, factors)
        widths = np.repeat(factors.sizes, np.diff(factors.value_cuts) // factors.sizes)
        starts = widths.cumsum() - widths
        with np.errstate(over="ignore"):
            sums = np.add.reduceat(factors.values, starts)
        if (loose := starts[np.abs(sums - 1) > _ROUNDING]).size:
            nodes = np.unique(factors.value_cuts.searchsorted(loose, side="right") - 1)
            warn(Text("uai.plain", names=listing(list(map(str, nodes)), 8)))
            return MarkovNetwork._of(graph, states, factors)
        exact = factors.values / np.repeat(np.where(np.abs(sums - 1) > 1e-12, sums, 1), widths)
        return BayesianNetwork._of(graph, states, factors.holding(exact))

    def _factors(self) -> Factors:
        numbers, scopes, tables, cells = self._numbers, list(self._scopes), [], 0
        numbers.place = self._tables_start
        for scope in scopes:
            try:
                check_scope(len(scope))
                size = math.prod(self._sizes[node] for node in scope)
                check_cells(cells := cells + size, Text("what.tables"))
            except PerpendError as error:
                raise numbers.error(error, numbers.place) from None
            numbers.whole("cells", size, size)
            tables.append(numbers.weights(size))
        numbers.finish()
        covered = self._factor_of if self._directed else {node for s in scopes for node in s}
        bare = [node for node in range(len(self._sizes)) if node not in covered]
        if self._directed:
            if bare:
                raise PerpendError(Text("declared.no_table", name=bare[0]))
            order = [self._factor_of[node] for node in range(len(self._sizes))]
        else:
            if sum(self._sizes[node] for node in bare) > _MOST_BARE:
                raise PerpendError(Text("uai.bare", limit=_MOST_BARE))
            scopes += [[node] for node in bare]
            tables += [np.ones(self._sizes[node]) for node in bare]
            order = [factor for factor, scope in enumerate(scopes) if scope]
            for factor in (factor for factor, scope in enumerate(scopes) if not scope):
                with np.errstate(all="ignore"):
                    tables[order[0]] = tables[order[0]] * tables[factor]
                if not 0 < tables[order[0]].max() < np.inf:
                    raise PerpendError(Text("uai.constants"))
        return Factors.of(self._sizes, [scopes[f] for f in order], (tables[f] for f in order))


def lines(model: Model) -> Iterator[str]:
    factors = factors_of(model)
    report_left_out(model.graph)
    if model.nodes != numbered(len(model.nodes)) or any(
        s != numbered(len(s)) for s in states_of(model)
    ):
        warn(Text("write.numbered", names=listing(model.nodes, 8)))
    directed = isinstance(model, BayesianNetwork) or (
        model.graph.kind == "dag" and model.graph.edges
    )
    yield f"{'BAYES' if directed else 'MARKOV'}\n{len(model.nodes)}\n"
    yield f"{' '.join(map(str, factors.sizes))}\n{len(factors)}\n"
    for scope in map(factors.scope, range(len(factors))):
        yield f"{len(scope)} {' '.join(map(str, scope))}\n"
    for table in map(factors.table, range(len(factors))):
        yield f"\n{table.size}\n{written(table)}\n"
