"""The reader of GeNIe's XDSL: CPTs, deterministic nodes and noisy-max nodes.

In a CPT the child changes fastest, then the last parent.
"""

import math
from functools import partial

import numpy as np

from perpend._support.arrays import Floats
from perpend._support.names import show
from perpend._support.numerals import plain_number
from perpend.errors import PerpendError
from perpend.formats._xml import Element, parse_xml
from perpend.formats.models._declared import Declared, numbers_at
from perpend.formats.models._xdsl_writer import DEFAULT_BOX_NOTE
from perpend.messages import Text
from perpend.models import States, state_index


def read(text: str) -> Declared:
    """The declarations in an XDSL file."""
    root, found = parse_xml(text, "smile"), Declared()
    for part in root.all("dynamic"):
        raise part.error(Text("file.unsupported", what=Text("what.dynamic")))
    if "created by pyAgrum" in text:
        found.order_warning = Text("file.pyagrum")
    default_boxes = {}
    for node in root.one("nodes").children:
        name = node.needs("id")
        if node.tag in _CPT_READERS:
            found.variable(name, [state.needs("id") for state in node.all("state")], node.error)
        else:
            found.other_node(name, node.tag, node.error)
        parents = [word for each in node.all("parents") for word in each.text.split()]
        found.family(name, parents, partial(_cpt, node), node.error)
        properties = {each.attributes.get("id", ""): each.text for each in node.all("property")}
        found.notes(name, properties)
        default_boxes[name] = properties.get(DEFAULT_BOX_NOTE)
    for part in root.all("extensions"):
        for icon in part.below("node"):
            name = icon.attributes.get("id", "")
            for label in icon.all("name"):
                found.label(name, label.text)
            for box in icon.all("position"):
                sides = [side for side in map(plain_number, box.text.split()) if side is not None]
                if len(sides) == 4 and box.text != default_boxes.get(name):
                    left, top, right, bottom = sides
                    found.position(name, str((left + right) / 2), str((top + bottom) / 2))
    return found


def _cpt(node: Element, states: list[States]) -> Floats:
    return _CPT_READERS[node.tag](node, states)


def _numbers(node: Element, tag: str, count: int) -> Floats:
    part = node.one(tag)
    return _counted(node, part, numbers_at(part.text, part.error), count)


def _counted(node: Element, part: Element, values: Floats, count: int) -> Floats:
    if len(values) != count:
        name = show(node.needs("id"))
        raise part.error(Text("declared.count", name=name, wanted=count, found=len(values)))
    return values


def _probabilities(node: Element, states: list[States]) -> Floats:
    part = node.one("probabilities")
    return numbers_at(part.text, part.error)


def _deterministic(node: Element, states: list[States]) -> Floats:
    """The CPT of a node that lists one resulting state for each state of its parents."""
    part, own = node.one("resultingstates"), states[-1]
    words = part.text.split()
    try:
        places = {word: state_index(node.needs("id"), own, word) for word in dict.fromkeys(words)}
    except PerpendError as error:
        raise part.error(error) from None
    results = np.array([places[word] for word in words], np.float64)
    results = _counted(node, part, results, math.prod(map(len, states[:-1])))
    return np.asarray(results[:, None] == np.arange(len(own)), np.float64)


def _noisy_max(node: Element, states: list[States]) -> Floats:
    """The CPT of a noisy-max: each parent and the leak draw a state, and the earliest wins.

    So the probability of a state or a later one is the product of their rows' tail sums. The last
    row is the leak's, and the strengths tell which state of its parent each other row describes.
    """
    *sizes, width = map(len, states)
    strengths = _numbers(node, "strengths", sum(sizes)) if sizes else np.empty(0)
    rows = _numbers(node, "parameters", (sum(sizes) + 1) * width).reshape(-1, width)
    if not (np.all((rows >= 0) & (rows <= 1)) and np.allclose(rows.sum(axis=1), 1, atol=0.002)):
        raise node.error(Text("xdsl.noisy_max", name=show(node.needs("id"))))
    tails = rows[:, ::-1].cumsum(axis=1)[:, ::-1]
    product, start = tails[-1:], 0
    for size in sizes:
        order = strengths[start : start + size]
        if sorted(order) != list(range(size)):
            raise node.error(Text("xdsl.noisy_max", name=show(node.needs("id"))))
        product = (product[:, None] * tails[start + order.argsort()]).reshape(-1, width)
        start += size
    return np.asarray(-np.diff(product, append=0) + 0.0)


_CPT_READERS = {"cpt": _probabilities, "deterministic": _deterministic, "noisymax": _noisy_max}
