"""A Bayesian network as BIF, in bnlearn's dialect. An odd name is quoted, as in BIF 0.15."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from perpend.errors import warn
from perpend.graphs import listing, show
from perpend.messages import Text, printable
from perpend.models import BayesianNetwork

_IS_BARE = re.compile(r'(?:[^\s,;(){}\[\]|"/]|/(?![/*]))+').fullmatch


def bif_lines(model: BayesianNetwork) -> Iterator[str]:
    graph, factors = model.graph, model._factors
    if flagged := graph._in_order(frozenset().union(*graph._flags.values())):
        warn(Text("write.flags", names=listing(flagged, 12)))
    names, states = _words(model.nodes), [_words(each) for each in model._states]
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


def _words(names: Sequence[str]) -> list[str]:
    """BIF has no escape for a quote or a line break, so a name with one is changed."""
    taken, words = set(names), []
    for name in names:
        word = printable(name).replace('"', "'")
        if word != name:
            while word in taken:
                word += "_"
            taken.add(word)
            warn(Text("write.renamed", name=show(name), new=show(word)))
        words.append(word if _IS_BARE(word) else f'"{word}"')
    return words
