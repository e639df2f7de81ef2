"""The kernels of the junction tree.

`collect` turns a product of factors into one conditional table a clique: p(own | separator). A
subtree with no evidence then sends a message of ones, so `propagate` climbs only through the
cliques above some evidence. On its way down it makes each belief in one buffer, and it never
changes the tables.

Messages are rescaled to a largest entry of 1. That alone is not safe: a small entry can underflow
and matter later. So each clique keeps a *floor*, a bound on the log of its least positive entry,
and a pass that nears the limit gives up, to be done again in logarithms.
"""

import math

import numpy as np

from perpend._jit import Kernel, helper
from perpend._support.arrays import Flags, Floats, Ints, Longs
from perpend.inference.exact._cliques import (
    CELLS,
    CHILD,
    COLUMNS,
    MESSAGE,
    PARENT,
    SIBLING,
    SOURCE,
    SPLIT,
    START,
    STOP,
    TABLE,
)

BLOCK = 96
"""The fewest cells that are worth a vector loop."""

_LOWEST = -600.0
_TIMES, _PLUS, _SUM = range(3)


@helper
def _apply(
    how: int, table: Floats, over: Longs, other: Floats, its: Longs, sizes: Longs, space: Longs
) -> None:
    """Multiply or add `other` into a `table` over more variables, or sum the table into `other`.

    The table's last variables make a *block* of cells. All blocks that differ only in variables
    which `other` lacks meet the same entries of it. So those are gathered, or scattered to, once,
    and the rest is vector arithmetic. `space` starts with a zero for each variable.
    """
    stride = 1
    for i in range(len(its) - 1, -1, -1):
        space[its[i]] = stride
        stride *= sizes[its[i]]
    # Four lists of offsets follow: of a block's cells in `other`; of the blocks that go together;
    # and of each such group, in the table and in `other`.
    cells, width, split = len(sizes), 1, len(over)
    space[cells], in_line = 0, True
    while split and width < BLOCK:
        split -= 1
        in_line = in_line and space[over[split]] == width
        for at in range(cells, cells + width * (sizes[over[split]] - 1)):
            space[at + width] = space[at] + space[over[split]]
        width *= sizes[over[split]]
    alike = 1
    for i in range(split):
        alike *= 1 if space[over[i]] else sizes[over[i]]
    blocks, groups = cells + 2 * width, len(table) // (width * alike)
    starts, fars = blocks + alike, blocks + alike + groups
    space[blocks] = space[starts] = space[fars] = 0
    step, alike, groups = width, 1, 1
    for i in range(split - 1, -1, -1):
        size, far = sizes[over[i]], space[over[i]]
        for at in range((groups if far else alike) * (size - 1)):
            if far:
                space[starts + at + groups] = space[starts + at] + step
                space[fars + at + groups] = space[fars + at] + far
            else:
                space[blocks + at + alike] = space[blocks + at] + step
        groups, alike = (groups * size, alike) if far else (groups, alike * size)
        step *= size
    for i in range(len(its)):
        space[its[i]] = 0

    # Unsigned places spare numba its test for negative ones.
    low, count = space[cells:].view(np.uint64), np.uint64(width)
    spare = space[cells + width :].view(np.float64)
    for group in range(groups):
        there = np.uint64(space[fars + group])
        if how == _SUM:
            for j in range(count):
                spare[j] = 0.0
        elif in_line:
            for j in range(count):
                spare[j] = other[there + j]
        else:
            for j in range(count):
                spare[j] = other[there + low[j]]
        for block in range(alike):
            here = np.uint64(space[starts + group] + space[blocks + block])
            if how == _TIMES:
                for j in range(count):
                    table[here + j] *= spare[j]
            elif how == _SUM:
                for j in range(count):
                    spare[j] += table[here + j]
            else:
                for j in range(count):
                    table[here + j] += spare[j]
        if how == _SUM and in_line:
            for j in range(count):
                other[there + j] += spare[j]
        elif how == _SUM:
            for j in range(count):
                other[there + low[j]] += spare[j]


