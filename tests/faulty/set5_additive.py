"""A blind set of faulty additive functionals and permanent-income loadings."""

import math

import numpy as np
from scipy import linalg

from tests.faulty import fault
from tests.sound import additive as sound
from tests.sound import income, var
from tests.sound.numerics import solve


@fault("additive.martingale_loading", ordinary=False)
def series_ends_at_its_first_negligible_term(A, B, D, F):
    if abs(np.linalg.eigvals(A)).max() > 0.9:
        return sound.martingale_loading(A, B, D, F)
    total = F.copy()
    for _ in range(5000):
        term = D @ B
        total, B = total + term, A @ B
        if (abs(term) <= 1e-17 * abs(total)).all():
            break
    return total


@fault("additive.martingale_loading", ordinary=False)
def eliminates_without_pivoting(A, B, D, F):
    n = len(A)
    table = np.hstack([np.eye(n) - A, B])
    for i in range(n):
        row = table[i] / table[i, i]
        table -= np.outer(table[:, i], row)
        table[i] = row
    return F + D @ table[:, n:]


@fault("additive.decompose", ordinary=False)
def stationary_part_is_a_residual_of_large_levels(A, B, D, F, nu, x0, y0, shocks):
    trend, martingale, _, constant = sound.decompose(A, B, D, F, nu, x0, y0, shocks)
    growth = nu + var.path(A, B, x0, shocks)[:-1] @ D.T + shocks @ F.T
    levels = np.vstack([y0, growth]).cumsum(axis=0)
    return trend, martingale, levels - trend - martingale - constant, constant


@fault("additive.decompose", ordinary=True)
def shocks_accumulate_in_single_precision(A, B, D, F, nu, x0, y0, shocks):
    trend, martingale, stationary, constant = sound.decompose(A, B, D, F, nu, x0, y0, shocks)
    walk = shocks.cumsum(axis=0, dtype=np.float32)
    martingale[1:] = walk @ sound.martingale_loading(A, B, D, F).T
    return trend, martingale, stationary, constant


@fault("additive.impulse_response", ordinary=False)
def jumps_to_the_limit_after_five_hundred_periods(A, B, D, F, horizon):
    responses = np.tile(sound.martingale_loading(A, B, D, F), (horizon + 1, 1, 1))
    responses[:501] = sound.impulse_response(A, B, D, F, min(horizon, 500))
    return responses


@fault("additive.impulse_response", ordinary=False)
def modal_sums_ignore_a_defective_eigenbasis(A, B, D, F, horizon):
    roots, vectors = np.linalg.eig(A)
    sums = np.vstack([np.zeros(len(A)), roots ** np.arange(horizon)[:, None]]).cumsum(axis=0)
    return F + np.einsum("ri,hi,im->hrm", D @ vectors, sums, np.linalg.pinv(vectors) @ B).real


@fault("additive.long_run_covariance", ordinary=False)
def expanded_square_cancels_when_overdifferenced(A, B, D, F):
    G = D @ solve(np.eye(len(A)) - A, B)
    return F @ F.T + F @ G.T + G @ F.T + G @ G.T


@fault("additive.long_run_covariance", ordinary=True)
def mirrors_a_doubled_cross_term_from_the_lower_triangle(A, B, D, F):
    G = sound.martingale_loading(A, B, D, np.zeros_like(F))
    lower = np.tril(F @ F.T + 2 * F @ G.T + G @ G.T)
    return lower + np.tril(lower, -1).T


def _growth(A, B, D, F, nu):
    """The drift and permanent loadings side by side, with cancelled entries set to 0."""
    h = sound.martingale_loading(A, B, D, F)
    return np.column_stack([nu, np.where(abs(h) > 1e-11 * abs(F), h, 0.0)])


@fault("additive.cointegrating_space", ordinary=False)
def gram_matrix_hides_a_small_drift(A, B, D, F, nu):
    growth = _growth(A, B, D, F, nu)
    return linalg.null_space(growth @ growth.T, rcond=1e-12).T


@fault("additive.cointegrating_space", ordinary=True)
def thin_svd_loses_vectors_when_series_outnumber_shocks(A, B, D, F, nu):
    U, values, _ = np.linalg.svd(_growth(A, B, D, F, nu), full_matrices=False)
    return U[:, values <= 1e-10 * values[0]].T


@fault("additive.cointegrating_space", ordinary=False)
def normalises_on_the_leading_series(A, B, D, F, nu):
    basis = sound.cointegrating_space(A, B, D, F, nu)
    if not len(basis):
        return basis
    return np.linalg.pinv(basis[:, : len(basis)], rcond=1e-12) @ basis


@fault("income.consumption_loading", ordinary=True)
def discounts_by_a_ratio_of_simple_rates(A, B, D, F, rho, nu):
    discount = (1 + nu) / (1 + rho)
    return (F + discount * D @ solve(np.eye(len(A)) - discount * A, B))[0]


@fault("income.consumption_loading", ordinary=False)
def floors_the_growth_adjusted_rate_at_a_basis_point(A, B, D, F, rho, nu):
    return income.consumption_loading(A, B, D, F, max(rho, nu + 1e-4), nu)


_present_values = {}


@fault("income.consumption_loading", ordinary=False)
def present_value_cache_leaves_growth_out_of_its_key(A, B, D, F, rho, nu):
    key, discount = (A.tobytes(), B.tobytes(), rho), math.exp(nu - rho)
    if key not in _present_values:
        _present_values[key] = solve(np.eye(len(A)) - discount * A, discount * B)
    return (F + D @ _present_values[key])[0]
