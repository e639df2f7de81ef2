"""Graphs as immutable values over CSR arrays, the arrow notation, statements and questions."""

from perpend.graphs._attributes import foreign_mark, keep_foreign, own_mark
from perpend.graphs._builder import Builder, check_size
from perpend.graphs._core import Core, unknown_node
from perpend.graphs._directions import causal_graph_of, warn_of_doubtful_arrows
from perpend.graphs._examples import (
    EXAMPLE_NAMES,
    example,
    hidden_markov_chain,
    is_example,
    pixel_grid,
)
from perpend.graphs._graph import Graph, GraphLike, core_of, edge_listing, graph_of, rewired
from perpend.graphs._independence import (
    Statement,
    check_claim,
    claim_of,
    statement_of,
    unchecked_statement,
)
from perpend.graphs._make import edges_in, graph
from perpend.graphs._marks import FLAGS, Marks, edge_key
from perpend.graphs._model_string import parse_model_string
from perpend.graphs._names import (
    chain,
    chain_pieces,
    in_braces,
    listing,
    near_names,
    not_a_name,
    show,
    subject,
    suggestion,
)
from perpend.graphs._networkx import names_of, to_networkx
from perpend.graphs._notation import MAX_NESTING, parse_notation
from perpend.graphs._places import error_at, error_on_line, on_line, with_plain_newlines
from perpend.graphs._question import (
    Nodes,
    Question,
    Verdict,
    ask,
    ask_from,
    graph_notes,
    node_names,
    one_of,
    positions,
    unlisted_notes,
)
from perpend.graphs._statements import (
    Claim,
    parse_claims,
    parse_names,
    parse_statement,
    parse_statements,
)
from perpend.graphs._summary import Summary, graph_lines
from perpend.graphs._walks import components, lineage, nearest_descendants, way_back
from perpend.graphs._writer import plain_text

__all__ = [
    "EXAMPLE_NAMES",
    "FLAGS",
    "MAX_NESTING",
    "Builder",
    "Claim",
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
    "causal_graph_of",
    "chain",
    "chain_pieces",
    "check_claim",
    "check_size",
    "claim_of",
    "components",
    "core_of",
    "edge_key",
    "edge_listing",
    "edges_in",
    "error_at",
    "error_on_line",
    "example",
    "foreign_mark",
    "graph",
    "graph_lines",
    "graph_notes",
    "graph_of",
    "hidden_markov_chain",
    "in_braces",
    "is_example",
    "keep_foreign",
    "lineage",
    "listing",
    "names_of",
    "near_names",
    "nearest_descendants",
    "node_names",
    "not_a_name",
    "on_line",
    "one_of",
    "own_mark",
    "parse_claims",
    "parse_model_string",
    "parse_names",
    "parse_notation",
    "parse_statement",
    "parse_statements",
    "pixel_grid",
    "plain_text",
    "positions",
    "rewired",
    "show",
    "statement_of",
    "subject",
    "suggestion",
    "to_networkx",
    "unchecked_statement",
    "unknown_node",
    "unlisted_notes",
    "warn_of_doubtful_arrows",
    "way_back",
    "with_plain_newlines",
]
