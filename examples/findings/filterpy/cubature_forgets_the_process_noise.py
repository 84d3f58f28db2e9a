"""The cubature filter's update leaves the process noise out of its gain.

`update` reuses the points that `predict` moved, which do not carry Q. So even a linear model gets
the wrong mean and variance, though the docs give Q as the process noise. The library's unscented
filter draws new points from the predicted covariance, and is right.
"""

import numpy as np
from filterpy.kalman import CubatureKalmanFilter

tracker = CubatureKalmanFilter(1, 1, dt=1, hx=lambda x: x, fx=lambda x, dt: x)  # P = Q = R = 1
tracker.predict()
tracker.update(np.array([3.0]))
print(tracker.x.item(), tracker.P.item(), "should be 2 and 0.667")
assert np.isclose(tracker.x.item(), 1.5)
