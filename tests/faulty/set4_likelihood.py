"""Faults in the likelihood operations, written without sight of the checks or of other faults."""

import numpy as np

from tests.faulty import fault
from tests.sound import likelihood
from tests.sound.numerics import solve


@fault("likelihood.recover_shocks", ordinary=True)
def drift_left_in_the_state_update(A, B, D, F, nu, x0, dy):
    shocks, x = np.empty_like(dy), x0
    for t, growth in enumerate(dy):
        shocks[t] = solve(F, growth - nu - D @ x)
        x = A @ x + B @ solve(F, growth - D @ x)
    return shocks


@fault("likelihood.log_likelihood", ordinary=True)
def log_determinant_from_row_norms_of_F(A, B, D, F, nu, x0, dy):
    shocks = likelihood.recover_shocks(A, B, D, F, nu, x0, dy)
    return -0.5 * (
        dy.size * np.log(2 * np.pi) + (shocks**2).sum() + len(dy) * np.log((F**2).sum(axis=1)).sum()
    )


@fault("likelihood.log_likelihood", ordinary=False)
def determinant_of_FFt_floored_at_1e_30(A, B, D, F, nu, x0, dy):
    excess = max(np.log(1e-30) - 2 * np.linalg.slogdet(F)[1], 0)
    return likelihood.log_likelihood(A, B, D, F, nu, x0, dy) - 0.5 * len(dy) * excess


@fault("likelihood.ar_score", ordinary=True)
def variance_score_counts_one_presample_value_at_any_order(phi, variance, x):
    score = likelihood.ar_score(phi, variance, x)
    score[-1] -= (len(phi) - 1) / (2 * variance)
    return score


@fault("likelihood.ar_score", ordinary=False)
def residual_sum_of_squares_expanded_from_gram_matrix(phi, variance, x):
    p, c = len(phi), np.append(1.0, -phi)
    window = np.array([x[p - j : len(x) - j] for j in range(p + 1)])
    moments = window @ window.T @ c
    return np.append(moments[1:], (c @ moments / variance - window.shape[1]) / 2) / variance


@fault("likelihood.ar_information", ordinary=True)
def toeplitz_block_built_as_a_circulant(phi, variance):
    V, p = likelihood.ar_information(phi, variance), len(phi)
    lag = abs(np.arange(p)[:, None] - np.arange(p))
    V[:p, :p] = V[0, np.minimum(lag, p - lag)]
    return V


@fault("likelihood.chain_kl_rate", ordinary=False)
def support_mismatch_in_transient_rows_gives_inf(P0, P):
    return np.inf if ((P0 > 0) & (P == 0)).any() else likelihood.chain_kl_rate(P0, P)


@fault("likelihood.efficient_information", ordinary=True)
def nuisance_parameters_partialled_out_one_by_one(V, index):
    others = np.arange(len(V)) != index
    return V[index, index] - (V[index, others] ** 2 / V.diagonal()[others]).sum()


@fault("likelihood.efficient_information", ordinary=False)
def nuisance_block_by_lstsq_with_rcond_1e_10(V, index):
    others = np.arange(len(V)) != index
    if not others.any():
        return V[0, 0]
    v = V[index, others]
    return V[index, index] - v @ np.linalg.lstsq(V[np.ix_(others, others)], v, rcond=1e-10)[0]