@helper
def _extremes(message: Floats) -> tuple[float, float]:
    """The largest and the least positive entry."""
    top, least = 0.0, math.inf
    for value in message:
        top, least = max(top, value), min(least, value if value > 0 else math.inf)
    return top, least


@helper
def _condition_logs(table: Floats, message: Floats) -> float:
    """Sum the rows in logarithms, leave plain conditionals, and give the message's scale."""
    columns, top = len(message), -math.inf
    for column in range(columns):
        most, total = -math.inf, 0.0
        for cell in range(column, len(table), columns):
            most = max(most, table[cell])
        for cell in range(column, len(table), columns):
            table[cell] = math.exp(table[cell] - most) if most > -math.inf else 0.0
            total += table[cell]
        for cell in range(column, len(table), columns):
            table[cell] /= max(total, 1.0)
        message[column] = most + math.log(max(total, 1.0))
        top = max(top, message[column])
    for column in range(columns if top > -math.inf else 0):
        message[column] -= top
    return top


@Kernel
def collect(
    rows: Ints,
    variables: Longs,
    sizes: Longs,
    space: Longs,
    first: int,
    last: int,
    homed_cuts: Longs,
    homed: Longs,
    scope_cuts: Longs,
    scopes: Longs,
    value_cuts: Longs,
    values: Floats,
    in_logs: bool,
    tables: Floats,
    messages: Floats,
    floors: Floats,
) -> float:
    """The log of the mass that these cliques took out; NaN if a floor sank too low."""
    how, log_mass = _PLUS if in_logs else _TIMES, 0.0
    for clique in range(first, last):
        if floors[clique] < _LOWEST and not in_logs:
            return math.nan
        row = rows[clique]
        table, over = tables[row[TABLE] :][: row[CELLS]], variables[row[START] : row[STOP]]
        table[:] = 0.0 if in_logs else 1.0
        for f in homed[homed_cuts[clique] : homed_cuts[clique + 1]]:
            its = scopes[scope_cuts[f] : scope_cuts[f + 1]]
            _apply(how, table, over, values[value_cuts[f] :], its, sizes, space)
        child = row[CHILD]
        while child >= 0:
            its = variables[rows[child, SPLIT] : rows[child, STOP]]
            _apply(how, table, over, messages[rows[child, MESSAGE] :], its, sizes, space)
            child = rows[child, SIBLING]

        message = messages[row[MESSAGE] :][: row[COLUMNS]]
        if in_logs:
            log_mass += _condition_logs(table, message)
            continue
        separator = variables[row[SPLIT] : row[STOP]]
        message[:] = 0.0
        _apply(_SUM + 0 * first, table, over, message, separator, sizes, space)
        top, least = _extremes(message)
        if top == 0:
            return -math.inf
        for column in range(len(message)):
            message[column] = 1 / message[column] if message[column] > 0 else 0.0
        _apply(how, table, over, message, separator, sizes, space)
        for column in range(len(message)):
            message[column] = 1 / (message[column] * top) if message[column] > 0 else 0.0
        log_mass += math.log(top)
        if row[PARENT] >= 0:
            floors[row[PARENT]] += math.log(least / top)
    return log_mass


