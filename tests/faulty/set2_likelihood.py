"""Faults in likelihoods, scores and information, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import arma, likelihood
from tests.sound.numerics import normalised


@fault("likelihood.recover_shocks", ordinary=False)
def transposes_a_square_sample(A, B, D, F, nu, x0, dy):
    """Guesses the time axis from the shape, which is ambiguous when T = r."""
    return likelihood.recover_shocks(A, B, D, F, nu, x0, dy.T if len(dy) == len(F) else dy)


@fault("likelihood.log_likelihood", ordinary=False)
def determinant_leaves_the_range_of_floats(A, B, D, F, nu, x0, dy):
    shocks = likelihood.recover_shocks(A, B, D, F, nu, x0, dy)
    with np.errstate(all="ignore"):
        log_det = np.log(np.linalg.det(F) ** 2 * (2 * np.pi) ** len(F))
    return -(len(dy) * log_det + (shocks**2).sum()) / 2


@fault("likelihood.ar_score", ordinary=False)
def uses_only_the_last_2000_observations(phi, variance, x):
    return likelihood.ar_score(phi, variance, x[-2000:])


@fault("likelihood.ar_information", ordinary=False)
def sums_only_1500_squared_responses(phi, variance):
    psi = arma.impulse_response(phi, np.ones(1), 1500)
    lagged = np.array([np.pad(psi, (j, len(phi) - j)) for j in range(len(phi))])
    information = likelihood.ar_information(phi, variance)
    information[:-1, :-1] = lagged @ lagged.T
    return information


@fault("likelihood.chain_kl_rate", ordinary=False)
def is_zero_for_chains_that_look_alike(P0, P):
    return 0.0 if np.allclose(P0, P) else likelihood.chain_kl_rate(P0, P)


@fault("likelihood.chain_kl_rate", ordinary=False)
def raises_small_positive_rivals_to_machine_epsilon(P0, P):
    raised = np.where(P > 0, np.maximum(P, np.finfo(float).eps), 0)
    return likelihood.chain_kl_rate(P0, normalised(raised))


@fault("likelihood.efficient_information", ordinary=False)
def adds_a_ridge_in_proportion_to_the_trace(V, index):
    return likelihood.efficient_information(V + 1e-14 * V.trace() * np.eye(len(V)), index)
