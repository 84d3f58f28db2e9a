"""VARs with a chosen structure: several lags, constants, unreachable states, a known radius."""

from dataclasses import dataclass

import numpy as np

from stochcheck.oracle.arithmetic import Array, array, eye, ratio, zeros
from stochcheck.oracle.linalg import inverse
from stochcheck.properties.families import matrices
from stochcheck.properties.families.conditions import some_of
from stochcheck.properties.families.draw import Draw, Model
from stochcheck.properties.families.systems import systems


@dataclass(frozen=True)
class Loaded:
    """X[t+1] = A X[t] + B W[t+1]."""

    A: Array
    B: Array


@dataclass(frozen=True)
class Lagged:
    """X[t] = coefs[0] X[t-1] + ... + coefs[p-1] X[t-p] + B W[t]."""

    coefs: Array
    B: Array


@dataclass(frozen=True)
class WithConstants:
    """A VAR whose coordinates marked in `constant` never leave their start."""

    A: Array
    B: Array
    x0: Array
    constant: Array


def stable_matrix(draw: Draw, n: int) -> Array:
    """A stable matrix with roots of any kind."""
    return matrices.square(draw, some_of(draw, matrices.ROOTS), n)


def unit_radius(*always: str) -> Model[Array]:
    """A matrix whose largest eigenvalue has modulus exactly 1, in units that make it round."""

    def model(draw: Draw) -> Array:
        conditions = (*matrices.ROOTS, *matrices.UNSTABLE)
        has = (
            frozenset({"unit-root", *always}) if always else some_of(draw, conditions, "unit-root")
        )
        n = draw.choice([2, 3, 4, 1])
        units = array([1, 3, 7, 9][:n])
        return units[:, None] * matrices.square(draw, has, n) / units

    return model


def lagged(variables: int = 2, invertible: bool = False) -> Model[Lagged]:
    """Stable VARs with 1 to 3 lags, whose lag polynomial is a product of stable factors.

    The later factors are halved: many roots near 1 would put float64 answers out of reach.
    """

    def model(draw: Draw) -> Lagged:
        n = draw.choice([*range(2, variables + 1), 1, variables])
        polynomial = np.array([eye(n), -stable_matrix(draw, n)])
        for _ in range(draw.choice([1, 2, 0])):
            blank, factor = zeros(1, n, n), stable_matrix(draw, n) / 2
            polynomial = np.vstack([polynomial, blank]) - np.vstack([blank, polynomial @ factor])
        if invertible:
            return Lagged(-polynomial[1:], matrices.invertible(draw, n))
        return Lagged(-polynomial[1:], draw.tenths(n, draw.integer(1, 2), nonzero=True))

    return model


def with_constants(moving: tuple[int, ...], constants: tuple[int, ...]) -> Model[WithConstants]:
    """Stable VARs with constants among their coordinates, in one of the given numbers of each."""

    def model(draw: Draw) -> WithConstants:
        k = draw.choice(moving)
        n = k + draw.choice([count for count in constants if k + count])
        A, B = eye(n), zeros(n, draw.integer(1, 2))
        if k:
            A[:k] = np.hstack([stable_matrix(draw, k), draw.tenths(k, n - k, nonzero=True)])
            B[:k] = draw.tenths(k, B.shape[1], nonzero=True)
            B[: draw.integer(0, k - 1)] = ratio(0)  # these have no noise, yet are not constant
        order = draw.permutation(n)
        x0 = draw.tenths(n, bound=30, nonzero=True)
        return WithConstants(A[np.ix_(order, order)], B[order], x0, np.array(order) >= k)

    return model


def partly_reachable(draw: Draw) -> Loaded:
    """A stable VAR with up to two more directions that no shock reaches, in a slanted basis."""
    inner = systems()(draw)
    k = len(inner.A)
    n = k + draw.integer(0, min(2, 4 - k))
    A, B = zeros(n, n), zeros(n, inner.B.shape[1])
    A[:k], B[:k] = np.hstack([inner.A, draw.tenths(k, n - k)]), inner.B
    if n > k:
        A[k:, k:] = stable_matrix(draw, n - k)
    basis = matrices.invertible(draw, n)
    return Loaded(basis @ A @ inverse(basis), basis @ B)


def full_column_rank(draw: Draw) -> Loaded:
    """A stable VAR with no more shocks than variables, none of them redundant."""
    n = draw.integer(2, 4)
    return Loaded(stable_matrix(draw, n), matrices.invertible(draw, n)[:, : draw.integer(1, n)])
