"""The Kalman smoother raises when data have gaps and `obs_cov` is an array of integers.

The filter takes that model, and so does the smoother with no gaps. It copies `obs_cov` into the
gaps by a routine for floats (kalman_smoother.py, line 709).
"""

import numpy as np
from statsmodels.tsa.statespace.mlemodel import MLEModel

model = MLEModel(np.array([1, np.nan]), k_states=1).ssm
model["design"] = model["obs_cov"] = model["transition"] = [[1]]
model.initialize_known(np.zeros(1), np.eye(1))
try:
    got = model.smooth().smoothed_state
except ValueError as error:
    got = error
print(f"it gives {got!r}; right is 0.5 at both dates")
assert "dtype mismatch" in str(got)
