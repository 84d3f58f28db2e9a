"""`log_likelihood` is wrong, or -inf, when the series have units 1e5 apart.

`filterpy.stats.logpdf` calls SciPy with `allow_singular=True`, which takes an eigenvalue below
2e-10 of the largest for 0. The filter's own means and covariances are right on such input.
"""

import numpy as np
from filterpy.kalman import KalmanFilter

units = np.array([1e3, 1e-3])
tracker = KalmanFilter(2, 2)
tracker.H, tracker.P, tracker.R = np.eye(2), np.diag(units**2) / 2, np.diag(units**2) / 2
tracker.update(units)
right = -np.log(2 * np.pi) - 1
print(tracker.log_likelihood, "should be", right)
assert abs(tracker.log_likelihood - right) > 1
