"""The states and CPTs of a BIF network.

    variable x { type discrete [ 2 ] { yes, no }; }
    probability ( x | a, b ) { (yes, no) 0.1, 0.9;  default 0.5, 0.5; }
    probability ( x | a, b ) { table 0.1 0.5 0.5 0.5 0.9 0.5 0.5 0.5; }

Rows are keyed by the names of states, in any order. After the keyword `table`, the child changes
slowest.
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
_OTHER_ROWS = -1


def bif_model(file: Bif) -> BayesianNetwork:
    """The network in a file whose blocks have been found."""
    text, variables, families = file.text, file.variables, file.families
    if not variables:
        raise PerpendError(Text("graph.empty"))
    index = {name: place for place, name in enumerate(variables)}
    states = [_states(text, block) for block in variables.values()]
    cpts, cells = [], 0
    for name, block in variables.items():
        if name not in families:
            raise error_at(text, block.words[0].start, Text("declared.no_cpt", name=show(name)))
        cpt = _CptBlock(text, families[name], index, states)
        cpts.append(cpt)
        cells += cpt.rows * cpt.width
        try:
            check_scope(len(cpt.scope))
            check_cells(cells, Text("what.cpts"))
        except PerpendError as error:
            raise cpt.error_at_head(error) from None

    value_cuts = cuts_of([cpt.rows * cpt.width for cpt in cpts])
    values = np.empty(value_cuts[-1])
    for cpt, start, stop in zip(cpts, value_cuts.data, value_cuts[1:].data, strict=False):
        cpt.read_into(values[start:stop].reshape(cpt.rows, cpt.width))
    sizes = np.array([len(each) for each in states], np.int64)
    scope_cuts = cuts_of([len(cpt.scope) for cpt in cpts])
    scopes = np.array([node for cpt in cpts for node in cpt.scope], np.int64)
    factors = Factors(sizes, scope_cuts, scopes, value_cuts, values)
    try:
        return network_of(index, states, factors, file.marks())
    except RowFault as fault:
        node, row, cause = fault.args
        raise cpts[node].error_in_row(row, cause) from None


def _body(text: str, block: Block) -> str:
    """The text between a block's braces, with comments blanked out so that places stay the same."""
    body = text[block.start : block.stop]
    if "//" in body or "/*" in body:
        return _QUOTED_OR_COMMENT.sub(lambda match: match[1] or " " * len(match[0]), body)
    return body


def _names(text: str, wanted: int) -> list[str]:
    """A list of states. Spaces separate them as commas do, unless only commas give `wanted`."""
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
        cause = Text("bif.states", name=show(name), said=wanted, found=len(names))
        raise error_at(text, place, cause)
    try:
        return declared(name, names)
    except PerpendError as error:
        raise error_at(text, place, error) from None


class _CptBlock:
    """A probability block, which is read into an array with a row for each state of the parents.

    Its *entries* are keyed rows, defaults, whole CPTs and properties. They are known by their
    numbers, and their places in the file are looked up only for an error.
    """

    def __init__(
        self, text: str, block: Block, index: dict[str, int], states: list[States]
    ) -> None:
        self._text, self._block, self._index, self._states = text, block, index, states
        child, *parents = (index[word.text] for word in block.words)
        self.scope = [*parents, child]
        self.rows, self.width = math.prod(len(states[p]) for p in parents), len(states[child])
        self._entry_of: dict[int, int] = {}
        """The entry of each row that has one of its own, and that of `_OTHER_ROWS`."""

    def read_into(self, cpt: Floats) -> None:
        entries = _ENTRY.findall(_body(self._text, self._block))
        usual = self._usual_keys() if self.rows <= len(entries) else {}
        entry_of = self._entry_of
        keyed_cells: list[str] = []
        other_rows: Floats | None = None
        row: int | None
        for entry, (key, keyword, text, stray) in enumerate(entries):
            if stray:
                cause = Text("syntax.expected", what=Text("bif.an_entry"), found=stray[:60])
                raise self._error(entry, cause)
            if not (key or keyword or text):  # A property, or the end.
                continue
            if keyword:
                row = _OTHER_ROWS
            elif (row := usual.get(key)) is None:
                row = self._row(entry, key)
            is_whole = keyword.lower() == "table"
            follows_whole = other_rows is not None and other_rows.size > self.width
            if row in entry_of or (is_whole and entry_of) or follows_whole:
                raise self._error(entry, Text("row.twice", row=self._label(max(row, 0))))
            cells = text.replace(",", " ").split()
            wanted = cpt.size if is_whole else self.width
            if len(cells) != wanted:
                cause = Text("bif.count", name=self._shown_name(), found=len(cells), wanted=wanted)
                raise self._error(entry, cause)
            entry_of[row] = entry
            if keyword:
                other_rows = self._numbers(cells).reshape(self.width, -1).T
            else:
                keyed_cells += cells

        if other_rows is not None:
            cpt[:] = other_rows
        elif len(entry_of) < self.rows:
            raise self._error_of_missing_row()
        if keyed_cells:
            keyed_rows = [row for row in entry_of if row != _OTHER_ROWS]
            cpt[keyed_rows] = self._numbers(keyed_cells).reshape(-1, self.width)

    def _error_of_missing_row(self) -> PerpendError:
        label = self._label(next(row for row in count() if row not in self._entry_of))
        if _NOISY.search(_body(self._text, self._block)):
            return self.error_at_head(Text("bif.noisy_max", row=label))
        return self.error_at_head(Text("row.missing", row=label))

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
                    cause = Text("bif.number", name=self._shown_name(), found=cell[0][:60])
                    place = self._block.start + entry.start("numbers") + cell.start()
                    raise error_at(self._text, place, cause) from None
        raise AssertionError("numpy refused what Python takes for numbers")

    def _shown_name(self) -> str:
        return show(self._block.words[0].text)

    def _label(self, row: int) -> str:
        return row_label(list(self._index), self._states, self.scope, row)

    def _error(self, entry: int, cause: object) -> PerpendError:
        found = next(islice(_ENTRY.finditer(_body(self._text, self._block)), entry, None))
        place = found.end() - len(found[0].lstrip().lstrip("; \t\n"))
        return error_at(self._text, self._block.start + place, cause)

    def error_at_head(self, cause: object) -> PerpendError:
        return error_at(self._text, self._block.words[0].start, cause)

    def error_in_row(self, row: int, cause: object) -> PerpendError:
        return self._error(self._entry_of[row if row in self._entry_of else _OTHER_ROWS], cause)
