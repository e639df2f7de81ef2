"""What every test gives back, before it is joined to its statement and table."""

import math
from functools import cache
from typing import Any, NamedTuple

from perpend.messages import Text

ALPHA = 0.05
"""The default significance level. Data that could never reach it cannot test anything."""


class Outcome(NamedTuple):
    method: str | None = None
    statistic: float | None = None
    df: int | None = None
    p_value: float | None = None
    effect: float | None = None
    rows: int = 0
    reason: Text | None = None
    """Why the statement is untestable."""
    dependence: str | None = None
    """The simplest kind that describes it, from a test that tells kinds apart."""
    groups: int | None = None
    """How many groups the p-value rests on, if the rows come in groups."""
    explained_by: tuple[str, ...] = ()
    """The columns that decide which cells are missing, if that explains the dependence."""
    notes: tuple[Text, ...] = ()

    def noting(self, *notes: Text) -> "Outcome":
        return self._replace(notes=(*self.notes, *notes))

    def assumptions(self, total: int) -> list[Text]:
        """What the p-value rests on, in a table of `total` observations."""
        if self.method is None:
            return []
        assumed = [Text("assume.rows" if self.groups is None else "assume.groups")]
        if self.groups is None or self.method not in ("g2", "permutation"):
            assumed.append(Text(f"assume.{self.method}"))
        if self.rows < total:
            assumed.append(Text("assume.complete"))
        return assumed

    def rejects(self, level: float) -> bool:
        return self.p_value is not None and self.p_value <= level and not self.explained_by


@cache
def special() -> Any:
    """`scipy.special`, which is slow to import and so waits until a test runs."""
    import scipy.special.cython_special

    return scipy.special


@cache
def chi_squared_tail() -> Any:
    """The function of the degrees of freedom and the statistic, without numpy's overhead."""
    return special().cython_special.chdtrc


def cumulant_tail(excess: float, variance: float, third: float) -> float:
    """The chance that a statistic exceeds its mean by so much, from the shifted and scaled χ²
    that has the same variance and third cumulant (Pearson 1959)."""
    scale = third / (4 * variance)
    df = variance / (2 * scale * scale)
    return float(chi_squared_tail()(df, max(df + excess / scale, 0.0)))


def effect_size(statistic: float, mean: float, rows: int) -> float:
    """The correlation of two normal variables that share as much information, less its bias."""
    return math.sqrt(-math.expm1((mean - statistic) / rows)) if statistic > mean else 0.0


def by_chi_squared(method: str, statistic: float, df: int, rows: int) -> Outcome:
    statistic, df, rows = float(statistic), int(df), int(rows)
    p_value = chi_squared_tail()(df, statistic)
    return Outcome(method, statistic, df, p_value, effect_size(statistic, df, rows), rows)


def p_text(p_value: float) -> str:
    return "<1e-300" if p_value < 1e-300 else f"{p_value:.{3 if p_value >= 0.001 else 2}g}"
