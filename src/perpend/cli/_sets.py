"""The commands that find sets of nodes: separators, adjust."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import click

from perpend import separation
from perpend._support.names import in_braces, listing, show
from perpend.cli._inputs import given_option, graph_command, limit_option, nodes_in, question_in
from perpend.cli._output import say, say_json, say_result
from perpend.cli._pictures import draw_option, drawn
from perpend.graphs import (
    Graph,
    core_of,
    graph_notes,
    in_node_order,
    queryable_core,
    unlisted_notes,
)
from perpend.messages import Head, Text
from perpend.reasoning import effects

Names = frozenset[str]

_SORTED = 1_000
"""So many sets are held, to be printed small ones first."""
_COST = re.compile(r"([^=＝]++)[=＝]\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)(?:[,，\s]+|\Z)")


def _means_must(_: click.Context, __: click.Parameter, values: Sequence[str]) -> None:
    if values:
        raise click.UsageError(str(Text("usage.must_meant")))


must_option = click.option("--must", metavar="NODES", multiple=True)
may_option = click.option("--may", metavar="NODES", multiple=True)
cost_option = click.option("--cost", metavar="NODES=N", multiple=True)


@graph_command
@click.argument("words", nargs=-1, metavar="X Y")
@click.option("--given", "-g", multiple=True, hidden=True, callback=_means_must, expose_value=False)
@must_option
@may_option
@cost_option
@limit_option
@draw_option
def separators(
    g: Graph,
    as_json: bool,
    words: Sequence[str],
    must: Sequence[str],
    may: Sequence[str],
    cost: Sequence[str],
    limit: int,
) -> None:
    if not words or (len(words) == 1 and words[0] in core_of(g).index):
        raise click.UsageError(str(Text("usage.missing", name="Y" if words else "X Y")))
    x, y, held, _ = question_in(g, words, must)
    terms: dict[str, Any] = {"must": held, "may": nodes_in(g, may) if may else None}
    question = separation.Cuts.asked(queryable_core(g), x, y, **terms).question
    costs = _costs(g, cost)
    smallest = separation.smallest_separator(g, x, y, cost=costs, **terms)
    sets = _Sets(g, smallest, separation.minimal_separators(g, x, y, **terms), limit)
    obstacle = separation.separator_obstacle(g, x, y, **terms)
    drawn(lambda: obstacle or separation.explain(g, x, y, smallest or ()))
    notes = graph_notes(question.core) + unlisted_notes(question.core)
    if as_json:
        asked = question.to_dict()
        asked["must"] = asked.pop("given")
        say_json(asked | sets.to_dict(obstacle, notes))
    elif obstacle:
        say([obstacle])
    else:
        title = Text("separators.title", **question.blanks())
        minimal = sets.minimal_lines(question.core.named(question.given))
        say(chain([title], sets.smallest_lines(costs), minimal, notes))


@graph_command
@click.argument("words", nargs=-1, metavar="[EXPOSURE OUTCOME]")
@given_option
@must_option
@may_option
@cost_option
@limit_option
@draw_option
def adjust(
    g: Graph,
    as_json: bool,
    words: Sequence[str],
    given: Sequence[str],
    must: Sequence[str],
    may: Sequence[str],
    cost: Sequence[str],
    limit: int,
) -> None:
    if len(words) not in (0, 2):
        raise click.UsageError(str(Text("usage.effect", words=" ".join(words)[:60])))
    x, y = (nodes_in(g, words[:1]), nodes_in(g, words[1:])) if words else (None, None)
    if given:
        if must or may or cost:
            raise click.UsageError(str(Text("usage.given_alone")))
        result = effects.check_adjustment(g, x, y, nodes_in(g, given))
        drawn(lambda: result)
        say_result(result, as_json)
        return

    held, allowed = (nodes_in(g, names) if names else None for names in (must, may))
    effect, costs = effects.Effect(g, x, y, held, allowed), _costs(g, cost)
    sets = _Sets(g, effect.smallest(costs), effect.minimal(), limit)
    obstacle, best = effect.obstacle(), effects.optimum(effect)
    drawn(lambda: obstacle or effects.check_adjustment(g, x, y, effect.smallest(costs)))
    notes = effect.notes(found=obstacle is None)
    if as_json:
        question = effect.question.to_dict()
        keys = {"exposure": "x", "outcome": "y", "must": "given", "selected": "selected"}
        asked = {key: question[source] for key, source in keys.items()}
        asked |= {"optimal": sets.listed(best.nodes), "optimal_status": best.status}
        say_json(asked | sets.to_dict(obstacle, notes))
    elif obstacle:
        say([obstacle])
    else:
        lowest = [Text("sets.optimal"), f"  {best.doubt or sets.text(best.nodes or frozenset())}"]
        minimal = sets.minimal_lines(effect.core.named(effect.question.given))
        title = Text("adjust.title", **effect.blanks())
        say(chain([title], sets.smallest_lines(costs), lowest, minimal, notes))


def _costs(g: Graph, words: Sequence[str]) -> dict[str, float] | None:
    """Each word is `A=2`, `A,B=2` or `A=2,B=3`."""
    costs: dict[str, float] = {}
    for word in words:
        pieces = _COST.findall(word)
        if not pieces or _COST.sub("", word).strip():
            raise click.UsageError(str(Text("usage.cost", words=word[:60])))
        for names, number in pieces:
            for name in nodes_in(g, [names.strip()]):
                if costs.setdefault(name, float(number)) != float(number):
                    raise click.UsageError(str(Text("usage.cost_twice", name=show(name))))
    return costs or None


class _Sets:
    def __init__(
        self, g: Graph, smallest: Names | None, minimal: Iterator[Names], limit: int
    ) -> None:
        self._graph, self._smallest, self._limit = g, smallest, limit
        first = sorted(
            islice(minimal, min(limit or _SORTED, _SORTED)),
            key=lambda names: (len(names), sorted(map(core_of(g).position, names))),
        )
        self._minimal = chain(first, minimal)

    def listed(self, names: Names | None) -> list[str] | None:
        return None if names is None else in_node_order(self._graph, names)

    def text(self, names: Names) -> Text:
        return (
            in_braces(in_node_order(self._graph, names), len(names))
            if names
            else Text("sets.empty")
        )

    def to_dict(
        self, obstacle: separation.Obstacle | None, notes: Sequence[object]
    ) -> dict[str, Any]:
        head = Head(map(self.listed, self._minimal), self._limit)
        return {
            "smallest": self.listed(self._smallest),
            "minimal": head,
            "complete": head.complete,
            "obstacle": obstacle and obstacle.to_dict(),
            "notes": list(map(str, notes)),
        }

    def smallest_lines(self, costs: dict[str, float] | None) -> list[object]:
        names = self._smallest or frozenset()
        title = Text("sets.smallest")
        if costs:
            title = Text("sets.cheapest", cost=math.fsum(costs.get(name, 1) for name in names))
        return [title, f"  {self.text(names)}"]

    def minimal_lines(self, must: Sequence[str]) -> Iterator[object]:
        title = Text("sets.minimal_with", names=listing(must)) if must else Text("sets.minimal")
        return Head(map(self.text, self._minimal), self._limit).section(title)
