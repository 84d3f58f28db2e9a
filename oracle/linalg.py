"""Linear algebra, in which no rank or singularity is an accident of rounding."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from stochcheck.oracle import limits, require
from stochcheck.oracle.arithmetic import Array, Number, array, eye, is_exact, ratio, sqrt, zeros
from stochcheck.oracle.boundary import precise


class _Echelon(NamedTuple):
    """The reduced row echelon form is `rows / denominator`."""

    rows: Array
    denominator: int
    pivots: list[int]
    determinant: Fraction  # of the pivot columns, if every row has a pivot


def _digits(entry: Number) -> int:
    return abs(entry.adjusted()) if entry and isinstance(entry, Decimal) else 0


def _eliminate(M: Array) -> _Echelon:
    """Gauss-Jordan elimination in integers, after Bareiss: each division leaves no remainder."""
    rows = np.empty(M.shape, dtype=object)
    factor = 1  # by which scaling and swapping rows has multiplied the determinant
    for i, row in enumerate(M):
        limits.within(max(map(_digits, row), default=0), limits.EXPONENT, "an entry's exponent")
        quotients = [entry.as_integer_ratio() for entry in row]
        common = math.lcm(*(bottom for _, bottom in quotients))
        rows[i] = [top * (common // bottom) for top, bottom in quotients]
        factor *= common
    pivots: list[int] = []
    previous = 1
    for column in range(M.shape[1]):
        top = len(pivots)
        found = next((i for i in range(top, len(M)) if rows[i, column] != 0), None)
        if found is None:
            continue
        if found != top:
            rows[[top, found]] = rows[[found, top]]
            factor = -factor
        pivot_row = rows[top].copy()
        rows = (pivot_row[column] * rows - np.outer(rows[:, column], pivot_row)) // previous
        rows[top], previous = pivot_row, pivot_row[column]
        pivots.append(column)
    return _Echelon(rows, previous, pivots, Fraction(previous, factor))


@precise(M="r? c?")
def row_reduce(M: Array) -> tuple[Array, list[int]]:
    """The reduced row echelon form of $M$, without its zero rows, and its pivot columns."""
    rows, denominator, pivots, _ = _eliminate(M)
    return array(rows[: len(pivots)]) / denominator, pivots


@precise(M="r? c?")
def rank(M: Array) -> int:
    """The number of linearly independent rows of $M$."""
    return len(_eliminate(M).pivots)


@precise(M="r? c?")
def null_space(M: Array) -> Array:
    """A basis, in rows, of the $v$ with $Mv = 0$."""
    reduced, pivots = row_reduce(M)
    free = [column for column in range(M.shape[1]) if column not in pivots]
    basis = eye(M.shape[1])[free]
    basis[:, pivots] = -reduced[:, free].T
    return basis


@precise(M="n n")
def determinant(M: Array) -> Number:
    """The determinant of $M$."""
    echelon = _eliminate(M)
    return ratio(*echelon.determinant.as_integer_ratio()) * (len(echelon.pivots) == len(M))


def solve(M: Array, b: Array, name: str = "the matrix") -> Array:
    """The $x$ with $Mx = b$, for an invertible $M$ and a vector or matrix $b$."""
    return _solve(M, np.reshape(b, (len(b), -1)), name).reshape(np.shape(b))


@precise(M="n n", b="n C")
def _solve(M: Array, b: Array, name: str) -> Array:
    """Gaussian elimination, unless a pivot is so small that only exact elimination can judge it."""
    n, rows = len(M), np.hstack([M, b])
    size = abs(M).max()
    for j in range(n):
        largest = j + int(abs(rows[j:, j]).argmax())
        rows[[j, largest]] = rows[[largest, j]]
        if _needs_exactness(rows[j, j], size):
            return _solve_exactly(M, b, name)
        rows[j, j:] /= rows[j, j]
        rows[j + 1 :, j:] -= np.outer(rows[j + 1 :, j], rows[j, j:])
    x = rows[:, n:]
    for j in reversed(range(n - 1)):
        x[j] -= rows[j, j + 1 : n] @ x[j + 1 :]
    return x


def _needs_exactness(pivot: Number, size: Number) -> bool:
    return is_exact() or abs(pivot) <= size / 10**20


def _solve_exactly(M: Array, b: Array, name: str) -> Array:
    n = len(M)
    rows, denominator, pivots, _ = _eliminate(np.hstack([M, b]))
    if pivots != list(range(n)):
        raise ValueError(f"{name} is singular, but must be invertible")
    return array(rows[:, n:]) / denominator


@precise(M="n n")
def inverse(M: Array, name: str = "the matrix") -> Array:
    """The inverse of an invertible $M$."""
    return solve(M, eye(len(M)), name)


@precise(M="n n")
def power(M: Array, exponent: int) -> Array:
    """$M^j$ for $j \\ge 0$, by repeated squaring."""
    exponent = require.count(exponent, "the exponent", limits.POWER)
    return np.linalg.matrix_power(M, exponent) if exponent else eye(len(M))


@precise(V="n n")
def is_positive_definite(V: Array) -> bool:
    """Whether every leading minor of the symmetric $V$ is positive."""
    rest = np.array([[Fraction(entry) for entry in row] for row in V])
    while rest.size and rest[0, 0] > 0:
        rest = rest[1:, 1:] - np.outer(rest[1:, 0] / rest[0, 0], rest[0, 1:])
    return not rest.size


@precise(V="n n")
def cholesky(V: Array) -> Array:
    """The lower triangular $L$ with a positive diagonal and $LL' = V$, for a definite $V$."""
    L = zeros(*V.shape)
    for j in range(len(V)):
        remainder = V[j:, j] - L[j:] @ L[j]
        if remainder[0] <= 0:
            raise ValueError("the matrix is not positive definite")
        L[j:, j] = remainder / sqrt(remainder[0])
    return L


def require_definite(V: Array, name: str) -> Array:
    """A positive definite covariance, made exactly symmetric."""
    V = require.covariance(V, name)
    if not require.is_plainly_definite(V) and not is_positive_definite(V):
        raise ValueError(f"{name} is singular, but must be positive definite")
    return V
