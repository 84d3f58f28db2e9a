"""The filters that factor a covariance do so in single precision if it is an array of int16.

The docs take any array-like. pykalman does not convert it, and SciPy's `cholesky` chooses float32.
"""

import numpy as np
from pykalman.sqrt import CholeskyKalmanFilter

model = CholeskyKalmanFilter(initial_state_covariance=np.array([[2]], np.int16))
variance = model.filter([0.0])[1].item()
print(variance, "should be", 2 / 3)
assert abs(variance - 2 / 3) > 1e-9
