"""The moral graph with its cliques and the statements that it loses, as one result."""

from collections.abc import Iterator

from perpend._support.arguments import Nodes
from perpend._support.names import in_braces, listing
from perpend._support.results import Depiction, Report
from perpend.graphs import (
    Graph,
    core_of,
    edge_listing,
    graph_notes,
    in_node_order,
    queryable_core,
    unlisted_notes,
)
from perpend.messages import Head, Listing, Text
from perpend.reasoning._cliques import cliques
from perpend.reasoning._moral import each_marriage, marriage_count, moralize
from perpend.reasoning.equivalence import MoralLoss, losses_to


class Moralization(Report):
    """The moral graph of `g`, or of the ancestors of some nodes.

    The losses are those of the whole graph, so `with_losses` does not go with `ancestors_of`.
    """

    def __init__(
        self, g: Graph, ancestors_of: Nodes | None, with_cliques: bool, with_losses: bool
    ) -> None:
        self._core, self._moral = queryable_core(g), moralize(g, ancestors_of)
        self._with_cliques, self._with_losses = with_cliques, with_losses

    def _cliques(self) -> Iterator[list[str]]:
        return (in_node_order(self._moral, clique) for clique in cliques(self._moral))

    def _losses(self, limit: int) -> Iterator[MoralLoss]:
        return losses_to(self._core, self._moral, patient=not limit)

    def _notes(self) -> list[Text]:
        notes = graph_notes(self._core)
        return notes + unlisted_notes(self._core) if self._with_losses else notes

    def _lines_(self, limit: int) -> Iterator[object]:
        moral = self._moral
        nodes, edges = len(moral.nodes), len(core_of(moral).written.mark)
        added, most = marriage_count(moral), limit or max(nodes, edges)
        sections = {
            "moral.added": Listing(each_marriage(moral), added, most).rows(),
            "info.node_list": listing(moral.nodes, most).lines(),
            "info.edge_list": edge_listing(moral, most).lines(),
        }
        yield Text("moral.title", nodes=nodes, edges=edges, added=added)
        for title, section in sections.items():
            if section:
                yield from ["", Text(title), *section]
        if max(nodes, edges) > most:
            yield Text("cli.limit", limit=limit)
        if self._with_cliques:
            yield ""
            sets = (in_braces(clique, most) for clique in self._cliques())
            yield from Head(sets, limit).section(Text("moral.cliques"))
        if self._with_losses:
            yield ""
            losses = Head(self._losses(limit), limit)
            yield from losses.section(Text("loss.title"), Text("loss.none"))
        yield from self._notes()

    def _json_(self, limit: int) -> dict[str, object]:
        values: dict[str, object] = self._moral.to_dict()
        if self._with_cliques:
            listed = Head(self._cliques(), limit)
            values |= {"cliques": listed, "cliques_complete": listed.complete}
        if self._with_losses:
            losses = Head(map(MoralLoss.to_dict, self._losses(limit)), limit)
            values |= {"lost": losses, "lost_complete": losses.complete}
        return values | {"notes": [str(note) for note in self._notes()]}

    def _picture_(self) -> Depiction:
        return self._moral._picture_()
