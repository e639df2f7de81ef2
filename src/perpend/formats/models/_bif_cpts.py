"""The states and tables of a BIF network.

    variable x { type discrete [ 2 ] { yes, no }; }
    probability ( x | a, b ) { (yes, no) 0.1, 0.9;  default 0.5, 0.5; }
    probability ( x | a, b ) { table 0.1 0.5 0.5 0.5 0.9 0.5 0.5 0.5; }

Rows are keyed by the names of states, in any order. In a `table` the child changes slowest.
"""

import math
import re
from itertools import count, islice, product

import numpy as np

from perpend._support.arrays import Floats
from perpend._support.names import show
from perpend._support.text_positions import error_at
from perpend.errors import PerpendError
from perpend.formats.models._bif import COMMENT, Bif, Block
from perpend.messages import Text
from perpend.models import (
    BayesianNetwork,
    Factors,
    RowFault,
    States,
    check_cells,
    check_scope,
    cuts_of,
    declared,
    network_of,
    row_label,
    state_index,
)

_QUOTED = r'"[^"\n]*+"'
_QUOTED_OR_COMMENT = re.compile(rf"({_QUOTED})|{COMMENT}")
_TYPE = re.compile(
    rf"\btype\s++discrete\s*+\[\s*+([0-9]{{1,9}})\s*+\]\s*+\{{((?:{_QUOTED}|[^}}])*+)\}}",
    re.IGNORECASE,
)
_STATE = re.compile(rf'{_QUOTED}|[^\s,"]++')
_ENTRY = re.compile(
    rf"[\s;]*+(?:(?:\((?P<key>(?:[^)\"]++|{_QUOTED})*+)\)|(?P<word>(?i:table|default))\b)"
    rf"(?P<numbers>[^;(]*+)|(?i:property)\b(?:{_QUOTED}|[^;\n])*+|(?P<other>[^\s;]++)|\Z)"
)
_NUMBER = re.compile(r"[^\s,]++")
_NOISY = re.compile(r"property\s+function\s+max")


def bif_model(file: Bif) -> BayesianNetwork:
    text, variables, families = file.text, file.variables, file.families
    if not variables:
        raise PerpendError(Text("graph.empty"))
    index = {name: place for place, name in enumerate(variables)}
    states = [_states(text, block) for block in variables.values()]
    tables, cells = [], 0
    for name, block in variables.items():
        if name not in families:
            raise error_at(text, block.words[0].start, Text("declared.no_table", name=show(name)))
        tables.append(_Table(text, families[name], index, states))
        cells += tables[-1].rows * tables[-1].width
        try:
            check_scope(len(tables[-1].scope))
            check_cells(cells, Text("what.tables"))
        except PerpendError as error:
            raise tables[-1].error_at_head(error) from None

    value_cuts = cuts_of([table.rows * table.width for table in tables])
    values = np.empty(value_cuts[-1])
    for table, start, stop in zip(tables, value_cuts.data, value_cuts[1:].data, strict=False):
        table.read_into(values[start:stop].reshape(table.rows, table.width))
    scopes = np.array([node for table in tables for node in table.scope], np.int64)
    sizes = np.array([len(each) for each in states], np.int64)
    factors = Factors(sizes, cuts_of([len(t.scope) for t in tables]), scopes, value_cuts, values)
    try:
        return network_of(index, states, factors, file.marks())
    except RowFault as fault:
        node, row, cause = fault.args
        raise tables[node].error_in_row(row, cause) from None


def _body(text: str, block: Block) -> str:
    """With each comment blanked out, so that places stay as they are."""
    body = text[block.start : block.stop]
    if "//" in body or "/*" in body:
        return _QUOTED_OR_COMMENT.sub(lambda match: match[1] or " " * len(match[0]), body)
    return body


def _names(text: str, wanted: int) -> list[str]:
    """Spaces part names as commas do, unless only the commas give the number that is `wanted`."""
    names = _STATE.findall(text)
    if len(names) != wanted and text.count(",") + 1 == wanted:
        names = [name.strip() for name in text.split(",")]
    return [name.strip('"') for name in names]


def _states(text: str, block: Block) -> States:
    name, start = block.words[0]
    found = _TYPE.search(_body(text, block))
    if found is None:
        raise error_at(text, start, Text("bif.no_type", name=show(name)))
    wanted, place = int(found[1]), block.start + found.start()
    names = _names(found[2], wanted)
    if len(names) != wanted:
        raise error_at(
            text, place, Text("bif.states", name=show(name), said=wanted, found=len(names))
        )
    try:
        return declared(name, names)
    except PerpendError as error:
        raise error_at(text, place, error) from None


