"""The summary of how a table's columns were read: in full, in brief, and as JSON."""

from collections.abc import Iterable
from typing import Any

from perpend._support.names import listing, show
from perpend.data._column import CATEGORICAL, NUMERIC, Column
from perpend.messages import Listing, Text, aligned


def reason_of(column: Column) -> Text:
    """Why the column is left out, in words."""
    return Text(f"reason.{column.kind}")


def in_full(columns: Iterable[Column]) -> list[str]:
    """One line for each column."""
    return list(map(str, aligned([(show(column.name), *_described(column)) for column in columns])))


def _described(column: Column) -> tuple[object, object, object]:
    if not column.usable:
        return Text("column.out"), "", column.fault or reason_of(column)
    missing = Text("column.missing", count=column.missing) if column.missing else ""
    if column.states:
        return Text("column.categorical"), missing, listing(column.states, 6)
    known = column.values[column.present()]
    return (
        Text("column.numeric"),
        missing,
        f"{known.min():g} … {known.max():g}" if len(known) else "",
    )


def in_brief(columns: Iterable[Column], most: int) -> list[object]:
    """The names by kind, at most `most` of each."""
    groups: dict[str, list[object]] = {CATEGORICAL: [], NUMERIC: [], "missing": [], "out": []}
    for column in columns:
        if not column.usable:
            groups["out"].append(_aside(column, reason_of(column)))
            continue
        sized = _aside(column, len(column.states)) if column.states else show(column.name)
        groups[column.kind].append(sized)
        if column.missing:
            groups["missing"].append(_aside(column, f"{column.missing:,}"))
    lines: list[object] = []
    for key, items in groups.items():
        if items:
            lines += [f"  {Text(f'data.{key}')}", *Listing(items, len(items), most).lines(4)]
    return lines


def left_out_of(columns: Iterable[Column]) -> object:
    """A sentence that names the columns that are not used, or nothing."""
    items = [_aside(column, reason_of(column)) for column in columns if not column.usable]
    return Text("data.were_out", names=Listing(items, len(items), 8)) if items else ""


def _aside(column: Column, aside: object) -> Text:
    return Text("data.aside", name=show(column.name), aside=aside)


def as_json(column: Column) -> dict[str, Any]:
    return {
        "kind": column.kind if column.usable else None,
        "left_out": None if column.usable else column.kind,
        "states": list(column.states) if column.kind == CATEGORICAL else None,
        "missing": column.missing if column.usable else None,
    }
