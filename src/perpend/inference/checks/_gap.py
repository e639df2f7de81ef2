"""How far a model is from an independence: the largest |p(x, y | z) - p(x | z) p(y | z)|."""

import math

import numpy as np

from perpend._support.arguments import Nodes
from perpend._support.arrays import Floats
from perpend.graphs import Question, ask, queryable_core
from perpend.inference._evidence import Evidence
from perpend.inference.exact._cliques import TooLarge
from perpend.inference.exact._marginals import exact_joint
from perpend.messages import Text, big_number
from perpend.models import Model, factors_of, model_of

MAX_JOINT = 1 << 22
"""The joint states of X, Y and Z."""


def gap(model: Model, x: Nodes, y: Nodes, given: Nodes = ()) -> float:
    """The largest |p(x, y | z) - p(x | z) p(y | z)|, over the joint states of the sets.

    It is rounding error just when `x` and `y` are independent given `given`. Only the tables that
    bear on the question are summed.

    >>> import perpend as pp
    >>> round(pp.gap(pp.example_model("collider"), "quake", "truck", given="shake"), 3)
    0.2
    """
    model = model_of(model)
    return gap_in(Evidence(model, None), ask(queryable_core(model), x, y, given))


def gap_in(evidence: Evidence, question: Question) -> float:
    given = [node for node in question.given if node not in evidence.hard]
    sides = given, question.x, question.y
    shape = [math.prod(factors_of(evidence.model).sizes[side].tolist()) for side in sides]
    if math.prod(shape) > MAX_JOINT:
        raise TooLarge(Text("gap.too_large", count=big_number(math.prod(shape)), limit=MAX_JOINT))
    return gap_of(exact_joint(evidence, given + question.x + question.y).reshape(shape))


def gap_of(joint: Floats) -> float:
    """For an array with the axes Z, X and Y. An impossible z is passed over."""
    mass = joint.sum(axis=(1, 2))
    known = mass > 1e-290
    table = joint[known] / mass[known, None, None]
    return float(np.abs(table - table.sum(2, keepdims=True) * table.sum(1, keepdims=True)).max())
