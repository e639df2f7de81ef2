"""Named textbook graphs, and builders for the two families that come in any size."""

import re
from numbers import Integral

from perpend._support.names import show, suggestion
from perpend.errors import PerpendError
from perpend.graphs._builder import Builder, check_size
from perpend.graphs._graph import Graph
from perpend.graphs.notation._parser import parse_notation
from perpend.messages import Text

_NAMED = {
    "chain": "rain -> wet -> slip",
    "fork": "income <- age -> health",
    "collider": "quake -> shake <- truck",
    "diamond": "A -> {B C} -> D -> E",
    "melon": "i1 i2 i3 i4 i5; i3 <- i1 -> i4 <- i2 -> i5",
    # The chest clinic of Lauritzen and Spiegelhalter (1988).
    "asia": "asia -> tub; smoke -> {lung bronc}; {tub lung} -> either -> {xray dysp};"
    " bronc -> dysp",
}
_SIZED = re.compile(r"hmm-([0-9]{1,12})|grid-([0-9]{1,12})[x×]([0-9]{1,12})")

EXAMPLE_NAMES = (*_NAMED, "hmm-5", "grid-3x4")


def is_example(name: str) -> bool:
    return name.lower() in _NAMED or bool(_SIZED.fullmatch(name.lower()))


def example(name: str) -> Graph:
    """A built-in graph: chain, fork, collider, diamond, melon, asia, hmm-N or grid-RxC."""
    name = str(name)
    if name.lower() in _NAMED:
        return parse_notation(_NAMED[name.lower()]).build()
    if sized := _SIZED.fullmatch(name.lower()):
        length, rows, columns = sized.groups()
        return hidden_markov_chain(int(length)) if length else pixel_grid(int(rows), int(columns))
    hint = suggestion(name, EXAMPLE_NAMES)
    raise PerpendError(Text("example.unknown", name=show(name[:100]), hint=hint))


def hidden_markov_chain(length: int) -> Graph:
    """States `z1 -> z2 -> ...`, each emitting its own `x1`, `x2`, ... No node is flagged latent."""
    length = _size("length", length)
    check_size(nodes=2 * length)
    builder = Builder()
    for t in range(1, length + 1):
        if t > 1:
            builder.join([f"z{t - 1}"], "->", [f"z{t}"])
        builder.join([f"z{t}"], "->", [f"x{t}"])
        builder.place(f"z{t}", (t, 0))
        builder.place(f"x{t}", (t, 1))
    return builder.build()


def pixel_grid(rows: int, columns: int, *, noisy: bool = False) -> Graph:
    """An undirected grid of pixels `x1_1`, `x1_2`, ..., named by row, then column.

    With `noisy`, each pixel is also joined to its noisy reading `y1_1`, ..., as in denoising.
    """
    rows, columns = _size("rows", rows), _size("columns", columns)
    pixels = rows * columns
    check_size(pixels * (1 + noisy), pixels * (2 + noisy) - rows - columns)
    builder = Builder()
    for row in range(1, rows + 1):
        for column in range(1, columns + 1):
            pixel = f"x{row}_{column}"
            builder.place(pixel, (column, row))
            earlier = [f"x{row - 1}_{column}"] * (row > 1) + [f"x{row}_{column - 1}"] * (column > 1)
            builder.node(pixel)
            builder.join(earlier, "--", [pixel])
            if noisy:
                builder.join([pixel], "--", [f"y{row}_{column}"])
                builder.place(f"y{row}_{column}", (column + 0.35, row - 0.35))
    return builder.build()


def _size(what: str, value: object) -> int:
    if not isinstance(value, Integral) or int(value) < 1:
        raise PerpendError(Text("example.size", what=what, value=repr(value)[:60]))
    return int(value)
