"""Results as pandas data frames."""

from collections.abc import Mapping
from typing import Any

from perpend._extras import need


def frame_of(columns: Mapping[str, Any]) -> Any:
    """A `pandas.DataFrame` of these lists or arrays. pandas is imported only now."""
    return need("pandas", None).DataFrame(dict(columns))
