"""The views below the verdict: text, and rows that mark the graph or set the question."""

import pickle
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain as in_turn
from itertools import islice
from typing import Any

from perpend import drawing, inference, reasoning, separation
from perpend._support.arguments import one_of
from perpend._support.names import in_braces, show
from perpend.errors import PerpendError
from perpend.explorer._click import Board
from perpend.explorer._requests import Asked
from perpend.graphs import WHOLE, Graph, Marks, chain, core_of, edge_key, in_node_order
from perpend.messages import Text
from perpend.models import Model, random_model, with_graph
from perpend.reasoning import effects

_MOST_ROWS, _MOST_BARS, _MOST_STATES = 50, 60, 30

Shown = dict[str, Any]


class _Incomplete(PerpendError):
    """No fault: the user has yet to click."""


class _Case:
    def __init__(self, graph: Graph, tables: bytes | None, asked: Asked) -> None:
        self.graph, self.asked, self._tables = graph, asked, tables
        self.x, self.y, self.given = map(asked.names, ("x", "y", "given"))

    @property
    def question(self) -> tuple[Graph, list[str], list[str], list[str]]:
        if not (self.x and self.y):
            raise _Incomplete(Text("explore.need_question"))
        return self.graph, self.x, self.y, self.given

    def blanket(self) -> separation.Blanket:
        if len(self.x) != 1:
            raise _Incomplete(Text("explore.need_node"))
        return separation.blanket(self.graph, self.x[0])

    def model(self) -> Model | None:
        """None if there are no tables, or the graph has been edited away from them."""
        aliases = tuple((old, str(new)) for old, new in self.asked.pairs("aliases"))
        return _fitting(self._tables, self.graph, aliases) if self._tables else None

    def posterior(self) -> tuple[Model, dict[str, str], list[str]]:
        """The tables, the evidence that they know, and the nodes to show."""
        model, names = self.model() or _random(self.graph), list(self.graph.nodes)
        evidence = {n: s for n, s in self.asked.evidence().items() if s in model.states.get(n, ())}
        if len(names) > _MOST_BARS:
            asked = dict.fromkeys([*self.x, *self.y, *self.given] or names[:10])
            near = (
                b if a in asked else a for a, _, b in self.graph.edges if a in asked or b in asked
            )
            names = list(dict.fromkeys([*asked, *near]))[:_MOST_BARS]
        return model, evidence, names


@lru_cache(2)
def _fitting(tables: bytes, graph: Graph, aliases: tuple[tuple[str, str], ...]) -> Model | None:
    """`aliases` are the renamings since the model was opened, in order."""
    model: Model = pickle.loads(tables)
    names = list(model.nodes)
    for old, new in aliases:
        names = [new if name == old else name for name in names]
    if sorted(names) != sorted(graph.nodes):
        return None
    own = Graph(
        {name: at for at, name in enumerate(names)},
        core_of(model.graph).written,
        Marks(core_of(graph).marks.flags),
    )
    fits = {*map(edge_key, own.edges)} == {*map(edge_key, graph.edges)}
    return with_graph(model, own) if fits else None


def view(graph: Graph, tables: bytes | None, asked: Asked) -> Shown:
    one_of(name := asked.text("view"), tuple(_VIEWS))
    if (places := asked.places()) and (name == "text" or len(graph.nodes) <= WHOLE):
        graph = Graph(
            core_of(graph).index,
            core_of(graph).written,
            replace(core_of(graph).marks, positions=places),
        )
    try:
        return _VIEWS[name](_Case(graph, tables, asked))
    except _Incomplete as advice:
        return {"lines": [str(advice)]}


def _listed(rows: Iterable[Shown], *lines: object) -> Shown:
    shown = list(islice(rows, _MOST_ROWS + 1))
    after = [str(Text("list.goes_on", shown=_MOST_ROWS))] * (len(shown) > _MOST_ROWS)
    return {"lines": list(map(str, lines)), "rows": shown[:_MOST_ROWS], "after": after}


def _paths(case: _Case) -> Shown:
    board = Board(case.graph)
    blocked = (
        path for path in islice(separation.paths(*case.question), 4 * _MOST_ROWS) if not path.open
    )

    def row(path: separation.Path) -> Shown:
        steps = (step for step in path.steps if step.open == path.open)
        return {
            "badge": str(Text("path.open" if path.open else "path.blocked")),
            "kind": "open" if path.open else "blocked",
            "text": chain(path.nodes, path.marks),
            "details": list(map(str, islice(steps, 6))),
            "marks": board.marks_of(path),
        }

    found = _listed(map(row, in_turn(separation.paths(*case.question, open_only=True), blocked)))
    if len(case.graph.nodes) > WHOLE:
        found["picture"] = drawing.draw(separation.explain(*case.question)).svg
    return found | {"lines": [str(Text("explore.paths" if found["rows"] else "explain.no_path"))]}


