"""The G² test for categories: the likelihood ratio of independence within each stratum."""

from perpend.data.independence._contingency import Contingency, contingency_of
from perpend.data.independence._outcome import Outcome, by_chi_squared, cumulant_tail, effect_size
from perpend.data.independence._permutation import Draws, by_permutation
from perpend.data.independence._sample import Sample

_TINY = 100
"""With fewer rows, sparse strata have so few possible values of G² that no curve follows them."""


def g_squared_test(sample: Sample, draws: Draws) -> Outcome:
    """Refer G² to χ², however sparse the strata."""
    return _plain(contingency_of(sample))


def permuted_if_sparse(sample: Sample, draws: Draws) -> Outcome:
    contingency = contingency_of(sample)
    return by_permutation(contingency, draws) if contingency.sparse else _plain(contingency)


def corrected_if_sparse(sample: Sample, draws: Draws) -> Outcome:
    """In sparse strata, refer G² to a distribution with the cumulants that G² has there."""
    contingency = contingency_of(sample, with_cumulants=True)
    if not contingency.sparse:
        return _plain(contingency)
    mean, variance, third = contingency.cumulants
    if contingency.rows < _TINY or variance < 1:  # Half the variance of one degree of freedom.
        return by_permutation(contingency, draws)
    # The tail of G² is never lighter than that of χ², whose third cumulant is four variances.
    p_value = cumulant_tail(contingency.statistic - mean, variance, max(third, 4 * variance))
    effect = effect_size(contingency.statistic, mean, contingency.rows)
    return Outcome(
        "g2_corrected", contingency.statistic, contingency.df, p_value, effect, contingency.rows
    )


def _plain(contingency: Contingency) -> Outcome:
    return by_chi_squared("g2", contingency.statistic, contingency.df, contingency.rows)
