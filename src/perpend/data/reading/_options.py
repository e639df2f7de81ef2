"""What the caller says of a table's columns: their kinds, roles and words for a missing value."""

from collections.abc import Iterable

from perpend._support.arguments import Nodes, node_names
from perpend._support.names import show
from perpend.data._column import CATEGORICAL, GROUPS, NUMERIC, WEIGHTS
from perpend.data.reading._column_kinds import state_name
from perpend.data.reading._spelling import MISSING
from perpend.errors import PerpendError
from perpend.messages import Text

Values = str | float | Iterable[str | float]


def wishes_of(
    categorical: Nodes,
    numeric: Nodes,
    ignore: Nodes,
    weights: str | None = None,
    groups: str | None = None,
) -> dict[str, str]:
    wishes: dict[str, str] = {}
    for kind, names in ((CATEGORICAL, categorical), (NUMERIC, numeric), ("ignored", ignore)):
        for name in node_names(names):
            if wishes.setdefault(name, kind) != kind:
                raise PerpendError(Text("data.two_wishes", column=show(name)))
    for role, given in ((WEIGHTS, weights), (GROUPS, groups)):
        if given is None:
            continue
        if isinstance(given, bool) or not isinstance(given, str | int):
            raise PerpendError(Text("data.role_name", role=role, type=type(given).__name__))
        name = str(given).strip()
        if wishes.setdefault(name, role) != role:
            raise PerpendError(Text("data.two_roles", column=show(name)))
    return wishes


def missing_words(more: Values, fewer: Values) -> frozenset[str]:
    def words(given: Values) -> set[str]:
        items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        return {state_name(item) if type(item) is float else str(item).strip() for item in items}

    missing = (MISSING | words(more)) - (words(fewer) - {""})
    return MISSING if missing == MISSING else missing
