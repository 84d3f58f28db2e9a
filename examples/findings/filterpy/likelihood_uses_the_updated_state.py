"""Two of the log likelihoods measure the observation from the state that it has just updated.

`update(..., return_all=True)` and `KalmanFilter.log_likelihood_of` are both documented as the log
likelihood of the measurement, and the second is to be called after `update`. They pair the updated
mean with the predicted covariance, so they are too high. The property `log_likelihood` is right.
"""

import numpy as np
from filterpy.kalman import KalmanFilter, update

one, z = np.eye(1), np.array([4.0])
tracker = KalmanFilter(1, 1)
tracker.H = one
tracker.update(z)
values = update(np.zeros(1), one, z, one, one, return_all=True)[-1], tracker.log_likelihood_of(z)
print(*values, "should both be", tracker.log_likelihood)
assert min(values) > tracker.log_likelihood + 1
