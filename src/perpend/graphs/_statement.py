"""An independence statement as a value."""

from collections.abc import Iterator
from typing import Any

from perpend._support.arguments import Nodes, node_names
from perpend._support.names import show
from perpend.errors import PerpendError
from perpend.graphs._question import Question
from perpend.graphs.notation._statements import Claim, parse_statement
from perpend.messages import Text

_Sides = tuple[frozenset[str], frozenset[str], frozenset[str]]


class Statement:
    """A conditional independence statement, ``x ⊥ y | given``, over three sets of names.

    Parameters
    ----------
    x : str or iterable of str
        One side; or, if it is the only argument, the whole statement as text.
    y : str or iterable of str, optional
        The other side.
    given : str or iterable of str, optional
        The names that are conditioned on.

    Attributes
    ----------
    x, y, given : frozenset of str
        The three sets.

    Raises
    ------
    PerpendError
        If a side is empty, the sets overlap, or the text is no statement of independence.

    Notes
    -----
    A statement is immutable and hashable, and equals the one with `x` and `y` swapped. It unpacks
    into the arguments of a question.

    Examples
    --------
    >>> import perpend as pp
    >>> statement = pp.Statement("B", "C", given="A")
    >>> statement == pp.Statement("C ⊥ B | A")
    True
    >>> pp.separated(pp.example("diamond"), *statement)
    True
    """

    __slots__ = ("_sides",)
    _sides: _Sides

    def __init__(self, x: Nodes, y: Nodes | None = None, given: Nodes = ()) -> None:
        if y is None and isinstance(x, str) and not given:
            claim = parse_statement(x, commas=True)
            if not claim.independent:
                raise PerpendError(Text("statement.dependence", statement=claim))
            x, y, given = claim[:3]
        left, right, condition = (tuple(node_names(nodes)) for nodes in (x, y, given))
        check_claim(Claim(left, right, condition))
        self._sides = frozenset(left), frozenset(right), frozenset(condition)

    @property
    def x(self) -> frozenset[str]:
        """The names on the left side."""
        return self._sides[0]

    @property
    def y(self) -> frozenset[str]:
        """The names on the right side."""
        return self._sides[1]

    @property
    def given(self) -> frozenset[str]:
        """The names that are conditioned on."""
        return self._sides[2]

    def to_dict(self) -> dict[str, Any]:
        """The statement as JSON values.

        Returns
        -------
        dict
            The keys are ``x``, ``y`` and ``given``, each with a sorted list of names.
        """
        return {"x": sorted(self.x), "y": sorted(self.y), "given": sorted(self.given)}

    def __iter__(self) -> Iterator[frozenset[str]]:
        return iter(self._sides)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Statement):
            return NotImplemented
        return self.given == other.given and {self.x, self.y} == {other.x, other.y}

    def __hash__(self) -> int:
        return hash((hash(self.x) ^ hash(self.y), self.given))

    def __repr__(self) -> str:
        return f"<Statement: {self}>"

    def __str__(self) -> str:
        return str(claim_of(self))


def claim_of(statement: Statement) -> Claim:
    """The claim that the statement holds, with its names sorted."""
    x, y, given = (tuple(sorted(names)) for names in statement)
    return Claim(x, y, given)


def check_claim(claim: Claim) -> None:
    """Raise if a side is empty or the sets overlap, which needs no graph to tell."""
    x, y, given = map(set, claim[:3])
    if not (x and y):
        cause = Text("question.empty", side="Y" if x else "X")
    elif shared := x & y:
        cause = Text("question.both_sides", name=show(min(shared)))
    elif shared := (x | y) & given:
        cause = Text("question.given_too", name=show(min(shared)))
    else:
        return
    raise PerpendError(Text("statement.in", statement=claim, cause=cause))


def unchecked_statement(sides: _Sides) -> Statement:
    """A statement from three sets that are known to be valid."""
    statement = object.__new__(Statement)
    statement._sides = sides
    return statement


def statement_of(question: Question) -> Statement:
    """The statement that a question asks about."""
    sides = question.x, question.y, question.given
    x, y, given = (frozenset(question.core.named(side)) for side in sides)
    return unchecked_statement((x, y, given))
