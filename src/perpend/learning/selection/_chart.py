"""The picture of a selection: how often each feature was in the Markov blanket."""

from perpend._support.charts import MOST_BARS, Bar, BarChart, left_out_note
from perpend._support.names import show
from perpend.learning.selection._selection import Selection
from perpend.messages import Text


def selection_chart(result: Selection) -> BarChart:
    groups, frequency = result._choice.groups, result.frequency
    stands_for = {other: group[0] for group in groups for other in group[1:]}
    chosen = [name for group in groups for name in group]
    names = [*chosen, *(name for name in result._choice.frequency if name not in chosen)]
    names = names[: max(MOST_BARS, min(len(chosen) + 5, 10 * MOST_BARS))]

    def bar(name: str) -> Bar:
        role = result._part_of(name) if name in result.features else ""
        note = Text("draw.substitute", name=show(stands_for[name])) if name in stands_for else role
        return Bar(name, frequency[name], f"{frequency[name]:.0%}  {note}", name in result.features)

    return BarChart(
        Text("draw.selection", target=show(result.target), count=result.resamples_used),
        list(map(bar, names)),
        left_out_note(len({*result._choice.frequency} - {*names})),
        ticks=[(k / 4, f"{k / 4:.0%}") for k in range(5)],
        threshold=(result._threshold, Text("draw.threshold", share=result._threshold)),
        key=(Text("key.chosen"), Text("key.not_chosen")),
    )
