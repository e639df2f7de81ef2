"""What the reports on separators and on adjustment sets have in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any

from perpend._support.frames import frame_of
from perpend._support.lazy import LazyList
from perpend._support.names import in_braces, listing
from perpend._support.results import Report
from perpend.graphs import Question
from perpend.messages import Head, Text
from perpend.separation import Costs, Obstacle

Names = frozenset[str]

_MOST_SORTED = 1_000
"""At most so many minimal sets are held at once, so that the small ones can come first."""


class NodeSets(Report, ABC):
    """The smallest and the minimal sets that meet a criterion, or the reason why there is none.

    Every set holds the given nodes of `question`.
    """

    def __init__(self, question: Question, cost: Costs | None) -> None:
        self._question, self._cost = question, cost

    @cached_property
    def smallest(self) -> Names | None:
        """A set of fewest nodes, or of least cost; None if there is no set."""
        return self._find_smallest()

    @cached_property
    def obstacle(self) -> Obstacle | None:
        """Why there is no set; None if there is one."""
        return self._find_obstacle()

    def minimal(self, limit: int = 0) -> LazyList[list[str]]:
        """Every minimal set, each in the graph's order of nodes.

        The first `limit` of them, or at most a thousand, are sorted with the small ones first.
        """
        position = self._question.core.position
        rest = self._find_minimal()
        first = sorted(
            islice(rest, min(limit or _MOST_SORTED, _MOST_SORTED)),
            key=lambda names: (len(names), sorted(map(position, names))),
        )
        return LazyList(map(self._in_order, chain(first, rest)), "minimal sets", in_braces)

    def to_frame(self, limit: int = _MOST_SORTED) -> Any:
        """The first `limit` minimal sets, or all if that is 0, as a pandas data frame.

        The columns are ``nodes``, ``size`` and ``cost``. ``attrs["complete"]`` is False if the
        list was cut short.
        """
        head = Head(self.minimal(limit), limit)
        sets = list(head)
        frame = frame_of(
            {
                "nodes": [tuple(names) for names in sets],
                "size": [len(names) for names in sets],
                "cost": [self._cost_of(names) for names in sets],
            }
        )
        frame.attrs["complete"] = head.complete()
        return frame

    @abstractmethod
    def _find_smallest(self) -> Names | None: ...

    @abstractmethod
    def _find_minimal(self) -> Iterator[Names]: ...

    @abstractmethod
    def _find_obstacle(self) -> Obstacle | None: ...

    def _in_order(self, names: Names) -> list[str]:
        return sorted(names, key=self._question.core.position)

    def _listed(self, names: Names | None) -> list[str] | None:
        return None if names is None else self._in_order(names)

    def _cost_of(self, names: Sequence[str]) -> float:
        costs = self._cost or {}
        return math.fsum(costs.get(name, 1) for name in names)

    def _sets_json(self, limit: int, notes: Sequence[Text]) -> dict[str, object]:
        head = Head(self.minimal(limit), limit)
        return {
            "smallest": self._listed(self.smallest),
            "minimal": head,
            "complete": head.complete,
            "obstacle": self.obstacle and self.obstacle.to_dict(),
            "notes": [str(note) for note in notes],
        }

    def _smallest_lines(self) -> list[object]:
        names = self._listed(self.smallest) or []
        title = Text("sets.smallest")
        if self._cost:
            title = Text("sets.cheapest", cost=self._cost_of(names))
        return [title, f"  {set_text(names)}"]

    def _minimal_lines(self, limit: int) -> Iterator[object]:
        must = self._question.core.named(self._question.given)
        title = Text("sets.minimal_with", names=listing(must)) if must else Text("sets.minimal")
        return Head(map(set_text, self.minimal(limit)), limit).section(title)


def set_text(names: Sequence[str]) -> Text:
    """A whole set in braces. The empty set is also named in words."""
    return in_braces(names, len(names)) if names else Text("sets.empty")