class _Table:
    """Its entries are numbered in the order of the file. An error finds their places anew."""

    def __init__(
        self, text: str, block: Block, index: dict[str, int], states: list[States]
    ) -> None:
        self._text, self._block, self._index, self._states = text, block, index, states
        child, *parents = (index[word.text] for word in block.words)
        self.scope = [*parents, child]
        self.rows, self.width = math.prod(len(states[p]) for p in parents), len(states[child])
        self._entry_of: dict[int, int] = {}
        """For each row that has an entry of its own; -1 stands for all the others."""

    def read_into(self, table: Floats) -> None:
        entries = _ENTRY.findall(_body(self._text, self._block))
        usual = self._usual_keys() if self.rows <= len(entries) else {}
        entry_of, numbers, rest = self._entry_of, [], None
        for entry, (key, word, text, other) in enumerate(entries):
            cells = text.replace(",", " ").split()
            if other:
                raise self._error(
                    entry, Text("syntax.expected", what=Text("bif.an_entry"), found=other[:60])
                )
            if not (key or word or text):
                continue
            row = -1 if word else usual[key] if key in usual else self._row(entry, key)
            whole = word.lower() == "table"
            if (
                row in entry_of
                or (whole and entry_of)
                or (rest is not None and rest.size > self.width)
            ):
                raise self._error(entry, Text("row.twice", row=self._label(max(row, 0))))
            if len(cells) != (wanted := table.size if whole else self.width):
                blanks = {
                    "name": show(self._block.words[0].text),
                    "found": len(cells),
                    "wanted": wanted,
                }
                raise self._error(entry, Text("bif.count", **blanks))
            entry_of[row] = entry
            if word:
                rest = self._numbers(cells).reshape(self.width, -1).T
            else:
                numbers += cells
        if rest is not None:
            table[:] = rest
        elif len(entry_of) < self.rows:
            absent = next(row for row in count() if row not in entry_of)
            key = (
                "bif.noisy_max" if _NOISY.search(_body(self._text, self._block)) else "row.missing"
            )
            raise self.error_at_head(Text(key, row=self._label(absent)))
        if numbers:
            table[[row for row in entry_of if row >= 0]] = self._numbers(numbers).reshape(
                -1, self.width
            )

    def _usual_keys(self) -> dict[str, int]:
        """Each row's key as bnlearn spells it, which spares taking the key apart."""
        keys = map(", ".join, product(*(self._states[parent] for parent in self.scope[:-1])))
        return dict(zip(keys, count(), strict=False))

    def _row(self, entry: int, key: str) -> int:
        parents, (child, *words) = self.scope[:-1], self._block.words
        names, row = _names(key, len(parents)), 0
        if len(names) != len(parents):
            raise self._error(entry, Text("row.key", node=show(child.text), count=len(parents)))
        try:
            for parent, word, name in zip(parents, words, names, strict=True):
                known = self._states[parent]
                row = row * len(known) + state_index(word.text, known, name)
        except PerpendError as error:
            raise self._error(entry, error) from None
        return row

    def _numbers(self, cells: list[str]) -> Floats:
        try:
            return np.array(cells, np.float64)
        except ValueError:
            pass
        for entry in _ENTRY.finditer(_body(self._text, self._block)):
            for cell in _NUMBER.finditer(entry["numbers"] or ""):
                try:
                    float(cell[0])
                except ValueError:
                    cause = Text(
                        "bif.number", name=show(self._block.words[0].text), found=cell[0][:60]
                    )
                    place = self._block.start + entry.start("numbers") + cell.start()
                    raise error_at(self._text, place, cause) from None
        raise AssertionError("numpy refused what Python takes for numbers")

    def _label(self, row: int) -> str:
        return row_label(list(self._index), self._states, self.scope, row)

    def _error(self, entry: int, cause: object) -> PerpendError:
        found = next(islice(_ENTRY.finditer(_body(self._text, self._block)), entry, None))
        place = found.end() - len(found[0].lstrip().lstrip("; \t\n"))
        return error_at(self._text, self._block.start + place, cause)

    def error_at_head(self, cause: object) -> PerpendError:
        return error_at(self._text, self._block.words[0].start, cause)

    def error_in_row(self, row: int, cause: object) -> PerpendError:
        return self._error(self._entry_of[row if row in self._entry_of else -1], cause)
