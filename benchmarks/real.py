"""Public tables, as they come out: the Sachs network, and selection beside L1."""

import re
import statistics
import warnings
from pathlib import Path

import perpend as pp
from benchmarks.blankets import f1
from benchmarks.measure import heading, row

_TARGETS = {
    "processed.cleveland.data": "Target",
    "german.data": "V21",
    "coronary.csv": "Smoking",
    "marks.csv": "STAT",
    "sachs.2005.discrete.txt": "erk",
}


def run(networks: Path) -> bool:
    tables = networks.parent / "tables"
    text = (networks.parent / "tetrad" / "sachs_consensus.txt").read_text()
    true = pp.graph(re.findall(r"(\w+) --> (\w+)", text.lower()))
    columns = (
        "edges learnt",
        f"of the {len(true.edges)} pairs",
        "settled the same way",
        "the other way",
        "blanket F1",
        "consensus statements rejected",
    )
    heading("The Sachs data beside the consensus network", "data", *columns)
    for kind in ("discrete", "continuous"):
        table = pp.read_table(tables / f"sachs.2005.{kind}.txt")
        edges, report = pp.learn(table).cpdag.edges, pp.falsify(true, table)
        same, turned = (sum(edge[::step] in true.edges for edge in edges) for step in (1, -1))
        pairs = sum((a, "->", b) in true.edges or (b, "->", a) in true.edges for a, _, b in edges)
        score = statistics.fmean(
            f1(pp.select(table, v).features, pp.blanket(true, v)) for v in true.nodes
        )
        row(
            kind,
            len(edges),
            pairs,
            same,
            turned,
            f"{score:.2f}",
            f"{len(report.rejected)} of {len(report.tests)}",
        )

    heading(
        "select --compare: score (features)",
        "table",
        "target",
        "score",
        "blanket",
        "L1",
        "correlation",
        "boosting",
        "all",
        "none",
    )
    for name, target in _TARGETS.items():
        with warnings.catch_warnings(action="ignore", category=pp.PerpendWarning):
            ways = pp.select(pp.read_table(tables / name), target, compare=True).comparison
        cells = (
            f"{w['score']:.3f} ± {w['standard_error']:.3f} ({w['mean_features']:.1f})"
            for w in ways.values()
        )
        row(name, target, ways["all"]["metric"], *cells)
    return True
