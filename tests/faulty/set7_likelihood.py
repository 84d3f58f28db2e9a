"""Blind set 7: faulty likelihoods, scores and information."""

import numpy as np
from scipy import linalg, special, stats

from tests.faulty import fault
from tests.sound import arma, chain
from tests.sound import likelihood as sound


@fault("likelihood.recover_shocks", ordinary=True)
def drift_subtracted_from_callers_data(A, B, D, F, nu, x0, dy):
    dy -= nu
    return sound.recover_shocks(A, B, D, F, np.zeros_like(nu), x0, dy)


@fault("likelihood.recover_shocks", ordinary=False)
def whitening_filter_keeps_256_taps(A, B, D, F, nu, x0, dy):
    gain = np.linalg.solve(F.T, B.T).T
    closed_loop, growth = A - gain @ D, dy - nu
    innovations, loading = growth.copy(), D
    for lag in range(min(len(dy), 256)):
        innovations[lag] -= loading @ x0
        innovations[lag + 1 :] -= growth[: len(dy) - lag - 1] @ (loading @ gain).T
        loading = loading @ closed_loop
    return np.linalg.solve(F, innovations.T).T


@fault("likelihood.recover_shocks", ordinary=False)
def small_determinant_refused_as_singular(A, B, D, F, nu, x0, dy):
    if abs(np.linalg.det(F)) < 1e-12:
        raise np.linalg.LinAlgError("F is singular")
    return sound.recover_shocks(A, B, D, F, nu, x0, dy)


@fault("likelihood.log_likelihood", ordinary=True)
def jacobian_read_off_the_diagonal(A, B, D, F, nu, x0, dy):
    shocks = sound.recover_shocks(A, B, D, F, nu, x0, dy)
    return stats.norm.logpdf(shocks).sum() - len(dy) * np.log(abs(F.diagonal())).sum()


@fault("likelihood.log_likelihood", ordinary=True)
def innovation_covariance_gets_gp_jitter(A, B, D, F, nu, x0, dy):
    innovations = sound.recover_shocks(A, B, D, F, nu, x0, dy) @ F.T
    factor = np.linalg.cholesky(F @ F.T + 1e-6 * np.eye(len(F)))
    whitened = linalg.solve_triangular(factor, innovations.T, lower=True)
    return stats.norm.logpdf(whitened).sum() - len(dy) * np.log(factor.diagonal()).sum()


@fault("likelihood.log_likelihood", ordinary=False)
def each_density_exponentiated_before_its_log(A, B, D, F, nu, x0, dy):
    shocks = sound.recover_shocks(A, B, D, F, nu, x0, dy)
    densities = stats.norm.pdf(shocks).prod(axis=1)
    return np.log(densities + 1e-300).sum() - len(dy) * np.linalg.slogdet(F).logabsdet


def _regression(x, p):
    """The lagged regressors, newest first, and the values that they predict."""
    return np.column_stack([x[p - j : len(x) - j] for j in range(1, p + 1)]), x[p:]


@fault("likelihood.ar_score", ordinary=True)
def score_by_forward_differences(phi, variance, x):
    lagged, current = _regression(x, len(phi))

    def objective(theta):
        return stats.norm.logpdf(current, lagged @ theta[:-1], np.sqrt(theta[-1])).sum()

    theta = np.append(phi, variance)
    steps = 1e-5 * np.eye(len(theta))
    return np.array([objective(theta + step) - objective(theta) for step in steps]) / 1e-5


@fault("likelihood.ar_score", ordinary=True)
def residual_sum_of_squares_is_centred(phi, variance, x):
    lagged, current = _regression(x, len(phi))
    residuals = current - lagged @ phi
    scale_score = len(residuals) * (residuals.var() / variance - 1) / 2
    return np.append(lagged.T @ residuals, scale_score) / variance


_DESIGNS = {}


@fault("likelihood.ar_score", ordinary=False)
def design_cached_under_the_printed_series(phi, variance, x):
    key = (len(phi), len(x), str(x))  # numpy prints 8 decimals, and abbreviates a long array
    if key not in _DESIGNS:
        _DESIGNS[key] = _regression(x.copy(), len(phi))
    lagged, current = _DESIGNS[key]
    scaled = (current - lagged @ phi) / variance
    return np.append(scaled @ lagged, (scaled @ scaled - len(scaled) / variance) / 2)


@fault("likelihood.ar_information", ordinary=True)
def lyapunov_solved_with_companion_transposed(phi, variance):
    companion = linalg.companion(np.append(1.0, -phi))
    noise = np.diag(np.eye(len(phi))[0])
    return linalg.block_diag(linalg.solve_discrete_lyapunov(companion.T, noise), 0.5 / variance**2)


@fault("likelihood.ar_information", ordinary=False)
def information_from_2000_ma_weights(phi, variance):
    psi = arma.impulse_response(phi, np.ones(1), 1999)
    gamma = [psi[h:] @ psi[: len(psi) - h] for h in range(len(phi))]
    return linalg.block_diag(linalg.toeplitz(gamma), 0.5 / variance**2)


@fault("likelihood.ar_information", ordinary=False)
def variance_floored_at_machine_epsilon(phi, variance):
    return sound.ar_information(phi, max(variance, np.finfo(float).eps))


@fault("likelihood.chain_kl_rate", ordinary=True)
def rows_weighted_by_the_alternatives_law(P0, P):
    weights = chain.stationary_distributions(P)[0]
    visited = weights > 0
    return weights[visited] @ special.rel_entr(P0, P).sum(axis=1)[visited]


@fault("likelihood.chain_kl_rate", ordinary=False)
def weights_from_a_high_matrix_power(P0, P):
    (states,) = chain.recurrent_classes(P0)
    divergences = special.rel_entr(P0[states], P[states]).sum(axis=1)
    if np.isinf(divergences).any():
        return np.inf
    weights = np.linalg.matrix_power(P0[np.ix_(states, states)], 10_000)[0]
    return max(weights @ divergences, 0.0)


@fault("likelihood.chain_kl_rate", ordinary=False)
def support_checked_on_transient_rows_too(P0, P):
    if ((P0 > 0) & (P == 0)).any():
        return np.inf
    return sound.chain_kl_rate(P0, P)


@fault("likelihood.efficient_information", ordinary=True)
def parameter_swapped_last_in_callers_matrix(V, index):
    V[[index, -1]] = V[[-1, index]]
    V[:, [index, -1]] = V[:, [-1, index]]
    return np.linalg.cholesky(V)[-1, -1] ** 2


@fault("likelihood.efficient_information", ordinary=False)
def pseudoinverse_drops_parameters_in_small_units(V, index):
    return 1 / np.linalg.pinv(V, hermitian=True)[index, index]


@fault("likelihood.efficient_information", ordinary=False)
def nuisance_projection_in_single_precision(V, index):
    others = np.arange(len(V)) != index
    block, cross = V[np.ix_(others, others)], V[others, index]
    slopes = np.linalg.solve(block.astype(np.float32), cross.astype(np.float32))
    return V[index, index] - cross @ slopes
