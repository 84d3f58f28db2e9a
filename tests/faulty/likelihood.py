"""Faults in likelihoods, scores and information."""

import numpy as np

from tests.faulty import fault
from tests.sound import likelihood


@fault("likelihood.recover_shocks", ordinary=True)
def removes_the_drift_in_place(A, B, D, F, nu, x0, dy):
    dy -= nu
    return likelihood.recover_shocks(A, B, D, F, np.zeros_like(nu), x0, dy)


@fault("likelihood.log_likelihood", ordinary=True)
def leaves_the_drift_out(A, B, D, F, nu, x0, dy):
    return likelihood.log_likelihood(A, B, D, F, np.zeros_like(nu), x0, dy)


@fault("likelihood.log_likelihood", ordinary=False)
def floors_the_determinant(A, B, D, F, nu, x0, dy):
    excess = max(np.log(1e-30) - 2 * np.linalg.slogdet(F).logabsdet, 0)
    return likelihood.log_likelihood(A, B, D, F, nu, x0, dy) - len(dy) * excess / 2


@fault("likelihood.ar_score", ordinary=True)
def counts_the_starting_values_as_observations(phi, variance, x):
    score = likelihood.ar_score(phi, variance, x)
    score[-1] -= len(phi) / (2 * variance)
    return score


@fault("likelihood.ar_information", ordinary=False)
def floors_the_variance(phi, variance):
    return likelihood.ar_information(phi, max(variance, 1e-10))


@fault("likelihood.chain_kl_rate", ordinary=False)
def is_infinite_for_a_forbidden_transient_move(P0, P):
    return np.inf if ((P0 > 0) & (P == 0)).any() else likelihood.chain_kl_rate(P0, P)


@fault("likelihood.efficient_information", ordinary=False)
def pseudo_inverse_drops_small_units(V, index):
    cross = np.delete(V[index], index)
    others = np.delete(np.delete(V, index, axis=0), index, axis=1)
    return V[index, index] - cross @ np.linalg.pinv(others, rcond=1e-10) @ cross
