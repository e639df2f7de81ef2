"""The reader of Hugin's NET language. In a CPT the child changes fastest, then the last parent.

    net { ... }
    node x { states = ("yes" "no"); position = (10 20); }
    potential ( x | a b ) { data = (((0.1 0.9) ...)); }      % Parentheses only group.

Hugin's own program leaves out the `net` block, and wraps the others in `class NAME { ... }`, with
the network's attributes among them. One such class without instances is an ordinary network.
"""

import re
from functools import partial
from itertools import compress, pairwise

import numpy as np

from perpend._support.arrays import Floats
from perpend._support.names import listing, show
from perpend._support.text_positions import error_at
from perpend.errors import PerpendError, warn
from perpend.formats.models._declared import Declared, ErrorAt
from perpend.formats.models._numbers import numbers_in
from perpend.formats.models._original_names import NAME_NOTE, STATES_NOTE
from perpend.messages import Text
from perpend.models import ROW_TOLERANCE, Factors, States, numbered

_COMMENT = r"%[^\n]*+"
_SPACE = rf"(?:\s++|{_COMMENT})*+"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_HEAD = re.compile(rf'{_SPACE}(?:((?:[^{{}}";%=]++|{_COMMENT})*+)\{{|\Z)')
"""The words before a block's opening brace; or else the end of the text."""
_ATTRIBUTE = re.compile(
    rf'{_SPACE}(?:([\w.]++){_SPACE}=((?:[^;"%{{}}]++|{_STRING}|{_COMMENT})*+);|\}})'
)
"""A name and its value; or else the closing brace of their block."""
_INSTANCE = re.compile(rf"{_SPACE}(instance)\s")
_POTENTIAL = re.compile(r"potential\s*+\(([^|()]*+)(?:\|([^|()]*+))?\)\s*+")
_ITEM = re.compile(rf'{_COMMENT}|({_STRING}|[^\s()"%]++)')
_COMMENTS = re.compile(_COMMENT)
_SPACES = re.compile(_SPACE)

_KINDS = {
    "node": "chance",
    "discrete node": "chance",
    "continuous node": "continuous",
    "decision": "decision",
    "discrete decision": "decision",
    "utility": "utility",
    "function": "function",
    "discrete function": "function",
}
"""The kind of a node, by the words before its name."""

Body = dict[str, re.Match[str]]
"""The attributes of a block, by name."""


def read(text: str) -> Declared:
    """The declarations in a NET file."""
    if re.match(r"\s*\*(?i:vertices|network)", text):
        raise PerpendError(Text("file.unsupported", what="Pajek"))
    return _Net(text)


