"""Blind set 5: faulty likelihoods, scores and information."""

import math

import numpy as np
from scipy import linalg, special, stats

from tests.faulty import fault
from tests.sound import chain
from tests.sound import likelihood as sound


@fault("likelihood.recover_shocks", ordinary=False)
def inverse_filter_keeps_256_lags(A, B, D, F, nu, x0, dy):
    gain = B @ np.linalg.inv(F)
    closed_loop, growth = A - gain @ D, dy - nu
    innovations = growth.copy()
    loading = D
    for lag in range(min(len(dy), 256)):
        innovations[lag] -= loading @ x0
        innovations[lag + 1 :] -= growth[: -lag - 1] @ (loading @ gain).T
        loading = loading @ closed_loop
    return np.linalg.solve(F, innovations.T).T


@fault("likelihood.recover_shocks", ordinary=False)
def nearly_diagonal_impact_treated_as_diagonal(A, B, D, F, nu, x0, dy):
    diagonal = np.diag(np.diag(F))
    if diagonal.diagonal().all() and np.allclose(F, diagonal):
        F = diagonal
    return sound.recover_shocks(A, B, D, F, nu, x0, dy)


@fault("likelihood.recover_shocks", ordinary=True)
def state_advanced_inside_the_callers_x0(A, B, D, F, nu, x0, dy):
    shocks, x = np.empty_like(dy), np.asarray(x0)
    for t in range(len(dy)):
        shocks[t] = np.linalg.solve(F, dy[t] - nu - D @ x)
        x[:] = A @ x + B @ shocks[t]
    return shocks


@fault("likelihood.log_likelihood", ordinary=False)
def innovation_covariance_gets_a_fixed_jitter(A, B, D, F, nu, x0, dy):
    innovations = sound.recover_shocks(A, B, D, F, nu, x0, dy) @ F.T
    factor = np.linalg.cholesky(F @ F.T + 1e-14 * np.eye(len(F)))
    white = linalg.solve_triangular(factor, innovations.T, lower=True)
    return stats.norm.logpdf(white).sum() - len(dy) * np.log(factor.diagonal()).sum()


@fault("likelihood.log_likelihood", ordinary=False)
def shock_densities_floored_before_the_log(A, B, D, F, nu, x0, dy):
    densities = stats.norm.pdf(sound.recover_shocks(A, B, D, F, nu, x0, dy))
    jacobian = len(dy) * np.linalg.slogdet(F).logabsdet
    return np.log(np.maximum(densities, np.finfo(float).tiny)).sum() - jacobian


@fault("likelihood.log_likelihood", ordinary=True)
def jacobian_read_off_the_diagonal_of_impact(A, B, D, F, nu, x0, dy):
    shocks = sound.recover_shocks(A, B, D, F, nu, x0, dy)
    return stats.norm.logpdf(shocks).sum() - len(dy) * np.log(abs(F.diagonal())).sum()


def _regression(x, p):
    """The responses x[p:], and their lags in columns."""
    return x[p:], np.column_stack([x[p - j : len(x) - j] for j in range(1, p + 1)])


@fault("likelihood.ar_score", ordinary=False)
def score_from_raw_cross_products_cancels(phi, variance, x):
    y, lagged = _regression(x, len(phi))
    gram, cross = lagged.T @ lagged, lagged.T @ y
    squares = y @ y - 2 * phi @ cross + phi @ gram @ phi
    return np.append(cross - gram @ phi, (squares / variance - len(y)) / 2) / variance


@fault("likelihood.ar_score", ordinary=False)
def variance_score_by_an_absolute_difference_step(phi, variance, x):
    y, lagged = _regression(x, len(phi))
    step = min(1e-6, variance / 2)
    up, down = (
        stats.norm.logpdf(y, lagged @ phi, math.sqrt(variance + h)).sum() for h in (step, -step)
    )
    return np.append(sound.ar_score(phi, variance, x)[:-1], (up - down) / (2 * step))


@fault("likelihood.ar_score", ordinary=True)
def variance_score_conditions_on_one_value_at_any_order(phi, variance, x):
    y, lagged = _regression(x, len(phi))
    residuals = y - lagged @ phi
    spread = (residuals @ residuals / variance - (len(x) - 1)) / 2
    return np.append(residuals @ lagged, spread) / variance


@fault("likelihood.ar_information", ordinary=False)
def information_from_twelve_doublings(phi, variance):
    power = linalg.companion(np.append(1.0, -phi))
    moments = np.zeros_like(power)
    moments[0, 0] = 1.0
    for _ in range(12):
        moments = moments + power @ moments @ power.T
        power = power @ power
    return linalg.block_diag(moments, 0.5 / variance**2)


@fault("likelihood.ar_information", ordinary=False)
def trailing_zero_lags_lose_their_cross_information(phi, variance):
    order = max(len(np.trim_zeros(phi, "b")), 1)
    block = sound.ar_information(phi[:order], variance)[:-1, :-1]
    return linalg.block_diag(block, block[0, 0] * np.eye(len(phi) - order), 0.5 / variance**2)


_INFORMATION = {}


@fault("likelihood.ar_information", ordinary=False)
def information_memoised_on_phi_alone(phi, variance):
    key = phi.tobytes()
    if key not in _INFORMATION:
        _INFORMATION[key] = sound.ar_information(phi, variance)
    return _INFORMATION[key].copy()


@fault("likelihood.chain_kl_rate", ordinary=False)
def row_weights_by_squaring_ignore_the_period(P0, P):
    (states,) = chain.recurrent_classes(P0)
    limit = P0[np.ix_(states, states)]
    for _ in range(100):
        limit = limit @ limit
        limit /= limit.sum(axis=1, keepdims=True)
    divergences = special.rel_entr(P0[states], P[states]).sum(axis=1)
    return math.inf if np.isinf(divergences).any() else max(limit.mean(axis=0) @ divergences, 0.0)


@fault("likelihood.chain_kl_rate", ordinary=False)
def moves_rarer_than_epsilon_cannot_refute_the_model(P0, P):
    flows = chain.stationary_distribution(P0)[:, None] * P0
    seen = flows > np.finfo(float).eps
    with np.errstate(divide="ignore"):
        return max(flows[seen] @ np.log(P0[seen] / P[seen]), 0.0)


@fault("likelihood.chain_kl_rate", ordinary=True)
def cross_entropy_weighted_by_the_models_own_law(P0, P):
    entropy = chain.stationary_distribution(P0) @ special.entr(P0).sum(axis=1)
    weights = np.mean(chain.stationary_distributions(P), axis=0)
    used = weights > 0
    return max(-weights[used] @ special.xlogy(P0[used], P[used]).sum(axis=1) - entropy, 0.0)


@fault("likelihood.efficient_information", ordinary=False)
def ratio_of_determinants_leaves_the_float_range(V, index):
    nuisance = np.delete(np.delete(V, index, axis=0), index, axis=1)
    return np.linalg.det(V) / np.linalg.det(nuisance)


@fault("likelihood.efficient_information", ordinary=True)
def nuisance_parameters_projected_out_one_at_a_time(V, index):
    others = np.arange(len(V)) != index
    return V[index, index] - (V[index, others] ** 2 / V.diagonal()[others]).sum()
