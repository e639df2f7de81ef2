"""Statements over a few variables, with each set of variables as the bits of one integer."""

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cache

from perpend._support.arguments import Nodes, node_names
from perpend._support.names import listing
from perpend.errors import PerpendError
from perpend.graphs import Claim, Statement, check_claim, claim_of, parse_claims
from perpend.messages import Text

MAX_VARIABLES = 12

Triplet = tuple[int, int, int]
"""X ⊥ Y | Z. It is *elementary* when X and Y are single variables."""

Statements = str | Statement | Iterable[str | Statement]


@cache
def bits(mask: int) -> tuple[int, ...]:
    """The members of a set, each as its own bit, the lowest first."""
    return tuple(1 << place for place in range(mask.bit_length()) if mask >> place & 1)


def higher_bits(mask: int, bit: int) -> int:
    """The members of a set that come after `bit`."""
    return mask & ~(2 * bit - 1)


def subsets(mask: int) -> Iterator[int]:
    """Every subset of a set, the empty one first."""
    part = 0
    yield part
    while part := (part - mask) & mask:
        yield part


def ordered(x: int, y: int, z: int) -> Triplet:
    """The canonical form, which a statement shares with its mirror image."""
    return (x, y, z) if x < y else (y, x, z)


def claims_in(statements: object) -> list[Claim]:
    """Read a statement, text, or an iterable of them. Text may hold several statements."""
    if isinstance(statements, str):
        return parse_claims(statements)
    if isinstance(statements, Statement):
        return [claim_of(statements)]
    if isinstance(statements, Iterable) and not isinstance(statements, Mapping | bytes):
        items = sorted(statements, key=str) if isinstance(statements, Set) else statements
        return [claim for item in items for claim in claims_in(_single(item))]
    return claims_in(_single(statements))


def _single(item: object) -> object:
    if not isinstance(item, str | Statement):
        raise PerpendError(Text("logic.type", value=repr(item)[:60]))
    return item


class Variables:
    """The names in some claims, numbered by their first mention."""

    def __init__(self, claims: Iterable[Claim], more: Nodes = ()) -> None:
        mentioned = [name for claim in claims for side in claim[:3] for name in side]
        self.names = tuple(dict.fromkeys(mentioned + node_names(more)))
        if len(self.names) > MAX_VARIABLES:
            blanks = {"count": len(self.names), "limit": MAX_VARIABLES}
            raise PerpendError(Text("logic.too_many", names=listing(self.names, 15), **blanks))
        if "" in self.names:
            raise PerpendError(Text("name.empty"))
        self._bit = {name: 1 << place for place, name in enumerate(self.names)}
        self.all = (1 << len(self.names)) - 1

    def triplet(self, claim: Claim) -> Triplet:
        check_claim(claim)
        x, y, z = (sum(map(self._bit.__getitem__, set(side))) for side in claim[:3])
        return x, y, z

    def named(self, mask: int) -> list[str]:
        return [self.names[bit.bit_length() - 1] for bit in bits(mask)]

    def statement(self, triplet: Triplet) -> Statement:
        return Statement(*map(self.named, triplet))
