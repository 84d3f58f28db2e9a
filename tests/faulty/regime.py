"""Faults in the hidden-chain filter."""

import numpy as np

from tests.faulty import fault
from tests.sound import regime
from tests.sound.numerics import log, normal_log_densities


@fault("regime.predicted", ordinary=True)
def moves_once_before_the_first_observation(P, q0, log_densities):
    return regime.predicted(P, q0 @ P, log_densities)


@fault("regime.filtered", ordinary=False)
def floors_transition_probabilities(P, q0, log_densities):
    return regime.filtered(np.maximum(P, 1e-100), q0, log_densities)


@fault("regime.log_likelihood", ordinary=False)
def never_rescales(P, q0, log_densities):
    for densities in np.exp(log_densities):
        q0 = (q0 * densities) @ P
    return log(q0.sum())


@fault("regime.gaussian_filtered", ordinary=False)
def clips_the_densities_of_outliers(P, q0, means, variances, y):
    return regime.filtered(P, q0, np.maximum(normal_log_densities(means, variances, y), -700))


@fault("regime.gaussian_log_likelihood", ordinary=False)
def loses_a_regime_once_it_underflows(P, q0, means, variances, y):
    total = 0.0
    for row in normal_log_densities(means, variances, y):
        joint = log(q0) + row
        evidence = np.logaddexp.reduce(joint)
        q0, total = np.exp(joint - evidence) @ P, total + evidence
    return total


@fault("regime.log_likelihood", ordinary=False)
def accumulates_in_float32(P, q0, log_densities):
    priors = regime.predicted(P, q0, log_densities)[:-1]
    terms = np.logaddexp.reduce(log(priors) + log_densities, axis=1)
    return float(terms.astype(np.float32).cumsum()[-1])
