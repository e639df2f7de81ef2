"""dagitty's legacy code: a line `name flags @x,y` for each node, a blank line, and then the edges.

Those are lines of `parent child child`, where edges both ways stand for `<->`, or else a matrix of
0 and 1 with a row for each parent. Names are URL-encoded.
"""

import re
from urllib.parse import unquote

from perpend._support.text_positions import error_on_line, on_line
from perpend.graphs._builder import Builder
from perpend.graphs._core import unknown_node
from perpend.messages import Text

_FLAGS = {"E": "exposure", "O": "outcome", "A": "adjusted", "U": "latent"}

LEGACY_CODE = re.compile(
    r"(?P<nodes>\s*+(?:[^\S\n]*+\S++[^\S\n]++[EOAU01]++(?:[^\S\n]++@\S++)?[^\S\n]*+\n)++)"
    r"[^\S\n]*+\n(?:[^<>→←↔{-]++|-(?!-))*+"
)

_Row = tuple[int, list[str]]
"""The number of a line of text, and its words."""


def parse_legacy(text: str, end_of_nodes: int) -> Builder:
    """Read text that matches `LEGACY_CODE`, whose group of nodes ends at the given offset."""
    rows = [(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
    node_lines = text.count("\n", 0, end_of_nodes)
    builder = Builder()
    _read_nodes(builder, [row for row in rows[:node_lines] if row[1]])

    rows = [row for row in rows[node_lines:] if row[1]]
    names = builder.names
    binary = all(word in ("0", "1") for _, words in rows for word in words)
    square = len(rows) == len(names) and all(len(words) == len(names) for _, words in rows)
    if binary and square:
        _read_matrix(builder, rows)
    elif rows and binary and not ("0" in names and "1" in names):
        raise error_on_line(rows[0][0], Text("matrix.square", count=len(names)))
    else:
        _read_children(builder, rows)
    return builder


def _read_nodes(builder: Builder, rows: list[_Row]) -> None:
    for line, (word, flags, *place) in rows:
        with on_line(line):
            name = unquote(word)
            builder.node(name)
            for letter in _FLAGS.keys() & flags:
                builder.flag(_FLAGS[letter], [name])
            if place:
                builder.place(name, place[0][1:])


def _read_matrix(builder: Builder, rows: list[_Row]) -> None:
    names = list(builder.names)
    for parent, (_, cells) in zip(names, rows, strict=True):
        children = [name for name, cell in zip(names, cells, strict=True) if cell == "1"]
        builder.join([parent], "->", children)


def _read_children(builder: Builder, rows: list[_Row]) -> None:
    pairs: dict[tuple[str, str], None] = {}
    for line, words in rows:
        ends = [unquote(word) for word in words if not word.startswith("@")]
        for name in ends:
            if name not in builder.names:
                raise error_on_line(line, unknown_node(name, builder.names))
        pairs.update(((ends[0], child), None) for child in ends[1:])
    builder.edges((a, "<->" if (b, a) in pairs else "->", b) for a, b in pairs)
