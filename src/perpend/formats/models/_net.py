"""Hugin's NET language, for discrete chance nodes. The last parent changes fastest, then the child.

net { ... }
node x { states = ("yes" "no"); position = (10 20); }
potential ( x | a b ) { data = (((0.1 0.9) ...)); }      % Parentheses only group.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from perpend._support.arrays import Floats
from perpend._support.names import show
from perpend._support.text_positions import error_at
from perpend.errors import PerpendError, warn
from perpend.formats._changes import identifier, in_pixels, renamed_with_states, report_left_out
from perpend.formats.models._declared import Declared, Place, written
from perpend.formats.models._numbers import numbers_in
from perpend.graphs import core_of
from perpend.messages import Text, printable
from perpend.models import BayesianNetwork, States, factors_of, numbered

_COMMENT = r"%[^\n]*+"
_SPACE = rf"(?:\s++|{_COMMENT})*+"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_HEAD = re.compile(rf'{_SPACE}(?:((?:[^{{}}";%=]++|{_COMMENT})*+)\{{|\Z)')
_ATTRIBUTE = re.compile(
    rf'{_SPACE}(?:([\w.]++){_SPACE}=((?:[^;"%{{}}]++|{_STRING}|{_COMMENT})*+);|\}})'
)
_POTENTIAL = re.compile(r"potential\s*+\(([^|()]*+)(?:\|([^|()]*+))?\)\s*+")
_ITEM = re.compile(rf'{_COMMENT}|({_STRING}|[^\s()"%]++)')
_COMMENTS = re.compile(_COMMENT)
_SKIP = re.compile(_SPACE).match
_BREAK = "\n    "
_KEYWORDS = "net node potential class continuous discrete decision utility function instance data"

Body = dict[str, re.Match[str]]


def read(text: str) -> Declared:
    if re.match(r"\s*\*(?i:vertices|network)", text):
        raise PerpendError(Text("file.unsupported", what="Pajek"))
    found, place = Declared(), 0
    while True:
        head = _HEAD.match(text, place)
        if head is None:
            raise _expected(text, place, Text("net.a_block"))
        if head[1] is None:
            return found
        at, words = partial(error_at, text, head.start(1)), _COMMENTS.sub("", head[1]).split()
        _refuse_others(words, at)
        body, place = _body(text, head.end())
        if family := _POTENTIAL.fullmatch(" ".join(words)):
            if len(family[1].split()) != 1:
                raise at(Text("file.unsupported", what=Text("what.chain_graph")))
            child = family[1].strip()
            found.family(child, (family[2] or "").split(), partial(_table, child, body, at), at)
        elif words[-2:-1] == ["node"] and words[:-2] in ([], ["discrete"]):
            _node(found, words[-1], body, at)
        elif words[:1] == ["node"] and words[2:]:
            raise at(Text("declared.space", name=" ".join(words[1:])[:60]))
        elif words != ["net"]:
            raise _expected(text, head.start(1), Text("net.a_block"))


def _refuse_others(words: list[str], at: Place) -> None:
    if words[:1] in (["class"], ["instance"]):
        raise at(Text("file.unsupported", what=Text("what.classes")))
    for kind in set(words[:-1][:2]) & {"decision", "utility", "continuous", "function"}:
        if not words[0].startswith("potential"):
            key = "influence" if kind in ("decision", "utility") else "kind"
            raise at(Text(f"declared.{key}", name=show(words[-1]), kind=kind))


def _expected(text: str, place: int, what: object) -> PerpendError:
    start = skipped.end() if (skipped := _SKIP(text, place)) else place
    found = text[start : start + 30].partition("\n")[0] or Text("syntax.the_end")
    cause = Text("syntax.expected", what=what, found=found)
    return error_at(text, min(start, len(text.rstrip())), cause)


def _body(text: str, place: int) -> tuple[Body, int]:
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
    words = filter(None, _ITEM.findall(body[key][2])) if key in body else ()
    return [_unquoted(word) if word[0] == '"' else word for word in words]


def _unquoted(word: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", word[1:-1]) if "\\" in word else word[1:-1]


def _node(found: Declared, name: str, body: Body, at: Place) -> None:
    states = _items(body, "states")
    if "states" not in body or "=" in re.sub(f"{_STRING}|{_COMMENT}", "", body["states"][2]):
        raise at(Text("net.no_states", name=show(name)))
    if states and not any(states):  # Hugin shows the values then, or the ends of the intervals.
        values = _items(body, "state_values")
        spans = [f"{low} - {high}" for low, high in pairwise(values)]
        fitting = (each for each in (values, spans) if len(each) == len(states))
        states = next(fitting, list(numbered(len(states))))
    found.variable(name, states, at)
    found.label(name, "".join(_items(body, "label")))
    if len(position := _items(body, "position")) == 2:
        found.place(name, position[0], position[1], upward=True)


def _table(name: str, body: Body, at: Place, states: list[States]) -> Floats:
    if "data" not in body:
        key = "net.expression" if _items(body, "model_data") else "declared.no_table"
        raise at(Text(key, name=show(name)))
    if _items(body, "model_data"):
        warn(Text("net.stored", name=show(name)))
    data = body["data"]
    numbers = _COMMENTS.sub(lambda comment: " " * len(comment[0]), data[2])
    numbers = numbers.replace("(", " ").replace(")", " ")
    return numbers_in(numbers, lambda at, cause: error_at(data.string, data.start(2) + at, cause))


def lines(model: BayesianNetwork) -> Iterator[str]:
    names, states = renamed_with_states(model, _identifier, printable)
    graph, factors = model.graph, factors_of(model)
    places = in_pixels(graph)
    report_left_out(graph, "positions", "label")
    yield "net\n{\n  node_size = (80 40);\n}\n"
    for node, name, own in zip(model.nodes, names, states, strict=True):
        label = core_of(graph).marks.of_nodes.get(node, {}).get("label") or node
        yield f"node {name}\n{{\n  label = {_quoted(printable(label))};\n"
        if node in places:
            yield f"  position = ({places[node][0]} {-places[node][1]});\n"
        yield f"  states = ({' '.join(map(_quoted, own))});\n}}\n"
    for place, name in enumerate(names):
        parents = " ".join(names[parent] for parent in factors.scope(place)[:-1])
        head = f"{name} | {parents}" if parents else name
        yield f"potential ( {head} )\n{{\n  data = {_nested(factors.table(place))};\n}}\n"


def _identifier(name: str) -> str:
    return identifier(name, "A-Za-z0-9_") + "_" * (name in _KEYWORDS.split())


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _nested(table: Floats) -> str:
    return f"({written(table) if table.ndim == 1 else _BREAK.join(map(_nested, table))})"
