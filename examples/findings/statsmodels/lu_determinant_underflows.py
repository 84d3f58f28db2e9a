"""With `SOLVE_LU`, the likelihood of many small series is infinite.

That method multiplies its pivots before it takes the logarithm (_inversions.pyx.in, line 184).
Cholesky's, the default, adds logarithms.
"""

import numpy as np
from statsmodels.tsa.statespace.kalman_filter import SOLVE_LU
from statsmodels.tsa.statespace.mlemodel import MLEModel

model = MLEModel(np.zeros((1, 100)), k_states=1).ssm
model["obs_cov"] = 1e-4 * np.eye(100)
model.initialize_known(np.zeros(1), np.eye(1))
right, got = model.loglike(), model.loglike(inversion_method=SOLVE_LU)
print(f"it gives {got}; right is {right:.3f}")
assert got == np.inf
