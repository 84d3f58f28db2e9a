"""Hypotheses on input. Each raises a `ValueError` that names what is broken."""

from decimal import Decimal, getcontext
from typing import Any

import numpy as np

from stochcheck.oracle import limits
from stochcheck.oracle.arithmetic import Array, Number, array, is_exact, ratio, sqrt, working_in

ROUNDING = 10**12  # float input may miss a hypothesis by one part in this many


def count(value: Any, name: str, limit: int = limits.LENGTH, each: int = 1) -> int:
    """A whole number of steps from 0 to `limit`, where every step yields `each` numbers."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < 0:
        raise ValueError(f"{name} must be an integer of at least 0, not {value!r}")
    if is_exact():
        limits.within(int(value), limits.EXACT_LENGTH, f"{name}, in fractions,")
    limits.within(int(value), limit, name)
    if each > 1:
        limits.within(int(value) * each, limits.ENTRIES, f"the size of the result for this {name}")
    return int(value)


def index(value: Any, size: int, name: str) -> int:
    """A state or position, counted from 0."""
    if not isinstance(value, int | np.integer) or not 0 <= value < size:
        raise ValueError(f"{name} must be an integer from 0 to {size - 1}, not {value!r}")
    return int(value)


def positive(values: Array | Number, name: str) -> None:
    """A number, or every entry, above 0."""
    if np.any(values <= 0):
        raise ValueError(f"{name} must be positive, but holds {float(min(np.ravel(values))):g}")


def law(q: Array, name: str) -> Array:
    """A probability vector, divided by its exact sum."""
    _non_negative(q, name)
    if not _is_one(q.sum()):
        raise ValueError(f"{name} sums to {float(q.sum()):.15g}, but probabilities sum to 1")
    return q / q.sum()


def transition(P: Array, name: str = "P") -> Array:
    """A stochastic matrix, with each row divided by its exact sum."""
    _non_negative(P, name)
    sums = P.sum(axis=1)
    for row, total in enumerate(sums):
        if not _is_one(total):
            transposed = all(map(_is_one, P.sum(axis=0)))
            raise ValueError(
                f"{name} is not stochastic: row {row} of {name} sums to {float(total):.15g}"
                + ("; its columns sum to 1: is it transposed?" if transposed else "")
            )
    return P / sums[:, None]


def covariance(Q: Array, name: str) -> Array:
    """A matrix that is symmetric and semidefinite to rounding, made exactly symmetric."""
    _non_negative(Q.diagonal(), f"{name} is not positive semidefinite: diag({name})")
    correlation, tolerance = _correlation(Q), len(Q) / ROUNDING
    if not np.abs(correlation - correlation.T).max() <= tolerance:
        raise ValueError(f"{name} is not symmetric, so it is not a covariance")
    if np.linalg.eigvalsh(correlation)[0] < -tolerance:
        raise ValueError(f"{name} is not positive semidefinite, so it is not a covariance")
    return (Q + Q.T) / 2


def is_plainly_definite(V: Array) -> bool:
    """Whether a covariance is so far from singular that floats can tell."""
    return bool(np.linalg.eigvalsh(_correlation(V))[0] > len(V) / ROUNDING)


def _correlation(Q: Array) -> Array:
    """Dividing by standard deviations makes a test the same in any units."""
    with working_in(Decimal):  # a variance may be past the range of a float
        getcontext().prec = 19  # only a float is kept
        Q = array(Q)
        scale = sqrt(Q.diagonal())
        scale[scale == 0] = scale.max() or ratio(1)
        inverse = 1 / scale
        return (Q * inverse * inverse[:, None]).astype(float)


def _non_negative(values: Array, name: str) -> None:
    if values.min() < 0:
        where = [int(i) for i in np.argwhere(values < 0)[0]]
        raise ValueError(f"{name}{where} is negative: {float(values[tuple(where)]):g}")


def _is_one(total: Number) -> bool:
    return abs(total - 1) <= ratio(1, ROUNDING)
