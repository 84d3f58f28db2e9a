"""Faults in vector autoregressions, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import var


@fault("var.is_stable", ordinary=False)
def rounds_moduli_to_six_decimals(A):
    return bool(abs(np.linalg.eigvals(A)).max().round(6) < 1)


@fault("var.lyapunov", ordinary=False)
def factors_the_noise_with_a_rank_cut_off(A, Q):
    values, vectors = np.linalg.eigh(Q)
    kept = values > 1e-10 * values.max()
    return var.lyapunov(A, Q if kept.all() else vectors * (values * kept) @ vectors.T)


@fault("var.lyapunov", ordinary=False)
def doubles_at_most_twelve_times(A, Q):
    for _ in range(12):
        Q, A = Q + A @ Q @ A.T, A @ A
    return Q


@fault("var.moments", ordinary=True)
def carries_the_starting_covariance_by_the_transpose(A, B, mean0, cov0, t):
    mean, cov = var.moments(A, B, mean0, 0 * cov0, t)
    return mean, cov + var.moments(A.T, 0 * B, mean0, cov0, t)[1]


@fault("var.moments", ordinary=False)
def closed_form_around_the_limit_cancels(A, B, mean0, cov0, t):
    if abs(np.linalg.eigvals(A)).max() >= 1 - 1e-12:
        return var.moments(A, B, mean0, cov0, t)
    limit, power = var.lyapunov(A, B @ B.T), np.linalg.matrix_power(A, t)
    return power @ mean0, limit + power @ (cov0 - limit) @ power.T


@fault("var.limit_moments", ordinary=False)
def takes_a_lagged_copy_for_a_constant(A, B, x0):
    """Looks for a row with a single 1, but not for where the 1 is."""
    constant = ((A != 0).sum(axis=1) == 1) & (A.sum(axis=1) == 1) & ~B.any(axis=1)
    return var.limit_moments(np.where(constant[:, None], np.eye(len(A)), A), B, x0)


@fault("var.autocovariance", ordinary=True)
def recursion_leaves_negative_lags_untransposed(coefs, Q, lags):
    known = var.autocovariance(coefs, Q, max(lags, len(coefs)))
    for h in range(1, lags + 1):
        known[h] = sum(A @ known[abs(h - j)] for j, A in enumerate(coefs, 1))
    return known[: lags + 1]


@fault("var.impulse_response", ordinary=True)
def builds_the_companion_by_a_bare_reshape(coefs, B, horizon):
    p, n, _ = coefs.shape
    return var.impulse_response(coefs.reshape(n, p, n).transpose(1, 0, 2), B, horizon)


@fault("var.long_run_identification", ordinary=True)
def signs_the_impact_instead_of_the_long_run(coefs, Q):
    B = var.long_run_identification(coefs, Q)
    return B * np.where(B.diagonal() < 0, -1, 1)


@fault("var.path", ordinary=False)
def prefix_scan_stops_once_the_power_is_small(A, B, x0, shocks):
    states, lag = np.vstack([x0, shocks @ B.T]), 1
    while lag < len(states) and (lag < 64 or abs(A).max() > 1e-5):
        states[lag:] += states[:-lag] @ A.T
        A, lag = A @ A, 2 * lag
    return states


@fault("var.simulate", ordinary=True)
def updates_the_coordinates_in_place_one_by_one(A, B, x0, steps, seed):
    sweep = np.eye(len(A))
    for i in range(len(A)):
        sweep[i] = A[i] @ sweep
    with np.errstate(all="ignore"):
        return var.simulate(sweep, B, x0, steps, seed)


@fault("var.simulate", ordinary=True)
def box_muller_shares_one_radius_between_two_dates(A, B, x0, steps, seed):
    """Normal and uncorrelated shocks, whose sizes are dependent."""
    generator, m = np.random.default_rng(seed), B.shape[1]
    radii = generator.rayleigh(size=((steps + 1) // 2, m)).repeat(2, axis=0)[:steps]
    return var.path(A, B, x0, radii * np.cos(2 * np.pi * generator.random((steps, m))))


@fault("var.simulate", ordinary=True)
def uses_the_covariance_factor_untransposed(A, B, x0, steps, seed):
    """R'R = BB', and the code loads the shocks by R."""
    R = np.linalg.qr(np.pad(B, ((0, 0), (0, len(B)))).T, mode="r")
    return var.simulate(A, R, x0, steps, seed)
