"""What the caller says of a table's columns: their kinds, roles and words for a missing value."""

from collections.abc import Iterable

from perpend._support.arguments import Nodes, node_names
from perpend._support.names import show
from perpend.data._column import CATEGORICAL, GROUPS, IGNORED, NUMERIC, WEIGHTS
from perpend.data.reading._cells import state_name
from perpend.data.reading._spelling import MISSING, composed
from perpend.errors import PerpendError
from perpend.messages import Text

Values = str | float | Iterable[str | float]


def column_options(
    categorical: Nodes,
    numeric: Nodes,
    ignore: Nodes,
    weights: str | None = None,
    groups: str | None = None,
) -> dict[str, str]:
    """The kind or role of each column that the caller named in these options."""
    options: dict[str, str] = {}
    for kind, names in ((CATEGORICAL, categorical), (NUMERIC, numeric), (IGNORED, ignore)):
        for name in node_names(names):
            if options.setdefault(name, kind) != kind:
                raise PerpendError(Text("data.two_kinds", column=show(name)))
    for role, given in ((WEIGHTS, weights), (GROUPS, groups)):
        if given is None:
            continue
        if isinstance(given, bool) or not isinstance(given, str | int):
            raise PerpendError(Text("data.role_name", role=role, type=type(given).__name__))
        name = str(given).strip()
        if options.setdefault(name, role) != role:
            raise PerpendError(Text("data.two_roles", column=show(name)))
    return options


def missing_words(more: Values, fewer: Values) -> frozenset[str]:
    """The usual words for a missing value, with some added and some taken away."""

    def words(given: Values) -> set[str]:
        items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        texts = (state_name(item) if type(item) is float else str(item).strip() for item in items)
        return set(map(composed, texts))

    missing = (MISSING | words(more)) - (words(fewer) - {""})
    return MISSING if missing == MISSING else missing
