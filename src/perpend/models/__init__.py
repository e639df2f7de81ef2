"""Discrete models: tables on a graph, and how they factorise."""

from perpend.models._bayesian import BayesianNetwork, RowFault, network_of
from perpend.models._by_hand import by_state, row_label
from perpend.models._conversion import MoralNetwork, to_markov
from perpend.models._distribution import Distribution, probability
from perpend.models._examples import example_model
from perpend.models._factorization import Factorization, factorize
from perpend.models._factors import MAX_CELLS, Factors, check_cells, check_scope, cuts_of, spans
from perpend.models._markov import MarkovNetwork
from perpend.models._model import Model, factors_of, numbers_in, states_of, with_graph, with_labels
from perpend.models._peers import has_tables, model, model_of, to_pgmpy, to_pyagrum
from perpend.models._random import explicit_graph, random_model, tables_on
from perpend.models._states import (
    MAX_STATES,
    States,
    declared,
    numbered,
    state_index,
    unknown_state,
)

__all__ = [
    "MAX_CELLS",
    "MAX_STATES",
    "BayesianNetwork",
    "Distribution",
    "Factorization",
    "Factors",
    "MarkovNetwork",
    "Model",
    "MoralNetwork",
    "RowFault",
    "States",
    "by_state",
    "check_cells",
    "check_scope",
    "cuts_of",
    "declared",
    "example_model",
    "explicit_graph",
    "factorize",
    "factors_of",
    "has_tables",
    "model",
    "model_of",
    "network_of",
    "numbered",
    "numbers_in",
    "probability",
    "random_model",
    "row_label",
    "spans",
    "state_index",
    "states_of",
    "tables_on",
    "to_markov",
    "to_pgmpy",
    "to_pyagrum",
    "unknown_state",
    "with_graph",
    "with_labels",
]
