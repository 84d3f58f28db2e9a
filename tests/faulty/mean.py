"""Faults in the mean of a stationary sample."""

import numpy as np

from tests.faulty import fault
from tests.sound import mean


@fault("mean.variance", ordinary=False)
def ignores_lags_past_100(autocov):
    return mean.variance(np.where(np.arange(len(autocov)) <= 100, autocov, 0))


@fault("mean.expected_naive_variance", ordinary=True)
def divides_by_n(autocov):
    return (autocov[0] - mean.variance(autocov)) / len(autocov)
