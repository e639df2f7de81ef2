"""Results with numbers as charts: bars in rows, and the traces of Gibbs chains."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from perpend._support.names import show
from perpend.drawing._shapes import (
    BLUE,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    PURPLE,
    RED,
    RULE,
    SHADE,
    Box,
    Dashes,
    Figure,
    Label,
    Shape,
    Stroke,
    flowed,
    heading,
    key_entry,
    paragraph,
    shortened,
    stacked,
    text_width,
)
from perpend.messages import Text

_ROW, _BAR, _LENGTH, _TEXT = 21, 13, 300, 12
_MOST_ROWS, _MOST_NODES, _MOST_STATES, _MOST_TRACES = 30, 40, 12, 6
_ROOM = 900
_LEAST_P = 1e-12
_CHAINS: list[tuple[str, Dashes]] = [
    (BLUE, ()),
    (ORANGE, (6, 3)),
    (GREEN, (2, 2)),
    (PURPLE, (8, 3, 2, 3)),
]


class _Row(NamedTuple):
    label: str
    share: float | None
    """Of the axis."""
    note: str
    solid: bool = True
    error: float = 0


def _bar(x: float, y: float, length: float, colour: str, solid: bool) -> Box:
    return Box(x, y - _BAR / 2, length, _BAR, colour if solid else PAPER, None if solid else MUTED)


def _bars(
    rows: Sequence[_Row],
    colour: str,
    length: float = _LENGTH,
    ticks: Sequence[tuple[float, str]] = (),
    line: tuple[float, object] | None = None,
    left: float = 0,
) -> Figure:
    left = max(left, *(text_width(row.label, _TEXT) for row in rows)) + 8
    top = 20 if line else 0
    bottom = top + _ROW * len(rows)
    shapes: list[Shape] = []
    for share, text in ticks:
        x = left + share * length
        shapes += [
            Stroke([(x, top), (x, bottom)], RULE, 1),
            Label(x, bottom + 14, text, "middle", 11, MUTED),
        ]
    for place, row in enumerate(rows):
        y = top + _ROW * (place + 0.5)
        shapes += [] if ticks else [Box(left, y - _BAR / 2, length, _BAR, "#eef0f3")]
        if row.share:
            shapes.append(_bar(left, y, row.share * length, colour, row.solid))
        if row.error and row.share is not None:
            ends = (
                left + length * min(max(row.share + side * row.error, 0), 1) for side in (-1, 1)
            )
            shapes.append(Stroke([(x, y) for x in ends], INK, 2))
        shapes.append(Label(left - 8, y + 4, row.label, "end", _TEXT))
        shapes.append(
            Label(
                left + length + 10, y + 4, row.note, size=_TEXT, colour=INK if row.solid else MUTED
            )
        )
    if line:
        x = left + line[0] * length
        shapes.append(Stroke([(x, top - 4), (x, bottom)], INK, 1.4, (4, 3)))
        shapes.append(Label(x, top - 8, str(line[1]), "middle", 11))
    notes = max(text_width(row.note, _TEXT) for row in rows)
    return Figure(left + length + 10 + notes, bottom + 18 * bool(ticks), shapes)


def _page(title: object, body: Figure, keys: Sequence[Figure], notes: Sequence[object]) -> Figure:
    room = max(body.width, 420)
    texts = stacked([paragraph(note, room) for note in notes], 0)
    return stacked([heading(title, room), body, flowed(keys, room), texts], 10)


def _two_keys(colour: str, solid: str, hollow: str) -> list[Figure]:
    pairs = ((True, solid), (False, hollow))
    return [key_entry([_bar(-12, 0, 24, colour, full)], Text(key)) for full, key in pairs]


def _rest(count: int) -> list[Text]:
    return [Text("list.more", rest=count)] * (count > 0)


def selection_chart(result: Any) -> tuple[object, Figure]:
    groups, frequency = result._choice.groups, result.frequency
    stands_for = {other: group[0] for group in groups for other in group[1:]}
    chosen = [name for group in groups for name in group]
    names = [*chosen, *(name for name in result._choice.frequency if name not in chosen)]
    names = names[: max(_MOST_ROWS, min(len(chosen) + 5, 10 * _MOST_ROWS))]

    def row(name: str) -> _Row:
        role = result._part_of(name) if name in result.features else ""
        note = Text("draw.substitute", name=show(stands_for[name])) if name in stands_for else role
        text = shortened(f"{frequency[name]:.0%}  {note}", 50)
        return _Row(shortened(name, 40), frequency[name], text, name in result.features)

    ticks = [(k / 4, f"{k / 4:.0%}") for k in range(5)]
    line = result._threshold, Text("draw.threshold", share=result._threshold)
    title = Text("draw.selection", target=show(result.target), count=result.resamples_used)
    body = _bars(list(map(row, names)), BLUE, ticks=ticks, line=line)
    keys = _two_keys(BLUE, "key.chosen", "key.not_chosen")
    return title, _page(title, body, keys, _rest(len({*result._choice.frequency} - {*names})))


def falsification_chart(result: Any) -> tuple[object, Figure]:
    from perpend.data import p_text

    least = max(min(result._alpha, *result.adjusted_p_values.values(), 1), _LEAST_P)
    step = max(math.ceil(-math.log10(least) / 4), 1)

    def share(p_value: float) -> float:
        return min(-math.log10(max(p_value, _LEAST_P)) / (4 * step), 1)

    def row(test: Any) -> _Row:
        label, p_value = (
            shortened(str(test._claim), 60),
            result.adjusted_p_values.get(test.statement),
        )
        if p_value is None:
            return _Row(label, None, str(Text("draw.untestable")), False)
        if test.explained_by:
            return _Row(
                label, share(p_value), str(Text("draw.explained", p=p_text(p_value))), False
            )
        note = Text("draw.test", p=p_text(p_value), effect=test.effect)
        return _Row(label, share(p_value), str(note), p_value <= result._alpha)

    title = Text("draw.falsify", rejected=len(result.rejected), count=len(result.tests))
    if not result.tests:
        return title, heading(title, _ROOM)
    ticks = [(0, "1"), *((k / 4, f"{'≤ ' * (k * step == 12)}1e-{step * k}") for k in range(1, 5))]
    line = share(result._alpha), f"α = {result._alpha:g}"
    body = _bars(list(map(row, result.tests[:_MOST_ROWS])), RED, ticks=ticks, line=line)
    notes = [*_rest(len(result.tests) - _MOST_ROWS), Text("draw.holm")]
    return title, _page(title, body, _two_keys(RED, "key.rejected", "key.kept"), notes)


def distribution_chart(chances: Any) -> tuple[object, Figure]:
    title = f"p({', '.join(map(show, chances.nodes))})"
    items = list(zip(range(4 * _MOST_ROWS), chances.items(), strict=False))
    rows = [
        _Row(shortened(s if isinstance(s, str) else ", ".join(s), 50), p, f"{p:.3f}")
        for _, (s, p) in items
    ]
    return title, _page(title, _bars(rows, BLUE), [], _rest(len(chances) - len(rows)))


def posterior_chart(result: Any, names: Sequence[str] | None) -> tuple[object, Figure]:
    names, errors = list(names or result._unobserved() or result), result.standard_error
    shown = names[:_MOST_NODES]
    states = {name: list(result[name])[:_MOST_STATES] for name in shown}
    left = max(text_width(shortened(s, 20), _TEXT) for own in states.values() for s in own)
    observed = set(result) - set(result._unobserved())

    def block(name: str) -> Figure:
        rows = [
            _Row(
                shortened(s, 20),
                p,
                f"{p:.3f}" + (f" ± {errors[name][s]:.3f}" if errors else ""),
                error=2 * errors[name][s] if errors else 0,
            )
            for s, p in zip(states[name], result[name].values(), strict=False)
        ]
        bars = _bars(rows, SHADE if name in observed else BLUE, 130, left=left)
        rest = [paragraph(note, bars.width, 11) for note in _rest(len(result[name]) - len(rows))]
        return stacked(
            [paragraph(shortened(name, 60), bars.width, 13, INK, True), bars, *rest], 2
        )._replace(width=bars.width)

    title = str(result._title()).rstrip(":：")
    body = flowed(list(map(block, shown)), _ROOM, 26, 12)
    notes = [*_rest(len(names) - len(shown)), *result._how()]
    page = _page(title, body, [], notes + [Text("draw.errors")] * bool(errors))
    return title, stacked([page, _traces(result, names)], 22) if errors else page


def _traces(result: Any, names: Sequence[str]) -> Figure:
    """For the nodes that mixed worst, the state that varied most."""
    means, cuts = result._chains.means, result._chains.cuts
    free = set(result._unobserved())
    worst = sorted((name for name in names if name in free), key=result.ess.__getitem__)[
        :_MOST_TRACES
    ]
    width, height, left = 230, 90, 38
    panels = []
    for name in worst:
        node = result._index[name]
        own = means[:, :, cuts[node] : cuts[node + 1]]
        state = int(own.var(axis=(0, 1)).argmax())
        series = own[:, :, state]
        middle, half = (series.max() + series.min()) / 2, max(np.ptp(series) * 0.55, 0.005)
        low, high = max(middle - half, 0), min(middle + half, 1)
        shapes: list[Shape] = [Box(left, 4, width, height, None, RULE)]
        shapes += [
            Label(left - 4, y, f"{v:.3f}", "end", 10, MUTED)
            for y, v in ((12, high), (height + 4, low))
        ]
        xs = np.linspace(left, left + width, series.shape[1]).tolist()
        for chain, values in enumerate(series[:12]):
            ys = (4 + height * (high - values) / (high - low)).tolist()
            colour, dashes = _CHAINS[chain % len(_CHAINS)]
            shapes.append(Stroke(list(zip(xs, ys, strict=True)), colour, 1.4, dashes))
        label = shortened(f"p({name}={list(result[name])[state]})", 28)
        caption = paragraph(f"{label}, R̂ {result.r_hat[name]:.3f}", left + width, 12, INK)
        panels.append(stacked([caption, Figure(left + width, height + 8, shapes)], 0))
    if not panels:
        return Figure(0, 0, [])
    keys = [
        key_entry(
            [Stroke([(-14, 0), (14, 0)], colour, 1.4, dashes)], Text("key.chain", number=number)
        )
        for number, (colour, dashes) in enumerate(_CHAINS[: len(means)], 1)
    ]
    return _page(Text("draw.traces", count=means.shape[1]), flowed(panels, _ROOM, 18, 10), keys, [])
