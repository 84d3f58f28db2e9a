"""Likelihoods, scores and information."""

import math

import numpy as np
from scipy import linalg, special

from tests.sound import arma, chain
from tests.sound.numerics import ar_polynomial, solve


def recover_shocks(A, B, D, F, nu, x0, dy):
    inverse = solve(F, np.eye(len(F)))
    shocks, x = np.empty_like(dy), x0
    for t, growth in enumerate(dy - nu):
        shocks[t] = inverse @ (growth - D @ x)
        x = A @ x + B @ shocks[t]
    return shocks


def log_likelihood(A, B, D, F, nu, x0, dy):
    shocks = recover_shocks(A, B, D, F, nu, x0, dy)
    units = abs(F).max(axis=1)
    log_det = np.linalg.slogdet(F / units[:, None]).logabsdet + np.log(units).sum()
    return float(-0.5 * (dy.size * math.log(2 * math.pi) + (shocks**2).sum()) - len(dy) * log_det)


def ar_score(phi, variance, x):
    p = len(phi)
    window = np.array([x[p - j : len(x) - j] for j in range(p + 1)])
    residuals = ar_polynomial(phi) @ window
    return np.append(window[1:] @ residuals, (residuals**2 / variance - 1).sum() / 2) / variance


def ar_information(phi, variance):
    unit_autocovariance = arma.autocovariance(phi, np.ones(1), 1.0, len(phi) - 1)
    return linalg.block_diag(linalg.toeplitz(unit_autocovariance), 0.5 / variance**2)


def chain_kl_rate(P0, P):
    (states,) = chain.recurrent_classes(P0)
    divergences = special.rel_entr(P0[states], P[states]).sum(axis=1)
    if np.isinf(divergences).any():  # even from a state whose probability underflows
        return math.inf
    return max(float(chain.stationary_distribution(P0)[states] @ divergences), 0.0)


def efficient_information(V, index):
    order = np.roll(np.arange(len(V)), -index - 1)
    return float(np.linalg.cholesky(V[np.ix_(order, order)])[-1, -1] ** 2)
