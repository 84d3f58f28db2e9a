"""The one place where a caller's numbers enter the oracle's arithmetic, and leave it.

Any `Decimal` in gives `Decimal` out. Fractions without floats give fractions, where the result
is rational. Everything else is computed in 60 digits and rounded once, to float64.
"""

import inspect
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from decimal import Decimal, Overflow
from fractions import Fraction
from functools import wraps
from typing import Any, Protocol, TypeVar

import numpy as np

from stochcheck.oracle import limits
from stochcheck.oracle.arithmetic import Array, Irrational, Kind, array, number, working_in

Result = TypeVar("Result")

_INSIDE = ContextVar("inside", default=False)
_REAL = (int, float, Decimal, Fraction, np.integer, np.floating, np.bool_)
_LOG_SUFFIX = " or -inf"


class Decorator(Protocol):
    """Keeps a formula's result type, and lets its arguments be anything array-like."""

    def __call__(self, formula: Callable[..., Result], /) -> Callable[..., Result]: ...


def precise(**shapes: str) -> Decorator:
    """Run a formula in 60 digits. Each keyword names a numeric argument and gives its shape.

    In `precise(A="n n", x="n", rho="")` a repeated letter must be the same size everywhere, and
    "" is a single number. An axis in capitals is time: it may be long. A `?` lets one be empty.
    """
    return lambda formula: _guarded(formula, shapes, in_fractions=False)


def exact(**shapes: str) -> Decorator:
    """As `precise`, but in fractions: for a rational formula that rounding could mislead."""
    return lambda formula: _guarded(formula, shapes, in_fractions=True)


def _guarded(
    formula: Callable[..., Result], shapes: Mapping[str, str], in_fractions: bool
) -> Callable[..., Result]:
    signature = inspect.signature(formula)

    def evaluate(arguments: dict[str, Any], kind: Kind, leave_as: type) -> Any:
        with working_in(Fraction if in_fractions else kind):
            token = _INSIDE.set(True)
            try:
                lifted = {name: array(arguments[name])[()] for name in shapes}
                result = formula(**arguments | lifted)
            finally:
                _INSIDE.reset(token)
        with working_in(kind):
            return _lower(result, leave_as)

    @wraps(formula)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        if _INSIDE.get() and not in_fractions:
            return formula(*args, **kwargs)
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        arguments = bound.arguments
        if _INSIDE.get():
            kind = type(number(0))
            return evaluate(arguments, kind, kind)
        types = _read_numbers(arguments, shapes)
        try:
            if Decimal in types:
                return evaluate(arguments, Decimal, Decimal)
            if Fraction in types and not any(issubclass(t, float | np.floating) for t in types):
                with suppress(Irrational):
                    return evaluate(arguments, Fraction, Fraction)
            return evaluate(arguments, Decimal, float)
        except (Overflow, OverflowError) as error:
            raise ValueError(f"a number in {formula.__name__} is too large to hold") from error

    guarded.shapes = shapes  # type: ignore[attr-defined]
    return guarded


def _read_numbers(arguments: dict[str, Any], shapes: Mapping[str, str]) -> set[type]:
    """Replace each numeric argument by a checked array, and return the types of their entries."""
    sizes: dict[str, tuple[int, str]] = {}
    types: set[type] = set()
    for name, shape in shapes.items():
        given = arguments[name]
        if np.ma.is_masked(given):
            raise ValueError(f"{name} has masked entries")
        plain = type(given) is np.ndarray and given.dtype == np.float64
        values = given if plain else np.asarray(given, dtype=object)
        _check_shape(name, values, shape.removesuffix(_LOG_SUFFIX).split(), sizes)
        found = {float} if plain else set(map(type, values.flat))
        for entry_type in found:
            if not issubclass(entry_type, _REAL):
                raise ValueError(
                    f"{name} must be a rectangular array of real numbers, "
                    f"but holds a {entry_type.__name__}"
                )
        _check_finite(name, values, minus_infinity=shape.endswith(_LOG_SUFFIX))
        arguments[name] = values
        types |= found if values.size else set()
    return types


def _check_shape(
    name: str, values: Array, axes: list[str], sizes: dict[str, tuple[int, str]]
) -> None:
    letters = [axis.removesuffix("?") for axis in axes]
    wanted = f"have shape ({', '.join(letters)})" if axes else "be a single number"
    problem = f"{name} must {wanted}, but has shape {values.shape}"
    if values.ndim != len(axes):
        raise ValueError(problem)
    limits.within(values.size, limits.ENTRIES, f"the size of {name}")
    for axis, letter, size in zip(axes, letters, values.shape, strict=True):
        if size == 0 and not axis.endswith("?"):
            raise ValueError(f"{problem}: it is empty")
        limit = limits.LENGTH if letter.isupper() else limits.DIMENSION
        limits.within(size, limit, f"axis {letter} of {name}")
        known, source = (int(letter), "") if letter.isdigit() else sizes.get(letter, (size, name))
        if size != known:
            raise ValueError(problem + (f"; {source} gives {letter} = {known}" if source else ""))
        sizes[letter] = (known, source)


def _check_finite(name: str, values: Array, minus_infinity: bool) -> None:
    if (
        values.dtype != object
        and (values < np.inf if minus_infinity else np.isfinite(values)).all()
    ):
        return
    for position, entry in enumerate(values.flat):
        if isinstance(entry, Decimal):
            entry = 0.0 if entry.is_finite() else math.nan if entry.is_nan() else float(entry)
        if not isinstance(entry, float | np.floating) or np.isfinite(entry):
            continue
        if not (minus_infinity and entry == -math.inf):
            index = [int(i) for i in np.unravel_index(position, values.shape)]
            found = "NaN" if np.isnan(entry) else "infinite"
            raise ValueError(f"{name}{index or ''} is {found}, but must be finite")


def _lower(result: Any, leave_as: type) -> Any:
    """Convert the numbers in a result, and keep its structure, counts and states."""
    if isinstance(result, np.ndarray) and result.dtype == object:
        if float in set(map(type, result.flat)):
            raise TypeError("a float arose inside the oracle: use `ratio` to divide integers")
        return result.astype(float) if leave_as is float else array(result)
    if isinstance(result, Decimal | Fraction):
        return float(result) if leave_as is float else number(result)
    if isinstance(result, float):
        raise TypeError("a float arose inside the oracle: use `ratio` to divide integers")
    if isinstance(result, tuple | list):
        parts = [_lower(part, leave_as) for part in result]
        return getattr(result, "_make", type(result))(parts)
    if isinstance(result, dict):
        return {key: _lower(value, leave_as) for key, value in result.items()}
    return result
