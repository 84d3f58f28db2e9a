"""Faults in the var operations, written without sight of the checks or of other faults."""

import numpy as np

from tests.faulty import fault
from tests.sound import var


@fault("var.is_stable", ordinary=False)
def safety_margin_of_1e_6_inside_the_circle(A):
    return bool(abs(np.linalg.eigvals(A)).max() < 1 - 1e-6)


@fault("var.is_stable", ordinary=False)
def small_mean_row_sum_short_cut_past_8_variables(A):
    return bool(len(A) > 8 and abs(A).sum(axis=1).mean() < 1) or var.is_stable(A)


@fault("var.lyapunov", ordinary=False)
def doubling_capped_at_14_squarings(A, Q):
    S = Q.copy()
    for _ in range(14):
        S, A = S + A @ S @ A.T, A @ A
    return S


@fault("var.lyapunov", ordinary=False)
def allclose_to_diagonal_takes_the_elementwise_formula(A, Q):
    d = A.diagonal()
    return Q / (1 - np.outer(d, d)) if np.allclose(A, np.diag(d)) else var.lyapunov(A, Q)


@fault("var.lyapunov", ordinary=False)
def kronecker_system_by_pinv_with_cutoff_1e_12(A, Q):
    n = len(A)
    if n > 12:
        return var.lyapunov(A, Q)
    return (np.linalg.pinv(np.eye(n * n) - np.kron(A, A), 1e-12) @ Q.ravel()).reshape(n, n)


@fault("var.moments", ordinary=True)
def initial_covariance_propagated_by_the_transpose(A, B, mean0, cov0, t):
    mean, noise = var.moments(A, B, mean0, 0 * cov0, t)
    return mean, noise + var.moments(A.T, 0 * B, mean0, cov0, t)[1]


@fault("var.moments", ordinary=False)
def stops_when_the_covariance_settles_though_the_mean_moves(A, B, mean0, cov0, t):
    mean, cov = mean0.copy(), cov0.copy()
    for _ in range(min(t, 2000)):
        mean, cov, old = A @ mean, A @ cov @ A.T + B @ B.T, cov
        if np.allclose(cov, old, rtol=1e-14, atol=0):
            return mean, cov
    return var.moments(A, B, mean, cov, t - min(t, 2000))


@fault("var.limit_moments", ordinary=False)
def only_the_first_constant_feeds_the_mean(A, B, x0):
    constants = np.flatnonzero((np.eye(len(A)) == A).all(axis=1) & ~B.any(axis=1))
    start = x0.copy()
    start[constants[1:]] = 0
    mean, cov = var.limit_moments(A, B, start)
    mean[constants] = x0[constants]
    return mean, cov


@fault("var.autocovariance", ordinary=True)
def lags_past_the_order_use_only_the_first_matrix(coefs, Q, lags):
    rows = var.autocovariance(coefs, Q, lags).copy()
    for h in range(len(coefs) + 1, lags + 1):
        rows[h] = coefs[0] @ rows[h - 1]
    return rows


@fault("var.autocovariance", ordinary=False)
def ridge_of_1e_12_added_to_the_noise(coefs, Q, lags):
    return var.autocovariance(coefs, Q + 1e-12 * np.eye(len(Q)), lags)


@fault("var.impulse_response", ordinary=False)
def interior_zero_lag_matrices_squeezed_out(coefs, B, horizon):
    used = coefs.any(axis=(1, 2))
    return var.impulse_response(coefs[used] if used.any() else coefs, B, horizon)


@fault("var.long_run_identification", ordinary=True)
def signs_normalised_on_impact_not_long_run(coefs, Q):
    B = var.long_run_identification(coefs, Q)
    return B * np.where(B.diagonal() < 0, -1, 1)


@fault("var.path", ordinary=False)
def chunks_of_1024_restart_from_the_last_but_one_state(A, B, x0, shocks):
    parts, x = [x0[None]], x0
    for t in range(0, len(shocks), 1024):
        block = var.path(A, B, x, shocks[t : t + 1024])
        parts.append(block[1:])
        x = block[-2]
    return np.vstack(parts)


@fault("var.simulate", ordinary=True)
def normals_winsorised_at_two_and_a_half(A, B, x0, steps, seed):
    return var.path(
        A, B, x0, np.random.default_rng(seed).standard_normal((steps, B.shape[1])).clip(-2.5, 2.5)
    )


@fault("var.simulate", ordinary=True)
def unit_variance_student_t8_shocks(A, B, x0, steps, seed):
    return var.path(
        A, B, x0, np.random.default_rng(seed).standard_t(8, (steps, B.shape[1])) * 0.75**0.5
    )


@fault("var.simulate", ordinary=True)
def buffer_stride_reuses_last_shock_as_next_first(A, B, x0, steps, seed):
    m = B.shape[1]
    stride = max(m - 1, 1)
    draws = np.random.default_rng(seed).standard_normal(steps * stride + m)
    return var.path(A, B, x0, draws[stride * np.arange(steps)[:, None] + np.arange(m)])


@fault("var.simulate", ordinary=True)
def shocks_standardised_by_their_batch_of_16(A, B, x0, steps, seed):
    w = np.random.default_rng(seed).standard_normal((steps // 16 + 1, 16, B.shape[1]))
    w = (w - w.mean(axis=1, keepdims=True)) / w.std(axis=1, keepdims=True)
    return var.path(A, B, x0, w.reshape(-1, B.shape[1])[:steps])
