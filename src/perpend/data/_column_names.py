"""Finding the columns that a caller names. Equivalent Unicode spellings are one name."""

from collections.abc import Collection, Iterable

from perpend._support.names import show, suggestion
from perpend.data.reading._spelling import composed
from perpend.errors import PerpendError
from perpend.messages import Text


def header_of(name: str, headers: Collection[str]) -> str | None:
    """The header that is this name, however its accents are encoded."""
    if name in headers:
        return name
    wanted = composed(name)
    return next((header for header in headers if composed(header) == wanted), None)


def headers_of(
    names: Collection[str], headers: Collection[str], advice: object = ""
) -> dict[str, str]:
    """Each name with its header. `advice` ends the error for a name that has none."""
    found: dict[str, str] = {}
    for name in names:
        header = name if name in headers else header_of(name, headers)
        if header is None:
            hint = suggestion(name, headers)
            raise PerpendError(Text("column.unknown", name=show(name), hint=hint, advice=advice))
        if header != name and (header in names or _has_other_spelling(name, found)):
            raise PerpendError(Text("column.two_spellings", name=show(name)))
        found[name] = header
    return found


def _has_other_spelling(name: str, others: Iterable[str]) -> bool:
    return any(other != name and composed(other) == composed(name) for other in others)
