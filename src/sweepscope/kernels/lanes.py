"""A run of float32 values that stays in vector registers.

Numba vectorises long loops only, and a row of a few topics is too short for that.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LANES = 16

_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):
    pass


_lanes = _Lanes("Lanes")
# Kernels call an intrinsic without its first argument, which numba's annotations do not say.
_intrinsic: Any = intrinsic


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, _VECTOR)


def _address(context: Any, builder: Any, kind: types.Array, array: Any, offset: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), _VECTOR.as_pointer())


@_intrinsic
def zeros(typing: Any) -> Any:
    return _lanes(), lambda *_: ir.Constant(_VECTOR, [0.0] * LANES)


@_intrinsic
def add_scaled(typing: Any, total: Any, scale: Any, array: Any, offset: Any) -> Any:
    """`total + scale * array.flat[offset : offset + LANES]`, for a C-ordered float32 array."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        run = builder.load(_address(context, builder, array, *values[2:]), align=4)
        first = builder.insert_element(ir.Constant(_VECTOR, None), values[1], ir.IntType(32)(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), LANES), [0] * LANES)
        scaled = builder.fmul(builder.shuffle_vector(first, first, everywhere), run)
        return builder.fadd(values[0], scaled)

    return _lanes(_lanes, types.float32, array, types.intp), build


@_intrinsic
def store(typing: Any, run: Any, array: Any, offset: Any) -> Any:
    """`array.flat[offset : offset + LANES] = run`, for a C-ordered float32 array."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[0], _address(context, builder, array, *values[1:]), align=4)
        return context.get_dummy_value()

    return types.void(_lanes, array, types.intp), build
