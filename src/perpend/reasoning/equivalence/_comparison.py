"""Two graphs, of the same kind or not, held against each other."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from perpend._support.names import listing, show
from perpend._support.results import Verdict
from perpend.graphs import Core, GraphLike, Panels, Statement, chain, queryable_core
from perpend.messages import Head, Text, settled
from perpend.reasoning.equivalence._differences import Losses, require_same_nodes
from perpend.reasoning.equivalence._scenes import comparison_scenes
from perpend.reasoning.equivalence._structure import Difference, difference

_SHOWN = 10


def compare(g: GraphLike, h: GraphLike) -> "Comparison":
    """What is lost and gained in going from `g` to `h`. They need the same observed nodes.

    >>> import perpend as pp
    >>> g = pp.example("diamond")
    >>> list(pp.compare(g, pp.moralize(g)).lost)
    [<Statement: B ⊥ C | A>]
    """
    return Comparison(queryable_core(g), queryable_core(h))


def equivalent(g: GraphLike, h: GraphLike) -> bool:
    """Whether the graphs imply the same statements. `compare` gives the witness when they do not.

    >>> import perpend as pp
    >>> pp.equivalent(pp.graph("a -> b -> c"), pp.graph("a -- b -- c"))
    True
    """
    return compare(g, h).equivalent


def is_imap(h: GraphLike, of: GraphLike) -> bool:
    """Whether every statement that `h` implies also holds in the graph `of`; in polynomial time.

    >>> import perpend as pp
    >>> g = pp.example("collider")
    >>> pp.is_imap(pp.moralize(g), of=g), pp.is_imap(g, of=pp.moralize(g))
    (True, False)
    """
    comparison = compare(h, of)
    return comparison._same_structure or not comparison._loses


class Comparison(Verdict):
    """The result of `compare`. Each part is worked out when it is first read."""

    _VERDICT = "equivalent"

    def __init__(self, first: Core, second: Core) -> None:
        require_same_nodes(first, second)
        self._first, self._second = first, second
        self._plain = first.plain and second.plain

    @property
    def equivalent(self) -> bool:
        return self._same_structure or not (self._plain or self._loses or self._gains)

    @property
    def lost(self) -> Iterator[Statement]:
        """The pairwise statements of the first graph that fail in the second. Starts anew."""
        return iter(() if self._same_structure else Losses(self._first, self._second))

    @property
    def gained(self) -> Iterator[Statement]:
        """The pairwise statements of the second graph that fail in the first. Starts anew."""
        return iter(() if self._same_structure else Losses(self._second, self._first))

    @property
    def edge(self) -> tuple[str, ...] | None:
        """Two nodes that only one graph joins. Always None with `<->`, latent or selected nodes."""
        return self._witness(2)

    @property
    def collider(self) -> tuple[str, ...] | None:
        """Failing an `edge`, an unshielded collider `(parent, child, parent)` of only one graph."""
        return self._witness(3)

    def _witness(self, size: int) -> tuple[str, ...] | None:
        found = self._difference
        return found.nodes if found and len(found.nodes) == size else None

    @cached_property
    def _difference(self) -> Difference | None:
        return difference(self._first, self._second) if self._plain else None

    @cached_property
    def _same_structure(self) -> bool:
        return self._difference is None if self._plain else _identical(self._first, self._second)

    @cached_property
    def _loses(self) -> bool:
        return any(Losses(self._first, self._second).witnesses())

    @cached_property
    def _gains(self) -> bool:
        return any(Losses(self._second, self._first).witnesses())

    def to_dict(self) -> dict[str, Any]:
        """The comparison as JSON values, with at most 10 statements each way."""
        return settled(self._json_(_SHOWN))

    def _json_(self, limit: int) -> dict[str, Any]:
        values: dict[str, Any] = {
            "equivalent": self.equivalent,
            "edge": self.edge and list(self.edge),
            "collider": self.collider and list(self.collider),
        }
        for name, statements in self._lists(limit).items():
            head = Head(map(Statement.to_dict, statements), limit)
            values |= {name: head, f"{name}_complete": head.complete}
        return values | {"notes": [str(note) for note in self._notes()]}

    def _lists(self, limit: int) -> dict[str, Iterable[Statement]]:
        ways = {"lost": (self._first, self._second), "gained": (self._second, self._first)}
        return {
            name: () if self.equivalent else Losses(*cores, patient=not limit)
            for name, cores in ways.items()
        }

    def _notes(self) -> list[Text]:
        cores = self._first, self._second
        flagged = {
            "note.selected": dict.fromkeys(n for core in cores for n in core.named(core.selected)),
            "note.unlisted": dict.fromkeys(n for core in cores for n in core.named(core.latent)),
        }
        return [Text(key, names=listing(names)) for key, names in flagged.items() if names]

    def _title(self) -> Text:
        return Text("compare.equivalent" if self.equivalent else "compare.different")

    def _picture_(self) -> Panels:
        title = Text("draw.equivalent" if self.equivalent else "draw.different")
        return Panels(title, comparison_scenes(self._first, self._second))

    def __repr__(self) -> str:
        return f"<Comparison: {self._title()}>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines_(_SHOWN)))

    def _lines_(self, limit: int) -> Iterator[object]:
        yield self._title()
        if found := self._difference:
            a, b = map(show, (found.nodes[0], found.nodes[-1]))
            graph = Text(f"compare.{found.side}")
            if self.edge:
                yield Text("compare.edge", graph=graph, a=a, b=b)
            else:
                yield Text(
                    "compare.collider", graph=graph, collider=chain(found.nodes, ["->", "<-"])
                )
        for name, statements in () if self.equivalent else self._lists(limit).items():
            yield ""
            titles = Text(f"compare.{name}"), Text(f"compare.none_{name}")
            yield from Head(statements, limit).section(*titles)
        yield from self._notes()


def _identical(first: Core, second: Core) -> bool:
    parts = attrgetter("csr", "latent", "selected")
    return first.names == second.names and all(map(np.array_equal, parts(first), parts(second)))
