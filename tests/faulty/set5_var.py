"""A blind set of faulty vector autoregressions."""

import numpy as np
from scipy import linalg, special

from tests.faulty import fault
from tests.sound import var as sound
from tests.sound.numerics import companion_form, solve


@fault("var.is_stable", ordinary=False)
def takes_transient_growth_for_divergence(A):
    for _ in range(64):
        size = np.linalg.norm(A, np.inf)
        if size < 0.5 or size > 1e8:
            return bool(size < 0.5)
        A = A @ A
    return False


@fault("var.is_stable", ordinary=False)
def jury_test_loses_clustered_roots(A):
    polynomial = np.poly(A).real
    while len(polynomial) > 1:
        reflection = polynomial[-1] / polynomial[0]
        if abs(reflection) >= 1:
            return False
        polynomial = (polynomial - reflection * polynomial[::-1])[:-1]
    return True


@fault("var.is_stable", ordinary=True)
def reads_roots_off_the_real_schur_diagonal(A):
    T, _ = linalg.schur(linalg.matrix_balance(A)[0])
    return bool(abs(T.diagonal()).max() < 1)


@fault("var.lyapunov", ordinary=False)
def doubling_stops_when_the_trace_settles(A, Q):
    S = Q.copy()
    for _ in range(100):
        increment = A @ S @ A.T
        S, A = S + increment, A @ A
        if increment.trace() <= 1e-14 * S.trace():
            break
    return S


@fault("var.lyapunov", ordinary=False)
def keeps_the_jitter_that_let_cholesky_pass(A, Q):
    try:
        factor = np.linalg.cholesky(Q)
    except np.linalg.LinAlgError:
        factor = np.linalg.cholesky(Q + 1e-10 * (Q.trace() or 1) * np.eye(len(Q)))
    return sound.lyapunov(A, factor @ factor.T)


_last_transition = {}


@fault("var.lyapunov", ordinary=False)
def reuses_the_last_transition_when_allclose(A, Q):
    if len(A) not in _last_transition or not np.allclose(A, _last_transition[len(A)]):
        _last_transition[len(A)] = A.copy()
    return sound.lyapunov(_last_transition[len(A)], Q)


@fault("var.lyapunov", ordinary=False)
def semidefinite_repair_drops_small_eigenvalues(A, Q):
    S = sound.lyapunov(A, Q)
    values, vectors = np.linalg.eigh(S)
    keep = values > 1e-12 * values[-1]
    return S if keep.all() else (vectors * values * keep) @ vectors.T


@fault("var.moments", ordinary=False)
def geometric_sum_by_least_squares_misses_unit_roots(A, B, mean0, cov0, t):
    if t <= 16 or len(A) > 12:
        return sound.moments(A, B, mean0, cov0, t)
    power, Q = np.linalg.matrix_power(A, t), B @ B.T
    operator = np.eye(A.size) - np.kron(A, A)
    noise = np.linalg.lstsq(operator, (Q - power @ Q @ power.T).ravel())[0]
    return power @ mean0, power @ cov0 @ power.T + noise.reshape(A.shape)


@fault("var.moments", ordinary=False)
def long_horizon_halving_drops_odd_steps(A, B, mean0, cov0, t):
    mean, cov, Q = mean0.copy(), cov0.copy(), B @ B.T
    while t > 256:
        A, Q, t = A @ A, Q + A @ Q @ A.T, t // 2
    for _ in range(t):
        mean, cov = A @ mean, A @ cov @ A.T + Q
    return mean, cov


@fault("var.moments", ordinary=True)
def freezes_the_mean_once_the_covariance_settles(A, B, mean0, cov0, t):
    mean, cov = mean0.copy(), cov0.copy()
    for _ in range(t):
        mean, previous, cov = A @ mean, cov, A @ cov @ A.T + B @ B.T
        if np.allclose(cov, previous, rtol=1e-14, atol=0):
            break
    return mean, cov


def _limit_given(constant, A, B, x0):
    A = np.where(constant[:, None], 0.0, A)
    mean = solve(np.eye(len(A)) - A, np.where(constant, x0, 0.0))
    return mean, sound.lyapunov(A, B @ B.T)


@fault("var.limit_moments", ordinary=False)
def constant_test_ignores_the_rest_of_the_row(A, B, x0):
    return _limit_given((A.diagonal() == 1) & ~B.any(axis=1), A, B, x0)


@fault("var.limit_moments", ordinary=False)
def takes_a_slow_noiseless_decay_for_a_constant(A, B, x0):
    constant = np.isclose(A, np.eye(len(A))).all(axis=1) & ~B.any(axis=1)
    return _limit_given(constant, A, B, x0)


@fault("var.limit_moments", ordinary=True)
def undoes_the_sort_with_the_same_permutation(A, B, x0):
    moves = (np.eye(len(A)) != A).any(axis=1) | B.any(axis=1)
    order = np.argsort(moves, kind="stable")
    both = np.ix_(order, order)
    mean, cov = sound.limit_moments(A[both], B[order], x0[order])
    return mean[order], cov[both]


