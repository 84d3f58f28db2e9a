"""Additive functionals of a VAR."""

import numpy as np

from tests.sound import var
from tests.sound.numerics import geometric_sum, resolvent


def martingale_loading(A, B, D, F):
    return F + D @ geometric_sum(A, B)


def decompose(A, B, D, F, nu, x0, y0, shocks):
    G = geometric_sum(A.T, D.T).T
    walk = np.pad(shocks.cumsum(axis=0), ((1, 0), (0, 0)))
    trend = np.outer(np.arange(len(walk)), nu)
    martingale = walk @ martingale_loading(A, B, D, F).T
    return trend, martingale, -var.path(A, B, x0, shocks) @ G.T, y0 + G @ x0


def impulse_response(A, B, D, F, horizon):
    increments = D @ var.impulse_response(A[None], B, horizon)[:horizon]
    return np.concatenate([F[None], increments]).cumsum(axis=0)


def long_run_covariance(A, B, D, F):
    h = martingale_loading(A, B, D, F)
    return h @ h.T


def _equilibrate(sizes):
    """Units that make the largest size in each row and column 1. A tiny entry has no say."""
    rows = sizes.max(axis=1)
    rows[rows == 0] = 1
    columns = (sizes / rows[:, None]).max(axis=0)
    return np.outer(rows, np.where(columns == 0, 1, columns))


def cointegrating_space(A, B, D, F, nu):
    """The rank is decided against a bound on the rounding in each entry, whatever its units."""
    inverse = abs(resolvent(A))
    terms = abs(F) + abs(D) @ inverse @ abs(np.eye(len(A)) - A) @ inverse @ abs(B)
    sizes = np.column_stack([abs(nu), terms])
    if not sizes.any():
        return np.eye(len(nu))
    drivers, units = np.column_stack([nu, martingale_loading(A, B, D, F)]), _equilibrate(sizes)
    values = np.linalg.svd(drivers / units, compute_uv=False)
    rank = np.count_nonzero(values > 1e-13 * np.linalg.norm(sizes / units))
    # A basis that is orthogonal in those units may be nearly dependent in the given ones.
    return np.linalg.svd(drivers)[0][:, rank:].T
