"""`SquareRootKalmanFilter.P_post` returns the prior covariance.

It is documented as the posterior, but multiplies out `_P1_2_prior`. The attribute `P` is right.
"""

import numpy as np
from filterpy.kalman import SquareRootKalmanFilter

tracker = SquareRootKalmanFilter(1, 1)
tracker.H = np.eye(1)
tracker.predict()
tracker.update(0.0)
print(tracker.P_post.item(), "should be", tracker.P.item())
assert np.isclose(tracker.P_post.item(), 2)
