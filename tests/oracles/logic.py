"""The graphoid rules as textbooks state them, on statements between whole sets."""

from itertools import product

from tests.oracles.graphs import subsets


def both_ways(x, y, given):
    return {(x, y, given), (y, x, given)}


def one_step(rule, first, second=None):
    """What a rule gives from one or two statements, in any of their spellings."""
    results = set()
    for x, y, z in both_ways(*first):
        if rule == "decomposition":
            results |= {(a, b, z) for a in parts(x) for b in parts(y)}
        if rule == "weak union":
            results |= {(a, b, z | x - a | y - b) for a in parts(x) for b in parts(y)}
        for x2, w, z2 in both_ways(*second) if second else ():
            if rule == "contraction" and x2 == x and z2 == z | y:
                results.add((x, y | w, z))
            if rule == "intersection" and x2 == x and w <= z and z2 == z - w | y:
                results.add((x, y | w, z - w))
    return {spelling for result in results for spelling in both_ways(*result)}


def parts(nodes):
    return [frozenset(part) for part in subsets(nodes) if part]


def closure(statements, positive=False):
    known = {spelling for statement in statements for spelling in both_ways(*statement)}
    while True:
        found = {
            r for rule in ("decomposition", "weak union") for s in known for r in one_step(rule, s)
        }
        for first, second in product(known, repeat=2):
            if first[0] == second[0]:
                found |= one_step("contraction", first, second)
                found |= one_step("intersection", first, second) if positive else set()
        if found <= known:
            return known
        known |= found


def pairwise(statements):
    """As in `separation.statements`."""
    return {(x | y, given) for x, y, given in statements if len(x) == len(y) == 1}
