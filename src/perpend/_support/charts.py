"""What a chart shows, before anything has a size or a place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from perpend._support.arrays import Floats
from perpend._support.results import Depiction
from perpend.messages import Text

MOST_BARS = 30


class Bar(NamedTuple):
    """One row of a bar chart, with a label on its left and a note on its right."""

    label: str
    share: float | None
    """The length of the bar, as a fraction of the axis. None draws no bar."""
    note: str
    solid: bool = True
    error: float = 0
    """Half the length of the error bar, as a fraction of the axis."""


@dataclass
class BarChart(Depiction):
    """Horizontal bars on one axis."""

    title: object
    bars: Sequence[Bar]
    notes: Sequence[object] = ()
    colour: Literal["blue", "red"] = "blue"
    ticks: Sequence[tuple[float, str]] = ()
    threshold: tuple[float, object] | None = None
    """A share of the axis to mark, and its label."""
    key: tuple[Text, Text] | None = None
    """What a solid bar means, and what a hollow one does."""


class Marginal(NamedTuple):
    """The marginal distribution of one node, with a bar for each state."""

    node: str
    bars: Sequence[Bar]
    observed: bool
    notes: Sequence[object]


class Trace(NamedTuple):
    """How each Gibbs chain's estimate of one probability moved."""

    label: str
    r_hat: float
    series: Floats
    """Chains by batches of draws."""


@dataclass
class MarginalsChart(Depiction):
    """A small bar chart for each node, and below them any traces of Gibbs chains."""

    title: object
    marginals: Sequence[Marginal]
    notes: Sequence[object]
    traces: Sequence[Trace] = ()


def left_out_note(count: int) -> list[Text]:
    """Say how many items a chart does not show, if any."""
    return [Text("list.more", rest=count)] if count > 0 else []
