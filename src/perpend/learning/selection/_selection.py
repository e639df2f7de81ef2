"""The result of `select`."""

import sys
from collections.abc import Mapping
from copy import copy
from types import MappingProxyType
from typing import Any, NamedTuple

from perpend._support.charts import BarChart
from perpend._support.frames import frame_of
from perpend._support.names import listing, show
from perpend._support.results import Result
from perpend.data import Table, as_table, dataset_behind
from perpend.messages import Text, aligned

_WORTH_SHOWING = 0.1
_BAR = 20


class Choice(NamedTuple):
    """Selectors are pickled with this, so a new field goes last and has a default."""

    groups: dict[tuple[str, ...], float]
    """Each chosen feature with its substitutes, and how often any of them was in the blanket."""
    frequency: dict[str, float]
    roles: dict[str, str]
    leaks: list[str]
    """Chosen features that are nearly copies of the target."""
    model: str | None = None
    votes: int | None = None
    reasons: dict[str, str] | None = None
    """For the features that are chosen by something else than their votes."""
    absent: tuple[str, ...] = ()
    left_out_p_value: float | None = None
    still_predictive: tuple[str, ...] = ()
    notes: tuple[Text, ...] = ()

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(group[0] for group in self.groups)


class Scores(NamedTuple):
    """How well one way to choose features did, over the folds."""

    metric: str
    score: float
    standard_error: float
    mean_features: float


