"""Discrete models: tables on a graph, and how they factorise."""

from perpend.models._bayesian import BayesianNetwork, RowFault, network_of
from perpend.models._by_hand import by_state, row_label
from perpend.models._conversion import MoralNetwork, to_markov
from perpend.models._distribution import Distribution, probability
from perpend.models._examples import example_model
from perpend.models._factorization import Factorization, factorize
from perpend.models._factors import MAX_CELLS, Factors, check_cells, cuts_of, spans
from perpend.models._markov import MarkovNetwork
from perpend.models._model import Model, model_of, numbers_in, with_labels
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
    "cuts_of",
    "declared",
    "example_model",
    "explicit_graph",
    "factorize",
    "model_of",
    "network_of",
    "numbered",
    "numbers_in",
    "probability",
    "random_model",
    "row_label",
    "spans",
    "state_index",
    "tables_on",
    "to_markov",
    "unknown_state",
    "with_labels",
]
