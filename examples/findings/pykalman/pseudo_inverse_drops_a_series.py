"""A series or a state in small units is ignored, without a warning.

The gains use `pinv`, which cuts off variances below about 1e-15 of the largest. So units 1e8 apart
lose a series in `filter` and `loglikelihood`, and a state in `smooth`.
The Cholesky and Bierman filters take `pinv` of a square root, and fail with units further apart.
The docs warn only of rounding errors with very small covariances, for which they offer those two.
"""

import numpy as np
from pykalman import KalmanFilter

units = np.array([1e4, 1e-4])
variances = np.diag(units**2)
model = KalmanFilter(observation_covariance=variances, initial_state_covariance=variances)
mean = model.filter([2 * units, 2 * units])[0][0] / units
print(mean, "should be [1, 1]")
assert mean[1] == 0
