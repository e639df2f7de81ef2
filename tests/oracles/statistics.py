"""Tests and scores straight from their definitions."""

import math
from collections import Counter
from itertools import combinations, permutations, product

import numpy as np
from scipy import stats


def g_squared(x, y, strata):
    """scipy's, summed over the strata without their empty rows and columns."""
    statistic = df = 0
    for stratum in set(strata):
        pairs = [(a, b) for a, b, s in zip(x, y, strata, strict=True) if s == stratum]
        counts = Counter(pairs)
        rows, columns = ({pair[side] for pair in pairs} for side in (0, 1))
        table = [[counts[a, b] for b in columns] for a in rows]
        found = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
        statistic, df = statistic + found.statistic, df + found.dof
    return statistic, df


def exact_p(x, y, strata):
    """Over every rearrangement of x within each stratum, for sorted strata."""

    def score(values):
        return sum(n * math.log(n) for n in Counter(zip(values, y, strata, strict=True)).values())

    parts = [
        set(permutations(a for a, s in zip(x, strata, strict=True) if s == stratum))
        for stratum in sorted(set(strata))
    ]
    scores = [score(sum(each, ())) for each in product(*parts)]
    return np.mean(np.array(scores) >= score(x) - 1e-9)


def residuals(values, given):
    design = np.column_stack([np.ones(len(values)), *given])
    return values - design @ np.linalg.lstsq(design, values)[0]


def sign_flips(x, y, units, rng, flips=20_000):
    """The sum over pairs of features of the squared t-ratio of their products, and how often it is
    larger once the products of each unit have a random sign."""
    sums = np.array([np.bincount(units, a * b) for a in x for b in y])
    sums /= np.linalg.norm(sums, axis=1, keepdims=True)
    statistic = (sums.sum(axis=1) ** 2).sum()
    flipped = (rng.choice([-1.0, 1.0], (flips // 100, sums.shape[1])) @ sums.T for _ in range(100))
    return statistic, np.mean([(each**2).sum(axis=1) >= statistic for each in flipped])


def _joint(columns):
    """Log-likelihood and parameters: integer columns are categories, floats are normal."""
    if not columns:
        return 0, 0
    rows = len(columns[0])
    categories = [column for column in columns if column.dtype.kind == "i"]
    numbers = [column for column in columns if column.dtype.kind == "f"]
    cells = [tuple(column[row] for column in categories) for row in range(rows)]
    counts = Counter(cells)
    fit = sum(n * math.log(n / rows) for n in counts.values())
    if numbers:
        members = [[cell == each for cell in cells] for each in counts]
        within = np.column_stack([residuals(column, members) for column in numbers])
        fit += stats.multivariate_normal(cov=within.T @ within / rows).logpdf(within).sum()
    size, width = math.prod(len(set(column)) for column in categories), len(numbers)
    return fit, size - 1 + size * width + width * (width + 1) / 2


def family_score(table, node, parents):
    """The BIC of one family, with maximum-likelihood variances."""
    given = [table[parent] for parent in parents]
    (fit, size), (base, base_size) = _joint([*given, table[node]]), _joint(given)
    return fit - base - math.log(len(table[node])) / 2 * (size - base_size)


def dag_score(table, edges):
    return sum(family_score(table, v, [a for a, _, b in edges if b == v]) for v in table)


def best_score(table, allowed=lambda node, parents: True):
    """Over every order, and every set of earlier parents."""
    scores = {
        (node, frozenset(parents)): family_score(table, node, parents)
        for node in table
        for size in range(len(table))
        for parents in combinations([other for other in table if other != node], size)
        if allowed(node, set(parents))
    }
    return max(
        sum(
            max(
                (s for (v, parents), s in scores.items() if v == node and parents <= {*order[:at]}),
                default=-math.inf,
            )
            for at, node in enumerate(order)
        )
        for order in permutations(table)
    )


def random_table(kinds, rows, seed):
    """From a random DAG. Each letter of `kinds` is a column: c for categories, n for numbers."""
    rng, table = np.random.default_rng(seed), {}
    for place, kind in enumerate(kinds):
        value = rng.normal(size=rows)
        for column in table.values():
            if rng.random() < 0.5:
                effect = rng.normal(size=4)[column] if column.dtype.kind == "i" else column
                value += rng.uniform(0.4, 1.2) * effect
        cuts = np.quantile(value, np.sort(rng.uniform(0.15, 0.85, rng.integers(1, 4))))
        table[f"v{place}"] = np.digitize(value, cuts) if kind == "c" else value / value.std()
    return {str(name): table[name] for name in rng.permutation(list(table))}
