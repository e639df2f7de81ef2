"""From statements to statements, and from statements to graphs."""

from perpend.reasoning.logic._design import EXHAUSTIVE, FAMILIES, CandidateGraph, graphs_for
from perpend.reasoning.logic._implication import Implication, implies
from perpend.reasoning.logic._proof import ProofStep

__all__ = [
    "EXHAUSTIVE",
    "FAMILIES",
    "CandidateGraph",
    "Implication",
    "ProofStep",
    "graphs_for",
    "implies",
]
