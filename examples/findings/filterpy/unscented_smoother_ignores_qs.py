"""The unscented smoother ignores `Qs`.

The docstring gives `Qs` as the process noise at each step, but `rts_smoother` in UKF.py always uses
`self.Q`.
"""

import numpy as np
from filterpy.kalman import JulierSigmaPoints, UnscentedKalmanFilter

points = JulierSigmaPoints(1, kappa=1)
tracker = UnscentedKalmanFilter(1, 1, dt=1, hx=lambda x: x, fx=lambda x, dt: x, points=points)
means, covariances = np.array([[0.0], [10.0]]), np.ones((2, 1, 1))
first = tracker.rts_smoother(means, covariances, Qs=[9 * np.eye(1)] * 2)[0][0].item()
print(first, "should be 1")
assert np.isclose(first, 5)
