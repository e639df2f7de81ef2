"""Results as pandas data frames."""

from collections.abc import Mapping, Sequence
from typing import Any

from perpend._support.extras import need


def frame_of(columns: Mapping[str, Any]) -> Any:
    """A `pandas.DataFrame` of these lists or arrays. pandas is imported only now."""
    return need("pandas", None).DataFrame(dict(columns))


def categorical_of(codes: Any, states: Sequence[str]) -> Any:
    """A column for `frame_of`, in which the code -1 is a missing value."""
    return need("pandas", None).Categorical.from_codes(codes, list(states))
