"""That a value is missing may itself predict the target, so it is a column of its own."""

from collections.abc import Sequence

import numpy as np

from perpend.data import CATEGORICAL, Column

_LEAST_BLANKS = 3
"""Fewer could not repay the price of an edge."""


def indicators(columns: Sequence[Column]) -> dict[int, Column]:
    """By the place of their column. Of columns that are missing together, the first has one."""
    found: dict[bytes, tuple[int, Column]] = {}
    for place, column in enumerate(columns):
        if column.missing >= _LEAST_BLANKS:
            present = column.present()
            indicator = Column(
                column.name, CATEGORICAL, present.astype(np.int16), ("missing", "known")
            )
            found.setdefault(np.packbits(present).tobytes(), (place, indicator))
    return dict(found.values())
