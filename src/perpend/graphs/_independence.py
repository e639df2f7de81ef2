"""An independence statement as a value."""

from functools import partial
from typing import Any, NamedTuple, Self

from perpend.graphs._question import Nodes, node_names
from perpend.graphs._statements import Claim


class _Sets(NamedTuple):
    x: frozenset[str]
    y: frozenset[str]
    given: frozenset[str]


class Statement(_Sets):
    """`x ⊥ y | given`, over three sets of names. It equals the one with `x` and `y` swapped.

    It unpacks into the arguments of a question, and prints as text that commands read back.

    >>> import perpend as pp
    >>> statement = pp.Statement("B", "C", given="A")
    >>> print(statement)
    B ⊥ C | A
    >>> pp.separated(pp.example("diamond"), *statement)
    True
    """

    __slots__ = ()

    def __new__(cls, x: Nodes, y: Nodes, given: Nodes = ()) -> Self:
        return tuple.__new__(cls, [frozenset(node_names(nodes)) for nodes in (x, y, given)])

    def to_dict(self) -> dict[str, Any]:
        """The statement as JSON values."""
        return {"x": sorted(self.x), "y": sorted(self.y), "given": sorted(self.given)}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Statement):
            return False
        return self.given == other.given and {self.x, self.y} == {other.x, other.y}

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((hash(self.x) ^ hash(self.y), self.given))

    def __repr__(self) -> str:
        return f"<Statement: {self}>"

    def __str__(self) -> str:
        x, y, given = (tuple(sorted(names)) for names in self)
        return str(Claim(x, y, given))


unchecked_statement = partial(tuple.__new__, Statement)
"""Makes a statement of a tuple of three frozensets, ten times as fast as the constructor."""
