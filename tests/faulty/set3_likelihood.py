"""Faults in likelihoods and information, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import chain, likelihood


@fault("likelihood.recover_shocks", ordinary=False)
def pseudo_inverse_drops_a_series_in_small_units(A, B, D, F, nu, x0, dy):
    inverse, shocks, x = np.linalg.pinv(F, rcond=1e-8), [], x0
    for growth in dy - nu:
        shocks.append(inverse @ (growth - D @ x))
        x = A @ x + B @ shocks[-1]
    return shocks


@fault("likelihood.log_likelihood", ordinary=True)
def takes_the_determinant_from_the_marginal_variances(A, B, D, F, nu, x0, dy):
    excess = np.log(np.hypot.reduce(abs(F), axis=1)).sum() - np.linalg.slogdet(F).logabsdet
    return likelihood.log_likelihood(A, B, D, F, nu, x0, dy) - len(dy) * excess


@fault("likelihood.ar_score", ordinary=True)
def gram_matrix_is_taken_to_be_toeplitz(phi, variance, x):
    """The lags' cross products are taken from the first lag's, which ignores the sample's ends."""
    p, score = len(phi), likelihood.ar_score(phi, variance, x)
    lagged = np.array([x[p - j : len(x) - j] for j in range(1, p + 1)])
    gram, lags = lagged @ lagged.T, np.arange(p)
    score[:-1] += (gram - gram[0][abs(lags[:, None] - lags)]) @ phi / variance
    return score


@fault("likelihood.ar_information", ordinary=True)
def wraps_the_lags_as_in_a_circulant(phi, variance):
    information, lags = likelihood.ar_information(phi, variance), np.arange(len(phi))
    information[:-1, :-1] = information[0][(lags[:, None] - lags) % len(phi)]
    return information


@fault("likelihood.chain_kl_rate", ordinary=False)
def takes_rare_states_for_transient_ones(P0, P):
    rare = chain.stationary_distribution(P0) < 1e-10
    return likelihood.chain_kl_rate(P0, np.where(rare[:, None], P0, P))


@fault("likelihood.efficient_information", ordinary=True)
def partials_out_each_nuisance_parameter_separately(V, index):
    return V[index, index] - np.delete(V[index] ** 2 / V.diagonal(), index).sum()