class Selection(Result):
    """The stable Markov blanket of a target, with each feature's selection frequency.

    Attributes
    ----------
    target : str
        The column that is to be predicted.
    features : tuple of str
        The chosen columns, the stablest first.
    frequency : mapping of str to float
        For every other column, the share of the resamples that had it in the Markov blanket.
    roles : mapping of str to str
        For the columns with a vote, "parent", "child", "neighbour" or "spouse".
    added : mapping of str to str
        The features that are not chosen for their votes, with the reason.
    substitutes : tuple of tuples
        Groups of columns that stand in for each other.
    informative_missing : tuple of str
        The features whose absence tells of the target.
    still_predictive : tuple of str
        If the columns that were left out still predict the target, the strongest of them.
    resamples_used : int
        How many resamples voted.
    notes : tuple of str
        The limits that the search reached, and doubts about the rows.
    comparison : dict or None
        With `compare`, the cross-validated score of each way to choose features.
    table : Table
        The rows that were used.

    Examples
    --------
    >>> import perpend as pp
    >>> chosen = pp.select(pp.sample(pp.example_model("chain"), 1000), "slip")
    >>> chosen.features, chosen.frequency["wet"], chosen.roles["wet"]
    (('wet',), 1.0, 'neighbour')
    """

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
        """The column that is to be predicted."""
        return self._target

    @property
    def features(self) -> tuple[str, ...]:
        """The chosen columns, the stablest first, with one of each group of substitutes."""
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
    def added(self) -> Mapping[str, str]:
        """The features that are not chosen for their votes, with the reason.

        That is "kept", "minimum", or "predictive" if one predicts the target beyond the voted ones.
        """
        return MappingProxyType(self._choice.reasons or {})

    @property
    def informative_missing(self) -> tuple[str, ...]:
        """The features whose absence tells something of the target."""
        return self._choice.absent

    @property
    def still_predictive(self) -> tuple[str, ...]:
        """If the columns that were left out still predict the target, the strongest of them."""
        return self._choice.still_predictive

    @property
    def resamples_used(self) -> int:
        """How many voted. That is fewer than were asked for if the votes were decided early."""
        return self._choice.votes or self._resamples

    @property
    def notes(self) -> tuple[str, ...]:
        """The limits that the search reached, and doubts about the rows."""
        return tuple(map(str, self._choice.notes))

    @property
    def comparison(self) -> dict[str, dict[str, Any]] | None:
        """With `compare`, the cross-validated score of each way to choose features.

        The keys are "blanket", "l1", "correlation", "boosting", "all" and "none".
        """
        if self._comparison is None:
            return None
        return {way: scores._asdict() for way, scores in self._comparison.items()}

    @property
    def table(self) -> Table:
        """The rows that were used, as they were read."""
        return self._table

    def to_frame(self) -> Any:
        """A pandas frame with a row for each column but the target, the chosen first.

        It has `feature`, `selected`, `frequency`, `role`, `added` and `substitute_for`.
        """
        frequency, chosen = self.frequency, set(self.features)
        names = [*self.features, *(name for name in frequency if name not in chosen)]
        stands_for = {other: group[0] for group in self.substitutes for other in group[1:]}
        return frame_of(
            {
                "feature": names,
                "selected": [name in chosen for name in names],
                "frequency": [frequency[name] for name in names],
                "role": list(map(self.roles.get, names)),
                "added": list(map(self.added.get, names)),
                "substitute_for": list(map(stands_for.get, names)),
            }
        )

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
            "resamples_used": self.resamples_used,
            "model": self._choice.model,
            "added": dict(self.added),
            "informative_missing": list(self.informative_missing),
            "left_out_p_value": self._choice.left_out_p_value,
            "still_predictive": list(self.still_predictive),
            "notes": list(self.notes),
            "comparison": self.comparison,
            "rows": len(self._table),
            "rows_read": self._all_rows,
            "table": self._table.to_dict(),
        }

    def _picture_(self) -> BarChart:
        from perpend.learning.selection._chart import selection_chart

        return selection_chart(self)

    def __repr__(self) -> str:
        return f"<Selection: {len(self.features):,} features for {show(self._target)}>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines_(10)))

    def _lines_(self, limit: int) -> list[object]:
        """The limit is on the features that were not chosen."""
        most, dataset = limit or sys.maxsize, dataset_behind(self._table)
        groups, frequency = self._choice[:2]
        sizes = {"target": show(self._target), "features": len({*frequency, *self.features})}
        if groups:
            title = Text("select.title", count=len(groups), **sizes)
        else:
            title = Text("select.none", **sizes)
        rule = Text(f"select.{self._method}", count=self.resamples_used, threshold=self._threshold)
        placed = {name for group in groups for name in group}
        near = [
            name for name in frequency if frequency[name] >= _WORTH_SHOWING and name not in placed
        ]
        shown = [*self.features, *near[:most]]
        heads = [Text(f"select.head.{head}") for head in ("feature", "share", "role")]
        rows = aligned([[*heads, ""], *map(self._row, shown)])
        lines: list[object] = [title, rule, *rows[: len(groups) + 1]] if shown else [title, rule]
        if near:
            lines += [f"  {Text('select.below')}", *rows[len(groups) + 1 :]]
            if len(near) > most:
                lines.append(f"  {Text('list.more', rest=len(near) - most)}")
        for group in self.substitutes:
            names = {"kept": show(group[0]), "others": listing(group[1:], 8)}
            lines.append(Text("select.group", **names, share=groups[group]))
        lines += [Text("select.leak", column=show(name)) for name in self._choice.leaks]
        lines += [Text("select.absent", column=show(name)) for name in self.informative_missing]
        if "predictive" in self.added.values():
            lines.append(Text("select.completed"))
        if self.still_predictive:
            lines.append(Text("select.incomplete", names=listing(self.still_predictive)))
        elif self._choice.left_out_p_value is not None and len(groups) < len(frequency):
            lines.append(Text("select.complete"))
        if shown:
            lines.append(Text("select.roles"))
        if self._choice.model is not None:
            lines.append(Text(f"select.by_{self._choice.model}"))
        lines += [*self._choice.notes, *self._compared()]
        lines += [Text("data.used", used=len(self._table), rows=self._all_rows)]
        lines += dataset.brief_summary()
        if any(dataset.columns[name].missing for name in dataset.names):
            lines.append(f"  {Text('learn.filled')}")
        return lines

    def _row(self, name: str) -> list[object]:
        share = self._choice.frequency.get(name, 0.0)
        return [show(name), f"{share:4.0%}", self._part_of(name), "█" * round(_BAR * share)]

    def _part_of(self, name: str) -> Text:
        """Its role in the blanket, or why it was added."""
        if name in self.added:
            return Text(f"added.{self.added[name]}")
        return Text(f"member.{self._choice.roles[name]}")

    def _compared(self) -> list[object]:
        if self._comparison is None:
            return []
        metric = Text(f"compared.{self._comparison['all'].metric}")
        rows = [
            (
                Text(f"compared.{way}"),
                f"{scores.mean_features:.1f}",
                f"{scores.score:.3f} ± {scores.standard_error:.3f}",
            )
            for way, scores in self._comparison.items()
        ]
        return [Text("compared.title"), *aligned([("", Text("compared.count"), metric), *rows])]


def without_rows(selection: Selection) -> Selection:
    """A copy that keeps only the summary of its table, for a selector that is being pickled."""
    bare = copy(selection)
    bare._table = as_table(dataset_behind(selection.table).without_rows())
    return bare
