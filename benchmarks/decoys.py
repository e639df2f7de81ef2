"""`select` beside Boruta on public tables with decoys, judged by LightGBM on rows held out."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.boosting import boruta, score, selected
from benchmarks.measure import duration, heading, row, verdict
from benchmarks.public_tables import DECOYS, REPORTED, Public, with_decoys

_FOLDS = 5
_MOST_DECOYS, _MOST_SLOWER = 0.5, 5


class Way(NamedTuple):
    """Means over the folds."""

    gain: float
    """Over all columns: in R² for a number, and in AUC for two classes."""
    features: float
    decoys: float
    seconds: float

    def cells(self) -> list[str]:
        counts = f"{self.features:.1f}", f"{self.decoys:.2f}"
        return [f"{self.gain:+.3f}", *counts, duration(self.seconds)]


def run(networks: Path, tables: tuple[Public, ...] = REPORTED) -> bool:
    heads = [f"{who}{what}" for who in ("", "Boruta's ") for what in Way._fields]
    title = f"Public tables with {DECOYS} decoys, {_FOLDS} folds"
    heading(title, "table", "rows × columns", "all columns", *heads)
    found = []
    with ProcessPoolExecutor() as pool:
        runs = pool.map(partial(_one_table, networks.parent / "tables"), tables)
        for table, (shape, whole, ours, theirs) in zip(tables, runs, strict=True):
            found.append((ours, theirs))
            row(table.source, shape, f"{whole:.3f}", *ours.cells(), *theirs.cells())
    ours, theirs = (Way(*means) for means in np.mean(found, axis=0))
    row("mean", "", "", *ours.cells(), *theirs.cells())
    speeds = [each.seconds / own.seconds for own, each in found]
    speed = statistics.geometric_mean(speeds)
    checks = {
        f"Gain over all columns {ours.gain:+.4f}, at least 0": ours.gain >= 0,
        f"Decoys a table {ours.decoys:.2f}, under {_MOST_DECOYS}": ours.decoys < _MOST_DECOYS,
        f"Speed over Boruta {speed:.1f}× in the geometric mean, at least 1×": speed >= 1,
        f"At worst {min(speeds):.2f}×, at least 1/{_MOST_SLOWER}": _MOST_SLOWER * min(speeds) >= 1,
    }
    print()
    for said, met in checks.items():
        print(f"{said}: {verdict(met)}")
    return all(checks.values())


def _one_table(folder: Path, table: Public) -> tuple[str, float, Way, Way]:
    frame, target, wholes, found = with_decoys(table, folder), table.target, [], []
    with threadpool_limits(1):
        selected(frame[:100], target)
        for fold in range(_FOLDS):
            held = np.arange(len(frame)) % _FOLDS == fold
            train, test = frame[~held], frame[held]
            wholes.append(score(train, test, target, list(frame.columns.drop(target))))
            for way in (selected, boruta):
                start = time.perf_counter()
                names = way(train, target)
                spent, decoys = time.perf_counter() - start, sum("decoy" in n for n in names)
                gain = score(train, test, target, names) - wholes[-1]
                found.append(Way(gain, len(names), decoys, spent))
    ours, theirs = (Way(*np.mean(found[start::2], axis=0)) for start in range(2))
    return f"{len(frame):,} × {frame.shape[1] - DECOYS}", statistics.fmean(wholes), ours, theirs
