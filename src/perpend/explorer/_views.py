"""The tabs below the verdict. Each gives text, or rows that mark the graph or set the question."""

import pickle
import warnings
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain as in_turn
from itertools import islice
from typing import Any

from perpend import drawing, inference, reasoning, separation
from perpend._support.arguments import one_of
from perpend._support.names import in_braces, show
from perpend.errors import PerpendError
from perpend.explorer._opening import with_positions
from perpend.explorer._page_graph import PageGraph
from perpend.explorer._requests import Fields
from perpend.graphs import WHOLE, Graph, Marks, chain, core_of, edge_key
from perpend.messages import Text
from perpend.models import Model, random_model, with_graph
from perpend.reasoning import effects
from perpend.reasoning.reports.adjustment import Adjustment
from perpend.reasoning.reports.node_sets import set_text

_MOST_ROWS, _MOST_BARS, _MOST_STATES = 50, 60, 30

Shown = dict[str, Any]


class _Incomplete(PerpendError):
    """The view needs a node or a question that the user has not yet chosen. It is no error."""


class _PageState:
    """The page's graph, its question, and the model that was opened with the graph, if any."""

    def __init__(self, graph: Graph, pickled_model: bytes | None, fields: Fields) -> None:
        self.graph, self.fields, self._pickled_model = graph, fields, pickled_model
        self.x, self.y, self.given = map(fields.names, ("x", "y", "given"))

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
        """The opened model; None if there is none, or if the edges have been edited since."""
        aliases = tuple((old, str(new)) for old, new in self.fields.pairs("aliases"))
        return _model_for(self._pickled_model, self.graph, aliases) if self._pickled_model else None

    def posterior(self) -> tuple[Model, dict[str, str], list[str]]:
        """The model, the evidence whose states it has, and the nodes to show."""
        model, names = self.model() or _cached_random_model(self.graph), list(self.graph.nodes)
        evidence = {n: s for n, s in self.fields.evidence().items() if s in model.states.get(n, ())}
        if len(names) > _MOST_BARS:
            names = self._with_neighbours([*self.x, *self.y, *self.given] or names[:10])[
                :_MOST_BARS
            ]
        return model, evidence, names

    def _with_neighbours(self, names: list[str]) -> list[str]:
        centre, found = set(names), list(names)
        for a, _, b in self.graph.edges:
            if a in centre:
                found.append(b)
            elif b in centre:
                found.append(a)
        return list(dict.fromkeys(found))


@lru_cache(2)
def _model_for(
    pickled_model: bytes, graph: Graph, aliases: tuple[tuple[str, str], ...]
) -> Model | None:
    """The model with the names and flags of `graph`; None if their nodes or edges differ.

    `aliases` are the renamings since the model was opened, in order.
    """
    model: Model = pickle.loads(pickled_model)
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


def view(graph: Graph, pickled_model: bytes | None, fields: Fields) -> Shown:
    """Build the view that the field `view` names. This runs in a worker process."""
    one_of(name := fields.text("view"), tuple(_VIEWS))
    if (places := fields.places()) and (name == "text" or len(graph.nodes) <= WHOLE):
        graph = with_positions(graph, places)
    try:
        return _VIEWS[name](_PageState(graph, pickled_model, fields))
    except _Incomplete as advice:
        return {"lines": [str(advice)]}


def _with_rows(rows: Iterable[Shown], *lines: object) -> Shown:
    """A view of some leading lines and the first rows, which says if there are more."""
    shown = list(islice(rows, _MOST_ROWS + 1))
    after = [str(Text("list.goes_on", shown=_MOST_ROWS))] if len(shown) > _MOST_ROWS else []
    return {"lines": list(map(str, lines)), "rows": shown[:_MOST_ROWS], "after": after}


def _paths(state: _PageState) -> Shown:
    page = PageGraph(state.graph)
    blocked = (
        path for path in islice(separation.paths(*state.question), 4 * _MOST_ROWS) if not path.open
    )

    def row(path: separation.Path) -> Shown:
        steps = (step for step in path.steps if step.open == path.open)
        return {
            "badge": str(Text("path.open" if path.open else "path.blocked")),
            "kind": "open" if path.open else "blocked",
            "text": chain(path.nodes, path.marks),
            "details": list(map(str, islice(steps, 6))),
            "marks": page.marks_of(path),
        }

    found = _with_rows(
        map(row, in_turn(separation.paths(*state.question, open_only=True), blocked))
    )
    if len(state.graph.nodes) > WHOLE:
        found["picture"] = drawing.draw(separation.explain(*state.question)).svg
    return found | {"lines": [str(Text("explore.paths" if found["rows"] else "explain.no_path"))]}