@fault("var.autocovariance", ordinary=True)
def yule_walker_leaves_negative_lags_untransposed(coefs, Q, lags):
    p = len(coefs)
    rows = list(sound.autocovariance(coefs, Q, max(p, lags)))
    for h in range(1, lags + 1):
        rows[h] = sum(coefs[j] @ rows[abs(h - 1 - j)] for j in range(p))
    return np.array(rows[: lags + 1])


@fault("var.autocovariance", ordinary=False)
def trims_last_lags_with_a_zero_diagonal(coefs, Q, lags):
    while len(coefs) > 1 and not coefs[-1].diagonal().any():
        coefs = coefs[:-1]
    return sound.autocovariance(coefs, Q, lags)


@fault("var.autocovariance", ordinary=False)
def inverts_the_spectrum_on_a_fixed_grid(coefs, Q, lags):
    points = max(8192, 4 * lags)
    polynomial = np.concatenate([np.eye(len(Q))[None], -coefs])
    transfer = np.linalg.inv(np.fft.rfft(polynomial, points, axis=0))
    spectrum = transfer @ Q @ transfer.conj().transpose(0, 2, 1)
    return np.fft.irfft(spectrum, points, axis=0)[: lags + 1]


@fault("var.impulse_response", ordinary=False)
def stops_at_the_first_silent_period(coefs, B, horizon):
    responses = np.zeros((horizon + 1, *B.shape))
    responses[0] = B
    for h in range(1, horizon + 1):
        responses[h] = sum(coefs[j] @ responses[h - 1 - j] for j in range(min(h, len(coefs))))
        if not responses[h].any():
            break
    return responses


_workspaces = {}


@fault("var.impulse_response", ordinary=False)
def returns_a_workspace_that_the_next_call_overwrites(coefs, B, horizon):
    shape = (horizon + 1, *B.shape)
    out = _workspaces.setdefault(shape, np.empty(shape))
    out[:] = sound.impulse_response(coefs, B, horizon)
    return out


@fault("var.long_run_identification", ordinary=False)
def signs_the_impact_diagonal_not_the_long_run_one(coefs, Q):
    B = sound.long_run_identification(coefs, Q)
    return B * np.where(B.diagonal() < 0, -1, 1)


@fault("var.long_run_identification", ordinary=False)
def long_run_multiplier_sums_two_thousand_responses(coefs, Q):
    n, factor = len(Q), np.linalg.cholesky(Q)
    A, _ = companion_form(coefs, Q)
    total = sound.impulse_response(A[None], np.eye(len(A), n) @ factor, 2000).sum(axis=0)[:n]
    rotation, R = np.linalg.qr(total.T)
    return factor @ rotation * np.sign(R.diagonal())


@fault("var.long_run_identification", ordinary=True)
def sums_the_lags_into_the_callers_first_lag(coefs, Q):
    total = coefs[0]
    for lag in coefs[1:]:
        total += lag
    return sound.long_run_identification(total[None], Q)


@fault("var.path", ordinary=False)
def diagonal_fast_path_divides_by_vanishing_powers(A, B, x0, shocks):
    roots = A.diagonal()
    if (np.diag(roots) != A).any() or not roots.all():
        return sound.path(A, B, x0, shocks)
    powers = roots ** np.arange(len(shocks) + 1)[:, None]
    return powers * (np.vstack([x0, shocks @ B.T]) / powers).cumsum(axis=0)


@fault("var.path", ordinary=False)
def parallel_scan_has_only_ten_levels(A, B, x0, shocks):
    states = np.vstack([x0, shocks @ B.T])
    for level in range(min(10, len(shocks).bit_length())):
        states[2**level :] += states[: -(2**level)] @ A.T
        A = A @ A
    return states


@fault("var.path", ordinary=False)
def guesses_that_square_shocks_have_time_last(A, B, x0, shocks):
    return sound.path(A, B, x0, shocks.T if len(shocks) == B.shape[1] else shocks)


@fault("var.simulate", ordinary=False)
def later_batches_are_seeded_with_seed_plus_batch(A, B, x0, steps, seed):
    batches = [
        np.random.default_rng(seed + batch).standard_normal((512, B.shape[1]))
        for batch in range(steps // 512 + 1)
    ]
    return sound.path(A, B, x0, np.vstack(batches)[:steps])


@fault("var.simulate", ordinary=True)
def normals_come_from_a_table_of_1024_quantiles(A, B, x0, steps, seed):
    table = special.ndtri((np.arange(1024) + 0.5) / 1024)
    return sound.path(A, B, x0, np.random.default_rng(seed).choice(table, (steps, B.shape[1])))


@fault("var.simulate", ordinary=False)
def drops_shocks_that_are_small_beside_the_largest(A, B, x0, steps, seed):
    sizes = np.linalg.norm(B, axis=0)
    return sound.simulate(A, B * (sizes > 1e-8 * sizes.max()), x0, steps, seed)


@fault("var.simulate", ordinary=True)
def box_muller_sine_takes_the_sign_of_the_cosine(A, B, x0, steps, seed):
    m = B.shape[1]
    u, v = np.random.default_rng(seed).random((2, steps, (m + 1) // 2))
    radius, cosine = np.sqrt(-2 * np.log1p(-u)), np.cos(2 * np.pi * v)
    sine = np.sqrt(1 - cosine**2) * np.sign(cosine)
    return sound.path(A, B, x0, np.hstack([radius * cosine, radius * sine])[:, :m])
