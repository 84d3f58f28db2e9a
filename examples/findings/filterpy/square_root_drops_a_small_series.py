"""The square-root filter ignores a series whose units are 1e16 below another's.

Its gain uses `pinv` of the innovation's factor, unscaled, and loses digits from units about 1e8
apart. The docs offer it for covariances that span 20 or more orders of magnitude. `KalmanFilter` is
right on such input.
"""

import numpy as np
from filterpy.kalman import SquareRootKalmanFilter

units = np.array([1e8, 1e-8])
tracker = SquareRootKalmanFilter(2, 2)
tracker.x, tracker.H = np.zeros(2), np.eye(2)
tracker.P = tracker.R = np.diag(units**2)
tracker.update(2 * units)
print(tracker.x / units, "should be [1, 1]")
assert tracker.x[1] == 0
