"""The classical smoother fails when a predicted covariance is singular.

`set_smooth_method` says that its methods "should all produce the same output", if with different
stability. This one inverts the predicted covariance (_classical.pyx.in). It raises if the
factorisation fails, and is wrong with no warning if rounding lets it through.
"""

import numpy as np
from statsmodels.tsa.statespace.mlemodel import MLEModel

model = MLEModel(np.ones(3), k_states=2).ssm
model["transition"], model["design"], model["obs_cov"] = np.eye(2), np.ones((1, 2)), np.eye(1)
model.initialize_known(np.zeros(2), np.diag([1.0, 0]))
right = model.smooth().smoothed_state[:, 0]
model.smooth_classical = True
try:
    got = model.smooth().smoothed_state[:, 0]
except np.linalg.LinAlgError as error:
    got = error
print(f"it gives {got!r}; right is {right}")
assert "Singular predicted" in str(got)
