"""For callers that read a graph's arrows as causes."""

from perpend.errors import warn
from perpend.graphs._chains import chain
from perpend.graphs._graph import Graph, graph_of
from perpend.messages import Listing, Text


def causal_graph_of(value: object) -> Graph:
    """The graph. Of a learnt network it is the CPDAG, whose reversible edges are undirected."""
    warn_of_doubtful_arrows(value)
    return graph_of(getattr(value, "cpdag", value))


def warn_of_doubtful_arrows(value: object) -> None:
    """Warn if the value is a learnt network with arrows that the data hardly support."""
    if arrows := getattr(value, "doubtful", ()):
        listed = Listing((chain(arrow, ["->"]) for arrow in arrows), len(arrows), 8)
        warn(Text("learn.doubt", edges=listed))
