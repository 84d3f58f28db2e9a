"""`filter_update` of the Cholesky and Bierman filters returns a covariance of shape (1, n, n).

Its docstring gives [n_dim_state, n_dim_state]. `_reconstruct_covariances` adds an axis for time.
"""

import numpy as np
from pykalman.sqrt import BiermanKalmanFilter, CholeskyKalmanFilter

shapes = [
    kind(n_dim_state=2).filter_update(np.zeros(2), np.eye(2), [1.0])[1].shape
    for kind in (CholeskyKalmanFilter, BiermanKalmanFilter)
]
print(shapes, "should both be (2, 2)")
assert shapes == [(1, 2, 2)] * 2
