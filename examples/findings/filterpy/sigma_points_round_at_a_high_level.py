"""The unscented filter's covariance loses digits when the mean is far above the spread.

Its points are the mean plus and minus the spread, and it subtracts the mean again. That is in the
nature of the method, but the docs do not warn of it. `KalmanFilter` is right on such input.
"""

import numpy as np
from filterpy.kalman import JulierSigmaPoints, UnscentedKalmanFilter

points = JulierSigmaPoints(1, kappa=1)
tracker = UnscentedKalmanFilter(1, 1, dt=1, hx=lambda x: x, fx=lambda x, dt: x, points=points)
tracker.x, tracker.Q = np.array([1e15]), np.zeros((1, 1))
tracker.predict()
print(tracker.P.item(), "should be 1")
assert abs(tracker.P.item() - 1) > 0.01
