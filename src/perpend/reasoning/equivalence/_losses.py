"""The statements that moralising loses, each with the marriage to blame."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from perpend._support.arrays import Mask
from perpend._support.lazy import LazyList
from perpend.graphs import Core, GraphLike, Question, Statement, ask, queryable_core
from perpend.graphs.arrays import adjacent
from perpend.messages import Text
from perpend.reasoning._moral import Marriage, MoralGraph, marriage_count, marriage_of, moralize
from perpend.reasoning.equivalence._differences import Losses
from perpend.separation import Cuts, explain, reached_from


@dataclass(frozen=True, slots=True)
class MoralLoss:
    """A statement that holds in a graph but not in its moral graph.

    Attributes
    ----------
    statement : Statement
        The statement that is lost.
    marriage : Marriage
        The added edge to blame. It lies on a shortest open path in the moral graph, and
        moralising only the ancestors of the statement's nodes would not add it.

    Examples
    --------
    >>> import perpend as pp
    >>> (loss,) = pp.moral_losses(pp.example("diamond"))
    >>> loss.statement, loss.marriage.children
    (<Statement: B ⊥ C | A>, ('D',))
    """

    statement: Statement
    marriage: Marriage

    def to_dict(self) -> dict[str, Any]:
        """The loss as JSON values.

        Returns
        -------
        dict
            The keys are those of a `Statement`, and ``marriage``.
        """
        return self.statement.to_dict() | {"marriage": self.marriage.to_dict()}

    def __str__(self) -> str:
        return str(Text("loss.line", statement=self.statement, marriage=self.marriage))


def moral_losses(g: GraphLike) -> Iterator[MoralLoss]:
    """List the pairwise statements of a graph that its moral graph does not show.

    They are what a Bayesian network loses when it is turned into a Markov random field.

    Parameters
    ----------
    g : Graph
        The graph. A model stands in for its graph.

    Returns
    -------
    iterator of MoralLoss
        Each statement with the added edge to blame, found as it is read.

    Raises
    ------
    PerpendError
        If the moral graph would have too many edges to hold, or the graph is partially directed
        and stands for no DAG.

    Notes
    -----
    The first takes polynomial time; a further one can take exponential time.

    Examples
    --------
    >>> import perpend as pp
    >>> for loss in pp.moral_losses(pp.example("diamond")):
    ...     print(loss)
    B ⊥ C | A is lost to B — C, because of D
    """
    return LazyList(losses_to(queryable_core(g), moralize(g), patient=True), "losses")


def losses_to(core: Core, moral: MoralGraph, patient: bool) -> Iterator[MoralLoss]:
    """The losses from a graph to its moral graph. `patient` is as in `Losses`."""
    if not marriage_count(moral):
        return
    for lost in Losses(core, queryable_core(moral), patient):
        yield MoralLoss(lost, _to_blame(ask(core, *lost), explain(moral, *lost).path or ()))


def _to_blame(question: Question, path: tuple[str, ...]) -> Marriage:
    """The first edge of `path` that the moral graph of the ancestors lacks."""
    core, kept = question.core, Cuts(question).ancestors
    for a, b in pairwise(map(core.position, path)):
        if b not in adjacent(core.csr, a) and not _married_among(core, kept, a, b):
            return marriage_of(core.names, core.csr, min(a, b), max(a, b))
    raise AssertionError("the moral graph of the ancestors connects what the graph separates")


def _married_among(core: Core, kept: Mask, a: int, b: int) -> bool:
    """Whether the moral graph of the `kept` nodes joins `a` and `b`."""
    others = [node for node in np.flatnonzero(kept).tolist() if node not in (a, b)]
    return bool(kept[a] and kept[b] and reached_from(Question(core, [a], [], others))[b])
