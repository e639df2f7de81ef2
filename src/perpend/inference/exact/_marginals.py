"""Exact answers from a model's junction tree."""

import math

import numpy as np

from perpend._support.arrays import Floats
from perpend.errors import PerpendError
from perpend.inference._evidence import Evidence
from perpend.inference.exact._cliques import TooLarge, cliques_for
from perpend.inference.exact._junction_tree import Tree
from perpend.messages import Text
from perpend.models import BayesianNetwork, Model, factors_of


def _whole_tree(model: Model) -> Tree | TooLarge:
    try:
        return Tree(factors_of(model))
    except TooLarge as refusal:
        return TooLarge(*refusal.args)  # With no traceback, which would hold the work's arrays.


def exact_marginals(evidence: Evidence) -> tuple[float, Floats]:
    """The log of the sum of the product of all factors under the evidence, and the marginals.

    Where the model's own tree is too large, observed nodes may cut it down to one that fits.
    """
    tree = evidence.model._derive(_whole_tree)
    if isinstance(tree, TooLarge):
        if not evidence.hard:
            raise TooLarge(*tree.args)
        factors = evidence.absorbed()
        tree = possible(Tree(factors), evidence)
        nothing = np.zeros(factors.state_cuts[-1]), np.empty(0, np.int64), np.empty(0)
        return tree.log_z, evidence.widened(tree.marginals(*nothing)[1])
    if tree.log_z == -math.inf:
        raise PerpendError(Text("model.impossible"))
    log_scale, weights, weighted, floors = evidence.weights()
    log_chance, marginals = tree.marginals(weights, weighted, floors)
    if log_chance == -math.inf:
        raise evidence.impossible()
    log_z = 0.0 if isinstance(evidence.model, BayesianNetwork) else tree.log_z
    return log_z + log_chance + log_scale, marginals


def exact_log_z(model: Model) -> float:
    tree = model._derive(_whole_tree)
    if isinstance(tree, TooLarge):
        raise TooLarge(*tree.args)
    return tree.log_z


def exact_joint(evidence: Evidence, nodes: list[int]) -> Floats:
    """By a tree over the tables that bear on it, with these nodes in its root."""
    factors = evidence.absorbed(nodes)
    return possible(Tree(factors, cliques_for(factors, nodes)), evidence).root_table(nodes)


def possible(tree: Tree, evidence: Evidence) -> Tree:
    if tree.log_z == -math.inf:
        raise evidence.impossible()
    return tree
