"""Separation by its definition: list every path, and look at every node on it."""

from itertools import combinations

from tests.oracles.graphs import subsets

_BACKWARD = {"->": "<-", "<->": "<->", "--": "--"}


def all_paths(graph, x, y):
    """Each path as (nodes, marks). Only its ends are in X or Y."""
    moves = [*graph.edges, *((b, _BACKWARD[mark], a) for a, mark, b in graph.edges)]

    def extend(nodes, marks):
        for a, mark, b in moves:
            if a == nodes[-1] and b not in nodes and b not in x:
                longer = (*nodes, b), (*marks, mark)
                yield from [longer] if b in y else extend(*longer)

    return [path for start in x for path in extend((start,), ())]


def inner_nodes(path):
    """Each inner node with its role."""
    nodes, marks = path
    for came, node, goes in zip(marks, nodes[1:], marks[1:], strict=False):
        heads = came.endswith(">") + goes.startswith("<")
        yield node, "link" if came == "--" else ("fork", "chain", "collider")[heads]


def blockers(graph, path, given):
    given = {*given, *graph.selected}
    return [
        (node, role)
        for node, role in inner_nodes(path)
        if (not graph.descendants(node) & given if role == "collider" else node in given)
    ]


def open_paths(graph, x, y, given):
    return [path for path in all_paths(graph, x, y) if not blockers(graph, path, given)]


def separated(graph, x, y, given):
    """Takes a graph that is `ruled`."""
    return all(blockers(graph, path, given) for path in all_paths(graph, x, y))


def blanket(graph, node):
    others = set(graph.observed) - {node}
    return next(
        set(members)
        for members in subsets(others)
        if separated(graph, [node], others - set(members), members)
    )


def moral_pairs(graph):
    """The pairs that an edge, or a path of colliders, joins."""
    return {
        frozenset((a, b))
        for a, b in combinations(graph.nodes, 2)
        for path in all_paths(graph, [a], [b])
        if all(role == "collider" for _, role in inner_nodes(path))
    }


def cliques(nodes, pairs):
    complete = [
        frozenset(members)
        for members in subsets(nodes)
        if all(frozenset(pair) in pairs for pair in combinations(members, 2))
    ]
    return {clique for clique in complete if not any(clique < other for other in complete)}


def statements(graph):
    """The pairwise statements over observed nodes, as ({a, b}, given)."""
    graph = graph.ruled()
    found = set()
    for a, b in combinations(graph.observed, 2):
        paths = all_paths(graph, [a], [b])
        for given in subsets(set(graph.observed) - {a, b}):
            if all(blockers(graph, path, given) for path in paths):
                found.add((frozenset((a, b)), frozenset(given)))
    return found
