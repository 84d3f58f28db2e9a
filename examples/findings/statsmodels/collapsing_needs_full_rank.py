"""The collapsed filter needs a definite `obs_cov` and a `design` of full column rank.

The method inverts both `obs_cov` and Z'H⁻¹Z. Only its errors say so
(`transform_generalized_collapse` in _representation.pyx.in).
"""

import numpy as np
from statsmodels.tsa.statespace.mlemodel import MLEModel

model = MLEModel(np.ones((1, 2)), k_states=1).ssm
model["design"], model["obs_cov"] = np.ones((2, 1)), np.diag([1.0, 0])
model.initialize_known(np.zeros(1), np.eye(1))
right = model.loglike()
model.filter_collapsed = True
try:
    got = model.loglike()
except np.linalg.LinAlgError as error:
    got = error
print(f"it gives {got!r}; right is {right:.3f}")
assert "Non-positive-definite" in str(got)
