"""The fraction in every exact answer, which reads as it does on the blackboard."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any


class Exact(Fraction):
    """A Fraction that shows as 3/16, or as a decimal once its denominator reaches a million.

    Its sums and products read so too, and `round(x, 2)` gives a float.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        if self.denominator < 10**6 or not 1e-300 < abs(self) < 1e300:
            return super().__str__()
        return repr(float(self))

    __str__ = __repr__

    def __format__(self, style: str) -> str:
        if style[-1:] in set("eEfFgG%") or "." in style:  # Python 3.11 has no ".2f" for fractions
            return format(float(self), style)
        return format(str(self), style)

    def __round__(self, digits: int | None = None) -> Any:
        """Whoever rounds to two places wants 8.47, not 847/100."""
        return super().__round__() if digits is None else float(super().__round__(digits))


def _staying_exact(operation: Callable[..., Any]) -> Callable[..., Any]:
    def operate(*numbers: Any) -> Any:
        result = operation(*numbers)
        return Exact(result) if type(result) is Fraction else result

    return operate


# Otherwise 1 - p would show as Fraction(3, 4).
_BOTH_WAYS = ("add", "sub", "mul", "truediv")
for _name in (*_BOTH_WAYS, *(f"r{name}" for name in _BOTH_WAYS), "pow", "abs", "neg"):
    setattr(Exact, f"__{_name}__", _staying_exact(getattr(Fraction, f"__{_name}__")))
