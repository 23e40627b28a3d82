"""What compiled code needs and Python has no word for. Each becomes an instruction or a few."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

from llvmlite import ir
from numba import int64, types
from numba.extending import intrinsic

_WORD = ir.IntType(64)
Result = TypeVar("Result")


class Row(Protocol):
    """64-bit integers side by side, as compiled code has them: with no length and no checks."""

    def __getitem__(self, index: int, /) -> int: ...

    def __setitem__(self, index: int, number: int, /) -> None: ...


def _primitive(returns: Any) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Wraps a function from a builder and its arguments to the instructions for the result."""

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
    """How many bits are set."""
    return builder.ctpop(bits)


@_primitive(int64)
def lowest_bit(builder: Any, bits: Any) -> int:
    """The index of the lowest bit that is set."""
    return builder.cttz(bits, ir.IntType(1)(0))


@_primitive(int64)
def below(builder: Any, dice: Any, limit: Any) -> int:
    """A random number from 0 up to the limit: the top half of Knuth's 64-bit generator, scaled."""
    state = builder.mul(builder.load(dice), _WORD(6364136223846793005))
    builder.store(state := builder.add(state, _WORD(1442695040888963407)), dice)
    return builder.lshr(builder.mul(builder.lshr(state, _WORD(32)), limit), _WORD(32))


@_primitive(types.CPointer(int64))
def offset(builder: Any, words: Any, count: Any) -> Row:
    """The same row from a later place on, as `words[count:]` would be."""
    return builder.gep(words, [count])


@_primitive(types.CPointer(int64))
def pointer(builder: Any, address: Any) -> Row:
    """For a search: the row at an address, such as a NumPy array's."""
    return builder.inttoptr(address, _WORD.as_pointer())


@_primitive(int64)
def call(builder: Any, address: Any, rules: Any, position: Any, third: Any) -> int:
    """For a search: call the kernel with this `address`, so that one search serves every game."""
    kind = ir.FunctionType(_WORD, [rules.type, position.type, third.type])
    return builder.call(builder.inttoptr(address, kind.as_pointer()), [rules, position, third])
