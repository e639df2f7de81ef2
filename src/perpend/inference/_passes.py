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
from perpend.graphs.arrays import Flags, Floats, Longs
from perpend.inference._cliques import (
    CELLS,
    CHILD,
    COLUMNS,
    MESSAGE,
    PARENT,
    SIBLING,
    SPLIT,
    START,
    STOP,
    TABLE,
)

_LOWEST = -600.0
_TIMES, _PLUS, _SUM = range(3)


@helper
def _apply(
    how: int, table: Floats, over: Longs, other: Floats, its: Longs, sizes: Longs, space: Longs
) -> None:
    """Multiply or add `other` into a `table` over more variables, or sum the table into `other`.

    A cell's place in `other` is the sum of two offsets, one from each half of its variables.
    """
    stride = 1
    for i in range(len(its) - 1, -1, -1):
        space[its[i]] = stride
        stride *= sizes[its[i]]
    offsets = space[len(sizes) :]
    offsets[0], start, count, inner = 0, 0, 1, 0
    for i in range(len(over) - 1, -1, -1):
        for cell in range(start, start + count * (sizes[over[i]] - 1)):
            offsets[cell + count] = offsets[cell] + space[over[i]]
        count *= sizes[over[i]]
        if not inner and (i == 0 or count * count >= 4 * len(table)):
            inner, start, count = count, count, 1
            offsets[start] = 0
    for variable in its:
        space[variable] = 0

    # Unsigned places spare numba its test for negative ones.
    low, width = offsets[:inner].view(np.uint64), np.uint64(inner)
    for outer in range(count):
        base, far = np.uint64(outer * inner), np.uint64(offsets[start + outer])
        if how == _TIMES:
            for j in range(width):
                table[base + j] *= other[far + low[j]]
        elif how == _SUM:
            for j in range(width):
                other[far + low[j]] += table[base + j]
        else:
            for j in range(width):
                table[base + j] += other[far + low[j]]


@helper
def _sum_rows(table: Floats, message: Floats) -> tuple[float, float]:
    """Fill the message, and give its largest and its least positive entry."""
    columns = len(message)
    for column in range(columns):
        message[column] = table[column]
    for start in range(columns, len(table), columns):
        row = table[start : start + columns]
        for column in range(columns):
            message[column] += row[column]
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
    rows: Longs,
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
        top, least = _sum_rows(table, message)
        if top == 0:
            return -math.inf
        for start in range(0, len(table), len(message)):
            part = table[start : start + len(message)]
            for column in range(len(message)):
                part[column] /= max(message[column], least)
        for column in range(len(message)):
            message[column] /= top
        log_mass += math.log(top)
        if row[PARENT] >= 0:
            floors[row[PARENT]] += math.log(least / top)
    return log_mass


@Kernel
def propagate(
    rows: Longs,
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
        over, columns = variables[row[START] : row[STOP]], row[COLUMNS]
        if touched[clique]:
            for cell in range(len(table)):
                belief[cell] = table[cell]
            table = belief
            for i in range(row[START], row[SPLIT]):
                if weighted[variables[i]]:
                    evidence = weights[state_cuts[variables[i]] :]
                    _apply(times, table, over, evidence, variables[i : i + 1], sizes, space)
            child = row[CHILD]
            while child >= 0:
                if touched[child]:
                    its, sent = (
                        variables[rows[child, SPLIT] : rows[child, STOP]],
                        rows[child, MESSAGE],
                    )
                    _apply(times, table, over, up[sent:], its, sizes, space)
                child = rows[child, SIBLING]

        rising, falling = up[row[MESSAGE] :][:columns], down[row[MESSAGE] :][:columns]
        if climbing:
            if floors[clique] < _LOWEST:
                return math.nan
            top, least = _sum_rows(table, rising)
            if top == 0:
                return -math.inf
            for column in range(columns):
                rising[column] /= top
            log_mass += math.log(top)
            if row[PARENT] >= 0:
                floors[row[PARENT]] += math.log(least / top)
                touched[row[PARENT]] = True
            floors[clique] = top  # The way down needs the scale, and no longer the floor.
            continue

        if row[PARENT] < 0:
            falling[0] = 1.0
        for column in range(columns if touched[clique] else 0):
            falling[column] /= rising[column] * floors[clique] if rising[column] > 0 else 1.0
        for start in range(0, len(table), columns):
            source, target = table[start : start + columns], belief[start : start + columns]
            for column in range(columns):
                target[column] = source[column] * falling[column]
        child = row[CHILD]
        while child >= 0:
            sent, its = rows[child, MESSAGE], variables[rows[child, SPLIT] : rows[child, STOP]]
            down[sent : sent + rows[child, COLUMNS]] = 0.0
            _apply(summing, belief, over, down[sent:], its, sizes, space)
            child = rows[child, SIBLING]
        _own_marginals(
            belief, columns, variables[row[START] : row[SPLIT]], sizes, state_cuts, marginals
        )
    return log_mass


@helper
def _own_marginals(
    belief: Floats, columns: int, own: Longs, sizes: Longs, state_cuts: Longs, marginals: Floats
) -> None:
    """Sums the belief down in place: over the separator, then over one own variable at a time."""
    count, total = len(belief) // columns, 0.0
    for place in range(count):
        part = belief[place * columns : (place + 1) * columns]
        a = b = c = d = 0.0  # Four sums at once run four times as fast as one.
        for quarter in range(columns >> 2):
            a, b = a + part[4 * quarter], b + part[4 * quarter + 1]
            c, d = c + part[4 * quarter + 2], d + part[4 * quarter + 3]
        for column in range(columns & -4, columns):
            a += part[column]
        belief[place] = a + b + c + d
        total += belief[place]
    for i in range(len(own) - 1, -1, -1):
        size, start = sizes[own[i]], state_cuts[own[i]]
        count //= size
        for state in range(size):
            marginals[start + state] = 0.0
        for place in range(count):
            summed = 0.0
            for state in range(size):
                marginals[start + state] += belief[place * size + state]
                summed += belief[place * size + state]
            belief[place] = summed
        for state in range(size):
            marginals[start + state] /= total
