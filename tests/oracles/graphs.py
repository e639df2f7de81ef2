"""Graphs as plain lists, and the sources of test graphs."""

from itertools import chain, combinations, product
from typing import NamedTuple

from hypothesis import strategies as st

import perpend as pp


class Plain(NamedTuple):
    nodes: tuple
    edges: tuple
    latent: frozenset = frozenset()
    selected: frozenset = frozenset()

    @classmethod
    def of(cls, g):
        return cls(g.nodes, g.edges, g.latent, g.selected)

    def build(self):
        nodes = pp.graph(" ".join(self.nodes) + "\n" + "\n".join(map(" ".join, self.edges)))
        return pp.graph(nodes, latent=self.latent, selected=self.selected)

    @property
    def askable(self):
        return [node for node in self.nodes if node not in self.selected]

    @property
    def observed(self):
        return [node for node in self.askable if node not in self.latent]

    def parents(self, node):
        return {a for a, mark, b in self.edges if mark == "->" and b == node}

    def children(self, node):
        return {b for a, mark, b in self.edges if mark == "->" and a == node}

    def descendants(self, node):
        """Itself included."""
        found = {node}
        while more := {child for member in found for child in self.children(member)} - found:
            found |= more
        return found

    def ancestors(self, nodes):
        return {node for node in self.nodes if self.descendants(node) & set(nodes)}

    @property
    def skeleton(self):
        return {frozenset((a, b)) for a, _, b in self.edges}

    @property
    def acyclic(self):
        return not any(a in self.descendants(b) for a, mark, b in self.edges if mark == "->")

    @property
    def colliders(self):
        """The v-structures: each is a pair of parents with no edge between them, and the child."""
        return {
            (pair, node)
            for node in self.nodes
            for pair in map(frozenset, combinations(self.parents(node), 2))
            if pair not in self.skeleton
        }

    def extensions(self):
        """The DAGs that orient the undirected edges with no new v-structure."""
        choices = [
            [(a, "->", b), (b, "->", a)] if mark == "--" else [(a, mark, b)]
            for a, mark, b in self.edges
        ]
        every = (self._replace(edges=edges) for edges in product(*choices))
        return [dag for dag in every if dag.acyclic and dag.colliders == self.colliders]

    def ruled(self):
        """The graph on which paths are judged: itself, or a DAG that it stands for."""
        marks = {mark for _, mark, _ in self.edges}
        return self.extensions()[0] if marks == {"--", "->"} else self


def subsets(items):
    items = list(items)
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


def all_dags(count):
    nodes = tuple("abcde"[:count])
    choices = [[(), ((a, "->", b),), ((b, "->", a),)] for a, b in combinations(nodes, 2)]
    every = (Plain(nodes, sum(edges, ())) for edges in product(*choices))
    return [graph for graph in every if graph.acyclic]


def all_questions(nodes):
    """Every way to deal the nodes into X, Y, Z and the rest."""
    for deal in product(range(4), repeat=len(nodes)):
        x, y, given = (
            [node for node, pile in zip(nodes, deal, strict=True) if pile == side]
            for side in range(3)
        )
        if x and y:
            yield x, y, given


KINDS = ("dag", "admg", "undirected", "pdag")


def random_graph(rng, kinds=KINDS, most=8, flags=True):
    kind = rng.choice(kinds)
    nodes = [f"v{i}" for i in range(rng.randint(max(3, most - 3), most))]
    density = rng.uniform(1.6, 3.6) / len(nodes)
    pairs = list(combinations(rng.sample(nodes, len(nodes)), 2))
    mark = "--" if kind == "undirected" else "->"
    edges = [(a, mark, b) for a, b in pairs if rng.random() < density]
    if kind == "admg":
        edges += [(a, "<->", b) for a, b in pairs if rng.random() < density / 3]
    if kind == "pdag":  # Arrows of v-structures stay, so the DAG remains one of its extensions.
        fixed = {(a, b) for pair, b in Plain(nodes, edges).colliders for a in pair}
        loose = [edge for edge in edges if edge[::2] not in fixed and rng.random() < 0.7][:6]
        if len(loose) < len(edges):
            edges = [(a, "--" if (a, m, b) in loose else m, b) for a, m, b in edges]
    marked = rng.sample(nodes, len(nodes) - 2) if flags else []
    latent, selected = marked[: rng.choice([0, 0, 1, 2])], marked[2 : 2 + rng.choice([0, 0, 1, 2])]
    return Plain(tuple(nodes), tuple(edges), frozenset(latent), frozenset(selected))


def random_question(rng, graph):
    nodes = rng.sample(graph.askable, len(graph.askable))
    x, y, given = [nodes.pop()], [nodes.pop()], []
    for node in nodes:
        rng.choices([x, y, given, []], [1, 1, 5, 7])[0].append(node)
    return x, y, given


def random_terms(rng, graph):
    nodes = rng.sample(graph.askable, len(graph.askable))
    x, y, must = [nodes.pop()], [nodes.pop()], []
    for node in nodes:
        rng.choices([x, y, must, []], [1, 1, 1, 16])[0].append(node)
    may = rng.sample(graph.nodes, len(graph.nodes) - 2) if rng.random() < 0.3 else None
    return x, y, {"must": must, "may": may}


def seeded():
    """A random generator for a property to draw its graph and questions from."""
    return st.randoms(use_true_random=True)
