"""Blind set 6: vector autoregressions that are right on ordinary input and wrong elsewhere."""

import numpy as np
from scipy import linalg, signal

from tests.faulty import fault
from tests.sound import var as sound
from tests.sound.numerics import companion_form


@fault("var.is_stable", ordinary=False)
def roots_of_the_expanded_characteristic_polynomial(A):
    return bool(np.all(abs(np.roots(np.poly(A))) < 1))


@fault("var.is_stable", ordinary=False)
def large_transient_is_taken_for_divergence(A):
    for _ in range(60):
        size = np.linalg.norm(A, np.inf)
        if size < 1 or size > 1e12:
            break
        A = A @ A
    return bool(size < 1)


@fault("var.is_stable", ordinary=False)
def moduli_are_rounded_to_ten_places(A):
    return bool(abs(np.linalg.eigvals(A)).round(10).max() < 1)


@fault("var.lyapunov", ordinary=False)
def doubling_stops_when_the_trace_settles_too(A, Q):
    S = Q.copy()
    for _ in range(64):
        step = A @ S @ A.T
        S, A = S + step, A @ A
        if step.trace() <= 1e-14 * S.trace():
            break
    return S


@fault("var.lyapunov", ordinary=False)
def nearly_symmetric_dynamics_go_to_eigh(A, Q):
    if not np.allclose(A, A.T):
        return sound.lyapunov(A, Q)
    roots, U = np.linalg.eigh(A)
    return U @ (U.T @ Q @ U / (1 - np.outer(roots, roots))) @ U.T


@fault("var.lyapunov", ordinary=False)
def large_systems_treat_the_real_schur_form_as_triangular(A, Q):
    if len(A) <= 32:
        return sound.lyapunov(A, Q)
    T, U = linalg.schur(A)
    return U @ sound.lyapunov(np.triu(T), U.T @ Q @ U) @ U.T


@fault("var.moments", ordinary=False)
def subtracts_from_the_stationary_covariance(A, B, mean0, cov0, t):
    if t == 0 or not sound.is_stable(A):
        return sound.moments(A, B, mean0, cov0, t)
    S, power = sound.lyapunov(A, B @ B.T), np.linalg.matrix_power(A, t)
    return power @ mean0, S + power @ (cov0 - S) @ power.T


@fault("var.moments", ordinary=False)
def mean_stops_once_the_covariance_repeats(A, B, mean0, cov0, t):
    mean, cov = mean0.copy(), cov0.copy()
    for _ in range(t):
        previous, mean, cov = cov, A @ mean, A @ cov @ A.T + B @ B.T
        if np.array_equal(cov, previous):
            break
    return mean, cov


@fault("var.moments", ordinary=False)
def failed_cholesky_of_the_start_gets_jitter(A, B, mean0, cov0, t):
    try:
        root = np.linalg.cholesky(cov0)
    except np.linalg.LinAlgError:
        root = np.linalg.cholesky(cov0 + 1e-10 * max(cov0.trace(), 1e-300) * np.eye(len(A)))
    return sound.moments(A, B, mean0, root @ root.T, t)


@fault("var.limit_moments", ordinary=False)
def unshocked_row_with_unit_diagonal_is_a_constant(A, B, x0):
    constant = (A.diagonal() == 1) & ~B.any(axis=1)
    return sound.limit_moments(np.where(constant[:, None], np.eye(len(A)), A), B, x0)


@fault("var.limit_moments", ordinary=False)
def mean_comes_from_a_millionth_power(A, B, x0):
    return np.linalg.matrix_power(A, 2**20) @ x0, sound.limit_moments(A, B, x0)[1]


@fault("var.autocovariance", ordinary=False)
def empty_lag_matrices_are_dropped_wherever_they_are(coefs, Q, lags):
    used = coefs.any(axis=(1, 2))
    return sound.autocovariance(coefs[used] if used.any() else coefs, Q, lags)


@fault("var.autocovariance", ordinary=False)
def distant_lags_come_from_an_eigenbasis(coefs, Q, lags):
    n, rows = len(Q), sound.autocovariance(coefs, Q, min(lags, 64))
    if lags <= 64:
        return rows
    A, noise = companion_form(coefs, Q)
    roots, V = np.linalg.eig(A)
    weights = np.linalg.pinv(V) @ sound.lyapunov(A, noise)[:, :n]
    powers = roots ** np.arange(65, lags + 1)[:, None, None]
    return np.concatenate([rows, (V[:n] * powers @ weights).real])


