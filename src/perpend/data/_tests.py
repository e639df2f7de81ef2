"""`ci_test`: choose the test that fits the columns, and run it on the rows that have them all."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import chdtri, fdtrc, stdtr
from scipy.special.cython_special import chdtrc

from perpend._arguments import generator, whole_number
from perpend.data._bits import Found
from perpend.data._column import Column
from perpend.data._contingency import Contingency, joined
from perpend.data._outcome import IndependenceTest, Outcome
from perpend.data._regression import Canonical, Term, linear_term, logistic_term
from perpend.data._table import Table, reason_of, table_of
from perpend.errors import PerpendError
from perpend.graphs import Claim, Nodes, check_claim, listing, node_names, one_of, show
from perpend.graphs.arrays import Floats, Longs
from perpend.messages import Text

METHODS = ("auto", "g2", "permutation")
PERMUTATIONS = 9_999

_SPARSE = 0.125
"""Strata are sparse when the bias of G² exceeds this share of the spread of its χ²."""
_LEAST_P = 0.05
"""Data that could give no smaller p-value than this, however they fell, cannot test anything."""


def ci_test(
    table: Any, x: Nodes, y: Nodes, given: Nodes = (), *, method: str = "auto", seed: int = 0
) -> IndependenceTest:
    """Test `x ⊥ y | given` on the rows that have all those columns. Sets are tested jointly.

    Categories get G², and where the strata are sparse its p-value comes from permutations; a
    `method` of "g2" or "permutation" makes that choice instead. Numbers get the partial
    correlation, and a mixture a likelihood ratio.

    >>> import perpend as pp
    >>> rows = pp.sample(pp.example_model("chain"), 1000)
    >>> pp.ci_test(rows, "rain", "slip").p_value < 0.05
    True
    >>> pp.ci_test(rows, "rain", "slip", given="wet").p_value < 0.05
    False
    """
    if type(seed) is not int or seed < 0 or method not in METHODS:
        one_of(method, METHODS)
        whole_number("seed", seed, 0, math.inf)
    given = given if type(given) is list or type(given) is tuple else _distinct(given)
    # Searches ask such questions by the million. What is amiss in one falls through to the checks.
    if type(table) is Table and type(x) is str and type(y) is str and method != "permutation":
        found = table._bits.g_squared(x, y, given)
        if found and (method == "g2" or not _sparse(found[3], found[1])):
            return _Counted(x, y, given, found, table)
    claim = Claim(_distinct(x), _distinct(y), _distinct(given))
    check_claim(claim)
    read = table_of(table, claim.x + claim.y + claim.given)
    return IndependenceTest(claim, outcome_of(read, claim, method, seed), read)


class _Counted(IndependenceTest):
    """A result of `Bits`. Building its claim would take as long as the test, so that waits."""

    __slots__ = ("_parts", "p_value")

    def __init__(self, x: str, y: str, given: Nodes, found: Found, table: Table) -> None:
        self._parts, self._table = (x, y, tuple(given), found), table
        self.p_value = chdtrc(found[1], found[0])  # type: ignore[misc]

    @property
    def _claim(self) -> Claim:  # type: ignore[override]
        return Claim((self._parts[0],), (self._parts[1],), self._parts[2])

    @property
    def _outcome(self) -> Outcome:  # type: ignore[override]
        return _by_chi_squared("g2", *self._parts[3][:3])

    def __reduce__(self) -> tuple[Any, ...]:
        return IndependenceTest, (self._claim, self._outcome, self._table)


def _distinct(nodes: Nodes) -> tuple[str, ...]:
    return (nodes,) if type(nodes) is str else tuple(dict.fromkeys(node_names(nodes)))


def outcome_of(
    table: Table, claim: Claim, method: str = "auto", seed: int = 0, most: int = PERMUTATIONS
) -> Outcome:
    """`most` is the number of permutations."""
    if len(claim.x) == len(claim.y) == 1 and method != "permutation":
        found = table._bits.g_squared(claim.x[0], claim.y[0], claim.given)
        if found and (method == "g2" or not _sparse(found[3], found[1])):
            return _by_chi_squared("g2", *found[:3])
    x, y, given = ([table._column(name) for name in sorted(side)] for side in claim[:3])
    if reason := _unusable(x, y, given):
        return Outcome(reason=reason)
    x, y, given = ([column for column in side if column.usable] for side in (x, y, given))
    rows = np.ones(len(table), np.bool_)
    for column in x + y + given:
        if column.missing:
            rows &= column.present()
    if not rows.any():
        return Outcome(reason=Text("untestable.no_rows"))
    first, second = sorted((x, y), key=lambda side: side[0].name)
    sides = _Side.of(first, rows), _Side.of(second, rows), _Side.of(given, rows)
    numeric = [column.name for column in x + y + given if not column.states]
    if not numeric:
        return _categorical(*sides, method=method, seed=seed, most=most)
    if method != "auto":
        raise PerpendError(Text("test.method", method=method, names=listing(numeric, 5)))
    return _numeric(*sides) if len(numeric) == len(x + y + given) else _mixed(*sides, seed, most)


def _unusable(x: list[Column], y: list[Column], given: list[Column]) -> Text | None:
    """A constant says nothing, so it stops a test only when it is all of one side."""
    harmless = [c for c in given if c.kind == "constant"]
    harmless += [c for s in (x, y) for c in s if c.kind == "constant" and any(o.usable for o in s)]
    for column in x + y + given:
        if not column.usable and column not in harmless:
            return Text("untestable.column", column=show(column.name), reason=reason_of(column))
    return None


class _Side(NamedTuple):
    codes: Longs
    """Its categories, joined into one."""
    numbers: Floats

    @classmethod
    def of(cls, columns: Sequence[Column], rows: Any) -> "_Side":
        count = int(np.count_nonzero(rows))
        rows = slice(None) if count == len(rows) else rows
        numbers = [column.values[rows] for column in columns if not column.states]
        codes = joined([column.values[rows] for column in columns if column.states], count)
        return cls(codes, np.reshape(numbers, (len(numbers), count)).T)


def _sparse(bias: float, df: int) -> bool:
    return bias > _SPARSE * math.sqrt(2 * df)


def _effect(statistic: float, mean: float, rows: int) -> float:
    """The correlation of two normal variables that share as much information, less its bias."""
    return math.sqrt(-math.expm1((mean - statistic) / rows)) if statistic > mean else 0.0


def _by_chi_squared(method: str, statistic: float, df: int, rows: int) -> Outcome:
    statistic, df, rows = float(statistic), int(df), int(rows)
    return Outcome(method, statistic, df, chdtrc(df, statistic), _effect(statistic, df, rows), rows)


def _categorical(x: _Side, y: _Side, given: _Side, *, method: str, seed: int, most: int) -> Outcome:
    counts, rows = Contingency(x.codes, y.codes, given.codes), len(x.codes)
    if not counts.df:
        key = "untestable.strata" if given.codes.any() else "untestable.fixed"
        return Outcome(rows=rows, reason=Text(key))
    if method == "g2" or (method == "auto" and not _sparse(counts.bias, counts.df)):
        return _by_chi_squared("g2", counts.statistic, counts.df, rows)
    if counts.least_p() > _LEAST_P:
        return Outcome(rows=rows, reason=Text("untestable.few"))
    p_value, mean = counts.permuted(most, generator(seed))
    effect = _effect(counts.statistic, mean, rows)
    return Outcome("permutation", counts.statistic, counts.df, p_value, effect, rows)


def _numeric(x: _Side, y: _Side, given: _Side) -> Outcome:
    found, rows = Canonical(x.numbers, y.numbers, given.numbers), len(x.codes)
    (p, q), spare = found.sizes, found.spare
    if spare < 1 or (not p * q and rows <= given.numbers.shape[1] + 2):
        return Outcome(rows=rows, reason=Text("untestable.few"))
    if not p * q:
        key = "untestable.determined" if given.numbers.size else "untestable.fixed"
        return Outcome(rows=rows, reason=Text(key))
    effect = math.sqrt(-math.expm1(found.log_wilks))
    if x.numbers.shape[1] == y.numbers.shape[1] == 1:
        r = math.copysign(effect, found.sign(x.numbers, y.numbers))
        t = math.sqrt(spare * math.expm1(-found.log_wilks))
        return Outcome("partial_correlation", r, spare, 2 * float(stdtr(spare, -t)), effect, rows)
    # Rao's F, which is exact when a side has at most two columns.
    root = math.sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) if p * p + q * q > 5 else 1
    df = root * (spare + (p + q - 3) / 2) - (p * q - 2) / 2
    f = math.expm1(-found.log_wilks / root) * df / (p * q)
    return Outcome("wilks", f, p * q, float(fdtrc(p * q, df, f)), effect, rows)


def _mixed(x: _Side, y: _Side, given: _Side, seed: int, most: int) -> Outcome:
    """By the chain rule: the numbers of X against all of Y, given the categories of X; the numbers
    of Y against the categories of X, given those of Y; and the categories against each other.
    Each is fitted apart in each stratum of the categories that it is given."""
    rows = len(x.codes)
    terms: list[Term] = []

    def add(strata: list[Longs], term: Callable[[Longs], Term]) -> None:
        terms.extend(map(term, _groups(joined(strata, rows))))

    def linear(response: Floats, predictors: Floats, codes: Longs, some: Longs) -> Term:
        return linear_term(response[some], predictors[some], codes[some], given.numbers[some])

    if x.numbers.size:
        add([given.codes, x.codes], lambda some: linear(x.numbers, y.numbers, y.codes, some))
    if y.numbers.size and x.codes.any():
        nothing = np.empty((rows, 0))
        add([given.codes, y.codes], lambda some: linear(y.numbers, nothing, x.codes, some))
    if x.codes.any() and y.codes.any():
        if given.numbers.size:
            add([given.codes], lambda s: logistic_term(x.codes[s], y.codes[s], given.numbers[s]))
        else:
            terms.append(_as_term(_categorical(x, y, given, method="auto", seed=seed, most=most)))
    statistic, df = sum(term.statistic for term in terms), sum(term.df for term in terms)
    if not df:
        return Outcome(rows=rows, reason=Text("untestable.mixed"))
    return _by_chi_squared("likelihood_ratio", statistic, df, rows)


def _as_term(outcome: Outcome) -> Term:
    if outcome.p_value is None or outcome.statistic is None or outcome.df is None:
        return Term()
    if outcome.method == "g2" or outcome.p_value < 1e-300:
        return Term(outcome.statistic, outcome.df)
    return Term(float(chdtri(outcome.df, outcome.p_value)), outcome.df)


def _groups(strata: Longs) -> Iterator[Longs]:
    """The rows of each stratum that is large enough to fit a line."""
    order, stops = strata.argsort(kind="stable"), np.bincount(strata).cumsum().tolist()
    return (order[a:b] for a, b in zip([0, *stops], stops, strict=False) if b - a > 2)
