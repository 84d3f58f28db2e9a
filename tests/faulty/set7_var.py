"""Blind set 7: faulty implementations of the VAR operations."""

import numpy as np
from scipy import linalg

from tests.faulty import fault
from tests.sound import var as sound
from tests.sound.numerics import companion_form


@fault("var.is_stable", ordinary=True)
def modulus_of_the_lexicographic_extremes(A):
    roots = np.linalg.eigvals(A)
    return bool(max(abs(roots.min()), abs(roots.max())) < 1)


@fault("var.is_stable", ordinary=False)
def roots_isclose_to_one_count_as_unit_roots(A):
    moduli = abs(np.linalg.eigvals(A))
    return not np.any((moduli > 1) | np.isclose(moduli, 1))


@fault("var.is_stable", ordinary=False)
def roots_taken_from_the_characteristic_polynomial(A):
    return bool(np.all(abs(np.roots(np.poly(A))) < 1))


@fault("var.lyapunov", ordinary=True)
def real_schur_form_taken_for_triangular(A, Q):
    T, U = linalg.schur(A)
    X = U.T @ Q @ U
    for j in reversed(range(len(A))):
        known = X[:, j] + T @ X[:, j + 1 :] @ T[j, j + 1 :]
        X[:, j] = np.linalg.solve(np.eye(len(A)) - T[j, j] * T, known)
    return U @ (X + X.T) @ U.T / 2


@fault("var.lyapunov", ordinary=False)
def modal_solution_needs_a_full_set_of_eigenvectors(A, Q):
    roots, V = np.linalg.eig(A)
    W = np.linalg.inv(V)
    modal = W @ Q @ W.conj().T / (1 - np.outer(roots, roots.conj()))
    return (V @ modal @ V.conj().T).real


@fault("var.lyapunov", ordinary=False)
def fixed_point_gives_up_silently_after_10000_sweeps(A, Q):
    S, term = Q.copy(), Q
    for _ in range(10_000):
        term = A @ term @ A.T
        S += term
        if np.all(abs(term.diagonal()) <= 1e-15 * S.diagonal()):
            break
    return S


@fault("var.moments", ordinary=True)
def cov0_serves_as_the_output_buffer(A, B, mean0, cov0, t):
    cov = np.asarray(cov0, dtype=float)
    for _ in range(t):
        np.matmul(A @ cov, A.T, out=cov)
        cov += B @ B.T
    return np.linalg.matrix_power(A, t) @ mean0, cov


@fault("var.moments", ordinary=True)
def squares_the_matrix_before_doubling_the_noise(A, B, mean0, cov0, t):
    mean, cov, Q = mean0.copy(), cov0.copy(), B @ B.T
    while t:
        t, bit = divmod(t, 2)
        if bit:
            mean, cov = A @ mean, A @ cov @ A.T + Q
        A = A @ A
        Q = Q + A @ Q @ A.T
    return mean, cov


@fault("var.moments", ordinary=False)
def geometric_sum_formula_fails_on_unit_roots(A, B, mean0, cov0, t):
    S = linalg.solve_discrete_lyapunov(A, B @ B.T, method="direct")
    power = np.linalg.matrix_power(A, t)
    return power @ mean0, S + power @ (cov0 - S) @ power.T


@fault("var.limit_moments", ordinary=True)
def iterates_until_changes_fall_below_1e_5(A, B, x0):
    mean, cov = x0, np.zeros_like(A)
    for _ in range(100_000):
        new_mean, new_cov = A @ mean, A @ cov @ A.T + B @ B.T
        change = max(abs(new_mean - mean).max(), abs(new_cov - cov).max())
        mean, cov = new_mean, new_cov
        if change < 1e-5:
            break
    return mean, cov


@fault("var.limit_moments", ordinary=False)
def constants_recognised_by_their_diagonal_entry(A, B, x0):
    constant = (A.diagonal() == 1) & ~B.any(axis=1)
    return sound.limit_moments(np.where(constant[:, None], np.eye(len(A)), A), B, x0)


@fault("var.limit_moments", ordinary=False)
def refuses_more_than_one_constant_by_item(A, B, x0):
    constant = (np.eye(len(A)) == A).all(axis=1) & ~B.any(axis=1)
    free, mean = A * ~constant[:, None], np.zeros(len(A))
    if constant.any():
        index = np.flatnonzero(constant).item()
        mean = np.linalg.inv(np.eye(len(A)) - free)[:, index] * x0[index]
    return mean, sound.lyapunov(free, B @ B.T)


@fault("var.autocovariance", ordinary=True)
def first_lags_read_down_the_stacked_covariance(coefs, Q, lags):
    p, n, _ = coefs.shape
    S = sound.lyapunov(*companion_form(coefs, Q))
    rows = list(S[:, :n].reshape(p, n, n))
    while len(rows) <= lags:
        rows.append(sum(coefs[j] @ rows[-1 - j] for j in range(p)))
    return np.array(rows[: lags + 1])


