"""Each peer at its best: everything is loaded ahead, and only the question is timed."""

import warnings
from collections.abc import Callable

import ciflypy
import networkx as nx
import pyagrum

import perpend as pp

with warnings.catch_warnings(action="ignore"):
    from pgmpy.base import DAG
    from pgmpy.inference import CausalInference

Ask = Callable[[str, str, list[str]], bool]

_BAYES_BALL = ciflypy.Ruletable(
    """
EDGES --> <--
SETS X, Z
START <-- AT X
OUTPUT ...

--> | <-- | current in Z
... | ... | current not in Z
""",
    table_as_string=True,
)


def numbered(g: pp.Graph) -> tuple[dict[str, int], list[tuple[int, int]]]:
    index = {name: number for number, name in enumerate(g.nodes)}
    return index, [(index[a], index[b]) for a, _, b in g.edges]


def cifly_by_position(g: pp.Graph) -> Callable[[int, int, list[int]], bool]:
    loaded = ciflypy.Graph({"-->": numbered(g)[1]}, _BAYES_BALL)
    return lambda x, y, z: y not in ciflypy.reach(loaded, {"X": x, "Z": z}, _BAYES_BALL)


def cifly(g: pp.Graph) -> Ask:
    index, edges = numbered(g)
    loaded, reach = ciflypy.Graph({"-->": edges}, _BAYES_BALL), ciflypy.reach
    return lambda x, y, z: (
        index[y] not in reach(loaded, {"X": index[x], "Z": [index[n] for n in z]}, _BAYES_BALL)
    )


def agrum(g: pp.Graph) -> Ask:
    index, edges = numbered(g)
    dag = pyagrum.DAG()
    dag.addNodes(len(index))
    # pyAgrum searches below each new arc for a cycle, which is quick only while nothing is there.
    rank = {node: place for place, node in enumerate(nx.topological_sort(nx.DiGraph(edges)))}
    for a, b in sorted(edges, key=lambda edge: rank[edge[1]]):
        dag.addArc(a, b)
    return lambda x, y, z: dag.dSeparation(index[x], index[y], {index[n] for n in z})


def _filled(graph: nx.DiGraph, g: pp.Graph) -> nx.DiGraph:
    nx.DiGraph.add_nodes_from(graph, g.nodes)
    nx.DiGraph.add_edges_from(graph, ((a, b) for a, _, b in g.edges))
    return graph


def as_pgmpy(g: pp.Graph) -> DAG:
    return _filled(DAG(), g)


def as_networkx(g: pp.Graph) -> nx.DiGraph:
    return _filled(nx.DiGraph(), g)


def pgm(g: pp.Graph) -> Ask:
    dag = as_pgmpy(g)
    return lambda x, y, z: not dag.is_dconnected(x, y, observed=z)


def networkx(g: pp.Graph) -> Ask:
    dag = as_networkx(g)
    return lambda x, y, z: nx.is_d_separator(dag, x, y, set(z))


def pgmpy_adjustment(g: pp.Graph) -> Callable[[str, str], set[str] | None]:
    return CausalInference(as_pgmpy(g)).get_minimal_adjustment_set


def networkx_adjustment(g: pp.Graph) -> Callable[[str, str], set[str] | None]:
    """networkx has no such function, so this is the criterion in its terms, copying nothing."""
    dag = as_networkx(g)

    def find(x: str, y: str) -> set[str] | None:
        below = nx.descendants(dag, x)
        causal = below & (nx.ancestors(dag, y) | {y})
        starts = [(x, child) for child in dag[x] if child in causal]
        dag.remove_edges_from(starts)
        found = nx.find_minimal_d_separator(dag, x, y, restricted=set(dag) - below)
        dag.add_edges_from(starts)
        return found

    return find


PEERS = {"ciflypy": cifly, "pyAgrum": agrum, "pgmpy": pgm, "networkx": networkx}
