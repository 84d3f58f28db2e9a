"""The square-root filter's `update` raises if the state is an array of integers.

It adds to `x` in place, where `KalmanFilter` makes a new array. A `predict` before it hides this.
"""

import numpy as np
from filterpy.kalman import SquareRootKalmanFilter

tracker = SquareRootKalmanFilter(1, 1)
tracker.x, tracker.H = np.array([0]), np.eye(1)
try:
    tracker.update(1.0)
    mean = tracker.x
except TypeError as error:
    mean = error
print(mean, "- it should be 0.5")
assert isinstance(mean, TypeError)
