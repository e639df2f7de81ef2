"""The sets that separate X from Y, as one result."""

from collections.abc import Iterable, Iterator
from itertools import chain

from perpend._support.arguments import Nodes
from perpend._support.results import Depiction
from perpend.graphs import Graph, graph_notes, queryable_core, unlisted_notes
from perpend.messages import Text
from perpend.reasoning.reports.node_sets import Names, NodeSets
from perpend.separation import (
    Costs,
    Cuts,
    Obstacle,
    costs_of,
    explain,
    separator_obstacle,
)


class Separators(NodeSets):
    """The separators of `x` and `y`. The arguments are those of `smallest_separator`."""

    def __init__(
        self,
        g: Graph,
        x: Nodes,
        y: Nodes,
        must: Nodes = (),
        may: Nodes | None = None,
        cost: Costs | None = None,
    ) -> None:
        core = queryable_core(g)
        self._graph, self._cuts = g, Cuts.asked(core, x, y, must, may)
        self._costs = costs_of(core, cost)
        super().__init__(self._cuts.question, cost)
        self._x, self._y = core.named(self._question.x), core.named(self._question.y)

    def _find_smallest(self) -> Names | None:
        cut = self._cuts.cheapest(self._costs)
        return None if cut is None else self._cuts.named(cut)

    def _find_minimal(self) -> Iterator[Names]:
        return map(self._cuts.named, self._cuts.minimal())

    def _find_obstacle(self) -> Obstacle | None:
        named = self._question.core.named
        may = None if self._cuts.may is None else named(self._cuts.may)
        must = named(self._question.given)
        return separator_obstacle(self._graph, self._x, self._y, must=must, may=may)

    def _notes(self) -> list[Text]:
        return graph_notes(self._question.core) + unlisted_notes(self._question.core)

    def _lines_(self, limit: int) -> Iterable[object]:
        if self.obstacle:
            return [self.obstacle]
        title = Text("separators.title", **self._question.message_fields())
        return chain([title], self._smallest_lines(), self._minimal_lines(limit), self._notes())

    def _json_(self, limit: int) -> dict[str, object]:
        asked = self._question.to_dict()
        asked["must"] = asked.pop("given")
        return asked | self._sets_json(limit, self._notes())

    def _picture_(self) -> Depiction:
        """The obstacle, or else how the smallest separator blocks the paths."""
        if self.obstacle:
            return self.obstacle._picture_()
        return explain(self._graph, self._x, self._y, self.smallest or ())._picture_()
