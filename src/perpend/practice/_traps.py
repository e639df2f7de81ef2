"""The mistakes that the quiz aims at, from easy to hard, each with its smallest graphs.

A case is a graph and the given nodes, one letter each, and asks whether x and y are separated. With
None for the given nodes, it asks for the Markov blanket of x. A trap has cases with either answer,
so that knowing the trap does not give the answer away.
"""

TRAPS: dict[str, list[tuple[str, str | None]]] = {
    "structure": [
        (graph, given) for graph in ("x->a->y", "x<-a->y", "x->a<-y") for given in ("", "a")
    ],
    "descendant": [
        ("x->a<-y; a->b", "b"),
        ("x->a<-y; a->b->c", "c"),
        ("x->a<-y; b->a", "b"),
        ("x->a<-y; a->b<-c", "c"),
    ],
    "second_path": [
        ("x<-a->y; x->b->y", "a"),
        ("x<-a->y; x->b<-y", "ab"),
        ("x<-a->y; x->b<-y", "a"),
        ("x<-a->y; x->b->y; b->c", "ab"),
    ],
    "undirected": [
        ("x--a--y; a--b", "a"),
        ("x--a--y; a--b", "b"),
        ("x--a--y--b--x", "a"),
        ("x--a--y--b--x; a--c--b", "ab"),
    ],
    "hidden": [
        ("x->a->y; a<-b->y; b [latent]", "a"),
        ("x->a->y; x<->y; a->b", "a"),
        ("x->a<->y; a->b", ""),
        ("x->a->y; x<-b->a; b [latent]", "a"),
    ],
    "selection": [
        ("x->a<-y; a [selected]", ""),
        ("x->a<-y; a->b; b [selected]", ""),
        ("x->a<-b->y; a [selected]", "b"),
        ("x->a; x->b<-y; a [selected]", ""),
    ],
    "spouses": [
        ("a->x->b<-y; b->c", None),
        ("c->a->x->b<-y; a->d", None),
        ("x->a<-y; x->b<-c<-d", None),
    ],
    "two_colliders": [
        ("x->a<-c->b<-y", "a"),
        ("x->a<-c->b<-y", "ab"),
        ("x->a<-c->b<-y; b->d", "ad"),
        ("x->a<-c->b<-y", "abc"),
    ],
}
