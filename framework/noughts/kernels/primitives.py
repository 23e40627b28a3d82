"""What compiled code needs and Python has no word for. Each becomes an instruction or a few."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int64, types
from numba.extending import intrinsic

_WORD = ir.IntType(64)


def _primitive(returns: Any) -> Callable[[Callable[..., Any]], Any]:
    """Wraps a function from a builder and its arguments to the instructions for the result."""

    def wrap(emit: Callable[..., Any]) -> Any:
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
        return intrinsic(definition)

    return wrap


@_primitive(int64)
def bit_count(builder: Any, bits: Any) -> Any:
    """How many bits are set."""
    return builder.ctpop(bits)


@_primitive(int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The index of the lowest bit that is set."""
    return builder.cttz(bits, ir.IntType(1)(0))


@_primitive(int64)
def below(builder: Any, dice: Any, limit: Any) -> Any:
    """A random number from 0 up to the limit: the top half of Knuth's 64-bit generator, scaled."""
    state = builder.mul(builder.load(dice), _WORD(6364136223846793005))
    builder.store(state := builder.add(state, _WORD(1442695040888963407)), dice)
    return builder.lshr(builder.mul(builder.lshr(state, _WORD(32)), limit), _WORD(32))


@_primitive(types.CPointer(int64))
def offset(builder: Any, words: Any, count: Any) -> Any:
    """The same list from a later place on, as `words[count:]` would be."""
    return builder.gep(words, [count])


@_primitive(types.CPointer(int64))
def pointer(builder: Any, address: Any) -> Any:
    """For a search: the list of numbers at an address, such as a NumPy array's."""
    return builder.inttoptr(address, _WORD.as_pointer())


@_primitive(int64)
def call(builder: Any, address: Any, rules: Any, position: Any, third: Any) -> Any:
    """For a search: call the kernel with this `address`, so that one search serves every game."""
    kind = ir.FunctionType(_WORD, [rules.type, position.type, third.type])
    return builder.call(builder.inttoptr(address, kind.as_pointer()), [rules, position, third])
