"""The probabilities of one node's states, or of several nodes' together."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any

from perpend._support.arrays import Floats
from perpend._support.charts import MOST_BARS, Bar, BarChart, left_out_note
from perpend._support.frames import frame_of
from perpend._support.names import show
from perpend._support.results import Result
from perpend.errors import UnknownKey
from perpend.messages import Text, aligned
from perpend.models._markov import MarkovNetwork
from perpend.models._states import States, find_state, unknown_state

_MOST_ROWS = 64


class Distribution(Mapping[Any, float], Result):
    """The distribution of one node, or the joint distribution of several.

    It maps a state, or for several nodes a tuple of states, to its probability. A state is a
    string, and a whole number stands for its digits. `infer` and `full_conditional` make these.

    Attributes
    ----------
    nodes : tuple of str
        The names of the nodes.
    array : numpy.ndarray
        The probabilities, with an axis for each node.

    Examples
    --------
    >>> import perpend as pp
    >>> posterior = pp.infer(pp.example_model("asia"))
    >>> posterior["smoke"]
    {'yes': 0.5, 'no': 0.5}
    >>> round(posterior.joint(["smoke", "lung"])["yes", "yes"], 3)
    0.05
    """

    __slots__ = ("_array", "_nodes", "_states")

    def __init__(self, nodes: tuple[str, ...], states: Sequence[States], array: Floats) -> None:
        self._nodes, self._states, self._array = nodes, states, array

    @property
    def nodes(self) -> tuple[str, ...]:
        """The names of the nodes, in the order of the axes of `array`."""
        return self._nodes

    @property
    def array(self) -> Floats:
        """A copy of the probabilities, with an axis for each node."""
        return self._array.copy()

    def __getitem__(self, key: object) -> float:
        parts = key if isinstance(key, tuple) else (key,)
        if len(parts) != len(self._nodes):
            raise UnknownKey(Text("states.count", count=len(self._nodes)))
        places = []
        for node, states, state in zip(self._nodes, self._states, parts, strict=True):
            if (place := find_state(states, state)) is None:
                raise UnknownKey(unknown_state(node, states, state))
            places.append(place)
        return self._array.item(*places)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._states[0]) if len(self._nodes) == 1 else product(*self._states)

    def __len__(self) -> int:
        return self._array.size

    def to_dict(self) -> dict[str, Any]:
        """The distribution as JSON values.

        Returns
        -------
        dict
            The keys are ``nodes``, ``states`` and ``probabilities``, which are nested as in
            `array`.
        """
        states = [list(each) for each in self._states]
        return {"nodes": list(self.nodes), "states": states, "probabilities": self._array.tolist()}

    def to_frame(self) -> Any:
        """The distribution as a pandas data frame, with a row for each combination of states.

        Returns
        -------
        pandas.DataFrame
            A column for each node, then ``probability``, which gets an underscore after it if a
            node has that name.
        """
        states = zip(*product(*self._states), strict=True)
        columns: dict[str, Any] = dict(zip(self._nodes, map(list, states), strict=True))
        name = "probability"
        while name in columns:
            name += "_"
        return frame_of({**columns, name: self._array.ravel()})

    def _picture_(self) -> BarChart:
        bars = [
            Bar(state if isinstance(state, str) else ", ".join(state), value, f"{value:.3f}")
            for state, value in islice(self.items(), 4 * MOST_BARS)
        ]
        title = f"p({', '.join(map(show, self.nodes))})"
        return BarChart(title, bars, left_out_note(len(self) - len(bars)))

    def __repr__(self) -> str:
        shown = ", ".join(f"{key!r}: {self[key]:.6g}" for key in islice(self, _MOST_ROWS))
        more = ", …" if len(self) > _MOST_ROWS else ""
        return "{" + shown + more + "}"

    def __str__(self) -> str:
        return "\n".join(self._lines_(_MOST_ROWS))

    def _lines_(self, limit: int) -> list[str]:
        keys = islice(product(*self._states), limit or None)
        rows = [
            [*map(show, key), probability(value)]
            for key, value in zip(keys, self._array.flat, strict=False)
        ]
        lines = aligned([[*map(show, self._nodes), "p"], *rows], indent=0)
        if len(self) > len(rows):
            lines.append(str(Text("list.more", rest=len(self) - len(rows))))
        return lines


def as_markov_network(joint: Distribution) -> MarkovNetwork:
    """The model whose only factor is this distribution."""
    states = dict(zip(joint.nodes, joint._states, strict=True))
    return MarkovNetwork({joint.nodes: joint.array}, states)


def probability(value: float) -> str:
    """A probability to four places, unless that would show a possible state as impossible."""
    return f"{value:.4f}" if value == 0 or value >= 0.00005 else f"{value:.0e}"
