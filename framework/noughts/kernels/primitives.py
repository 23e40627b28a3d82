"""Low-level operations for compiled code. Each compiles to a few machine instructions."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

from llvmlite import ir
from numba import int64, types
from numba.extending import intrinsic

_WORD = ir.IntType(64)
Result = TypeVar("Result")


class Row(Protocol):
    """An array of 64-bit integers in compiled code. It has no length and no bounds checks."""

    def __getitem__(self, index: int, /) -> int: ...

    def __setitem__(self, index: int, number: int, /) -> None: ...


def _primitive(returns: Any) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Return a decorator that turns a function that emits LLVM code into a numba intrinsic."""

    def wrap(emit: Callable[..., Result]) -> Callable[..., Result]:
        def typed(*given: Any) -> Any:
            kinds = [int64 if isinstance(kind, types.Integer) else kind for kind in given]
            return returns(*kinds), lambda _, builder, __, values: emit(builder, *values)

        by_count = {
            1: lambda _, a: typed(a),
            2: lambda _, a, b: typed(a, b),
            4: lambda _, a, b, c, d: typed(a, b, c, d),
        }
        definition = by_count[emit.__code__.co_argcount - 1]
        definition.__name__, definition.__doc__ = emit.__name__, emit.__doc__
        return cast(Callable[..., Result], intrinsic(definition))

    return wrap


@_primitive(int64)
def bit_count(builder: Any, bits: Any) -> int:
    """Return the number of bits that are set."""
    return builder.ctpop(bits)


@_primitive(int64)
def lowest_bit(builder: Any, bits: Any) -> int:
    """Return the index of the lowest bit that is set."""
    return builder.cttz(bits, ir.IntType(1)(0))


@_primitive(int64)
def below(builder: Any, dice: Any, limit: Any) -> int:
    """Return a random number from 0 to `limit - 1`, using Knuth's 64-bit generator."""
    state = builder.mul(builder.load(dice), _WORD(6364136223846793005))
    builder.store(state := builder.add(state, _WORD(1442695040888963407)), dice)
    return builder.lshr(builder.mul(builder.lshr(state, _WORD(32)), limit), _WORD(32))


@_primitive(types.CPointer(int64))
def offset(builder: Any, words: Any, count: Any) -> Row:
    """Return the row from index `count` on, without copying it."""
    return builder.gep(words, [count])


@_primitive(types.CPointer(int64))
def pointer(builder: Any, address: Any) -> Row:
    """Return the row at a memory address, such as that of a NumPy array."""
    return builder.inttoptr(address, _WORD.as_pointer())


@_primitive(int64)
def call(builder: Any, address: Any, rules: Any, position: Any, third: Any) -> int:
    """Call the kernel at `address`. This lets one compiled search serve every game."""
    kind = ir.FunctionType(_WORD, [rules.type, position.type, third.type])
    return builder.call(builder.inttoptr(address, kind.as_pointer()), [rules, position, third])