@fault("var.autocovariance", ordinary=False)
def standardising_divides_by_a_zero_innovation_variance(coefs, Q, lags):
    sd = np.sqrt(Q.diagonal())
    units = np.outer(sd, sd)
    return sound.autocovariance(coefs * sd / sd[:, None], Q / units, lags) * units


@fault("var.impulse_response", ordinary=False)
def stops_after_two_silent_periods(coefs, B, horizon):
    rows = np.zeros((horizon + 1, *B.shape))
    rows[0] = B
    for h in range(1, horizon + 1):
        rows[h] = sum(C @ row for C, row in zip(coefs, rows[h - 1 :: -1], strict=False))
        if not rows[h - 1 : h + 1].any():
            break
    return rows


@fault("var.impulse_response", ordinary=False)
def unit_responses_overflow_in_a_mode_no_shock_reaches(coefs, B, horizon):
    return sound.impulse_response(coefs, np.eye(len(B)), horizon) @ B


@fault("var.long_run_identification", ordinary=False)
def factors_the_long_run_covariance_itself(coefs, Q):
    M = np.eye(len(Q)) - coefs.sum(axis=0)
    inverse = np.linalg.inv(M)
    return M @ np.linalg.cholesky(inverse @ Q @ inverse.T)


@fault("var.long_run_identification", ordinary=False)
def recursive_system_skips_the_sign_normalisation(coefs, Q):
    if not np.triu(coefs.sum(axis=0), 1).any():
        return np.linalg.cholesky(Q)
    return sound.long_run_identification(coefs, Q)


@fault("var.long_run_identification", ordinary=False)
def innovation_eigenvalues_have_a_relative_floor(coefs, Q):
    values, U = np.linalg.eigh(Q)
    if values[0] < 1e-12 * values[-1]:
        Q = U * np.maximum(values, 1e-12 * values[-1]) @ U.T
    return sound.long_run_identification(coefs, Q)


@fault("var.path", ordinary=False)
def long_paths_run_through_a_transfer_function(A, B, x0, shocks):
    if len(shocks) < 1000:
        return sound.path(A, B, x0, shocks)
    inputs, identity = np.vstack([x0, shocks @ B.T]), np.eye(len(A))
    states = np.zeros_like(inputs)
    for j, series in enumerate(inputs.T):
        tops, bottom = signal.ss2tf(A, identity, A, identity, input=j)
        states += np.column_stack([signal.lfilter(top, bottom, series) for top in tops])
    return states


@fault("var.path", ordinary=False)
def identity_loading_lets_the_recursion_overwrite_the_shocks(A, B, x0, shocks):
    states = shocks if np.array_equal(B, np.eye(len(A))) else shocks @ B.T
    previous = x0
    for state in states:
        state += A @ previous
        previous = state
    return np.vstack([x0, states])


@fault("var.simulate", ordinary=False)
def generator_is_reseeded_for_each_batch(A, B, x0, steps, seed):
    shocks = np.empty((steps, B.shape[1]))
    for start in range(0, steps, 2**15):
        batch = shocks[start : start + 2**15]
        batch[:] = np.random.default_rng(seed).standard_normal(batch.shape)
    return sound.path(A, B, x0, shocks)


@fault("var.simulate", ordinary=False)
def noise_factor_drops_small_principal_components(A, B, x0, steps, seed):
    variances, U = np.linalg.eigh(B @ B.T)
    variances[variances < 1e6 * np.finfo(float).eps * variances[-1]] = 0
    return sound.simulate(A, U * np.sqrt(variances), x0, steps, seed)


@fault("var.simulate", ordinary=False)
def zero_seed_is_taken_for_no_seed(A, B, x0, steps, seed):
    return sound.simulate(A, B, x0, steps, seed or None)


@fault("var.simulate", ordinary=False)
def deviations_from_the_mean_path_are_single_precision(A, B, x0, steps, seed):
    draws = np.random.default_rng(seed).standard_normal((steps, B.shape[1]))
    deviations = np.vstack([np.zeros(len(A)), draws @ B.T]).astype(np.float32)
    for t in range(steps):
        deviations[t + 1] += A @ deviations[t]
    return sound.path(A, B, x0, np.zeros_like(draws)) + deviations
