"""The statements that moralising loses, each with the marriage to blame."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from perpend._support.arrays import Flags
from perpend.graphs import Core, GraphLike, Question, Statement, ask, queryable_core
from perpend.graphs.arrays import adjacent
from perpend.messages import Text
from perpend.reasoning._moral import Marriage, MoralGraph, marriage_count, marriage_of, moralize
from perpend.reasoning.equivalence._differences import Losses
from perpend.separation import Cuts, explain, reached_from


@dataclass(frozen=True, slots=True)
class MoralLoss:
    """A statement that holds in a graph but not in its moral graph."""

    statement: Statement
    marriage: Marriage
    """An added edge on a shortest open path, which moralising only the ancestors would not add."""

    def to_dict(self) -> dict[str, Any]:
        return self.statement.to_dict() | {"marriage": self.marriage.to_dict()}

    def __str__(self) -> str:
        return str(Text("loss.line", statement=self.statement, marriage=self.marriage))


def moral_losses(g: GraphLike) -> Iterator[MoralLoss]:
    """The pairwise statements of `g` that its moral graph does not show, lazily.

    >>> import perpend as pp
    >>> for loss in pp.moral_losses(pp.example("diamond")):
    ...     print(loss)
    B ⊥ C | A is lost to B — C, because of D
    """
    return losses_to(queryable_core(g), moralize(g), patient=True)


def losses_to(core: Core, moral: MoralGraph, patient: bool) -> Iterator[MoralLoss]:
    for lost in Losses(core, queryable_core(moral), patient) if marriage_count(moral) else ():
        yield MoralLoss(lost, _to_blame(ask(core, *lost), explain(moral, *lost).path or ()))


def _to_blame(question: Question, path: tuple[str, ...]) -> Marriage:
    core, kept = question.core, Cuts(question).ancestors
    for a, b in pairwise(map(core.position, path)):
        if b not in adjacent(core.csr, a) and not _married_among(core, kept, a, b):
            return marriage_of(core.names, core.csr, min(a, b), max(a, b))
    raise AssertionError("the moral graph of the ancestors connects what the graph separates")


def _married_among(core: Core, kept: Flags, a: int, b: int) -> bool:
    others = [node for node in np.flatnonzero(kept).tolist() if node not in (a, b)]
    return bool(kept[a] and kept[b] and reached_from(Question(core, [a], [], others))[b])