class _Net(Declared):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        place, has_class = 0, False
        while (head := self._head(place))[1] is not None:
            if _words(head)[:1] != ["class"]:
                place = self._read_block(head)
            elif has_class:
                raise self._refusal_of_classes(head.start(1))
            else:
                place, has_class = self._read_class(head), True

    def _head(self, place: int) -> re.Match[str]:
        if instance := _INSTANCE.match(self._text, place):
            raise self._refusal_of_classes(instance.start(1))
        head = _HEAD.match(self._text, place)
        if head is None:
            raise _expected(self._text, place, Text("net.a_block"))
        return head

    def _refusal_of_classes(self, place: int) -> PerpendError:
        return error_at(self._text, place, Text("file.unsupported", what=Text("what.classes")))

    def _read_class(self, opening: re.Match[str]) -> int:
        """Read the blocks of a class, pass over its attributes, and return where it ends."""
        place = opening.end()
        while True:
            if attribute := _ATTRIBUTE.match(self._text, place):
                place = attribute.end()
                if attribute[1] is None:
                    return place
                continue
            head = self._head(place)
            if head[1] is None:
                raise error_at(self._text, opening.end() - 1, Text("syntax.unclosed", text="{"))
            place = self._read_block(head)

    def _read_block(self, head: re.Match[str]) -> int:
        """Read a net, node or potential block, and return where it ends."""
        words, at_head = _words(head), partial(error_at, self._text, head.start(1))
        body, end = _body(self._text, head.end())
        kind = _KINDS.get(" ".join(words[:-1]))
        if family := _POTENTIAL.fullmatch(" ".join(words)):
            if len(family[1].split()) != 1:
                raise at_head(Text("file.unsupported", what=Text("what.chain_graph")))
            child, parents = family[1].strip(), (family[2] or "").split()
            self.family(child, parents, partial(self._cpt, child, body, at_head), at_head)
        elif kind is not None:
            self._read_node(words[-1], kind, body, at_head)
        elif words[:1] == ["node"] and words[2:]:
            raise at_head(Text("declared.space", name=" ".join(words[1:])[:60]))
        elif words != ["net"]:
            raise _expected(self._text, head.start(1), Text("net.a_block"))
        return end

    def _read_node(self, name: str, kind: str, body: Body, at_head: ErrorAt) -> None:
        if kind == "chance":
            self.variable(name, _states(name, body, at_head), at_head)
        else:
            self.other_node(name, kind, at_head)
        self.label(name, "".join(_items(body, "label")))
        noted = (key for key in (NAME_NOTE, STATES_NOTE) if key in body)
        self.notes(name, {key: "".join(_items(body, key)) for key in noted})
        if len(position := _items(body, "position")) == 2:
            self.position(name, position[0], position[1], upward=True)

    def _cpt(self, name: str, body: Body, at_head: ErrorAt, states: list[States]) -> Floats:
        has_expression = bool(_items(body, "model_data"))
        if "data" not in body:
            key = "net.expression" if has_expression else "declared.no_cpt"
            raise at_head(Text(key, name=show(name)))
        if has_expression:
            warn(Text("net.stored", name=show(name)))
        data = body["data"]
        blanked = _COMMENTS.sub(lambda comment: " " * len(comment[0]), data[2])
        blanked = blanked.replace("(", " ").replace(")", " ")
        return numbers_in(
            blanked, lambda offset, cause: error_at(self._text, data.start(2) + offset, cause)
        )

    def _as_probabilities(self, cpts: Factors, names: list[str]) -> Factors:
        """Rescale the rows that hold weights or counts, which Hugin saves as they were typed.

        Such a row has an entry of 1 or more, as in ``( 1 1 1 1 )``. Any other row is meant as
        probabilities, and it is an error if it misses a sum of 1. Weights that are not whole
        numbers may be such a slip too, so they get a warning.
        """
        values, widths = cpts.values, cpts.row_widths()
        starts = widths.cumsum() - widths
        with np.errstate(all="ignore"):
            tops = np.maximum.reduceat(values, starts)
            misses = np.abs(np.add.reduceat(values, starts) - 1) > ROW_TOLERANCE
        sound = (tops < np.inf) & (np.minimum.reduceat(values, starts) >= 0)
        are_weights = misses & sound & (tops >= 1)
        if not are_weights.any():
            return cpts
        fractions = np.repeat(are_weights, widths) & (values != values.round())
        if doubtful := list(compress(names, cpts.reduce(np.logical_or, fractions))):
            warn(Text("net.rescaled", names=listing(doubtful, 12)))
        with np.errstate(all="ignore"):
            # Weights are first divided by their largest, so that their sum cannot overflow.
            values = values / np.repeat(np.where(are_weights, tops, 1), widths)
            sums = np.where(are_weights, np.add.reduceat(values, starts), 1)
        return cpts.with_values(values / np.repeat(sums, widths))


def _words(head: re.Match[str]) -> list[str]:
    return _COMMENTS.sub("", head[1]).split()


def _expected(text: str, place: int, what: object) -> PerpendError:
    """The error for finding something else than `what` after the white space at `place`."""
    skipped = _SPACES.match(text, place)
    start = skipped.end() if skipped else place
    found = text[start : start + 30].partition("\n")[0] or Text("syntax.the_end")
    cause = Text("syntax.expected", what=what, found=found)
    return error_at(text, min(start, len(text.rstrip())), cause)


def _body(text: str, place: int) -> tuple[Body, int]:
    """The attributes of the block whose opening brace is before `place`, and where it ends."""
    body: Body = {}
    while True:
        item = _ATTRIBUTE.match(text, place)
        if item is None:
            raise _expected(text, place, Text("net.an_attribute"))
        place = item.end()
        if item[1] is None:
            return body, place
        if body.setdefault(item[1], item) is not item and item[1] in ("states", "data"):
            raise error_at(text, item.start(1), Text("declared.twice", name=item[1]))


def _items(body: Body, key: str) -> list[str]:
    """The words and strings in the value of an attribute. There are none if it is missing."""
    if key not in body:
        return []
    words = filter(None, _ITEM.findall(body[key][2]))
    return [_unquoted(word) if word[0] == '"' else word for word in words]


def _unquoted(word: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", word[1:-1]) if "\\" in word else word[1:-1]


def _states(name: str, body: Body, at_head: ErrorAt) -> list[str]:
    # Without its semicolon, the value would run on into the next attribute.
    if "states" not in body or "=" in re.sub(f"{_STRING}|{_COMMENT}", "", body["states"][2]):
        raise at_head(Text("net.no_states", name=show(name)))
    states = _items(body, "states")
    if any(states) or not states:
        return states
    # For blank states, Hugin shows their values, or the ends of their intervals.
    values = _items(body, "state_values")
    if len(values) == len(states):
        return values
    if len(values) == len(states) + 1:
        return [f"{low} - {high}" for low, high in pairwise(values)]
    return list(numbered(len(states)))
