"""The information filter needs an invertible F, which its docs do not say.

Setting `F` inverts it, so a singular one raises: a moving average in state-space form is an
example. `predict` goes through that inverse, and loses every digit if F is nearly singular.
"""

import numpy as np
from filterpy.kalman import InformationFilter

tracker, refusal = InformationFilter(2, 1), None
try:
    tracker.F = np.array([[0.0, 0.0], [1.0, 0.0]])
except np.linalg.LinAlgError as error:
    refusal = error
print(refusal, "- the predicted covariance exists, and is diag(1, 2)")
assert refusal
