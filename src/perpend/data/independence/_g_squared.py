"""The G² test for categories: the likelihood ratio of independence within each stratum."""

from perpend.data.independence._contingency import Contingency, contingency_of
from perpend.data.independence._outcome import Outcome, by_chi_squared, cumulant_tail, effect_size
from perpend.data.independence._permutation import Draws, by_permutation
from perpend.data.independence._sample import Sample

_TINY = 100
"""With fewer rows, a sparse table has so few possible values of G² that no curve follows them."""


def g_squared_test(sample: Sample, draws: Draws) -> Outcome:
    """Against χ², however sparse the strata."""
    return _plain(contingency_of(sample))


def permuted_if_sparse(sample: Sample, draws: Draws) -> Outcome:
    table = contingency_of(sample)
    return by_permutation(table, draws) if table.sparse else _plain(table)


def corrected_if_sparse(sample: Sample, draws: Draws) -> Outcome:
    """In sparse strata, against a distribution with the cumulants that G² has there."""
    table = contingency_of(sample, with_cumulants=True)
    if not table.sparse:
        return _plain(table)
    mean, variance, third = table.cumulants
    if table.rows < _TINY or variance < 1:  # Half the variance of one degree of freedom.
        return by_permutation(table, draws)
    # The tail of G² is never lighter than that of χ², whose third cumulant is four variances.
    p_value = cumulant_tail(table.statistic - mean, variance, max(third, 4 * variance))
    effect = effect_size(table.statistic, mean, table.rows)
    return Outcome("g2_corrected", table.statistic, table.df, p_value, effect, table.rows)


def _plain(table: Contingency) -> Outcome:
    return by_chi_squared("g2", table.statistic, table.df, table.rows)
