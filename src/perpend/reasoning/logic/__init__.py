"""The logic of independence statements: semigraphoid proofs, and graphs that satisfy statements."""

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
