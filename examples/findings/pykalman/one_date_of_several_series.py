"""One date of several series is read as several dates of one series.

The docs give `X` the shape [n_timesteps, n_dim_obs]. `_parse_observations` transposes any `X` with
one row, whatever `n_dim_obs` is. Every filter in the package uses it, or a copy of it.
"""

import numpy as np
from pykalman import KalmanFilter

try:
    value = KalmanFilter(n_dim_state=2, n_dim_obs=2).loglikelihood(np.zeros((1, 2)))
except ValueError as error:
    value = error
print(value, "- it should be -2.531")
assert isinstance(value, ValueError)
