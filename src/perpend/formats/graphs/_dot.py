"""Graphviz's DOT, read by Graphviz. An edge is what is drawn: `dir=both` is `<->`."""

import re
from collections.abc import Iterator, Mapping

from perpend._support.extras import require
from perpend._support.graphviz import ask_graphviz
from perpend._support.text_positions import error_at, error_on_line
from perpend.errors import PerpendError, warn
from perpend.formats._changes import renamed, report_left_out
from perpend.formats.graphs._attributed import (
    Attributes,
    Link,
    assembled,
    ends_of_blocks,
    named_by_labels,
)
from perpend.graphs import FLAGS, Builder, Graph, chain, core_of, edge_key
from perpend.messages import Listing, Text, printable

_COMMENT = r"//[^\n]*+|#[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_QUOTED = r'"(?:[^"\\]++|\\(?s:.))*+"?'
_TOKENS = re.compile(
    rf"{_COMMENT}|{_QUOTED}|<(?:[^<>]++|<[^<>]*+>)*+>?|(?P<open>\{{)|(?P<close>\}})"
)
_BLANK = re.compile(rf"(?:[\s;]++|{_COMMENT})*+")
_COMPLAINT = re.compile(r"(.*?) in line (\d+)(?: of input)?(.*)")
_SHIELD = "\x1f"
"""Graphviz takes a name that starts with % for one of its own, so this goes before it."""
_SECONDS, _BYTES_A_SECOND = 5, 20_000
_OF_EDGES = ("dir", "arrowhead", "arrowtail", "mark", "key")
_USUAL = {*FLAGS, "pos", "label", "dir", "color", "style", "shape", "weight"}
_SIDES = {"forward": (0, 1), "back": (1, 0), "both": (1, 1), "none": (0, 0)}


def read(text: str) -> Builder:
    require("pygraphviz", "formats")
    for token in _TOKENS.finditer(text):
        if token[0].startswith("<-"):  # Graphviz would take it for a name in angle brackets.
            raise error_at(text, token.start(), Text("dot.arrow"))
    end = next(ends_of_blocks(text, _TOKENS), len(text))
    shielded = _TOKENS.sub(lambda t: re.sub('^"%', f'"{_SHIELD}%', t[0]), text)
    seconds = _SECONDS + len(text) / _BYTES_A_SECOND
    found, said = ask_graphviz(shielded, seconds)
    if complaint := _COMPLAINT.search(said):
        reason = f"{complaint[1].partition(': ')[2]}{complaint[3]}"[:150]
        line = min(int(complaint[2]), text.rstrip().count("\n") + 1)
        raise error_on_line(line, Text("file.invalid", format="DOT", reason=reason))
    if found is None:
        raise PerpendError(Text("dot.none") if said else Text("dot.slow", seconds=round(seconds)))
    if (blank := _BLANK.match(text, end)) and blank.end() < len(text):
        raise error_at(text, blank.end(), Text("notation.after_end"))

    nodes = {_plain(name): _of_node(own) for name, own in found["nodes"].items()}
    links = [_link(_plain(a), _plain(b), own, found["directed"]) for a, b, own in found["edges"]]
    unseen = [link for link in links if _invisible(link.attributes)]
    if unseen:
        edges = (chain(link[:2], ["--"]) for link in unseen)
        warn(Text("dot.invisible", edges=Listing(edges, len(unseen), 8)))
    return assembled(nodes, (link for link in links if not _invisible(link.attributes)), False)


def _plain(text: str) -> str:
    return text.removeprefix(_SHIELD)


def _invisible(attributes: Mapping[str, object]) -> bool:
    return "invis" in str(attributes.get("style"))


def _of_node(written: dict[str, str]) -> Attributes:
    own: Attributes = {key: _plain(value) for key, value in written.items()}
    if own.get("label") == r"\N":
        del own["label"]
    try:
        x, y = map(float, own.get("pos", "").rstrip("!").split(","))
    except ValueError:
        return own
    return own | {"pos": (x, 0 - y)}


def _link(source: str, target: str, written: dict[str, str], directed: bool) -> Link:
    own = {key: _plain(value) for key, value in written.items()}
    usual = _SIDES["forward" if directed else "none"]
    sides = _SIDES.get(own.pop("dir", ""), usual)
    shapes = own.pop("arrowtail", "normal"), own.pop("arrowhead", "normal")
    tail, head = (shape if drawn else "none" for shape, drawn in zip(shapes, sides, strict=True))
    return Link(source, target, (tail, head), own)


def lines(graph: Graph) -> Iterator[str]:
    marks, directed = core_of(graph).marks, graph.kind != "undirected"
    names = dict(zip(graph.nodes, renamed(graph.nodes, _legal), strict=True))
    # These would change what is read back, or make Graphviz open another file.
    labels = {name: marks.of_nodes.get(name, {}).get("label") for name in names}
    barred = {"image", "shapefile", *_OF_EDGES, *["label"] * named_by_labels(labels)}
    lost: dict[str, None] = {}

    def listed(first: dict[str, str], kept: Mapping[str, str | None]) -> str:
        for key, value in kept.items():
            if key in barred or _invisible({key: value}):
                lost[key] = None
            else:
                first[key] = "true" if value is None else value
        pairs = (f"{k if k in _USUAL else _quoted(k)}={_quoted(v)}" for k, v in first.items())
        return f" [{', '.join(pairs)}]" if first else ""

    yield "digraph {\n" if directed else "graph {\n"
    for name, word in names.items():
        own = {flag: "true" for flag in FLAGS if name in marks.flags[flag]}
        if name in marks.positions:
            x, y = marks.positions[name]
            own["pos"] = f"{x!r},{0 - y!r}"
        if re.search(r"[\\&%]", word):  # A label has escapes, which a name lacks.
            own["label"] = word.replace("\\", "\\\\").replace("&", "&amp;")
        yield f"  {_quoted(word)}{listed(own, marks.of_nodes.get(name, {}))};\n"
    for a, mark, b in graph.edges:
        own = {"dir": "both" if mark == "<->" else "none"} if directed and mark != "->" else {}
        rest = listed(own, marks.of_edges.get(edge_key((a, mark, b)), {}))
        yield f"  {_quoted(names[a])} {'->' if directed else '--'} {_quoted(names[b])}{rest};\n"
    report_left_out(graph, *FLAGS, "positions", "attributes", keys=lost)
    yield "}\n"


def _legal(text: str) -> str:
    """Backslashes pair off, and an odd one would escape a quote that follows it."""
    return re.sub(r'(?<!\\)((?:\\\\)*+)\\(?="|\Z)', r"\1\\\\", printable(text))


def _quoted(text: str) -> str:
    return '"' + _legal(text).replace('"', '\\"') + '"'
