"""Independent draws from a model."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from perpend._support.arguments import generator, whole_number
from perpend._support.arrays import Ints
from perpend.graphs import core_of
from perpend.inference._draws import Conditionals
from perpend.inference._evidence import Evidence, Given
from perpend.inference.exact._junction_tree import Tree
from perpend.inference.exact._marginals import possible
from perpend.messages import Text
from perpend.models import (
    BayesianNetwork,
    Model,
    check_cells,
    factors_of,
    model_of,
    states_of,
)

_PAGE_CELLS = 1 << 20


def sample(
    model: Model, n: int, seed: int = 0, *, given: Given | None = None
) -> dict[str, NDArray[np.object_]]:
    """`n` independent rows, as an array of state names for each observed node.

    A Bayesian network is sampled forward. Under evidence or selection, and for a Markov network,
    the draws are exact too, but need a junction tree. `pandas.DataFrame` takes the result.

    >>> import perpend as pp
    >>> sorted(pp.sample(pp.example_model("chain"), 100))
    ['rain', 'slip', 'wet']
    """
    model = model_of(model)
    rows = Rows(model, n, seed, given)
    check_cells(rows.count * len(rows.columns), Text("what.sample"))
    table = {model.nodes[node]: np.empty(rows.count, object) for node in rows.columns}
    names = [np.array(states_of(model)[node], object) for node in rows.columns]
    done = 0
    for page in rows.pages():
        for column, states, codes in zip(table.values(), names, page.T, strict=True):
            column[done : done + len(page)] = states[codes]
        done += len(page)
    return table


class Rows:
    """A sample that is drawn a page at a time."""

    def __init__(self, model: Model, n: object, seed: object, given: object) -> None:
        evidence = self.evidence = Evidence(model, given)
        self.count, self._rng = whole_number("n", n, 0), generator(seed)
        core = core_of(model.graph)
        self.columns: list[int] = np.flatnonzero(core.observed).tolist()
        # The evidence and its ancestors come from a tree, and the other nodes follow their parents.
        self._above = self._below = None
        if evidence or not isinstance(model, BayesianNetwork):
            self._above = possible(Tree(evidence.absorbed([])), evidence).conditionals()
        if isinstance(model, BayesianNetwork):
            order = core.order[~evidence.relevant([])[core.order]]
            self._below = Conditionals.of_families(factors_of(model), order)

    def pages(self) -> Iterator[Ints]:
        """The numbers of the states, with a column for each of `columns`."""
        observed = self.evidence.states()
        size = max(64, _PAGE_CELLS // len(observed))
        stages = list(zip((self._above, self._below), self._rng.spawn(2), strict=True))
        for done in range(0, self.count, size):
            states = np.tile(observed.clip(0).astype(np.int32), (min(size, self.count - done), 1))
            for stage, rng in stages:
                if stage is not None:
                    stage.draw(states, rng)
            yield states[:, self.columns]
