"""The smallest graphs that spring each trap, from easy to hard.

Each asks about x and y given some nodes, or with None for the blanket of x. A trap has cases that
fall both ways, so that knowing the trap does not give the answer away.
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
