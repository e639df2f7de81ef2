"""An adjacency matrix as CSV. The row is the parent, and entries both ways are a line."""

from perpend._support.names import show, suggestion
from perpend._support.text_positions import error_on_line
from perpend.errors import warn
from perpend.formats._delimited import Row, figure_in, filled_rows
from perpend.graphs import Builder, chain
from perpend.messages import Listing, Text

_WORDS = {"": 0.0, "false": 0.0, "true": 1.0}
_MOST_TITLES = 5


def read(text: str) -> Builder:
    rows = filled_rows(text)
    found = matrix_in(rows, sure=True)
    if found is None:
        raise error_on_line(rows[0][0], Text("matrix.shape"))
    return found


def _entry(cell: str) -> float | None:
    return _WORDS[cell.lower()] if cell.lower() in _WORDS else figure_in(cell)


def matrix_in(rows: list[Row], sure: bool) -> Builder | None:
    """None unless the rows have the shape of one. If that is not `sure`, they may be edges."""
    titles = next((at for at, row in enumerate(rows[:_MOST_TITLES]) if len(row[1]) > 1), 0)
    (line, head), *body = rows[titles:]
    labels = [cells[0] for _, cells in body]
    spelt = {label.casefold(): label for label in labels}
    if len(spelt) == len(labels):  # A header may be in another letter case.
        head = [spelt.get(name.casefold(), name) for name in head]
    names = head[1:] if head[0] not in labels or not head[0] else head
    unlabelled = all(_entry(label) is not None for label in labels)
    figures = all(cell and _entry(cell) is not None for cell in head)
    if figures and len(head) == len(body) + 1 > 2 - sure and (sure or _hollow(rows[titles:])):
        body = rows[titles:]
        names = labels = [f"V{number}" for number in range(1, len(head) + 1)]
    elif (
        not sure
        and len(head) < 4
        and (figures or (unlabelled and not head[0] and len(body) != len(names)))
    ):
        return None  # Edges between numbered nodes.
    elif len(head) == len(body) and unlabelled and _all_entries(body, 0) and _hollow(body):
        names = labels = head
    elif (
        len(names) > (not sure)
        and _mostly(names, labels)
        and (len(names) > 2 or _all_entries(body[:1], 1))
    ):
        _check_labels(line, names, body)
        body = [(number, cells[1:]) for number, cells in body]
    else:
        return None
    if titles:
        warn(Text("grid.title", line=line))
    return _built(line, names, labels, body)


def _mostly(names: list[str], labels: list[str]) -> bool:
    shared = len(set(names) & set(labels))
    return (shared > 1 and 2 * shared >= max(len(names), len(labels))) or names == labels


def _all_entries(rows: list[Row], start: int) -> bool:
    return all(_entry(cell) is not None for _, cells in rows for cell in cells[start:])


def _hollow(rows: list[Row]) -> bool:
    return not any(_entry(cells[at]) for at, (_, cells) in enumerate(rows) if at < len(cells))


def _check_labels(line: int, names: list[str], body: list[Row]) -> None:
    known, seen = set(names), set()
    for number, (label, *_) in body:
        if label in seen:
            raise error_on_line(number, Text("declared.twice", name=show(label)))
        if label not in known:
            cause = Text("matrix.label", name=show(label), hint=suggestion(label, names))
            raise error_on_line(number, cause)
        seen.add(label)
    if len(body) != len(names):
        raise error_on_line(line, Text("matrix.square", count=len(names)))


def _built(line: int, names: list[str], labels: list[str], body: list[Row]) -> Builder:
    if "" in names or len(set(names)) < len(names):
        raise error_on_line(line, Text("matrix.names"))
    entries: dict[tuple[str, str], float] = {}
    for label, (number, cells) in zip(labels, body, strict=True):
        short = len(cells) < len(names) and "0" in cells  # Where zeros are written, all are.
        if len(cells) > len(names) or short:
            raise error_on_line(number, Text("matrix.square", count=len(names)))
        for name, cell in zip(names, cells, strict=False):
            if cell != "0" and (value := _entry(cell)) != 0:
                if value is None:
                    raise error_on_line(number, Text("file.number", found=cell[:60]))
                if label == name:
                    raise error_on_line(number, Text("matrix.diagonal", name=show(name)))
                entries[label, name] = value
    builder, lines, coded = Builder(), [], {1, 2} <= set(entries.values())
    line_of = {label: number for label, (number, _) in zip(labels, body, strict=True)}
    for name in names:
        builder.node(name)
    for (a, b), value in entries.items():
        back = entries.get((b, a))
        if back is not None and (back != value or (value in (2, 3) and coded)):
            raise error_on_line(line_of[a], Text("matrix.coded", edge=chain([a, b], ["--"])))
        mark = "->" if back is None else "--"
        builder.edges([(a, mark, b)])
        lines += [chain([a, b], [mark])] * (back is not None and a < b)
        if value != 1:
            key = (min(a, b), mark, max(a, b)) if back else (a, mark, b)
            builder.marks.of_edges[key] = {"weight": repr(value)}
    if 0 < 2 * len(lines) < len(entries):
        warn(Text("matrix.lines", edges=Listing(lines, len(lines), 8)))
    return builder
