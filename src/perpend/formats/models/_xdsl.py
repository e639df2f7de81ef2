"""GeNIe's XDSL: tables, deterministic nodes and noisy-max. The last parent changes fastest."""

import math
import re
from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from xml.sax.saxutils import escape

import numpy as np

from perpend._support.arrays import Floats
from perpend._support.names import show
from perpend.errors import PerpendError, warn
from perpend.formats._changes import identifier, in_pixels, renamed_with_states, report_left_out
from perpend.formats._xml import Element, parse_xml, xml_text
from perpend.formats.models._declared import Declared, numbers_at, written
from perpend.graphs import core_of
from perpend.messages import Text
from perpend.models import BayesianNetwork, States, factors_of, state_index

_HALF_WIDTH, _HALF_HEIGHT = 36, 18


def read(text: str) -> Declared:
    root, found = parse_xml(text, "smile"), Declared()
    for part in root.all("dynamic"):
        raise part.error(Text("file.unsupported", what=Text("what.dynamic")))
    if "created by pyAgrum" in text:
        found.doubt = Text("file.pyagrum")
    for node in root.one("nodes").children:
        name = node.needs("id")
        if node.tag not in _READERS:
            key = "influence" if node.tag in ("decision", "utility", "mau") else "kind"
            raise node.error(Text(f"declared.{key}", name=show(name), kind=node.tag[:60]))
        found.variable(name, [state.needs("id") for state in node.all("state")], node.error)
        parents = [word for each in node.all("parents") for word in each.text.split()]
        found.family(name, parents, partial(_READERS[node.tag], node), node.error)
    for drawn in (each for part in root.all("extensions") for each in part.below("node")):
        name = drawn.attributes.get("id", "")
        for label in drawn.all("name"):
            found.label(name, label.text)
        for box in drawn.all("position"):
            if re.fullmatch(r"(?:-?[0-9]{1,10}(?:\s+|\Z)){4}", box.text):
                left, top, right, bottom = map(int, box.text.split())
                found.place(name, str((left + right) / 2), str((top + bottom) / 2))
    return found


def _numbers(node: Element, tag: str, count: int) -> Floats:
    part = node.one(tag)
    return _counted(node, part, numbers_at(part.text, part.error), count)


def _counted(node: Element, part: Element, values: Floats, count: int) -> Floats:
    if len(values) != count:
        name = show(node.needs("id"))
        raise part.error(Text("declared.count", name=name, wanted=count, found=len(values)))
    return values


def _table(node: Element, states: list[States]) -> Floats:
    part = node.one("probabilities")
    return numbers_at(part.text, part.error)


def _deterministic(node: Element, states: list[States]) -> Floats:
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
    """Each parent and the leak draw a state, and the child takes the earliest of them."""
    *sizes, width = map(len, states)
    strengths = _numbers(node, "strengths", sum(sizes)) if sizes else np.empty(0)
    rows = _numbers(node, "parameters", (sum(sizes) + 1) * width).reshape(-1, width)
    if not (np.all((rows >= 0) & (rows <= 1)) and np.allclose(rows.sum(axis=1), 1, atol=0.002)):
        raise node.error(Text("xdsl.noisy_max", name=show(node.needs("id"))))
    tails = rows[:, ::-1].cumsum(axis=1)[:, ::-1]
    later, start = tails[-1:], 0
    for size in sizes:
        order = strengths[start : start + size]
        if sorted(order) != list(range(size)):
            raise node.error(Text("xdsl.noisy_max", name=show(node.needs("id"))))
        later = (later[:, None] * tails[start + order.argsort()]).reshape(-1, width)
        start += size
    return np.asarray(-np.diff(later, append=0) + 0.0)


_READERS = {"cpt": _table, "deterministic": _deterministic, "noisymax": _noisy_max}


def lines(model: BayesianNetwork) -> Iterator[str]:
    """A deterministic node is written as a table, which is all that some readers know."""
    names, states = renamed_with_states(model, identifier, identifier)
    graph, factors, order = model.graph, factors_of(model), _parents_first(model)
    report_left_out(graph, "positions", "label")
    if order != sorted(order):
        warn(Text("write.reordered"))
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<smile version="1.0" id="unknown">\n<nodes>\n'
    for node in order:
        yield f'  <cpt id="{names[node]}">\n'
        yield from (f'    <state id="{state}" />\n' for state in states[node])
        if parents := factors.scope(node)[:-1]:
            yield f"    <parents>{' '.join(names[parent] for parent in parents)}</parents>\n"
        yield f"    <probabilities>{written(factors.table(node))}</probabilities>\n  </cpt>\n"
    yield '</nodes>\n<extensions>\n<genie version="1.0" app="Perpend" name="unknown">\n'
    places = in_pixels(graph)
    left, top = (min([0, *(place[axis] for place in places.values())]) for axis in (0, 1))
    for node in order:
        name = model.nodes[node]
        label = core_of(graph).marks.of_nodes.get(name, {}).get("label") or name
        yield f'  <node id="{names[node]}">\n    <name>{escape(xml_text(label))}</name>\n'
        if name in places:
            x = places[name][0] + (2 * _HALF_WIDTH - left if left else 0)
            y = places[name][1] + (2 * _HALF_HEIGHT - top if top else 0)
            box = x - _HALF_WIDTH, y - _HALF_HEIGHT, x + _HALF_WIDTH, y + _HALF_HEIGHT
            yield f"    <position>{' '.join(map(str, box))}</position>\n"
        yield "  </node>\n"
    yield "</genie>\n</extensions>\n</smile>\n"


def _parents_first(model: BayesianNetwork) -> list[int]:
    """As GeNIe needs them, and as they are if that will do."""
    waiting = [len(factors_of(model).scope(node)) - 1 for node in range(len(model.nodes))]
    children: list[list[int]] = [[] for _ in waiting]
    for node in range(len(waiting)):
        for parent in factors_of(model).scope(node)[:-1]:
            children[parent].append(node)
    ready, order = [node for node, count in enumerate(waiting) if not count], []
    while ready:
        order.append(heappop(ready))
        for child in children[order[-1]]:
            waiting[child] -= 1
            if not waiting[child]:
                heappush(ready, child)
    return order
