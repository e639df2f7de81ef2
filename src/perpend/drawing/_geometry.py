"""The size of each node, and the curve of each edge between nodes that have their places."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perpend._support.arrays import Floats, Mask
from perpend.drawing._shapes import SIZE, Point, shortened, text_width, wrap
from perpend.graphs import Edge
from perpend.messages import printable

LINE_HEIGHT = 1.2 * SIZE
_LEAST_RADIUS, _WIDEST, _LONGEST = 19, 150, 80
_ARROWHEAD = 10
_CLEARANCE = 7
_BENDS = np.array(
    [(0, 0)]
    + [
        (side * size * first, side * size * second)
        for size in (16, 32, 50, 72, 100, 135, 180)
        for first, second in ((1, 1), (1.4, 0.3), (0.3, 1.4), (1, -1))
        for side in (1, -1)
    ]
)
"""How far aside the two inner control points of an edge may lie, the gentlest first."""


@lru_cache(8192)
def label_lines(name: str) -> list[str]:
    """Break a name into lines of about equal width."""
    text = shortened(printable(name), _LONGEST)
    whole = text_width(text)
    one_word = text.isascii() and " " not in text and "_" not in text
    if whole <= _WIDEST or (one_word and whole < 1.6 * _WIDEST):
        return [text]
    rooms = (whole / math.ceil(whole / _WIDEST) * slack for slack in (1.1, 1.25, 1.45))
    return min((wrap(text, room) for room in rooms), key=len)


@lru_cache(8192)
def radii(name: str) -> Point:
    """The two radii of the ellipse around a node's label. A short label gets a circle."""
    lines = label_lines(name)
    wide, high = max(map(text_width, lines)) / 2, len(lines) * LINE_HEIGHT / 2
    if len(lines) == 1 and wide < _LEAST_RADIUS - 3:
        return _LEAST_RADIUS, _LEAST_RADIUS
    ry = max(_LEAST_RADIUS, 1.45 * high)
    return wide / math.sqrt(1 - ((high - 2) / ry) ** 2) + 8, ry


class EdgeCurve(NamedTuple):
    curve: list[Point]
    """The four points of a cubic Bézier curve."""
    heads: list[list[Point]]
    """The three corners of each arrowhead."""


class Spots(NamedTuple):
    """Where a node's marks go, from its centre: the letter X or Y, a blocker's cross, a word."""

    letter: Point
    cross: Point
    word: Point


