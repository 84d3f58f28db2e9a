"""Additive functionals of a VAR."""

import numpy as np

from tests.sound import var
from tests.sound.numerics import resolvent, solve


def martingale_loading(A, B, D, F):
    return F + D @ solve(np.eye(len(A)) - A, B)


def decompose(A, B, D, F, nu, x0, y0, shocks):
    G = solve(np.eye(len(A)) - A.T, D.T).T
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
    """Row and column units that bring the non-zero sizes nearest to 1, in logarithms."""
    r, c = sizes.shape
    rows, columns = np.nonzero(sizes)
    design = np.hstack([np.eye(r)[rows], np.eye(c)[columns]])
    units = np.exp(np.linalg.lstsq(design, np.log(sizes[rows, columns]), rcond=1e-10)[0])
    return units[:r], units[r:]


def cointegrating_space(A, B, D, F, nu):
    """The rank is decided against a bound on the rounding in each entry, whatever its units."""
    inverse = abs(resolvent(A))
    terms = abs(F) + abs(D) @ inverse @ abs(np.eye(len(A)) - A) @ inverse @ abs(B)
    sizes = np.column_stack([abs(nu), terms])
    if not sizes.any():
        return np.eye(len(nu))
    row_units, column_units = _equilibrate(sizes)
    units = np.outer(row_units, column_units)
    U, values, _ = np.linalg.svd(np.column_stack([nu, martingale_loading(A, B, D, F)]) / units)
    rank = np.count_nonzero(values > 1e-13 * np.linalg.norm(sizes / units))
    return U[:, rank:].T / row_units
