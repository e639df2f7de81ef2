"""A CSV file with a row for each edge: its two ends, and perhaps its mark."""

import re
from collections.abc import Iterator
from itertools import chain as in_turn
from typing import NamedTuple

from perpend._support.text_positions import error_on_line, on_line
from perpend.errors import PerpendError, warn
from perpend.formats._changes import renamed, report_left_out
from perpend.formats._delimited import OPENING, Row, filled_rows, is_figure
from perpend.formats.graphs._matrix import matrix_in
from perpend.formats.tables._csv_writer import as_text, quoted_cell, with_mark
from perpend.graphs import Builder, Graph, chain, foreign_mark, keep_foreign
from perpend.messages import Listing, Text

_HEADS = """from:to source:target source:destination src:dst src:dest parent:child cause:effect
tail:head start:end node1:node2 var1:var2 variable1:variable2 v1:v2 name:to fromnode:tonode von:nach
sourcenode:targetnode 起点:终点 源:目标 源节点:目标节点 原因:结果 父节点:子节点 从:到"""
_ENDS = [pair.split(":") for pair in _HEADS.split()]
_SERIAL = re.compile(r"(?i)(?:v|var|variable|node)[0-9]+").fullmatch
_IS_DIRECTED = {"": "->", "na": "->", "true": "->", "1": "->", "false": "--", "0": "--"}


class _Columns(NamedTuple):
    first: int
    second: int
    mark: int | None
    width: int
    others: tuple[tuple[int, str], ...] = ()


def read(text: str) -> Builder:
    rows = filled_rows(text)
    return matrix_in(rows, sure=False) or _edges_in(rows)


def read_edges(text: str) -> Builder:
    return _edges_in(filled_rows(text))


def _edges_in(rows: list[Row]) -> Builder:
    rows = [row for row in rows if not row[1][0].startswith("# ")] or rows
    widest = max(len(cells) for _, cells in rows[:OPENING])
    titles = next(at for at, (_, cells) in enumerate(rows) if len(cells) > 1 or widest == 1)
    if titles + 1 < len(rows) and len(rows[titles][1]) < len(rows[titles + 1][1]):
        titles += bool(_ends_in(rows[titles + 1][1]))  # A title with a comma.
    if titles:
        warn(Text("grid.title", line=rows[titles][0]))
    (line, head), *body = rows = rows[titles:]
    numbers = [cells[0] for _, cells in body]
    numbered = numbers in (list(map(str, range(first, first + len(body)))) for first in (0, 1))
    if body and numbered and (not head[0] or (_ends_in(head) and len(head) < widest)):
        body, head = [(at, cells[1:]) for at, cells in body], head[not head[0] :]  # R and pandas.
        head = ["from", "to", *head[2:]] if head[:2] == ["0", "1"] else head
    if not (ends := _ends_in(head)):
        return _built(rows, _unheaded(rows))
    doubtful = any(
        cell in (head[ends[0]], head[ends[1]]) for _, cells in body for cell in cells[:3]
    )
    if doubtful or (_SERIAL(head[ends[0]]) and any(_SERIAL(_cell(cells, 0)) for _, cells in body)):
        if repeated := [number for number, cells in body if cells == head]:
            raise error_on_line(repeated[0], Text("edges.header_again"))
        warn(Text("edges.header", line=line))
    return _built(body, _headed(head, ends, body))


def _words(cells: list[str]) -> list[str]:
    words = [re.sub(r"[\s_.-]", "", cell.lower()) for cell in cells]
    dagitty = {"v": "from", "w": "to", "e": "mark"} if words[:3] == ["v", "w", "e"] else {}
    return [dagitty.get(word, word) for word in words]


def _ends_in(cells: list[str]) -> list[int] | None:
    words = _words(cells)
    found = next(([*map(words.index, pair)] for pair in _ENDS if set(pair) <= set(words)), None)
    return None if found and _SERIAL(cells[found[0]]) and found != sorted(found) else found


