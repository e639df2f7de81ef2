"""The picture of a falsification: the adjusted p-values on a logarithmic axis."""

import math

from perpend._support.charts import MOST_BARS, Bar, BarChart, left_out_note
from perpend.data import IndependenceTest, p_text
from perpend.graphs import Claim
from perpend.learning.falsification._result import Falsification
from perpend.messages import Text

_DECADES, _TICKS = 12, 4
_LEAST_P = 10.0**-_DECADES


def falsification_chart(result: Falsification) -> BarChart:
    alpha = result._alpha
    least = max(min(alpha, *result.adjusted_p_values.values(), 1), _LEAST_P)
    step = max(math.ceil(-math.log10(least) / _TICKS), 1)

    def share(p_value: float) -> float:
        return min(-math.log10(max(p_value, _LEAST_P)) / (_TICKS * step), 1)

    def bar(claim: Claim, test: IndependenceTest) -> Bar:
        label, p_value = str(claim), result.adjusted_p_values.get(test.statement)
        if p_value is None:
            return Bar(label, None, str(Text("draw.untestable")), solid=False)
        if test.explained_by:
            note = Text("draw.explained", p=p_text(p_value))
            return Bar(label, share(p_value), str(note), solid=False)
        note = Text("draw.test", p=p_text(p_value), effect=test.effect)
        return Bar(label, share(p_value), str(note), solid=p_value <= alpha)

    ticks = [(0.0, "1")]
    for tick in range(1, _TICKS + 1):
        bound = "≤ " if tick * step == _DECADES else ""
        ticks.append((tick / _TICKS, f"{bound}1e-{tick * step}"))
    return BarChart(
        Text("draw.falsify", rejected=len(result.rejected), count=len(result.tests)),
        list(map(bar, result._claims, result.tests[:MOST_BARS])),
        [*left_out_note(len(result.tests) - MOST_BARS), Text("draw.holm")],
        colour="red",
        ticks=ticks,
        threshold=(share(alpha), f"α = {alpha:g}"),
        key=(Text("key.rejected"), Text("key.kept")),
    )