def _moral(state: _PageState) -> Shown:
    route = reasoning.moral_route(*state.question)
    return {"text": str(route), "picture": drawing.draw(route).svg}


def _blanket(state: _PageState) -> Shown:
    result, page = state.blanket(), PageGraph(state.graph)
    ties = separation.blanket_ties(result)
    roles = [[name, role, str(Text(f"member.{role}"))] for name, role in result.roles.items()]
    rows = (
        {
            "badge": word,
            "kind": role,
            "text": chain(*tie),
            "marks": {"strong": page.edges_on(*tie), "roles": roles},
        }
        for (_, role, word), tie in zip(roles, ties, strict=False)
    )
    title = Text("blanket.title" if result else "blanket.empty", node=show(result.node))
    edges = [number for tie in ties for number in page.edges_on(*tie)]
    shown = _with_rows(rows, title, *separation.blanket_notes(result))
    return shown | {"marks": {"strong": edges, "roles": roles}}


def _implied(state: _PageState) -> Shown:
    every = reasoning.independencies(state.graph)
    found = _with_rows({"text": str(statement), "ask": statement.to_dict()} for statement in every)
    return found | {
        "lines": [str(Text("explore.implied" if found["rows"] else "independencies.none"))]
    }


def _adjust(state: _PageState) -> Shown:
    """Whether the observed nodes are a valid set; then the minimal sets, or why there is none."""
    graph, x, y, given = state.question
    check, sets = effects.check_adjustment(graph, x, y, given), Adjustment(graph, x, y)
    text = f"{check}\n\n{sets.obstacle}" if sets.obstacle else str(check)
    title, _, rest = text.partition("\n")
    marks = check.witness and PageGraph(graph).marks_of(check.witness)
    shown = {"title": title, "text": rest, "marks": marks}
    if sets.obstacle:
        return shown
    rows = (
        {"text": str(set_text(names)), "ask": {"x": x, "y": y, "given": names}}
        for names in sets.minimal(_MOST_ROWS)
    )
    return shown | _with_rows(rows, Text("explore.sets"))


def _numbers(state: _PageState) -> Shown:
    result, model = inference.verify(*state.question), state.model()
    own_gap = inference.gap(model, state.x, state.y, state.given) if model else None
    _, *below_verdict = inference.gap_lines(result, own_gap)
    return {"text": "\n".join(map(str, below_verdict))}


@lru_cache(2)
def _cached_random_model(graph: Graph) -> Model:
    return random_model(graph)


def _posterior(state: _PageState) -> Shown:
    """A bar for each state, with its prior beside it, to show what the evidence changes."""
    model, evidence, names = state.posterior()
    lines = [Text("explore.evidence" if state.model() else "explore.random")]
    prior, result = (inference.infer(model, given, nodes=names) for given in ({}, evidence))
    bars = [
        {
            "name": name,
            "states": [
                [label, probability, prior[name][label], evidence.get(name) == label]
                for label, probability in islice(result[name].items(), _MOST_STATES)
            ],
        }
        for name in names
    ]
    if unset := [name for name in state.given if name not in evidence]:
        lines.append(Text("explore.unset", names=in_braces(unset)))
    assumed = inference.evidence_notes(result)
    lines += assumed
    _, *after = inference.method_notes(result)  # The first only names the method.
    after += [note for note in assumed if note.key != "evidence.selected"]
    if len(state.graph.nodes) > _MOST_BARS:
        after.append(Text("draw.part", shown=len(names), count=len(model.nodes)))
    return {"lines": list(map(str, lines)), "bars": bars, "after": list(map(str, after))}


def _text(state: _PageState) -> Shown:
    with warnings.catch_warnings(action="ignore"):
        return {"text": f"{state.graph}\n"}


def _svg(state: _PageState) -> Shown:
    """The picture of the tab that the field `tab` names."""
    tab = state.fields.text("tab")
    if tab == "posterior":
        model, evidence, names = state.posterior()
        return {
            "text": drawing.draw(inference.infer(model, evidence, nodes=names), nodes=names).svg
        }
    if tab == "blanket" and len(state.x) == 1:
        return {"text": drawing.draw(state.blanket()).svg}
    if state.x and state.y:
        makers: dict[str, Any] = {
            "moral": reasoning.moral_route,
            "adjust": effects.check_adjustment,
        }
        return {"text": drawing.draw(makers.get(tab, separation.explain)(*state.question)).svg}
    scene = state.graph._picture_()
    scene.mark(state.given, "observed")
    return {"text": drawing.draw(scene).svg}


_VIEWS: dict[str, Callable[[_PageState], Shown]] = {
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
