"""Background knowledge as the matrix that the search takes."""

from collections.abc import Sequence

import numpy as np

from perpend._support.arrays import Bytes
from perpend._support.names import show
from perpend.data import Column, Dataset, reason_of
from perpend.errors import PerpendError
from perpend.graphs import graph
from perpend.learning._knowledge import Knowledge
from perpend.learning.scores import Scorer
from perpend.learning.search._parent_sets import FORBIDDEN, FREE, REQUIRED
from perpend.messages import Text


def rules_for(table: Dataset, knowledge: Knowledge) -> Bytes:
    """`rules[child, parent]` says whether an arrow is free, forbidden or required."""
    for name in knowledge.names:
        table.column(name)
    index = {name: place for place, name in enumerate(table.names)}
    rules = np.full((len(index), len(index)), FREE, np.uint8)
    tiers = np.array([knowledge.tier_of.get(name, np.nan) for name in index])
    rules[tiers[:, None] < tiers] = FORBIDDEN
    for parent, child in knowledge.forbidden:
        if parent in index and child in index:
            rules[index[child], index[parent]] = FORBIDDEN
    for parent, child in knowledge.required:
        for name in (parent, child):
            if name not in index:
                reason = reason_of(table.column(name))
                raise PerpendError(Text("column.needed", column=show(name), reason=reason))
        rules[index[child], index[parent]] = REQUIRED
    if knowledge.required:
        try:
            graph(list(knowledge.required))
        except PerpendError as error:
            raise PerpendError(Text("learn.required", cause=error)) from None
    return rules


def check_required(rules: Bytes, scorer: Scorer, columns: Sequence[Column], most: int) -> None:
    """Each family of required parents must be one that can be scored."""
    children, parents = np.nonzero(rules == REQUIRED)
    for child in np.unique(children).tolist():
        own, name = parents[children == child].tolist(), show(columns[child].name)
        if len(own) > most:
            raise PerpendError(Text("learn.parents", column=name, limit=most))
        complete = np.logical_and.reduce([columns[node].present() for node in (child, *own)])
        if complete.sum() < len(own) + 2:
            raise PerpendError(Text("fit.few", column=name))
        if scorer.family(child, own) == -np.inf:
            raise PerpendError(Text("learn.family", column=name))
