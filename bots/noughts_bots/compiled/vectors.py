"""A row of a network's weights as one value, which the processor handles many numbers at a time.

LLVM turns each operation into the widest vector instructions that the machine has, and keeps the
row in registers between them.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

WIDTH = 256  # hidden units
_INDEX, _FLOAT, _SUM = ir.IntType(32), ir.FloatType(), "llvm.vector.reduce"
_typed: Any = intrinsic  # each function below gives its signature, and what emits its instructions


class Vector(types.Type):  # type: ignore[misc]
    """`WIDTH` numbers: 16-bit integers in play, or 32-bit floats in training."""

    def __init__(self, number: Any) -> None:
        self.number = number
        super().__init__(f"Vector({number})")


@register_model(Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Vector) -> None:
        number = manager.lookup(kind.number).get_value_type()
        super().__init__(manager, kind, ir.VectorType(number, WIDTH))


def _address(context: Any, builder: Any, kind: Any, matrix: Any, row: Any) -> Any:
    rows = context.get_value_type(Vector(kind.dtype)).as_pointer()
    first = context.make_array(kind)(context, builder, matrix).data
    return builder.gep(builder.bitcast(first, rows), [row])


def _repeated(builder: Any, number: Any) -> Any:
    blank = ir.VectorType(number.type, WIDTH)(None)
    first = builder.insert_element(blank, number, _INDEX(0))
    return builder.shuffle_vector(first, blank, ir.VectorType(_INDEX, WIDTH)(None))


@_typed  # type: ignore[untyped-decorator]
def load(_: Any, matrix: Any, row: Any) -> Any:
    """`matrix[row]`"""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *given), align=2)

    return Vector(matrix.dtype)(matrix, types.int64), emit


@_typed  # type: ignore[untyped-decorator]
def store(_: Any, matrix: Any, row: Any, vector: Any) -> Any:
    """`matrix[row] = vector`"""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> None:
        builder.store(given[2], _address(context, builder, matrix, *given[:2]), align=2)

    return types.none(matrix, types.int64, vector), emit


@_typed  # type: ignore[untyped-decorator]
def add(_: Any, sums: Any, vector: Any, factor: Any) -> Any:
    """`sums + vector * factor`"""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        scale = _repeated(builder, given[2])
        if sums.number == types.float32:
            product = builder.fmul(given[1], scale, flags=["contract"])
            return builder.fadd(given[0], product, flags=["contract"])
        return builder.add(given[0], builder.mul(given[1], scale))

    return sums(sums, vector, sums.number), emit


@_typed  # type: ignore[untyped-decorator]
def output(_: Any, sums: Any, weights: Any, top: Any) -> Any:
    """`sum(weights * clip(sums, 0, top) ** 2)`"""
    is_float = sums.number == types.float32

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        units, compare = given[0], builder.fcmp_ordered if is_float else builder.icmp_signed
        for sign, bound in (">", units.type(None)), ("<", _repeated(builder, given[2])):
            units = builder.select(compare(sign, units, bound), units, bound)
        if is_float:
            return _float_dot(builder, builder.fmul(units, given[1]), units)
        wide = ir.VectorType(_INDEX, WIDTH)  # a unit times its weight still fits in 16 bits
        weighted = builder.sext(builder.mul(units, given[1]), wide)
        terms = builder.mul(weighted, builder.sext(units, wide))
        return _call(builder, f"{_SUM}.add.v{WIDTH}i32", _INDEX, terms)

    return (types.float32 if is_float else types.int32)(sums, weights, sums.number), emit


@_typed  # type: ignore[untyped-decorator]
def dot(_: Any, left: Any, right: Any) -> Any:
    """`sum(left * right)`, in floats"""
    return types.float32(left, right), lambda _, builder, __, given: _float_dot(builder, *given)


def _float_dot(builder: Any, left: Any, right: Any) -> Any:
    name, terms = f"{_SUM}.fadd.v{WIDTH}f32", builder.fmul(left, right, flags=["contract"])
    return _call(builder, name, _FLOAT, _FLOAT(0), terms, fastmath=["reassoc", "contract"])


def _call(builder: Any, name: str, returns: Any, *given: Any, **flags: Any) -> Any:
    """Emit a call to one of LLVM's intrinsic functions."""
    kind = ir.FunctionType(returns, [value.type for value in given])
    function = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(function, given, **flags)