class Geometry:
    """The curves of the edges between nodes that have their places."""

    def __init__(self, places: Mapping[str, Point], edges: Iterable[Edge]) -> None:
        self.places = places
        self._number = {name: place for place, name in enumerate(places)}
        self._points = np.array(list(places.values()), float).reshape(-1, 2)
        self._radii = np.array(list(map(radii, places)), float).reshape(-1, 2)
        self._middle = self._points.mean(axis=0) if places else np.zeros(2)
        seen: Counter[frozenset[str]] = Counter()
        self.curves: dict[Edge, EdgeCurve] = {}
        for edge in sorted(edges, key=lambda edge: edge[1] == "<->"):
            self.curves[edge] = self._route(edge, seen[frozenset(edge[::2])] > 0)
            seen[frozenset(edge[::2])] += 1
        self._ends: dict[str, list[tuple[float, float, int]]] = {}
        for (a, mark, b), (curve, _) in self.curves.items():
            for name, (x, y), head in ((a, curve[0], mark == "<->"), (b, curve[3], mark != "--")):
                end = x - places[name][0], y - places[name][1], 10 if head else 1
                self._ends.setdefault(name, []).append(end)

    def spots(self, name: str) -> Spots:
        """Place the marks on the outline where they hide the fewest arrowheads, and then tails."""
        (rx, ry), ends = radii(name), self._ends.get(name, [])

        def hidden(spot: Point, wide: float = 0) -> float:
            total = 0.0
            for x, y, weight in ends:
                gap = math.hypot(max(abs(x - spot[0]) - wide, 0), y - spot[1])
                total += weight * max(18 - gap, 0)
            return total

        corners = [(0.8 * rx * a, 0.7 * ry * b) for a, b in ((-1, -1), (1, -1), (-1, 1), (1, 1))]
        letter = min(corners, key=hidden)
        cross = min((spot for spot in reversed(corners) if spot != letter), key=hidden)
        return Spots(
            letter, cross, min((0, ry + 1), (0, -ry - 1), key=lambda spot: hidden(spot, 20))
        )

    def bounds(self) -> tuple[Floats, Floats]:
        """The top left and the bottom right corner of all nodes and edges."""
        curves = np.array([edge.curve for edge in self.curves.values()]).reshape(-1, 4, 2)
        along = (_bezier_weights(9) @ curves).reshape(-1, 2)
        points = np.concatenate([self._points - self._radii, self._points + self._radii, along])
        return points.min(axis=0), points.max(axis=0)

    def _route(self, edge: Edge, doubled: bool) -> EdgeCurve:
        """Choose the gentlest curve that clears the other nodes. `<->` is always an arc."""
        ends = [self._number[edge[0]], self._number[edge[2]]]
        start, stop = self._points[ends]
        length = max(math.dist(start, stop), 1e-6)
        along = (stop - start) / length
        aside = np.array([-along[1], along[0]])
        outward = (start + stop) / 2 - self._middle - [0, 1e-3]
        aside *= 1 if aside @ outward >= 0 else -1
        bends = _BENDS
        if doubled or edge[1] == "<->":
            least_bend = min(max(length / 5, 32), 72)
            bends = bends[(bends[:, 0] == bends[:, 1]) & (abs(bends[:, 0]) >= least_bend)]
        straight = start + np.linspace(0, 1, 4)[:, None] * (stop - start)
        curves = np.tile(straight, (len(bends), 1, 1))
        curves[:, 1:3] += bends[:, :, None] * aside

        offsets = self._points - start
        reach = self._radii[:, 0] + _CLEARANCE
        near = (abs(offsets @ along - length / 2) < length / 2 + reach) & (
            abs(offsets @ aside) < 150 + reach
        )
        near[ends] = False
        steps = _bezier_weights(min(12 + int(length / 14), 60))
        best = 0
        if near.any() and self._intrusion(steps @ curves[:1], near)[0]:
            penalties = self._intrusion(steps @ curves, near) + abs(bends).sum(axis=1) / 1500
            best = int(penalties.argmin())
        return self._clipped(curves[best], ends, edge[1])

    def _intrusion(self, samples: Floats, near: Mask) -> Floats:
        """For each curve, how deeply it cuts into the nodes, summed over them."""
        scaled = (samples[:, :, None] - self._points[near]) / (self._radii[near] + _CLEARANCE)
        return np.asarray(np.maximum(1 - np.square(scaled).sum(axis=3).min(axis=1), 0).sum(axis=1))

    def _clipped(self, curve: Floats, ends: list[int], mark: str) -> EdgeCurve:
        """Cut a curve at the outlines of its nodes, and make room for its arrowheads."""
        count = min(40 + int(math.dist(curve[0], curve[3]) * 1.5), 1500) // 20 * 20
        samples = _bezier_weights(count) @ curve
        outside = [
            np.square((samples - self._points[e]) / (self._radii[e] + 1.5)).sum(axis=1) > 1
            for e in ends
        ]
        clear = np.flatnonzero(outside[0] & outside[1])
        cuts = [int(clear[0]), int(clear[-1])] if len(clear) > 1 else [0, count - 1]
        heads = []
        for side in {"->": [1], "<->": [0, 1], "--": []}[mark]:
            tip, inward = samples[cuts[side]], np.arange(cuts[0], cuts[1] + 1)
            if side == 1:
                inward = inward[::-1]
            far = np.hypot(*(samples[inward] - tip).T) >= _ARROWHEAD - 1
            cuts[side] = int(inward[far.argmax() if far.any() else len(inward) // 2])
            back = samples[cuts[side]] - tip
            back *= _ARROWHEAD / max(math.hypot(*back), 1e-6)
            wing = 0.42 * np.array([-back[1], back[0]])
            heads.append(_points(np.array([tip, tip + back + wing, tip + back - wing])))
        return EdgeCurve(_points(_between(curve, *(cut / (count - 1) for cut in cuts))), heads)


@lru_cache(256)
def _bezier_weights(count: int) -> Floats:
    """The matrix that turns four control points into `count` points along their curve."""
    t = np.linspace(0, 1, count)[:, None]
    return np.asarray(np.array([1, 3, 3, 1]) * t ** np.arange(4) * (1 - t) ** np.arange(3, -1, -1))


def _between(curve: Floats, first: float, last: float) -> Floats:
    """The control points of a piece of the curve, by de Casteljau's steps."""
    pieces = np.array([curve] * 4)
    for step in range(3):
        t = np.where(np.arange(4) > step, last, first)[:, None, None]
        pieces = (1 - t) * pieces[:, :-1] + t * pieces[:, 1:]
    return pieces[:, 0]


def _points(array: Floats) -> list[Point]:
    return [(x, y) for x, y in array.round(1).tolist()]
