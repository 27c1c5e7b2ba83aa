"""Eight floats that a kernel treats as one number, to work on eight sequences at once.

The compiler cannot vectorise a recurrence along a model, so the vectors are spelled out, and LLVM
maps them to whatever registers the processor has. The names at the foot of this file are the
interface; they work only inside kernels.
"""

import math
import operator
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

import numpy as np
from numba import extending, types
from numba.core import cgutils
from numpy.typing import NDArray

from motifstudio.core.arrays import Ints

Number = TypeVar("Number", bound=np.number)

SLOTS = 8  # More hides more latency, but spills registers and leaves more slots idle.


def in_slots(groups: int, values: NDArray[Number]) -> NDArray[Number]:
    """(group, ..., slot): a copy of the values for every sequence."""
    shape = (groups, *values.shape, SLOTS)
    spare = np.empty(math.prod(shape) + SLOTS, values.dtype)
    # A vector that straddles two cache lines takes twice as long to move.
    skipped = -(spare.ctypes.data // spare.itemsize) % SLOTS
    copies = spare[skipped : skipped - SLOTS].reshape(shape)
    copies[...] = values[..., None]
    return copies


def slot_runs(falling_rows: Ints, most_rows: int) -> Iterator[slice]:
    """Runs of sequences that have at most so many rows in all, or else fill the slots once."""
    first = 0
    while first < len(falling_rows):
        count = SLOTS * max(most_rows // (SLOTS * int(falling_rows[first])), 1)
        yield slice(first, min(first + count, len(falling_rows)))
        first += count


class Vector(Protocol):
    def __add__(self, other: "Vector | float") -> "Vector": ...
    def __mul__(self, other: "Vector | float") -> "Vector": ...


ir = cgutils.ir  # numba's own LLVM bindings, which it pins

_LLVM_VECTOR = ir.VectorType(ir.DoubleType(), SLOTS)
_VectorType = type("_VectorType", (types.Type,), {"__module__": __name__})
_VECTOR = _VectorType("Vector")
extending.register_model(_VectorType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _LLVM_VECTOR)
)

# An intrinsic takes its arguments' types, and returns its signature and an emitter of LLVM code.


def _slot_by_slot(emit: Callable[..., Any], *kinds: Any) -> Any:
    """An intrinsic on vectors, where a plain number stands for itself in every slot."""

    def emit_on_vectors(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def vector(value: Any, kind: Any) -> Any:
            if kind == _VECTOR:
                return value
            return _packed(builder, [context.cast(builder, value, kind, types.float64)] * SLOTS)

        return emit(builder, *map(vector, values, signature.args))

    return _VECTOR(*kinds), emit_on_vectors


def _packed(builder: Any, numbers: list[Any]) -> Any:
    vector = _LLVM_VECTOR(None)
    for slot, number in enumerate(numbers):
        vector = builder.insert_element(vector, number, cgutils.int32_t(slot))
    return vector


def _spread(typing: Any, number: Any) -> Any:
    return _slot_by_slot(lambda builder, vector: vector, number)


def _larger(typing: Any, a: Any, b: Any) -> Any:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", a, b), a, b)

    return _slot_by_slot(emit, a, b)


def _if_equal(typing: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    def emit(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
        return builder.select(builder.fcmp_ordered("==", a, b), then, otherwise)

    return _slot_by_slot(emit, a, b, then, otherwise)


def _define(operation: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        return instruction(builder, a, b, flags=["contract"])

    native = extending.intrinsic(lambda typing, a, b: _slot_by_slot(emit, a, b))
    extending.overload(operation)(
        lambda a, b: (lambda a, b: native(a, b)) if a == _VECTOR else None
    )


def _pointer(context: Any, builder: Any, kind: Any, array: Any, index: list[Any]) -> Any:
    fields = context.make_array(kind)(context, builder, array)
    return cgutils.get_item_pointer(context, builder, kind, fields, index)


def _vector_pointer(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    first_slot = [*cgutils.unpack_tuple(builder, index), cgutils.intp_t(0)]
    vector = ir.VectorType(context.get_data_type(kind.dtype), SLOTS)
    return builder.bitcast(_pointer(context, builder, kind, array, first_slot), vector.as_pointer())


def _load(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_vector_pointer(context, builder, array, *values), align=1)

    return _VECTOR(array, types.Tuple([types.intp] * len(index))), emit


def _store(typing: Any, array: Any, index: Any, slots: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        *place, vector = values
        if array.dtype == types.uint8:
            vector = builder.fptoui(vector, ir.VectorType(cgutils.int8_t, SLOTS))
        builder.store(vector, _vector_pointer(context, builder, array, *place), align=1)

    return types.void(array, types.Tuple([types.intp] * len(index)), slots), emit


def _gather(typing: Any, table: Any, rows: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array, rows, column = values

        def cell(slot: int) -> Any:
            row = builder.extract_element(rows, cgutils.int32_t(slot))
            index = [builder.fptosi(row, cgutils.intp_t), column]
            return builder.load(_pointer(context, builder, table, array, index))

        return _packed(builder, [cell(slot) for slot in range(SLOTS)])

    return _VECTOR(table, rows, types.intp), emit


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.mul, ir.IRBuilder.fmul)

spread: Callable[[float], Vector] = extending.intrinsic(_spread)
larger: Callable[[Vector, Vector], Vector] = extending.intrinsic(_larger)
if_equal: Callable[[Vector, Vector, Vector | float, Vector | float], Vector] = extending.intrinsic(
    _if_equal
)
"""`then if a == b else otherwise`."""
load: Callable[[NDArray[Any], tuple[int, ...]], Vector] = extending.intrinsic(_load)
"""`array[index]`, from a C-ordered array of floats whose last axis is the slots."""
store: Callable[[NDArray[Any], tuple[int, ...], Vector], None] = extending.intrinsic(_store)
"""`array[index] = slots`; the array may hold floats or bytes."""
gather: Callable[[NDArray[Any], Vector, int], Vector] = extending.intrinsic(_gather)
"""`table[row, column]`, with its own row in each slot."""
