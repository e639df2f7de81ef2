"""A Bayesian network as BIF, in bnlearn's dialect. An odd name is quoted, as in BIF 0.15."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from perpend.formats._changes import renamed_with_states, report_left_out
from perpend.messages import printable
from perpend.models import BayesianNetwork, factors_of

_IS_BARE = re.compile(r'(?:[^\s,;(){}\[\]|"/]|/(?![/*]))+').fullmatch


def lines(model: BayesianNetwork) -> Iterator[str]:
    factors = factors_of(model)
    report_left_out(model.graph)
    spelt, spelt_states = renamed_with_states(model, _legal, _legal)
    names, states = _words(spelt), [_words(own) for own in spelt_states]
    yield "network unknown {\n}\n"
    for name, own in zip(names, states, strict=True):
        yield f"variable {name} {{\n  type discrete [ {len(own)} ] {{ {', '.join(own)} }};\n}}\n"
    for node, name in enumerate(names):
        parents = factors.scope(node)[:-1]
        given = f" | {', '.join(names[parent] for parent in parents)}" if parents else ""
        yield f"probability ( {name}{given} ) {{\n"
        rows = factors.table(node).reshape(-1, len(states[node]))
        for key, row in zip(product(*(states[parent] for parent in parents)), rows, strict=True):
            start = f"({', '.join(key)})" if parents else "table"
            yield f"  {start} {', '.join(map(repr, row.tolist()))};\n"
        yield "}\n"


def _legal(name: str) -> str:
    """BIF has no escape for a quote or a line break."""
    return printable(name).replace('"', "'")


def _words(names: Sequence[str]) -> list[str]:
    return [name if _IS_BARE(name) else f'"{name}"' for name in names]
