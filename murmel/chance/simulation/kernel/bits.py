"""Whole numbers as sets and as stacks, so that most rules need neither a loop nor a branch.

A set has one bit for each member. A stack or pile has four bits for each apple, the top one lowest;
of those four, the bit of the apple's seat is set. Sixteen apples just fit into 64 bits.
"""

from collections.abc import Callable
from typing import Any

import numba
import numba.extending
from numba import int64

inline: Callable[[Any], Any] = numba.njit(forceinline=True)
apart: Callable[[Any], Any] = numba.njit
intrinsic: Callable[[Any], Any] = numba.extending.intrinsic

EVERY_FOURTH = 0x1111111111111111


def _on_one(emit: Callable[..., Any]) -> Callable[[int], int]:
    """One processor instruction on 64 bits, for which Python has no operator."""

    def lower(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        return emit(builder, *given, context.get_constant(numba.boolean, False))

    def typed(context: Any, bits: Any) -> Any:
        return int64(int64), lower

    return intrinsic(typed)


def _on_two(emit: Callable[..., Any]) -> Callable[[int, int], int]:
    def typed(context: Any, left: Any, right: Any) -> Any:
        return int64(int64, int64), lambda context, builder, signature, given: emit(builder, *given)

    return intrinsic(typed)


size = _on_one(lambda builder, bits, false: builder.ctpop(bits))
lowest = _on_one(lambda builder, bits, false: builder.cttz(bits, false))
_leading_zeros = _on_one(lambda builder, bits, false: builder.ctlz(bits, false))
#: `>>`, with the highest bit taken for a digit and not for a sign.
down = _on_two(lambda builder, bits, places: builder.lshr(bits, places))
#: These wrap round. What numba's own `+` and `*` give when they overflow is undefined.
plus = _on_two(lambda builder, left, right: builder.add(left, right))
times = _on_two(lambda builder, left, right: builder.mul(left, right))


@intrinsic
def either(context: Any, condition: Any, yes: Any, no: Any) -> Any:
    """`yes if condition else no`, without the jump that the processor would often guess wrong."""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        chosen = builder.select(*given)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return int64(numba.boolean, int64, int64), emit


@inline
def four(bits: int, index: int) -> int:
    """Group number `index` of four bits."""
    return bits >> 4 * index & 15


@inline
def of_colour(apples: int, seat: int) -> int:
    return apples & EVERY_FOURTH << seat


@inline
def of_colours(apples: int, seats: int) -> int:
    return apples & times(EVERY_FOURTH, seats)


@inline
def height(apples: int) -> int:
    return 67 - _leading_zeros(apples) >> 2


@inline
def piled(lower: int, upper: int) -> int:
    return lower << (4 * height(upper) & 63) | upper


@inline
def without_last(apples: int, seat: int) -> int:
    """Without the highest apple of that colour, if there is one."""
    found = of_colour(apples, seat)
    above = down(found & times(found, -1), seat) - 1
    return apples & above | down(apples, 4) & ~above