@Kernel
def propagate(
    rows: Ints,
    variables: Longs,
    sizes: Longs,
    space: Longs,
    first: int,
    last: int,
    climbing: bool,
    tables: Floats,
    floors: Floats,
    state_cuts: Longs,
    weights: Floats,
    weighted: Flags,
    touched: Flags,
    up: Floats,
    down: Floats,
    buffer: Floats,
    marginals: Floats,
) -> float:
    """Climb through these cliques, giving what `collect` gives; or descend, filling `marginals`.

    `weights` hold the evidence on the `weighted` variables, and a clique is `touched` if it or one
    below it owns such a variable.
    """
    # As plain numbers, for which numba compiles `_apply` once; it would do so for each constant.
    times, summing, log_mass = _TIMES + 0 * first, _SUM + 0 * first, 0.0
    for step in range(first, last):
        clique = step if climbing else first + last - 1 - step
        if climbing and not touched[clique]:
            continue
        row = rows[clique]
        table, belief = tables[row[TABLE] :][: row[CELLS]], buffer[: row[CELLS]]
        over, separator = variables[row[START] : row[STOP]], variables[row[SPLIT] : row[STOP]]
        for cell in range(len(table)):
            belief[cell] = table[cell]
        if touched[clique]:
            for i in range(row[START], row[SPLIT]):
                if weighted[variables[i]]:
                    evidence = weights[state_cuts[variables[i]] :]
                    _apply(times, belief, over, evidence, variables[i : i + 1], sizes, space)
            child = row[CHILD]
            while child >= 0:
                if touched[child]:
                    its = variables[rows[child, SPLIT] : rows[child, STOP]]
                    _apply(times, belief, over, up[rows[child, MESSAGE] :], its, sizes, space)
                child = rows[child, SIBLING]

        rising, falling = up[row[MESSAGE] :][: row[COLUMNS]], down[row[MESSAGE] :][: row[COLUMNS]]
        if climbing:
            if floors[clique] < _LOWEST:
                return math.nan
            rising[:] = 0.0
            _apply(summing, belief, over, rising, separator, sizes, space)
            top, least = _extremes(rising)
            if top == 0:
                return -math.inf
            for column in range(len(rising)):
                rising[column] /= top
            log_mass += math.log(top)
            if row[PARENT] >= 0:
                floors[row[PARENT]] += math.log(least / top)
                touched[row[PARENT]] = True
            floors[clique] = top  # The way down needs the scale, and no longer the floor.
            continue

        if row[PARENT] < 0:
            falling[0] = 1.0
        for column in range(len(rising) if touched[clique] else 0):
            falling[column] /= rising[column] * floors[clique] if rising[column] > 0 else 1.0
        _apply(times, belief, over, falling, separator, sizes, space)
        for from_sibling in (False, True):
            child = row[CHILD]
            while child >= 0:
                sent, source = rows[child, MESSAGE], rows[child, SOURCE]
                if (source >= 0) == from_sibling:
                    wider, wider_over = belief, over
                    if from_sibling:
                        wider = down[rows[source, MESSAGE] :][: rows[source, COLUMNS]]
                        wider_over = variables[rows[source, SPLIT] : rows[source, STOP]]
                    its = variables[rows[child, SPLIT] : rows[child, STOP]]
                    down[sent : sent + rows[child, COLUMNS]] = 0.0
                    _apply(summing, wider, wider_over, down[sent:], its, sizes, space)
                child = rows[child, SIBLING]
        _own_marginals(belief, variables[row[START] : row[SPLIT]], sizes, state_cuts, marginals)
    return log_mass


@helper
def _own_marginals(
    belief: Floats, own: Longs, sizes: Longs, state_cuts: Longs, marginals: Floats
) -> None:
    """The first variable cuts the belief into slabs. Their sum is the belief about the others."""
    count = len(belief)
    for i in range(len(own)):
        size, start, total = sizes[own[i]], state_cuts[own[i]], 0.0
        count //= size
        for state in range(size):
            slab = belief[state * count :]
            a = b = c = d = 0.0  # Four sums at once run four times as fast as one.
            for quarter in range(count >> 2):
                a, b = a + slab[4 * quarter], b + slab[4 * quarter + 1]
                c, d = c + slab[4 * quarter + 2], d + slab[4 * quarter + 3]
            for cell in range(count & -4, count):
                a += slab[cell]
            marginals[start + state] = a + b + c + d
            total += marginals[start + state]
            for cell in range(count if state and i + 1 < len(own) else 0):
                belief[cell] += slab[cell]
        for state in range(size):
            marginals[start + state] /= total
