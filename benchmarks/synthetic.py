"""Tables from random DAGs with about two parents a node, in six families of mechanisms."""

from typing import NamedTuple

import numpy as np
import pandas as pd

import perpend as pp

FAMILIES = "linear", "additive", "interactions", "variance", "distorted", "mixed"
_CURVES = (
    lambda x: np.tanh(2 * x),
    lambda x: np.minimum(x * x, 9),
    lambda x: np.sin(2 * x),
    np.abs,
    lambda x: np.maximum(x, 0),
)
_DISTORTIONS = (np.exp, lambda x: x**3, np.tanh, lambda x: np.exp(-2 * x), np.cbrt)


class Synthetic(NamedTuple):
    frame: pd.DataFrame
    graph: pp.Graph

    def targets(self, count: int, numeric: bool = False) -> list[str]:
        """The first columns that have a parent and a child. The columns are in random order."""
        parents, children = ({edge[end] for edge in self.graph.edges} for end in (0, 2))
        inner = (name for name in self.frame if name in parents and name in children)
        return [n for n in inner if not numeric or self.frame[n].dtype == float][:count]


def synthetic(family: str, columns: int, rows: int, seed: int) -> Synthetic:
    """The graph depends on the seed and the columns alone, so more rows extend the same model."""
    model = np.random.default_rng([seed, columns, FAMILIES.index(family)])
    noise = np.random.default_rng([seed, columns, rows])
    names, values, edges = [f"x{k}" for k in model.permutation(columns)], [], []
    for node in range(columns):
        parents = model.permutation(np.flatnonzero(model.random(node) < 4 / (columns - 1)))
        edges += [(names[parent], names[node]) for parent in parents]
        values.append(_child(family, [values[p] for p in parents], rows, model, noise))
    if family == "distorted":
        values = [_DISTORTIONS[model.integers(len(_DISTORTIONS))](v) for v in values]
    values = [v if v.dtype == float else np.array(list("abcd"))[v] for v in values]
    frame = pd.DataFrame(dict(zip(names, values, strict=True)))
    return Synthetic(frame[[f"x{k}" for k in range(columns)]], pp.graph(edges, nodes=names))


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() or 1)


def _child(family, parents, rows, model, noise) -> np.ndarray:
    scale = model.uniform(0.6, 1)
    if family == "variance" and parents:
        scale = scale * np.exp(0.5 * parents.pop().clip(-2.5, 2.5))
    if family == "interactions":
        pairs = [a * b for a, b in zip(parents[::2], parents[1::2], strict=False)]
        parents = pairs + parents[2 * len(pairs) :]

    def signal() -> np.ndarray:
        total = np.zeros(rows)
        for parent in parents:
            if parent.dtype != float:
                parent = model.permutation(4)[parent]
            elif family == "additive" or (family == "mixed" and model.random() < 0.3):
                parent = _CURVES[model.integers(len(_CURVES))](parent)
            total += model.choice([-1, 1]) * model.uniform(0.4, 1) * _standard(parent)
        return total

    if family == "mixed" and model.random() < 0.4:  # A multinomial logistic child.
        logits = [np.zeros(rows), *(1.5 * signal() for _ in range(model.choice([1, 1, 2, 3])))]
        return (logits + noise.gumbel(size=(len(logits), rows))).argmax(axis=0)
    return _standard(signal() + scale * noise.normal(size=rows))
