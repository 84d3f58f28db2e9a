"""The filters that factor a covariance do so in single precision if it is an array of int16.

filterpy does not convert it, and SciPy's `cholesky` chooses float32.
"""

import numpy as np
from filterpy.kalman import JulierSigmaPoints, UnscentedKalmanFilter

points = JulierSigmaPoints(1, kappa=1)
tracker = UnscentedKalmanFilter(1, 1, dt=1, hx=lambda x: x, fx=lambda x, dt: x, points=points)
tracker.P = np.array([[3]], np.int16)
tracker.predict()
print(tracker.P.item(), "should be 4")
assert abs(tracker.P.item() - 4) > 1e-9
