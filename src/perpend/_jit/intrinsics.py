"""Processor instructions that numba does not offer. Each is a plain function when interpreted."""

from typing import Any

import numpy as np

LANES = 8

wide: Any = np.int64
"""numba compiles a helper anew for each width of integer, and for each literal. This makes one."""


def prefetch(array: Any, index: Any) -> None:
    """Compiled, this asks the processor to fetch `array[index]`, which will be read soon.

    A wide search of a graph that is larger than the cache would otherwise wait at every node. On
    the random graph of `benchmarks/listing.py`, that more than doubles its time.
    """


def ones_in(word: Any) -> int:
    """How many bits of an unsigned 64-bit word are set."""
    return int(word).bit_count()


def add_ones(totals: Any, words: Any, rows: Any, masks: Any, count: int) -> None:
    """Add to `totals[lane]` the set bits of `words[rows[k], lane] & masks[k]`, for k below `count`.

    All are contiguous and uint64, with `LANES` lanes. Compiled, the totals stay in one register.
    """
    totals += np.bitwise_count(words[rows[:count]] & masks[:count, None]).sum(axis=0)


def define(numba: Any) -> None:
    from llvmlite import ir
    from numba.core import cgutils

    def addresses(context: Any, builder: Any, signature: Any, arrays: Any) -> list[Any]:
        typed = zip(signature.args, arrays, strict=False)
        return [context.make_array(kind)(context, builder, value).data for kind, value in typed]

    def emit_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        (array,) = addresses(context, builder, signature, arguments[:1])
        byte, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        address = builder.bitcast(builder.gep(array, [arguments[1]]), byte)
        kind = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
        builder.call(hint, [address, word(0), word(3), word(1)])  # To read; keep it; it is data.

    def emit_ones_in(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    def emit_add_ones(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        totals, words, rows, masks = addresses(context, builder, signature, arguments[:4])
        vector, lane = ir.VectorType(ir.IntType(64), LANES), ir.IntType(32)
        totals, words = (builder.bitcast(each, vector.as_pointer()) for each in (totals, words))
        kind, name = ir.FunctionType(vector, [vector]), f"llvm.ctpop.v{LANES}i64"
        ones = cgutils.get_or_insert_function(builder.module, kind, name)
        running = cgutils.alloca_once_value(builder, builder.load(totals, align=8))
        with cgutils.for_range(builder, arguments[4]) as loop:
            row, mask = (builder.load(builder.gep(each, [loop.index])) for each in (rows, masks))
            first = builder.insert_element(vector(None), mask, lane(0))
            spread = builder.shuffle_vector(first, first, ir.VectorType(lane, LANES)(None))
            both = builder.and_(builder.load(builder.gep(words, [row]), align=8), spread)
            builder.store(builder.add(builder.load(running), builder.call(ones, [both])), running)
        builder.store(builder.load(running), totals, align=8)

    intrinsic, overload = numba.extending.intrinsic, numba.extending.overload
    fetch = intrinsic(lambda _, array, index: (numba.void(array, index), emit_prefetch))
    count = intrinsic(lambda _, word: (numba.int64(numba.uint64), emit_ones_in))
    add = intrinsic(lambda _, t, w, r, m, c: (numba.void(t, w, r, m, numba.int64), emit_add_ones))
    options = {"strict": False, "jit_options": {"_nrt": False, "forceinline": True}}
    overload(prefetch, **options)(lambda *_: lambda array, index: fetch(array, index))
    overload(ones_in, **options)(lambda *_: lambda word: count(word))
    overload(add_ones, **options)(lambda *_: lambda t, w, r, m, c: add(t, w, r, m, c))
