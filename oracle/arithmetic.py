"""The numbers that formulas are written in: 60-digit decimals, or exact fractions.

Formulas take their constants from here. `1 - k / n` would be a float; `1 - ratio(k, n)` is a
number of whichever kind is in use.
"""

import decimal
import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Number: TypeAlias = Any  # a Decimal or a Fraction; no static type says "the same as the others"
Array: TypeAlias = NDArray[Any]
Kind: TypeAlias = type[Decimal] | type[Fraction]

DIGITS = ContextVar("digits", default=60)
_KIND: ContextVar[Kind] = ContextVar("kind", default=Decimal)


class Irrational(ArithmeticError):
    """The result is not a fraction."""


@contextmanager
def working_in(kind: Kind) -> Iterator[None]:
    """Compute in `kind`, under a decimal context that owes nothing to the caller's."""
    context = decimal.Context(
        prec=DIGITS.get(),
        rounding=decimal.ROUND_HALF_EVEN,
        Emin=decimal.MIN_EMIN,
        Emax=decimal.MAX_EMAX,
        capitals=1,
        clamp=0,
        flags=[],
        traps=[
            decimal.InvalidOperation,
            decimal.DivisionByZero,
            decimal.Overflow,
            decimal.FloatOperation,
        ],
    )
    token = _KIND.set(kind)
    try:
        with decimal.localcontext(context):
            yield
    finally:
        _KIND.reset(token)


@contextmanager
def digits_to_cancel(size: Number) -> Iterator[None]:
    """Carry as many more digits as `size` has, so that terms so large can cancel at no loss."""
    token = DIGITS.set(DIGITS.get() + (0 if is_exact() else Decimal(size).adjusted()))
    try:
        with working_in(_KIND.get()):
            yield
    finally:
        DIGITS.reset(token)


def whole_words() -> AbstractContextManager[decimal.Context]:
    """Drop the last few digits, for a series that is cut off before them: it is a third faster."""
    return decimal.localcontext(prec=DIGITS.get() // 19 * 19)  # a machine word holds 19


def is_exact() -> bool:
    """Whether the numbers in use are fractions."""
    return _KIND.get() is Fraction


def number(value: Any) -> Number:
    """`value` as a number of the kind in use. A float is taken as the exact number it is."""
    if type(value) is _KIND.get():
        return value
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.longdouble):
        value = Fraction(*value.as_integer_ratio())
    if is_exact():
        return Fraction(value)
    if isinstance(value, float):
        return Decimal.from_float(value)
    if isinstance(value, Fraction):
        return Decimal(value.numerator) / value.denominator
    return Decimal(value)


def _entrywise(function: Callable[[Any], Any], values: Any) -> Any:
    values = np.asarray(values, dtype=object)
    results = np.fromiter(map(function, values.flat), dtype=object, count=values.size)
    return results.reshape(values.shape)[()]


def array(values: Any) -> Array:
    """Nested lists, or an array, as an array of numbers of the kind in use."""
    if isinstance(values, np.ndarray) and values.dtype == np.float64 and not is_exact():
        return np.asarray(_entrywise(Decimal.from_float, values), dtype=object)
    return np.asarray(_entrywise(number, np.asarray(values, dtype=object)), dtype=object)


def ratio(numerator: int, denominator: int = 1) -> Number:
    """The quotient of two integers."""
    return _KIND.get()(int(numerator)) / int(denominator)


def zeros(*shape: int) -> Array:
    """An array of zeros."""
    return np.full(shape, _KIND.get()(0), dtype=object)


def ones(*shape: int) -> Array:
    """An array of ones."""
    return np.full(shape, ratio(1), dtype=object)


def eye(n: int) -> Array:
    """The identity matrix."""
    return diag(ones(n))


def diag(entries: Array) -> Array:
    """The diagonal matrix with these entries."""
    matrix = zeros(len(entries), len(entries))
    np.fill_diagonal(matrix, entries)
    return matrix


def exp(x: Any) -> Any:
    """The exponential of a number, or of each entry."""
    if is_exact():
        return _rational_only_at(x, 0, ratio(1))
    return _remembering(Decimal.exp, x)


def log(x: Any) -> Any:
    """The natural logarithm of a number, or of each entry. That of 0 is minus infinity."""
    if is_exact():
        return _rational_only_at(x, 1, ratio(0))
    return _remembering(Decimal.ln, x)


def _remembering(function: Callable[[Decimal], Decimal], x: Any) -> Any:
    """Samples repeat their values, and exp and log are the dearest steps of a likelihood."""
    digits = DIGITS.get()
    return _entrywise(lambda entry: _value_of(function, str(entry), digits), x)


@lru_cache(maxsize=4096)  # by text, which is quicker to hash
def _value_of(function: Callable[[Decimal], Decimal], x: str, digits: int) -> Decimal:
    return function(Decimal(x))


def sqrt(x: Any) -> Any:
    """The square root of a number, or of each entry."""
    return _entrywise(_rational_root if is_exact() else lambda entry: Decimal(entry).sqrt(), x)


def cos(x: Any) -> Any:
    """The cosine of a number, or of each entry."""
    return _entrywise(lambda entry: special("cos", entry), x)


def sin(x: Any) -> Any:
    """The sine of a number, or of each entry."""
    return _entrywise(lambda entry: special("sin", entry), x)


def pi() -> Number:
    """The number π."""
    return special("acos", -1)


def infinity() -> Number:
    """Plus infinity. Keep it out of `@`, where an undefined product can crash numpy."""
    if is_exact():
        raise Irrational
    return Decimal("Infinity")


def special(name: str, *arguments: Number) -> Number:
    """The real function that mpmath calls `name`, such as `ncdf`."""
    if is_exact():
        raise Irrational
    return _special(name, arguments, DIGITS.get())


@lru_cache(maxsize=4096)
def _special(name: str, arguments: tuple[Number, ...], digits: int) -> Decimal:
    context = _mpmath_context(digits)
    exact = (Decimal(argument).as_integer_ratio() for argument in arguments)
    value = getattr(context, name)(*(context.convert(top) / bottom for top, bottom in exact))
    return +Decimal(str(value))


@lru_cache
def _mpmath_context(digits: int) -> Any:
    import mpmath

    context = mpmath.MPContext()
    context.dps = digits + 10
    return context


def _rational_only_at(x: Any, point: int, value: Number) -> Any:
    if np.any(x != point):
        raise Irrational
    return x * 0 + value


def _rational_root(x: Number) -> Fraction:
    root = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
    if root * root != x:
        raise Irrational
    return root
