"""The compiled forms of the functions in `intrinsics`, written as LLVM instructions.

Each has two halves, as numba wants: one gives the signature for the types of the arguments, and the
other emits the instructions.
"""

from typing import Any

from llvmlite import ir
from numba import float64, int64, uint64, void
from numba.core import cgutils
from numba.extending import intrinsic, overload

from perpend._jit import intrinsics
from perpend._jit.intrinsics import LANES

_INT32, _INT64 = ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_INT64, LANES)


def _array(context: Any, builder: Any, signature: Any, arguments: Any, position: int) -> Any:
    """The argument at a position, as a structure with `data` and `shape`."""
    return context.make_array(signature.args[position])(context, builder, arguments[position])


def _row_as_vectors(builder: Any, array: Any, row: Any) -> Any:
    offset = builder.mul(row, builder.extract_value(array.shape, 1))
    return builder.bitcast(builder.gep(array.data, [offset]), _VECTOR.as_pointer())


def _load_vector(builder: Any, vectors: Any, index: Any) -> Any:
    return builder.load(builder.gep(vectors, [index]), align=8)


def _on_vector(builder: Any, operation: str, result_type: Any, vector: Any) -> Any:
    """Apply one of LLVM's own operations, such as `ctpop`, which counts the bits of each lane."""
    function_type = ir.FunctionType(result_type, [_VECTOR])
    name = f"llvm.{operation}.v{LANES}i64"
    function = cgutils.get_or_insert_function(builder.module, function_type, name)
    return builder.call(function, [vector])


def _add_bit_counts(builder: Any, totals: Any, vector: Any) -> None:
    counts = _on_vector(builder, "ctpop", _VECTOR, vector)
    builder.store(builder.add(builder.load(totals), counts), totals)


def _zeroed_vector(builder: Any) -> Any:
    variable = cgutils.alloca_once(builder, _VECTOR)
    builder.store(_VECTOR(None), variable)
    return variable


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = _array(context, builder, signature, arguments, 0).data
        pointer = ir.IntType(8).as_pointer()
        address = builder.bitcast(builder.gep(data, [arguments[1]]), pointer)
        function_type = ir.FunctionType(ir.VoidType(), [pointer, _INT32, _INT32, _INT32])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer], function_type)
        for_reading, keep_in_cache, is_data = _INT32(0), _INT32(3), _INT32(1)
        builder.call(hint, [address, for_reading, keep_in_cache, is_data])

    return void(array, index), emit


def _ones_in(_: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return int64(uint64), emit


def _add_ones(_: Any, totals: Any, words: Any, rows: Any, masks: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        totals, words, rows, masks = (
            _array(context, builder, signature, arguments, position).data for position in range(4)
        )
        totals = builder.bitcast(totals, _VECTOR.as_pointer())
        words = builder.bitcast(words, _VECTOR.as_pointer())
        running = cgutils.alloca_once_value(builder, builder.load(totals, align=8))
        with cgutils.for_range(builder, arguments[4]) as loop:
            row = builder.load(builder.gep(rows, [loop.index]))
            mask = builder.load(builder.gep(masks, [loop.index]))
            in_first_lane = builder.insert_element(_VECTOR(None), mask, _INT32(0))
            zeros = ir.VectorType(_INT32, LANES)(None)
            in_every_lane = builder.shuffle_vector(in_first_lane, in_first_lane, zeros)
            common = builder.and_(_load_vector(builder, words, row), in_every_lane)
            _add_bit_counts(builder, running, common)
        builder.store(builder.load(running), totals, align=8)

    return void(totals, words, rows, masks, int64), emit


def _keep_common(_: Any, sets: Any, new: Any, words: Any, row: Any, length: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _, new, _, row, length = arguments
        sets = _array(context, builder, signature, arguments, 0)
        words = _array(context, builder, signature, arguments, 2)
        left = _row_as_vectors(builder, sets, builder.sub(new, _INT64(1)))
        right = _row_as_vectors(builder, words, row)
        target, union = _row_as_vectors(builder, sets, new), _zeroed_vector(builder)
        with cgutils.for_range(builder, builder.udiv(length, _INT64(LANES))) as loop:
            common = builder.and_(
                _load_vector(builder, left, loop.index), _load_vector(builder, right, loop.index)
            )
            builder.store(common, builder.gep(target, [loop.index]), align=8)
            builder.store(builder.or_(builder.load(union), common), union)
        return _on_vector(builder, "vector.reduce.or", _INT64, builder.load(union))

    return int64(sets, int64, words, int64, int64), emit


def _count_common(_: Any, sets: Any, row: Any, words: Any, other: Any, length: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _, row, _, other, length = arguments
        left = _row_as_vectors(builder, _array(context, builder, signature, arguments, 0), row)
        right = _row_as_vectors(builder, _array(context, builder, signature, arguments, 2), other)
        totals = _zeroed_vector(builder)
        with cgutils.for_range(builder, builder.udiv(length, _INT64(LANES))) as loop:
            common = builder.and_(
                _load_vector(builder, left, loop.index), _load_vector(builder, right, loop.index)
            )
            _add_bit_counts(builder, totals, common)
        return _on_vector(builder, "vector.reduce.add", _INT64, builder.load(totals))

    return int64(sets, int64, words, int64, int64), emit


def _store(_: Any, value: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        value_type = signature.args[0]
        pointer = builder.inttoptr(arguments[1], context.get_data_type(value_type).as_pointer())
        context.pack_value(builder, value_type, arguments[0], pointer)

    return void(value, int64), emit


def _call(_: Any, bound: Any, others: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function, data = cgutils.unpack_tuple(builder, arguments[0])
        pointer = builder.inttoptr(data, cgutils.voidptr_t)
        values = [pointer, *cgutils.unpack_tuple(builder, arguments[1])]
        function_type = ir.FunctionType(ir.DoubleType(), [value.type for value in values])
        return builder.call(builder.inttoptr(function, function_type.as_pointer()), values)

    return float64(bound, others), emit


def _implement(function: Any, implementation: Any) -> None:
    options = {"_nrt": False, "forceinline": True}
    overload(function, strict=False, jit_options=options)(lambda *_: implementation)


def implement_intrinsics() -> None:
    """Tell numba what to compile where a kernel calls one of the `intrinsics`."""
    prefetch, store, call = intrinsic(_prefetch), intrinsic(_store), intrinsic(_call)
    ones_in, add_ones = intrinsic(_ones_in), intrinsic(_add_ones)
    keep_common, count_common = intrinsic(_keep_common), intrinsic(_count_common)
    _implement(intrinsics.prefetch, lambda array, index: prefetch(array, index))
    _implement(intrinsics.store, lambda value, address: store(value, address))
    _implement(intrinsics.call, lambda bound, *others: call(bound, others))
    _implement(intrinsics.ones_in, lambda word: ones_in(word))
    _implement(
        intrinsics.add_ones,
        lambda totals, words, rows, masks, count: add_ones(totals, words, rows, masks, count),
    )
    _implement(
        intrinsics.keep_common,
        lambda sets, new, words, row, length: keep_common(sets, new, words, row, length) != 0,
    )
    _implement(
        intrinsics.count_common,
        lambda sets, row, words, other, length: count_common(sets, row, words, other, length),
    )
