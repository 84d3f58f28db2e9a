"""Faults in the hidden-chain filter, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import regime


@fault("regime.predicted", ordinary=True)
def last_forecast_ignores_the_last_observation(P, q0, log_densities):
    laws = regime.predicted(P, q0, log_densities)
    laws[-1] = laws[-2] @ P
    return laws


@fault("regime.filtered", ordinary=False)
def skips_the_transition_between_chunks_of_1000(P, q0, log_densities):
    laws = []
    with np.errstate(all="ignore"):
        for begin in range(0, len(log_densities), 1000):
            laws.extend(regime.filtered(P, q0, log_densities[begin : begin + 1000]))
            q0 = laws[-1]
    return laws


@fault("regime.log_likelihood", ordinary=False)
def stands_minus_1000_in_for_minus_infinity(P, q0, log_densities):
    return regime.log_likelihood(P, q0, np.nan_to_num(log_densities, neginf=-1000))


@fault("regime.gaussian_filtered", ordinary=True)
def sorts_regimes_by_mean_but_not_the_starting_law(P, q0, means, variances, y):
    order = means.argsort(kind="stable")
    laws = regime.gaussian_filtered(P[np.ix_(order, order)], q0, means[order], variances[order], y)
    return laws[:, order.argsort()]


@fault("regime.gaussian_log_likelihood", ordinary=False)
def floors_variances_at_a_share_of_the_largest(P, q0, means, variances, y):
    floored = np.maximum(variances, 1e-6 * variances.max())
    return regime.gaussian_log_likelihood(P, q0, means, floored, y)
