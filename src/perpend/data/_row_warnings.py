"""Warnings for a job whose rows may not be independent draws."""

from collections.abc import Collection

from perpend._support.names import listing, show
from perpend.data._dataset import Dataset
from perpend.messages import Text


def row_doubts(table: Dataset, names: Collection[str]) -> list[Text]:
    """What speaks against independent rows, for a job that uses the columns `names`.

    The table is examined once, in time linear in its size.
    """
    signs = table.row_signs
    if signs is None:
        return []
    if signs.counts is not None:
        if signs.counts in names and len(names) < len(table.names):
            return []  # A question about that column takes it for a measurement.
        return [Text("rows.counts", column=show(signs.counts))]
    if signs.repeated_id is not None:
        column = show(signs.repeated_id)
        return [Text("rows.repeated_id", column=column, count=signs.groups, rows=table.rows)]
    if signs.distinct:
        return [Text("rows.copies", count=signs.distinct, rows=table.rows)]
    series = signs.series_among(set(names))
    return [Text("rows.series", names=listing(series, 6))] if len(series) > 1 else []
