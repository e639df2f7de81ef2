"""Packages that come with an extra, and may be absent."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from perpend.errors import PerpendError
from perpend.messages import Text

PACKAGES = {
    "formats": "defusedxml networkx pygraphviz",
    "data": "joblib narwhals openpyxl pyarrow scikit-learn",
    "draw": "matplotlib pygraphviz starlette uvicorn",
    "dask": "distributed joblib",
}
"""Named one by one, so that the command works however Perpend itself was installed."""


def need(module: str, extra: str | None = "data") -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise _absent(error.name or module, extra) from None


def require(module: str, extra: str) -> None:
    """The same check, for a module that another process is to import."""
    if find_spec(module) is None:
        raise _absent(module, extra)


def _absent(module: str, extra: str | None) -> PerpendError:
    if extra is None:
        return PerpendError(Text("extra.peer", module=module.partition(".")[0]))
    return PerpendError(Text("extra.missing", module=module, extra=extra, packages=PACKAGES[extra]))
