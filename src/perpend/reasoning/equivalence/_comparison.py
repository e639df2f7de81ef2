"""Two graphs, of the same kind or not, held against each other."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from perpend.graphs import Core, GraphLike, Statement, Verdict, chain, core_of, listing, show
from perpend.messages import Head, Text
from perpend.reasoning.equivalence._differences import Losses, require_same_nodes
from perpend.reasoning.equivalence._structure import Difference, difference, is_plain

_SHOWN = 10


def compare(g: GraphLike, h: GraphLike) -> "Comparison":
    """What is lost and gained in going from `g` to `h`. They need the same observed nodes.

    >>> import perpend as pp
    >>> g = pp.example("diamond")
    >>> list(pp.compare(g, pp.moralize(g)).lost)
    [<Statement: B ⊥ C | A>]
    """
    return Comparison(core_of(g), core_of(h))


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
        self._plain = is_plain(first) and is_plain(second)

    @property
    def equivalent(self) -> bool:
        return self._same_structure if self._plain else not (self._loses or self._gains)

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

    @property
    def _same_structure(self) -> bool:
        return self._plain and self._difference is None

    @cached_property
    def _loses(self) -> bool:
        return any(Losses(self._first, self._second).witnesses())

    @cached_property
    def _gains(self) -> bool:
        return any(Losses(self._second, self._first).witnesses())

    def to_dict(self, limit: int | None = _SHOWN) -> dict[str, Any]:
        """The comparison as JSON values, with at most `limit` statements each way."""
        values: dict[str, Any] = {
            "equivalent": self.equivalent,
            "edge": self.edge and list(self.edge),
            "collider": self.collider and list(self.collider),
        }
        for name, head in self._heads(limit).items():
            values[name] = [statement.to_dict() for statement in head.items]
            values[f"{name}_complete"] = head.complete
        return values | {"notes": [str(note) for note in self._notes()]}

    def _heads(self, limit: int | None) -> dict[str, Head[Statement]]:
        return {"lost": Head(self.lost, limit), "gained": Head(self.gained, limit)}

    def _notes(self) -> list[Text]:
        cores = self._first, self._second
        flagged = {
            "note.selected": dict.fromkeys(n for core in cores for n in core.named(core.selected)),
            "note.unlisted": dict.fromkeys(n for core in cores for n in core.named(core.latent)),
        }
        return [Text(key, names=listing(names)) for key, names in flagged.items() if names]

    def _title(self) -> Text:
        return Text("compare.equivalent" if self.equivalent else "compare.different")

    def __repr__(self) -> str:
        return f"<Comparison: {self._title()}>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines(_SHOWN)))

    def _lines(self, limit: int | None) -> list[object]:
        lines: list[object] = [self._title()]
        if found := self._difference:
            a, b = map(show, (found.nodes[0], found.nodes[-1]))
            graph = Text(f"compare.{found.side}")
            lines.append(
                Text("compare.edge", graph=graph, a=a, b=b)
                if self.edge
                else Text(
                    "compare.collider", graph=graph, collider=chain(found.nodes, ["->", "<-"])
                )
            )
        for name, head in () if self.equivalent else self._heads(limit).items():
            lines += ["", Text(f"compare.{name}" if head.items else f"compare.none_{name}")]
            lines += head.rows()
        return lines + self._notes()
