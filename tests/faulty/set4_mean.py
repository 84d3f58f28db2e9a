"""Faults in the mean operations, written without sight of the checks or of other faults."""

import numpy as np

from tests.faulty import fault
from tests.sound import mean


@fault("mean.variance", ordinary=False)
def sum_ends_at_the_first_exactly_zero_autocovariance(autocov):
    return mean.variance(autocov * np.cumprod(autocov != 0))


@fault("mean.expected_naive_variance", ordinary=True)
def bias_uses_bartlett_weights_over_n_plus_1(autocov):
    n = len(autocov)
    return (autocov[0] - (autocov[0] + 2 * (1 - np.arange(1, n) / (n + 1)) @ autocov[1:]) / n) / (
        n - 1
    )