def _moral(case: _Case) -> Shown:
    route = reasoning.moral_route(*case.question)
    return {"text": str(route), "picture": drawing.draw(route).svg}


def _blanket(case: _Case) -> Shown:
    result, board = case.blanket(), Board(case.graph)
    roles = [[name, role, str(Text(f"member.{role}"))] for name, role in result.roles.items()]
    rows = (
        {
            "badge": word,
            "kind": role,
            "text": chain(*tie),
            "marks": {"strong": board.edges_on(*tie), "roles": roles},
        }
        for (_, role, word), tie in zip(roles, result._ties, strict=False)
    )
    title = Text("blanket.title" if result else "blanket.empty", node=show(result.node))
    ties = [number for tie in result._ties for number in board.edges_on(*tie)]
    return _listed(rows, title, *result._notes) | {"marks": {"strong": ties, "roles": roles}}


def _implied(case: _Case) -> Shown:
    every = reasoning.independencies(case.graph)
    found = _listed({"text": str(statement), "ask": statement.to_dict()} for statement in every)
    return found | {
        "lines": [str(Text("explore.implied" if found["rows"] else "independencies.none"))]
    }


def _adjust(case: _Case) -> Shown:
    graph, x, y, _ = case.question
    check, obstacle = (
        effects.check_adjustment(*case.question),
        effects.adjustment_obstacle(graph, x, y),
    )
    sets = map(partial(in_node_order, graph), effects.adjustment_sets(graph, x, y))
    rows = (
        {
            "text": str(in_braces(s) if s else Text("sets.empty")),
            "ask": {"x": x, "y": y, "given": s},
        }
        for s in sets
    )
    found = {} if obstacle else _listed(rows, Text("explore.sets"))
    marks = check.witness and Board(graph).marks_of(check.witness)
    title, _, rest = (f"{check}\n\n{obstacle}" if obstacle else str(check)).partition("\n")
    return {"title": title, "text": rest, "marks": marks} | found


def _numbers(case: _Case) -> Shown:
    result, model = inference.verify(*case.question), case.model()
    own = [Text("verify.own", gap=inference.gap(model, *case.question[1:]))] if model else []
    return {"text": "\n".join(map(str, result._lines(own)[1:]))}


@lru_cache(2)
def _random(graph: Graph) -> Model:
    return random_model(graph)


def _posterior(case: _Case) -> Shown:
    """Each bar has its prior beside it, so that what the evidence changes can be seen."""
    model, evidence, names = case.posterior()
    lines = [Text("explore.evidence" if case.model() else "explore.random")]
    prior, result = (inference.infer(model, given, nodes=names) for given in ({}, evidence))
    bars = [
        {
            "name": name,
            "states": [
                [s, p, prior[name][s], evidence.get(name) == s]
                for s, p in islice(result[name].items(), _MOST_STATES)
            ],
        }
        for name in names
    ]
    if unset := [name for name in case.given if name not in evidence]:
        lines.append(Text("explore.unset", names=in_braces(unset)))
    after = [note for note in result._footer()[1:] if note.key != "evidence.selected"]
    after += [Text("draw.part", shown=len(names), count=len(model.nodes))] * (
        len(case.graph.nodes) > _MOST_BARS
    )
    lines += result._evidence.notes()
    return {"lines": list(map(str, lines)), "bars": bars, "after": list(map(str, after))}


def _text(case: _Case) -> Shown:
    with warnings.catch_warnings(action="ignore"):
        return {"text": f"{case.graph}\n"}


def _svg(case: _Case) -> Shown:
    """Of what the page shows under the tab that it names."""
    tab, value = case.asked.text("tab"), case.graph
    if tab == "posterior":
        model, evidence, names = case.posterior()
        return {
            "text": drawing.draw(inference.infer(model, evidence, nodes=names), nodes=names).svg
        }
    if tab == "blanket" and len(case.x) == 1:
        return {"text": drawing.draw(case.blanket()).svg}
    if case.x and case.y:
        makers: dict[str, Any] = {
            "moral": reasoning.moral_route,
            "adjust": effects.check_adjustment,
        }
        return {"text": drawing.draw(makers.get(tab, separation.explain)(*case.question)).svg}
    scene = value._picture_()
    scene.mark(case.given, "observed")
    return {"text": drawing.draw(scene).svg}


_VIEWS: dict[str, Callable[[_Case], Shown]] = {
    "paths": _paths,
    "moral": _moral,
    "blanket": _blanket,
    "implied": _implied,
    "adjust": _adjust,
    "numbers": _numbers,
    "posterior": _posterior,
    "text": _text,
    "svg": _svg,
}
