"""The structure of a BIF network, in the dialects of bnlearn, JavaBayes and aGrUM.

    network name { ... }
    variable name { ... }
    probability ( child | parent, parent ) { ... }

Names may be quoted, commas are white space, the bar is optional, and comments go anywhere. The
bodies of the blocks are skipped, by a pattern that minds only braces, quotes and comments.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from perpend._support.names import show, suggestion
from perpend._support.numerals import NUMERAL, plain_number
from perpend._support.text_positions import error_at
from perpend.errors import PerpendError
from perpend.formats.models._families import graph_of_families
from perpend.graphs import Graph, Marks
from perpend.messages import Text

COMMENT = r"//[^\n]*+|/\*(?s:.*?)\*/"
_SPACE = rf"(?:[\s,;]++|{COMMENT})*+"
_NAME = r'"[^"\n]*+"|(?:[^\s,;(){}|"/]|/(?![/*]))++'
_TOKEN = re.compile(rf"{_SPACE}(?:(?P<name>{_NAME})|(?P<other>(?s:.)|\Z))")
_TO_BRACE = re.compile(rf'(?:[^{{}}"/]++|"[^"\n]*+"|{COMMENT}|"|/(?!\*))*+')
_COORDINATE = rf"\s*+({NUMERAL})\s*+"
_POSITION = re.compile(rf"\bposition\s*+=\s*+\({_COORDINATE},{_COORDINATE}\)")
_OPENING = re.compile(
    rf"{_SPACE}(?:network|variable)\b{_SPACE}(?:{_NAME})?{_SPACE}\{{{_SPACE}"
    rf"(?:\}}{_SPACE}variable\b|property\b|type\s+discrete\b)",
    re.IGNORECASE,
)


class _Word(NamedTuple):
    text: str
    start: int


class Block(NamedTuple):
    """A variable block or a probability block."""

    words: list[_Word]
    """The names in its head."""
    start: int
    stop: int
    """Where the text between its braces starts and stops."""


def looks_like_bif(text: str) -> bool:
    """Whether a text opens as a BIF file does."""
    return bool(_OPENING.match(text))


def declarations(text: str) -> tuple[dict[str, Block], dict[str, Block]]:
    """By name, the variable blocks and the probability blocks, which name only those variables."""
    found: dict[str, dict[str, Block]] = {"variable": {}, "probability": {}}
    for keyword, block in _Scanner(text).blocks():
        name, start = block.words[0]
        if found[keyword].setdefault(name, block) is not block:
            raise error_at(text, start, Text("bif.twice", block=keyword, name=show(name)))
    variables, families = found.values()
    for block in families.values():
        seen = set()
        for name, start in block.words:
            if name not in variables:
                hint = suggestion(name, variables)
                raise error_at(text, start, Text("declared.not", name=show(name), hint=hint))
            if name in seen:
                raise error_at(text, start, Text("declared.repeated", name=show(name)))
            seen.add(name)
    return variables, families


class Bif:
    """The blocks of a BIF file, from which its graph or its model can be had."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.variables, self.families = declarations(text)

    def marks(self) -> Marks:
        """The positions that the variables' properties give."""
        marks = Marks()
        if "position" not in self.text:
            return marks
        for name, block in self.variables.items():
            if place := _POSITION.search(self.text, block.start, block.stop):
                x, y = map(plain_number, place.groups())
                if x is not None and y is not None:
                    marks.positions[name] = x, y
        return marks

    def build(self) -> Graph:
        """The graph, for which no CPT is read."""
        parents = {
            child: [word.text for word in block.words[1:]] for child, block in self.families.items()
        }
        return graph_of_families(self.variables, parents, self.marks())

    def model(self) -> object:
        """The network with its CPTs. Only this loads the package `models`."""
        from perpend.formats.models._bif_cpts import bif_model

        return bif_model(self)


class _Scanner:
    """Reads the heads of the blocks, one token ahead."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._end = 0
        self._advance()

    def blocks(self) -> Iterator[tuple[str, Block]]:
        """The keyword of each variable and probability block, with the block."""
        while self._token:
            keyword = self._token.lower()
            if keyword not in ("network", "variable", "probability"):
                raise self._expected(Text("bif.a_block"))
            self._advance()
            if keyword == "network":
                while self._is_name:
                    self._advance()
                self._skip_body()
            else:
                words = [self._name()] if keyword == "variable" else self._family()
                if keyword == "variable" and self._is_name and self._token.isalpha():
                    cause = Text("declared.space", name=f"{words[0].text} {self._token}"[:60])
                    raise error_at(self._text, words[0].start, cause)
                yield keyword, Block(words, *self._skip_body())

    def _advance(self) -> None:
        match = _TOKEN.match(self._text, self._end)
        assert match is not None  # `other` matches anything.
        kind = match.lastgroup or ""
        self._token, self._is_name = match[kind], kind == "name"
        self._start, self._end = match.span(kind)

    def _expected(self, what: object) -> PerpendError:
        found = self._token[:60] or Text("syntax.the_end")
        place = self._start if self._token else len(self._text.rstrip())
        return error_at(self._text, place, Text("syntax.expected", what=what, found=found))

    def _require(self, token: str) -> None:
        if self._token != token:
            raise self._expected(token)

    def _name(self) -> _Word:
        word = _Word(self._token.strip('"'), self._start)
        if not (self._is_name and word.text):
            raise self._expected(Text("syntax.a_name"))
        self._advance()
        return word

    def _family(self) -> list[_Word]:
        """The child and then its parents."""
        self._require("(")
        self._advance()
        words = [self._name()]
        if self._token == "|":
            self._advance()
        while self._is_name:
            words.append(self._name())
        self._require(")")
        self._advance()
        return words

    def _skip_body(self) -> tuple[int, int]:
        """Pass over a block's body, and return where it starts and stops."""
        self._require("{")
        start, depth = self._end, 1
        while depth:
            match = _TO_BRACE.match(self._text, self._end)
            assert match is not None  # It may be empty.
            self._end = match.end() + 1
            brace = self._text[match.end() : self._end]
            if brace not in ("{", "}"):
                raise error_at(self._text, self._start, Text("syntax.unclosed", text="{"))
            depth += 1 if brace == "{" else -1
        stop = self._end - 1
        self._advance()
        return start, stop
