"""How many of the arrows that `learn` calls settled are true causes, on the synthetic suite."""

from collections import Counter
from pathlib import Path

from threadpoolctl import threadpool_limits

import perpend as pp
from benchmarks.measure import heading, row, verdict
from benchmarks.synthetic import FAMILIES, synthetic

_LEAST, _JUDGED = 0.9, ("additive", "mixed")
_SEEDS, _ROWS = (0, 1, 2), 2_000
_WIDTHS = {100: _SEEDS, 1_000: _SEEDS[:1]}


def run(networks: Path) -> bool:
    met = []
    for columns, seeds in _WIDTHS.items():
        narrow = columns == min(_WIDTHS)  # BIC takes over ten minutes on the wide mixed table.
        heads = ["settled arrows that are true", "with the doubtful", "true arrows settled"]
        if narrow:
            heads.append("by BIC")
        heading(f"learn, {_ROWS:,} rows, {columns:,} columns", "family", *heads)
        for family in FAMILIES if narrow else _JUDGED:
            with threadpool_limits(1):
                ours = _counts(family, columns, seeds, "auto")
                bic = _counts(family, columns, seeds, "bic") if narrow else None
            share = ours["right"] / ours["settled"]
            cell = f"{share:.1%}"
            if family in _JUDGED:
                met.append(share >= _LEAST)
                cell += f" ({_LEAST:.0%}, {verdict(met[-1])})"
            others = [ours["right arrows"] / ours["arrows"], ours["right"] / ours["true"]]
            if bic:
                others.append(bic["right"] / bic["settled"])
            row(family, cell, *(f"{each:.1%}" for each in others))
    return all(met)


def _counts(family: str, columns: int, seeds: tuple[int, ...], score: str) -> Counter[str]:
    counts = Counter[str]()
    for seed in seeds:
        frame, graph = synthetic(family, columns, _ROWS, seed)
        learned, true = pp.learn(frame, score=score), {(a, b) for a, _, b in graph.edges}
        arrows = {(a, b) for a, mark, b in learned.cpdag.edges if mark == "->"}
        settled = arrows - {*learned.doubtful}
        sets = {"true": true, "arrows": arrows, "settled": settled}
        sets |= {"right": settled & true, "right arrows": arrows & true}
        counts.update({name: len(each) for name, each in sets.items()})
    return counts
