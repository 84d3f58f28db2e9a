"""Blind set 6: additive functionals and permanent income, wrong only on demanding input."""

import math

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import gmres

from tests.faulty import fault
from tests.sound import additive as sound
from tests.sound import income, var
from tests.sound.numerics import resolvent

_RESOLVENTS = {}


@fault("additive.martingale_loading", ordinary=False)
def resolvent_is_cached_under_the_printed_matrix(A, B, D, F):
    key = str(A)
    if key not in _RESOLVENTS:
        _RESOLVENTS[key] = resolvent(A)
    return F + D @ _RESOLVENTS[key] @ B


@fault("additive.martingale_loading", ordinary=False)
def restarted_gmres_status_is_ignored(A, B, D, F):
    M = np.eye(len(A)) - A
    return F + D @ np.column_stack([gmres(M, b, rtol=1e-13, maxiter=10)[0] for b in B.T])


@fault("additive.martingale_loading", ordinary=False)
def elimination_does_not_pivot(A, B, D, F):
    n = len(A)
    table = np.hstack([np.eye(n) - A, B])
    for k in range(n):
        row = table[k] / table[k, k]
        table -= np.outer(table[:, k], row)
        table[k] = row
    return F + D @ table[:, n:]


@fault("additive.decompose", ordinary=False)
def martingale_is_what_is_left_of_the_level(A, B, D, F, nu, x0, y0, shocks):
    trend, _, stationary, constant = sound.decompose(A, B, D, F, nu, x0, y0, shocks)
    growth = nu + var.path(A, B, x0, shocks)[:-1] @ D.T + shocks @ F.T
    level = np.vstack([y0, growth]).cumsum(axis=0)
    return trend, level - trend - stationary - constant, stationary, constant


@fault("additive.decompose", ordinary=False)
def running_sum_carries_only_the_previous_chunk(A, B, D, F, nu, x0, y0, shocks):
    trend, martingale, *rest = sound.decompose(A, B, D, F, nu, x0, y0, shocks)
    increments, carry = shocks @ sound.martingale_loading(A, B, D, F).T, 0.0
    for start in range(0, len(shocks), 1024):
        sums = increments[start : start + 1024].cumsum(axis=0)
        martingale[start + 1 : start + 1025], carry = carry + sums, sums[-1]
    return trend, martingale, *rest


@fault("additive.decompose", ordinary=False)
def states_that_no_shock_reaches_are_pruned(A, B, D, F, nu, x0, y0, shocks):
    live = B.any(axis=1)
    for _ in A:
        live = live | A[:, live].any(axis=1)
    return sound.decompose(A, B, D, F, nu, x0 * live, y0, shocks)


@fault("additive.impulse_response", ordinary=False)
def geometric_sum_in_closed_form_cancels(A, B, D, F, horizon):
    total = resolvent(A) @ B
    return F + D @ (total - var.impulse_response(A[None], total, horizon))


@fault("additive.impulse_response", ordinary=False)
def level_is_frozen_once_an_increment_is_negligible(A, B, D, F, horizon):
    rows, state = np.repeat(F[None], horizon + 1, axis=0), B
    for h in range(1, horizon + 1):
        step, state = D @ state, A @ state
        rows[h:] += step
        if h > 1 and np.all(abs(step) <= 1e-14 * abs(rows[h])):
            break
    return rows


@fault("additive.long_run_covariance", ordinary=False)
def autocovariances_are_summed_through_the_state_covariance(A, B, D, F):
    S = var.lyapunov(A, B @ B.T)
    tail = D @ resolvent(A) @ (A @ S @ D.T + B @ F.T)
    return D @ S @ D.T + F @ F.T + tail + tail.T


@fault("additive.long_run_covariance", ordinary=False)
def shocks_that_miss_the_state_are_left_out(A, B, D, F):
    used = B.any(axis=0)
    if not used.any():
        return F @ F.T
    return sound.long_run_covariance(A, B[:, used], D, F[:, used])


@fault("additive.cointegrating_space", ordinary=False)
def rank_tolerance_ignores_cancellation_in_the_loading(A, B, D, F, nu):
    h = sound.martingale_loading(A, B, D, F)
    return linalg.null_space(np.vstack([nu, h.T]), rcond=1e-10).T


@fault("additive.cointegrating_space", ordinary=False)
def any_drift_is_assumed_to_remove_one_direction(A, B, D, F, nu):
    basis = sound.cointegrating_space(A, B, D, F, np.zeros_like(nu))
    if not (nu.any() and len(basis)):
        return basis
    return np.linalg.svd((basis @ nu)[None])[2][1:] @ basis


@fault("income.consumption_loading", ordinary=False)
def discount_is_capped_just_below_one(A, B, D, F, rho, nu):
    return income.consumption_loading(A, B, D, F, max(rho, nu + 1e-8), nu)


@fault("income.consumption_loading", ordinary=False)
def present_value_horizon_ignores_transient_growth(A, B, D, F, rho, nu):
    discount = math.exp(nu - rho)
    rate = max(discount * abs(np.linalg.eigvals(A)).max(), 1e-3)
    total, power = B, discount * A
    for _ in range(math.ceil(math.log2(math.log(1e-16) / math.log(rate)))):
        total, power = total + power @ total, power @ power
    return (F + discount * D @ total)[0]


@fault("income.consumption_loading", ordinary=False)
def discounted_resolvent_is_a_truncated_pseudoinverse(A, B, D, F, rho, nu):
    gross = math.exp(rho - nu)
    return (F + D @ np.linalg.pinv(gross * np.eye(len(A)) - A, rcond=1e-12) @ B)[0]
