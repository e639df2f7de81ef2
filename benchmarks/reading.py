"""Each model reader beside pyAgrum's on munin2, and on ten times the file."""

import tempfile
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

import pyagrum

import perpend as pp
from benchmarks.measure import duration, heading, in_turn, row, verdict

_SUFFIXES = ".bif", ".bifxml", ".net", ".xdsl", ".uai"
_MOST_GROWTH = 12


def run(networks: Path) -> bool:
    model = pp.read_model(networks / "munin2.bif.gz")
    small, large = _copies(model, 1), _copies(model, 10)
    columns = (
        "format",
        "Perpend",
        "pyAgrum",
        "speed (1×)",
        "tenfold: time",
        f"memory ({_MOST_GROWTH}×)",
    )
    heading("Reading munin2", *columns)
    met = []
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        for suffix in _SUFFIXES:
            one, ten = (Path(folder, name + suffix) for name in ("one", "ten"))
            pp.write(small, one)
            pp.write(large, ten)
            read_one, read_ten = (partial(pp.read_model, file) for file in (one, ten))
            ours, theirs = in_turn(read_one, partial(pyagrum.loadBN, str(one)), 9)
            short, long = in_turn(read_one, read_ten, 7)
            ratios = theirs / ours, long / short, _peak(read_ten) / _peak(read_one)
            met += [ratios[0] >= 1, ratios[1] <= _MOST_GROWTH, ratios[2] <= _MOST_GROWTH]
            cells = (f"{r:.1f}×, {verdict(m)}" for r, m in zip(ratios, met[-3:], strict=True))
            row(suffix, duration(ours), duration(theirs), *cells)
    return all(met)


def _copies(model: pp.BayesianNetwork, count: int) -> pp.BayesianNetwork:
    cpts, states = {}, {}
    for copy in range(count):
        for node in model.nodes:
            parents = tuple(f"{parent}_{copy}" for parent in model.parents(node))
            cpts[f"{node}_{copy}", parents] = model.table(node)
            states[f"{node}_{copy}"] = model.states[node]
    return pp.BayesianNetwork(cpts, states)


def _peak(read: partial) -> int:
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
