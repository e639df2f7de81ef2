"""Graphs as immutable values over CSR arrays, the arrow notation, statements and questions."""

from perpend.graphs._builder import Builder
from perpend.graphs._core import Core
from perpend.graphs._examples import (
    EXAMPLE_NAMES,
    example,
    hidden_markov_chain,
    is_example,
    pixel_grid,
)
from perpend.graphs._graph import Graph, GraphLike, core_of, edge_listing, graph_of
from perpend.graphs._make import graph
from perpend.graphs._marks import Marks
from perpend.graphs._names import (
    chain,
    chain_pieces,
    listing,
    near_names,
    show,
    suggestion,
)
from perpend.graphs._places import error_at, with_plain_newlines
from perpend.graphs._question import Nodes, Question, Verdict, ask, ask_from, graph_notes, positions
from perpend.graphs._statements import Statement, parse_names, parse_statement, parse_statements
from perpend.graphs._summary import Summary
from perpend.graphs._walks import components, nearest_descendants

__all__ = [
    "EXAMPLE_NAMES",
    "Builder",
    "Core",
    "Graph",
    "GraphLike",
    "Marks",
    "Nodes",
    "Question",
    "Statement",
    "Summary",
    "Verdict",
    "ask",
    "ask_from",
    "chain",
    "chain_pieces",
    "components",
    "core_of",
    "edge_listing",
    "error_at",
    "example",
    "graph",
    "graph_notes",
    "graph_of",
    "hidden_markov_chain",
    "is_example",
    "listing",
    "near_names",
    "nearest_descendants",
    "parse_names",
    "parse_statement",
    "parse_statements",
    "pixel_grid",
    "positions",
    "show",
    "suggestion",
    "with_plain_newlines",
]
