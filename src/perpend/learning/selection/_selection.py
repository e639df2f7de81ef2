"""The result of `select`."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from perpend.data import Table
from perpend.graphs import listing, show
from perpend.messages import Readable, Text, table

_WORTH_SHOWING = 0.1
_BAR = 20


class Choice(NamedTuple):
    groups: dict[tuple[str, ...], float]
    """Each chosen feature with its substitutes, and how often any of them was in the blanket."""
    frequency: dict[str, float]
    roles: dict[str, str]
    leaks: list[str]
    """Chosen features that are nearly copies of the target."""

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(group[0] for group in self.groups)


class Scores(NamedTuple):
    """Of one way to choose features, over the folds."""

    metric: str
    score: float
    standard_error: float
    mean_features: float


class Selection(Readable):
    """What `select` gives."""

    def __init__(
        self,
        target: str,
        choice: Choice,
        comparison: dict[str, Scores] | None,
        table: Table,
        rows: int,
        method: str,
        resamples: int,
        threshold: float,
    ) -> None:
        self._target, self._choice, self._comparison = target, choice, comparison
        self._table, self._all_rows = table, rows
        self._method, self._resamples, self._threshold = method, int(resamples), float(threshold)

    @property
    def target(self) -> str:
        return self._target

    @property
    def features(self) -> tuple[str, ...]:
        """The stablest first, with one of each group of substitutes."""
        return self._choice.features

    @property
    def frequency(self) -> Mapping[str, float]:
        """For every other column, the share of the resamples that had it in the blanket."""
        unused = dict.fromkeys(self._table.left_out, 0.0)
        return MappingProxyType(self._choice.frequency | unused)

    @property
    def roles(self) -> Mapping[str, str]:
        """For those with a vote, "parent", "child", "neighbour" (either way) or "spouse"."""
        return MappingProxyType(self._choice.roles)

    @property
    def substitutes(self) -> tuple[tuple[str, ...], ...]:
        """Groups whose members stand in for each other. The first of each is in `features`."""
        return tuple(group for group in self._choice.groups if group[1:])

    @property
    def comparison(self) -> dict[str, dict[str, Any]] | None:
        """With `compare`, the scores of "blanket", "l1", "correlation", "all" and "none"."""
        if self._comparison is None:
            return None
        return {way: scores._asdict() for way, scores in self._comparison.items()}

    @property
    def table(self) -> Table:
        """The rows that were used, as they were read."""
        return self._table

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        return {
            "target": self._target,
            "features": list(self.features),
            "frequency": dict(self.frequency),
            "roles": dict(self.roles),
            "substitutes": list(map(list, self.substitutes)),
            "leaks": self._choice.leaks,
            "threshold": self._threshold,
            "method": self._method,
            "resamples": self._resamples,
            "comparison": self.comparison,
            "rows": len(self._table),
            "rows_read": self._all_rows,
            "table": self._table.to_dict(),
        }

    def __repr__(self) -> str:
        return f"<Selection: {len(self.features):,} features for {show(self._target)}>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines(10)))

    def _lines(self, most: int) -> list[object]:
        """`most` of the features that were not chosen are shown."""
        groups, frequency = self._choice[:2]
        sizes = {"target": show(self._target), "features": len(frequency)}
        title = (
            Text("select.title", count=len(groups), **sizes)
            if groups
            else Text("select.none", **sizes)
        )
        rule = Text(f"select.{self._method}", count=self._resamples, threshold=self._threshold)
        placed = {name for group in groups for name in group}
        near = [n for n, share in frequency.items() if share >= _WORTH_SHOWING and n not in placed]
        shown = [*self.features, *near[:most]]
        rows = table(
            [
                [Text(f"select.head.{h}") for h in ("feature", "share", "role")] + [""],
                *map(self._row, shown),
            ]
        )
        lines: list[object] = [title, rule, *rows[: len(groups) + 1]] if shown else [title, rule]
        if near:
            lines += [f"  {Text('select.below')}", *rows[len(groups) + 1 :]]
            lines += [f"  {Text('list.more', rest=len(near) - most)}"] * (len(near) > most)
        for group in self.substitutes:
            names = {"kept": show(group[0]), "others": listing(group[1:], 8)}
            lines.append(Text("select.group", **names, share=groups[group]))
        lines += [Text("select.leak", column=show(name)) for name in self._choice.leaks]
        lines += [Text("select.roles")] * bool(shown)
        lines += [Text("select.linear")] * ("numeric" in map(self._table.kinds.get, self.features))
        lines += self._compared()
        lines += [Text("data.used", used=len(self._table), rows=self._all_rows)]
        lines += self._table._lines()
        gaps = any(column.missing for column in self._table._usable())
        return lines + [f"  {Text('learn.filled')}"] * gaps

    def _row(self, name: str) -> list[object]:
        share, role = self._choice.frequency[name], Text(f"member.{self._choice.roles[name]}")
        return [show(name), f"{share:4.0%}", role, "█" * round(_BAR * share)]

    def _compared(self) -> list[object]:
        if self._comparison is None:
            return []
        metric = Text(f"compared.{self._comparison['all'].metric}")
        rows = [
            (
                Text(f"compared.{way}"),
                f"{s.mean_features:.1f}",
                f"{s.score:.3f} ± {s.standard_error:.3f}",
            )
            for way, s in self._comparison.items()
        ]
        return [Text("compared.title"), *table([("", Text("compared.count"), metric), *rows])]
