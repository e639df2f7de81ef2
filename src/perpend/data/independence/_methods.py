"""The tests by name, and the choice among them. A new test is a module and a line of `TESTS`."""

from collections.abc import Callable
from typing import NamedTuple

from perpend._support.names import listing
from perpend.data._bits import Found
from perpend.data._dataset import Dataset
from perpend.data.independence._contingency import is_sparse
from perpend.data.independence._g_squared import corrected_if_sparse, g_squared_test
from perpend.data.independence._groups import allowing_for_groups
from perpend.data.independence._linear import linear_test
from perpend.data.independence._nonlinear import nonlinear_test
from perpend.data.independence._outcome import Outcome, by_chi_squared
from perpend.data.independence._permutation import PERMUTATIONS, Draws, permutation_test
from perpend.data.independence._sample import Sample, Untestable, sample_of
from perpend.errors import PerpendError
from perpend.graphs import Claim
from perpend.messages import Text

_LEAST_ROWS = 50
"""The rows that the nonlinear test needs, beyond one a stratum and two a given number."""


def automatic_test(sample: Sample, draws: Draws) -> Outcome:
    """The test that assumes least, of those that the sample is large enough for."""
    numeric = sample.numeric
    if not numeric and sample.groups is None:
        return corrected_if_sparse(sample, draws)
    strata = int(sample.codes(sample.given).max()) + 1
    if sample.rows - strata - 2 * sum(not each.states for each in sample.given) >= _LEAST_ROWS - 1:
        return nonlinear_test(sample, draws)
    found = linear_test(sample, draws)
    return found.noting(Text("test.small")) if numeric else found


class Method(NamedTuple):
    run: Callable[[Sample, Draws], Outcome]
    takes_numbers: bool


TESTS = {
    "auto": Method(automatic_test, takes_numbers=True),
    "linear": Method(linear_test, takes_numbers=True),
    "nonlinear": Method(nonlinear_test, takes_numbers=True),
    "g2": Method(g_squared_test, takes_numbers=False),
    "permutation": Method(permutation_test, takes_numbers=False),
}
METHODS = tuple(TESTS)


def counted(table: Dataset, x: str, y: str, given: tuple[str, ...], method: str) -> Found | None:
    """G² from the table's bitsets, where they can give it and it is what the method would give."""
    if method in ("g2", "auto") and table.weights is None and table.groups is None:
        found = table.bits.g_squared(x, y, given)
        if found and (method == "g2" or not is_sparse(found[3], found[1])):
            return found
    return None


def outcome_of(
    table: Dataset, claim: Claim, method: str = "auto", seed: int = 0, most: int = PERMUTATIONS
) -> Outcome:
    """One of many tests on a table. `most` is the number of permutations."""
    if len(claim.x) == len(claim.y) == 1:
        found = counted(table, claim.x[0], claim.y[0], claim.given, method)
        if found:
            return by_chi_squared("g2", *found[:3])
    return single_outcome(table, claim, method, Draws(seed, most))


def single_outcome(table: Dataset, claim: Claim, method: str, draws: Draws) -> Outcome:
    """As `outcome_of`, but without bitsets, which pay only if they are used again."""
    try:
        sample = sample_of(table, claim)
    except Untestable as stop:
        return Outcome(reason=stop.args[0])
    return outcome_on(sample, method, draws)


def outcome_on(sample: Sample, method: str, draws: Draws) -> Outcome:
    """Run the named test on a sample, allowing for its groups."""
    test = TESTS[method]
    if not test.takes_numbers and (numeric := sample.numeric):
        raise PerpendError(Text("test.method", method=method, names=listing(numeric, 5)))
    try:
        found = test.run(sample, draws)
        if sample.groups is not None and found.groups is None:
            found = allowing_for_groups(found, sample)
    except Untestable as stop:
        return Outcome(rows=sample.rows, reason=stop.args[0])
    return found
