"""A Bayesian network as BIF, in bnlearn's dialect. An odd name is quoted, as in BIF 0.15."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from perpend._support.names import listing
from perpend.errors import warn
from perpend.formats._changes import renamed_with_states, report_left_out
from perpend.messages import Text, printable
from perpend.models import BayesianNetwork, factors_of

_IS_BARE = re.compile(r'(?:[^\s,;(){}\[\]|"/]|/(?![/*]))+').fullmatch
_IS_WORD = re.compile(r"\w+").fullmatch


def lines(model: BayesianNetwork) -> Iterator[str]:
    """The text of the file, in pieces."""
    factors = factors_of(model)
    report_left_out(model.graph)
    spelt, spelt_states = renamed_with_states(model, _legal)
    _warn_of_odd_names(spelt, spelt_states)
    names, states = _words(spelt), [_words(own) for own in spelt_states]
    yield "network unknown {\n}\n"
    for name, own in zip(names, states, strict=True):
        yield f"variable {name} {{\n  type discrete [ {len(own)} ] {{ {', '.join(own)} }};\n}}\n"
    for node, name in enumerate(names):
        parents = factors.scope(node)[:-1]
        given = f" | {', '.join(names[parent] for parent in parents)}" if parents else ""
        yield f"probability ( {name}{given} ) {{\n"
        rows = factors.array(node).reshape(-1, len(states[node]))
        for key, row in zip(product(*(states[parent] for parent in parents)), rows, strict=True):
            start = f"({', '.join(key)})" if parents else "table"
            yield f"  {start} {', '.join(map(repr, row.tolist()))};\n"
        yield "}\n"


def _legal(name: str) -> str:
    """BIF has no escape for a quote or a line break."""
    return printable(name).replace('"', "'")


def _warn_of_odd_names(names: list[str], states: list[list[str]]) -> None:
    """Other programs read no quoted name, and bnlearn no punctuation in a variable's name."""
    odd = [name for name in names if not _IS_WORD(name)]
    odd += [state for own in states for state in own if not _IS_BARE(state)]
    if odd:
        warn(Text("bif.odd_names", names=listing(list(dict.fromkeys(odd)), 12)))


def _words(names: Sequence[str]) -> list[str]:
    return [name if _IS_BARE(name) else f'"{name}"' for name in names]
