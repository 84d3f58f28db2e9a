"""The residual is computed in integers, and can overflow, while `x`, `H` and `z` are all integers.

filterpy converts no array. The state becomes a float at the first step that involves one.
"""

import numpy as np
from filterpy.kalman import InformationFilter

tracker = InformationFilter(1, 1, compute_log_likelihood=False)
tracker.x, tracker.H = np.array([200], np.int16), np.array([[200]], np.int16)
tracker.update(np.array([0], np.int16))
print(tracker.y, "should be -40000")
assert tracker.y[0] > 0
