"""The evidence of the UAI competition, and its answers MAR and PR."""

import math
from collections.abc import Iterator

from perpend._support.names import show
from perpend.errors import PerpendError
from perpend.formats.models._numbers import Numbers
from perpend.inference import Posterior
from perpend.messages import Text
from perpend.models import Model, states_of


def parse_evidence(text: str, model: Model) -> dict[str, str]:
    """`n variable state ...`, which is an odd count of numbers; or the same after a count of 1."""
    numbers, given = Numbers(text), dict[str, str]()
    first = numbers.whole("observed", 0, 1 << 31)
    if len(numbers) == 1 + 2 * first:
        count = first
    elif first == 1:
        count = numbers.whole("observed", 0, 1 << 31)
    else:
        raise numbers.error(Text("uai.samples", count=first), 0)
    for _ in range(count):
        node = numbers.whole("variable", 0, len(model.nodes) - 1)
        name, states = model.nodes[node], states_of(model)[node]
        state = states[numbers.whole("state", 0, len(states) - 1)]
        if given.setdefault(name, state) != state:
            raise numbers.error(Text("usage.given_twice", name=show(name)), numbers.place - 2)
    numbers.finish()
    return given


def marginal_lines(result: Posterior) -> Iterator[str]:
    yield f"MAR\n{len(result)}"
    for chances in result.values():
        yield f" {len(chances)} {' '.join(f'{chance:.12g}' for chance in chances.values())}"
    yield "\n"


def partition_lines(result: Posterior) -> list[str]:
    """log10 of the sum of the tables' product over all states that agree with the evidence."""
    if result._log_mass is None:
        raise PerpendError(Text("uai.no_partition"))
    return [f"PR\n{round(result._log_mass / math.log(10), 12) + 0.0:.12g}\n"]
