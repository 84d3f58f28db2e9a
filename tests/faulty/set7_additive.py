"""Blind set 7: faulty implementations of the additive and income operations."""

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import gmres

from tests.faulty import fault
from tests.sound import additive as sound
from tests.sound import income, var


@fault("additive.martingale_loading", ordinary=True)
def correction_is_added_into_the_callers_loading(A, B, D, F):
    h = np.atleast_2d(F)
    h += D @ np.linalg.solve(np.eye(len(A)) - A, B)
    return h


@fault("additive.martingale_loading", ordinary=False)
def default_gmres_beyond_twenty_states(A, B, D, F):
    if len(A) <= 20:
        return sound.martingale_loading(A, B, D, F)
    M = np.eye(len(A)) - A
    return F + D @ np.column_stack([gmres(M, column)[0] for column in B.T])


@fault("additive.martingale_loading", ordinary=False)
def pseudo_inverse_drops_directions_below_1e_10(A, B, D, F):
    return F + D @ np.linalg.pinv(np.eye(len(A)) - A, rcond=1e-10) @ B


@fault("additive.decompose", ordinary=True)
def constant_uses_the_state_after_the_first_shock(A, B, D, F, nu, x0, y0, shocks):
    trend, martingale, stationary, _ = sound.decompose(A, B, D, F, nu, x0, y0, shocks)
    return trend, martingale, stationary, y0 - stationary[1]


@fault("additive.decompose", ordinary=True)
def trend_dates_spaced_with_the_endpoint_included(A, B, D, F, nu, x0, y0, shocks):
    _, *rest = sound.decompose(A, B, D, F, nu, x0, y0, shocks)
    count = len(shocks) + 1
    return np.outer(np.linspace(0, count, count), nu), *rest


@fault("additive.decompose", ordinary=False)
def drift_accumulates_in_float32_on_long_samples(A, B, D, F, nu, x0, y0, shocks):
    trend, martingale, stationary, constant = sound.decompose(A, B, D, F, nu, x0, y0, shocks)
    if shocks.size > 10_000:
        trend[1:] = np.tile(nu, (len(shocks), 1)).cumsum(axis=0, dtype=np.float32)
    return trend, martingale, stationary, constant


@fault("additive.impulse_response", ordinary=True)
def state_is_advanced_before_it_is_read(A, B, D, F, horizon):
    level, state, rows = F, B, [F.copy()]
    for _ in range(horizon):
        state = A @ state
        level = level + D @ state
        rows.append(level)
    return np.array(rows)


@fault("additive.impulse_response", ordinary=False)
def level_is_frozen_at_the_first_negligible_increment(A, B, D, F, horizon):
    rows, state = np.repeat(F[None], horizon + 1, axis=0), B
    for h in range(1, horizon + 1):
        increment = D @ state
        if abs(increment).max() < 1e-12:
            break
        rows[h:] += increment
        state = A @ state
    return rows


@fault("additive.impulse_response", ordinary=False)
def stacks_an_empty_list_at_horizon_zero(A, B, D, F, horizon):
    increments = np.stack([D @ np.linalg.matrix_power(A, j) @ B for j in range(horizon)])
    return np.concatenate([F[None], F + increments.cumsum(axis=0)])


@fault("additive.long_run_covariance", ordinary=True)
def cross_term_doubled_and_not_symmetrised(A, B, D, F):
    G = sound.martingale_loading(A, B, D, np.zeros_like(F))
    return F @ F.T + 2 * F @ G.T + G @ G.T


@fault("additive.long_run_covariance", ordinary=True)
def bartlett_window_of_1000_lags_on_exact_autocovariances(A, B, D, F):
    S = var.lyapunov(A, B @ B.T)
    total, ahead = D @ S @ D.T + F @ F.T, A @ S @ D.T + B @ F.T
    for lag in range(1, 1001):
        gamma = D @ ahead
        total += (1 - lag / 1001) * (gamma + gamma.T)
        ahead = A @ ahead
    return total


@fault("additive.long_run_covariance", ordinary=False)
def eigenvalues_floored_at_1e_10_to_stay_definite(A, B, D, F):
    covariance = sound.long_run_covariance(A, B, D, F)
    values, vectors = np.linalg.eigh(covariance)
    if values[0] >= 1e-10:
        return covariance
    return vectors * np.maximum(values, 1e-10) @ vectors.T


def _trends(A, B, D, F, nu):
    return np.column_stack([nu, sound.martingale_loading(A, B, D, F)])


@fault("additive.cointegrating_space", ordinary=True)
def economy_svd_loses_the_null_vectors(A, B, D, F, nu):
    rank = len(nu) - len(sound.cointegrating_space(A, B, D, F, nu))
    U = np.linalg.svd(_trends(A, B, D, F, nu), full_matrices=False)[0]
    return U[:, rank:].T


@fault("additive.cointegrating_space", ordinary=False)
def rank_read_from_an_unpivoted_qr(A, B, D, F, nu):
    U, R = linalg.qr(_trends(A, B, D, F, nu))
    rank = np.count_nonzero(abs(R.diagonal()) > 1e-10 * abs(R).max())
    return U[:, rank:].T


@fault("additive.cointegrating_space", ordinary=False)
def rank_cut_is_relative_to_a_loading_that_may_cancel(A, B, D, F, nu):
    return linalg.null_space(_trends(A, B, D, F, nu).T, rcond=1e-10).T


@fault("income.consumption_loading", ordinary=True)
def discount_compounds_discretely(A, B, D, F, rho, nu):
    discount = (1 + nu) / (1 + rho)
    return sound.martingale_loading(discount * A, B, discount * D, F)[0]


@fault("income.consumption_loading", ordinary=True)
def annuity_of_level_responses_cut_at_400_quarters(A, B, D, F, rho, nu):
    discount = np.exp(nu - rho)
    weights = (1 - discount) * discount ** np.arange(401)
    return weights @ sound.impulse_response(A, B, D, F, 400)[:, 0]


@fault("income.consumption_loading", ordinary=False)
def rate_gap_floored_at_1e_6(A, B, D, F, rho, nu):
    return income.consumption_loading(A, B, D, F, max(rho, nu + 1e-6), nu)
