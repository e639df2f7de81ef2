"""A model's numbers, held against the graph that its author meant.

The local statements of the graph are each tested jointly, but only against the nodes that the
model's own tables could tie to it. They settle whether the model fits a DAG, or if it is positive,
an undirected graph. In a small model every pairwise statement is tried, which settles it always.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise
from numbers import Real
from typing import Any

import numpy as np

from perpend._support.arrays import Flags, Floats, ints
from perpend._support.names import listing, show, suggestion
from perpend.errors import PerpendError
from perpend.graphs import (
    Core,
    Graph,
    GraphLike,
    Marks,
    Question,
    Statement,
    ask,
    core_of,
    graph_of,
    positions,
    queryable_core,
)
from perpend.graphs.arrays import EDGE_MARKS, adjacent
from perpend.inference._evidence import Evidence
from perpend.inference.checks._findings import Audit, Finding
from perpend.inference.checks._gap import gap_in, gap_of
from perpend.inference.exact._cliques import TooLarge
from perpend.inference.exact._marginals import exact_joint
from perpend.messages import Text
from perpend.models import (
    BayesianNetwork,
    Distribution,
    MarkovNetwork,
    Model,
    factors_of,
    has_tables,
    model_of,
    with_graph,
)
from perpend.reasoning import independencies, moralize, project_latents
from perpend.separation import boundary, explain, reached_from

EXHAUSTIVE = 10
"""The most nodes for which every pairwise statement is tried."""
_MOST_JOINT = 1 << 14
_MOST_AROUND = 12


def audit(
    model: Model | Distribution | Mapping[Any, Any] | Floats,
    g: GraphLike,
    *,
    tolerance: float = 1e-12,
) -> Audit:
    """What `g` implies and the numbers deny, and what the numbers have that `g` does not imply.

    `model` may also be a joint table: a `Distribution`, `{"a, b, c": array}`, or an array with an
    axis for each observed node of `g`. A gap up to `tolerance` counts as none. Nodes of the model
    that `g` lacks are summed out.

    >>> import perpend as pp
    >>> model = pp.BayesianNetwork({"a": 0.5, "b | a": [0.2, 0.7], "c | b": [0.4, 0.4]})
    >>> [(finding.kind, finding.edge) for finding in pp.audit(model, model)]
    [('idle', ('b', '->', 'c'))]
    """
    if not (isinstance(tolerance, Real) and 0 <= tolerance < 1):
        raise PerpendError(Text("audit.tolerance", value=repr(tolerance)[:60]))
    g = graph_of(g)
    model = _as_model(model, queryable_core(g))
    return _Auditor(model, _meant(g, model), tolerance).run()


def _as_model(value: object, core: Core) -> Model:
    if isinstance(value, Distribution):
        states = dict(zip(value.nodes, value._states, strict=True))
        return MarkovNetwork({value.nodes: value.array}, states)
    if isinstance(value, np.ndarray | list):
        return MarkovNetwork({core.named(np.flatnonzero(core.observed)): value})
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return MarkovNetwork(value)
    if not (has_tables(value) or isinstance(value, Graph)):
        raise PerpendError(Text("audit.form"))
    model = model_of(value)
    if isinstance(model, MarkovNetwork) and model.graph.kind != "undirected":
        return with_graph(
            model, moralize(model)
        )  # Plain factors on a DAG have only its moral graph.
    return model


def _meant(g: Graph, model: Model) -> Graph:
    """With each latent node made an ordinary one if the model has it, or else projected out.

    A selected node that the model has is an ordinary one too, unless the model selects it as well.
    """
    known = core_of(model.graph).index
    if absent := [
        name for name in g.nodes if name not in known and name not in g.latent | g.selected
    ]:
        raise PerpendError(
            Text("audit.nodes", names=listing(absent, 12), hint=suggestion(absent[0], known))
        )
    marks = Marks()
    marks.flags["latent"] = {name for name in g.latent if name not in known}
    marks.flags["selected"] = {
        n for n in g.nodes if n in model.graph.selected or (n in g.selected and n not in known)
    }
    return project_latents(Graph(core_of(g).index, queryable_core(g).edges, marks))


class _Auditor:
    def __init__(self, model: Model, meant: Graph, tolerance: float) -> None:
        self._model, self._meant, self._tolerance = model, meant, tolerance
        self._evidence, self._own, self._core = (
            Evidence(model, None),
            queryable_core(model),
            queryable_core(meant),
        )
        self._names = self._core.named(np.flatnonzero(self._core.observed))
        self._skipped = 0
        self._joint: Floats | None = None
        nodes = positions(self._own, self._names)
        if (
            len(nodes) <= EXHAUSTIVE
            and factors_of(model).sizes[nodes].prod(dtype=float) <= _MOST_JOINT
        ):
            self._joint = exact_joint(self._evidence, nodes)

    def run(self) -> Audit:
        core = self._core
        failures = {finding.statement: finding for finding in self._failures()}
        undirected = core.kind == "undirected"
        settled = bool(factors_of(self._model).values.all()) if undirected else core.plain
        if not (failures or settled or self._joint is None):
            failures = {finding.statement: finding for finding in self._pairwise_failures()}
        # An idle edge explains any number of further statements, which are left out.
        kept = np.ones(len(core.edges.mark), np.bool_)
        findings = [*sorted(failures.values(), key=lambda each: -each.gap), *self._idle_edges(kept)]
        findings += self._accidents(core.keeping(kept))

        unsure = not (settled or failures) and self._joint is None
        notes = [Text("audit.within", tolerance=self._tolerance), *self._evidence.notes()]
        notes += [Text("audit.nearby")] * (self._joint is None) + [Text("audit.local")] * unsure
        notes += [Text("audit.skipped", count=self._skipped)] * bool(self._skipped)
        return Audit(findings, notes, complete=not (self._skipped or unsure))

    def _pairwise_failures(self) -> Iterator[Finding]:
        for statement in independencies(self._meant, "all"):
            if (gap := self._gap(statement) or 0.0) > self._tolerance:
                yield Finding("fails", statement, gap, None, self._blame(statement))

    def _gap(self, statement: Statement) -> float | None:
        if self._joint is not None:
            x, y, given = (sorted(map(self._names.index, side)) for side in statement)
            rest = [axis for axis in range(len(self._names)) if axis not in (*x, *y, *given)]
            shape = [math.prod(self._joint.shape[axis] for axis in side) for side in (given, x, y)]
            return gap_of(self._joint.transpose(given + x + y + rest).reshape(*shape, -1).sum(-1))
        try:
            return gap_in(self._evidence, ask(self._own, *statement))
        except TooLarge:
            self._skipped += 1
            return None

    def _failures(self) -> Iterator[Finding]:
        for x, y, given in independencies(self._meant, "local"):
            if not (suspects := self._suspects(ask(self._own, x, y, given))):
                continue
            tries = [Statement(x, name, given) for name in suspects]
            gaps = [self._gap(statement) or 0.0 for statement in tries]
            if max(gaps) <= self._tolerance and len(suspects) > 1:
                tries = [Statement(x, suspects, given)]
                gaps = [self._gap(tries[0]) or 0.0]
            if max(gaps) > self._tolerance:
                worst = tries[gaps.index(max(gaps))]
                yield Finding("fails", worst, max(gaps), None, self._blame(worst))

    def _suspects(self, question: Question) -> tuple[str, ...]:
        """The nodes of Y that the model's graph leaves tied to X, given Z and the rest of Y."""
        own = self._own
        hidden = np.ones(len(own.names), np.bool_)
        hidden[question.x + question.y + question.conditioned.tolist()] = False
        only_asked = own.but(latent=ints(np.flatnonzero(hidden)))
        near = boundary(only_asked, question.x[0], question.y + question.given)
        return own.named(sorted(set(near) & set(question.y)))

    def _blame(self, statement: Statement) -> str:
        """The table behind an edge that was not meant, on a path that the model leaves open."""
        factors, own = factors_of(self._model), self._own
        witness = explain(self._model, *statement).witness
        if witness is None or len(factors) == 1:
            (node,), given = statement.x, sorted(statement.given | statement.y)
            return f"p({show(node)} | {', '.join(map(show, given))})"
        steps = [
            (b, "->", a) if mark == "<-" else (a, mark, b)
            for (a, b), mark in zip(pairwise(witness.nodes), witness.marks, strict=True)
        ]
        meant = {frozenset(edge[::2]): edge for edge in self._meant.edges}
        a, _, b = min(
            steps, key=lambda s: (frozenset(s[::2]) in meant, meant.get(frozenset(s[::2])) == s)
        )
        if isinstance(self._model, BayesianNetwork):
            return self._model._label(own.index[b])
        holders = (factors.owners[factors.scopes == own.index[name]] for name in (a, b))
        return self._model._label(np.intersect1d(*holders)[0])

    def _idle_edges(self, kept: Flags) -> Iterator[Finding]:
        """Those whose ends are independent given what would separate them without the edge.

        Each leaves `kept` before the next is tried, since two edges may stand in for each other.
        """
        core = self._core
        every = np.arange(len(core.edges.mark))
        for place, (a, mark, b) in enumerate(zip(*(c.tolist() for c in core.edges), strict=True)):
            if not (core.observed[a] and core.observed[b]):
                continue
            without = core.keeping(kept & (every != place))
            for near, far in ((b, a), (a, b)):
                if far not in (given := boundary(without, near, [far])):
                    statement = Statement(core.names[a], core.names[b], core.named(given))
                    if (gap := self._gap(statement)) is not None and gap <= self._tolerance:
                        edge = core.names[a], EDGE_MARKS[mark], core.names[b]
                        kept[place] = False
                        yield Finding("idle", statement, gap, edge, None)
                    break

    def _accidents(self, core: Core) -> Iterator[Finding]:
        for a, b, given in self._candidates(core):
            if reached_from(Question(core, [a], [], given))[b]:
                statement = Statement(core.names[a], core.names[b], core.named(given))
                if (gap := self._gap(statement)) is not None and gap <= self._tolerance:
                    yield Finding("accident", statement, gap, None, None)

    def _candidates(self, core: Core) -> Iterator[tuple[int, int, list[int]]]:
        """Every pairwise statement; or in a large model, where a far dependence fades in any case,
        those on nodes at most two edges apart, given nothing or the node between."""
        nodes = np.flatnonzero(core.observed).tolist()
        if self._joint is not None:
            for size in range(len(nodes) - 1):
                for a, b in combinations(nodes, 2):
                    rest = [node for node in nodes if node not in (a, b)]
                    yield from ((a, b, list(given)) for given in combinations(rest, size))
            return
        seen: set[tuple[int, int]] = set()
        for middle in nodes:
            around = sorted({v for v in adjacent(core.csr, middle).tolist() if core.observed[v]})
            around = around[:_MOST_AROUND]
            for a, b in combinations(sorted([*around, middle]), 2):
                if (a, b) not in seen:
                    seen.add((a, b))
                    yield a, b, []
                if middle not in (a, b):
                    yield a, b, [middle]
