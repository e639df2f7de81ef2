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
from perpend.messages import Text, table
from perpend.models._states import States, find_state, unknown_state

_MOST_ROWS = 64


class Distribution(Mapping[Any, float], Result):
    """Maps a state, or for several nodes a tuple of states, to its probability."""

    __slots__ = ("_array", "_nodes", "_states")

    def __init__(self, nodes: tuple[str, ...], states: Sequence[States], array: Floats) -> None:
        self._nodes, self._states, self._array = nodes, states, array

    @property
    def nodes(self) -> tuple[str, ...]:
        return self._nodes

    @property
    def array(self) -> Floats:
        """The probabilities, with an axis for each node."""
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
        """As JSON values. The probabilities are nested as in `array`."""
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
            Bar(state if isinstance(state, str) else ", ".join(state), chance, f"{chance:.3f}")
            for state, chance in islice(self.items(), 4 * MOST_BARS)
        ]
        title = f"p({', '.join(map(show, self.nodes))})"
        return BarChart(title, bars, left_out_note(len(self) - len(bars)))

    def __repr__(self) -> str:
        shown = ", ".join(f"{key!r}: {self[key]:.6g}" for key in islice(self, _MOST_ROWS))
        return f"{{{shown}{', …' * (len(self) > _MOST_ROWS)}}}"

    def __str__(self) -> str:
        return "\n".join(self._lines(_MOST_ROWS))

    def _lines(self, most: int | None) -> list[str]:
        rows = zip(islice(product(*self._states), most), self._array.flat, strict=False)
        cells = [[*map(show, key), probability(value)] for key, value in rows]
        cut = [str(Text("list.more", rest=len(self) - len(cells)))] * (len(self) > len(cells))
        return table([[*map(show, self._nodes), "p"], *cells], indent=0) + cut


def probability(value: float) -> str:
    """To four places, unless that would show a possible state as impossible."""
    return f"{value:.4f}" if value == 0 or value >= 0.00005 else f"{value:.0e}"
