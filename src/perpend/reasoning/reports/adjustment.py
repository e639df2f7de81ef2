"""The adjustment sets for a total effect, as one result."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from perpend._support.arguments import Nodes
from perpend._support.results import Depiction
from perpend.graphs import Graph
from perpend.messages import Text
from perpend.reasoning.effects import Effect, Optimum, check_adjustment, optimum
from perpend.reasoning.reports.node_sets import Names, NodeSets, set_text
from perpend.separation import Costs, Obstacle, costs_of


class Adjustment(NodeSets):
    """The adjustment sets of an effect. The arguments are those of `smallest_adjustment_set`."""

    def __init__(
        self,
        g: Graph,
        exposure: Nodes | None = None,
        outcome: Nodes | None = None,
        must: Nodes | None = None,
        may: Nodes | None = None,
        cost: Costs | None = None,
    ) -> None:
        self._graph, self._effect = g, Effect(g, exposure, outcome, must, may)
        costs_of(self._effect.core, cost)  # A bad cost is refused before anything is printed.
        super().__init__(self._effect.question, cost)

    @cached_property
    def optimal(self) -> Optimum:
        """The set of lowest variance, or the reason why none is named."""
        return optimum(self._effect)

    def _find_smallest(self) -> Names | None:
        return self._effect.smallest(self._cost)

    def _find_minimal(self) -> Iterator[Names]:
        return self._effect.minimal()

    def _find_obstacle(self) -> Obstacle | None:
        return self._effect.obstacle()

    def _lines_(self, limit: int) -> Iterable[object]:
        if self.obstacle:
            return [self.obstacle]
        best = self.optimal.doubt or set_text(self._listed(self.optimal.nodes) or [])
        return chain(
            [Text("adjust.title", **self._effect.message_fields())],
            self._smallest_lines(),
            [Text("sets.optimal"), f"  {best}"],
            self._minimal_lines(limit),
            self._effect.notes(),
        )

    def _json_(self, limit: int) -> dict[str, object]:
        question = self._question.to_dict()
        return {
            "exposure": question["x"],
            "outcome": question["y"],
            "must": question["given"],
            "selected": question["selected"],
            "optimal": self._listed(self.optimal.nodes),
            "optimal_status": self.optimal.status,
            **self._sets_json(limit, self._effect.notes(found=self.obstacle is None)),
        }

    def _picture_(self) -> Depiction:
        """The obstacle, or else how the smallest set blocks the back-door paths."""
        if self.obstacle:
            return self.obstacle._picture_()
        named = self._question.core.named
        exposure, outcome = named(self._question.x), named(self._question.y)
        return check_adjustment(self._graph, exposure, outcome, self.smallest)._picture_()
