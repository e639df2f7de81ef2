"""How a writer says what its format could not hold."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from perpend._support.names import listing, show
from perpend.errors import warn
from perpend.graphs import Graph, core_of, flags_of, in_node_order
from perpend.messages import Listing, Text

_SMALL, _PAGE = 50, 800
"""Positions that span less are in some unit of their own, and are spread over so many pixels."""


class Renamer:
    """Gives each name a distinct spelling that the format can hold. Call `report` afterwards."""

    def __init__(self) -> None:
        self._changes: dict[tuple[str, str], None] = {}

    def spelt(self, names: Sequence[str], legal: Callable[[str], str]) -> list[str]:
        taken, words, counts = set(names), [], dict[str, int]()
        for name in names:
            stem = word = legal(name)
            if word != name:
                while word in taken:
                    counts[stem] = counts.get(stem, 1) + 1
                    word = f"{stem}_{counts[stem]}"
                taken.add(word)
                self._changes[name, word] = None
            words.append(word)
        return words

    def report(self) -> None:
        if self._changes:
            pairs = (f"{show(old)} → {show(new)}" for old, new in self._changes)
            warn(Text("write.renamed", names=Listing(pairs, len(self._changes), 12)))


def renamed(names: Sequence[str], legal: Callable[[str], str]) -> list[str]:
    renamer = Renamer()
    words = renamer.spelt(names, legal)
    renamer.report()
    return words


def renamed_with_states(
    model: Any, legal: Callable[[str], str], legal_state: Callable[[str], str]
) -> tuple[list[str], list[list[str]]]:
    renamer = Renamer()
    names = renamer.spelt(model.nodes, legal)
    states = [renamer.spelt(own, legal_state) for own in model.states.values()]
    renamer.report()
    return names, states


def identifier(name: str, letters: str = r"\w") -> str:
    """Some letters, digits and underscores, after a letter."""
    word = re.sub(f"[^{letters}]+", "_", name)
    return word if word[0].isalpha() else "x" + word.rstrip("_")


def report_left_out(graph: Graph, *held: str, keys: Collection[str] = ()) -> None:
    """`held` is what was written: flags, "positions", an attribute, or "attributes" but `keys`."""
    marks = core_of(graph).marks
    lost: list[object] = [
        Text("write.flag", flag=flag, names=listing(in_node_order(graph, names), 8))
        for flag, names in flags_of(graph).items()
        if names and flag not in held
    ]
    if marks.positions and "positions" not in held:
        lost.append(Text("write.positions"))
    if "attributes" not in held:
        owners = (*marks.of_nodes.values(), *marks.of_edges.values())
        keys = dict.fromkeys(key for own in owners for key in own if key not in held)
    if keys:
        lost.append(Text("write.attributes", names=listing(keys, 8)))
    if marks.ancestral and "header" not in held:
        lost.append(Text("write.ancestral", header=marks.ancestral))
    if lost:
        warn(Text("write.left_out", what=Listing(lost, len(lost), joint="list.semicolon")))


def in_pixels(graph: Graph) -> Mapping[str, tuple[int, int]]:
    places = graph.positions
    span = max((max(axis) - min(axis) for axis in zip(*places.values(), strict=True)), default=0)
    scale = _PAGE / span if 1e-9 < span < _SMALL else 1

    def pixel(value: float) -> int:
        return round(max(-1e9, min(value * scale, 1e9)))

    return {name: (pixel(x), pixel(y)) for name, (x, y) in places.items()}
