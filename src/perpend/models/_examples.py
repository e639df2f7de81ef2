"""The tables of the built-in examples."""

from typing import Any

import numpy as np

from perpend.graphs import example
from perpend.models._bayesian import BayesianNetwork
from perpend.models._markov import MarkovNetwork
from perpend.models._random import tables_on
from perpend.models._states import numbered

_CHANCES: dict[str, dict[str, Any]] = {
    "chain": {"rain": 0.3, "wet | rain": [0.1, 0.9], "slip | wet": [0.05, 0.4]},
    "fork": {"income | age": [0.2, 0.6], "age": 0.4, "health | age": [0.9, 0.5]},
    "collider": {"quake": 0.1, "shake | quake, truck": [0.01, 0.9, 0.9, 0.99], "truck": 0.1},
    "diamond": {
        "A": 0.4,
        "B | A": [0.2, 0.7],
        "C | A": [0.3, 0.9],
        "D | B, C": [0.05, 0.6, 0.7, 0.95],
        "E | D": [0.1, 0.8],
    },
    "melon": {
        "i1": 0.6,
        "i2": 0.5,
        "i3 | i1": [0.2, 0.8],
        "i4 | i1, i2": [0.1, 0.6, 0.7, 0.95],
        "i5 | i2": [0.3, 0.9],
    },
}

# The chance of "yes", with the parents' "yes" first. From Lauritzen and Spiegelhalter (1988).
_ASIA: dict[str, list[float]] = {
    "asia": [0.01],
    "tub | asia": [0.05, 0.01],
    "smoke": [0.5],
    "lung | smoke": [0.1, 0.01],
    "bronc | smoke": [0.6, 0.3],
    "either | lung, tub": [1, 1, 1, 0],
    "xray | either": [0.98, 0.05],
    "dysp | bronc, either": [0.9, 0.8, 0.7, 0.1],
}


def example_model(name: str) -> BayesianNetwork | MarkovNetwork:
    """A built-in example with its tables. The names are those of `example`.

    Asia has its published tables, and the states "yes" and "no". The others have "0" and "1".
    """
    g, key = example(name), str(name).lower()
    if key == "asia":
        rows = {
            family: [{"yes": p, "no": round(1 - p, 2)} for p in ps] for family, ps in _ASIA.items()
        }
        return BayesianNetwork(rows)
    if key in _CHANCES:
        return BayesianNetwork(_CHANCES[key])
    model = tables_on(g, [numbered(2)] * len(g.nodes))
    values = model._factors.values
    if isinstance(model, MarkovNetwork):  # Neighbouring pixels like to agree.
        values[:] = np.resize([1.5, 1, 1, 1.5], len(values))
    else:  # After z1 come x1, z2, x2, ...: a reading is right 4 times in 5, a state stays 9 in 10.
        values[:2] = 0.5
        values[2:] = np.resize([0.8, 0.2, 0.2, 0.8, 0.9, 0.1, 0.1, 0.9], len(values) - 2)
    return model
