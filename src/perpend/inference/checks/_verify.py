"""The graph's verdict, checked with numbers."""

import math
from contextlib import suppress
from functools import cached_property
from typing import Any

from perpend._support.arguments import Nodes, whole_number
from perpend._support.names import listing
from perpend._support.results import Verdict
from perpend.errors import PerpendError
from perpend.graphs import GraphLike, Question, Scene, ask, core_of, queryable_core, rewired
from perpend.inference._evidence import Evidence
from perpend.inference.checks._counterexample import Carrier
from perpend.inference.checks._gap import gap_in
from perpend.messages import Text
from perpend.models import Model, explicit_graph, random_model
from perpend.separation import Cuts, Explanation, explain

CLEAR = 0.02
"""A smaller gap is not taken as a counterexample."""
_MOST_ASKED = 16
"""With more nodes in a question, its given nodes are tried at 1 alone."""


def verify(g: GraphLike, x: Nodes, y: Nodes, given: Nodes = (), seed: int = 0) -> "Verification":
    """The verdict of `g`, beside the `gap` on random tables with two states a node.

    If the nodes are connected and that gap is small, tables are built that make it clear.

    >>> import perpend as pp
    >>> result = pp.verify(pp.hidden_markov_chain(20), "x1", "x20")
    >>> result.separated, result.gap > 0.1
    (False, True)
    """
    return Verification(
        g, ask(queryable_core(g), x, y, given), whole_number("seed", seed, 0, math.inf)
    )


class Verification(Verdict):
    """The result of `verify`."""

    def __init__(self, g: GraphLike, question: Question, seed: int) -> None:
        self._question, self._seed, self._graph = question, seed, explicit_graph(g)
        self._sides = [question.core.named(s) for s in (question.x, question.y, question.given)]
        self._separated = explain(g, *self._sides).separated
        self._everywhere = sum(map(len, self._sides)) <= _MOST_ASKED or not question.given
        self._random_gap: float | None = None
        self._carrier: Carrier | None = None
        try:
            self._random = self._random_model()
            self._gap = self._random_gap = self._measure(self._random)
        except PerpendError:  # Too large. The tables that carry a dependence are small anyway.
            if self.separated:
                raise
        if not self.separated and (self._random_gap or 0) < CLEAR:
            self._carrier = Carrier(self._graph, ask(queryable_core(self._graph), *self._sides))
            self._gap = self._measure(self._carrier.sparse())

    def _random_model(self) -> Model:
        """On the whole graph if its tables fit, and otherwise on the ancestors of the question."""
        with suppress(PerpendError):
            return random_model(self._graph, seed=self._seed)
        kept = Cuts(ask(queryable_core(self._graph), *self._sides)).ancestors
        return random_model(
            rewired(self._graph, core_of(self._graph).written, kept), seed=self._seed
        )

    def _measure(self, model: Model) -> float:
        fixed = {} if self._everywhere else dict.fromkeys(self._sides[2], "1")
        return gap_in(Evidence(model, fixed), ask(queryable_core(model), *self._sides))

    @property
    def separated(self) -> bool:
        return self._separated

    @property
    def gap(self) -> float:
        """Rounding error when separated. When connected, a clear one."""
        return self._gap

    @cached_property
    def model(self) -> Model:
        """The tables that have that gap: when connected, the counterexample."""
        return self._carrier.whole() if self._carrier else self._random

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        return {
            "separated": self.separated,
            "gap": self.gap,
            "random_gap": self._random_gap,
            **self._question.to_dict(),
            "notes": [str(note) for note in self._notes()],
        }

    def _notes(self) -> list[Text]:
        return self._question.notes() + [Text("verify.one_state")] * (not self._everywhere)

    def _picture_(self) -> Scene:
        scene = Explanation(self._question)._picture_()
        scene.notes.append(Text("draw.gap", gap=self.gap))
        return scene

    def __repr__(self) -> str:
        return (
            f"<Verification: {'separated' if self.separated else 'connected'}, gap {self.gap:.3g}>"
        )

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines([])))

    def _lines(self, more: list[Text]) -> list[object]:
        lines: list[object] = [self._question.verdict(self.separated), Text("verify.gap")]
        if self._random_gap is not None:
            size = "rounding" if self.separated else "faint" if self._carrier else "clear"
            lines.append(f"  {Text(f'verify.{size}', seed=self._seed, gap=self._random_gap)}")
        if self._carrier:
            names = listing(core_of(self._graph).named(self._carrier.path), 8)
            lines.append(f"  {Text('verify.built', names=names, gap=self.gap)}")
        return [*lines, *(f"  {line}" for line in more), *self._notes()]


def gap_lines(result: Verification, model_gap: float | None = None) -> list[object]:
    """The text of a verification, whose first line is the verdict.

    `model_gap` is the gap on the user's own model, which is shown beside the others.
    """
    return result._lines([] if model_gap is None else [Text("verify.own", gap=model_gap)])
