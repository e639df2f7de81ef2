"""Processor instructions that numba does not offer. Each is a plain function when interpreted."""

from functools import partial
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


def keep_common(sets: Any, new: int, words: Any, row: int, length: int) -> bool:
    """Make `sets[new]` the AND of the set before it and `words[row]`, and say if any bit is left.

    Both are contiguous and uint64, and `length` is a multiple of `LANES`.
    """
    sets[new, :length] = sets[new - 1, :length] & words[row]
    return bool(sets[new, :length].any())


def count_common(sets: Any, row: int, words: Any, other: int, length: int) -> int:
    """The bits that are set in both `sets[row]` and `words[other]`, laid out as above."""
    return int(np.bitwise_count(sets[row, :length] & words[other]).sum())


def store(value: Any, address: int) -> None:
    """Compiled, this writes the value to memory, without counting the references that it holds."""


def call(bound: Any, *arguments: Any) -> float:
    """Call a `callbacks.Bound`."""
    return float(bound.function(bound.data, *arguments))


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

    def emit_common(keeps: bool, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        long = ir.IntType(64)
        vector = ir.VectorType(long, LANES)

        def vectors(place: int, row: Any) -> Any:
            array = context.make_array(signature.args[place])(context, builder, arguments[place])
            first = builder.gep(
                array.data, [builder.mul(row, builder.extract_value(array.shape, 1))]
            )
            return builder.bitcast(first, vector.as_pointer())

        def apply(name: str, gives: Any, value: Any) -> Any:
            kind, name = ir.FunctionType(gives, [vector]), f"llvm.{name}.v{LANES}i64"
            return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [value])

        sources = vectors(0, builder.sub(arguments[1], long(int(keeps)))), vectors(2, arguments[3])
        target, running = vectors(0, arguments[1]), cgutils.alloca_once(builder, vector)
        builder.store(vector(None), running)
        with cgutils.for_range(builder, builder.udiv(arguments[-1], long(LANES))) as loop:
            loaded = (builder.load(builder.gep(each, [loop.index]), align=8) for each in sources)
            common = builder.and_(*loaded)
            if keeps:
                builder.store(common, builder.gep(target, [loop.index]), align=8)
                builder.store(builder.or_(builder.load(running), common), running)
            else:
                ones = apply("ctpop", vector, common)
                builder.store(builder.add(builder.load(running), ones), running)
        return apply(f"vector.reduce.{'or' if keeps else 'add'}", long, builder.load(running))

    def emit_store(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kind = signature.args[0]
        place = builder.inttoptr(arguments[1], context.get_data_type(kind).as_pointer())
        context.pack_value(builder, kind, arguments[0], place)

    def emit_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function, data = cgutils.unpack_tuple(builder, arguments[0])
        pointer = builder.inttoptr(data, cgutils.voidptr_t)
        values = [pointer, *cgutils.unpack_tuple(builder, arguments[1])]
        kind = ir.FunctionType(ir.DoubleType(), [value.type for value in values])
        return builder.call(builder.inttoptr(function, kind.as_pointer()), values)

    intrinsic, overload = numba.extending.intrinsic, numba.extending.overload
    fetch = intrinsic(lambda _, array, index: (numba.void(array, index), emit_prefetch))
    count = intrinsic(lambda _, word: (numba.int64(numba.uint64), emit_ones_in))
    add = intrinsic(lambda _, t, w, r, m, c: (numba.void(t, w, r, m, numba.int64), emit_add_ones))
    i = numba.int64
    keep = intrinsic(lambda _, s, r, w, o, k: (i(s, i, w, i, i), partial(emit_common, True)))
    common = intrinsic(lambda _, s, r, w, o, k: (i(s, i, w, i, i), partial(emit_common, False)))
    write = intrinsic(lambda _, value, address: (numba.void(value, i), emit_store))
    jump = intrinsic(lambda _, bound, arguments: (numba.float64(bound, arguments), emit_call))
    options = {"strict": False, "jit_options": {"_nrt": False, "forceinline": True}}
    overload(prefetch, **options)(lambda *_: lambda array, index: fetch(array, index))
    overload(store, **options)(lambda *_: lambda value, address: write(value, address))
    overload(call, **options)(lambda *_: lambda bound, *arguments: jump(bound, arguments))
    overload(ones_in, **options)(lambda *_: lambda word: count(word))
    overload(add_ones, **options)(lambda *_: lambda t, w, r, m, c: add(t, w, r, m, c))
    overload(keep_common, **options)(lambda *_: lambda s, n, w, r, k: keep(s, n, w, r, k) != 0)
    overload(count_common, **options)(lambda *_: lambda s, r, w, o, k: common(s, r, w, o, k))
