"""Reasoning about a whole graph: moral graphs and cliques."""

from perpend.reasoning._cliques import cliques
from perpend.reasoning._moral import Marriage, MoralGraph, each_marriage, marriage_count, moralize
from perpend.reasoning._route import MoralRoute, moral_route

__all__ = [
    "Marriage",
    "MoralGraph",
    "MoralRoute",
    "cliques",
    "each_marriage",
    "marriage_count",
    "moral_route",
    "moralize",
]
