"""A CSV file with a row for each edge: its two ends, and perhaps its mark."""

import re
from collections.abc import Iterator
from itertools import chain as in_turn
from typing import NamedTuple

from perpend.errors import warn
from perpend.formats._changes import renamed, report_left_out
from perpend.formats._csv_writer import as_text, quoted_cell, with_mark
from perpend.formats._delimited import OPENING, Row, filled_rows, is_figure
from perpend.formats._matrix import matrix_in
from perpend.graphs import Builder, Graph, chain, error_on_line, foreign_mark, keep_foreign
from perpend.messages import Text

_HEADS = """from:to source:target source:destination src:dst src:dest parent:child cause:effect
tail:head start:end node1:node2 var1:var2 variable1:variable2 v1:v2 name:to fromnode:tonode von:nach
sourcenode:targetnode 起点:终点 源:目标 源节点:目标节点 原因:结果 父节点:子节点 从:到"""
_ENDS = [pair.split(":") for pair in _HEADS.split()]
_MOST_TITLES = 20
_MARK_HEADS = (
    "mark",
    "type",
    "edge",
    "edgetype",
    "kind",
    "direction",
    "interaction",
    "类型",
    "方向",
)


class _Columns(NamedTuple):
    first: int
    second: int
    mark: int | None
    width: int
    others: tuple[tuple[int, str], ...] = ()


def read(text: str) -> Builder:
    rows = filled_rows(text)
    if (matrix := matrix_in(rows, sure=False)) is not None:
        return matrix
    headers = ((at, _headed(rows[at:OPENING])) for at in range(min(len(rows), _MOST_TITLES)))
    start, header = next(((at, found) for at, found in headers if found), (None, None))
    if start is None:
        start = next((at for at, (_, cells) in enumerate(rows) if len(cells) > 1), 0)
    if start:
        warn(Text("grid.title", line=rows[start][0]))
    return _built(rows[start + bool(header) :], header or _unheaded(rows[start:]))


def _headed(rows: list[Row]) -> _Columns | None:
    row = rows[0]
    words = [re.sub(r"[\s_.-]", "", cell.lower()) for cell in row[1]]
    if words[-3:] == ["v", "w", "e"] or words[:3] == ["v", "w", "e"]:  # dagitty's `edges`.
        words = [{"v": "from", "w": "to", "e": "mark"}.get(word, word) for word in words]
    ends = next(([*map(words.index, pair)] for pair in _ENDS if set(pair) <= set(words)), None)
    if ends is None or (len(rows) > 1 and _recur([row[1][end] for end in ends], rows[1:])):
        return None
    below = [cells for _, cells in rows[1:OPENING]]
    mark = next(
        (
            place
            for place, word in enumerate(words)
            if word == "mark"
            or (word in _MARK_HEADS and any(foreign_mark(_cell(c, place)) for c in below))
        ),
        None,
    )
    others = {at: cell for at, cell in enumerate(row[1]) if at not in (*ends, mark) and cell}
    return _Columns(ends[0], ends[1], mark, len(words), tuple(others.items()))


def _recur(names: list[str], rows: list[Row]) -> bool:
    """Whether some are nodes, and so no header."""
    known = set(names) - {"from", "to", "source", "target"}
    return any(cell in known for _, cells in rows for cell in cells[:3])


def _unheaded(rows: list[Row]) -> _Columns:
    line, first = rows[0]
    widest = max(len(cells) for _, cells in rows[:OPENING])
    thirds = [cells[2] for _, cells in rows[1:OPENING] or rows if len(cells) > 2]
    if widest == 2:
        columns = _Columns(0, 1, None, 2)
    elif widest == 3 and foreign_mark(_cell(rows[-1][1], 1)):
        columns = _Columns(0, 2, 1, 3)
    elif widest == 3 and thirds and all(map(foreign_mark, thirds)):
        columns = _Columns(0, 1, 2, 3)
    elif widest == 3 and all(map(is_figure, thirds)) and is_figure(_cell(first, 2)):
        columns = _Columns(0, 1, None, 3, ((2, "weight"),))
    else:
        raise error_on_line(line, Text("edges.shape"))
    ends = [_cell(first, columns.first), _cell(first, columns.second)]
    if rows[1:] and columns.mark is None and not _recur(ends, rows[1:]):
        warn(Text("edges.no_header", line=line, edge=chain(ends, ["->"])))
    return columns


def _cell(cells: list[str], place: int | None) -> str:
    return cells[place] if place is not None and place < len(cells) else ""


def _built(rows: list[Row], columns: _Columns) -> Builder:
    builder, edges, arrows, width = Builder(), [], dict[tuple[str, str], int](), columns.width
    for line, cells in rows:
        a, b, word = (_cell(cells, place) for place in columns[:3])
        mark = foreign_mark(word) if word and word != "NA" else "->"
        if len(cells) > width:
            raise error_on_line(line, Text("edges.wide", cells=len(cells), width=width))
        if mark is None:
            circle = re.fullmatch(r"[-<o@]-[->o@]", word)
            raise error_on_line(
                line, Text(f"notation.{'circle' if circle else 'edge'}", text=word[:60])
            )
        if not (a or b):
            raise error_on_line(line, Text("name.empty"))
        if not (a and b) or word == b == "NA":
            builder.node(a or b)  # ggdag gives a node without children so.
            continue
        a, mark, b = (b, "->", a) if mark == "<-" else (a, mark, b)
        if mark == "->" and (b, a) in arrows and a != b:
            raise error_on_line(
                line, Text("edges.both_ways", edge=chain([b, a], [mark]), other=arrows[b, a])
            )
        if mark == "->":
            arrows[a, b] = line
        builder.edges([(a, mark, b)])
        own = {key: cells[at] for at, key in columns.others if at < len(cells)}
        edges.append(((a, mark, b), {key: value for key, value in own.items() if value}))
    keep_foreign(builder, (), edges)
    return builder


def lines(graph: Graph, separator: str = ",") -> Iterator[str]:
    """Marks are words, since a spreadsheet takes `->` for a formula."""
    words = renamed(graph.nodes, lambda name: as_text(name.strip() or "_"))
    names = {
        name: quoted_cell(word, ",;\t|，") for name, word in zip(graph.nodes, words, strict=True)
    }
    report_left_out(graph)
    marked = graph.kind != "dag"
    kinds = {"->": "directed", "<->": "bidirected", "--": "undirected"}
    joined = {end for edge in graph.edges for end in edge[::2]}
    rows = in_turn(
        [("from", "to", "mark")],
        ((names[a], names[b], kinds[mark]) for a, mark, b in graph.edges),
        ((names[name], "", "") for name in graph.nodes if name not in joined),
    )
    return with_mark((separator.join(row[: 2 + marked]) + "\n" for row in rows), words)


def tabbed_lines(graph: Graph) -> Iterator[str]:
    return lines(graph, "\t")