def _headed(head: list[str], ends: list[int], body: list[Row]) -> _Columns:
    def has_marks(place: int) -> bool:
        for line, cells in body:
            with on_line(line):
                if foreign_mark(_cell(cells, place)):
                    return True
        return False

    rest = [(place, word) for place, word in enumerate(_words(head)) if place not in ends]
    marks = (at for at, word in rest if word in ("mark", "directed") or has_marks(at))
    mark = next(marks, None)
    others = tuple((at, head[at]) for at, _ in rest if at != mark and head[at])
    return _Columns(ends[0], ends[1], mark, len(head), others)


def _unheaded(rows: list[Row]) -> _Columns:
    line, first = rows[0]
    widest = max(len(cells) for _, cells in rows[:OPENING])
    thirds = [cells[2] for _, cells in rows[1:OPENING] or rows if len(cells) > 2]
    with on_line(line):
        if widest == 2:
            columns = _Columns(0, 1, None, 2)
        elif widest == 3 and foreign_mark(_cell(rows[-1][1], 1)):
            columns = _Columns(0, 2, 1, 3)
        elif widest == 3 and thirds and all(map(foreign_mark, thirds)):
            columns = _Columns(0, 1, 2, 3)
        elif widest == 3 and all(map(is_figure, thirds)) and is_figure(_cell(first, 2)):
            columns = _Columns(0, 1, None, 3, ((2, "weight"),))
        else:
            raise PerpendError(Text("edges.shape"))
    ends = [_cell(first, columns.first), _cell(first, columns.second)]
    recur = any(cell in ends for _, cells in rows[1:] for cell in cells[:2])
    if rows[1:] and columns.mark is None and not (recur or all(map(is_figure, ends))):
        warn(Text("edges.no_header", line=line, edge=chain(ends, ["->"])))
    return columns


def _cell(cells: list[str], place: int | None) -> str:
    return cells[place] if place is not None and place < len(cells) else ""


def _with_point(cell: str) -> str:
    return cell.replace(",", ".") if is_figure(cell) else cell


def _built(rows: list[Row], columns: _Columns) -> Builder:
    builder, edges, blanks = Builder(), dict[tuple[str, str, str], dict[str, str]](), []
    for line, cells in rows:
        a, b, word = (_cell(cells, place) for place in columns[:3])
        with on_line(line):
            if len(cells) > columns.width:
                raise PerpendError(Text("edges.wide", cells=len(cells), width=columns.width))
            mark = _IS_DIRECTED.get(word.lower()) or foreign_mark(word)
            if mark is None:
                raise PerpendError(Text("notation.edge", text=word[:60]))
            names = [name for name in (a, b) if name and name != "NA"]
            for name in names or [a or b]:
                builder.node(name)
        if len(names) < 2:
            plain = (
                "NA" not in (a, b) and len(cells) < 3 and re.fullmatch(r"\w[^\s:]*( \S+)?", a + b)
            )
            blanks += [line] * (word != "NA" and not plain)
            continue
        own = {key: _with_point(_cell(cells, at)) for at, key in columns.others}
        edge = (b, "->", a) if mark == "<-" else (a, mark, b)
        edges[edge] = {key: value for key, value in own.items() if value not in ("", "NA")}
    if blanks:
        warn(Text("edges.lone", line=blanks[0]))
    # bnlearn lists a line as an arrow each way. Where marks are given, that is a cycle.
    both = {e for e in edges if columns.mark is None and e[0] != e[2] and e[::-1] in edges}
    if lines := [chain(edge[::2], ["--"]) for edge in edges if edge in both and edge < edge[::-1]]:
        warn(Text("matrix.lines", edges=Listing(lines, len(lines), 8)))
    marked = [((e[0], "--", e[2]) if e in both else e, own) for e, own in edges.items()]
    builder.edges(edge for edge, _ in marked)
    keep_foreign(builder, (), marked)
    return builder


def lines(graph: Graph, separator: str = ",") -> Iterator[str]:
    """Marks are words, since a spreadsheet takes `->` for a formula."""
    words = renamed(graph.nodes, _legal)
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


def _legal(name: str) -> str:
    text = as_text(name.strip() or "_")
    return f"_{text}" if text == "NA" or text.startswith("# ") else text
