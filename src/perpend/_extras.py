"""Packages that come with an extra, and may be absent."""

from importlib import import_module
from typing import Any

from perpend.errors import PerpendError
from perpend.messages import Text

PACKAGES = {
    "data": "joblib narwhals openpyxl pyarrow scikit-learn",
    "dask": "distributed joblib",
}


def need(module: str, extra: str = "data") -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        cause = Text("extra.missing", module=error.name, extra=extra, packages=PACKAGES[extra])
        raise PerpendError(cause) from None
