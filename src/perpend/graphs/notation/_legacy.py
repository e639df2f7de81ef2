"""dagitty's legacy code: a line `name flags @x,y` for each node, a blank line, and then the edges.

Those are lines of `parent child child`, where edges both ways stand for `<->`, or else a matrix of
0 and 1 with a row for each parent. Names are URL-encoded.
"""

import re
from urllib.parse import unquote

from perpend._support.text_positions import on_line
from perpend.errors import PerpendError
from perpend.graphs._builder import Builder
from perpend.graphs._core import unknown_node
from perpend.messages import Text

_FLAGS = {"E": "exposure", "O": "outcome", "A": "adjusted", "U": "latent"}

LEGACY_CODE = re.compile(
    r"(?P<nodes>\s*+(?:[^\S\n]*+\S++[^\S\n]++[EOAU01]++(?:[^\S\n]++@\S++)?[^\S\n]*+\n)++)"
    r"[^\S\n]*+\n(?:[^<>→←↔{-]++|-(?!-))*+"
)


def parse_legacy(text: str, end_of_nodes: int) -> Builder:
    rows = [(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
    cut = text.count("\n", 0, end_of_nodes)
    builder, names = Builder(), dict[str, None]()
    for line, (word, flags, *place) in (row for row in rows[:cut] if row[1]):
        with on_line(line):
            builder.node(name := unquote(word))
            names[name] = None
            for letter in _FLAGS.keys() & flags:
                builder.flag(_FLAGS[letter], [name])
            if place:
                builder.place(name, place[0][1:])
    rows = [row for row in rows[cut:] if row[1]]
    numbers = all(word in ("0", "1") for _, words in rows for word in words)
    square = {len(rows), *(len(words) for _, words in rows)} == {len(names)}
    if rows and numbers and (square or not names.keys() >= {"0", "1"}):
        if not square:
            with on_line(rows[0][0]):
                raise PerpendError(Text("matrix.square", count=len(names)))
        for parent, (_, words) in zip(names, rows, strict=True):
            builder.join([parent], "->", [c for c, w in zip(names, words, strict=True) if w == "1"])
        return builder
    pairs: dict[tuple[str, str], None] = {}
    for line, words in rows:
        ends = [unquote(word) for word in words if not word.startswith("@")]
        with on_line(line):
            if unknown := [name for name in ends if name not in names]:
                raise unknown_node(unknown[0], names)
        pairs.update(((ends[0], child), None) for child in ends[1:])
    builder.edges((a, "<->" if (b, a) in pairs else "->", b) for a, b in pairs)
    return builder
