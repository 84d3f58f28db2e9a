"""With the default column state, `batch_filter` fails on rows of several series.

It takes a "list of measurements", and `update` accepts these rows. But `batch_filter` always passes
`H`, and `update` then does not reshape the measurement. The residual broadcasts to a matrix.
"""

import numpy as np
from filterpy.kalman import KalmanFilter

tracker = KalmanFilter(2, 2)
tracker.H = np.eye(2)
try:
    means = tracker.batch_filter(np.array([[3.0, 6.0]]))[0]
except ValueError as error:
    means = error
print(means, "- it should be 2 and 4")
assert isinstance(means, ValueError)
