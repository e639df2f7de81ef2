"""A p-value for the classical tests when the rows come in groups.

Rows of one patient or school are not independent, so G² and the t-test overstate their evidence.
Their statistic and effect size are kept. The p-value is that of the matching score test, whose
standard errors come from sums within groups: the residuals of the states' indicators and of the
numbers, from the strata and a linear fit to the given numbers, are compared overall and by stratum.
"""

import numpy as np

from perpend._support.arrays import Floats
from perpend.data.independence._coding import standard_units
from perpend.data.independence._covariance import Covariances, Groups, Residuals
from perpend.data.independence._features import pooled, state_features
from perpend.data.independence._nonlinear import Modifiers, count_groups, strongest
from perpend.data.independence._outcome import Outcome
from perpend.data.independence._projection import Projection
from perpend.data.independence._sample import Sample, Side, Untestable, numbers_of
from perpend.messages import Text

_SHARES = 0.7, 0.3
"""The shares of the significance level for the overall test, and for the one by stratum."""


def allowing_for_groups(outcome: Outcome, sample: Sample) -> Outcome:
    sample = sample.expanded()
    count, rows = count_groups(sample), sample.length
    if sample.groups is None:
        return outcome
    groups = Groups(sample.groups)
    projection = Projection.on(sample.codes(sample.given)).extended(
        _linear_terms(sample.given, rows)
    )

    def residuals(side: Side) -> Residuals:
        features = np.vstack(
            [state_features(pooled(sample, side), rows), _linear_terms(side, rows)]
        )
        return Residuals.of(projection.residuals_or_zero(features), projection, groups)

    x, y = residuals(sample.x), residuals(sample.y)
    categories = tuple(each for each in sample.given if each.states)
    contrasts = Modifiers(sample._replace(given=categories)).at(np.arange(rows))
    overall, by_stratum = Covariances(count), Covariances(count)
    overall.add(x, y, groups)
    by_stratum.add(x.part(0, 3).times(contrasts[:40]), y.part(0, 3), groups)
    found = [overall.evidence(), by_stratum.evidence()]
    if found[0] is None:
        raise Untestable(Text("untestable.function"))
    return outcome._replace(p_value=strongest(found, _SHARES)[1].p_value, groups=count)


def _linear_terms(side: Side, rows: int) -> Floats:
    return np.reshape([standard_units(values) for values in numbers_of(side)], (-1, rows))
