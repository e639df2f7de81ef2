"""Comparing graphs: Markov equivalence, I-maps, lost statements, directed and undirected twins."""

from perpend.reasoning.equivalence._classes import cpdag, edges_in_brief, equivalent_dags
from perpend.reasoning.equivalence._comparison import Comparison, compare, equivalent, is_imap
from perpend.reasoning.equivalence._counting import count_equivalent
from perpend.reasoning.equivalence._losses import MoralLoss, losses_to, moral_losses
from perpend.reasoning.equivalence._twin import Twin, twin, twin_lines

__all__ = [
    "Comparison",
    "MoralLoss",
    "Twin",
    "compare",
    "count_equivalent",
    "cpdag",
    "edges_in_brief",
    "equivalent",
    "equivalent_dags",
    "is_imap",
    "losses_to",
    "moral_losses",
    "twin",
    "twin_lines",
]
