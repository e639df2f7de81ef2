"""Tetrad's text: `Graph Nodes:` with `a;b;(latent)`, then `Graph Edges:` with `1. a --> b`."""

import re
from collections.abc import Iterator

from perpend._support.names import listing, show, suggestion
from perpend._support.text_positions import error_on_line, on_line
from perpend.errors import PerpendError, warn
from perpend.formats._changes import renamed, report_left_out
from perpend.graphs import Builder, Graph
from perpend.messages import Text, printable

_SECTION = re.compile(
    r"(?i)(graph (?:nodes|edges|(?:node )?attributes)|[\w ]{1,40} triples[^:]*+):(.*)"
)
_EDGE = re.compile(r"(?:\d++\. )?(.+?) ([-<o]-[->o]) (.+)")
_AFTER = re.compile(r"(?: (?:dd|nl|pd|pl)\b){0,4}(?: \[.*)?\Z")
_MARKS = {"-->": "->", "<--": "<-", "<->": "<->", "---": "--"}


def read(text: str) -> Builder:
    builder, names, section, passed = Builder(), dict[str, None](), "", dict[str, None]()
    for number, line in enumerate((" ".join(line.split()) for line in text.split("\n")), 1):
        if head := _SECTION.match(line):
            section, line = head[1].lower(), head[2].strip()
        if not line:
            continue
        with on_line(number):
            if section == "graph nodes":
                _nodes(line, builder, names)
            elif section == "graph edges":
                _edge(line, builder, names)
            elif names or not _EDGE.match(line):
                passed[section.partition(" (")[0] or line[:60]] = None
            else:
                raise PerpendError(Text("syntax.expected", what="Graph Nodes:", found=line[:60]))
    if not names:
        found = text.strip().partition("\n")[0][:60]
        raise error_on_line(1, Text("syntax.expected", what="Graph Nodes:", found=found))
    if passed:
        warn(Text("file.passed_over", what=listing(passed, 8)))
    return builder


def _nodes(line: str, builder: Builder, names: dict[str, None]) -> None:
    for word in filter(None, map(str.strip, line.split(";" if ";" in line else ","))):
        if _EDGE.match(word):
            raise PerpendError(Text("syntax.expected", what="Graph Edges:", found=word[:60]))
        latent = word.startswith("(") and word.endswith(")")
        name = word[1:-1] if latent else word
        if name in names:
            raise PerpendError(Text("declared.twice", name=show(name)))
        names[name] = None
        builder.node(name)
        builder.flag("latent", [name] * latent)


def _edge(line: str, builder: Builder, names: dict[str, None]) -> None:
    found = _EDGE.fullmatch(line)
    if found is None:
        raise PerpendError(Text("syntax.expected", what="1. a --> b", found=line[:60]))
    a, mark, rest = found.groups()
    if mark not in _MARKS:
        raise PerpendError(Text("notation.circle", text=mark))
    b = rest if rest in names else _AFTER.sub("", rest)
    for end in (a, b):
        if end not in names:
            raise PerpendError(Text("declared.not", name=show(end), hint=suggestion(end, names)))
    if re.search(r"\b(?:dd|nl|pd|pl)\b", rest[len(b) :]):  # Only searches for a PAG write these.
        builder.marks.ancestral = "pag"
    builder.edges([(a, _MARKS[mark], b)])


def lines(graph: Graph) -> Iterator[str]:
    words = renamed(graph.nodes, lambda name: re.sub(r"[\s;,()\[\]:]", "_", printable(name)))
    names, marks = dict(zip(graph.nodes, words, strict=True)), {b: a for a, b in _MARKS.items()}
    report_left_out(graph, "latent")
    listed = (f"({word})" if name in graph.latent else word for name, word in names.items())
    yield f"Graph Nodes:\n{';'.join(listed)}\n\nGraph Edges:\n"
    for number, (a, mark, b) in enumerate(graph.edges, 1):
        yield f"{number}. {names[a]} {marks[mark]} {names[b]}\n"
