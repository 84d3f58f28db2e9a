"""`rts_smoother` raises, or loses every digit, if the predicted covariance is singular.

A state that is known exactly, such as a constant, is enough. Where rounding hides the singularity
there is no error. The method's `inv` can be set to a pseudo-inverse; the function has no such
option. Neither docstring asks for a definite covariance.
"""

import numpy as np
from filterpy.kalman import KalmanFilter

tracker = KalmanFilter(2, 1)  # a random walk with a known drift of 1
tracker.F, tracker.H = np.array([[1.0, 1.0], [0.0, 1.0]]), np.array([[1.0, 0.0]])
tracker.x, tracker.P, tracker.Q = np.array([0.0, 1.0]), np.diag([1.0, 0.0]), np.diag([1.0, 0.0])
filtered = tracker.batch_filter([1.0, 2.0])[:2]
try:
    levels = tracker.rts_smoother(*filtered)[0][:, 0]
except np.linalg.LinAlgError as error:
    levels = error
print(levels, "- it should be 1 and 2")
assert isinstance(levels, np.linalg.LinAlgError)
