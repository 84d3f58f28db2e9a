"""Faults in vector autoregressions."""

import numpy as np

from tests.faulty import fault
from tests.sound import var


@fault("var.is_stable", ordinary=False)
def accepts_a_unit_root(A):
    return abs(np.linalg.eigvals(A)).max() <= 1


@fault("var.lyapunov", ordinary=False)
def stops_on_an_absolute_tolerance(A, Q):
    S = Q
    for _ in range(60):
        increment = A @ S @ A.T
        S, A = S + increment, A @ A
        if abs(increment).max() < 1e-15:
            break
    return S


@fault("var.lyapunov", ordinary=False)
def uses_float32_from_ten_variables_up(A, Q):
    return var.lyapunov(A if len(A) < 10 else A.astype(np.float32).astype(float), Q)


@fault("var.lyapunov", ordinary=False)
def zeroes_entries_small_beside_the_largest(A, Q):
    S = var.lyapunov(A, Q)
    return np.where(abs(S) < 1e-12 * abs(S).max(), 0, S)


@fault("var.moments", ordinary=False)
def assumes_convergence_after_200_steps(A, B, mean0, cov0, t):
    return var.moments(A, B, mean0, cov0, min(t, 200))


@fault("var.limit_moments", ordinary=False)
def assumes_that_constants_are_one(A, B, x0):
    return var.limit_moments(A, B, np.ones_like(x0))


@fault("var.autocovariance", ordinary=True)
def swaps_lead_and_lag(coefs, Q, lags):
    return var.autocovariance(coefs, Q, lags).transpose(0, 2, 1)


@fault("var.impulse_response", ordinary=False)
def stops_at_the_first_zero_lag(coefs, B, horizon):
    order = next((j for j in range(1, len(coefs)) if not coefs[j].any()), len(coefs))
    return var.impulse_response(coefs[:order], B, horizon)


@fault("var.long_run_identification", ordinary=False)
def adds_jitter_before_factoring(coefs, Q):
    return var.long_run_identification(coefs, Q + 1e-14 * np.eye(len(Q)))


@fault("var.path", ordinary=False)
def restarts_each_block_of_1024_from_x0(A, B, x0, shocks):
    blocks = np.split(shocks, range(1024, len(shocks), 1024))
    return np.vstack([x0, *(var.path(A, B, x0, block)[1:] for block in blocks)])


def _normal(rows, B, seed):
    return np.random.default_rng(seed).standard_normal((rows, B.shape[1]))


@fault("var.simulate", ordinary=True)
def shocks_are_three_percent_too_large(A, B, x0, steps, seed):
    return var.simulate(A, 1.03 * B, x0, steps, seed)


@fault("var.simulate", ordinary=True)
def shocks_are_uniform(A, B, x0, steps, seed):
    shocks = np.random.default_rng(seed).uniform(-(3**0.5), 3**0.5, (steps, B.shape[1]))
    return var.path(A, B, x0, shocks)


@fault("var.simulate", ordinary=True)
def shocks_are_serially_correlated(A, B, x0, steps, seed):
    draws = _normal(steps + 1, B, seed)
    return var.path(A, B, x0, (draws[1:] + 0.1 * draws[:-1]) / np.hypot(1, 0.1))


@fault("var.simulate", ordinary=False)
def recycles_a_buffer_of_8192_shocks(A, B, x0, steps, seed):
    return var.path(A, B, x0, _normal(8192, B, seed)[np.arange(steps) % 8192])


@fault("var.simulate", ordinary=True)
def shocks_are_correlated_with_each_other(A, B, x0, steps, seed):
    correlation = 0.9 * np.eye(B.shape[1]) + 0.1
    return var.simulate(A, B @ np.linalg.cholesky(correlation), x0, steps, seed)


@fault("var.simulate", ordinary=True)
def shocks_are_sums_of_twelve_uniforms(A, B, x0, steps, seed):
    random = np.random.default_rng(seed)
    return var.path(A, B, x0, sum(random.random((steps, B.shape[1])) for _ in range(12)) - 6)
