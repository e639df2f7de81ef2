"""The tables that structure learning is measured on, and bnlearn at work on one of them."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import perpend as pp

NETWORKS = "alarm", "child", "insurance", "hepar2", "win95pts", "hailfinder", "andes"
SEEDS = 0, 1, 2
TUNING_SEEDS = 100, 101

Ask = Callable[..., tuple[float, list[str]]]


@cache
def model_of(networks: Path, name: str) -> pp.BayesianNetwork:
    return pp.read_model(networks / f"{name}.bif.gz")


def drawn(networks: Path, name: str, rows: int, seed: int) -> pd.DataFrame:
    """With shuffled columns, plain names for the states, and no constant, which bnlearn refuses."""
    frame = pd.DataFrame(pp.sample(model_of(networks, name), rows, seed)).astype("category")
    frame = frame[np.random.default_rng(seed).permutation(frame.columns)]
    frame = frame.loc[:, frame.nunique() > 1]
    return frame.apply(lambda c: c.cat.rename_categories([f"s{k}" for k in range(c.nunique())]))


@cache
def has_bnlearn() -> bool:
    probe = ["Rscript", "-e", "library(bnlearn)"]
    if shutil.which("Rscript") and not subprocess.run(probe, capture_output=True).returncode:
        return True
    print("\nSkipping what needs bnlearn: there is no Rscript with that package.")
    return False


@contextmanager
def saved(frame: pd.DataFrame) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(file := Path(folder, "table.csv"), index=False)
        yield file


@contextmanager
def bnlearn_on(file: Path) -> Iterator[Ask]:
    command = ["Rscript", Path(__file__).with_name("bnlearn.R"), file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as r:

        def ask(*words: str) -> tuple[float, list[str]]:
            print(*words, sep="\t", file=r.stdin, flush=True)
            spent, *values = r.stdout.readline().split()
            return float(spent), values

        yield ask


def tabu_graph(ask: Ask, frame: pd.DataFrame, resample: int | None = None) -> pp.Graph:
    """On all rows, or on the bootstrap sample with this seed."""
    _, ends = ask("tabu") if resample is None else ask("resampled", str(resample))
    return pp.graph(zip(ends[::2], ends[1::2], strict=True), nodes=list(frame))
