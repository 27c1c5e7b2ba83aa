"""Eight floats that a kernel treats as one number, to work on eight sequences at once.

The compiler cannot vectorise a recurrence along a model, so the vectors are spelled out, and LLVM
maps them to whatever registers the processor has. The names at the foot of this file are the
interface; they work only inside kernels.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol

from numba import extending, types
from numba.core import cgutils
from numpy.typing import NDArray

LANES = 8


class Lanes(Protocol):
    def __add__(self, other: "Lanes | float") -> "Lanes": ...
    def __mul__(self, other: "Lanes | float") -> "Lanes": ...


ir = cgutils.ir  # numba's own LLVM bindings, which it pins

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_LanesType = type("_LanesType", (types.Type,), {"__module__": __name__})
_LANES = _LanesType("Lanes")
extending.register_model(_LanesType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _VECTOR)
)

# An intrinsic takes its arguments' types, and returns its signature and an emitter of LLVM code.


def _lane_by_lane(emit: Callable[..., Any], *kinds: Any) -> Any:
    """An intrinsic on vectors, where a plain number stands for itself in every lane."""

    def emit_on_vectors(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def vector(value: Any, kind: Any) -> Any:
            if kind == _LANES:
                return value
            return _packed(builder, [context.cast(builder, value, kind, types.float64)] * LANES)

        return emit(builder, *map(vector, values, signature.args))

    return _LANES(*kinds), emit_on_vectors


def _packed(builder: Any, numbers: list[Any]) -> Any:
    vector = _VECTOR(None)
    for lane, number in enumerate(numbers):
        vector = builder.insert_element(vector, number, cgutils.int32_t(lane))
    return vector


def _spread(typing: Any, number: Any) -> Any:
    return _lane_by_lane(lambda builder, vector: vector, number)


def _larger(typing: Any, a: Any, b: Any) -> Any:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", a, b), a, b)

    return _lane_by_lane(emit, a, b)


def _if_equal(typing: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    def emit(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
        return builder.select(builder.fcmp_ordered("==", a, b), then, otherwise)

    return _lane_by_lane(emit, a, b, then, otherwise)


def _define(operation: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        return instruction(builder, a, b, flags=["contract"])

    native = extending.intrinsic(lambda typing, a, b: _lane_by_lane(emit, a, b))
    extending.overload(operation)(lambda a, b: (lambda a, b: native(a, b)) if a == _LANES else None)


def _pointer(context: Any, builder: Any, kind: Any, array: Any, index: list[Any]) -> Any:
    fields = context.make_array(kind)(context, builder, array)
    return cgutils.get_item_pointer(context, builder, kind, fields, index)


def _vector_pointer(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    first_lane = [*cgutils.unpack_tuple(builder, index), cgutils.intp_t(0)]
    vector = ir.VectorType(context.get_data_type(kind.dtype), LANES)
    return builder.bitcast(_pointer(context, builder, kind, array, first_lane), vector.as_pointer())


def _load(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_vector_pointer(context, builder, array, *values), align=1)

    return _LANES(array, types.Tuple([types.intp] * len(index))), emit


def _store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        *place, vector = values
        if array.dtype == types.uint8:
            vector = builder.fptoui(vector, ir.VectorType(cgutils.int8_t, LANES))
        builder.store(vector, _vector_pointer(context, builder, array, *place), align=1)

    return types.void(array, types.Tuple([types.intp] * len(index)), lanes), emit


def _gather(typing: Any, table: Any, rows: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array, rows, column = values

        def cell(lane: int) -> Any:
            row = builder.extract_element(rows, cgutils.int32_t(lane))
            index = [builder.fptosi(row, cgutils.intp_t), column]
            return builder.load(_pointer(context, builder, table, array, index))

        return _packed(builder, [cell(lane) for lane in range(LANES)])

    return _LANES(table, rows, types.intp), emit


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.mul, ir.IRBuilder.fmul)

spread: Callable[[float], Lanes] = extending.intrinsic(_spread)
larger: Callable[[Lanes, Lanes], Lanes] = extending.intrinsic(_larger)
if_equal: Callable[[Lanes, Lanes, Lanes | float, Lanes | float], Lanes] = extending.intrinsic(
    _if_equal
)
"""`then if a == b else otherwise`."""
load: Callable[[NDArray[Any], tuple[int, ...]], Lanes] = extending.intrinsic(_load)
"""`array[index]`, from a C-ordered array of floats whose last axis is the lanes."""
store: Callable[[NDArray[Any], tuple[int, ...], Lanes], None] = extending.intrinsic(_store)
"""`array[index] = lanes`; the array may hold floats or bytes."""
gather: Callable[[NDArray[Any], Lanes, int], Lanes] = extending.intrinsic(_gather)
"""`table[row, column]`, with its own row in each lane."""
