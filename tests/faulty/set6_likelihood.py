"""Likelihood faults from the sixth blind set, each right on ordinary input."""

import numpy as np
from scipy import linalg, signal
from scipy.sparse.linalg import cg

from tests.faulty import fault
from tests.sound import likelihood as sound


def _density(shocks, log_det):
    return -0.5 * (shocks.size * np.log(2 * np.pi) + (shocks**2).sum()) - len(shocks) * log_det


@fault("likelihood.recover_shocks", ordinary=False)
def takes_a_loading_close_to_triangular_as_triangular(A, B, D, F, nu, x0, dy):
    if np.allclose(F, np.tril(F)):
        F = np.tril(F)
    return sound.recover_shocks(A, B, D, F, nu, x0, dy)


@fault("likelihood.recover_shocks", ordinary=False)
def restarts_each_long_block_after_a_fixed_warm_up(A, B, D, F, nu, x0, dy):
    blocks = [sound.recover_shocks(A, B, D, F, nu, x0, dy[:1024])]
    for start in range(1024, len(dy), 1024):
        window = dy[start - 512 : start + 1024]
        blocks.append(sound.recover_shocks(A, B, D, F, nu, np.zeros_like(x0), window)[512:])
    return np.vstack(blocks)


@fault("likelihood.recover_shocks", ordinary=False)
def filters_in_the_eigenbasis_of_a_defective_closed_loop(A, B, D, F, nu, x0, dy):
    gain = np.linalg.solve(F.T, B.T).T
    roots, basis = np.linalg.eig(A - gain @ D)
    inputs = np.linalg.solve(basis, np.vstack([x0, (dy - nu)[:-1] @ gain.T]).T)
    modes = [signal.lfilter([1], [1, -root], row) for root, row in zip(roots, inputs, strict=True)]
    return np.linalg.solve(F, (dy - nu).T - D @ (basis @ modes).real).T


_GAINS = {}


@fault("likelihood.recover_shocks", ordinary=False)
def caches_the_filter_under_a_key_without_the_state_loading(A, B, D, F, nu, x0, dy):
    key = (B.shape, A.tobytes(), B.tobytes(), F.tobytes())
    if key not in _GAINS:
        _GAINS.clear()
        gain = np.linalg.solve(F.T, B.T).T
        _GAINS[key] = gain, A - gain @ D
    gain, closed_loop = _GAINS[key]
    states = [x0]
    for growth in (dy - nu)[:-1]:
        states.append(closed_loop @ states[-1] + gain @ growth)
    return np.linalg.solve(F, (dy - nu - states @ D.T).T).T


@fault("likelihood.log_likelihood", ordinary=False)
def takes_the_log_of_a_covariance_determinant_that_underflows(A, B, D, F, nu, x0, dy):
    shocks = sound.recover_shocks(A, B, D, F, nu, x0, dy)
    return _density(shocks, np.log(np.linalg.det(F @ F.T)) / 2)


@fault("likelihood.log_likelihood", ordinary=False)
def squares_the_condition_number_in_the_quadratic_form(A, B, D, F, nu, x0, dy):
    errors = sound.recover_shocks(A, B, D, F, nu, x0, dy) @ F.T
    factor = np.linalg.cholesky(F @ F.T)
    whitened = linalg.solve_triangular(factor, errors.T, lower=True).T
    return _density(whitened, np.log(factor.diagonal()).sum())


@fault("likelihood.log_likelihood", ordinary=False)
def drops_final_dates_without_growth_as_padding(A, B, D, F, nu, x0, dy):
    length = len(np.trim_zeros(dy.any(axis=1), "b"))
    return sound.log_likelihood(A, B, D, F, nu, x0, dy[: max(length, 1)])


@fault("likelihood.ar_score", ordinary=False)
def expands_the_residual_sum_of_squares_in_raw_moments(phi, variance, x):
    window = np.lib.stride_tricks.sliding_window_view(x, len(phi) + 1)[:, ::-1]
    polynomial = np.append(1.0, -phi)
    products = window.T @ window @ polynomial
    return np.append(products[1:], (polynomial @ products / variance - len(window)) / 2) / variance


@fault("likelihood.ar_score", ordinary=False)
def leaves_the_score_of_trailing_zero_coefficients_at_zero(phi, variance, x):
    order = max(len(np.trim_zeros(phi, "b")), 1)
    spare = len(phi) - order
    return np.insert(sound.ar_score(phi[:order], variance, x[spare:]), order, np.zeros(spare))


@fault("likelihood.ar_score", ordinary=False)
def loses_the_rows_that_straddle_two_batches(phi, variance, x):
    batches = np.array_split(x, -(-len(x) // 4096))
    return sum(sound.ar_score(phi, variance, batch) for batch in batches)


@fault("likelihood.ar_information", ordinary=False)
def stops_doubling_once_the_leading_variance_stalls(phi, variance):
    A, S = linalg.companion(np.append(1.0, -phi)), np.diag(np.eye(len(phi))[0])
    for _ in range(64):
        step = A @ S @ A.T
        S, A = S + step, A @ A
        if step[0, 0] <= 1e-16 * S[0, 0]:
            break
    return linalg.block_diag(S, 0.5 / variance**2)


@fault("likelihood.ar_information", ordinary=False)
def pulls_roots_near_the_unit_circle_inside_a_margin(phi, variance):
    radius = abs(np.roots(np.append(1.0, -phi))).max()
    if radius > 1 - 1e-5:
        phi = phi * ((1 - 1e-5) / radius) ** np.arange(1, len(phi) + 1)
    return sound.ar_information(phi, variance)


_LAST = {}


@fault("likelihood.ar_information", ordinary=False)
def reuses_the_last_matrix_while_the_coefficients_are_close(phi, variance):
    previous = _LAST.get("phi", ())
    if len(previous) != len(phi) or not np.allclose(previous, phi):
        _LAST.update(phi=phi.copy(), block=sound.ar_information(phi, 1.0)[:-1, :-1])
    return linalg.block_diag(_LAST["block"], 0.5 / variance**2)


@fault("likelihood.efficient_information", ordinary=False)
def truncates_weak_directions_of_the_nuisance_block(V, index):
    others = np.arange(len(V)) != index
    if not others.any():
        return V[0, 0]
    cross = V[index, others]
    return V[index, index] - cross @ np.linalg.pinv(V[np.ix_(others, others)]) @ cross


@fault("likelihood.efficient_information", ordinary=False)
def ignores_that_conjugate_gradients_did_not_converge(V, index):
    if len(V) <= 24:
        return sound.efficient_information(V, index)
    units = np.sqrt(V.diagonal())
    column, _ = cg(V / np.outer(units, units), np.eye(len(V))[index], rtol=1e-12, maxiter=len(V))
    return V[index, index] / column[index]
