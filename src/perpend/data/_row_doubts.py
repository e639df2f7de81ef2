"""Signs that the rows of a table are not independent draws."""

from collections.abc import Collection

from perpend.data._table import Table
from perpend.messages import Text


def row_doubts(table: Table, names: Collection[str]) -> list[Text]:
    """Hints for a job that uses the columns `names`."""
    return []
