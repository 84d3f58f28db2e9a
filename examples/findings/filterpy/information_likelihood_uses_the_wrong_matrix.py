"""The information filter's log likelihood is wrong, and can make `update` raise.

`S` is documented as the uncertainty in measurement space, but holds the state's updated inverse
covariance. The residual's density is taken with it. With several series, and another number of
states above 1, the shapes do not fit. The likelihood is computed by default.
"""

import numpy as np
from filterpy.kalman import InformationFilter

tracker = InformationFilter(1, 1)
tracker.H, tracker.P_inv = np.eye(1), np.array([[0.01]])
tracker.update(np.array([[10.0]]))
print(tracker.log_likelihood, "should be", -(np.log(2 * np.pi * 101) + 100 / 101) / 2)

planar = InformationFilter(4, 2)
planar.H = np.eye(2, 4)
try:
    outcome = planar.update(np.zeros((2, 1)))
except ValueError as error:
    outcome = error
print("with 4 states and 2 series:", outcome)
assert tracker.log_likelihood < -50 and isinstance(outcome, ValueError)