@fault("var.autocovariance", ordinary=True)
def moving_average_cut_at_forty_terms(coefs, Q, lags):
    psi = sound.impulse_response(coefs, np.eye(len(Q)), lags + 40)
    weighted = Q @ psi[:40].transpose(0, 2, 1)
    return np.array([(psi[h : h + 40] @ weighted).sum(axis=0) for h in range(lags + 1)])


@fault("var.autocovariance", ordinary=False)
def factors_a_covariance_that_may_be_singular(coefs, Q, lags):
    A, _ = companion_form(coefs, Q)
    B = np.pad(np.linalg.cholesky(Q), ((0, len(A) - len(Q)), (0, 0)))
    S = sound.lyapunov(A, B @ B.T)
    return sound.impulse_response(A[None], S, lags)[:, : len(Q), : len(Q)]


@fault("var.impulse_response", ordinary=True)
def early_lags_wrap_round_to_the_impact_row(coefs, B, horizon):
    rows = [B.copy()]
    for h in range(horizon):
        rows.append(sum(coefs[j] @ rows[h - j] for j in range(min(h + 2, len(coefs)))))
    return np.array(rows)


@fault("var.impulse_response", ordinary=False)
def sparse_storage_prunes_coefficients_below_1e_10(coefs, B, horizon):
    return sound.impulse_response(np.where(abs(coefs) > 1e-10, coefs, 0.0), B, horizon)


_MULTIPLIERS = {}


@fault("var.impulse_response", ordinary=False)
def cached_multipliers_are_not_extended_to_a_longer_horizon(coefs, B, horizon):
    key = coefs.shape, coefs.tobytes()
    if key not in _MULTIPLIERS:
        _MULTIPLIERS[key] = sound.impulse_response(coefs, np.eye(len(B)), horizon)
    return _MULTIPLIERS[key][: horizon + 1] @ B


@fault("var.long_run_identification", ordinary=True)
def qr_signs_normalised_by_row_and_not_by_shock(coefs, Q):
    factor = np.linalg.cholesky(Q)
    U, R = np.linalg.qr(np.linalg.solve(np.eye(len(Q)) - coefs.sum(axis=0), factor).T)
    return factor @ np.diag(np.sign(R.diagonal())) @ U


@fault("var.long_run_identification", ordinary=True)
def lag_sum_accumulates_into_the_first_coefficient(coefs, Q):
    total = coefs[0]
    for matrix in coefs[1:]:
        total += matrix
    return sound.long_run_identification(total[None], Q)


@fault("var.long_run_identification", ordinary=False)
def long_run_cholesky_has_1e_12_of_jitter(coefs, Q):
    identity = np.eye(len(Q))
    M = identity - coefs.sum(axis=0)
    C = np.linalg.inv(M)
    return M @ np.linalg.cholesky(C @ Q @ C.T + 1e-12 * identity)


@fault("var.path", ordinary=True)
def start_is_advanced_in_the_callers_array(A, B, x0, shocks):
    x, rows = np.asarray(x0, dtype=float), [x0.copy()]
    for w in shocks:
        x[:] = A @ x + B @ w
        rows.append(x.copy())
    return np.array(rows)


@fault("var.path", ordinary=False)
def chunks_of_4096_resume_from_the_last_state_but_one(A, B, x0, shocks):
    pieces, x = [x0[None]], x0
    for start in range(0, len(shocks), 4096):
        chunk = shocks[start : start + 4096]
        states = sound.path(A, B, x, chunk)
        pieces.append(states[1:])
        x = states[len(chunk) - 1]
    return np.concatenate(pieces)


@fault("var.path", ordinary=False)
def guesses_that_square_shocks_hold_time_in_columns(A, B, x0, shocks):
    by_column = shocks if len(shocks) == B.shape[1] else shocks.T
    return sound.path(A, B, x0, by_column.T)


@fault("var.simulate", ordinary=True)
def noise_drawn_with_the_transposed_square_root(A, B, x0, steps, seed):
    variances, axes = np.linalg.eigh(B @ B.T)
    root = axes * np.sqrt(variances.clip(0))
    draws = np.random.default_rng(seed).standard_normal((steps, len(A)))
    return sound.path(A, np.eye(len(A)), x0, draws @ root)


@fault("var.simulate", ordinary=True)
def draws_are_winsorised_at_three_sigma(A, B, x0, steps, seed):
    draws = np.random.default_rng(seed).standard_normal((steps, B.shape[1]))
    return sound.path(A, B, x0, draws.clip(-3, 3))


@fault("var.simulate", ordinary=False)
def each_batch_of_10000_draws_restarts_the_generator(A, B, x0, steps, seed):
    draws = np.empty((steps, B.shape[1]))
    for start in range(0, steps, 10_000):
        np.random.default_rng(seed).standard_normal(out=draws[start : start + 10_000])
    return sound.path(A, B, x0, draws)
