"""Separators and adjustment sets by their definitions: try every subset on every path."""

import numpy as np

from tests.oracles.graphs import subsets
from tests.oracles.separation import all_paths, blockers


def choices(graph, x, y, must=(), may=None):
    free = set(graph.observed) - {*x, *y, *must}
    return [frozenset((*must, *more)) for more in subsets(free if may is None else free & set(may))]


def separators(graph, x, y, must=(), may=None):
    graph = graph.ruled()
    paths = all_paths(graph, x, y)
    every = choices(graph, x, y, must, may)
    return {given for given in every if all(blockers(graph, path, given) for path in paths)}


def minimal(sets):
    return {one for one in sets if not any(other < one for other in sets)}


def dags_of(graph):
    return graph.extensions() if any(mark == "--" for _, mark, _ in graph.edges) else [graph]


def proper_paths(graph, x, y):
    """The causal ones, and the rest. They may pass through outcomes, but not through exposures."""
    every = [path for end in y for path in all_paths(graph, x, [end])]
    causal = [path for path in every if set(path[1]) == {"->"}]
    return causal, [path for path in every if path not in causal]


def valid_sets(graph, x, y, candidates):
    """Those that meet the adjustment criterion, as published, in each DAG of the graph."""
    valid = set(candidates)
    for dag in dags_of(graph):
        causal, others = proper_paths(dag, x, y)
        forbidden = {v for nodes, _ in causal for node in nodes[1:] for v in dag.descendants(node)}
        valid = {
            given
            for given in valid
            if not forbidden & (given | dag.selected)
            and all(blockers(dag, path, given) for path in others)
        }
    return valid


class LinearModel:
    """Random coefficients and noise for a graph of arrows and `<->`."""

    def __init__(self, graph, rng):
        self.place = {node: place for place, node in enumerate(graph.nodes)}
        self.weights = np.zeros((len(self.place),) * 2)
        noise = np.diag([rng.uniform(0.3, 2) for _ in graph.nodes])
        for a, mark, b in graph.edges:
            ends, weight = [self.place[a], self.place[b]], rng.choice([-1, 1]) * rng.uniform(0.5, 2)
            if mark == "->":
                self.weights[ends[0], ends[1]] = weight
            else:
                noise[np.ix_(ends, ends)] += np.outer([1, weight], [1, weight])
        total = np.linalg.inv(np.eye(len(noise)) - self.weights)
        self.covariance = total.T @ noise @ total

    def effect(self, x, y):
        weights, x = self.weights.copy(), [self.place[node] for node in x]
        weights[:, x] = 0
        return np.linalg.inv(np.eye(len(weights)) - weights)[x, self.place[y]]

    def regression(self, x, y, given):
        """The coefficients of `x`, and their asymptotic variances."""
        used, y = [self.place[node] for node in (*x, *given)], self.place[y]
        inverse = np.linalg.inv(self.covariance[np.ix_(used, used)])
        slopes = inverse @ self.covariance[used, y]
        residual = self.covariance[y, y] - self.covariance[y, used] @ slopes
        return slopes[: len(x)], residual * np.diag(inverse)[: len(x)]
